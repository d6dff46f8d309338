//! chrF++ with sacreBLEU's settings `case:mixed|eff:yes|nc:6|nw:2|space:no`.

use std::borrow::Borrow;
use std::iter::Sum;

use crate::grams::{Overlap, overlaps};
use crate::is_space;

pub const CHARACTER_ORDERS: usize = 6;
const WORD_ORDERS: usize = 2;
pub const ORDERS: usize = CHARACTER_ORDERS + WORD_ORDERS;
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
pub struct ChrfCounts(pub(crate) [Overlap; ORDERS]);

impl ChrfCounts {
    pub fn of(hypothesis: &str, reference: &str) -> Self {
        let characters = |text: &str| text.chars().filter(|&character| !is_space(character)).collect::<Vec<_>>();
        let characters: [_; CHARACTER_ORDERS] = overlaps(&characters(hypothesis), &characters(reference));
        let words: [_; WORD_ORDERS] = overlaps(&words(hypothesis), &words(reference));
        let order = |index: usize| characters.get(index).copied().unwrap_or_else(|| words[index - CHARACTER_ORDERS]);
        // sacreBLEU does not count a hypothesis's n-grams where the reference is too short to have any.
        Self(std::array::from_fn(order).map(|overlap| if overlap[1] == 0 { [0; 3] } else { overlap }))
    }

    /// The share of the reference's n-grams that the hypothesis has, from 0 to 1.
    pub fn recall(&self) -> f64 {
        self.0.iter().map(|&[_, wanted, shared]| f64::from(shared) / f64::from(wanted.max(1))).sum::<f64>()
            / ORDERS as f64
    }

    pub fn score(&self) -> f64 {
        score(&self.0)
    }
}

pub fn score(overlaps: &[Overlap]) -> f64 {
    let (mut precision, mut recall, mut orders) = (0.0, 0.0, 0.0);
    for [given, wanted, shared] in overlaps.iter().filter(|order| order[0] > 0).map(|order| order.map(f64::from)) {
        precision += shared / given;
        recall += shared / wanted;
        orders += 1.0;
    }
    if precision + recall == 0.0 {
        return 0.0;
    }
    let (precision, recall) = (precision / orders, recall / orders);
    100.0 * (1.0 + BETA_SQUARED) * precision * recall / (BETA_SQUARED * precision + recall)
}

pub fn summed(segments: impl Iterator<Item = impl Borrow<[Overlap; ORDERS]>>) -> [Overlap; ORDERS] {
    let mut total = [[0; 3]; ORDERS];
    for segment in segments {
        total.as_flattened_mut().iter_mut().zip(segment.borrow().as_flattened()).for_each(|(sum, part)| *sum += part);
    }
    total
}

impl Sum for ChrfCounts {
    fn sum<I: Iterator<Item = Self>>(segments: I) -> Self {
        Self(summed(segments.map(|segment| segment.0)))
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
