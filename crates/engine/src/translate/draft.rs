//! A text's translation while its parts arrive.

use super::{Candidate, Translation};
use crate::repetition::{LOOP_COPIES, most_copies};
use crate::search::{Ending, Hypothesis, Job};
use crate::tokenizer::{Piece, Tokenizer, WORD_START};

pub struct Draft {
    typed: String,
    parts: Vec<Part>,
    waiting: usize,
    /// All but the texts.
    flags: Translation,
}

#[derive(Default)]
struct Part {
    /// The source's letters behind each `<unk>` that is still to be said.
    unknown: Vec<String>,
    /// How many bytes of its text were typed already.
    typed_bytes: usize,
    may_be_empty: bool,
    /// Best first.
    renderings: Vec<Rendering>,
}

#[derive(Default)]
struct Rendering {
    /// Each token's text and log-probability.
    tokens: Vec<(String, f32)>,
    score: f32,
    /// How much the score counts: nothing for text that the model did not write.
    weight: f32,
}

impl Draft {
    pub fn new(typed: &str) -> Self {
        Self { typed: typed.to_owned(), parts: Vec::new(), waiting: 0, flags: Translation::default() }
    }

    pub fn add_text(&mut self, text: &str) {
        let rendering = Rendering { tokens: vec![(text.to_owned(), 0.0)], ..Rendering::default() };
        self.parts.push(Part { renderings: vec![rendering], ..Part::default() });
    }

    /// Adds a part for the model to fill, and returns its number.
    pub fn add_job(&mut self, source: &[Piece], job: &Job) -> usize {
        let unknown: Vec<String> = source.iter().filter_map(|piece| piece.unknown.clone()).collect();
        for letter in unknown.iter().flat_map(|letters| letters.chars()) {
            if !letter.is_whitespace() && !self.flags.unknown_letters.contains(&letter) {
                self.flags.unknown_letters.push(letter);
            }
        }
        let (typed_bytes, may_be_empty) = (job.unfinished.replace(WORD_START, " ").len(), job.bounds.may_be_empty);
        self.parts.push(Part { unknown, typed_bytes, may_be_empty, renderings: Vec::new() });
        self.waiting += 1;
        self.parts.len() - 1
    }

    pub fn fill(&mut self, part: usize, found: &[Hypothesis], tokenizer: &Tokenizer) {
        let Part { unknown, typed_bytes, may_be_empty, renderings } = &mut self.parts[part];
        for Hypothesis { tokens, log_probabilities, score, .. } in found {
            let (mut texts, mut typed_bytes) =
                (tokenizer.spell(tokens, unknown.iter().map(String::as_str)), *typed_bytes);
            let mut log_probabilities = log_probabilities.clone();
            for (text, log_probability) in texts.iter_mut().zip(&mut log_probabilities) {
                let typed = text.drain(..text.floor_char_boundary(typed_bytes)).as_str().len();
                typed_bytes -= typed;
                if typed > 0 && text.is_empty() {
                    *log_probability = 0.0;
                }
            }
            let tokens: Vec<_> = texts.into_iter().zip(log_probabilities).collect();
            renderings.push(Rendering { weight: tokens.len() as f32 + 2.0, tokens, score: *score });
        }
        let text: String = renderings[0].tokens.iter().map(|(text, _)| text.as_str()).collect();
        let words: Vec<&str> = text.split_whitespace().collect();
        self.flags.cut_short |= found[0].ending == Ending::Limit || (words.is_empty() && !*may_be_empty);
        self.flags.looped |= found[0].ending == Ending::Loop || most_copies(&words) >= LOOP_COPIES;
        self.waiting -= 1;
    }

    /// The translation, once no part is waiting.
    pub fn finished(&self) -> Option<Translation> {
        if self.waiting > 0 {
            return None;
        }
        let mut candidates: Vec<Candidate> = Vec::new();
        for rank in 0..self.parts.iter().map(|part| part.renderings.len()).fold(1, usize::max) {
            let candidate = self.candidate(rank);
            if candidates.iter().all(|better| better.text != candidate.text) {
                candidates.push(candidate);
            }
        }
        Some(Translation { text: candidates[0].text.clone(), candidates, ..self.flags.clone() })
    }

    /// Joins each part's rendering of this rank, or its best, with single spaces between words.
    fn candidate(&self, rank: usize) -> Candidate {
        let (mut text, mut gap) = (self.typed.clone(), None);
        let mut confidences = vec![1.0; text.split_whitespace().count()];
        let (mut score, mut weight, mut unspent) = (0.0, 0.0, 0.0_f32);
        for rendering in self.parts.iter().map(|part| part.renderings.get(rank).unwrap_or(&part.renderings[0])) {
            (score, weight) = (score + rendering.score * rendering.weight, weight + rendering.weight);
            for (token, log_probability) in &rendering.tokens {
                // A token that is only a space counts towards the word after it.
                unspent += log_probability;
                for letter in token.chars() {
                    if letter.is_whitespace() {
                        gap = Some(if letter == '\n' || gap == Some('\n') { '\n' } else { ' ' });
                        continue;
                    }
                    let is_in_word = text.ends_with(|last: char| !last.is_whitespace());
                    let gap = gap.take().filter(|_| is_in_word);
                    if gap.is_some() || !is_in_word {
                        confidences.push(1.0);
                    }
                    text.extend(gap.into_iter().chain([letter]));
                    let last = confidences.len() - 1;
                    confidences[last] *= std::mem::take(&mut unspent).exp();
                }
            }
        }
        Candidate { text, score: score / f32::max(weight, 1.0), confidences }
    }
}
