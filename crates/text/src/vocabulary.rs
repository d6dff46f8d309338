//! How often the team has written each word.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::key::word_key;
use crate::words;

/// Word keys in lower case, with counts. Numbers are left out. A clone shares its words until either is changed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vocabulary(Arc<FxHashMap<String, u32>>);

impl Vocabulary {
    pub fn add(&mut self, text: &str) {
        let counts = Arc::make_mut(&mut self.0);
        for word in spelled_words(text) {
            let word = word_key(word);
            match counts.get_mut(word.as_ref()) {
                Some(count) => *count = count.saturating_add(1),
                None => drop(counts.insert(word.into_owned(), 1)),
            }
        }
    }

    pub fn remove(&mut self, text: &str) {
        let counts = Arc::make_mut(&mut self.0);
        for word in spelled_words(text) {
            let word = word_key(word);
            match counts.get_mut(word.as_ref()) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(counts.remove(word.as_ref())),
            }
        }
    }

    pub fn count(&self, word: &str) -> u32 {
        self.0.get(word_key(word).as_ref()).copied().unwrap_or(0)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// In no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, u32)> {
        self.0.iter().map(|(word, &count)| (word.as_str(), count))
    }
}

fn spelled_words(text: &str) -> impl Iterator<Item = &str> {
    words(text).map(|word| word.of(text)).filter(|word| !word.starts_with(char::is_numeric))
}

impl FromIterator<(String, u32)> for Vocabulary {
    fn from_iter<Entries: IntoIterator<Item = (String, u32)>>(entries: Entries) -> Self {
        let mut counts = FxHashMap::<String, u32>::default();
        for (word, count) in entries {
            let total = counts.entry(word_key(&word).into_owned()).or_default();
            *total = total.saturating_add(count);
        }
        Self(Arc::new(counts))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_counted_by_key_and_can_be_taken_back() {
        let mut vocabulary = Vocabulary::default();
        vocabulary.add("पक्\u{200D}का घर, पक्का 25 Well");
        assert_eq!((vocabulary.count("पक्का"), vocabulary.count("well"), vocabulary.len()), (2, 1, 3));
        vocabulary.remove("पक्का घर नया");
        assert_eq!((vocabulary.count("पक्का"), vocabulary.len()), (1, 2));
    }
}
