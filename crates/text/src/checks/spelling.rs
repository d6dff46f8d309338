//! Spelling follows the team: its lexicon first, then its habits.

use std::cmp::Reverse;

use super::{Finding, Row, Setup, Severity};
use crate::devanagari::is_devanagari;
use crate::{folded, word_key};

/// Letters that writers mistake for one another.
const ALIKE: [&str; 12] = ["िी", "ुू", "ेै", "ोौ", "ंँ", "इई", "उऊ", "सशष", "नण", "लळ", "बव", "डढ"];
/// Signs that are easily left out.
const SMALL: [char; 4] = ['ं', '़', '्', 'ा'];

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let variants = row.checker.variants.find(&row.target, false);
    for &(span, entries) in &variants {
        let preferred = &row.setup.spellings[entries[0]].preferred;
        if !preferred.trim().is_empty() && folded(preferred) != folded(span.of(row.target.text)) {
            let finding = Finding::new("spelling-variant", Severity::Warning).with("preferred", preferred);
            findings.push(finding.replacing(row, span, preferred));
        }
    }
    let vocabulary = &row.setup.vocabulary;
    // Once, because a confirmed row's own words are in the vocabulary.
    for word in row.target.words().filter(|word| !vocabulary.is_empty() && vocabulary.count(&word.key) <= 1) {
        let is_explained = row.source.has(&word.key) || variants.iter().any(|(span, _)| span.overlaps(word.span));
        if is_explained || word.text.contains(char::is_uppercase) {
            continue;
        }
        let Some((count, usual)) = commonest_near_miss(row.setup, &word.key) else { continue };
        if !row.setup.spellings.iter().any(|spelling| spelling.preferred == word.text) {
            let finding = Finding::new("spelling-rare", Severity::Hint).with("usual", &usual).with("count", count);
            findings.push(finding.replacing(row, word.span, &usual));
        }
    }
}

/// Words that are a small slip away from one at least ten times as common, each with that word and both counts. Those
/// that the lexicon has are left out. The commonest come first.
pub fn likely_variants(setup: &Setup) -> Vec<[(String, u32); 2]> {
    let listed = setup.spellings.iter().flat_map(|entry| entry.variants.iter().chain([&entry.preferred]));
    let listed: rustc_hash::FxHashSet<_> = listed.map(|word| word_key(word)).collect();
    let likely = |(word, count): (&str, u32)| {
        let (its_count, usual) = commonest_near_miss(setup, word).filter(|usual| usual.0 >= 10 * count)?;
        Some([(word.to_owned(), count), (usual, its_count)])
    };
    let mut found: Vec<_> =
        setup.vocabulary.iter().filter(|(word, _)| !listed.contains(*word)).filter_map(likely).collect();
    found.sort_by_key(|[(word, count), (_, its_count)]| (Reverse((*count, *its_count)), word.clone()));
    found
}

/// Looks up each likely slip, rather than searching the vocabulary, so its size does not matter.
fn commonest_near_miss(setup: &Setup, word: &str) -> Option<(u32, String)> {
    let letters: Vec<_> = word.char_indices().collect();
    if !(3..=30).contains(&letters.len()) {
        return None;
    }
    let mut best = None;
    let mut candidate = String::new();
    let mut consider = |before: &str, middle: &[char], after: &str| {
        candidate.clear();
        candidate.push_str(before);
        candidate.extend(middle);
        candidate.push_str(after);
        let count = setup.vocabulary.count(&candidate);
        if count >= setup.tuning.common_word.max(2) && best.as_ref().is_none_or(|(most, _)| count > *most) {
            best = Some((count, candidate.clone()));
        }
    };
    for (index, &(at, letter)) in letters.iter().enumerate() {
        let (before, after) = (&word[..at], &word[at + letter.len_utf8()..]);
        for other in ALIKE.iter().filter(|alike| alike.contains(letter)).flat_map(|alike| alike.chars()) {
            consider(before, &[other], after);
        }
        // Any other change at the end of a word is more likely an inflection, and in a short word another word.
        let is_inner = index + 1 < letters.len() && letters.len() >= 5;
        if is_inner || letter == 'ं' || letter == '़' {
            consider(before, &[], after);
        }
        if is_devanagari(letter) {
            SMALL
                .iter()
                .take(if is_inner { SMALL.len() } else { 2 })
                .for_each(|&sign| consider(before, &[letter, sign], after));
        }
        if let Some(&(_, next)) = letters.get(index + 1).filter(|_| is_inner) {
            consider(before, &[next, letter], &after[next.len_utf8()..]);
            consider(before, &[letter, letter], after);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::super::Checker;
    use super::super::testing::setup;
    use crate::Spelling;

    #[test]
    fn a_listed_variant_gives_way() {
        let mut setup = setup("eng", "hin");
        setup.spellings =
            vec![Spelling { preferred: "गई".into(), variants: vec!["गयी".into(), "गई".into()] }];
        Checker::new(setup).fixes("spelling-variant", "She went.", "वह गयी।", "वह गई।");
    }

    #[test]
    fn a_rare_near_miss_of_a_common_word_is_hinted_at() {
        let mut checker = Checker::new(setup("eng", "hin"));
        checker.vocabulary_mut().add(&"किसान आया ".repeat(20));
        checker.fixes("spelling-rare", "A farmer came.", "कीसान आया।", "किसान आया।");
        checker.passes("Farmers came.", "किसानो आये।");
        checker.vocabulary_mut().add("कीसान कीसान");
        checker.passes("A farmer came.", "कीसान आया।");
    }
}
