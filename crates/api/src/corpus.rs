//! The corpus as a whole: what it holds, what cleaning makes of it, and what to translate next.

use halma_text::cleaning::{Cleaning, Step};

use crate::{Document, Id, Message};

crate::data! {
    /// Sizes, lengths, growth, and the divergence between domains. A job.
    pub struct GetCorpus;

    pub struct GetCleaning;

    pub struct SaveCleaning(pub Cleaning);

    /// What each step does to the confirmed pairs. A job.
    pub struct PreviewCleaning {
        /// Instead, to the sources that nobody has translated.
        pub sources: bool,
        /// The most rows listed for each step.
        pub limit: u32,
    }

    pub struct Cleaned {
        pub rows: u32,
        pub kept: u32,
        pub steps: Vec<CleanedStep>,
    }

    pub struct CleanedStep {
        pub step: Step,
        /// The rows that it changes or takes out, less those that were put back.
        pub count: u32,
        /// Those that were put back come last.
        pub rows: Vec<CleanedRow>,
    }

    pub struct CleanedRow {
        pub uid: Id,
        pub label: String,
        /// The source and the target; or, for a step that changes texts, one of them before and after.
        pub texts: [String; 2],
        pub why: Option<Message>,
        pub is_put_back: bool,
    }

    /// Overrules a step for these rows, until their texts change. For personal data it says that a person has looked.
    pub struct PutBack {
        pub uids: Vec<Id>,
        pub step: Step,
        pub put_back: bool,
    }

    /// Skips the untranslated rows that cleaning would take out, so that no batch has them. A job.
    pub struct SkipUnclean {
        /// The language of the reasons.
        pub locale: String,
    }

    /// Rare words that are a slip away from a common one, for the spelling lexicon.
    pub struct ProposeSpellings {
        pub limit: u32,
    }

    pub struct ProposedSpelling {
        pub variant: String,
        pub variant_count: u32,
        pub preferred: String,
        pub preferred_count: u32,
    }

    /// The unfinished rows that nobody holds, from the one that would teach most. A job.
    pub struct RankRows {
        pub count: u32,
    }

    pub struct RankedRow {
        pub uid: Id,
        pub label: String,
        pub domain: String,
        pub source: String,
        pub new_words: Vec<String>,
    }

    /// Changes a document's origin, licence and credit.
    pub struct SaveDocument(pub Document);

    /// A random sample, the same every time, of a model's drafts in one of the other languages.
    pub struct SampleColumn {
        pub language: String,
    }

    pub struct ColumnSample {
        pub rows: Vec<SampledRow>,
        /// Of the drafts against what the reviewed rows became.
        pub chrf: Option<f64>,
        pub is_accepted: bool,
    }

    pub struct SampledRow {
        pub uid: Id,
        pub label: String,
        pub source: String,
        pub machine: String,
        pub reviewed: Option<String>,
    }

    /// Lets the drafts into rounds, marked as a machine's. The whole sample must have been reviewed.
    pub struct AcceptColumn {
        pub language: String,
        pub accepted: bool,
    }
}

impl ColumnSample {
    pub fn summary(&self) -> Message {
        let reviewed = self.rows.iter().filter(|row| row.reviewed.is_some()).count();
        let summary = Message::new("column-summary").with("reviewed", reviewed).with("rows", self.rows.len());
        summary.with("score", self.chrf.map_or("–".into(), |score| format!("{score:.1}")))
    }
}
