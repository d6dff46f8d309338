//! CSV and TSV text to records.

use csv::{ReaderBuilder, StringRecord};
use halma_text::Message;

use crate::MAX_COLUMNS;
use crate::decode::line_breaks;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: u8,
    /// Whether quotation marks wrap cells. Otherwise they are text like any other.
    pub quoted: bool,
}

/// A row of cells with something in it.
pub(crate) struct Record<'a> {
    pub line: usize,
    pub cells: StringRecord,
    /// The text from this record to the end of the file.
    pub onwards: &'a str,
}

impl Dialect {
    /// The records of `text`, whose first line has the number `line`.
    pub fn records(self, text: &str, mut line: usize) -> impl Iterator<Item = Record<'_>> {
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
    pub fn check(self, record: &Record) -> Result<(), Message> {
        if record.width() > MAX_COLUMNS {
            return Err(Message::new("format-too-many-columns").with("line", record.line).with("limit", MAX_COLUMNS));
        }
        if self.quoted && record.wrapped_cells().is_none() {
            return Err(Message::new("format-broken-quotes").with("line", record.line));
        }
        Ok(())
    }
}

impl Record<'_> {
    /// The number of cells up to the last filled one.
    pub fn width(&self) -> usize {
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
pub(crate) fn tabs_are_quoted(table: &str) -> bool {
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
