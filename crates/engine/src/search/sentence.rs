//! One sentence's beams. They grow as in Transformers' default beam search, and one beam is greedy search.

use super::guess::Habits;
use super::{Ending, Hypothesis, Job, Rules, Slot};
use crate::repetition::length_without_loop;
use crate::tokenizer::WORD_START;

/// Scores are passed over this many at a time, when none of them is among the best so far.
const CHUNK: usize = 32;

pub struct Sentence<'a> {
    pub job: Job<'a>,
    /// None once the sentence is done.
    pub live: Vec<Beam>,
    /// Best first.
    ended: Vec<Hypothesis>,
}

#[derive(Clone, Default)]
pub struct Beam {
    /// The opening, the typed tokens and those chosen since.
    pub said: Vec<u32>,
    /// The decoder's slots for the first of them.
    pub past: Vec<Slot>,
    log_probabilities: Vec<f32>,
    /// How many bytes of the job's unfinished word are spelled.
    spelled: usize,
    score: f32,
}

#[derive(Clone, Copy)]
struct Choice {
    beam: usize,
    token: u32,
    log_probability: f32,
    score: f32,
}

impl<'a> Sentence<'a> {
    pub fn new(job: Job<'a>, rules: &Rules) -> Self {
        let said = [&rules.opening[..], &job.typed[..]].concat();
        Self { job, live: vec![Beam { said, ..Beam::default() }], ended: Vec::new() }
    }

    /// Best first, and never empty.
    pub fn results(self) -> Vec<Hypothesis> {
        if self.ended.is_empty() {
            vec![Hypothesis { ending: Ending::Limit, ..Hypothesis::default() }]
        } else {
            self.ended
        }
    }

    /// Takes the scores after the lone beam and after each guessed token, for as long as the guesses were right.
    pub fn follow(&mut self, guessed: &[u32], rows: &mut [Vec<f32>], rules: &Rules, habits: &mut Habits) {
        for (place, row) in rows.iter_mut().enumerate() {
            self.extend(std::slice::from_mut(row), rules);
            let Some((&token, before)) = self.live.first().and_then(|beam| beam.said.split_last()) else { return };
            before.last_chunk().into_iter().for_each(|&before| habits.note(before, token));
            if guessed.get(place) != Some(&token) {
                break;
            }
        }
        let Beam { said, past, .. } = &mut self.live[0];
        past.truncate(said.len() - 1);
    }

    /// Adds a token to each beam, given a row of log-probabilities for each.
    pub fn extend(&mut self, rows: &mut [Vec<f32>], rules: &Rules) {
        let parents = std::mem::take(&mut self.live);
        let length = parents[0].log_probabilities.len() + 1;
        // As in Transformers, the tag counts towards the length.
        let per_token = |score: f32| score / (length + rules.opening.len() - 1) as f32;
        let choices = parents
            .iter()
            .zip(rows)
            .enumerate()
            .flat_map(|(number, (beam, row))| self.choices(number, beam, row, rules));
        let mut choices: Vec<Choice> = choices.collect();
        choices.sort_by(|one, other| other.score.total_cmp(&one.score));

        for (rank, choice) in choices.into_iter().take(2 * rules.beams).enumerate() {
            if rank >= rules.beams && self.live.len() == rules.beams {
                break;
            }
            let mut beam = Beam { score: choice.score, ..parents[choice.beam].clone() };
            match self.append(&mut beam, choice, rules) {
                Some(ending) if rank < rules.beams => {
                    let Beam { mut said, log_probabilities, score, .. } = beam;
                    let tokens = said.split_off(said.len() - log_probabilities.len());
                    self.ended.push(Hypothesis { tokens, log_probabilities, ending, score: per_token(score) });
                }
                Some(_) => {}
                None => self.live.push(beam),
            }
        }
        // Each turn of a loop is very likely, so by score alone it would beat every sound translation.
        let is_loop = |hypothesis: &Hypothesis| hypothesis.ending == Ending::Loop;
        self.ended.sort_by(|one, other| is_loop(one).cmp(&is_loop(other)).then(other.score.total_cmp(&one.score)));
        self.ended.truncate(rules.beams);
        let may_improve = |best: &Beam| self.ended.iter().any(|other| per_token(best.score) > other.score);
        if self.ended.len() == rules.beams && (rules.beams == 1 || !self.live.first().is_some_and(may_improve)) {
            self.live.clear();
        }
    }

