//! Help with the row in hand, and what that help is worth.

use std::path::PathBuf;

use halma_text::Span;

use crate::Id;

crate::data! {
    /// What is likeliest to follow `typed`, which may stop inside a word. It starts with a space where one is due.
    /// `halma_text::first_word` is what one key takes of it.
    pub struct Complete {
        pub uid: Id,
        pub typed: String,
        /// Earlier offers for this word that she had time to see and typed on past, each with what was typed before it.
        pub passed_over: Vec<String>,
        /// False: the memory answers at once. True: the project's model is asked, which may take seconds; the reply is
        /// `None` if there is no model, or once a newer request has come.
        pub neural: bool,
    }

    /// The words of a draft, or of any translation of the row.
    pub struct ExplainDraft {
        pub uid: Id,
        pub text: String,
    }

    pub struct DraftWord {
        pub span: Span,
        /// The word that it renders, in the row's source.
        pub source: Option<Span>,
        /// Likeliest first.
        pub alternatives: Vec<String>,
        pub unsure: bool,
    }

    /// Learns the seed's pairs, then drafts each of the file's pairs before learning it. Needs no project. A job.
    pub struct Replay {
        pub pairs: PathBuf,
        pub seed: Option<PathBuf>,
        pub source: String,
        pub target: String,
        /// `None` for the memory alone.
        pub model: Option<String>,
        /// Whether to count a typist's keystrokes, which takes longer than the rest.
        pub typist: bool,
    }

    pub struct Replayed {
        /// One for each pair; empty where nothing was known.
        pub drafts: Vec<String>,
        /// For each tenth of the pairs.
        pub points: Vec<ReplayPoint>,
        pub total: ReplayPoint,
        /// For each pair. Learning includes tuning.
        pub draft_ms: f64,
        pub learn_ms: f64,
    }

    /// Replays the project's confirmed pairs in order, drafting up to a hundred at the end of each tenth. A job.
    pub struct ReplayProject {
        /// `None` for the project's.
        pub model: Option<String>,
    }

    pub struct ReplayPoint {
        /// How many had been learned by the end.
        pub pairs: u32,
        pub chrf: f64,
        pub ter: f64,
        /// As a share of typing it all; 1 with no typist.
        pub keystrokes: f64,
        /// The drafts' characters, as a share of the translations'.
        pub length: f64,
    }

    /// Drafts one of the project's other languages with a model, for rows that have no text in it. The drafts show in
    /// `Details::others` until someone confirms them. A job.
    pub struct FillLanguage {
        pub language: String,
        /// `None` for the project's.
        pub model: Option<String>,
    }

    pub struct Filled {
        pub label: String,
        pub text: String,
    }
}
