# Faults in a file that is read or written. The file's name is put in front of each.

format-unknown = this kind of file cannot be used here. The name must end in one of: { $known }
format-empty = the file has no text
format-file-too-large = the file is larger than { $megabytes } MB. Split it into smaller files
format-not-unicode = line { $line }: this is not Unicode text. Save the file again as UTF-8 (in Excel, "CSV UTF-8")
format-letters-lost = line { $line }: the letters turned into question marks when the file was saved. Save it again from the spreadsheet as "CSV UTF-8"
format-segment-too-long = line { $line }: a text is longer than { $limit } characters. Split it into sentences
format-too-many-columns = line { $line }: the table has more than { $limit } columns
format-too-many-cells = line { $line }: the row has { $cells } cells, but the header names { $columns }. Give every column a name, and put quotation marks around a text that contains the separator
format-broken-quotes = line { $line }: a cell starts with a quotation mark but does not end with one. Put quotation marks around the whole cell, and double those inside it
format-no-renderings = no term has a translation. Head their column with the target language's code or name
format-not-written = the file could not be written: { $cause }
format-save-as = this kind of file cannot be read. Open it and save it as { $extension }
format-is-glossary = this file is a glossary, and can be imported only as one
format-locked = the file has a password, or is in an old Office format. Save it again without a password, as .xlsx or .docx
format-damaged = the file is damaged, or is not what its name says ({ $cause })
format-in-part = in { $part }, { $cause }
format-in-sheet = in the sheet "{ $sheet }", { $cause }
format-all-skipped = nothing in the file can be imported. The first reason is at { $first }
format-cut-differently = this version of Halma cuts the document into other sentences than the one that imported it. Import the document again, then export it

## Limits

format-unpacks-too-large = the file unpacks to more than { $megabytes } MB. Split it, or save it as CSV
format-too-many-rows = the file has more than { $limit } rows. Split it into smaller files
format-too-deep = line { $line }: elements are nested more than { $limit } deep
format-unit-too-large = line { $line }: one unit or paragraph has more than { $limit } parts
format-too-many-for-excel = Excel holds at most 1,048,576 rows. Export as CSV instead

## Sheets and columns

format-no-source-column = line { $line }: no column is headed "{ $code }" or with that language's name. The headings are: { $found }
format-language-twice = line { $line }: the columns "{ $first }" and "{ $second }" name the same language
format-no-such-column = line { $line }: there is no free column "{ $column }". The headings are: { $found }
format-no-such-role = "{ $role }" is not id, domain or a language of the project
format-which-sheet = several sheets have text to import: { $sheets }
format-no-such-sheet = there is no sheet "{ $sheet }". The sheets are: { $sheets }
format-not-json = line { $line }: each line must be one JSON object ({ $cause })
format-no-source-file = the file in the source language must be imported together with this one
format-not-aligned = it has { $lines } lines, but { $other } has { $theirs }. Each line must translate the same line of the other file

## XML

format-not-of-kind = line { $line }: this is not a file in the { $kind } format
format-broken-xml = line { $line }: the XML is broken ({ $cause })
format-cut-short = line { $line }: <{ $name }> is never closed. The file may have been cut short
format-entity = line { $line }: the entity &{ $name }; is not one of XML's own. Write the character itself
xliff-no-unit = line { $line }: the XLIFF has no <file> with a unit in it
xliff-no-file = line { $line }: the unit is not inside a <file>
xliff-no-segment = line { $line }: the unit has no <segment>
xliff-one-source = line { $line }: there must be exactly one <source> here, and at most one <target>
xliff-attribute-missing = line { $line }: the attribute { $name } is missing
xliff-id-twice = line { $line }: the id "{ $id }" is used twice
xliff-bad-state = line { $line }: the state "{ $state }" is not initial, translated, reviewed or final
xliff-no-data = line { $line }: a dataRef names "{ $id }", which is not in the unit's <originalData>
xliff-bad-code-point = line { $line }: the hex value "{ $hex }" of <cp> is not a character
xliff-end-before-start = line { $line }: <{ $name }> ends the code "{ $id }", which has not started

## Why a row or an entry was left out, and other notes of an import

