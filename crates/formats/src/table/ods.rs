//! OpenDocument spreadsheets to lines of cells.
//!
//! Not through calamine, which spells out repeated cells, up to gigabytes of them, before any limit of ours applies.

use halma_text::Message;

use super::{Line, Sheet};
use crate::archive;
use crate::limits::{self, Allowance};
use crate::xml::{self, Element, Node, Reader};

const CONTENT: &str = "content.xml";

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Message> {
    let mut archive = archive::open(bytes)?;
    let manifest = archive::part(&mut archive, "META-INF/manifest.xml").unwrap_or_default();
    if memchr::memmem::find(&manifest, b"encryption-data").is_some() {
        return Err(Message::new("format-locked"));
    }
    let content = archive::part(&mut archive, CONTENT)?;
    read(&content, &mut Allowance::for_file(bytes)).map_err(|cause| archive::in_part(CONTENT, cause))
}

fn read(content: &[u8], allowance: &mut Allowance) -> Result<Vec<Sheet>, Message> {
    let text = xml::decode(content)?;
    let mut reader = Reader::new(&text, &["document-content"], "ODS")?;
    let (mut sheets, mut number) = (Vec::<Sheet>::new(), 1_usize);
    while let Some(row) = reader.next(&["table-row"])? {
        let table = reader.ancestors().find(|element| element.name == "table");
        let name = table.and_then(|table| table.attribute("table:name")).unwrap_or_default();
        if sheets.last().is_none_or(|sheet| sheet.name != name) {
            sheets.push(Sheet { name: name.into_owned(), is_hidden: false, lines: Ok(Vec::new()) });
            number = 1;
        }
        let sheet = sheets.last_mut().expect("just pushed");
        let repeats = count(&row, "table:number-rows-repeated");
        if let Ok(lines) = &mut sheet.lines {
            match cells(&row, number, repeats, allowance) {
                Ok(cells) if cells.is_empty() => {}
                Ok(cells) => lines.extend((number..).take(repeats).map(|number| Line { number, cells: cells.clone() })),
                Err(cause) => sheet.lines = Err(cause),
            }
        }
        number += repeats;
    }
    Ok(sheets)
}

fn count(element: &Element, attribute: &str) -> usize {
    element.attribute(attribute).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1) as usize
}

fn cells(row: &Element, number: usize, rows: usize, allowance: &mut Allowance) -> Result<Vec<String>, Message> {
    let (mut cells, mut column) = (Vec::new(), 0);
    for cell in row.elements().filter(|cell| cell.name.ends_with("table-cell")) {
        let (text, repeats) = (shown(cell), count(cell, "table:number-columns-repeated"));
        if !text.trim().is_empty() {
            limits::check_columns(number, column + repeats)?;
            let bytes = text.len() * repeats + (column + repeats - cells.len()) * size_of::<String>();
            allowance.spend((bytes as u64).saturating_mul(rows as u64))?;
            cells.resize(column, String::new());
            cells.resize(column + repeats, text);
        }
        column += repeats;
    }
    Ok(cells)
}

fn shown(cell: &Element) -> String {
    if cell.attribute("calcext:value-type").is_some_and(|kind| kind == "error") {
        return String::new();
    }
    if let Some(date) = cell.attribute("office:date-value") {
        return date.trim_end_matches("T00:00:00").replace('T', " ");
    }
    let mut text = String::new();
    for (index, paragraph) in cell.elements().filter(|child| matches!(child.name, "p" | "h")).enumerate() {
        text.push_str(if index > 0 { "\n" } else { "" });
        add_text(paragraph, &mut text);
    }
    let value = || cell.attribute("office:string-value").or_else(|| cell.attribute("office:value"));
    if text.is_empty() { value().unwrap_or_default().into_owned() } else { text }
}

fn add_text(element: &Element, text: &mut String) {
    for node in &element.children {
        match node {
            Node::Text(piece) => text.push_str(piece),
            Node::Element(child) => match child.name {
                // Spaces past the longest segment change nothing: the cell is refused either way.
                "s" if text.len() <= 4 * limits::SEGMENT_CHARS => {
                    text.push_str(&" ".repeat(count(child, "text:c").min(limits::SEGMENT_CHARS)));
                }
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                "annotation" => {}
                _ => add_text(child, text),
            },
        }
    }
}
