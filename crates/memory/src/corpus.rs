//! The confirmed pairs as words, indexed by word.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::lexicon::{Lexicon, Word};

/// A pair's place in the order of learning. A slot is never used twice, so a higher one is newer.
pub(crate) type Slot = u32;

/// A pair with more words and marks than this on a side gives matches, but teaches no words.
const MOST_TOKENS: usize = u8::MAX as usize;

#[derive(Default)]
pub(crate) struct Pair {
    pub id: u64,
    pub source_text: String,
    pub target_text: String,
    pub source: Box<[Word]>,
    pub target: Box<[Word]>,
    /// For each source word, the target word that renders it.
    pub links: Box<[Option<Link>]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Link {
    place: u8,
    strength: u8,
}

impl Link {
    pub fn new(place: usize, strength: f32) -> Self {
        Self { place: place as u8, strength: (strength * 255.0).max(1.0) as u8 }
    }

    pub fn place(self) -> usize {
        self.place.into()
    }

    /// Above 0, and at most 1.
    pub fn strength(self) -> f32 {
        f32::from(self.strength) / 255.0
    }
}

impl Pair {
    /// Where a phrase of at least one word stands in the source.
    pub fn find(&self, phrase: &[Word]) -> impl Iterator<Item = Range<usize>> {
        let windows = self.source.windows(phrase.len()).enumerate();
        windows
            .filter(move |(_, words)| words[0] == phrase[0] && *words == phrase)
            .map(|(start, words)| start..start + words.len())
    }

    /// The source word linked to a place in the target, with the link.
    pub fn owner(&self, place: usize) -> Option<(usize, Link)> {
        self.links.iter().enumerate().find_map(|(from, link)| Some((from, link.filter(|link| link.place() == place)?)))
    }
}

/// One language's half of the corpus.
#[derive(Default)]
pub(crate) struct Side {
    pub lexicon: Lexicon,
    /// For each word, the pairs that have it, oldest first.
    slots: Vec<Vec<Slot>>,
}

impl Side {
    pub fn slots(&self, word: Word) -> &[Slot] {
        self.slots.get(word as usize).map_or(&[], Vec::as_slice)
    }

    fn index(&mut self, slot: Slot, words: &[Word]) {
        self.slots.resize_with(self.lexicon.len(), Vec::new);
        for &word in words {
            let slots = &mut self.slots[word as usize];
            if slots.last() != Some(&slot) {
                slots.push(slot);
            }
        }
    }

    fn remove(&mut self, slot: Slot, words: &[Word]) {
        for &word in words {
            let slots = &mut self.slots[word as usize];
            if let Ok(place) = slots.binary_search(&slot) {
                slots.remove(place);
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
    /// How often one target word follows another.
    neighbours: FxHashMap<(Word, Word), u32>,
    target_tokens: usize,
}

impl Corpus {
    pub fn pair(&self, slot: Slot) -> &Pair {
        &self.pairs[slot as usize]
    }

    /// Adds pairs with no links yet.
    pub fn add(&mut self, texts: Vec<(u64, String, String)>) -> Range<Slot> {
        let first = self.pairs.len() as Slot;
        let (source, target) = (&mut self.source.lexicon, &mut self.target.lexicon);
        let mut sources = || texts.iter().map(|(_, text, _)| source.intern(text)).collect::<Vec<_>>();
        let mut targets = || texts.iter().map(|(_, _, text)| target.intern(text)).collect::<Vec<_>>();
        // One confirmed pair must not queue behind other work in the thread pool.
        let (sources, targets) = if texts.len() > 1 { rayon::join(sources, targets) } else { (sources(), targets()) };
        for ((id, source_text, target_text), (source, target)) in
            texts.into_iter().zip(sources.into_iter().zip(targets))
        {
            let mut pair = Pair { id, source_text, target_text, ..Pair::default() };
            if source.len().max(target.len()) <= MOST_TOKENS {
                let slot = self.pairs.len() as Slot;
                self.source.index(slot, &source);
                self.target.index(slot, &target);
                for words in target.windows(2) {
                    *self.neighbours.entry((words[0], words[1])).or_default() += 1;
                }
                self.target_tokens += target.len();
                pair = Pair { links: vec![None; source.len()].into(), source, target, ..pair };
            }
            self.pairs.push(pair);
        }
        first..self.pairs.len() as Slot
    }

    pub fn remove(&mut self, slot: Slot) {
        let pair = std::mem::take(&mut self.pairs[slot as usize]);
        self.source.remove(slot, &pair.source);
        self.target.remove(slot, &pair.target);
        for words in pair.target.windows(2) {
            self.neighbours.entry((words[0], words[1])).and_modify(|count| *count -= 1);
        }
        self.target_tokens -= pair.target.len();
    }

    pub fn set_links(&mut self, slot: Slot, links: Box<[Option<Link>]>) {
        self.pairs[slot as usize].links = links;
    }

    pub fn newest(&self) -> Option<&Pair> {
        self.pairs.iter().rfind(|pair| !pair.target_text.is_empty())
    }

    /// The log of how much likelier the target word `next` is after `previous` than anywhere else.
    pub fn fluency(&self, previous: Word, next: Word) -> f32 {
        /// Keeps a pair of words that was never seen from being impossible.
        const SLACK: f32 = 0.125;
        let count = |word| self.target.slots(word).len() as f32;
        let together = self.neighbours.get(&(previous, next)).copied().unwrap_or(0) as f32;
        let by_chance = count(previous) * count(next) / self.target_tokens.max(1) as f32;
        ((together + SLACK) / (by_chance + SLACK)).ln()
    }
}
