## Sending and merging

nothing-to-send = No row fits: all of these are finished, or someone holds them.
nobody-to-send-to = Choose who gets the rows.
overlap-needs-two = An overlap needs at least two people.
other-project = this belongs to another project, “{ $name }”.
only-a-return = this is work returned to the project “{ $name }”. Open that project and merge it there.
merged-but-not-opened = The batch was merged into your project. { $cause }
open-elsewhere = this project is open in another Halma window. Go on working there.
already-one-person = These are one person already.
share-size = { $rows ->
    [one] 1 row
    *[other] { $rows } rows
    }, { $words } words
share-reassigned = Rows that someone else holds and has not finished: { $rows }. Her late work will still merge.
merged-rows = { $count ->
    [one] 1 new row
    *[other] { $count } new rows
    }
merged-edited = { $count ->
    [one] 1 row edited
    *[other] { $count } rows edited
    }
merged-reviewed = { $count ->
    [one] 1 row reviewed
    *[other] { $count } rows reviewed
    }
merged-terms = { $count ->
    [one] 1 term
    *[other] { $count } terms
    }
merged-comments = { $count ->
    [one] 1 comment
    *[other] { $count } comments
    }
merged-conflicts = { $count ->
    [one] 1 conflict
    *[other] { $count } conflicts
    }
merged-flagged = { $count ->
    [one] 1 row flagged
    *[other] { $count } rows flagged
    }
merged-nothing = nothing new
merged-settings = no new translations
job-sending = Writing batches
job-merging = Merging

## Review and reports

doubt-unchanged = The draft was confirmed unchanged.
doubt-hasty = The draft was confirmed unchanged in { $seconds } s.
doubt-length = It is { $percent }% of the length usual for its source.
not-a-day = “{ $text }” is not a day. Write it as 2027-01-31.
report-is-xlsx = the report is a workbook, so its name must end in .xlsx.
job-counting = Counting
work-person = Person
work-day = Day
work-domain = Domain
work-round = Round
work-all = All
work-sentences = Sentences
work-words = Words
work-hours = Hours
work-hter = Edit rate (HTER)
work-accepted = Accepted
work-corrected = Corrected
work-sent_back = Sent back
work-reviews = Reviews made

## Backups

job-backing-up = Backing up
job-restoring = Restoring
backup-failed = No backup could be made. { $cause }
file-sound = The file is sound. All { $revisions } revisions match their checksums.
restored-old-file = The old file is kept as { $file }.

## The Team screen

ui-team = Team
ui-team-about = Send rows out by USB stick or chat app, merge what comes back, and review it.
ui-batches = Batches
ui-review = Review
ui-reports = Reports
ui-backups = Backups
ui-send = Send
ui-send-about = One file for each translator, with drafts, glossary, guidelines and memory.
ui-send-rows = Send rows
ui-unheld = Not yet given out: { $rows }
ui-merge = Merge
ui-merge-about = Returns or whole projects, in any order. The same file twice does no harm.
ui-merge-files = Choose files to merge
ui-who-holds = Who holds what
ui-last-heard = Last merged
ui-merges = Merges
ui-rows-back = { $back } of { $rows } back
ui-batch-sent = batch { $number }, { $days ->
    [0] today
    [one] 1 day ago
    *[other] { $days } days ago
    }
