//! chrF++ with sacreBLEU's settings `case:mixed|eff:yes|nc:6|nw:2|space:no`.

use std::hash::Hash;
use std::iter::Sum;

use rustc_hash::FxHashMap;

use crate::is_space;

const CHARACTER_ORDERS: usize = 6;
const WORD_ORDERS: usize = 2;
/// Recall counts twice as much as precision.
const BETA_SQUARED: f64 = 4.0;

/// The corpus score, from 0 to 100.
///
/// # Panics
/// If the lists differ in length.
pub fn chrf_plus_plus(hypotheses: &[impl AsRef<str>], references: &[impl AsRef<str>]) -> f64 {
    crate::total(hypotheses, references, ChrfCounts::of).score()
}

/// The n-gram counts of one segment, or the sum for many.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChrfCounts([Overlap; CHARACTER_ORDERS + WORD_ORDERS]);

impl ChrfCounts {
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        let characters = |text: &str| text.chars().filter(|&character| !is_space(character)).collect::<Vec<_>>();
        let characters = (characters(hypothesis), characters(reference));
        let words = (words(hypothesis), words(reference));
        Self(std::array::from_fn(|index| match index.checked_sub(CHARACTER_ORDERS) {
            None => Overlap::of(&characters.0, &characters.1, index + 1),
            Some(index) => Overlap::of(&words.0, &words.1, index + 1),
        }))
    }

    /// The share of the reference's n-grams that the hypothesis has, from 0 to 1.
    pub fn recall(&self) -> f64 {
        self.0.iter().map(|overlap| overlap.shared as f64 / overlap.reference.max(1) as f64).sum::<f64>()
            / self.0.len() as f64
    }

    pub fn score(&self) -> f64 {
        let (mut precision, mut recall, mut orders) = (0.0, 0.0, 0.0);
        for overlap in self.0.iter().filter(|overlap| overlap.hypothesis > 0 && overlap.reference > 0) {
            precision += overlap.shared as f64 / overlap.hypothesis as f64;
            recall += overlap.shared as f64 / overlap.reference as f64;
            orders += 1.0;
        }
        if precision + recall == 0.0 {
            return 0.0;
        }
        let (precision, recall) = (precision / orders, recall / orders);
        100.0 * (1.0 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall)
    }
}

impl Sum for ChrfCounts {
    fn sum<I: Iterator<Item = Self>>(segments: I) -> Self {
        let mut total = Self::default();
        for segment in segments {
            for (sum, part) in total.0.iter_mut().zip(segment.0) {
                sum.hypothesis += part.hypothesis;
                sum.reference += part.reference;
                sum.shared += part.shared;
            }
        }
        total
    }
}

/// How many n-grams of one order each side has, and how many they share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Overlap {
    hypothesis: usize,
    reference: usize,
    shared: usize,
}

impl Overlap {
    fn of<T: Eq + Hash>(hypothesis: &[T], reference: &[T], order: usize) -> Self {
        if reference.len() < order {
            return Self::default();
        }
        let mut unmatched: FxHashMap<&[T], usize> = FxHashMap::default();
        unmatched.reserve(reference.len());
        for gram in reference.windows(order) {
            *unmatched.entry(gram).or_default() += 1;
        }
        let mut shared = 0;
        for gram in hypothesis.windows(order) {
            if let Some(left @ 1..) = unmatched.get_mut(gram) {
                *left -= 1;
                shared += 1;
            }
        }
        Self { hypothesis: hypothesis.windows(order).len(), reference: reference.windows(order).len(), shared }
    }
}

/// A word sheds one ASCII punctuation mark, from its end or else its start.
fn words(text: &str) -> Vec<&str> {
    let is_mark = |character: char| character.is_ascii_punctuation();
    let parts = text.split(is_space).flat_map(|word| {
        let cut = if word.ends_with(is_mark) { word.len() - 1 } else { usize::from(word.starts_with(is_mark)) };
        [&word[..cut], &word[cut..]]
    });
    parts.filter(|part| !part.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The expected values are sacreBLEU 2.6's.
    #[test]
    fn scores_equal_sacrebleus() {
        let cases: &[(&[&str], &[&str], f64)] = &[
            (&["यह एक किताब है।"], &["यह मेरी किताब है।"], 52.6581),
            (&[""], &[""], 0.0),
            (&[""], &["पानी"], 0.0),
            (&["पानी"], &[""], 0.0),
            (&["a"], &["a"], 100.0),
            (&["abc"], &["xyz"], 0.0),
            (&["(Hi) there, \"you - the the"], &["Hi there , you the end."], 35.4576),
            (&["a long draft here", "पानी लाओ", ""], &["ok", "पानी  लाव।", "lost row"], 29.1177),
        ];
        for (hypotheses, references, expected) in cases {
            let score = chrf_plus_plus(hypotheses, references);
            assert!((score - expected).abs() < 1e-4, "{hypotheses:?}: {score}");
        }
    }
}
