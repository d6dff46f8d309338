//! Dictionaries in LIFT, as FieldWorks and WeSay write them. Each sense gives terms, whichever of the project's
//! languages the headword is in: a Bhili dictionary glossed in Hindi gives Hindi terms with Bhili renderings.

use halma_text::{Message, Profile, Term};

use super::{Glossary, listed};
use crate::decode::squeezed;
use crate::languages::Tags;
use crate::xml::{self, Element, Reader};

/// A definition of up to this many words stands in for a missing gloss.
const GLOSS_WORDS: usize = 3;

pub(super) fn read(bytes: &[u8], languages: &[Profile], glossary: &mut Glossary) -> Result<(), Message> {
    let text = xml::decode(bytes)?;
    let mut reader = Reader::new(&text, &["lift"], "LIFT")?;
    let mut tags = Tags::new(languages);
    while let Some(entry) = reader.next(&["entry"])? {
        if entry.attribute("dateDeleted").is_some() {
            continue;
        }
        let terms = terms(&entry, &mut tags);
        if terms.is_empty() {
            let forms = entry.find(|child| child.attribute("lang").is_some());
            let found: Vec<_> = forms.iter().filter_map(|form| form.attribute("lang")).map(String::from).collect();
            if found.iter().any(|tag| tags.position(tag) == Some(0)) {
                glossary
                    .contents
                    .skip(Message::new("skipped-no-gloss").with("line", entry.line).with("code", &languages[0].code));
            } else {
                glossary.skip_foreign(entry.line, found, &languages[0]);
            }
        }
        terms.into_iter().try_for_each(|term| glossary.add(entry.line, term))?;
    }
    Ok(())
}

/// The texts of those forms or glosses that are in the source, and in the target.
fn by_language<'e>(forms: impl Iterator<Item = &'e Element<'e>>, tags: &mut Tags) -> [Vec<String>; 2] {
    let mut texts = [Vec::new(), Vec::new()];
    for form in forms {
        // A pronunciation or a recording is not a spelling.
        let tag = form.attribute("lang").filter(|tag| !tag.contains("fonipa") && !tag.contains("audio"));
        let text = squeezed(&form.child("text").unwrap_or(form).text());
        if let Some(language) = tag.and_then(|tag| tags.position(&tag)).filter(|_| !text.is_empty()) {
            texts[language].push(text);
        }
    }
    texts
}

fn forms(element: &Element, name: &'static str, tags: &mut Tags) -> [Vec<String>; 2] {
    by_language(element.all(name).flat_map(|holder| holder.all("form")), tags)
}

fn terms(entry: &Element, tags: &mut Tags) -> Vec<Term> {
    let [cited, bare, variants] = ["citation", "lexical-unit", "variant"].map(|name| forms(entry, name, tags));
    let headwords = [0, 1].map(|language| [&cited[language][..], &bare[language]].concat());
    let mut senses: Vec<&Element> = entry.all("sense").collect();
    let mut next = 0;
    while let Some(sense) = senses.get(next) {
        senses.extend(sense.all("subsense"));
        next += 1;
    }
    let mut terms = Vec::new();
    // An entry without a sense still has its headword.
    for sense in if senses.is_empty() { vec![entry] } else { senses } {
        let (glosses, reversals) = (by_language(sense.all("gloss"), tags), forms(sense, "reversal", tags));
        let definitions = forms(sense, "definition", tags);
        let [sources, preferred] = [0, 1].map(|language| {
            let glossed: Vec<_> =
                glosses[language].iter().chain(&reversals[language]).flat_map(|gloss| listed(gloss)).collect();
            let defined =
                definitions[language].iter().filter(|text| text.split(' ').count() <= GLOSS_WORDS).cloned().collect();
            [headwords[language].clone(), glossed, defined]
                .into_iter()
                .find(|words| !words.is_empty())
                .unwrap_or_default()
        });
        let part_of_speech =
            sense.child("grammatical-info").and_then(|info| info.attribute("value")).unwrap_or_default();
        let shared = Term {
            preferred: [preferred, variants[1].clone()].concat(),
            forms: variants[0].clone(),
            is_name: part_of_speech.to_lowercase().starts_with("proper"),
            note: definitions.concat().join("\n"),
            ..Term::default()
        };
        terms.extend(
            sources.into_iter().filter(|source| !source.is_empty()).map(|source| Term { source, ..shared.clone() }),
        );
    }
    terms
}
