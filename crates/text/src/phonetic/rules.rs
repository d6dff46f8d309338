//! The ways in which Latin letters spell sounds, read from `assets/typing/devanagari.txt`.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::sounds::{END, Sound, is_vowel, sound};

const TABLE: &str = include_str!("../../../../assets/typing/devanagari.txt");
pub(super) const LAST_LETTER: u8 = b'$';
/// For a capital that is read as a small letter.
const IGNORED_CAPITAL: f32 = 1.5;
/// For one letter that spells a doubled consonant.
const UNDOUBLED: f32 = 2.0;
/// For any sound left out, and any letter too many.
pub(super) const SLIP: f32 = 6.5;
/// For any vowel typed as any other.
const OTHER_VOWEL: f32 = 5.5;

pub(super) struct Rule {
    pub sounds: Vec<Sound>,
    pub letters: Vec<u8>,
    pub cost: f32,
}

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(|| {
    let mut rules = Vec::new();
    for line in TABLE.lines().filter(|line| !line.starts_with('#')) {
        let mut fields = line.split_whitespace();
        let letters = fields.next().unwrap_or_default().chars().filter(|&letter| letter != '_');
        let sounds: Vec<_> = letters.map(|letter| if letter == '$' { END } else { sound(letter) }).collect();
        for field in fields {
            let (letters, cost) = field.split_once(':').unwrap_or((field, "0"));
            let (letters, cost) = (letters.replace('_', "").into_bytes(), cost.parse().expect("the table is tested"));
            if let [only] = sounds[..]
                && only != END
                && !is_vowel(only)
                && cost <= 1.0
            {
                rules.push(Rule { sounds: vec![only; 2], letters: letters.clone(), cost: cost + UNDOUBLED });
            }
            rules.push(Rule { sounds: sounds.clone(), letters, cost });
        }
    }
    let lone = rules.iter().filter(|rule| rule.sounds.len() == 1 && rule.sounds != [END]);
    for sound in lone.map(|rule| rule.sounds[0]).collect::<BTreeSet<_>>() {
        rules.push(Rule { sounds: vec![sound], letters: Vec::new(), cost: SLIP });
        let vowels = b"aeiouy".iter().filter(|_| is_vowel(sound));
        rules.extend(vowels.map(|&letter| Rule { sounds: vec![sound], letters: vec![letter], cost: OTHER_VOWEL }));
    }
    rules.extend((b'a'..=b'z').map(|letter| Rule { sounds: Vec::new(), letters: vec![letter], cost: SLIP }));
    rules
});

/// The rules that can read the start of `typed`, each with its cost there.
pub(super) fn starting(typed: &[u8]) -> Vec<(&'static Rule, f32)> {
    let fitting = RULES.iter().filter_map(|rule| {
        let mut cost = rule.cost;
        for (wanted, letter) in rule.letters.iter().zip(typed.get(..rule.letters.len())?) {
            if wanted != letter {
                cost += (*wanted == letter.to_ascii_lowercase()).then_some(IGNORED_CAPITAL)?;
            }
        }
        Some((rule, cost))
    });
    fitting.collect()
}
