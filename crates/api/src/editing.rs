//! Work on rows. A reply means that the change is on disk.

use halma_text::Span;

use crate::{Draft, Effort, Id, Kind, Message, Origin, Row, Status};

crate::data! {
    /// The cursor arrived. The reply has the freshest draft that can be had at once; a model's draft that is not
    /// ready follows as `Event::Drafted`. Drafting goes on ahead of this row, and the project reopens here.
    pub struct Visit {
        pub uid: Id,
    }

    /// Saves the target. Send it only once she has changed or confirmed the text: a draft is not her work.
    /// Confirming also drafts the row's repeats, which arrive as `Event::Drafted`.
    pub struct Save {
        pub uid: Id,
        pub text: String,
        pub stage: Stage,
        /// [`Row::heads`] of the text that she began from. What arrived since becomes a conflict, not a loss.
        pub seen: Vec<Id>,
        /// The draft that she saw, which is kept.
        pub draft: Option<Draft>,
        /// Since the last `Save` of this row.
        pub effort: Effort,
    }

    #[derive(Copy, Eq)]
    pub enum Stage {
        /// Overwrites the row's working copy.
        Typing,
        /// She left the row: an unconfirmed revision, if the text changed.
        Leaving,
        Confirmed,
    }

    /// Confirms a text in one of the project's other languages.
    pub struct SaveOther {
        pub uid: Id,
        pub language: String,
        pub text: String,
    }

    pub struct GetDetails {
        pub uid: Id,
    }

    pub struct Details {
        /// Texts in the project's other languages, confirmed or not.
        pub others: Vec<OtherText>,
        /// Oldest first.
        pub comments: Vec<Comment>,
        /// `Finding::key` of what was dismissed in this row.
        pub dismissed: Vec<String>,
        /// Confirmed targets of other rows with the same source, for `checks::Pair`.
        pub other_targets: Vec<String>,
        pub conflict: Option<Conflict>,
        /// What a reviewer changed, if the row's newest text is such a change.
        pub correction: Option<Correction>,
    }

    pub struct OtherText {
        pub language: String,
        pub text: String,
        pub status: Status,
    }

    pub struct Comment {
        pub author: String,
        /// Local time, as in `2027-01-31 14:05`.
        pub time: String,
        pub text: String,
    }

    pub struct Conflict {
        /// Usually the target's, but two people can also correct a source differently.
        pub language: String,
        /// What the versions both began from, be it a draft.
        pub ancestor: Option<String>,
        pub versions: Vec<Version>,
        /// All the changes together, when they touch different words.
        pub combined: Option<String>,
    }

    pub struct Version {
        pub author: String,
        /// `Rejected` where its author is the reviewer who sent this text back.
        pub status: Status,
        pub text: String,
    }

    pub struct Correction {
        pub reviewer: String,
        pub before: String,
        pub after: String,
    }

    /// Settles the row's [`Details::conflict`] with a confirmed text.
    pub struct Resolve {
        pub uid: Id,
        pub text: String,
    }

    /// Accepts or sends back translated rows, all or none, and counts them.
    pub struct Review {
        pub uids: Vec<Id>,
        pub accept: bool,
        /// Replaces the text; for one row only.
        pub correction: Option<String>,
        pub comment: Option<String>,
    }

    /// Every revision of the row in every language, newest first. To restore one, [`Save`] its text.
    pub struct GetHistory {
        pub uid: Id,
    }

    pub struct HistoryEntry {
        pub id: Id,
        pub language: String,
        pub kind: Kind,
        pub status: Status,
        pub text: String,
        /// A person's name; for an import, the document's; for a draft, empty.
        pub author: String,
        pub origin: Option<Origin>,
        /// Local time, as in `2027-01-31 14:05`; empty for an import.
        pub time: String,
        pub effort: Effort,
        /// Grapheme edits from the draft.
        pub distance: Option<u32>,
        pub undone: bool,
    }

    /// Corrects the source, which unconfirms its translations.
    pub struct FixSource {
        pub uid: Id,
        pub text: String,
    }

    /// Cuts the source in two and replies with the first new row, which gets the target unconfirmed.
    pub struct Split {
        pub uid: Id,
        /// A UTF-8 offset in the source, between grapheme clusters.
        pub at: usize,
    }

    /// Joins a row with the next of its document and replies with the new row.
    pub struct Join {
        pub uid: Id,
    }

    /// Hides a row flagged `Reshaped`, once its text has been carried over to the rows that replace it.
    pub struct ClearReshaped {
        pub uid: Id,
    }

    /// Passes over a bad source; with no reason, takes it up again.
    pub struct Skip {
        pub uid: Id,
        pub reason: Option<String>,
    }

    pub struct AddComment {
        pub uid: Id,
        pub text: String,
    }

    pub struct Dismiss {
        pub uid: Id,
        /// `Finding::key`.
        pub key: String,
        /// False brings the finding back.
        pub dismissed: bool,
    }

    /// In people's targets among the listed rows, ignoring case, joiners and Unicode form.
    pub struct Replacement {
        pub find: String,
        pub replace: String,
        pub whole_words: bool,
    }

    pub struct PreviewReplace(pub Replacement);

    pub struct ReplacePreview {
        pub total: u32,
        /// The first 200.
        pub rows: Vec<Replaced>,
    }

    pub struct Replaced {
        pub uid: Id,
        pub label: String,
        pub before: String,
        /// In `before`.
        pub found: Vec<Span>,
        pub after: String,
    }

    /// Replaces as one undoable step and counts the rows. Confirmed rows stay confirmed.
    pub struct Replace {
        pub replacement: Replacement,
        /// Rows unticked in the preview.
        pub except: Vec<Id>,
    }

    /// Takes back the newest step made since the project was opened: a saved revision, replace, split, join, source
    /// fix, skip, review, term or import. Undoing keystrokes within a row is the editor's own matter.
    pub struct Undo;

    pub struct Redo;

    pub struct Undone {
        /// Names the step, as in "replace".
        pub step: Message,
        /// A row that it touched and that is still there.
        pub row: Option<Row>,
    }
}

impl Version {
    /// Whose it is, in words.
    pub fn byline(&self) -> Message {
        Message::new(if self.status == Status::Rejected { "version-sent-back" } else { "version-by" })
            .with("name", &self.author)
    }
}
