//! Rows to CSV, TSV or XLSX that a spreadsheet opens as text and that [`crate::read`] reads back unchanged.

use std::io::Write;

use csv::{Terminator, WriterBuilder};
use halma_text::Message;
use rust_xlsxwriter::{FormatAlign, Workbook, XlsxError};

use super::columns::{DOMAIN, EXPORTED, ID};
use super::delimited::usual_separator;
use super::formula::guard;
use crate::format::not_one_of;
use crate::{Format, Heading, Row, Rows, not_written};

/// Without it Excel reads the file in the Windows code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

/// Takes one line's cells.
pub(crate) type Sink<'a> = &'a mut dyn FnMut(&[&str]) -> Result<(), Message>;

pub(crate) fn headings(heading: &Heading) -> impl Iterator<Item = &str> {
    let named = heading.languages.iter().chain(&heading.extra_columns).map(String::as_str);
    [ID, DOMAIN].into_iter().chain(named).chain(EXPORTED)
}

/// One under each of the [`headings`].
pub(crate) fn cells<'a>(heading: &'a Heading, row: &'a Row) -> impl Iterator<Item = &'a str> {
    let texts = (0..heading.languages.len()).map(|language| row.text(language));
    let extra = |column: &String| row.extra.iter().find(|(name, _)| name == column).map(|(_, cell)| cell.as_str());
    let exported = row.exported.as_ref().map_or([None; 4], |exported| {
        [&exported.uid, &exported.revision, &exported.status, &exported.draft].map(|cell| Some(cell.as_str()))
    });
    let cells = [row.id.as_deref(), row.domain.as_deref()].into_iter().chain(texts);
    cells.chain(heading.extra_columns.iter().map(extra)).chain(exported).map(Option::unwrap_or_default)
}

pub(crate) fn write(format: Format, out: &mut dyn Write, heading: &Heading, rows: Rows) -> Result<(), Message> {
    let is_prose = |name: &str| heading.languages.iter().any(|code| code == name) || name == EXPORTED[3];
    let columns: Vec<_> = headings(heading).map(|name| (name, if is_prose(name) { 55 } else { 12 })).collect();
    write_cells(format, out, &columns, |sink| {
        for row in rows {
            sink(&cells(heading, &row?).collect::<Vec<_>>())?;
        }
        Ok(())
    })
}

/// `columns` are headings, with their widths in a workbook. `fill` gives the lines below them.
pub(crate) fn write_cells(
    format: Format,
    out: &mut dyn Write,
    columns: &[(&str, u8)],
    fill: impl FnOnce(Sink) -> Result<(), Message>,
) -> Result<(), Message> {
    let headings: Vec<&str> = columns.iter().map(|column| column.0).collect();
    let fill = |sink: Sink| sink(&headings).and_then(|()| fill(sink));
    match format {
        Format::Csv | Format::Tsv => write_delimited(usual_separator(format), out, fill),
        Format::Xlsx => write_workbook(out, columns, fill),
        _ => Err(not_one_of(&["csv", "tsv", "xlsx"])),
    }
}

fn write_delimited(
    separator: u8,
    out: &mut dyn Write,
    fill: impl FnOnce(Sink) -> Result<(), Message>,
) -> Result<(), Message> {
    out.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(not_written)?;
    let mut writer = WriterBuilder::new().delimiter(separator).terminator(Terminator::CRLF).from_writer(out);
    fill(&mut |cells| {
        cells.iter().try_for_each(|cell| writer.write_field(guard(cell).as_bytes())).map_err(not_written)?;
        writer.write_record(None::<&[u8]>).map_err(not_written)
    })?;
    writer.flush().map_err(not_written)
}

fn write_workbook(
    out: &mut dyn Write,
    columns: &[(&str, u8)],
    fill: impl FnOnce(Sink) -> Result<(), Message>,
) -> Result<(), Message> {
    let failed = |error| match error {
        XlsxError::RowColumnLimitError => Message::new("format-too-many-for-excel"),
        other => not_written(other),
    };
    // The text format keeps what someone types there later from becoming a number, a date or a formula.
    let text = rust_xlsxwriter::Format::new().set_num_format("@").set_align(FormatAlign::Top);
    let (prose, bold) = (text.clone().set_text_wrap(), text.clone().set_bold());
    let mut workbook = Workbook::new();
    workbook.set_zip_compression_level(1);
    let sheet = workbook.add_worksheet_with_constant_memory().map_err(failed)?;
    sheet.set_freeze_panes(1, 0).map_err(failed)?.set_row_format(0, &bold).map_err(failed)?;
    for (column, &(_, width)) in (0..).zip(columns) {
        let format = if width > 30 { &prose } else { &text };
        sheet.set_column_width(column, width).map_err(failed)?.set_column_format(column, format).map_err(failed)?;
    }
    let mut line = 0;
    fill(&mut |cells| {
        for (column, &cell) in (0..).zip(cells).filter(|(_, cell)| !cell.is_empty()) {
            // A text cell is never run. Only an apostrophe needs guarding, from being taken for a guard.
            let cell = if cell.starts_with('\'') { guard(cell) } else { cell.into() };
            sheet.write_string(line, column, cell).map_err(failed)?;
        }
        line += 1;
        Ok(())
    })?;
    out.write_all(&workbook.save_to_buffer().map_err(failed)?).map_err(not_written)
}
