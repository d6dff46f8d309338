//! Terms and names follow the glossary.

use super::reading::{Phrases, Text};
use super::{Checker, Finding, Row, Severity};
use crate::devanagari::{is_sign, loose};
use crate::diff::edits;
use crate::key::word_key;
use crate::{Span, Term};

/// Each place in the source where the glossary has something to say, with the entries for it.
pub(super) fn in_source<'a>(checker: &'a Checker, source: &Text) -> Vec<(Span, Vec<&'a Term>)> {
    let entries_at = |(span, entries): (Span, &[usize])| {
        let terms = entries.iter().map(|&entry| &checker.setup.terms[entry]);
        let terms: Vec<_> = terms.filter(|term| has_its_capitals(term, span.of(source.text))).collect();
        (!terms.is_empty()).then_some((span, terms))
    };
    checker.terms.find(source, true).into_iter().filter_map(entries_at).collect()
}

/// "WHO" is not "who", and the name "Bill" is no bill.
fn has_its_capitals(term: &Term, found: &str) -> bool {
    let is_acronym = term.source.len() > 1 && term.source.chars().all(char::is_uppercase);
    let needs_capital = is_acronym || term.is_name && term.source.starts_with(char::is_uppercase);
    let capitals = if is_acronym { 2 } else { 1 };
    !needs_capital || !found.chars().take(capitals).any(char::is_lowercase)
}

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let found = in_source(row.checker, &row.source);
    // A rendering that one term forbids may be just what another term of the row asks for.
    let wanted = Phrases::new(found.iter().flat_map(|(_, terms)| terms).map(|term| &term.preferred));
    let mut judged: Vec<&Term> = Vec::new();
    for (span, terms) in &found {
        let Some(&term) = terms.iter().find(|term| !term.unchecked) else { continue };
        if judged.iter().any(|&other| std::ptr::eq(other, term)) {
            continue;
        }
        judged.push(term);
        let finding = |fault: &str| {
            let family = if term.is_name { "name" } else { "term" };
            Finding::new(&format!("{family}-{fault}"), Severity::Warning).in_source(row, *span)
        };
        let keeps_its_name =
            term.is_name && term.preferred.is_empty() && row.setup.source.script == row.setup.target.script;
        let best = term.preferred.first().or(keeps_its_name.then_some(&term.source));
        let forbidden = places(row, terms.iter().filter(|term| !term.unchecked).flat_map(|term| &term.forbidden));
        let is_wanted = |place: &Span| {
            let mut renderings = wanted.find(&row.target, false).into_iter();
            renderings.any(|(other, _)| other.start <= place.start && place.end <= other.end)
        };
        if let Some(place) = forbidden.into_iter().find(|place| !is_wanted(place)) {
            let finding = finding("forbidden").with("choices", usize::from(best.is_some())).in_target(row, place);
            findings.push(match best {
                Some(best) => finding.with("preferred", best).fixed(row, place, best),
                None => finding,
            });
        } else if let Some(best) =
            best.filter(|&best| !is_rendered(row, terms.iter().flat_map(|term| &term.preferred).chain([best])))
        {
            let finding = finding("missing").with("preferred", best);
            findings.push(match places(row, [&term.source]).first().copied().or_else(|| misspelling(row, best)) {
                Some(place) => finding.replacing(row, place, best),
                None => finding,
            });
        }
    }
}

fn places<'a>(row: &Row, phrases: impl IntoIterator<Item = &'a String>) -> Vec<Span> {
    Phrases::new([phrases].into_iter()).find(&row.target, true).into_iter().map(|(span, _)| span).collect()
}

/// Where the profile lists no endings, any short ending passes for one.
fn is_rendered<'a>(row: &Row, renderings: impl Iterator<Item = &'a String> + Clone) -> bool {
    let has_stem = |word: &str| {
        let key = word_key(word);
        let stem = key.trim_end_matches(is_sign);
        let is_ending = |rest: &str| rest.chars().count() <= 3 && stem.chars().count() >= 2;
        row.target.tokens.iter().any(|token| token.key == key || token.key.strip_prefix(stem).is_some_and(is_ending))
    };
    !places(row, renderings.clone()).is_empty()
        || !row.target.lexicon.has_endings()
            && renderings.into_iter().any(|phrase| phrase.split_whitespace().all(has_stem))
}

