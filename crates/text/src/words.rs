//! Cutting text into words and punctuation.

use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use crate::Span;
use crate::key::is_joiner;

/// A letter, mark or digit.
pub(crate) fn is_word_character(character: char) -> bool {
    match character {
        '।' | '॥' | '॰' => false,
        '\u{0900}'..='\u{097F}' => true,
        _ if character.is_ascii() => character.is_ascii_alphanumeric(),
        _ => character.is_alphanumeric() || is_combining_mark(character),
    }
}

/// Runs of letters, marks, digits and joiners.
pub fn words(text: &str) -> impl Iterator<Item = Span> {
    tokens(text).filter(|token| token.of(text).starts_with(is_word_character))
}

/// Words, and each punctuation mark or symbol alone. Only white space lies between them.
pub fn tokens(text: &str) -> impl Iterator<Item = Span> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let length = if rest.starts_with(is_word_character) {
            rest.find(|character| !is_word_character(character) && !is_joiner(character)).unwrap_or(rest.len())
        } else {
            rest.graphemes(true).next()?.trim_end().len()
        };
        let start = text.len() - rest.len();
        end = start + length;
        Some(Span::new(start, end))
    })
}

/// What one key takes of a completion: its next word, with the marks and spaces around it.
pub fn first_word(completion: &str) -> &str {
    let rest = completion.trim_start().trim_start_matches(|character: char| !character.is_whitespace()).trim_start();
    &completion[..completion.len() - rest.len()]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_text, seeded};

    #[test]
    fn vowel_signs_and_joiners_stay_in_their_word() {
        let text = "पक्\u{200D}का घर, २५ goats।";
        assert_eq!(words(text).map(|word| word.of(text)).collect::<Vec<_>>(), ["पक्\u{200D}का", "घर", "२५", "goats"]);
        assert_eq!(tokens(text).count(), 6);
    }

    #[test]
    fn a_taken_word_brings_its_space() {
        assert_eq!(["नी लाओ", " लाओ, आज", "लाओ।", ""].map(first_word), ["नी ", " लाओ, ", "लाओ।", ""]);
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn tokens_hold_everything_but_white_space(text in any_text()) {
            let joined: String = tokens(&text).map(|token| token.of(&text)).collect();
            prop_assert_eq!(joined, text.split_whitespace().collect::<String>());
        }
    }
}
