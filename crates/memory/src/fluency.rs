//! How the team's sentences go: a trigram model with Kneser-Ney smoothing, which can also give a sentence back.

use std::iter::once;

use rustc_hash::FxHashMap;

use crate::lexicon::{EDGE, Word};

const DISCOUNT: f32 = 0.85;

#[derive(Default)]
pub(crate) struct Fluency {
    words: Vec<Single>,
    pairs: FxHashMap<[Word; 2], Double>,
    triples: FxHashMap<[Word; 3], u32>,
    tokens: u32,
    kinds_of_pair: u32,
}

#[derive(Clone, Copy, Default)]
struct Single {
    count: u32,
    /// How many different words it has followed.
    leaders: u32,
    next: Followers,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Double {
    leaders: u32,
    next: Followers,
}

#[derive(Clone, Copy, Default, PartialEq)]
struct Followers {
    total: u32,
    kinds: u32,
}

impl Followers {
    fn chance(self, count: u32, otherwise: f32) -> f32 {
        if self.total == 0 {
            return otherwise;
        }
        ((count as f32 - DISCOUNT).max(0.0) + DISCOUNT * self.kinds as f32 * otherwise) / self.total as f32
    }
}

/// The last two words, with what is known of their followers.
#[derive(Clone, Copy)]
pub(crate) struct History {
    pub words: [Word; 2],
    next: Followers,
}

/// Changes a count by one, and tells whether that was from or to nothing.
fn turns(count: &mut u32, change: i32) -> bool {
    let before = std::mem::replace(count, count.wrapping_add_signed(change));
    before == 0 || *count == 0
}

impl Fluency {
    /// `change` is 1 to learn a sentence, and -1 to take back one that was learned.
    pub fn count(&mut self, sentence: &[Word], change: i32) {
        let Some(&highest) = sentence.iter().max() else { return };
        self.words.resize(self.words.len().max(highest as usize + 1), Single::default());
        let [mut first, mut second] = [EDGE; 2];
        for third in sentence.iter().copied().chain(once(EDGE)) {
            turns(&mut self.tokens, change);
            turns(&mut self.words[third as usize].count, change);
            let next = &mut self.pairs.entry([first, second]).or_default().next;
            turns(&mut next.total, change);
            if turns(self.triples.entry([first, second, third]).or_default(), change) {
                turns(&mut next.kinds, change);
                turns(&mut self.words[second as usize].next.total, change);
                if turns(&mut self.pairs.entry([second, third]).or_default().leaders, change) {
                    turns(&mut self.words[second as usize].next.kinds, change);
                    turns(&mut self.words[third as usize].leaders, change);
                    turns(&mut self.kinds_of_pair, change);
                }
            }
            [first, second] = [second, third];
        }
    }

    pub fn history(&self, words: [Word; 2]) -> History {
        History { words, next: self.pairs.get(&words).copied().unwrap_or_default().next }
    }

    /// The chance that `word` comes next, and the history after it.
    pub fn step(&self, history: History, word: Word) -> (f32, History) {
        let [first, second] = history.words;
        let double = self.pairs.get(&[second, word]).copied().unwrap_or_default();
        let is_possible = double.leaders > 0 && history.next.total > 0;
        let triples = is_possible.then(|| self.triples.get(&[first, second, word]).copied()).flatten().unwrap_or(0);
        let after_one = self.single(second).next.chance(double.leaders, self.anywhere(word));
        (history.next.chance(triples, after_one), History { words: [second, word], next: double.next })
    }

    /// The chance of a word after words never seen.
    pub fn anywhere(&self, word: Word) -> f32 {
        (self.single(word).leaders as f32 + 0.5) / (self.kinds_of_pair as f32 + 1000.0)
    }

    /// The share of running text that is this word.
    pub fn frequency(&self, word: Word) -> f32 {
        (self.single(word).count as f32 + 0.5) / (self.tokens as f32 + 1000.0)
    }

    /// How often a phrase was written; for a long one, at most how often.
    pub fn times(&self, phrase: &[Word]) -> u32 {
        match *phrase {
            [] => self.tokens,
            [word] => self.single(word).count,
            [first, second] => self.history([first, second]).next.total,
            _ => phrase.array_windows().map(|triple| self.triples.get(triple).copied().unwrap_or(0)).min().unwrap_or(0),
        }
    }

    fn single(&self, word: Word) -> Single {
        self.words.get(word as usize).copied().unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chances(model: &Fluency) -> Vec<f32> {
        let after = |first| (0..6).map(move |word| model.step(model.history([first, 2]), word).0);
        (0..6).flat_map(after).collect()
    }

    #[test]
    fn a_sentence_taken_back_leaves_no_trace() {
        let mut model = Fluency::default();
        model.count(&[1, 2, 3], 1);
        let before = chances(&model);
        model.count(&[1, 2, 4, 2, 3, 5], 1);
        assert_ne!(chances(&model), before);
        model.count(&[1, 2, 4, 2, 3, 5], -1);
        assert_eq!(chances(&model), before);
    }
}
