interface-text-broken = line { $line } is not valid Fluent: { $cause }
not-an-id = “{ $text }” is not an id that Halma wrote

## Files and disks. Each cause follows the file's name.

in-file = { $file }: { $cause }
file-missing = the file or its folder is not there. If it is on a USB stick, plug that in.
file-exists = a file of this name is already there. Choose another name.
file-is-folder = this is a folder, not a file.
file-forbidden = Halma is not allowed to use it. It may be read-only, or open in another program.
file-read-only = nothing can be saved here: the file is read-only, or was moved or unplugged.
file-busy = another program is busy with it. Try again in a moment.
file-damaged = the file is damaged or cut short ({ $cause }).
disk-full = the disk is full. Make some room and try again; what was saved before is safe.
disk-failed = the disk did not answer ({ $cause }). It may be full or unplugged; what was saved before is safe.
not-a-project = this is not a Halma file.
newer-format = a newer Halma made this file (format { $found }; this one knows { $known }). Update Halma to open it.

## Rows

no-such-row = There is no row { $row }.
empty-text = The text is empty.
row-in-conflict = Row { $row } has two versions. Resolve that first.
split-needs-two-parts = Split the source between two letters, with text on both sides.
nothing-to-join = The next sentence of this document is not here, so there is nothing to join.
already-reshaped = This row has already been split or joined.
not-a-row = “{ $text }” is not a row. Write 7, 7.2 or 1-200,305.
text-too-long = The text is longer than { $limit } characters.
not-reshaped = This row was not split or joined elsewhere.
no-conflict = Row { $row } has no conflict.
nothing-to-review = Nobody has translated this yet, so there is nothing to review.
correction-of-one-row = A correction is for one row.
no-such-check = There is no check named “{ $name }”.
no-such-entry = “{ $word }” is not in the list.

## Projects and people

no-project-open = No project is open.
nobody-signed-in = Say who is working first.
no-data-folder = This computer names no folder for Halma's data. Set HALMA_HOME to one.
reply-not-sent = Halma could not pass on its answer ({ $cause }).
not-a-language = “{ $text }” is not a language code. Use one of two or three letters, such as hin or bhb.
language-twice = The language { $language } is given twice.
language-not-here = This project has no language “{ $language }”. It has { $known }.
no-such-person = There is nobody called “{ $name }” in this project.
name-shared = Several people are called “{ $name }”. Give one of their ids instead: { $ids }.
name-length = A name has 1 to { $limit } characters.
would-replace-project = this is a Halma project, and writing here would destroy it. Choose another name.
file-too-large = the file is larger than { $limit } MB.
file-not-utf8 = this is not UTF-8 text. Save it as UTF-8.
interface-file-name = name the file after its language, as in gu.ftl.

## Import and export

round-no-pairs = No pair is confirmed yet, so there is nothing to train on.

## Models and drafts

no-such-model = There is no model named “{ $name }” on this computer.
model-exists = There is a model named “{ $name }” already. Choose another name, or remove that one first.
model-name-unfit = “{ $name }” cannot name a model. Use up to { $limit } letters, digits, dots and dashes, and not “memory”.
model-lacks-language = The model “{ $name }” has no tag { $tag }, so it does not know this language. Use a model that was fine-tuned for it, or draft with the memory. If this model learned it under another tag, choose that tag on the Models screen or run: halma model tag { $name } { $code }=TAG
model-lacks-tag = The model has no language tag { $tag }.
model-failed = The model could not run: { $cause }
project-model-missing = The project's model “{ $name }” is not on this computer. Add it, or draft with the memory.
download-failed = { $url }: the download failed ({ $cause }). Trying again goes on from where it stopped.
download-damaged = { $url }: the download does not match its checksum and was discarded. Try again.
draft-cut-short = The model stopped early, so part of the sentence may be missing.
draft-looped = The model repeated itself here.
draft-unknown-letters = The model cannot read these letters: { $letters }

## Jobs

cancelled = Cancelled.
job-finding = Finding
job-checking = Checking
job-replacing = Replacing
job-drafting = Drafting
job-importing = Importing
job-exporting = Exporting
job-downloading = Downloading
job-quantizing = Preparing the model

## Steps that can be undone

step-edit = edit
step-confirm = confirm
step-fix-source = source correction
step-split = split
step-join = join
step-clear-reshaped = hiding a row
step-skip = skip
step-comment = comment
step-review = review
step-resolve = settling a conflict
step-replace = replace
step-term = glossary change
step-spelling = spelling change
step-import = import

## Replaying and filling

job-replaying = Replaying the pairs
replay-no-pairs = No row has both { $from } and { $to }.
replay-same-language = Choose two different languages.
fill-not-other = { $code } is this project's source or target. Only one of its other languages can be filled.
fill-needs-model = Filling a language needs a model. Add one, and choose it.
## Training, and where models run

models-device = Models run on: { $device }
job-training = Training
train-bad-line = line { $line }: { $cause }
train-begun = Training on { $pairs } pairs ({ $skipped } too long were left out), on { $device }.
train-new-letters = The model will learn these letters: { $letters }
train-resumed = Going on from step { $step }.
train-checked = Epoch { $epoch }: loss { $loss }, dev chrF++ { $score }.
train-done = The model “{ $name }” is ready. Its adapter is in { $folder }
step-reshape = split or join
step-setting = change of a setting
job-copying = Copying the model
model-takes-no-prefix = “{ $name }” takes no prefix: only T5 models do.
nothing-adopted = No drafter has been adopted, so there is none to go back to.
train-only-nllb = “{ $name }” cannot be trained here: only NLLB models can. Train T5 with the round's train.py.
row-not-drafted = Row { $row } has no draft: { $cause }
endpoint-failed = { $url }: { $cause }
endpoint-no-translation = the model's answer was empty, or not in this language's script
endpoint-damaged = the file is damaged. Remove this model and set it up again
endpoint-url-unfit = The address must look like http://localhost:8080/v1, with no password or question mark in it.
endpoint-needs-consent = { $url } is beyond this computer. Sentences, example pairs and glossary words would go there, so you must agree to that first (--agree-to-send).
endpoint-settings-unfit = A prompted model needs a context of at least { $context } tokens and a wait of at least a second, and takes at most { $examples } examples and { $megabytes } MB of grammar.
not-prompted = “{ $name }” is not a prompted model.
prompt-too-long = the sentence does not fit in a context of { $context } tokens
prompt-trimmed = Part of the prompt was left out, since the model's context is too small for it.
draft-chatter = The model also wrote other lines, which were left out. Check that this is the translation.
