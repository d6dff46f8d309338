//! Beam search as Transformers does it by default. One beam is greedy search.

use std::sync::atomic::AtomicBool;

use candle_core::Tensor;
use rayon::prelude::*;

use crate::error::{Result, check_cancel};
use crate::repetition::length_without_loop;

/// All that search knows of a network. Its rows are grouped by sentence, and every sentence has equally many.
pub trait Decoder {
    /// Gives each row its next token, and returns a row of logits for each.
    fn step(&mut self, tokens: &[u32]) -> Result<Tensor>;
    /// Goes on with these sentences and these rows, which may repeat. Both are numbered as in the last step.
    fn keep(&mut self, sentences: &[u32], rows: &[u32]) -> Result<()>;
}

pub struct Search<'a> {
    pub beams: usize,
    /// The target's language tag, which every output is forced to start with.
    pub tag: u32,
    pub end: u32,
    /// For each token, whether it may be chosen.
    pub allowed: &'a [bool],
}

/// What one sentence's output may be.
#[derive(Clone, Copy)]
pub struct Bounds {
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
    /// Without the tag and the end token.
    pub tokens: Vec<u32>,
    pub ending: Ending,
    /// The log-probability: summed while it lives, and per token once it has ended.
    score: f32,
}

struct Sentence {
    number: usize,
    bounds: Bounds,
    live: Vec<Hypothesis>,
    /// Best first.
    ended: Vec<Hypothesis>,
}

/// A row's likeliest next tokens and their log-probabilities, best first.
type Choices = Vec<(u32, f32)>;

/// A logit this far below the best adds nothing to an f32 sum, even over NLLB's vocabulary.
const NEGLIGIBLE: f32 = 30.0;