/// A word of the translation that is one letter away from the rendering.
fn misspelling(row: &Row, rendering: &str) -> Option<Span> {
    let letters = |key: &str| loose(key).chars().collect::<Vec<_>>();
    let wanted = letters(&word_key(rendering));
    row.target.words().find(|word| wanted.len() >= 4 && edits(&wanted, &letters(&word.key)) <= 1).map(|word| word.span)
}

#[cfg(test)]
mod tests {
    use super::super::testing::setup;
    use super::*;

    fn term(source: &str, preferred: &str) -> Term {
        Term {
            source: source.into(),
            preferred: preferred.split_terminator('/').map(Into::into).collect(),
            ..Term::default()
        }
    }

    fn checker(source: &str, target: &str, terms: &[Term]) -> Checker {
        Checker::new(super::super::Setup { terms: terms.to_vec(), ..setup(source, target) })
    }

    fn found<'a>(checker: &Checker, source: &'a str) -> Vec<&'a str> {
        checker.terms_in(source).iter().map(|(span, _)| span.of(source)).collect()
    }

    #[test]
    fn a_term_is_found_through_joiners_and_endings() {
        let irregular = Term { forms: vec!["गया".into()], ..term("जाना", "") };
        let checker = checker("hin", "bhb", &[term("पक्का", ""), term("बकरी", ""), term("काम", ""), irregular]);
        assert_eq!(found(&checker, "पक्\u{200D}का घर, पक्\u{200C}का घर"), ["पक्\u{200D}का", "पक्\u{200C}का"]);
        assert_eq!(found(&checker, "पक्के बकरियों कामों कौम कामना गया"), ["पक्के", "बकरियों", "कामों", "गया"]);
    }

    #[test]
    fn the_longest_term_counts_and_capitals_matter_to_acronyms() {
        let checker = checker("eng", "hin", &[term("hand", ""), term("hand pump", ""), term("WHO", "")]);
        assert_eq!(found(&checker, "Hand-pumps, by hand. Pump who? WHO"), ["Hand-pumps", "hand", "WHO"]);
    }

    #[test]
    fn any_preferred_rendering_will_do_in_any_form() {
        let checker = checker("eng", "hin", &[term("goat", "बकरी/छेरी")]);
        checker.passes("Bring goats.", "बकरियाँ लाओ।");
        checker.passes("Bring a goat.", "छेरी लाओ।");
        checker.warns("term-missing", "Bring goats.", "भेड़ें लाओ।");
    }

    #[test]
    fn a_forbidden_rendering_is_replaced() {
        let water = Term { forbidden: vec!["जल".into()], ..term("water", "पानी") };
        let checker = checker("eng", "hin", &[water, term("water board", "जल बोर्ड")]);
        checker.fixes("term-forbidden", "Bring water.", "जल लाओ।", "पानी लाओ।");
        checker.passes("The water board has water.", "जल बोर्ड के पास पानी है।");
    }

    #[test]
    fn a_name_keeps_its_spelling() {
        let checker = checker("hin", "bhb", &[Term { is_name: true, ..term("झाबुआ", "") }]);
        checker.passes("झाबुआ में", "झाबुआमा");
        checker.fixes("name-missing", "झाबुआ में", "जाबुआ मा", "झाबुआ मा");
    }

    #[test]
    fn an_unchecked_term_faults_nothing() {
        checker("hin", "bhb", &[Term { unchecked: true, ..term("पानी", "पाणी") }]).passes("पानी लाओ।", "जल लावो।");
    }

    #[test]
    fn a_plain_profile_allows_any_short_ending() {
        checker("eng", "fra", &[term("goat", "chèvre")]).passes("The goats.", "Les chèvres.");
    }
}
