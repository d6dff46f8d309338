//! Finding any of many phrases in a text, in time that does not grow with their number.

use rustc_hash::FxHashMap;

use super::text::{Kind, Text, cut};
use crate::Span;

/// Every phrase and every start of one, as word keys joined by spaces. A whole phrase lists the entries that have it.
pub(crate) struct Phrases(FxHashMap<String, Vec<usize>>);

impl Phrases {
    /// Entries are numbered in the order given, and each may have several phrases.
    pub fn new<'a>(entries: impl Iterator<Item = impl IntoIterator<Item = &'a String>>) -> Self {
        let mut index = FxHashMap::<String, Vec<usize>>::default();
        index.reserve(entries.size_hint().0);
        for (entry, phrases) in entries.enumerate() {
            for phrase in phrases {
                let mut joined = String::new();
                for token in cut(phrase).iter().filter(|token| !token.is_hyphen()) {
                    if !joined.is_empty() && !index.contains_key(&joined) {
                        index.insert(joined.clone(), Vec::new());
                    }
                    joined.extend([&token.key, " "]);
                }
                let owners = index.entry(joined).or_default();
                if owners.last() != Some(&entry) {
                    owners.push(entry);
                }
            }
        }
        Self(index)
    }

    /// From left to right, the longest phrase at each place, with its entries. A hyphen counts as a space.
    pub fn find(&self, text: &Text, inflected: bool) -> Vec<(Span, &[usize])> {
        let mut found = Vec::new();
        let mut start = 0;
        while start < text.tokens.len() && !self.0.is_empty() {
            let longest = self.longest_at(text, start, inflected);
            found.extend(
                longest.map(|(last, entries)| (text.tokens[start].span.through(text.tokens[last].span), entries)),
            );
            start = longest.map_or(start, |(last, _)| last) + 1;
        }
        found
    }

    fn longest_at(&self, text: &Text, start: usize, inflected: bool) -> Option<(usize, &[usize])> {
        let mut longest = None;
        let mut open = vec![""];
        for (index, token) in text.tokens.iter().enumerate().skip(start) {
            if index > start && (token.is_hyphen() || token.kind == Kind::Tag) {
                continue;
            }
            let lemmas: Vec<_> = text.lexicon.lemmas(&token.key).take(if inflected { usize::MAX } else { 1 }).collect();
            let longer =
                open.iter().flat_map(|before| lemmas.iter().map(move |lemma| [before, lemma.as_ref(), " "].concat()));
            let known: Vec<_> = longer.filter_map(|phrase| self.0.get_key_value(&phrase)).collect();
            if known.is_empty() {
                break;
            }
            if let Some((_, entries)) = known.iter().find(|(_, entries)| !entries.is_empty()) {
                longest = Some((index, entries.as_slice()));
            }
            open = known.iter().map(|(phrase, _)| phrase.as_str()).collect();
        }
        longest
    }
}
