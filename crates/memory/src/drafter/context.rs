//! What whole pairs say about a sentence's translation: those most like it, and the newest.

use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, Slot};
use crate::lexicon::{EDGE, Word};

const ALIKE_PAIRS: usize = 24;
const RECENT_PAIRS: usize = 60;
/// The share of its weight that a pair keeps with each newer one.
const LAST_FADING: f32 = 0.7;
const RECENT_FADING: f32 = 0.965;
/// Likeness is summed over this many of the newest pairs that have each word.
const SEARCHED_PAIRS: usize = 400;

/// The kinds of text that a word may have been seen in.
#[derive(Clone, Copy)]
pub(super) enum Seen {
    Alike,
    Last,
    Recent,
    Hint,
}

/// For each kind of text, the weighted share that has something.
#[derive(Clone, Copy, Default)]
pub(super) struct Shares {
    shares: [f32; 4],
    /// The last text counted.
    text: u32,
}

impl Shares {
    pub fn of(self, seen: Seen) -> f32 {
        self.shares[seen as usize]
    }
}

#[derive(Default)]
pub(super) struct Context {
    /// From 0 to 1, for pairs that share words with the sentence.
    likeness: FxHashMap<Slot, f32>,
    /// Most alike first.
    pub alike: Vec<Slot>,
    pub words: FxHashMap<Word, Shares>,
    neighbours: FxHashMap<[Word; 2], Shares>,
    texts: u32,
}

impl Context {
    /// The pair at `now`, if there is one, is the sentence's own and is left out.
    pub fn new(corpus: &Corpus, source: &[Word], now: Slot) -> Self {
        let mut context = Self::default();
        let mut words = source.to_vec();
        words.sort_unstable();
        words.dedup();
        let mut whole = 0.0;
        for word in words {
            let seen = corpus.source.occurrences(word).len();
            let rarity = ((corpus.next_slot() as f32 + 1.0) / (seen as f32 + 1.0)).ln().max(0.0);
            whole += rarity;
            if seen <= SEARCHED_PAIRS * 4 {
                for slot in corpus.source.slots(word).rev().filter(|&slot| slot != now).take(SEARCHED_PAIRS) {
                    *context.likeness.entry(slot).or_default() += rarity;
                }
            }
        }
        for (&slot, likeness) in &mut context.likeness {
            let longer = (corpus.pair(slot).source.len() as f32 / source.len() as f32).max(1.0);
            *likeness /= (whole + 1.0) * longer.sqrt();
        }
        let mut ranked: Vec<_> = context.likeness.iter().map(|(&slot, &likeness)| (likeness, slot)).collect();
        let order = |one: &(f32, Slot), other: &(f32, Slot)| other.0.total_cmp(&one.0).then(other.1.cmp(&one.1));
        if ranked.len() > ALIKE_PAIRS {
            ranked.select_nth_unstable_by(ALIKE_PAIRS, order);
            ranked.truncate(ALIKE_PAIRS);
        }
        ranked.sort_unstable_by(order);
        let total = ranked.iter().map(|(likeness, _)| likeness.powi(3)).sum::<f32>() + 0.25_f32.powi(3);
        for (likeness, slot) in ranked {
            context.count(&corpus.pair(slot).target, &[(Seen::Alike, likeness.powi(3) / total)]);
            context.alike.push(slot);
        }
        for (age, pair) in corpus.before(now).take(RECENT_PAIRS).enumerate() {
            let fading = |kept: f32| (1.0 - kept) * kept.powi(age as i32);
            context.count(&pair.target, &[(Seen::Last, fading(LAST_FADING)), (Seen::Recent, fading(RECENT_FADING))]);
        }
        context
    }

    pub fn count(&mut self, text: &[Word], weights: &[(Seen, f32)]) {
        self.texts += 1;
        let add = |shares: &mut Shares| {
            if std::mem::replace(&mut shares.text, self.texts) != self.texts {
                weights.iter().for_each(|&(seen, weight)| shares.shares[seen as usize] += weight);
            }
        };
        let mut previous = EDGE;
        for &word in text.iter().chain(&[EDGE]) {
            add(self.words.entry(word).or_default());
            add(self.neighbours.entry([previous, word]).or_default());
            previous = word;
        }
    }

    pub fn likeness(&self, slot: Slot) -> f32 {
        self.likeness.get(&slot).copied().unwrap_or(0.0)
    }

    pub fn word(&self, word: Word) -> Shares {
        self.words.get(&word).copied().unwrap_or_default()
    }

    pub fn has_neighbours(&self, words: [Word; 2]) -> bool {
        self.neighbours.contains_key(&words)
    }

    pub fn neighbours(&self, words: [Word; 2]) -> Shares {
        self.neighbours.get(&words).copied().unwrap_or_default()
    }
}
