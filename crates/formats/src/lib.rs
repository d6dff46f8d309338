//! Files in and out, one format a module: bytes to rows and back.
//!
//! `languages` are always the project's: source, target, others. An error names the place and the cause. The caller
//! knows the file's name and adds it.

mod aligned;
mod archive;
mod cut;
mod decode;
mod docx;
pub mod figures;
mod format;
mod glossary;
mod inline;
mod json_lines;
mod languages;
pub mod limits;
mod plain;
pub mod report;
mod row;
mod table;
mod tmx;
mod xliff;
mod xml;

use std::io::Write;

use halma_text::{Layout, Message, Profile, TablePreview};

pub use aligned::{language_in_name, read_every_line, read_lines, side_by_side};
pub use format::Format;
pub use glossary::{read_glossary, read_lexicon, write_glossary, write_lexicon};
pub use row::{Contents, Exported, Flaw, Heading, Row, Translated, Translation};

/// Reads a file's segments.
pub fn read(format: Format, bytes: &[u8], languages: &[Profile], layout: &Layout) -> Result<Contents<Row>, Message> {
    format.check_size(bytes.len() as u64)?;
    let languages = &languages::with_iso_names(languages);
    let contents = match format {
        Format::Text => plain::read(bytes, languages),
        Format::Csv | Format::Tsv | Format::Xlsx | Format::Ods => table::read(format, bytes, languages, layout),
        Format::JsonLines => json_lines::read(bytes, languages, layout),
        Format::Tmx => tmx::read(bytes, languages),
        Format::Xliff => xliff::read(bytes, languages),
        Format::Docx => docx::read(bytes, languages),
        Format::Tbx | Format::Lift => Err(Message::new("format-is-glossary")),
    };
    contents?.unless_empty()
}

/// The top of a table and what its columns would be taken for. `None` for a file that has no columns.
pub fn preview(
    format: Format,
    bytes: &[u8],
    languages: &[Profile],
    layout: &Layout,
) -> Result<Option<TablePreview>, Message> {
    format.check_size(bytes.len() as u64)?;
    let languages = &languages::with_iso_names(languages);
    match format {
        Format::JsonLines => json_lines::preview(bytes, languages, layout).map(Some),
        _ if format.is_table() => table::preview(format, bytes, languages, layout).map(Some),
        _ => Ok(None),
    }
}

/// Writes rows as a new file that [`read`] reads back. Returns the `line` of each row that had a [`Flaw::Characters`].
pub fn write(
    format: Format,
    out: &mut dyn Write,
    heading: &Heading,
    mut rows: impl Iterator<Item = Result<Row, Message>>,
) -> Result<Vec<usize>, Message> {
    match format {
        Format::Csv | Format::Tsv | Format::Xlsx => table::write(format, out, heading, &mut rows).map(|()| Vec::new()),
        Format::JsonLines => json_lines::write(out, heading, &mut rows).map(|()| Vec::new()),
        Format::Tmx => tmx::write(out, heading, &mut rows),
        Format::Xliff => xliff::write(out, heading, &mut rows),
        _ => Err(format::not_one_of(&["csv", "tsv", "xlsx", "jsonl", "tmx", "xlf"])),
    }
}

/// Gives a document back with its translations, one for each row that [`read`] found in it.
///
/// A row without one stays as it was, and so does everything else in the file.
pub fn translate(
    format: Format,
    original: &[u8],
    languages: &[Profile],
    translations: &[Option<Translation>],
) -> Result<Translated, Message> {
    let languages = &languages::with_iso_names(languages);
    let mut filling = row::Filling::new(translations);
    let bytes = match format {
        Format::Text => plain::translate(original, &languages[0], &mut filling),
        Format::Xliff => xliff::translate(original, languages, &mut filling),
        Format::Docx => docx::translate(original, &languages[0], &mut filling),
        _ => Err(format::not_one_of(&["txt", "docx", "xlf"])),
    };
    filling.finish(bytes?)
}

pub(crate) type Rows<'a> = &'a mut dyn Iterator<Item = Result<Row, Message>>;

pub(crate) fn not_written(cause: impl ToString) -> Message {
    Message::new("format-not-written").with("cause", cause.to_string())
}
