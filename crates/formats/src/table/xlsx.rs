//! Excel workbooks to lines of cells.

use std::io::Cursor;

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, SheetVisible, Xlsx};
use halma_text::Message;

use super::{Line, Sheet};
use crate::archive::{self, damaged};
use crate::limits::{self, Allowance};

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Message> {
    archive::open(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut allowance = Allowance::for_file(bytes);
    let listed = workbook.sheets_metadata().to_vec();
    let sheet = |sheet: calamine::Sheet| Sheet {
        lines: lines(&mut workbook, &sheet.name, &mut allowance),
        is_hidden: sheet.visible != SheetVisible::Visible,
        name: sheet.name,
    };
    Ok(listed.into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).map(sheet).collect())
}

/// Cell by cell, because calamine's ranges take memory for every empty cell between two far ones.
fn lines(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str, allowance: &mut Allowance) -> Result<Vec<Line>, Message> {
    let mut reader = workbook.worksheet_cells_reader(name).map_err(damaged)?;
    let mut lines: Vec<Line> = Vec::new();
    while let Some((cell, style)) = reader.next_cell_with_style_id().map_err(damaged)? {
        let format = reader.styles().get(style).and_then(|style| style.number_format.as_ref());
        let text = shown(cell.get_value(), format.map_or("", |format| &format.format_code));
        if text.trim().is_empty() {
            continue;
        }
        let (number, column) = (cell.get_position().0 as usize + 1, cell.get_position().1 as usize);
        limits::check_columns(number, column + 1)?;
        if lines.last().is_none_or(|line| line.number != number) {
            lines.push(Line { number, cells: Vec::new() });
        }
        let cells = &mut lines.last_mut().expect("just pushed").cells;
        let added = (column + 1).saturating_sub(cells.len());
        allowance.spend((text.len() + added * size_of::<String>()) as u64)?;
        cells.resize(cells.len() + added, String::new());
        cells[column] = text;
    }
    Ok(lines)
}

fn shown(value: &DataRef, format: &str) -> String {
    match value {
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Int(number) => number_shown(*number as f64, format),
        DataRef::Float(number) => number_shown(*number, format),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::DateTime(moment) => moment_shown(moment),
        // `#N/A` is the lack of a text, and must never pass for a translation.
        DataRef::Error(_) | DataRef::Empty => String::new(),
    }
}

/// Keeps the two formats that change what a number says: leading zeros and per cent.
fn number_shown(number: f64, format: &str) -> String {
    // Excel shows 15 digits, which hides the error of binary fractions.
    let rounded = |number: f64| format!("{number:.14e}").parse().unwrap_or(number);
    if format.ends_with('%') {
        format!("{}%", rounded(number * 100.0))
    } else if format.bytes().all(|byte| byte == b'0') {
        format!("{:01$}", rounded(number), format.len().min(64))
    } else {
        rounded(number).to_string()
    }
}

fn moment_shown(moment: &ExcelDateTime) -> String {
    let seconds = (moment.as_f64() * 86_400.0).round() as i64;
    let clock = |seconds: i64| format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    if moment.is_duration() || seconds < 86_400 {
        return clock(seconds);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    match seconds % 86_400 {
        0 => format!("{year}-{month:02}-{day:02}"),
        time => format!("{year}-{month:02}-{day:02} {}", clock(time)),
    }
}
