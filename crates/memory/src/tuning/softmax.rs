//! The weights of the next word's clues, fitted by AdaGrad.

use crate::drafter::next_word::{CLUES, Clues};

const RATE: f32 = 0.1;
/// Keeps the first few steps short.
const FIRST_SQUARE: f32 = 20.0;

pub(crate) struct Softmax {
    weights: Clues,
    squares: Clues,
}

impl Softmax {
    pub fn new(weights: Clues) -> Self {
        Self { weights, squares: [FIRST_SQUARE; CLUES] }
    }

    pub fn score(&self, clues: &Clues) -> f32 {
        clues.iter().zip(self.weights).map(|(clue, weight)| clue * weight).sum()
    }

    /// The right word is first.
    pub fn learn(&mut self, words: &[Clues]) {
        let scores: Vec<_> = words.iter().map(|clues| self.score(clues)).collect();
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<_> = scores.iter().map(|score| (score - best).exp()).collect();
        let total: f32 = odds.iter().sum();
        for (clue, (weight, square)) in self.weights.iter_mut().zip(&mut self.squares).enumerate() {
            let slope =
                words[0][clue] - words.iter().zip(&odds).map(|(clues, odds)| clues[clue] * odds).sum::<f32>() / total;
            *square += slope * slope;
            *weight += RATE * slope / square.sqrt();
        }
    }
}
