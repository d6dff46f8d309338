//! Opening a project, who works in it, and its settings. One project is open at a time.

use std::path::PathBuf;

use halma_text::Profile;
use halma_text::checks::Tuning;

use crate::{Arrived, Counts, Document, Id, Person};

crate::data! {
    /// Creates a project and opens it; never overwrites. Languages are codes or names.
    pub struct NewProject {
        pub path: PathBuf,
        pub source: String,
        pub target: String,
        pub others: Vec<String>,
    }

    /// In the window, a batch or a return opens this laptop's copy of its project: see [`Arrived`].
    pub struct OpenProject {
        pub path: PathBuf,
    }

    /// Opens this laptop's sample project, making it the first time. Its rows are drafted when this replies.
    pub struct OpenSample;

    pub struct GetProject;

    pub struct CloseProject;

    pub struct Project {
        pub path: PathBuf,
        pub name: String,
        pub source: Profile,
        pub target: Profile,
        pub others: Vec<Profile>,
        pub people: Vec<Person>,
        /// Who is working. While it is `None`, requests that write fail: ask, and send [`SignIn`].
        pub user: Option<Person>,
        /// Whom to offer first: who last worked here on this laptop, or a batch's addressee.
        pub likely_user: Option<Person>,
        /// Whether it began as a batch from a coordinator.
        pub received: bool,
        /// Set in the reply to opening a batch or a return.
        pub arrived: Option<Arrived>,
        pub documents: Vec<Document>,
        pub domains: Vec<String>,
        /// Plain text; empty until the coordinator writes some.
        pub guidelines: String,
        /// The adopted model, or `None` for the memory.
        pub model: Option<AdoptedModel>,
        /// The sample's word list is model-written and unchecked, and the window must say so.
        pub is_sample: bool,
        /// A rater's file, which has tasks and no rows.
        pub is_study: bool,
    }

    pub struct AdoptedModel {
        pub name: String,
        /// If not, rows keep the drafts they came with and the memory drafts the rest.
        pub installed: bool,
    }

    pub enum SignIn {
        Known(Id),
        /// Someone who is not in the list, even if a name there is the same.
        New(String),
        /// The person of this name, added if absent: for scripts.
        Named(String),
    }

    pub struct SaveGuidelines(pub String);

    pub struct SaveTuning(pub Tuning);

    /// Replaces the project's profile of the language that has this code.
    pub struct SaveProfile(pub Profile);

    pub struct GetProgress;

    pub struct Progress {
        /// Rows that were sent back are `counts.of(Status::Rejected)`.
        pub counts: Counts,
        /// Rows that the user confirmed today.
        pub today: u32,
    }

    /// The user's own work on each of her last 30 working days, newest first.
    pub struct GetEffort;

    #[derive(Default)]
    pub struct EffortDay {
        /// As in `2027-01-31`.
        pub day: String,
        /// Rows confirmed, and their source words.
        pub rows: u32,
        pub words: u32,
        pub active_ms: u64,
        pub keystrokes: u64,
        /// How much of the drafts she changed: grapheme edits, and graphemes in her texts, in rows that had a draft.
        pub edits: u64,
        pub graphemes: u64,
    }
}
