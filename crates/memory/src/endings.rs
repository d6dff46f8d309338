//! Which word endings follow which: agreement, as far as spelling shows it.

use crate::lexicon::Shape;

const KINDS: usize = 1 << u8::BITS;

pub(crate) struct Endings {
    together: Vec<[i32; KINDS]>,
    alone: [i32; KINDS],
    total: i32,
}

impl Default for Endings {
    fn default() -> Self {
        Self { together: vec![[0; KINDS]; KINDS], alone: [0; KINDS], total: 0 }
    }
}

impl Endings {
    /// `change` is 1 to learn a sentence, and -1 to take it back.
    pub fn count(&mut self, sentence: &[Shape], change: i32) {
        for [first, second] in sentence.array_windows() {
            self.together[usize::from(first.ending)][usize::from(second.ending)] += change;
            self.alone[usize::from(first.ending)] += change;
            self.total += change;
        }
    }

    /// The log of how much more often than by chance the one follows the other.
    pub fn fit(&self, first: Shape, second: Shape) -> f32 {
        let [first, second] = [first, second].map(|shape| usize::from(shape.ending));
        let by_chance = self.alone[first] as f32 * self.alone[second] as f32 / (self.total as f32 + 1.0);
        ((self.together[first][second] as f32 + 1.0) / (by_chance + 1.0)).ln()
    }
}