impl Search<'_> {
    /// The best hypothesis for each of the decoder's sentences, which leave the batch as they finish.
    pub fn run(&self, decoder: &mut dyn Decoder, bounds: &[Bounds], cancel: &AtomicBool) -> Result<Vec<Hypothesis>> {
        let mut best = vec![Hypothesis::default(); bounds.len()];
        let start = |(number, &bounds)| Sentence { number, bounds, live: vec![Hypothesis::default()], ended: vec![] };
        let mut active: Vec<Sentence> = bounds.iter().enumerate().map(start).collect();
        let mut tokens = vec![self.tag; active.len()];
        while !active.is_empty() {
            check_cancel(cancel)?;
            let logits = decoder.step(&tokens)?;
            let choices = (0..tokens.len()).into_par_iter().map(|row| Ok(self.choices(&logits.get(row)?.to_vec1()?)));
            let choices: Vec<Choices> = choices.collect::<Result<_>>()?;
            let rows_each = tokens.len() / active.len();
            let (mut sentences, mut rows) = (Vec::new(), Vec::new());
            tokens.clear();
            for (place, (mut sentence, choices)) in
                active.split_off(0).into_iter().zip(choices.chunks(rows_each)).enumerate()
            {
                let next = self.extend(&mut sentence, choices);
                if next.is_empty() {
                    let stuck = Hypothesis { ending: Ending::Limit, ..Hypothesis::default() };
                    best[sentence.number] = sentence.ended.into_iter().next().unwrap_or(stuck);
                    continue;
                }
                // A sentence that is short of live beams fills its rows with copies, which nothing reads.
                for &(beam, token) in next.iter().cycle().take(self.beams) {
                    rows.push((place * rows_each + beam) as u32);
                    tokens.push(token);
                }
                sentences.push(place as u32);
                active.push(sentence);
            }
            if !active.is_empty() {
                decoder.keep(&sentences, &rows)?;
            }
        }
        Ok(best)
    }

    fn choices(&self, logits: &[f32]) -> Choices {
        let count = 2 * self.beams;
        let mut best = Choices::with_capacity(count + 1);
        let mut worst = f32::NEG_INFINITY;
        for (token, (&logit, &is_allowed)) in logits.iter().zip(self.allowed).enumerate() {
            if logit > worst && is_allowed {
                best.insert(best.partition_point(|&(_, other)| other >= logit), (token as u32, logit));
                best.truncate(count);
                worst = best.get(count - 1).map_or(worst, |&(_, logit)| logit);
            }
        }
        // A lone beam is compared only with itself, so it needs no softmax.
        if self.beams > 1 {
            let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
            let sum: f32 =
                logits.iter().filter(|&&logit| logit > top - NEGLIGIBLE).map(|logit| (logit - top).exp()).sum();
            best.iter_mut().for_each(|(_, logit)| *logit -= top + sum.ln());
        }
        best
    }

    /// Adds a token to the sentence's beams. Returns the parent and token of each that lives on, or none when done.
    fn extend(&self, sentence: &mut Sentence, choices: &[Choices]) -> Vec<(usize, u32)> {
        let Sentence { bounds, live, ended, .. } = sentence;
        let parents = std::mem::take(live);
        let length = parents[0].tokens.len() + 1;
        // As in Transformers, the tag counts towards the length.
        let per_token = |score: f32| score / (length + 1) as f32;
        let mut candidates: Vec<(usize, u32, f32)> = (parents.iter().zip(choices).enumerate())
            .flat_map(|(beam, (parent, choices))| {
                choices.iter().map(move |&(token, gain)| (beam, token, parent.score + gain))
            })
            .filter(|&(_, token, _)| token != self.end || length > 1 || bounds.may_be_empty)
            .collect();
        candidates.sort_by(|one, other| other.2.total_cmp(&one.2));

        let mut next = Vec::new();
        for (rank, (beam, token, score)) in candidates.into_iter().take(2 * self.beams).enumerate() {
            let mut tokens = parents[beam].tokens.clone();
            match self.append(&mut tokens, token, bounds) {
                Some(ending) if rank < self.beams => ended.push(Hypothesis { tokens, ending, score: per_token(score) }),
                None if live.len() < self.beams => {
                    live.push(Hypothesis { tokens, score, ..Hypothesis::default() });
                    next.push((beam, token));
                }
                _ => {}
            }
        }
        // Each turn of a loop is very likely, so by score alone it would beat every sound translation.
        let is_loop = |hypothesis: &Hypothesis| hypothesis.ending == Ending::Loop;
        ended.sort_by(|one, other| is_loop(one).cmp(&is_loop(other)).then(other.score.total_cmp(&one.score)));
        ended.truncate(self.beams);
        let may_improve = |best: &Hypothesis| ended.iter().any(|other| per_token(best.score) > other.score);
        if ended.len() == self.beams && !live.first().is_some_and(may_improve) {
            next.clear();
        }
        next
    }

    /// Adds the token, and says why the hypothesis ends there, if it does.
    fn append(&self, tokens: &mut Vec<u32>, token: u32, bounds: &Bounds) -> Option<Ending> {
        if token == self.end {
            return Some(Ending::Natural);
        }
        tokens.push(token);
        if let Some(length) = bounds.source_copies.and_then(|copies| length_without_loop(tokens, copies)) {
            tokens.truncate(length);
            return Some(Ending::Loop);
        }
        (tokens.len() >= bounds.max_tokens).then_some(Ending::Limit)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering;

    use candle_core::Device;

    use super::*;
    use crate::Error;

    const END: u32 = 0;
    const TAG: u32 = 1;
    const TOKENS: usize = 40;
    const GUARDED: Bounds = Bounds { max_tokens: 20, may_be_empty: false, source_copies: Some(1) };

    /// From a sentence's number and its output so far, the probabilities of its next tokens.
    type Script<'a> = &'a dyn Fn(usize, &[u32]) -> Vec<(u32, f32)>;

    struct Scripted<'a> {
        script: Script<'a>,
        rows: Vec<(usize, Vec<u32>)>,
        batch_sizes: Vec<usize>,
    }

    impl Decoder for Scripted<'_> {
        fn step(&mut self, tokens: &[u32]) -> Result<Tensor> {
            self.batch_sizes.push(tokens.len());
            let mut logits = vec![vec![f32::NEG_INFINITY; TOKENS]; tokens.len()];
            for (((sentence, said), token), logits) in self.rows.iter_mut().zip(tokens).zip(&mut logits) {
                said.push(*token);
                for (token, probability) in (self.script)(*sentence, &said[1..]) {
                    logits[token as usize] = probability.ln();
                }
            }
            Ok(Tensor::new(logits, &Device::Cpu)?)
        }

        fn keep(&mut self, _: &[u32], rows: &[u32]) -> Result<()> {
            self.rows = rows.iter().map(|&row| self.rows[row as usize].clone()).collect();
            Ok(())
        }
    }

    fn run(beams: usize, count: usize, cancel: &AtomicBool, script: Script) -> Result<(Vec<Hypothesis>, Vec<usize>)> {
        let allowed: Vec<bool> = (0..TOKENS as u32).map(|token| token != TAG).collect();
        let mut decoder = Scripted { script, rows: (0..count).map(|n| (n, vec![])).collect(), batch_sizes: vec![] };
        let search = Search { beams, tag: TAG, end: END, allowed: &allowed };
        Ok((search.run(&mut decoder, &vec![GUARDED; count], cancel)?, decoder.batch_sizes))
    }

    fn best(beams: usize, script: Script) -> (Vec<u32>, Ending) {
        let best = run(beams, 1, &AtomicBool::new(false), script).unwrap().0.remove(0);
        (best.tokens, best.ending)
    }

    #[test]
    fn beams_find_what_greedy_misses() {
        let script: Script = &|_, said| match said {
            [] => vec![(2, 0.6), (3, 0.4)],
            [2] => vec![(4, 0.4), (5, 0.3), (6, 0.3)],
            [3] => vec![(7, 1.0)],
            _ => vec![(END, 1.0)],
        };
        assert_eq!(best(1, script).0, [2, 4]);
        assert_eq!(best(2, script).0, [3, 7]);
    }

    #[test]
    fn hypotheses_are_ranked_per_token() {
        let script: Script = &|_, said| match said {
            [] => vec![(2, 0.55), (3, 0.45)],
            [3] | [3, 4] | [3, 4, 5] => vec![(3 + said.len() as u32, 1.0)],
            _ => vec![(END, 1.0)],
        };
        assert_eq!(best(2, script).0, [3, 4, 5, 6]);
    }

    #[test]
    fn finished_sentences_leave_the_batch() {
        let script: Script = &|sentence, said| vec![(if said.len() > [2, 0, 1][sentence] { END } else { 5 }, 1.0)];
        let (found, batch_sizes) = run(1, 3, &AtomicBool::new(false), script).unwrap();
        assert_eq!(found.iter().map(|best| best.tokens.len()).collect::<Vec<_>>(), [3, 1, 2]);
        assert_eq!(batch_sizes, [3, 3, 2, 1]);
    }

    #[test]
    fn neither_a_banned_token_nor_silence_is_chosen() {
        assert_eq!(best(1, &|_, _| vec![(TAG, 0.6), (END, 0.3), (2, 0.1)]), (vec![2], Ending::Natural));
    }

    #[test]
    fn a_decoder_that_never_stops_is_bounded_and_flagged() {
        for beams in [1, 3] {
            assert_eq!(best(beams, &|_, said| vec![(2 + said.len() as u32, 1.0)]), ((2..22).collect(), Ending::Limit));
            assert_eq!(best(beams, &|_, said| vec![(2 + said.len() as u32 % 2, 1.0)]), (vec![2, 3], Ending::Loop));
            assert_eq!(best(beams, &|_, _| vec![(2, f32::NAN)]), (vec![], Ending::Limit));
        }
    }

    #[test]
    fn a_sound_beam_beats_a_likelier_loop() {
        let script: Script = &|_, said| match said {
            [] => vec![(2, 0.7), (3, 0.3)],
            [3] => vec![(END, 1.0)],
            _ => vec![(2, 1.0)],
        };
        assert_eq!(best(2, script), (vec![3], Ending::Natural));
    }

    #[test]
    fn cancelling_stops_before_the_next_step() {
        let cancel = AtomicBool::new(false);
        let result = run(1, 1, &cancel, &|_, _| {
            assert!(!cancel.swap(true, Ordering::Relaxed));
            vec![(2, 1.0)]
        });
        assert!(matches!(result, Err(Error::Cancelled)));
    }
}
