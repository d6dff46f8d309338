//! A draft's weights: the letters that variations of a sentence got right, regressed on their measures (Bazrafshan et
//! al. 2012).

use halma_eval::ChrfCounts;

use crate::drafter::features::{FEATURES, Feature, Measures};

/// The share of its weight that a sentence keeps with each newer one.
const FADING: f64 = 0.999;
/// How many sentences the first weights count for.
const FIRST_SENTENCES: f64 = 15.0;
/// The price that the first weights include, and how fast it moves.
const FIRST_PRICE: f32 = 0.15;
const PRICE_STEP: f32 = 0.02;
const SWEEPS: usize = 20;

pub(super) struct Regression {
    first: [f64; FEATURES],
    fitted: [f64; FEATURES],
    /// The normal equations: a row for each feature, with the gain in the last column.
    sums: [[f64; FEATURES + 1]; FEATURES],
    sentences: f64,
    /// What a letter costs. Any letter may match, so the price is steered to keep drafts as long as translations.
    price: f32,
    usual_length: f32,
}

impl Regression {
    pub fn new(mut weights: Measures) -> Self {
        weights[Feature::Letters] += FIRST_PRICE;
        let (first, sums) = (weights.0.map(f64::from), [[0.0; FEATURES + 1]; FEATURES]);
        Self { first, fitted: first, sums, sentences: 0.0, price: FIRST_PRICE, usual_length: 0.0 }
    }

    pub fn weights(&self) -> Measures {
        let mut weights = Measures(self.fitted.map(|weight| weight as f32));
        weights[Feature::Letters] -= self.price;
        weights
    }

    pub fn sentences(&self) -> f64 {
        self.sentences
    }

    /// The first draft is the one that would have been shown.
    pub fn learn(&mut self, drafts: &[(String, Measures)], answer: &str) {
        let letters = answer.chars().filter(|letter| !letter.is_whitespace()).count() as f64;
        let row = |(text, measures): &(String, Measures)| {
            let gain = ChrfCounts::of(text, answer).recall() * letters;
            std::array::from_fn(|column| measures.0.get(column).map_or(gain, |&measure| measure.into()))
        };
        self.add(&drafts.iter().map(row).collect::<Vec<_>>());
        self.solve();

        let length = |text: &str| text.chars().count() as f32;
        self.usual_length += (length(answer) - self.usual_length) / self.sentences as f32;
        let excess = (length(&drafts[0].0) - length(answer)) / self.usual_length;
        self.price = (self.price + PRICE_STEP * excess.clamp(-1.0, 1.0)).clamp(0.0, 0.8);
    }

    /// Only differences within a sentence count.
    fn add(&mut self, rows: &[[f64; FEATURES + 1]]) {
        let count = rows.len() as f64;
        let means: [f64; FEATURES + 1] =
            std::array::from_fn(|column| rows.iter().map(|row| row[column]).sum::<f64>() / count);
        self.sums.as_flattened_mut().iter_mut().for_each(|sum| *sum *= FADING);
        self.sentences = self.sentences * FADING + 1.0;
        for row in rows {
            for (one, sums) in self.sums.iter_mut().enumerate() {
                for (other, sum) in sums.iter_mut().enumerate() {
                    *sum += (row[one] - means[one]) * (row[other] - means[other]) / count;
                }
            }
        }
    }

    /// Ridge regression towards the first weights, by Gauss-Seidel from the last answer.
    fn solve(&mut self) {
        for _ in 0..SWEEPS {
            for (one, sums) in self.sums.iter().enumerate() {
                let pull = FIRST_SENTENCES * (sums[one] / self.sentences + 0.02);
                let explained: f64 = sums.iter().zip(self.fitted).map(|(sum, weight)| sum * weight).sum();
                let slope = sums[FEATURES] - explained + pull * (self.first[one] - self.fitted[one]);
                self.fitted[one] += slope / (sums[one] + pull);
            }
        }
    }
}
