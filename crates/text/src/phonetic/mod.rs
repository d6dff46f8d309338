//! Typing Devanagari by its sound: `pani` offers पानी.
//!
//! The typed letters are read twice by the same rules: among the team's words, and freely for words that are new.

mod rules;
mod sounds;

use std::ops::Range;

use rustc_hash::FxHashSet;

use crate::Vocabulary;
use rules::{LAST_LETTER, Rule, SLIP};
use sounds::{END, Sound, oddness, sounds_of, spelled};

/// Longer runs of letters are not words, and get no suggestions.
const MOST_LETTERS: usize = 40;
/// How many readings of the letters so far are followed, and how far behind the best one may fall.
const KNOWN_BEAM: (usize, f32) = (100, 13.0);
const FREE_BEAM: (usize, f32) = (24, 5.0);
/// How loosely one of the team's words may fit, for each letter typed, and still come before a new word.
const TRUST_PER_LETTER: f32 = 1.6;
const TRUST: f32 = 0.5;
/// Each further way to spell a new word falls this far behind, which leaves room for the team's words.
const LATER_GUESS: f32 = 5.0;
const FREQUENCY_WEIGHT: f32 = 0.35;

/// Suggests words for Latin letters, with the team's own spellings first.
#[derive(Clone, Debug, Default)]
pub struct Typist {
    /// Sorted by sound, so that words which start alike stand together.
    words: Vec<Known>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    sounds: Box<[Sound]>,
    text: Box<str>,
    count: u32,
}

impl Typist {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let mut words: Vec<_> = known_words(vocabulary).collect();
        words.sort_unstable();
        Self { words }
    }

    /// Counts the words of a confirmed text.
    pub fn learn(&mut self, text: &str) {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add(text);
        for new in known_words(&vocabulary) {
            match self.words.binary_search_by_key(&(&new.sounds, &new.text), |word| (&word.sounds, &word.text)) {
                Ok(place) => self.words[place].count = self.words[place].count.saturating_add(new.count),
                Err(place) => self.words.insert(place, new),
            }
        }
    }

    /// Up to `limit` words, best first. Given room for two, one is always the letters as they were typed.
    pub fn suggest(&self, roman: &str, limit: usize) -> Vec<String> {
        if !(1..=MOST_LETTERS).contains(&roman.len()) || !roman.bytes().all(|letter| letter.is_ascii_alphabetic()) {
            return Vec::new();
        }
        let typed = [roman.as_bytes(), &[LAST_LETTER]].concat();
        let rules: Vec<_> = (0..typed.len()).map(|place| rules::starting(&typed[place..])).collect();

        let free = read(&rules, FREE_BEAM, Vec::new(), extended);
        let literal = free.first().map(|(sounds, _)| spelled(sounds));
        let doubt = TRUST + TRUST_PER_LETTER * roman.len() as f32;
        let guess = |(place, (sounds, cost)): (usize, &(Vec<Sound>, f32))| {
            (cost + doubt + LATER_GUESS * place as f32, spelled(sounds))
        };
        let mut ranked: Vec<_> = free.iter().enumerate().map(guess).collect();
        let narrowed = |branch: &Branch, sounds: &[Sound]| Some((self.narrowed(branch, sounds)?, 0.0));
        for (branch, cost) in read(&rules, KNOWN_BEAM, Branch { words: 0..self.words.len(), depth: 0 }, narrowed) {
            let rank = |word: &Known| (cost - FREQUENCY_WEIGHT * (word.count as f32).ln(), word.text.to_string());
            // In a small vocabulary even the nearest word may have nothing to do with the letters.
            if cost < SLIP + 2.0 * roman.len() as f32 {
                ranked.extend(self.words[branch.words].iter().map(rank));
            }
        }
        ranked.sort_by(|one, other| one.0.total_cmp(&other.0));

        let mut seen = FxHashSet::default();
        let distinct = ranked.into_iter().map(|(_, word)| word).filter(|word| seen.insert(word.clone()));
        let mut words: Vec<_> = distinct.take(limit).collect();
        if let Some(literal) = literal.filter(|literal| limit > 1 && !words.contains(literal)) {
            words.pop();
            words.push(literal);
        }
        words
    }

    fn narrowed(&self, branch: &Branch, sounds: &[Sound]) -> Option<Branch> {
        let Branch { mut words, mut depth } = branch.clone();
        for &sound in sounds {
            let within = &self.words[words.clone()];
            let first = within.partition_point(|word| word.sounds[depth] < sound);
            let count = within[first..].partition_point(|word| word.sounds[depth] == sound);
            (words, depth) = (words.start + first..words.start + first + count, depth + 1);
        }
        (!words.is_empty()).then_some(Branch { words, depth })
    }
}

