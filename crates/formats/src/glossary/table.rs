//! Glossaries as tables: with a header, or as OmegaT keeps them, a term, its translation and a note on each line.

use std::io::Write;

use halma_text::{Layout, Message, Profile, Term, folded};

use super::{Glossary, listed};
use crate::languages::is_language;
use crate::table::{Grid, label, unguard, write_cells};
use crate::{Contents, Format, Row, decode};

const FORBIDDEN: &[&str] = &["forbidden", "avoid", "वर्जित"];
const FORMS: &[&str] = &["forms", "रूप"];
const NAME: &[&str] = &["name", "isname", "नाम"];
const UNCHECKED: &[&str] = &["unchecked"];
const NOTE: &[&str] = &["note", "notes", "comment", "description", "definition", "टिप्पणी"];

pub(super) fn read(
    format: Format,
    bytes: &[u8],
    languages: &[Profile],
    layout: &Layout,
    glossary: &mut Glossary,
) -> Result<(), Message> {
    let mut rows = if format == Format::Text || format.is_table() {
        table_rows(format, bytes, languages, layout)?
    } else {
        crate::read(format, bytes, languages, layout)?
    };
    let items = std::mem::take(&mut rows.items);
    glossary.contents = rows.with_items(Vec::new());
    items.iter().try_for_each(|row| glossary.add(row.line, term(row)))?;
    let terms = &glossary.contents.items;
    if !terms.is_empty()
        && terms.iter().all(|term| term.preferred.is_empty() && term.forbidden.is_empty() && !term.is_name)
    {
        return Err(Message::new("format-no-renderings"));
    }
    Ok(())
}

fn table_rows(format: Format, bytes: &[u8], languages: &[Profile], layout: &Layout) -> Result<Contents<Row>, Message> {
    // Emptied, not removed, so that lines keep their numbers.
    let uncommented = || {
        let lines: Vec<_> = decode::lines(&decode::text(bytes)?)
            .map(|line| if is_comment(line) { "" } else { line }.to_owned())
            .collect();
        Ok::<_, Message>(lines.join("\n"))
    };
    let text = matches!(format, Format::Text | Format::Tsv).then(uncommented).transpose()?;
    if text.as_ref().is_some_and(|text| text.trim().is_empty()) {
        return Ok(Contents::default());
    }
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let grid = Grid::load(format, bytes, languages, layout, usize::MAX)?;
    let names_languages = grid.header().iter().any(|heading| is_language(heading));
    if layout.no_header || !layout.columns.is_empty() || names_languages || grid.columns(languages, layout).has_source()
    {
        return grid.rows(languages, layout);
    }
    let layout = Layout { no_header: true, ..layout.clone() };
    let mut rows = Grid::load(format, bytes, languages, &layout, usize::MAX)?.rows(languages, &layout)?;
    rows.note(Message::new("glossary-no-header"));
    Ok(rows)
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#') && !line.contains('\t')
}

fn term(row: &Row) -> Term {
    let source = unguard(row.text(0).unwrap_or_default()).trim().to_owned();
    let mut term =
        Term { source, preferred: listed(unguard(row.text(1).unwrap_or_default())).collect(), ..Term::default() };
    for (column, cell) in &row.extra {
        let (column, cell) = (label(column), unguard(cell));
        match column.as_str() {
            name if FORBIDDEN.contains(&name) => term.forbidden.extend(listed(cell)),
            name if FORMS.contains(&name) => term.forms.extend(listed(cell)),
            name if NAME.contains(&name) => term.is_name |= is_yes(cell),
            name if UNCHECKED.contains(&name) => term.unchecked |= is_yes(cell),
            // The third column, where it has no heading.
            name if NOTE.contains(&name) || name == "#3" => {
                term.note = format!("{}\n{cell}", term.note).trim().to_owned()
            }
            _ => {}
        }
    }
    term
}

fn is_yes(cell: &str) -> bool {
    matches!(folded(cell).as_str(), "yes" | "y" | "true" | "1" | "x" | "हाँ" | "हां")
}

/// `codes` are the source's and the target's.
pub fn write_glossary(format: Format, out: &mut dyn Write, codes: [&str; 2], terms: &[Term]) -> Result<(), Message> {
    let columns = [
        (codes[0], 30),
        (codes[1], 30),
        (FORBIDDEN[0], 20),
        (FORMS[0], 20),
        (NAME[0], 8),
        (UNCHECKED[0], 12),
        (NOTE[0], 55),
    ];
    let yes = |is_so| if is_so { "yes" } else { "" };
    write_cells(format, out, &columns, |sink| {
        terms.iter().try_for_each(|term| {
            let [preferred, forbidden, forms] =
                [&term.preferred, &term.forbidden, &term.forms].map(|list| list.join("; "));
            sink(&[&term.source, &preferred, &forbidden, &forms, yes(term.is_name), yes(term.unchecked), &term.note])
        })
    })
}
