## Words that many screens use

ui-halma = Halma
ui-add = Add
ui-cancel = Cancel
ui-choose = Choose…
ui-close = Close
ui-edit = Edit
ui-find = Find
ui-name = Name
ui-none = None
ui-note = Note
ui-remove = Remove
ui-remove-question = Remove “{ $name }”?
ui-save = Save
ui-stop = Stop
ui-text = Text
ui-showing = Showing { $shown } of { $total }
ui-seconds = { $seconds } s
ui-minutes = { $minutes } min
ui-hours = { $hours } h { $minutes } min
ui-megabytes = { $size } MB
ui-fault = Something went wrong inside Halma ({ $cause }). What was saved is safe.

## The first screen

ui-tagline = Translate together. Every correction makes the next draft better.
ui-new-project = New project
ui-new-project-about = Choose the languages, then bring in your texts.
ui-open-project = Open
ui-open-project-about = A project, or work that your coordinator sent.
ui-try-sample = Try the sample
ui-try-sample-about = A short Hindi text with drafts. Nothing to download.
ui-recent = Recent
ui-create = Create
ui-from-language = From
ui-to-language = Into
ui-third-language = Third language
ui-other-language = Another…
ui-language-code = Its code, such as gon
ui-save-in = Keep it in
ui-bad-project-name = A project needs a name without these signs: { $characters }
ui-who = Who is working?
ui-who-about = Your name goes with each sentence that you translate.
ui-your-name = Your name
ui-new-person = Someone else
ui-begin = Begin

## Around every screen

ui-close-project = Close the project
ui-coordinator = Coordinator
ui-translate = Translate
ui-progress = Progress
ui-done-of = { $done } of { $total } done
ui-count-left = { $count } left
ui-count-sent-back = { $count } sent back
ui-count-conflicts = { $count } to settle
ui-count-today = { $count } today
ui-saved = Saved
ui-saving = Saving…
ui-not-saved = Not saved
ui-save-failed = Your latest typing is not saved. Keep this window open: Halma keeps trying. { $cause }
ui-unsaved-about = This text could not be saved. Copy it somewhere before you close.
ui-close-anyway = Close anyway
ui-keep-open = Keep open

## Settings

ui-settings = Settings
ui-interface-language = Halma’s language
ui-theme = Colours
ui-theme-system = As the computer has
ui-theme-light = Light
ui-theme-dark = Dark
ui-text-size = Text size
ui-larger = Larger text
ui-smaller = Smaller text
ui-own-language = Halma in your own language
ui-own-language-about = Save Halma’s words as a file and translate them. Name the file after your language, as in bhb.ftl, and add it here.
ui-export-interface = Save the words
ui-add-interface = Add a language

## Shortcuts

ui-shortcuts = Shortcuts
ui-shortcuts-about = Shortcuts go by a key’s place, so they work in every keyboard layout. Ctrl+Alt and Ctrl+Space are left to your input method.
ui-phonetic = Type Devanagari by sound
ui-phonetic-about = Typing by sound: pani offers पानी. Space takes the marked word, a number takes another, Esc keeps the Latin letters, and { "|" } types ।.
ui-key-confirm = Confirm and go to the next open row
ui-key-previous = Row above
ui-key-next = Row below
ui-key-match = Take a similar sentence’s translation
ui-key-take-word = Take one word of the grey completion
ui-key-take-rest = Take all of it
ui-key-alternatives = Other words for the one at the cursor
ui-key-fix = Apply a warning’s fix
ui-key-dismiss = Dismiss a warning in this row
ui-key-concordance = See how a word was translated

## The state of a row

ui-status = Status
ui-status-new = New
ui-status-drafted = Draft
ui-status-editing = Not confirmed
ui-status-confirmed = Confirmed
ui-status-reviewed = Reviewed
ui-status-rejected = Sent back
ui-status-conflict = Two versions
ui-status-skipped = Skipped
ui-origin-repeat = Draft from the same sentence, confirmed before
ui-origin-fuzzy = Draft from a similar sentence ({ $score }%)
ui-origin-words = Draft from the team’s words
ui-origin-model = Draft by the model { $name }
ui-origin-pivot = Draft: { $name } and the memory, by way of { $language }

## The list of rows

ui-rows = Rows
ui-row = Row { $row }
ui-scope-all = All rows
ui-scope-left = Left to do
ui-scope-flagged = Changed since translated
ui-scope-corrected = Corrected by a reviewer
ui-all-documents = All documents
ui-all-domains = All domains
ui-all-authors = Everyone
ui-all-findings = Warning or not
ui-any-warning = Any warning
ui-listed = { $count ->
    [one] 1 row
    *[other] { $count } rows
    }
ui-clear-filter = Show all rows
ui-no-rows = There is nothing to translate yet. Bring in a text or a table.
ui-no-rows-yet = There is nothing to translate yet. Ask your coordinator for work.
ui-no-rows-match = No row fits this filter.
ui-all-done = No other row in this list is left to do.
ui-go-to = Go to a row
ui-row-number = Row number
ui-sample-warning = The sample’s Bhili words were written by a language model. No speaker has checked them.

