//! The codes that other tools give the project's languages.

use halma_text::Profile;
use isolang::Language;

fn iso(code: &str) -> Option<Language> {
    Language::from_639_3(code).or_else(|| Language::from_639_1(code))
}

/// Lets a language that Halma has no profile for answer to both its ISO codes and its English name.
pub(crate) fn with_iso_names(languages: &[Profile]) -> Vec<Profile> {
    let extended = |profile: &Profile| {
        let names = iso(&profile.code).map(|iso| [iso.to_639_3(), iso.to_639_1().unwrap_or_default(), iso.to_name()]);
        let aliases: Vec<&str> = profile.aliases.iter().chain(names.into_iter().flatten()).collect();
        Profile { aliases: aliases.join(", ").into(), ..profile.clone() }
    };
    languages.iter().map(extended).collect()
}

/// Whether a column's heading is the name of some language.
pub(crate) fn is_language(heading: &str) -> bool {
    Profile::find(heading).is_some()
}

/// The tag for XML formats, which is the two-letter code where there is one.
pub(crate) fn xml_tag(code: &str) -> &str {
    iso(code).and_then(|iso| iso.to_639_1()).unwrap_or(code)
}

/// Finds the project's language for a tag such as `hi-IN`. A file has few tags and asks very often.
pub(crate) struct Tags<'a> {
    languages: &'a [Profile],
    known: Vec<(String, Option<usize>)>,
}

impl<'a> Tags<'a> {
    pub fn new(languages: &'a [Profile]) -> Self {
        Self { languages, known: Vec::new() }
    }

    pub fn position(&mut self, tag: &str) -> Option<usize> {
        if let Some((_, position)) = self.known.iter().find(|(known, _)| known == tag) {
            return *position;
        }
        let primary = tag.split(['-', '_']).next().unwrap_or(tag);
        let position = self.languages.iter().position(|language| language.answers_to(primary));
        if self.known.len() < 64 {
            self.known.push((tag.to_owned(), position));
        }
        position
    }
}
