//! A table's rows as glossary terms.

use std::collections::HashMap;

use halma_text::{Message, Term, folded};

use crate::Row;
use crate::columns::label;

/// `rows` have two texts each: the term and its renderings.
pub(crate) fn terms(rows: Vec<Row>) -> Result<Vec<Term>, Message> {
    let mut terms: Vec<Term> = Vec::new();
    let mut places = HashMap::new();
    for row in rows {
        let Some(source) = &row.texts[0] else {
            return Err(Message::new("format-term-missing").with("line", row.line));
        };
        let place = *places.entry(folded(source)).or_insert_with(|| {
            terms.push(Term { source: source.trim().to_owned(), ..Term::default() });
            terms.len() - 1
        });
        add_row(&mut terms[place], &row);
    }
    if !terms.is_empty()
        && terms.iter().all(|term| term.preferred.is_empty() && term.forbidden.is_empty() && !term.is_name)
    {
        return Err(Message::new("format-no-renderings"));
    }
    Ok(terms)
}

fn add_row(term: &mut Term, row: &Row) {
    add_listed(&mut term.preferred, row.texts[1].as_deref().unwrap_or_default());
    for (column, cell) in &row.extra {
        match label(column).as_str() {
            "forbidden" | "avoid" | "वर्जित" => add_listed(&mut term.forbidden, cell),
            "forms" | "रूप" => add_listed(&mut term.forms, cell),
            "name" | "isname" | "नाम" => term.is_name |= is_yes(cell),
            "unchecked" => term.unchecked |= is_yes(cell),
            "note" | "notes" | "comment" | "description" | "टिप्पणी" if !term.note.contains(cell.trim()) =>
            {
                term.note = format!("{}\n{cell}", term.note).trim().to_owned();
            }
            _ => {}
        }
    }
}

fn add_listed(list: &mut Vec<String>, cell: &str) {
    for item in cell.split([';', '|']).map(str::trim) {
        if !item.is_empty() && !list.iter().any(|known| known == item) {
            list.push(item.to_owned());
        }
    }
}

fn is_yes(cell: &str) -> bool {
    matches!(folded(cell).as_str(), "yes" | "y" | "true" | "1" | "x" | "हाँ" | "हां")
}