## The open row

ui-translation-of = Translation of row { $row }
ui-type-here = Type the translation
ui-confirm = Confirm
ui-nothing-to-confirm = Type a translation first.
ui-confirmed-with-warning = Row { $row } has a warning. { $warning }
ui-your-changes = Your changes
ui-one-word = one word
ui-the-rest = all
ui-comes-from = For “{ $word }”:
ui-no-alternatives = no other word is known yet
ui-other-is-draft = A draft, until you edit and save it
ui-copy-source = Copy the source
ui-findings = Warnings
ui-fix = Fix
ui-fix-with = Write { $text }
ui-dismiss = Dismiss in this row
ui-more-findings = and { $count } more
ui-show-dismissed = Bring back { $count } dismissed
ui-undo = Undo
ui-redo = Redo
ui-undone = Undone: { $step }
ui-redone = Done again: { $step }
ui-nothing-to-undo = There is nothing to undo.
ui-nothing-to-redo = There is nothing to redo.
ui-blind = Translate this row in your own words. It has no draft, so that drafts can be measured against it.
ui-sent-back = A reviewer sent this row back.
ui-sent-back-with = Sent back. { $name }: { $comment }
ui-corrected-by = Corrected by { $name }
ui-flag-source-changed = The source was corrected after this was translated. Read it again and confirm.
ui-flag-withdrawn = This row was taken out of the project. Your work on it is kept.
ui-flag-reshaped = Someone split or joined this row. Carry your text over to the new rows, then put it away.
ui-put-away = Put it away
ui-conflict = People wrote this row differently. Which should stand?
ui-conflict-in-source = People corrected the source differently. Which should stand?
ui-settle-first = Choose one of the versions below.
ui-both-changes = Both changes
ui-write-another = Write another
ui-take-this = Take this

## Mending the source

ui-edit-source = Correct, split or join the source
ui-source-of = Source of row { $row }
ui-source-about = Correcting the source unconfirms its translations.
ui-split = Split at the cursor
ui-join = Join with the next row
ui-skip = Skip this row
ui-skip-reason = What is wrong with its source?
ui-skipped-because = Skipped: { $reason }
ui-take-up = Take it up again

## Find and replace

ui-find-replace = Find and replace
ui-replace = Replace
ui-replace-with = Replace with
ui-whole-words = Whole words only
ui-replace-about = In the translations of the listed rows. One Ctrl+Z takes it all back.
ui-replace-count = Rows that will change: { $count }
ui-replace-count-first = Rows that will change: { $count }. These are the first { $shown }.
ui-replaced = Rows changed: { $count }. Ctrl+Z takes it back.

## Beside the row

ui-panel = Help with this row
ui-tab-aids = Help
ui-tab-concordance = Look up
ui-tab-comments = Comments
ui-tab-history = History
ui-matches = Similar sentences
ui-no-matches = No confirmed sentence is like this one yet.
ui-no-terms = No glossary word is in this sentence. Select one and press Ctrl+E to add it.
ui-insert = Type this word
ui-word-or-phrase = A word or phrase
ui-concordance-about = See how the team has translated a word. Select it in the row and press Ctrl+K, or type it here.
ui-nothing-found = No translated sentence has it.
ui-write-comment = Write a comment
ui-history-about = Each version shows what it changed. Press Compare on one to see how the others differ from it.
ui-compare = Compare
ui-restore = Restore
ui-kind-import = Imported
ui-kind-edit = Edited
ui-kind-resolve = Settled
ui-was-undone = Undone
ui-revision-effort = { $time }, { $keys } keys
ui-revision-distance = letters changed in the draft: { $count }

## The glossary

ui-glossary = Glossary
ui-glossary-about = The words and names that the team has agreed on. Drafts and checks follow them.
ui-add-term = Add a term
ui-edit-term = Edit the term
ui-term = Word in the source
ui-preferred = Translate it as
ui-forbidden = Never as
ui-forms = Its other forms in the source
ui-use-commas = Put commas between several.
ui-is-name = It is the name of a person or place
ui-team-has-written = The team has written:
ui-unchecked = unchecked
ui-unchecked-about = Written by a language model, and not checked by a speaker.
ui-proposed-terms = Suggested for the glossary
ui-proposed-about = Found in confirmed sentences. Choose one to add it.
ui-seen-in = Confirmed sentences that have it: { $count }

## Guidelines and checks

ui-guidelines = Guidelines
ui-guidelines-about = How this team translates.
ui-guidelines-hint = Write what the team has agreed: how to write numbers, dates and names, which spellings to use, whom to ask.
ui-no-guidelines = Your coordinator has not written any yet.
ui-rules = Checks
ui-rules-about = What Halma points out while people type. No check ever stops anyone from saving.
ui-checks = Warnings
ui-level-usual = As usual
ui-level-error = Error
ui-level-warning = Warning
ui-level-hint = Hint
ui-level-off = Off
ui-thresholds = Limits
ui-shortest = Too short below (% of the usual length)
ui-longest = Too long above (% of the usual length)
ui-same-words = May equal its source up to (words)
ui-common-word = A word is common after (uses)
ui-spellings = Spellings
ui-spellings-about = When someone types another spelling, Halma offers the team’s.
ui-right-spelling = The team’s spelling
ui-other-spellings = Other spellings, with commas between
ui-profiles = Languages
ui-profiles-about = Each language’s digits, number words, months, units and abbreviations. The checks go by them.
ui-model-written = Model-written, and not checked by a speaker: { $parts }
ui-profile-form = Change the words between the quotes, and keep the rest as it is.
ui-keep-code = The language’s code must stay { $code }.

