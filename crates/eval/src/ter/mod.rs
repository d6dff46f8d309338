//! Translation edit rate (Snover et al. 2006) with sacreBLEU's settings `case:lc|tok:tercom|norm:no|punct:yes|asian:no`.
//!
//! The best shifts are too costly to find, so the score is defined by Tercom's greedy search. Its limits and its
//! order of preference are kept here, since any other would give other scores.

mod edits;

use std::cmp::Reverse;
use std::iter::Sum;

use rustc_hash::FxHashMap;

use crate::spaced;
use edits::{Alignment, Table};

const LONGEST_SHIFT: usize = 10;
const FARTHEST_SHIFT: usize = 50;
const MOST_TRIALS: usize = 1000;

/// The corpus score: edits for each hundred words of the references.
///
/// # Panics
/// If the lists differ in length.
pub fn ter(hypotheses: &[impl AsRef<str>], references: &[impl AsRef<str>]) -> f64 {
    crate::total(hypotheses, references, TerCounts::of).score()
}

/// The edits of one segment, or the sum for many. Against a post-edit of the hypothesis, the score is HTER.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerCounts {
    /// Words put in, taken out or replaced, and stretches moved.
    pub edits: usize,
    pub reference_words: usize,
}

impl TerCounts {
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        let texts = [hypothesis, reference].map(str::to_lowercase);
        let mut numbers = FxHashMap::default();
        let [mut words, reference]: [Vec<usize>; 2] = texts.each_ref().map(|text| {
            let number = |word| {
                let next = numbers.len();
                *numbers.entry(word).or_insert(next)
            };
            spaced(text).map(number).collect()
        });
        let mut search = Search { table: Table::new(words.len(), &reference), reference: &reference, trials: 0 };
        let mut shifts = 0;
        while let Some(better) = search.best_shift(&words) {
            (words, shifts) = (better, shifts + 1);
        }
        Self { edits: shifts + search.table.distance(&words), reference_words: reference.len() }
    }

    /// From 0 up; it passes 100 when there are more edits than reference words.
    pub fn score(&self) -> f64 {
        match self.reference_words {
            0 => 100.0 * self.edits.min(1) as f64,
            words => 100.0 * self.edits as f64 / words as f64,
        }
    }
}

impl Sum for TerCounts {
    fn sum<I: Iterator<Item = Self>>(segments: I) -> Self {
        segments.fold(Self::default(), |sum, part| Self {
            edits: sum.edits + part.edits,
            reference_words: sum.reference_words + part.reference_words,
        })
    }
}

struct Search<'a> {
    reference: &'a [usize],
    table: Table<'a>,
    trials: usize,
}

impl Search<'_> {
    /// The words after the one move that saves most edits, if any saves one and the trials have not run out.
    fn best_shift(&mut self, words: &[usize]) -> Option<Vec<usize>> {
        let before = self.table.distance(words);
        let Alignment { wrong, missing, ends } = self.table.alignment();
        let mut best = None;
        for (start, wanted, length) in shared_stretches(words, self.reference) {
            let is_in_place = (start + 1..=start + length).contains(&ends[wanted + 1]);
            if is_in_place || !wrong[start..][..length].contains(&true) || !missing[wanted..][..length].contains(&true)
            {
                continue;
            }
            for same in ends[wanted..=wanted + length].chunk_by(|one, other| one == other) {
                let moved = shifted(words, start, length, same[0]);
                let trial = (self.table.distance(&moved), Reverse(length), start, same[0], moved);
                best = best.into_iter().chain([trial]).min();
                self.trials += 1;
            }
            if self.trials >= MOST_TRIALS {
                return None;
            }
        }
        best.filter(|best| best.0 < before).map(|best| best.4)
    }
}

/// Where each stretch that both have starts in `words` and in `reference`, and its length.
fn shared_stretches(words: &[usize], reference: &[usize]) -> impl Iterator<Item = (usize, usize, usize)> {
    (0..words.len()).flat_map(move |start| {
        (start.saturating_sub(FARTHEST_SHIFT)..reference.len().min(start + FARTHEST_SHIFT + 1)).flat_map(
            move |wanted| {
                let pairs = words[start..].iter().zip(&reference[wanted..]).take(LONGEST_SHIFT);
                (1..=pairs.take_while(|(one, other)| one == other).count()).map(move |length| (start, wanted, length))
            },
        )
    })
}

fn shifted(words: &[usize], start: usize, length: usize, to: usize) -> Vec<usize> {
    let mut moved = words.to_vec();
    if to < start {
        moved[to..start + length].rotate_right(length);
    } else {
        let end = if to > start + length { to } else { words.len().min(to + length) };
        moved[start..end].rotate_left(length);
    }
    moved
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are sacreBLEU 2.6's.
    #[test]
    fn scores_equal_sacrebleus() {
        let cases: &[(&[&str], &[&str], f64)] = &[
            (&[""], &[""], 0.0),
            (&[""], &["पानी"], 100.0),
            (&["पानी लाओ"], &[""], 100.0),
            (&["The Well"], &["the  well"], 0.0),
            (&["d e f a b c"], &["a b c d e f"], 16.6667),
            (&["a b c"], &["x"], 300.0),
            (&["लाओ पानी आज।", "a", "b c"], &["पानी लाओ आज", "", "b c"], 60.0),
        ];
        for (hypotheses, references, expected) in cases {
            let score = ter(hypotheses, references);
            assert!((score - expected).abs() < 1e-4, "{hypotheses:?}: {score}");
        }
    }
}