fn known_words(vocabulary: &Vocabulary) -> impl Iterator<Item = Known> {
    vocabulary.iter().filter_map(|(text, count)| Some(Known { sounds: sounds_of(text)?, text: text.into(), count }))
}

/// The team's words that share their first `depth` sounds.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Branch {
    words: Range<usize>,
    depth: usize,
}

#[expect(clippy::ptr_arg, reason = "`read` passes its own kind of reading")]
fn extended(so_far: &Vec<Sound>, sounds: &[Sound]) -> Option<(Vec<Sound>, f32)> {
    let (mut longer, mut cost) = (so_far.clone(), 0.0);
    for &sound in sounds {
        cost += oddness(longer.last().copied(), sound)?;
        longer.push(sound);
    }
    Some((longer, cost))
}

/// The cheapest readings of all the letters, best first. `rules` has those that fit at each letter.
fn read<Reading: Clone + Eq + std::hash::Hash>(
    rules: &[Vec<(&Rule, f32)>],
    (width, margin): (usize, f32),
    start: Reading,
    step: impl Fn(&Reading, &[Sound]) -> Option<(Reading, f32)>,
) -> Vec<(Reading, f32)> {
    let prune = |readings: &mut Vec<(Reading, f32)>| {
        readings.sort_by(|one, other| one.1.total_cmp(&other.1));
        let (worst, mut seen) = (readings.first().map_or(0.0, |best| best.1 + margin), FxHashSet::default());
        readings.retain(|(reading, cost)| *cost <= worst && seen.len() < width && seen.insert(reading.clone()));
    };
    let mut after = vec![Vec::new(); rules.len() + 1];
    after[0].push((start, 0.0));
    for (place, fitting) in rules.iter().enumerate() {
        // Up to two sounds that were not typed come first, since they lead to the same place.
        for is_silent in [true, true, false] {
            prune(&mut after[place]);
            let readings = after[place].clone();
            let worst = readings.first().map_or(0.0, |best| best.1 + margin);
            for &(rule, cost) in fitting.iter().filter(|(rule, _)| rule.letters.is_empty() == is_silent) {
                // People leave a vowel out between consonants, and hardly ever at the start.
                let cost = if is_silent && place == 0 { cost.max(SLIP) } else { cost };
                debug_assert_eq!(rule.sounds.ends_with(&[END]), rule.letters.ends_with(&[LAST_LETTER]));
                for (reading, so_far) in readings.iter().take_while(|(_, so_far)| so_far + cost <= worst) {
                    let longer = step(reading, &rule.sounds).map(|(longer, odd)| (longer, so_far + cost + odd));
                    after[place + rule.letters.len()].extend(longer);
                }
            }
        }
    }
    let mut whole = after.pop().unwrap_or_default();
    prune(&mut whole);
    whole
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::devanagari::mended;
    use crate::testing::seeded;

    fn typist(text: &str) -> Typist {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add(text);
        Typist::new(&vocabulary)
    }

    #[test]
    fn a_new_word_can_be_spelled_out() {
        let cases = [
            ("paanee", "पानी"),
            ("paaNI", "पाणी"),
            ("baLad", "बळद"),
            ("ghar", "घर"),
            ("andar", "अंदर"),
            ("kShetr", "क्षेत्र"),
            ("aao", "आओ"),
            ("meM", "में"),
        ];
        for (roman, word) in cases {
            assert_eq!(Typist::default().suggest(roman, 5)[0], word);
        }
        assert!(Typist::default().suggest("pani", 5).contains(&"पानी".to_owned()));
    }

    #[test]
    fn the_teams_spelling_comes_first() {
        let mut typist = typist("पानी लड़की स्टेशन ज़्यादा नहीं well");
        for (roman, word) in
            [("pani", "पानी"), ("ladki", "लड़की"), ("Station", "स्टेशन"), ("zyada", "ज़्यादा"), ("nahi", "नहीं")]
        {
            assert_eq!(typist.suggest(roman, 5)[0], crate::key(word));
        }
        typist.learn(&"पाणी ".repeat(100));
        assert_eq!(typist.suggest("pani", 3), ["पाणी", "पानी", "पनी"]);
    }

    #[test]
    fn only_a_word_of_latin_letters_gets_suggestions() {
        for typed in ["", "पानी", "a b", "a$", &"a".repeat(41)] {
            assert_eq!(typist("आ").suggest(typed, 5), [""; 0]);
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn any_letters_give_well_formed_words(roman in "[a-zA-Z]{1,10}") {
            let words = typist("कम काम कमी अ").suggest(&roman, 5);
            prop_assert!(!words.is_empty());
            for word in words {
                prop_assert_eq!(mended(&word), word);
            }
        }
    }
}