    /// A beam's best next tokens, after its bias and what it must spell.
    fn choices(&self, number: usize, beam: &Beam, row: &mut [f32], rules: &Rules) -> Vec<Choice> {
        let (Job { extra_tokens, unfinished, bias, bounds, .. }, shortlist) = (&self.job, &rules.shortlist);
        let tokens = || shortlist.tokens.iter().chain(extra_tokens);
        let column = |token: u32| {
            let extra = || extra_tokens.binary_search(&token).ok().map(|place| shortlist.tokens.len() + place);
            shortlist.columns.get(&token).copied().or_else(extra)
        };
        let rest = unfinished.get(beam.spelled..).unwrap_or_default();
        if !rest.is_empty() {
            let fits = |token: u32| match rules.pieces.piece(token) {
                // After a typed space, the sentence may also be over.
                _ if token == rules.end => rest.chars().eq([WORD_START]),
                piece => token != rules.unknown && (piece.starts_with(rest) || rest.starts_with(piece)),
            };
            row.iter_mut()
                .zip(tokens())
                .filter(|(_, token)| !fits(**token))
                .for_each(|(value, _)| *value = f32::NEG_INFINITY);
        }
        if let Some(end) = column(rules.end).filter(|_| beam.log_probabilities.is_empty() && !bounds.may_be_empty) {
            row[end] = f32::NEG_INFINITY;
        }
        let mut amounts = Vec::new();
        bias.iter().for_each(|bias| bias(&beam.said[rules.opening.len()..], &mut amounts));
        let mut unbiased = Vec::new();
        for (column, amount) in amounts.into_iter().filter_map(|(token, amount)| Some((column(token)?, amount))) {
            unbiased.push((column, row[column]));
            row[column] += amount;
        }
        let choice = |(column, value): (usize, f32)| Choice {
            beam: number,
            token: tokens().nth(column).copied().unwrap_or(rules.end),
            log_probability: unbiased.iter().find(|(biased, _)| *biased == column).map_or(value, |(_, own)| *own),
            score: beam.score + value,
        };
        best(row, 2 * rules.beams).into_iter().map(choice).collect()
    }

    /// Adds the token, and says why the hypothesis ends there, if it does.
    fn append(&self, beam: &mut Beam, choice: Choice, rules: &Rules) -> Option<Ending> {
        if choice.token == rules.end {
            return Some(Ending::Natural);
        }
        beam.said.push(choice.token);
        beam.log_probabilities.push(choice.log_probability);
        beam.spelled += rules.pieces.piece(choice.token).len();
        // What she typed is neither a loop nor too long.
        if beam.spelled <= self.job.unfinished.len() && !self.job.unfinished.is_empty() {
            return None;
        }
        let first = beam.said.len() - beam.log_probabilities.len();
        if let Some(length) =
            self.job.bounds.source_copies.and_then(|copies| length_without_loop(&beam.said[first..], copies))
        {
            beam.said.truncate(first + length);
            beam.log_probabilities.truncate(length);
            return Some(Ending::Loop);
        }
        (beam.log_probabilities.len() >= self.job.bounds.max_tokens).then_some(Ending::Limit)
    }
}

/// The places of the largest finite values, and those values, largest first.
fn best(values: &[f32], count: usize) -> Vec<(usize, f32)> {
    let (mut best, mut worst) = (Vec::<(usize, f32)>::with_capacity(count + 1), f32::NEG_INFINITY);
    for (first, chunk) in (0..).step_by(CHUNK).zip(values.chunks(CHUNK)) {
        // Without an early exit, this vectorises.
        if !chunk.iter().fold(false, |any, &value| any | (value > worst)) {
            continue;
        }
        for (place, &value) in (first..).zip(chunk) {
            if value > worst && value.is_finite() {
                best.insert(best.partition_point(|&(_, other)| other >= value), (place, value));
                best.truncate(count);
                worst = best.get(count - 1).map_or(worst, |&(_, value)| value);
            }
        }
    }
    best
}
