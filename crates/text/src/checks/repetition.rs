//! Looping: a word, a phrase or a syllable said over and over. Saying a word twice is grammar.

use super::reading::{Kind, Text};
use super::{Finding, Row, Severity};
use crate::Span;

const LONGEST_PHRASE: usize = 60;
/// So many repeats are worth a look even if the source has them too.
const ALWAYS_SUSPECT: usize = 5;

struct Loop {
    start: usize,
    period: usize,
    times: usize,
}

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let (spans, keys) = words(&row.target);
    // One word three times, two words three times, or a longer phrase twice.
    let is_phrase_loop = |found: &Loop| found.times >= 3 || found.period >= 3;
    if let Some(found) = longest_loop(&keys, is_phrase_loop) {
        let echoes_source =
            longest_loop(&words(&row.source).1, |own| own.times >= found.times && own.period * 3 >= found.period);
        if echoes_source.is_none() || found.times >= ALWAYS_SUSPECT {
            let once = spans[found.start].through(spans[found.start + found.period - 1]);
            let all = once.through(spans[found.start + found.period * found.times - 1]);
            findings.push(looping(row, all, once.of(row.target.text), found.times));
        }
    }
    for word in row.target.words().filter(|word| word.text.len() >= 12 && !row.source.has(&word.key)) {
        let letters: Vec<char> = word.text.chars().collect();
        if let Some(found) = longest_loop(&letters, |found| found.times >= 4 || found.times >= 3 && found.period >= 3) {
            let (kept, rest) = (found.start + found.period, found.start + found.period * found.times);
            let once: String = letters[..kept].iter().chain(&letters[rest..]).collect();
            findings.push(looping(row, word.span, &once, found.times));
        }
    }
}

fn looping(row: &Row, all: Span, once: &str, times: usize) -> Finding {
    Finding::new("repetition", Severity::Warning).with("words", once).with("times", times).replacing(row, all, once)
}

fn words<'a>(text: &'a Text) -> (Vec<Span>, Vec<&'a str>) {
    let words = text.tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Digits));
    words.map(|word| (word.span, word.key.as_ref())).unzip()
}

/// Of the stretches that repeat back to back, the one with most to spare.
fn longest_loop<Item: PartialEq>(items: &[Item], counts: impl Fn(&Loop) -> bool) -> Option<Loop> {
    let spare = |found: &Loop| found.period * (found.times - 1);
    let mut longest: Option<Loop> = None;
    for period in 1..=LONGEST_PHRASE.min(items.len() / 2) {
        let mut run = 0;
        for index in period..items.len() {
            run = if items[index] == items[index - period] { run + 1 } else { 0 };
            let found = Loop { start: index + 1 - run - period, period, times: run / period + 1 };
            if spare(&found) > longest.as_ref().map_or(0, spare) && counts(&found) {
                longest = Some(found);
            }
        }
    }
    longest
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn doubling_is_grammar() {
        checker("eng", "hin").passes("Walk slowly.", "धीरे धीरे चलो।");
    }

    #[test]
    fn a_loop_is_cut_back_to_one() {
        let checker = checker("eng", "hin");
        checker.fixes("repetition", "Bring the water.", "पानी पानी पानी लाओ।", "पानी लाओ।");
        checker.fixes("repetition", "He went to the house.", "वह घर में गया, घर में गया।", "वह घर में गया।");
        checker.fixes("repetition", "Bring the water.", "पानीनीनीनीनी लाओ।", "पानी लाओ।");
    }

    #[test]
    fn the_source_may_repeat_too_within_reason() {
        let checker = checker("eng", "hin");
        checker.passes("Holy, holy, holy.", "पवित्र, पवित्र, पवित्र।");
        checker.warns("repetition", "yes yes yes yes yes yes", "हाँ हाँ हाँ हाँ हाँ हाँ");
    }
}
