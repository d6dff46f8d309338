//! Files in and out.

use std::path::PathBuf;

use crate::Message;

/// File name extensions, for dialogs.
pub const IMPORT_EXTENSIONS: &[&str] = &["txt", "csv", "tsv"];
pub const EXPORT_EXTENSIONS: &[&str] = &["csv", "tsv"];

crate::data! {
    /// Imports all of the files or none. A job.
    #[derive(Default)]
    pub struct Import {
        pub paths: Vec<PathBuf>,
        /// `None`: pairs where there is a target, else source.
        pub import_as: Option<ImportAs>,
        /// For rows whose file names none.
        pub domain: Option<String>,
        pub origin: String,
        pub licence: String,
        pub credit: String,
    }

    #[derive(Copy, Eq)]
    pub enum ImportAs {
        /// Rows to translate; a filled target comes in unconfirmed.
        Source,
        Pairs,
        Glossary,
    }

    #[derive(Default)]
    pub struct ImportReport {
        pub file: String,
        /// Rows, or terms for a glossary.
        pub added: u32,
        /// Rows of a table that Halma exported, which came back changed.
        pub updated: u32,
        /// Rows that the project has already.
        pub repeated: u32,
        pub skipped: u32,
        /// Why, with the line, for the first 100 skipped rows; and anything else worth knowing.
        pub notes: Vec<Message>,
    }

    /// Writes every row in the format that the extension names. A job.
    pub struct Export {
        pub path: PathBuf,
    }

    pub struct ExportReport {
        pub rows: u32,
        pub untranslated: u32,
    }

    /// Writes the confirmed pairs as `train.jsonl`, `dev.jsonl`, `test.jsonl` and `manifest.json`. A job.
    pub struct ExportRound {
        pub folder: PathBuf,
    }

    pub struct RoundReport {
        pub number: u32,
        pub train: u32,
        pub dev: u32,
        pub test: u32,
    }
}
