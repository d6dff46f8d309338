//! Finds a text that stands within another, as when a document comes again cut into other rows.

use rustc_hash::FxHashMap;

use crate::bags::hashed_words;

const RUN: usize = 4;
/// Fewer runs than this are a set phrase, and no passage.
const LEAST_RUNS: usize = 3;
/// A run that this many texts have tells none of them apart.
const MOST_HOLDERS: usize = 64;

#[derive(Default)]
pub struct Passages {
    /// For each run of words, the texts that have it.
    holders: FxHashMap<u64, Vec<u32>>,
    sizes: Vec<usize>,
}

fn runs(text: &str) -> Vec<u64> {
    let mix = |run: u64, word: &u64| (run.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let mut runs =
        Vec::from_iter(Vec::from_iter(hashed_words(text)).windows(RUN).map(|words| words.iter().fold(0, mix)));
    runs.sort_unstable();
    runs.dedup();
    runs
}

impl Passages {
    pub fn insert(&mut self, text: &str) {
        let runs = runs(text);
        for run in &runs {
            let holders = self.holders.entry(*run).or_default();
            holders.extend((holders.len() < MOST_HOLDERS).then_some(self.sizes.len() as u32));
        }
        self.sizes.push(runs.len());
    }

    /// Whether nine tenths of it stand in one of the texts, or nine tenths of one of them in it.
    pub fn overlaps(&self, text: &str) -> bool {
        let runs = runs(text);
        let mut shared = Vec::from_iter(runs.iter().filter_map(|run| self.holders.get(run)).flatten().copied());
        shared.sort_unstable();
        shared
            .chunk_by(|one, next| one == next)
            .any(|same| same.len() >= LEAST_RUNS && 10 * same.len() >= 9 * runs.len().min(self.sizes[same[0] as usize]))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_part_and_a_whole_overlap_and_a_shared_phrase_does_not() {
        let mut passages = super::Passages::default();
        passages.insert("a b c d e f g h i j k l");
        let texts = ["x y. A b c d e f g h i j k l! z", "g h i j k l", "x y z a b c d e f", "a b c d"];
        assert_eq!(texts.map(|text| passages.overlaps(text)), [true, true, false, false]);
    }
}
