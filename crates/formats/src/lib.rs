//! Files in and out, one format a module: bytes to rows and back.
//!
//! An error names the line and the cause. The caller knows the file's name and adds it.

mod columns;
mod decode;
mod delimited;
pub mod figures;
mod formula;
mod glossary;
mod plain;
mod row;
mod table;
mod writer;

use std::path::Path;

use halma_text::{Message, Profile, Term};

pub use row::{Exported, Row};
pub use writer::TableWriter;

pub const MAX_FILE_BYTES: u64 = 1536 << 20;
/// The most characters in one segment's text.
pub const MAX_SEGMENT_CHARS: usize = 10_000;
/// The most columns in a table, not counting empty ones at its right edge.
pub const MAX_COLUMNS: usize = 256;

/// Reads a file in the format that its extension names. `languages` are the project's: source, target, others.
///
/// Rows with a blank source are returned too, for the caller to report.
pub fn read(file_name: &str, bytes: &[u8], languages: &[Profile]) -> Result<Vec<Row>, Message> {
    match Format::of(file_name) {
        Some(Format::Plain) => plain::read(&decode::text(bytes)?, languages),
        Some(Format::Delimited(separator)) => table::read(&decode::text(bytes)?, separator, languages),
        None => Err(Message::new("format-unknown").with("known", ".txt, .csv, .tsv")),
    }
}

/// Reads a table of terms. Rows with the same source become one term.
pub fn read_glossary(file_name: &str, bytes: &[u8], source: &Profile, target: &Profile) -> Result<Vec<Term>, Message> {
    let separator = table_separator(file_name)?;
    glossary::terms(table::read(&decode::text(bytes)?, separator, &[source.clone(), target.clone()])?)
}

enum Format {
    Plain,
    /// A table, with the separator that its extension suggests.
    Delimited(u8),
}

impl Format {
    fn of(file_name: &str) -> Option<Self> {
        match Path::new(file_name).extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "txt" => Some(Self::Plain),
            "csv" => Some(Self::Delimited(b',')),
            "tsv" | "tab" => Some(Self::Delimited(b'\t')),
            _ => None,
        }
    }
}

fn table_separator(file_name: &str) -> Result<u8, Message> {
    match Format::of(file_name) {
        Some(Format::Delimited(separator)) => Ok(separator),
        _ => Err(Message::new("format-unknown").with("known", ".csv, .tsv")),
    }
}
