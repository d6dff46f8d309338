//! Files in and out.

use std::path::PathBuf;

use halma_text::{Layout, TablePreview};

use crate::{Document, Filter, Id, Message};

/// File name extensions, for dialogs.
#[rustfmt::skip]
pub const IMPORT_EXTENSIONS: &[&str] = &[
    "txt", "docx", "csv", "tsv", "tab", "xlsx", "xlsm", "ods", "jsonl", "tmx", "xlf", "xliff", "sdlxliff", "mqxliff", "tbx", "lift",
];
pub const EXPORT_EXTENSIONS: &[&str] = &["xlsx", "csv", "tsv", "jsonl", "tmx", "xlf"];

crate::data! {
    /// Imports all of the files or none. A job.
    #[derive(Default)]
    pub struct Import {
        pub paths: Vec<PathBuf>,
        /// For each path, as far as they go.
        pub layouts: Vec<Layout>,
        /// `None`: pairs where there is a target, else source; a glossary where the format is one.
        pub import_as: Option<ImportAs>,
        /// The files have a segment on each line, one file for each language.
        pub aligned: bool,
        pub revises: Revises,
        /// Who made the changes in a file that Halma exported, if not the user.
        pub edited_by: Option<String>,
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
        Lexicon,
    }

    /// Which document a file is a new edition of.
    #[derive(Copy, Default)]
    pub enum Revises {
        /// The one that its name and rows show, if any.
        #[default]
        Likeliest,
        Nothing,
        Document(Id),
    }

    #[derive(Default)]
    pub struct ImportReport {
        pub file: String,
        /// Rows, terms or spellings.
        pub added: u32,
        /// Those that a revised or returned file changed.
        pub updated: u32,
        /// Those that the project has already.
        pub repeated: u32,
        pub skipped: u32,
        /// Why, with the line, for the first 100 skipped rows; and anything else worth knowing.
        pub notes: Vec<Message>,
        pub document: Option<Id>,
        /// Rows that are typed in Kruti Dev: see [`PreviewConversion`].
        pub legacy_rows: u32,
        /// For [`UndoImport`]. `None` if nothing changed.
        pub action: Option<Id>,
    }

    /// Reads the files as the import would, and changes nothing. A job.
    pub struct PreviewImport(pub Import);

    #[derive(Default)]
    pub struct FilePreview {
        /// Among the import's paths.
        pub index: usize,
        pub file: String,
        pub table: Option<TablePreview>,
        /// Why it cannot be imported as it is. With a `table`, other columns or another sheet may help.
        pub problem: Option<Message>,
        /// Rows, terms or spellings.
        pub count: u32,
        /// The first few, each with its translation.
        pub sample: Vec<[String; 2]>,
        /// Halma exported it.
        pub is_returned: bool,
        /// The name of the document that it would update.
        pub revises: Option<String>,
    }

    pub struct GetTexts;

    #[derive(Default)]
    pub struct Texts {
        pub documents: Vec<DocumentSummary>,
        /// Newest first.
        pub imports: Vec<PastImport>,
    }

    pub struct DocumentSummary {
        pub document: Document,
        pub rows: u32,
        pub done: u32,
        /// The name of the file that [`Export`] can give back translated.
        pub original: Option<String>,
    }

    pub struct PastImport {
        pub action: Id,
        pub file: String,
        pub author: String,
        pub time: String,
        pub added: u32,
        pub updated: u32,
    }

    /// Also undoes later editions of the same document. Rows that someone has worked on stay, flagged.
    pub struct UndoImport(pub Id);

    pub struct ImportUndone {
        pub files: Vec<String>,
        pub removed: u32,
    }

    /// What [`Convert`] would do to the rows that are typed in Kruti Dev. A job.
    pub struct PreviewConversion {
        pub document: Option<Id>,
        pub limit: u32,
    }

    #[derive(Default)]
    pub struct Conversions {
        pub total: u32,
        /// The doubtful first, up to the limit.
        pub rows: Vec<Conversion>,
    }

    pub struct Conversion {
        pub uid: Id,
        pub label: String,
        /// Each text that changes, before and after.
        pub texts: Vec<[String; 2]>,
        /// Too short to tell by itself, and taken for Kruti Dev because most of its document is.
        pub is_doubtful: bool,
    }

    /// Turns Kruti Dev into Unicode, as one step. The reply is the number of rows. A job.
    pub struct Convert {
        pub document: Option<Id>,
        pub except: Vec<Id>,
    }

    /// Writes the format that the extension names. A job.
    ///
    /// A text, Word or XLIFF file is the imported one with its translations, if the project has one of that format.
    #[derive(Default)]
    pub struct Export {
        pub path: PathBuf,
        pub content: ExportContent,
        pub filter: Filter,
        /// A new file of the rows, even where there is an original to fill.
        pub fresh: bool,
        /// For a new XLIFF file: version 2.0 rather than 1.2.
        pub xliff_2: bool,
    }

    #[derive(Copy, Default)]
    pub enum ExportContent {
        #[default]
        Rows,
        Glossary,
        Lexicon,
    }

    #[derive(Default)]
    pub struct ExportReport {
        /// Rows, terms or spellings.
        pub rows: u32,
        pub untranslated: u32,
        /// Which rows are untranslated, unconfirmed or could not be written exactly.
        pub notes: Vec<Message>,
    }
}
