//! JSON Lines: an object a line, whose keys are read like a table's headings.

use std::io::Write;

use halma_text::{Layout, Message, Profile, TablePreview};
use serde_json::{Map, Value};

use crate::table::{self, Columns, Line, PREVIEW_ROWS};
use crate::{Contents, Heading, Row, Rows, decode, limits, not_written};

/// Objects one after another, as lines of cells under the keys met so far.
struct Objects {
    keys: Vec<String>,
    lines: Vec<Line>,
}

pub(crate) fn read(bytes: &[u8], languages: &[Profile], layout: &Layout) -> Result<Contents<Row>, Message> {
    let Objects { keys, lines } = objects(bytes, usize::MAX)?;
    let first = lines.first().ok_or_else(|| Message::new("format-empty"))?.number;
    let columns = Columns::of(keys, languages, &layout.columns).usable(first, languages)?;
    let mut contents = Contents::default();
    for line in lines {
        contents.push(columns.row(line, false))?;
    }
    Ok(contents)
}

pub(crate) fn preview(bytes: &[u8], languages: &[Profile], layout: &Layout) -> Result<TablePreview, Message> {
    let Objects { keys, lines } = objects(bytes, PREVIEW_ROWS)?;
    Ok(Columns::of(keys, languages, &layout.columns).preview(&lines, languages))
}

fn objects(bytes: &[u8], most: usize) -> Result<Objects, Message> {
    let text = decode::prose(bytes)?;
    let mut objects = Objects { keys: Vec::new(), lines: Vec::new() };
    for (line, number) in decode::lines(&text).zip(1..).filter(|(line, _)| !line.trim().is_empty()).take(most) {
        let mut object: Map<String, Value> = serde_json::from_str(line).map_err(|error| {
            let cause = error.to_string();
            Message::new("format-not-json")
                .with("line", number)
                .with("cause", cause.split(" at line ").next().unwrap_or_default())
        })?;
        // The form of Hugging Face's translation data sets.
        if let Some(Value::Object(texts)) = object.get_mut("translation") {
            let texts = std::mem::take(texts);
            object.remove("translation");
            object.extend(texts);
        }
        let mut cells = Vec::new();
        for (key, value) in object {
            let column = objects.keys.iter().position(|known| *known == key).unwrap_or_else(|| {
                objects.keys.push(key);
                objects.keys.len() - 1
            });
            limits::check_columns(number, objects.keys.len())?;
            cells.resize(cells.len().max(column + 1), String::new());
            cells[column] = match value {
                Value::String(text) => text,
                Value::Null => String::new(),
                other => other.to_string(),
            };
        }
        objects.lines.push(Line { number, cells });
        limits::check_rows(objects.lines.len())?;
    }
    Ok(objects)
}

pub(crate) fn write(out: &mut dyn Write, heading: &Heading, rows: Rows) -> Result<(), Message> {
    let keys: Vec<String> = table::headings(heading).map(|key| Value::from(key).to_string()).collect();
    let mut line = Vec::new();
    for row in rows {
        let row = row?;
        line.clear();
        for (key, cell) in keys.iter().zip(table::cells(heading, &row)) {
            line.push(if line.is_empty() { b'{' } else { b',' });
            line.extend(key.bytes().chain(*b":"));
            serde_json::to_writer(&mut line, &Some(cell).filter(|cell| !cell.is_empty())).map_err(not_written)?;
        }
        line.extend(b"}\n");
        out.write_all(&line).map_err(not_written)?;
    }
    Ok(())
}
