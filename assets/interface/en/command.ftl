## What the command line says

cli-row-ambiguous = “{ $text }” names several rows. Give one of: { $rows }
cli-no-such-revision = Row { $row } has no translation with the id { $id }.
cli-no-such-finding = Row { $row } has no finding of { $check }.
cli-not-in-source = The source of row { $row } does not have “{ $text }” exactly once.
cli-input-unreadable = standard input, line { $line }: { $cause }
cli-line-note = line { $line }: { $note }
cli-created = Created { $file }, from { $source } to { $target }.
cli-imported = { $file }: { $added } added, { $updated } updated, { $repeated } already here, { $skipped } skipped.
cli-exported = { $file }: { $rows } rows, { $untranslated } of them untranslated.
cli-drafted = { $drafted } rows drafted, { $doubtful } of them with a warning; { $undrafted } left without a draft.
cli-nothing-learned = The memory drafts from confirmed pairs and the glossary. Confirm or import some, or use a model.
cli-round = Round { $number }: { $train } pairs to train on, { $dev } for dev, { $test } for test.
cli-rows-changed = Rows changed: { $rows }.
cli-replace-preview = Rows that would change: { $rows }. Nothing was changed.
cli-licence = { $title } is licensed { $licence }: { $url }
cli-adopted = The project now drafts with { $name }.
cli-undone = Undone.
cli-redone = Done again.
cli-no-step = There is no step to take back.
cli-returned = { $file } holds the work on { $rows } rows.
cli-no-merge = There is no merge to back out.