skipped-no-source = line { $line }: there is no text in the source language
skipped-other-languages = line { $line }: there is no text in { $code }, only in: { $found }
skipped-other-source = line { $line }: the source is in { $found }, but the project's is { $code }
skipped-not-for-translation = line { $line }: the unit is marked as not to be translated
skipped-unpaired-tag = line { $line }: <ept> ends the pair of tags "{ $id }", which no <bpt> has begun
skipped-no-gloss = line { $line }: the entry has no headword or gloss in { $code }
xliff-other-target = The file's targets are marked as { $found }, not { $code }, so they were not imported. An export writes your translations in their place.
glossary-no-header = The table has no header, so its columns were read as the term, its translation and a note.
glossary-bare-terms = Terms with no translation in { $code } yet: { $count }.

## Importing and exporting

job-reading = Reading
job-converting = Converting
step-convert = conversion from Kruti Dev
no-such-document = There is no document named “{ $name }”.
no-such-import = there is no such import to undo
import-too-many-aligned = Aligned files are one for each language, and the project has { $languages } languages.
import-aligned = Read line by line, beside { $files }.
import-revises = Taken as a new edition of “{ $document }”. Its unchanged rows keep their translations.
import-dropped = Rows of the earlier edition that this file lacks: { $rows }. They stay in the project.
import-undone = Undid the import of { $files }. Rows removed: { $rows }.
export-no-original = a Word file can be written only for a document that was imported from one, and only whole
export-which-document = the project has several documents of this kind: { $documents }
export-untranslated = Untranslated, and left as they were ({ $count }): rows { $rows }
export-unconfirmed = Written, but not confirmed yet ({ $count }): rows { $rows }
export-tags = Tags were missing or out of order, and were mended so that the file opens ({ $count }): rows { $rows }
export-characters = A control character that XML cannot hold was left out ({ $count }): rows { $rows }
export-held-back = Translations left out because they are not confirmed: { $count }.

## Importing and exporting on the command line

cli-advised = { $cause }. { $advice }
cli-give-column = Name the column with --column { $code }=HEADING, or give --no-header.
cli-give-target-column = Or name it with --column LANGUAGE=HEADING.
cli-give-sheet = Choose one with --sheet NAME.
cli-give-document = Choose one with --document NAME.
cli-document-ambiguous = Several documents are named “{ $name }”. Give one of their ids: { $ids }
cli-would-import = { $file }: { $count } to import. Nothing was changed.
cli-would-revise = { $file }: { $count } rows, as a new edition of “{ $document }”. Nothing was changed.
cli-legacy-rows = Rows typed in Kruti Dev: { $rows }. They are not drafted or trained on until they are converted; `halma convert` shows how they would read.
cli-would-convert = Rows to convert from Kruti Dev: { $rows }. Add --apply to convert them.
cli-converted = Rows converted from Kruti Dev: { $rows }.
cli-exported-words = { $file }: { $rows } entries.

## Importing and exporting in the window

ui-drop-needs-project = Open a project first, then drop the files again.
ui-import-count = { $count } to import
ui-import-revises = New edition of { $document }
ui-import-returned = Sent out from this project
ui-import-separate = Keep it as a document of its own
ui-import-aligned = Each line is one row, and each file one language
ui-import-edited-by = Who made the changes, if not you?
ui-sheet = Sheet
ui-has-header = The table has a row of headings
ui-column-is = What the column { $column } holds
ui-column-id = Id
ui-column-other = Other
ui-imports = Imports
ui-import-changes = { $added } added, { $updated } changed
ui-undo-import = Undo import
ui-undo-import-question = This takes back “{ $file }” and any later edition of it. Rows that someone has worked on stay.
ui-rows-of = { $done } of { $rows }
ui-save-translated = Save translated
ui-export-report = What was exported
ui-exported-words = Entries exported: { $rows }.
ui-kruti-dev = Convert Kruti Dev
ui-legacy-rows = Rows typed in Kruti Dev: { $rows }. They get no drafts until they are converted.
ui-convert-look = See them converted
ui-convert-about = Untick a row that is really English. You can undo this afterwards.
ui-convert-before = As typed
ui-convert-after = In Unicode
ui-convert-doubtful = Look closely
ui-convert = Convert
ui-convert-none = No row is typed in Kruti Dev.
ui-key-tag = Put in a missing tag
format-letters-garbled = line { $line }: the letters were garbled when the file was opened with the wrong encoding. Open the original as UTF-8, and save it as "CSV UTF-8"
