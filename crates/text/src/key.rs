//! Text is stored as it came; comparing and searching use these derived forms.

use std::borrow::Cow;

use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc_quick};

pub(crate) fn is_joiner(character: char) -> bool {
    matches!(character, '\u{200C}' | '\u{200D}')
}

/// NFC without joiners: two texts that a reader cannot tell apart have the same key.
pub fn key(text: &str) -> String {
    if is_own_key(text) { text.to_owned() } else { normalised(text) }
}

/// True of nearly all English and Devanagari, and far quicker to see than by Unicode's tables.
pub(crate) fn is_own_key(text: &str) -> bool {
    let mut previous = ' ';
    text.chars().all(|character| match (std::mem::replace(&mut previous, character), character) {
        // A nukta joins these three letters, and changes places with other signs.
        (before, '\u{093C}') => ('क'..='ह').contains(&before) && !matches!(before, 'न' | 'र' | 'ळ'),
        (_, '\0'..='\u{FF}' | '\u{0900}'..='\u{0950}' | '\u{0960}'..='\u{097F}' | '\u{2010}'..='\u{2027}') => true,
        _ => false,
    })
}

fn normalised(text: &str) -> String {
    let plain = || text.chars().filter(|&character| !is_joiner(character));
    match is_nfc_quick(plain()) {
        IsNormalized::Yes => plain().collect(),
        _ => plain().nfc().collect(),
    }
}

/// The key in lower case, with single spaces between words.
pub fn folded(text: &str) -> String {
    let lower = key(text).to_lowercase();
    lower.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// The key in lower case. Most words are their own key, and then nothing is copied.
pub fn word_key(word: &str) -> Cow<'_, str> {
    let is_settled = |character: char| match character {
        '\u{093C}' => false,
        '\u{0900}'..='\u{0950}' | '\u{0960}'..='\u{097F}' => true,
        _ => character.is_ascii() && !character.is_ascii_uppercase(),
    };
    if word.chars().all(is_settled) { Cow::Borrowed(word) } else { Cow::Owned(key(word).to_lowercase()) }
}

/// With Devanagari digits as 0 to 9, for reading a number that someone typed.
pub fn western_digits(text: &str) -> String {
    text.chars()
        .map(|letter| char::from_digit((letter as u32).wrapping_sub('०' as u32), 10).unwrap_or(letter))
        .collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, ..seeded() })]

        #[test]
        fn the_quick_way_agrees_with_unicode(text in "([\u{900}-\u{97F}]|[\u{93C}\u{94D}नरड]|[ -\u{FF}\u{2000}-\u{2030}]){0,4}") {
            prop_assert_eq!(key(&text), normalised(&text));
        }
    }

    #[test]
    fn spellings_that_look_alike_share_a_key() {
        assert_eq!(key("\u{0931}"), key("\u{0930}\u{093C}"));
        assert_eq!(key("\u{0958}"), key("\u{0915}\u{093C}"));
        assert_eq!(key("पक्\u{200D}का"), key("पक्\u{200C}का"));
        assert_ne!(key("काम"), key("कौम"));
    }

    #[test]
    fn folding_ignores_case_and_spacing() {
        assert_eq!(folded("  The\tWell \n"), "the well");
    }
}
