//! Finding text as a reader sees it, and pointing back at it as it is stored.

use unicode_segmentation::UnicodeSegmentation;

use crate::Span;
use crate::key::{is_joiner, word_key};
use crate::words::is_word_character;

/// Each place where `needle` stands, by key and ignoring case. A hit is whole grapheme clusters, so that replacing it
/// never strands a vowel sign.
pub fn find(text: &str, needle: &str, whole_word: bool) -> Vec<Span> {
    let (haystack, needle) = (Keyed::new(text), Keyed::new(needle).key);
    let Some(first) = needle.chars().next() else { return Vec::new() };
    let in_word = |character| is_word_character(character) || is_joiner(character);
    let cuts_word = |at| text[..at].ends_with(in_word) && text[at..].starts_with(in_word);
    let mut hits = Vec::new();
    let mut from = 0;
    while let Some(found) = haystack.key[from..].find(&needle) {
        let (start, end) = (from + found, from + found + needle.len());
        match (haystack.stored_offset(start), haystack.stored_offset(end)) {
            (Some(hit_start), Some(hit_end)) if !(whole_word && (cuts_word(hit_start) || cuts_word(hit_end))) => {
                hits.push(Span::new(hit_start, hit_end));
                from = end;
            }
            _ => from = start + first.len_utf8(),
        }
    }
    hits
}

struct Keyed {
    key: String,
    /// For each cluster, where it starts in the key and in the stored text.
    boundaries: Vec<(usize, usize)>,
}

impl Keyed {
    fn new(text: &str) -> Self {
        let mut keyed = Self { key: String::with_capacity(text.len()), boundaries: Vec::new() };
        for (at, cluster) in text.grapheme_indices(true) {
            keyed.boundaries.push((keyed.key.len(), at));
            keyed.key.push_str(&word_key(if cluster == "\u{A0}" { " " } else { cluster }));
        }
        keyed.boundaries.push((keyed.key.len(), text.len()));
        keyed
    }

    fn stored_offset(&self, in_key: usize) -> Option<usize> {
        let index = self.boundaries.binary_search_by_key(&in_key, |boundary| boundary.0).ok()?;
        Some(self.boundaries[index].1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hits<'a>(text: &'a str, needle: &str, whole_word: bool) -> Vec<&'a str> {
        find(text, needle, whole_word).iter().map(|hit| hit.of(text)).collect()
    }

    #[test]
    fn vowel_signs_count_and_joiners_do_not() {
        assert_eq!(hits("काम कौम कीमा कामी", "काम", false), ["काम"]);
        assert_eq!(hits("पक्\u{200D}का घर, पक्\u{200C}का घर", "पक्का", true), ["पक्\u{200D}का", "पक्\u{200C}का"]);
        assert_eq!(hits("\u{0958} \u{0930}\u{093C}", "\u{0915}\u{093C} \u{0931}", true).len(), 1);
    }

    #[test]
    fn whole_words_can_be_asked_for() {
        assert_eq!(hits("Well, farewell", "well", false), ["Well", "well"]);
        assert_eq!(hits("Well, farewell", "well", true), ["Well"]);
        assert!(hits("Well", "", false).is_empty());
    }
}
