//! Searches for many sentences' translations at once. A sentence joins the batch as soon as another leaves it.

mod guess;
mod job;
mod sentence;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

pub use guess::Habits;
pub use job::{Bias, Bounds, Ending, Hypothesis, Job, Shortlist};
use sentence::Sentence;

use crate::error::Result;
use crate::tokenizer::Pieces;

/// How much work a device takes at once.
#[derive(Clone, Copy)]
pub struct Capacity {
    pub sentences: usize,
    /// Source tokens in the batch, times one more than the beams. The decoder's memory grows with this product: about
    /// 50 kB for each in NLLB-600M on the CPU, and three times that if every draft runs to its limit.
    pub batch_tokens: usize,
    /// The encoder is at full speed with this many tokens, and more would only take memory and delay a cancel.
    pub encoder_tokens: usize,
    /// How many rows a step takes in about the time of one. Guesses fill those that are left over.
    pub free_rows: usize,
}

impl Capacity {
    pub const CPU: Self = Self { sentences: 32, batch_tokens: 4096, encoder_tokens: 384, free_rows: 1 };
    pub const GPU: Self = Self { sentences: 256, batch_tokens: 16384, encoder_tokens: 4096, free_rows: 32 };
}

/// Where the decoder keeps what it knows of one token. The place is free again once the last clone is dropped.
pub type Slot = Arc<u32>;

/// All that search knows of a network.
pub trait Decoder {
    type Source;

    fn open(&mut self, openings: &[Opening]) -> Result<Vec<Self::Source>>;
    /// Returns a row for each scored token: the log-probabilities of the shortlist and then of the extra tokens.
    fn step(&mut self, feeds: &mut [Feed<Self::Source>]) -> Result<Vec<Vec<f32>>>;
}

pub struct Opening<'a> {
    pub source: &'a [u32],
    pub extra_tokens: &'a [u32],
}

/// The next tokens of one beam.
pub struct Feed<'a, Source> {
    pub source: &'a Source,
    /// Gains a slot for each token.
    pub past: &'a mut Vec<Slot>,
    pub tokens: Vec<u32>,
    /// How many of the last tokens get a row of scores.
    pub scored: usize,
}

pub struct Rules<'a> {
    pub beams: usize,
    pub capacity: Capacity,
    /// What every output is forced to start with: the start token, and in NLLB the target's language tag.
    pub opening: Vec<u32>,
    pub end: u32,
    pub unknown: u32,
    pub shortlist: Arc<Shortlist>,
    pub pieces: &'a Pieces,
    pub habits: &'a Mutex<Habits>,
}

/// A `Label` comes in with each job and goes out with its results.
pub struct Search<'a, D: Decoder, Label> {
    pub rules: Rules<'a>,
    decoder: D,
    waiting: VecDeque<(Label, Job<'a>)>,
    active: Vec<(Label, D::Source, Sentence<'a>)>,
}

impl<'a, D: Decoder, Label> Search<'a, D, Label> {
    pub fn new(decoder: D, rules: Rules<'a>) -> Self {
        Self { rules, decoder, waiting: VecDeque::new(), active: Vec::new() }
    }

    /// Jobs start in the order that they are added.
    pub fn add(&mut self, label: Label, job: Job<'a>) {
        self.waiting.push_back((label, job));
    }

    pub fn has_room(&self) -> bool {
        self.waiting.len() + self.active.len() < self.rules.capacity.sentences
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.active.is_empty()
    }

    /// Takes every sentence a token or more further. Returns those that ended, each with its hypotheses, best first.
    pub fn step(&mut self) -> Result<Vec<(Label, Vec<Hypothesis>)>> {
        self.admit()?;
        let rules = &self.rules;
        let habits = || rules.habits.lock().unwrap_or_else(PoisonError::into_inner);
        let spare_rows =
            if rules.beams == 1 { (rules.capacity.free_rows / self.active.len().max(1)).saturating_sub(1) } else { 0 };
        let (mut feeds, mut guesses) = (Vec::new(), Vec::new());
        for (_, source, Sentence { job, live, .. }) in &mut self.active {
            let guessed = guess::guess(&live[0].said, job, &habits(), spare_rows);
            for beam in live {
                let tokens = [&beam.said[beam.past.len()..], &guessed].concat();
                feeds.push(Feed { source: &*source, past: &mut beam.past, tokens, scored: 1 + guessed.len() });
            }
            guesses.push(guessed);
        }
        let mut rows = self.decoder.step(&mut feeds)?;

        let mut rest = &mut rows[..];
        for ((_, _, sentence), guessed) in self.active.iter_mut().zip(guesses) {
            let own;
            (own, rest) = rest.split_at_mut(sentence.live.len() + guessed.len());
            match rules.beams {
                1 => sentence.follow(&guessed, own, rules, &mut habits()),
                _ => sentence.extend(own, rules),
            }
        }
        let ended = self.active.extract_if(.., |(_, _, sentence)| sentence.live.is_empty());
        Ok(ended.map(|(label, _, sentence)| (label, sentence.results())).collect())
    }

    fn admit(&mut self) -> Result<()> {
        let held: usize = self.active.iter().map(|(_, _, sentence)| sentence.job.source.len()).sum();
        let Capacity { sentences, batch_tokens, encoder_tokens, .. } = self.rules.capacity;
        let room = (batch_tokens / (1 + self.rules.beams)).saturating_sub(held).min(encoder_tokens);
        let totals = self.waiting.iter().scan(0, |total, (_, job)| {
            *total += job.source.len();
            Some(*total)
        });
        let count = totals.take(sentences - self.active.len()).take_while(|&total| total <= room).count();
        // A sentence longer than all the room still gets its turn.
        let count = count.max(usize::from(self.active.is_empty())).min(self.waiting.len());
        if count == 0 {
            return Ok(());
        }
        let jobs = self.waiting.iter().take(count);
        let openings: Vec<Opening> =
            jobs.map(|(_, job)| Opening { source: &job.source, extra_tokens: &job.extra_tokens }).collect();
        let sources = self.decoder.open(&openings)?;
        for (source, (label, job)) in sources.into_iter().zip(self.waiting.drain(..count)) {
            self.active.push((label, source, Sentence::new(job, &self.rules)));
        }
        Ok(())
    }
}
