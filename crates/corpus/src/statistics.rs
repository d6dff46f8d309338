//! How much text there is, and how two bodies of it differ.

use halma_text::words;
use rustc_hash::FxHashMap;

use crate::bags::hashed;

/// The most words of a sentence in each band but the last.
pub const LENGTH_BANDS: [usize; 5] = [5, 10, 20, 40, 80];

#[derive(Clone, Default)]
pub struct Tally {
    pub sentences: usize,
    pub tokens: usize,
    /// Sentences in each of the [`LENGTH_BANDS`], then the longer ones.
    pub lengths: [usize; LENGTH_BANDS.len() + 1],
    /// All numbers count as one word.
    counts: FxHashMap<u64, u32>,
}

impl Tally {
    pub fn add(&mut self, text: &str) {
        let mut length = 0;
        for word in words(text).map(|word| word.of(text)) {
            *self.counts.entry(if word.starts_with(char::is_numeric) { 0 } else { hashed(word) }).or_default() += 1;
            length += 1;
        }
        if length > 0 {
            (self.sentences, self.tokens) = (self.sentences + 1, self.tokens + length);
            self.lengths[LENGTH_BANDS.partition_point(|&most| most < length)] += 1;
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        (self.sentences, self.tokens) = (self.sentences + other.sentences, self.tokens + other.tokens);
        self.lengths.iter_mut().zip(other.lengths).for_each(|(own, more)| *own += more);
        other.counts.iter().for_each(|(&word, count)| *self.counts.entry(word).or_default() += count);
    }

    pub fn types(&self) -> usize {
        self.counts.len()
    }

    /// The shares of its tokens and of its types that `known` has too.
    pub fn covered_by(&self, known: &Self) -> [f64; 2] {
        let shared = || self.counts.iter().filter(|(word, _)| known.counts.contains_key(word));
        [
            shared().map(|(_, &count)| f64::from(count)).sum::<f64>() / self.tokens as f64,
            shared().count() as f64 / self.types() as f64,
        ]
    }

    /// Jensen-Shannon divergence in bits: 0 for the same word frequencies, 1 for no shared word.
    pub fn divergence(&self, other: &Self) -> Option<f64> {
        let share =
            |tally: &Self, word: &u64| f64::from(tally.counts.get(word).copied().unwrap_or(0)) / tally.tokens as f64;
        let from_mean = |one: &Self, other: &Self| -> f64 {
            let shares = one.counts.keys().map(|word| (share(one, word), share(other, word)));
            shares.map(|(own, its)| own * (2.0 * own / (own + its)).log2()).sum()
        };
        (self.tokens > 0 && other.tokens > 0).then(|| (from_mean(self, other) + from_mean(other, self)) / 2.0)
    }
}

impl<'a> FromIterator<&'a str> for Tally {
    fn from_iter<Texts: IntoIterator<Item = &'a str>>(texts: Texts) -> Self {
        let mut tally = Self::default();
        texts.into_iter().for_each(|text| tally.add(text));
        tally
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The middle value is the square of SciPy's `jensenshannon([2, 1, 0], [1, 0, 1], base=2)`.
    #[test]
    fn divergence_is_in_bits() {
        let between = |one, other| {
            Tally::from_iter([one]).divergence(&Tally::from_iter([other])).map(|bits| format!("{bits:.4}"))
        };
        assert_eq!(between("घर 12 A", "a घर ३४").unwrap(), "0.0000");
        assert_eq!(between("a a b", "a c").unwrap(), "0.4253");
        assert_eq!((between("a", "b").unwrap().as_str(), between("a", "")), ("1.0000", None));
    }
}
