//! CSV and TSV tables to rows: finds the separator and the header, then reads what lies below.

use std::cmp::Reverse;

use halma_text::{Message, Profile};

use crate::columns::Columns;
use crate::decode::lines;
use crate::delimited::{Dialect, Record, tabs_are_quoted};
use crate::{MAX_COLUMNS, Row};

/// Title rows may come before the header, which is among this many filled rows and this many bytes.
const HEADER_ROWS: usize = 12;
const HEADER_BYTES: usize = 1 << 18;

pub(crate) fn read(text: &str, usual_separator: u8, languages: &[Profile]) -> Result<Vec<Row>, Message> {
    let Header { separator, line, start, columns } = find_header(text, usual_separator, languages)?;
    let (table, columns) = (&text[start..], columns.unambiguous(line)?);
    let dialect = Dialect { separator, quoted: separator != b'\t' || columns.is_halmas() || tabs_are_quoted(table) };
    let only_ascii = text.is_ascii();
    let mut header = None;
    let mut rows = Vec::new();
    for record in dialect.records(table, line) {
        dialect.check(&record)?;
        // Tables pasted one below another repeat their header.
        if *header.get_or_insert_with(|| record.cells.clone()) == record.cells {
            continue;
        }
        let row = columns.row(record.line, &record.cells.iter().take(record.width()).collect::<Vec<_>>())?;
        if only_ascii && row.texts.iter().flatten().any(|text| lost_its_letters(text)) {
            return Err(Message::new("format-letters-lost").with("line", row.line));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Excel's plain "CSV" turns each letter outside the Windows code page into a question mark.
fn lost_its_letters(text: &str) -> bool {
    text.contains("?? ??") && !text.contains(char::is_alphabetic)
}

struct Header {
    separator: u8,
    line: usize,
    start: usize,
    columns: Columns,
}

/// The row and separator that give the most columns a meaning, the earliest among equals.
fn find_header(text: &str, usual_separator: u8, languages: &[Profile]) -> Result<Header, Message> {
    let top = &text[..text.floor_char_boundary(HEADER_BYTES)];
    let separators = match declared_separator(top) {
        Some(separator) => vec![separator],
        None => vec![usual_separator, b',', b';', b'\t', b'|'],
    };
    let rows = |separator| Dialect { separator, quoted: true }.records(top, 1).take(HEADER_ROWS);
    let header = |separator, record: Record| Header {
        separator,
        line: record.line,
        start: top.len() - record.onwards.len(),
        columns: Columns::of(record.cells.iter().take(record.width().min(MAX_COLUMNS)), languages),
    };
    let candidates =
        separators.iter().flat_map(|&separator| rows(separator).map(move |record| header(separator, record)));
    let best = candidates
        .filter(|header| header.columns.has_source())
        .min_by_key(|header| (Reverse(header.columns.recognised()), header.line));
    best.ok_or_else(|| match (rows(separators[0]).next(), languages.first()) {
        (Some(first), Some(source)) => {
            let found = first.cells.iter().collect::<Vec<_>>().join(", ");
            let found: String = found.chars().filter(|character| !character.is_control()).take(80).collect();
            let message = Message::new("format-no-source-column").with("line", first.line);
            message.with("code", &source.code).with("found", found)
        }
        _ => Message::new("format-empty"),
    })
}

/// Excel's first line `sep=;`.
fn declared_separator(text: &str) -> Option<u8> {
    match lines(text).next()?.trim_matches('"').strip_prefix("sep=")?.as_bytes() {
        &[separator] => Some(separator),
        _ => None,
    }
}
