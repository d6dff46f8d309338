//! The weights tune themselves. The memory rehearses: it drafts a confirmed pair without looking at it, and compares.

mod regression;
mod softmax;

use std::collections::VecDeque;
use std::hash::BuildHasher;

use halma_eval::ChrfCounts;
use rustc_hash::FxBuildHasher;

use crate::Memory;
use crate::corpus::Slot;
use crate::drafter::features::{self, Measures};
use crate::drafter::{Drafter, next_word};
use regression::Regression;
use softmax::Softmax;

const MOST_WAITING: usize = 300;
/// Once the weights rest on this many sentences, only every third pair is rehearsed.
const SETTLED: f64 = 150.0;
/// With fewer pairs than this, drafts lean to word for word, and a model's translation is left as it is.
const FEW_PAIRS: usize = 100;
/// How many ways each sentence is drafted, and how far their scores may stray.
const VARIATIONS: usize = 20;
const NOISE: f32 = 0.6;
/// How many words of each sentence are guessed.
const QUIZZES: usize = 4;
/// The chrF++ that reworking is presumed to gain or lose before any rehearsal, summed over sentences.
const PRESUMED_GAIN: f64 = 20.0;
/// Less source text than this does not show how long translations are.
const TELLING_CHARACTERS: f32 = 1000.0;
const MOST_DISORDER: f32 = 0.25;

pub(crate) struct Tuning {
    drafts: Regression,
    /// Before a word is begun, and after.
    pub next_word: [Softmax; 2],
    /// By how much drafts beat their first hints, summed, with older ones fading.
    gain_over_hints: f64,
    /// The lengths of the rehearsed sources and of their translations, summed likewise.
    lengths: [f32; 2],
    /// Pairs to rehearse, oldest first, each with the hints that its draft had.
    waiting: VecDeque<(Slot, Vec<String>)>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            drafts: Regression::new(features::FIRST_WEIGHTS),
            next_word: next_word::FIRST_WEIGHTS.map(Softmax::new),
            gain_over_hints: 0.0,
            lengths: [0.0; 2],
            waiting: VecDeque::new(),
        }
    }
}

impl Tuning {
    pub fn weights(&self, pairs: usize) -> Measures {
        let (fitted, literal) = (self.drafts.weights(), Measures::literal());
        let caution = (1.0 - pairs as f32 / FEW_PAIRS as f32).max(0.0);
        Measures(std::array::from_fn(|feature| caution * literal.0[feature] + (1.0 - caution) * fitted.0[feature]))
    }

    /// Of a translation of this source, in characters.
    pub fn usual_length(&self, source: &str) -> Option<f32> {
        let [sources, targets] = self.lengths;
        (sources > TELLING_CHARACTERS).then(|| source.chars().count() as f32 * targets / sources)
    }

    pub fn wait(&mut self, slot: Slot) {
        self.waiting.push_back((slot, Vec::new()));
        if self.waiting.len() > MOST_WAITING {
            self.waiting.pop_front();
        }
    }
}

impl Memory {
    /// Tells what a model had made of the source of the pair `id`, so that the memory learns how far to trust it.
    pub fn learn_hints(&mut self, id: u64, hints: Vec<String>) {
        let slot = self.slots.get(&id).copied();
        if let Some(waiting) = self.tuning.waiting.iter_mut().rfind(|waiting| Some(waiting.0) == slot) {
            waiting.1 = hints;
        }
    }

    /// Whether a draft made with hints is likely to beat the first hint, which has this much disorder.
    pub(crate) fn pays_to_rework(&self, disorder: f32) -> bool {
        let presumed = if disorder <= MOST_DISORDER { PRESUMED_GAIN } else { -PRESUMED_GAIN };
        self.len() >= FEW_PAIRS && self.tuning.gain_over_hints + presumed > 0.0
    }

    /// Does a few milliseconds of tuning on one of the newest pairs. False when none is left to learn from.
    pub fn rehearse(&mut self) -> bool {
        let Some((slot, hints)) = self.tuning.waiting.pop_front() else { return false };
        let is_needless = hints.is_empty() && self.tuning.drafts.sentences() > SETTLED && slot % 3 > 0;
        if is_needless || self.corpus.pair(slot).target.is_empty() {
            return true;
        }
        self.count(slot, -1);
        let pair = self.corpus.pair(slot);
        let mut draws =
            (u64::from(slot) << 32..).map(|draw| FxBuildHasher.hash_one(FxBuildHasher.hash_one(draw)) >> 41);
        let gumbel = || -NOISE * (-((draws.next().unwrap_or(0) as f32 + 0.5) / (1 << 23) as f32).ln()).ln();
        let drafter = Drafter::new(self, &pair.source_text, &hints, slot);
        let drafts = drafter.variations(VARIATIONS, gumbel);
        let places = draws.take(QUIZZES).map(|draw| draw as usize % (pair.target.len() + 1));
        let quiz = |(place, letters)| Some((letters, drafter.quiz(&pair.target, place, letters)?));
        let quizzes: Vec<_> = places.zip([0, 1].into_iter().cycle()).filter_map(quiz).collect();

        let tuning = &mut self.tuning;
        quizzes.iter().for_each(|(letters, words)| tuning.next_word[*letters].learn(words));
        tuning.drafts.learn(&drafts, &pair.target_text);
        for (sum, text) in tuning.lengths.iter_mut().zip([&pair.source_text, &pair.target_text]) {
            *sum = 0.99 * *sum + text.chars().count() as f32;
        }
        if let Some(hint) = hints.first() {
            let score = |text: &str| ChrfCounts::of(text, &pair.target_text).score();
            tuning.gain_over_hints = 0.99 * tuning.gain_over_hints + score(&drafts[0].0) - score(hint);
        }
        self.count(slot, 1);
        true
    }
}
