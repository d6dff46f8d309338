//! Evidence for words that have few links yet: standing in the same pairs.

use super::Sentences;
use crate::corpus::Corpus;
use crate::lexicon::Stem;

const SAMPLED_PAIRS: usize = 12;
/// Stems are told apart by their low bits, and the few clashes only blur the evidence.
const BUCKETS: usize = 1024;

/// For each source word that `is_rare` and each target word, about how many other pairs have both because of it.
pub(super) fn company(corpus: &Corpus, sentences: &Sentences, is_rare: impl Fn(usize) -> bool) -> Vec<f32> {
    let Sentences { words, target, slot, .. } = *sentences;
    let lexicon = &corpus.target.lexicon;
    let bucket = |stem: Stem| stem as usize % BUCKETS;
    let family = |stem| lexicon.family(stem).iter().map(|&word| corpus.target.occurrences(word).len()).sum::<usize>();
    let elsewhere = |count: usize| count.saturating_sub(slot.iter().len()) as f32;
    let theirs: Vec<_> = target.iter().map(|shape| elsewhere(family(shape.stem))).collect();

    let mut cells = vec![0.0; words.len() * target.len()];
    for (from, &word) in words.iter().enumerate().filter(|&(from, _)| is_rare(from)) {
        // Each bucket's count, and the last pair counted in it.
        let mut together = [(0_u8, 0_u8); BUCKETS];
        let mut sampled = 0;
        for other in corpus.source.slots(word).rev().filter(|&other| Some(other) != slot).take(SAMPLED_PAIRS) {
            sampled += 1;
            for &companion in &corpus.pair(other).target {
                let (count, last) = &mut together[bucket(lexicon.shape(companion).stem)];
                *count += u8::from(std::mem::replace(last, sampled) != sampled);
            }
        }
        let own = elsewhere(corpus.source.occurrences(word).len());
        for ((cell, shape), &theirs) in cells[from * target.len()..].iter_mut().zip(target).zip(&theirs) {
            let count = f32::from(together[bucket(shape.stem)].0);
            let both = count / f32::from(sampled.max(1)) * own;
            if both > 0.0 {
                *cell = count * (2.0 * both.min(theirs) / (own + theirs)).powi(2);
            }
        }
    }
    cells
}
