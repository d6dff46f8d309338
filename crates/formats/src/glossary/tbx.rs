//! Termbases in TBX, of 2008 (`martif`) or 2019 (`tbx`).

use halma_text::{Message, Profile, Term};

use super::Glossary;
use crate::decode::squeezed;
use crate::languages::Tags;
use crate::xml::{self, Element, Reader};

pub(super) fn read(bytes: &[u8], languages: &[Profile], glossary: &mut Glossary) -> Result<(), Message> {
    let text = xml::decode(bytes)?;
    let mut reader = Reader::new(&text, &["martif", "tbx"], "TBX")?;
    let mut tags = Tags::new(languages);
    while let Some(entry) = reader.next(&["termEntry", "conceptEntry"])? {
        let (mut sides, mut found) = ([Vec::new(), Vec::new()], Vec::new());
        let mut definitions = remarks(&entry, "definition", &["langSet", "langSec"]);
        for set in entry.elements().filter(|set| matches!(set.name, "langSet" | "langSec")) {
            let tag = set.local_attribute("lang").unwrap_or_default();
            if let Some(language) = tags.position(&tag) {
                sides[language].extend(set.find(|group| matches!(group.name, "tig" | "ntig" | "termSec")));
                definitions.extend(remarks(set, "definition", &[]));
            }
            found.push(tag.into_owned());
        }
        let [sources, targets] = sides;
        if sources.is_empty() {
            glossary.skip_foreign(entry.line, found, &languages[0]);
        }
        let mut shared = Term { note: definitions.join("\n"), ..Term::default() };
        for target in targets {
            let standing =
                [remarks(target, "administrativeStatus", &[]), remarks(target, "normativeAuthorization", &[])]
                    .concat()
                    .concat();
            if ["deprecated", "superseded", "notRecommended", "obsolete"].iter().any(|word| standing.contains(word)) {
                shared.forbidden.push(term(target));
            } else {
                let place = if standing.contains("preferred") { 0 } else { shared.preferred.len() };
                shared.preferred.insert(place, term(target));
            }
        }
        for source in sources.into_iter().filter(|source| !term(source).is_empty()) {
            let is_name = remarks(source, "partOfSpeech", &[]).iter().any(|part| part.starts_with("proper"));
            glossary.add(entry.line, Term { source: term(source), is_name, ..shared.clone() })?;
        }
    }
    Ok(())
}

fn term(group: &Element) -> String {
    group.find(|child| child.name == "term").first().map(|term| squeezed(&term.text())).unwrap_or_default()
}

/// The texts of this type below an element, except within children named in `not_in`.
fn remarks(element: &Element, kind: &str, not_in: &[&str]) -> Vec<String> {
    let is_remark = |child: &Element| child.name == kind || child.is("type", kind);
    let found = element.find(|child| is_remark(child) || not_in.contains(&child.name));
    found.into_iter().filter(|child| is_remark(child)).map(|remark| squeezed(&remark.text())).collect()
}
