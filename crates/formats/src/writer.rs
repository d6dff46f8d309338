//! Rows to CSV or TSV that a spreadsheet opens as text and that [`crate::read`] reads back unchanged.

use std::fmt::Display;
use std::io::Write;

use csv::{Terminator, WriterBuilder};
use halma_text::Message;

use crate::columns::{DOMAIN, EXPORTED, ID};
use crate::formula::guard;
use crate::{Row, table_separator};

/// Without it Excel reads the file in the Windows code page.
const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub struct TableWriter<W: Write> {
    writer: csv::Writer<W>,
    languages: usize,
    extra_columns: Vec<String>,
}

impl<W: Write> TableWriter<W> {
    /// Writes the header, in the format that the extension of `file_name` names.
    pub fn new(
        file_name: &str,
        mut out: W,
        language_codes: &[String],
        extra_columns: &[String],
    ) -> Result<Self, Message> {
        let separator = table_separator(file_name)?;
        out.write_all(BYTE_ORDER_MARK.as_bytes()).map_err(not_written)?;
        let mut writer = WriterBuilder::new().delimiter(separator).terminator(Terminator::CRLF).from_writer(out);
        let named = language_codes.iter().chain(extra_columns).map(String::as_str);
        write_cells(&mut writer, [ID, DOMAIN].into_iter().chain(named).chain(EXPORTED))?;
        Ok(Self { writer, languages: language_codes.len(), extra_columns: extra_columns.to_vec() })
    }

    pub fn write(&mut self, row: &Row) -> Result<(), Message> {
        let texts = (0..self.languages).map(|language| row.texts.get(language).and_then(Option::as_ref));
        let extra = self
            .extra_columns
            .iter()
            .map(|column| row.extra.iter().find(|(name, _)| name == column).map(|(_, cell)| cell));
        let exported = row.exported.as_ref().map_or([None; 4], |exported| {
            [&exported.uid, &exported.revision, &exported.status, &exported.draft].map(Some)
        });
        let cells = [row.id.as_ref(), row.domain.as_ref()].into_iter().chain(texts).chain(extra).chain(exported);
        write_cells(&mut self.writer, cells.map(|cell| cell.map_or("", String::as_str)))
    }

    /// Writes out what is buffered. Only this reports a failure of the last rows.
    pub fn finish(mut self) -> Result<(), Message> {
        self.writer.flush().map_err(not_written)
    }
}

fn write_cells<'a>(writer: &mut csv::Writer<impl Write>, cells: impl Iterator<Item = &'a str>) -> Result<(), Message> {
    for cell in cells {
        writer.write_field(guard(cell).as_bytes()).map_err(not_written)?;
    }
    writer.write_record(None::<&[u8]>).map_err(not_written)
}

fn not_written(cause: impl Display) -> Message {
    Message::new("format-not-written").with("cause", cause.to_string())
}
