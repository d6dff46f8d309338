//! The glossary's terms as words, so that a sentence's terms are found by look-up.

use std::ops::Range;

use halma_text::Term;
use rustc_hash::FxHashMap;

use crate::corpus::Corpus;
use crate::lexicon::Word;

#[derive(Default)]
pub(crate) struct Glossary {
    entries: FxHashMap<Box<[Word]>, Entry>,
    longest: usize,
}

pub(crate) struct Entry {
    /// Each as written and as words, best first.
    pub preferred: Vec<(String, Box<[Word]>)>,
    pub forbidden: Vec<Box<[Word]>>,
    pub unchecked: bool,
}

impl Entry {
    /// Whether drafts must use its rendering.
    pub fn is_binding(&self) -> bool {
        !self.unchecked && !self.preferred.is_empty()
    }

    pub fn forbids(&self, words: &[Word]) -> bool {
        !self.unchecked && self.forbidden.iter().any(|forbidden| contains(words, forbidden))
    }

    pub fn is_used_in(&self, words: &[Word]) -> bool {
        self.preferred.iter().any(|(_, preferred)| contains(words, preferred))
    }
}

pub(crate) fn contains(words: &[Word], phrase: &[Word]) -> bool {
    !phrase.is_empty() && words.windows(phrase.len()).any(|window| window == phrase)
}

impl Glossary {
    pub fn new(terms: &[Term], corpus: &mut Corpus) -> Self {
        let mut glossary = Self::default();
        for term in terms {
            for form in std::iter::once(&term.source).chain(&term.forms) {
                let (source, target) = (corpus.source.lexicon.intern(form), &mut corpus.target.lexicon);
                let preferred = term.preferred.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
                let entry = Entry {
                    preferred: preferred.map(|text| (text.to_owned(), target.intern(text))).collect(),
                    forbidden: term.forbidden.iter().map(|text| target.intern(text)).collect(),
                    unchecked: term.unchecked,
                };
                glossary.longest = glossary.longest.max(source.len());
                if glossary.get(&source).is_none_or(|known| known.unchecked && !entry.unchecked) {
                    glossary.entries.insert(source, entry);
                }
            }
        }
        glossary
    }

    pub fn get(&self, phrase: &[Word]) -> Option<&Entry> {
        self.entries.get(phrase)
    }

    /// The checked terms in a sentence, in order, each as long as can be.
    pub fn terms_in(&self, words: &[Word]) -> Vec<(Range<usize>, &Entry)> {
        let (mut terms, mut start) = (Vec::new(), 0);
        while start < words.len() {
            let term = self.starting(&words[start..]).find(|(_, entry)| !entry.unchecked);
            terms.extend(term.map(|(length, entry)| (start..start + length, entry)));
            start += term.map_or(1, |(length, _)| length);
        }
        terms
    }

    /// The terms that `words` start with, longest first, each with its length.
    pub fn starting(&self, words: &[Word]) -> impl Iterator<Item = (usize, &Entry)> {
        (1..=self.longest.min(words.len())).rev().filter_map(|length| Some((length, self.get(&words[..length])?)))
    }
}
