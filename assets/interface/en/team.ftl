## Sending and merging

nothing-to-send = No row fits: all of these are finished, or someone holds them.
nobody-to-send-to = Choose who gets the rows.
overlap-needs-two = An overlap needs at least two people.
other-project = this belongs to another project, “{ $name }”.
only-a-return = this is work returned to the project “{ $name }”. Open that project and merge it there.
no-such-merge = There is no merge { $number } to do that with.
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
restored = The project is restored. Newer revisions saved from the old file: { $revisions }.
restored-old-file = The old file is kept as { $file }.
