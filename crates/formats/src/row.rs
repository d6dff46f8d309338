//! What every format reads to and writes from.

use halma_text::Message;
use halma_text::corpus::Status;

use crate::limits;

/// The name under which notes from XLIFF and TMX travel among a row's other columns.
pub(crate) const NOTE: &str = "note";
const SKIPS_EXPLAINED: usize = 100;

/// One segment of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The line it starts on, from 1: in a workbook its row, in a Word file its paragraph.
    pub line: usize,
    /// The file's own id for it, not always unique.
    pub id: Option<String>,
    pub domain: Option<String>,
    /// One per language, as it came. `None` where blank or absent.
    pub texts: Vec<Option<String>>,
    /// Of the target, where the file says.
    pub status: Option<Status>,
    /// The filled cells of other columns, by column name.
    pub extra: Vec<(String, String)>,
    pub exported: Option<Exported>,
}

/// What Halma writes beside a row, so that it knows the row when the file comes back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub uid: String,
    pub revision: String,
    pub status: String,
    pub draft: String,
}

impl Row {
    pub(crate) fn of_source(line: usize, source: String, languages: usize) -> Self {
        let mut texts = vec![None; languages];
        texts[0] = filled(source);
        Self { line, texts, ..Self::default() }
    }

    pub(crate) fn text(&self, language: usize) -> Option<&str> {
        self.texts.get(language)?.as_deref()
    }

    /// Values that share a name share a cell.
    pub(crate) fn add_extra(&mut self, name: &str, value: &str) {
        match self.extra.iter_mut().find(|(known, _)| known == name) {
            _ if value.trim().is_empty() => {}
            Some((_, cell)) => *cell = format!("{cell}\n{value}"),
            None => self.extra.push((name.to_owned(), value.to_owned())),
        }
    }
}

pub(crate) fn filled(text: String) -> Option<String> {
    (!text.trim().is_empty()).then_some(text)
}

/// Devanagari in UTF-8 that a spreadsheet opened as Western European, and saved so. It must never pass for an edit.
fn is_garbled(text: &str) -> bool {
    text.matches('à').nth(2).is_some() && text.matches("à¤").count() + text.matches("à¥").count() > 2
}

/// What a file holds: rows, terms or spellings.
#[derive(Debug, PartialEq, Eq)]
pub struct Contents<T> {
    pub items: Vec<T>,
    pub skipped: u32,
    /// Why, with the line, for the first hundred skipped; and anything else worth knowing.
    pub notes: Vec<Message>,
    /// The sheet that was read, if the workbook has others.
    pub sheet: Option<String>,
}

impl<T> Default for Contents<T> {
    fn default() -> Self {
        Self { items: Vec::new(), skipped: 0, notes: Vec::new(), sheet: None }
    }
}

impl<T> Contents<T> {
    pub(crate) fn skip(&mut self, reason: Message) {
        self.skipped += 1;
        self.note(reason);
    }

    pub(crate) fn note(&mut self, note: Message) {
        if self.notes.len() < SKIPS_EXPLAINED && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// A file of which nothing can be used is a mistake, and the first reason tells which.
    pub(crate) fn unless_empty(mut self) -> Result<Self, Message> {
        match self.items.is_empty() {
            true if self.skipped > 0 => Err(Message::new("format-all-skipped").with("first", self.notes.remove(0))),
            true => Err(Message::new("format-empty")),
            false => Ok(self),
        }
    }

    pub(crate) fn with_items<U>(self, items: Vec<U>) -> Contents<U> {
        Contents { items, skipped: self.skipped, notes: self.notes, sheet: self.sheet }
    }
}

impl Contents<Row> {
    pub(crate) fn push(&mut self, row: Row) -> Result<(), Message> {
        row.texts.iter().flatten().try_for_each(|text| limits::check_segment(row.line, text))?;
        if row.texts.iter().flatten().any(|text| is_garbled(text)) {
            return Err(Message::new("format-letters-garbled").with("line", row.line));
        }
        if row.texts[0].is_none() && row.exported.is_none() {
            self.skip(Message::new("skipped-no-source").with("line", row.line));
            return Ok(());
        }
        self.items.push(row);
        limits::check_rows(self.items.len())
    }
}

/// What the rows of a new file have in common.
#[derive(Clone, Debug, Default)]
pub struct Heading {
    pub name: String,
    /// Codes.
    pub languages: Vec<String>,
    pub extra_columns: Vec<String>,
    /// XLIFF 2.0 rather than 1.2.
    pub xliff_2: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Translation {
    /// Empty for a sentence whose translation was joined to the one before.
    pub text: String,
    pub status: Status,
}

/// Why a row was not written exactly as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// XML cannot hold some control characters, so they were left out.
    Characters,
    /// Tags were missing, doubled or out of order, and were mended so that the file opens.
    Tags,
}

#[derive(Debug)]
pub struct Translated {
    pub bytes: Vec<u8>,
    /// By place among the translations.
    pub flaws: Vec<(usize, Flaw)>,
}

/// Hands out translations as a document's rows are met again.
pub(crate) struct Filling<'a> {
    translations: &'a [Option<Translation>],
    taken: usize,
    flaws: Vec<(usize, Flaw)>,
}

impl<'a> Filling<'a> {
    pub fn new(translations: &'a [Option<Translation>]) -> Self {
        Self { translations, taken: 0, flaws: Vec::new() }
    }

    pub fn take(&mut self) -> Option<&'a Translation> {
        self.taken += 1;
        self.translations.get(self.taken - 1)?.as_ref()
    }

    /// Of the translation taken last.
    pub fn report(&mut self, flaw: Flaw, is_there: bool) {
        let flaw = (self.taken - 1, flaw);
        if is_there && !self.flaws.ends_with(&[flaw]) {
            self.flaws.push(flaw);
        }
    }

    pub fn finish(self, bytes: Vec<u8>) -> Result<Translated, Message> {
        if self.taken != self.translations.len() {
            return Err(Message::new("format-cut-differently"));
        }
        Ok(Translated { bytes, flaws: self.flaws })
    }
}
