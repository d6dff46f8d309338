//! The settings of a training run.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};

const MAX_RANK: usize = 256;
/// The learning rate falls to half after three times this many steps.
const DECAY_STEPS: f64 = 1000.0;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Recipe {
    pub rank: usize,
    pub alpha: f64,
    pub dropout: f32,
    pub learning_rate: f64,
    pub warmup_steps: usize,
    /// Pairs in one update.
    pub batch: usize,
    pub weight_decay: f64,
    pub max_gradient_norm: f64,
    pub seed: u64,
}

/// The settings with which NLLB was tuned for the Bhili-Hindi-English corpus. The warm-up is our own.
impl Default for Recipe {
    fn default() -> Self {
        Self {
            rank: 16,
            alpha: 32.0,
            dropout: 0.1,
            learning_rate: 5e-4,
            warmup_steps: 10,
            batch: 64,
            weight_decay: 0.01,
            max_gradient_norm: 1.0,
            seed: 0,
        }
    }
}

impl Recipe {
    pub(super) fn check(&self) -> Result<()> {
        let is_sound = (1..=MAX_RANK).contains(&self.rank)
            && self.batch > 0
            && (0.0..1.0).contains(&self.dropout)
            && self.learning_rate > 0.0;
        if !is_sound {
            return Err(Error::Options(format!(
                "training needs a rank from 1 to {MAX_RANK}, a batch and a learning rate above 0, and a dropout under 1"
            )));
        }
        Ok(())
    }

    /// For steps from 1 on: a linear warm-up, then the inverse square root.
    pub(super) fn rate_at(&self, step: usize) -> f64 {
        let (step, warmup) = (step as f64, self.warmup_steps as f64);
        self.learning_rate
            * if step < warmup { step / warmup } else { (1.0 + (step - warmup) / DECAY_STEPS).sqrt().recip() }
    }
}
