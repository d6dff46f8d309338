//! The team's list of offensive words and phrases.

use rustc_hash::FxHashMap;

use crate::bags::hashed_words;

/// By first word.
pub struct Screen<'a>(FxHashMap<u64, Vec<(Vec<u64>, &'a str)>>);

impl<'a> Screen<'a> {
    pub fn new(listed: &'a [String]) -> Self {
        let mut phrases = FxHashMap::<_, Vec<_>>::default();
        for phrase in listed {
            if let Some(first) = hashed_words(phrase).next() {
                phrases.entry(first).or_default().push((hashed_words(phrase).collect(), phrase.as_str()));
            }
        }
        Self(phrases)
    }

    pub fn find(&self, text: &str) -> Vec<String> {
        let words: Vec<_> = if self.0.is_empty() { return Vec::new() } else { hashed_words(text).collect() };
        let at =
            |start: usize| self.0.get(&words[start])?.iter().find(|(phrase, _)| words[start..].starts_with(phrase));
        (0..words.len()).filter_map(at).map(|(_, phrase)| (*phrase).to_owned()).collect()
    }
}