## My work

ui-my-work = My work
ui-my-work-about = What you confirmed on each day. Long pauses are not counted as working time.
ui-no-effort = Confirm a row, and your work will show here.
ui-latest-day = Your latest day, { $day }
ui-day = Day
ui-rows-confirmed = Rows confirmed
ui-words = Words
ui-active-time = Working time
ui-keystrokes = Keys pressed
ui-draft-changed = Draft changed

## Texts in and out

ui-texts = Texts
ui-texts-about = Bring texts in, and take translations out.
ui-import = Import
ui-import-formats = Text, Word, Excel, CSV, TMX, XLIFF or a glossary. You can also drop files on this window.
ui-choose-files = Choose files…
ui-import-as = Bring it in as
ui-import-detect = Confirmed where translated, else to translate
ui-import-source = Rows to translate
ui-import-pairs = Confirmed translations
ui-domain = Domain, such as health
ui-origin = Where it comes from
ui-licence = Licence
ui-credit = Credit
ui-import-about = These four may stay empty. They are kept with the text.
ui-imported = Imported: { $count }
ui-import-report = What was imported
ui-import-counts = { $added } added, { $updated } changed, { $repeated } already here, { $skipped } skipped
ui-documents = Documents
ui-show-rows = Show its rows
ui-export = Export
ui-export-about = Every row, with its translation and status.
ui-export-as = { $format }
ui-exported = Rows exported: { $rows }. Not yet translated: { $untranslated }.

## Models

ui-models = Models
ui-drafter = What drafts for this project
ui-memory = The team’s memory
ui-memory-about = Built in. It learns from every sentence that you confirm.
ui-in-use = In use
ui-use-model = Use this
ui-model-missing = This project’s model, { $name }, is not on this computer. The memory drafts until you add it.
ui-draft-all = Draft all rows now
ui-draft-all-about = Otherwise each row is drafted just before you reach it.
ui-drafted = Drafted: { $drafted }, of which { $doubtful } doubtful. Without a draft: { $undrafted }.
ui-fill-language = Draft the { $language } column
ui-filled = Rows drafted for review: { $count }
ui-replay = What drafts are worth
ui-replay-about = Halma goes through your confirmed sentences in order, and drafts each one before it learns it.
ui-measure = Measure
ui-replay-chrf = Likeness to your text (chrF++)
ui-replay-ter = Words to correct, in 100 (TER)
ui-replay-keys = Keys with completion, in 100
ui-higher-is-better = higher is better
ui-lower-is-better = lower is better
ui-replay-axis = From left to right: how many sentences had been learned.
ui-replay-empty = Confirm some sentences first.
ui-add-model = Add a model
ui-add-model-about = Halma makes a small, fast copy of it once.
ui-from-folder = From a folder
ui-choose-folder = Choose a folder
ui-adapter = Adapter folder, if it has one
ui-tag-for = Its tag for { $language }
ui-tag-missing = { $tag } (it has none)
ui-tags-about = If the model learned your language under another language’s tag, choose that tag.
ui-model-added = The model { $name } is added.
ui-stock-model = It knows Hindi and English, but no Bhili until you train it.
ui-download = Download
ui-download-about = The download is { $size }. If it stops, start it again and it goes on from there.
ui-accept-licence = I accept this licence
ui-models-about = Drafts are made on this computer. Nothing that you write leaves it, unless you agree to use a server elsewhere.
ui-from-folder-about = An NLLB, T5 or mT5 checkpoint in the Hugging Face form, such as one that your team has trained.
ui-from-stick = From another laptop
ui-from-stick-about = A model file that Halma saved to a USB stick.
ui-choose-model-file = Choose a model file
ui-save-model = Save to a USB stick
ui-model-saved = “{ $name }” is saved. The stick can go to another laptop.
ui-prefix = Task prefix
ui-prefix-about = The words that T5 gets before each sentence
ui-prefix-later = This model has no language tags. Once it is added, check its task prefix.
ui-endpoint = A language model on a server
ui-endpoint-about = llama.cpp, Ollama, or any server that speaks as OpenAI's does.
ui-set-up = Set up
ui-endpoint-url = Address
ui-served-as = The model's name there
ui-examples = Example pairs
ui-context = Context, in tokens
ui-wait-seconds = Longest wait, in seconds
ui-key = Key, if it needs one
ui-nearest-examples = Examples like the sentence, not random ones
ui-with-dictionary = The glossary's entries for its words
ui-grammar = Notes on the grammar, if any
ui-agree-to-send = I agree that this project's text goes to that address
ui-preview-prompt = See the prompt
ui-guide = Guide