ui-no-drafts = no drafts
ui-send-news = Send reviews
ui-send-news-to = Send reviews to { $name }
ui-send-news-about = This batch has no new rows. It brings her your corrections, the rows you sent back, and the newest glossary and memory. Every batch of new rows does that too.
ui-reassign = Reassign
ui-reassign-from = Give the unfinished rows of { $name } to someone else
ui-also-called = also { $name }
ui-separate = Separate
ui-same-person = Same person as…
ui-same-person-about = Count the work of “{ $name }” under this name:
ui-join-names = Join the names
ui-to-whom = To whom
ui-new-translators = New translators, with commas between
ui-which-rows = Which rows
ui-any = Any
ui-of-document = Document
ui-as-in-editor = Those that the filter on the Translate screen lists
ui-most-rows = How many in all (empty for all)
ui-row-numbers = Or exactly these, such as 1-200
ui-overlap = How many everyone does, to compare
ui-blind-batch = No drafts and no matches, for unbiased test references
ui-not-a-count = “{ $text }” is not a whole number.
ui-write-batches = Write the files
ui-batch-folder = Where to put the batches
ui-batches-written = Ready to send: { $files }
ui-merge-preview = What these files bring
ui-merge-preview-about = Nothing has changed yet. Nobody's text is overwritten, and a merge can be backed out.
ui-merged = Merged.
ui-merged-with-conflicts = Merged. Rows to settle: { $count }. The link at the foot of the window lists them.
ui-back-out = Back out
ui-back-out-question = Set aside what this merge brought? Nothing is deleted, and rows that you have worked on since stay as they are.
ui-take-up-merge = Take up again
ui-take-up-question = Bring back what this merge brought?
ui-receive = Open a batch
ui-batch-received = The batch is in your project: { $summary }.
ui-return-work = Return my work
ui-returned = Send { $file } to your coordinator. Rows in it: { $rows }.
ui-review-order = Order
ui-riskiest-first = Riskiest first
ui-sample-of = A sample of { $count }
ui-whose-work = Whose work
ui-everyone = Everyone's
ui-review-place = { $place } of { $count } · waiting at the start: { $waiting }
ui-nothing-waits = No confirmed row is waiting for review.
ui-queue-done = That was the last of these. Translators see your reviews with their next batch.
ui-draw-again = Look for more
ui-row-by = Row { $row }, by { $name }
ui-her-changes = Changes to the draft
ui-comment-for-her = Comment for the translator
ui-say-why = Say in a comment why it goes back.
ui-pass-over = Not now
ui-send-back = Send back
ui-accept = Accept
ui-save-correction = Accept with my correction
ui-add-up-by = Add up by
ui-charted = Chart
ui-since = From
ui-until = Until
ui-save-xlsx = Save as XLSX
ui-file-written = { $file } is written.
ui-no-work = Nobody has translated anything in this time.
ui-reports-about = A row counts once for a person, on the day she first confirmed it. Words are the source's. The edit rate is the percentage of words changed from the draft.
ui-backups-about = Halma backs up every quarter of an hour while a project is open. Restoring keeps all newer work that can still be read.
ui-back-up-now = Back up now
ui-check-file = Check the file
ui-no-backups = There is no backup yet.
ui-restore-backup = Restore a backup
ui-restore-this = Restore
ui-restore-as = Restore as a new file
ui-restore-question = Rebuild the project from this backup and all that can still be read in its file? The old file is kept beside it.
ui-rescue-file = Rescue a damaged file
restored = The project is restored, with { $rows } rows. Newer revisions saved from the old file: { $revisions }.
restored-from = The backup of { $time } was used.
restored-passed-over = The backup of { $time } is damaged and was passed over.
restored-without-backup = No backup was found, so only the file itself was read.
restored-with-loss = The old file was gone or partly unreadable, so recent work may be missing. Merge the latest batches and returns again. A translator's whole project file has all of her work.
nothing-to-rescue = no row of it can be read, and it has no backup. It is left as it was.

## Refusals

file-sealed = this is a return or a backup, not a project. Merge it into its project.
would-replace-work = this file holds other work, which writing here would destroy. Choose another name.
no-merge-to-back-out = There is no merge { $number }, or it is backed out already.
no-merge-to-take-up = Merge { $number } is not among those backed out.
backed-out-nothing = No row changed: a later merge brought the same work, or later work rests on it.
row-flagged = Row { $row } was passed over, because its source changed. Look at it in the editor.
batch-not-undone = The last step was sending a batch, which cannot be undone. Give its rows to someone else instead.
version-by = { $name }
version-sent-back = sent back by { $name }
ui-flag-reshaped-twice = Two people split or joined this row differently, so its text is in the rows around it twice. Skip one set of those, then put this row away.
merged-answers = { $count } answers
adapter-added = The batch brought the model “{ $name }”, and this computer now drafts with it.
adapter-not-added = The rows are in, but the batch's model could not be added: { $cause }
ui-most-useful = The rows that would teach most
adapter-lacks-base = This computer lacks the base model for “{ $name }”, so it uses the drafts that came in the batch. Once it has that base, open the batch again.
ui-scope-commented = With comments
