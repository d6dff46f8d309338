//! The confirmed pairs as words, indexed by word.

use std::ops::Range;
use std::sync::OnceLock;

use crate::align::Link;
use crate::lexicon::{Lexicon, Shape, Word};

/// A pair's place in the order of learning. A slot is never used twice, so a higher one is newer.
pub(crate) type Slot = u32;

/// A pair with more words and marks than this on a side gives matches, but teaches no words.
pub(crate) const MOST_TOKENS: usize = u8::MAX as usize;

#[derive(Default)]
pub(crate) struct Pair {
    pub id: u64,
    pub source_text: String,
    pub target_text: String,
    pub source: Box<[Word]>,
    pub target: Box<[Word]>,
    /// In source order. A pair that was not studied is linked when a draft first needs it.
    pub links: OnceLock<Box<[Link]>>,
    /// Whether its links are counted in the aligner and the sound changes.
    pub is_studied: bool,
    pub is_reviewed: bool,
}

/// Where a word stands: its pair's slot in the high bits, and its place in the low byte.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Occurrence(u32);

impl Occurrence {
    pub fn new(slot: Slot, place: usize) -> Self {
        Self(slot << 8 | place as u32)
    }

    pub fn slot(self) -> Slot {
        self.0 >> 8
    }

    pub fn place(self) -> usize {
        (self.0 & 0xFF) as usize
    }
}

/// One language's half of the corpus.
#[derive(Default)]
pub(crate) struct Side {
    pub lexicon: Lexicon,
    /// By word, oldest first.
    occurrences: Vec<Vec<Occurrence>>,
}

impl Side {
    pub fn occurrences(&self, word: Word) -> &[Occurrence] {
        self.occurrences.get(word as usize).map_or(&[], Vec::as_slice)
    }

    /// The pairs that have a word, oldest first.
    pub fn slots(&self, word: Word) -> impl DoubleEndedIterator<Item = Slot> + Clone {
        self.occurrences(word).chunk_by(|one, other| one.slot() == other.slot()).map(|same| same[0].slot())
    }

    pub fn shapes(&self, words: &[Word]) -> Vec<Shape> {
        words.iter().map(|&word| self.lexicon.shape(word)).collect()
    }

    fn index<'a>(&mut self, first: Slot, sentences: impl Iterator<Item = &'a [Word]>) {
        self.occurrences.resize_with(self.lexicon.len(), Vec::new);
        for (slot, words) in (first..).zip(sentences) {
            for (place, &word) in words.iter().enumerate() {
                self.occurrences[word as usize].push(Occurrence::new(slot, place));
            }
        }
    }

    fn remove(&mut self, slot: Slot, words: &[Word]) {
        for (place, &word) in words.iter().enumerate() {
            let occurrences = &mut self.occurrences[word as usize];
            if let Ok(found) = occurrences.binary_search(&Occurrence::new(slot, place)) {
                occurrences.remove(found);
            }
        }
    }
}

#[derive(Default)]
pub(crate) struct Corpus {
    pub source: Side,
    pub target: Side,
    /// By slot. A forgotten pair is left empty.
    pairs: Vec<Pair>,
}

/// Runs two jobs side by side, unless they are so small that they would only queue behind other work.
pub(crate) fn both<A: Send, B: Send>(
    pairs: usize,
    one: impl FnOnce() -> A + Send,
    other: impl FnOnce() -> B + Send,
) -> (A, B) {
    if pairs > 64 { rayon::join(one, other) } else { (one(), other()) }
}

impl Corpus {
    pub fn pair(&self, slot: Slot) -> &Pair {
        &self.pairs[slot as usize]
    }

    pub fn pair_mut(&mut self, slot: Slot) -> &mut Pair {
        &mut self.pairs[slot as usize]
    }

    pub fn next_slot(&self) -> Slot {
        self.pairs.len() as Slot
    }

    /// Adds pairs with no links yet.
    pub fn add(&mut self, texts: Vec<(u64, String, String)>) -> Range<Slot> {
        let (first, count) = (self.next_slot(), texts.len());
        let (source, target) = (&mut self.source, &mut self.target);
        let (sources, targets): (Vec<_>, Vec<_>) = both(
            count,
            || texts.iter().map(|(_, text, _)| source.lexicon.intern(text)).collect(),
            || texts.iter().map(|(_, _, text)| target.lexicon.intern(text)).collect(),
        );
        for ((id, source_text, target_text), words) in texts.into_iter().zip(sources.into_iter().zip(targets)) {
            let (source, target) =
                if words.0.len().max(words.1.len()) <= MOST_TOKENS { words } else { Default::default() };
            self.pairs.push(Pair { id, source_text, target_text, source, target, ..Pair::default() });
        }
        let new = &self.pairs[first as usize..];
        both(
            count,
            || source.index(first, new.iter().map(|pair| &*pair.source)),
            || target.index(first, new.iter().map(|pair| &*pair.target)),
        );
        first..self.next_slot()
    }

    pub fn remove(&mut self, slot: Slot) {
        let pair = std::mem::take(&mut self.pairs[slot as usize]);
        self.source.remove(slot, &pair.source);
        self.target.remove(slot, &pair.target);
    }

    /// The pairs before a slot that teach words, newest first.
    pub fn before(&self, slot: Slot) -> impl Iterator<Item = &Pair> {
        self.pairs[..slot as usize].iter().rev().filter(|pair| !pair.target.is_empty())
    }
}
