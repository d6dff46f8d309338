//! Glossaries and the spelling lexicon.

mod lexicon;
mod lift;
mod table;
mod tbx;

use std::collections::HashMap;

use halma_text::{Layout, Message, Profile, Term, folded};

use crate::format::not_one_of;
use crate::languages::with_iso_names;
use crate::{Contents, Format, limits};
pub use lexicon::{read_lexicon, write_lexicon};
pub use table::write_glossary;

/// Entries with the same source become one term.
pub fn read_glossary(
    format: Format,
    bytes: &[u8],
    languages: &[Profile],
    layout: &Layout,
) -> Result<Contents<Term>, Message> {
    format.check_size(bytes.len() as u64)?;
    let languages = &with_iso_names(&languages[..2]);
    let mut glossary = Glossary::default();
    match format {
        Format::Tbx => tbx::read(bytes, languages, &mut glossary),
        Format::Lift => lift::read(bytes, languages, &mut glossary),
        Format::Docx | Format::Xliff => Err(not_one_of(&["csv", "tsv", "xlsx", "ods", "txt", "tab", "tbx", "lift"])),
        _ => table::read(format, bytes, languages, layout, &mut glossary),
    }?;
    let mut contents = glossary.contents;
    let bare = contents
        .items
        .iter()
        .filter(|term| term.preferred.is_empty() && term.forbidden.is_empty() && !term.is_name)
        .count();
    if bare > 0 {
        contents.note(Message::new("glossary-bare-terms").with("count", bare).with("code", &languages[1].code));
    }
    // An OmegaT glossary starts life as a comment alone.
    if contents.items.is_empty() && contents.skipped == 0 { Ok(contents) } else { contents.unless_empty() }
}

#[derive(Default)]
struct Glossary {
    contents: Contents<Term>,
    places: HashMap<String, usize>,
}

impl Glossary {
    fn add(&mut self, line: usize, new: Term) -> Result<(), Message> {
        [&new.source].into_iter().chain(&new.preferred).try_for_each(|text| limits::check_segment(line, text))?;
        let terms = &mut self.contents.items;
        let place = *self.places.entry(folded(&new.source)).or_insert_with(|| {
            terms.push(Term { source: new.source.clone(), ..Term::default() });
            terms.len() - 1
        });
        let term = &mut terms[place];
        add_missing(&mut term.preferred, new.preferred);
        add_missing(&mut term.forbidden, new.forbidden);
        add_missing(&mut term.forms, new.forms);
        term.is_name |= new.is_name;
        term.unchecked |= new.unchecked;
        if !term.note.contains(&new.note) {
            term.note = format!("{}\n{}", term.note, new.note).trim().to_owned();
        }
        limits::check_rows(terms.len())
    }

    fn skip_foreign(&mut self, line: usize, mut found: Vec<String>, source: &Profile) {
        found.sort();
        found.dedup();
        let reason = Message::new("skipped-other-languages").with("line", line);
        self.contents.skip(reason.with("found", found.join(", ")).with("code", &source.code));
    }
}

fn add_missing(list: &mut Vec<String>, more: impl IntoIterator<Item = String>) {
    for item in more {
        if !item.is_empty() && !list.contains(&item) {
            list.push(item);
        }
    }
}

/// The entries of a cell that holds several.
fn listed(cell: &str) -> impl Iterator<Item = String> {
    cell.split([';', '|']).map(|item| item.trim().to_owned())
}
