//! CSV and TSV text to lines of cells.

use std::cmp::Reverse;

use csv::{ReaderBuilder, StringRecord};
use halma_text::Message;

use super::{Line, Wanted};
use crate::decode::{self, line_breaks};
use crate::{Format, limits};

/// The header lies within this many bytes.
const HEADER_BYTES: usize = 1 << 18;

pub(super) fn usual_separator(format: Format) -> u8 {
    if format == Format::Csv { b',' } else { b'\t' }
}

/// From the header on, by the separator that gives the most columns a meaning.
pub(super) fn lines(bytes: &[u8], usual: u8, wanted: Wanted, most: usize) -> Result<Vec<Line>, Message> {
    let text = decode::text(bytes)?;
    let declared = declared_separator(&text);
    let top = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let candidates = declared
        .map_or(vec![usual, b',', b';', b'\t', b'|'], |separator| vec![separator])
        .into_iter()
        .flat_map(|separator| {
            let records = Dialect { separator, quoted: true }.records(top, 1).skip(usize::from(declared.is_some()));
            records.take(wanted.header_rows()).map(move |record| (wanted.fit(&record.line().cells), separator, record))
        });
    let Some((_, separator, header)) = candidates.min_by_key(|(fit, _, record)| (Reverse(*fit), record.line)) else {
        return Ok(Vec::new());
    };
    if header.cells.as_slice().contains('\0') && !wanted.layout.no_header {
        return Err(decode::not_unicode(header.line));
    }

    let table = &text[top.len() - header.onwards.len()..];
    let is_halmas = wanted.columns(&header.line().cells, 0).is_halmas();
    let dialect = Dialect { separator, quoted: separator != b'\t' || is_halmas || tabs_are_quoted(table) };
    // In a table typed as `a, b` the space belongs to the separator.
    let is_spaced = header.width() > 1 && header.cells.iter().skip(1).all(|name| name.starts_with(' '));
    let only_ascii = text.is_ascii();
    let mut lines = Vec::new();
    for record in dialect.records(table, header.line).take(most) {
        dialect.check(&record)?;
        if only_ascii && record.cells.iter().any(lost_its_letters) {
            return Err(Message::new("format-letters-lost").with("line", record.line));
        }
        limits::check_rows(lines.len())?;
        let mut line = record.line();
        for cell in line.cells.iter_mut().filter(|cell| is_spaced && cell.starts_with(' ')) {
            cell.remove(0);
        }
        lines.push(line);
    }
    Ok(lines)
}

/// Excel's first line `sep=;`.
fn declared_separator(text: &str) -> Option<u8> {
    match decode::lines(text).next()?.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some(separator),
        _ => None,
    }
}

/// Excel's plain "CSV" turns each letter outside the Windows code page into a question mark.
fn lost_its_letters(text: &str) -> bool {
    text.contains("?? ??") && !text.contains(char::is_alphabetic)
}

#[derive(Clone, Copy)]
struct Dialect {
    separator: u8,
    /// Whether quotation marks wrap cells. Otherwise they are text like any other.
    quoted: bool,
}

/// A row of cells with something in it.
struct Record<'a> {
    line: usize,
    cells: StringRecord,
    /// The text from this record to the end of the file.
    onwards: &'a str,
}

impl Dialect {
    /// The records of `text`, whose first line has the number `line`.
    fn records(self, text: &str, mut line: usize) -> impl Iterator<Item = Record<'_>> {
        let mut reader = ReaderBuilder::new()
            .delimiter(self.separator)
            .quoting(self.quoted)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut previous = text;
        let all = std::iter::from_fn(move || {
            let onwards = text[reader.position().byte() as usize..].trim_start_matches(['\r', '\n']);
            let mut cells = StringRecord::new();
            let more = reader.read_record(&mut cells).expect("a flexible reader of valid UTF-8 in memory cannot fail");
            line += line_breaks(&previous[..previous.len() - onwards.len()]);
            previous = onwards;
            more.then_some(Record { line, cells, onwards })
        });
        all.filter(|record| record.width() > 0)
    }

    /// Refuses what the csv crate would quietly mend, by dropping quotation marks or by swallowing rows.
    fn check(self, record: &Record) -> Result<(), Message> {
        limits::check_columns(record.line, record.width())?;
        if self.quoted && record.wrapped_cells().is_none() {
            return Err(Message::new("format-broken-quotes").with("line", record.line));
        }
        Ok(())
    }
}

impl Record<'_> {
    fn line(&self) -> Line {
        let cells = self.cells.iter().take(self.width().min(limits::COLUMNS));
        Line { number: self.line, cells: cells.map(str::to_owned).collect() }
    }

    /// The number of cells up to the last filled one.
    fn width(&self) -> usize {
        self.cells.len() - self.cells.iter().rev().take_while(|cell| cell.trim().is_empty()).count()
    }

    /// For each cell, whether quotation marks wrap it in the file. `None` if some do not pair up.
    fn wrapped_cells(&self) -> Option<Vec<bool>> {
        let mut rest = self.onwards;
        let wrapped = self.cells.iter().map(|cell| {
            let wrapped = rest.starts_with('"');
            if wrapped {
                for piece in cell.split('"') {
                    rest = rest.strip_prefix('"')?.strip_prefix(piece)?.strip_prefix('"')?;
                }
            } else {
                rest = rest.strip_prefix(cell)?;
            }
            rest = rest.get(1..).unwrap_or_default();
            Some(wrapped)
        });
        wrapped.collect()
    }
}

/// Tab-separated files come both ways: spreadsheets wrap cells in quotation marks where needed, scripts never do.
/// This looks for what only one of the two would have written. `table` starts at the header.
fn tabs_are_quoted(table: &str) -> bool {
    if table.starts_with('"') || !table.contains('"') {
        return true;
    }
    let records = |quoted| Dialect { separator: b'\t', quoted }.records(table, 1);
    let (mut escapes, mut spans_lines, mut wrapped_comma, mut bare_comma) = (false, false, false, false);
    for record in records(true) {
        let Some(wrapped) = record.wrapped_cells() else { return false };
        for (cell, wrapped) in record.cells.iter().zip(wrapped) {
            if wrapped {
                escapes |= cell.is_empty() || cell.contains(['"', '\t']);
                spans_lines |= cell.contains(['\r', '\n']);
                wrapped_comma |= cell.contains(',');
            } else if cell.contains('"') {
                return false;
            } else {
                bare_comma |= cell.contains(',');
            }
        }
    }
    if spans_lines {
        // If every line is a whole row, this is speech that opens in one row and closes in a later one.
        let mut widths = records(false).map(|record| record.cells.len());
        let header = widths.next();
        return widths.any(|width| Some(width) != header);
    }
    // Excel also wraps every cell that has a comma.
    escapes || (wrapped_comma && !bare_comma)
}
