//! What search is asked for one sentence, and what it answers.

use std::rc::Rc;

use rustc_hash::FxHashMap;

/// Sees the target's tokens so far, and pushes tokens with an amount to add to their log-probability.
pub type Bias<'a> = Box<dyn Fn(&[u32], &mut Vec<(u32, f32)>) + 'a>;

/// One run of the network over one sentence, or part of one.
#[derive(Default)]
pub struct Job<'a> {
    /// With its tag and end.
    pub source: Vec<u32>,
    /// Tokens that this sentence may use though the shortlist lacks them.
    pub extra_tokens: Vec<u32>,
    /// What every output starts with.
    pub typed: Vec<u32>,
    /// The start of a word, which the tokens after `typed` must spell before they go on.
    pub unfinished: String,
    /// Outputs that may be near the true one. They change only the speed.
    pub guesses: Vec<Vec<u32>>,
    pub bias: Option<Rc<Bias<'a>>>,
    pub bounds: Bounds,
}

/// What one sentence's output may be.
#[derive(Clone, Copy, Default)]
pub struct Bounds {
    /// Not counting those typed.
    pub max_tokens: usize,
    pub may_be_empty: bool,
    /// How often the source repeats itself. Without it, loops run on to `max_tokens`.
    pub source_copies: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ending {
    #[default]
    Natural,
    Limit,
    Loop,
}

#[derive(Clone, Debug, Default)]
pub struct Hypothesis {
    /// Those after the typed ones, without the end token.
    pub tokens: Vec<u32>,
    /// The model's own for each token, without bias.
    pub log_probabilities: Vec<f32>,
    pub ending: Ending,
    /// The log-probability with bias: summed while it lives, and per token once it has ended.
    pub score: f32,
}

/// The tokens that the decoder scores for every sentence, in its order.
pub struct Shortlist {
    pub(super) tokens: Vec<u32>,
    pub(super) columns: FxHashMap<u32, usize>,
}

impl Shortlist {
    pub fn new(tokens: Vec<u32>) -> Self {
        Self { columns: tokens.iter().copied().zip(0..).collect(), tokens }
    }

    /// Those of `tokens` that it lacks, each once.
    pub fn lacking(&self, tokens: impl IntoIterator<Item = u32>) -> Vec<u32> {
        let mut lacking: Vec<u32> = tokens.into_iter().filter(|token| !self.columns.contains_key(token)).collect();
        lacking.sort_unstable();
        lacking.dedup();
        lacking
    }
}
