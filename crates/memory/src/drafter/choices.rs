//! The ways to render the words from one place on, each with a score in log units.

use std::ops::Range;

use super::Drafter;
use crate::glossary::Entry;
use crate::lexicon::{Kind, Word};
use crate::phrases::{Rendering, renderings};

const LONGEST_PHRASE: usize = 5;
const STRENGTH_WEIGHT: f32 = 0.5;
const LEAST_STRENGTH: f32 = 0.05;
/// Every other part of a score is a cost, so without this the shortest draft would win.
const WORD_REWARD: f32 = 1.0;
/// Lets a term of several words beat its words taken one by one.
const TERM_REWARD: f32 = 3.0;
const CARRIED_SCORE: f32 = -1.0;

#[derive(Clone)]
pub(super) struct Choice {
    pub source: Range<usize>,
    pub text: String,
    pub words: Vec<Word>,
    pub score: f32,
    /// Wording from a pair or a term, rather than a copy of the source or nothing.
    pub is_known: bool,
}

impl Drafter<'_> {
    /// Choices that start where `rest` starts and end within it.
    pub(super) fn choices(&self, rest: Range<usize>) -> Vec<Choice> {
        let start = rest.start;
        let terms = self.terms.iter().filter(|(place, _)| place.start >= start && place.end <= rest.end);
        let end = match terms.clone().find(|(_, entry)| entry.is_binding()) {
            Some((place, entry)) if place.start == start => {
                return self.listed(place.clone(), entry).into_iter().collect();
            }
            Some((place, _)) => place.start,
            None => rest.end,
        };

        let mut choices = Vec::new();
        let is_wording = |place: &usize| matches!(self.tokens[*place].kind, Kind::Letters | Kind::Joint);
        let starts_phrase = self.tokens[start].kind == Kind::Letters;
        for last in (start..end).take(LONGEST_PHRASE).take_while(|place| starts_phrase && is_wording(place)) {
            if self.tokens[last].kind == Kind::Letters {
                let allowed = |rendering: &Rendering| {
                    !terms.clone().any(|(place, entry)| place.start <= last && entry.forbids(&rendering.words))
                };
                let found = renderings(&self.memory.corpus, &self.words[start..=last]);
                choices.extend(found.into_iter().filter(allowed).map(|found| self.learned(start..last + 1, found)));
            }
        }
        for (length, entry) in self.memory.glossary.starting(&self.words[start..end]) {
            if !choices.iter().any(|choice| choice.is_known && choice.source.len() == length) {
                choices.extend(self.listed(start..start + length, entry));
            }
        }
        if !choices.iter().any(|choice| choice.is_known && choice.source.len() == 1) {
            choices.push(self.carried(start));
        }
        choices
    }

    fn learned(&self, source: Range<usize>, rendering: Rendering) -> Choice {
        let Rendering { words, share, strength, .. } = rendering;
        let score = share.ln()
            + STRENGTH_WEIGHT * source.len() as f32 * (strength + LEAST_STRENGTH).ln()
            + WORD_REWARD * words.len() as f32;
        Choice {
            source,
            text: self.memory.corpus.target.lexicon.spell(&words),
            is_known: !words.is_empty(),
            words,
            score,
        }
    }

    /// A term counts as a phrase that was always rendered one way.
    fn listed(&self, source: Range<usize>, entry: &Entry) -> Option<Choice> {
        let (text, words) = entry.preferred.first()?;
        let score = WORD_REWARD * source.len() as f32 + TERM_REWARD * (source.len() - 1) as f32;
        Some(Choice { source, text: text.clone(), words: words.to_vec(), score, is_known: true })
    }

    /// A number, a punctuation mark or an unknown word, taken over from the source.
    fn carried(&self, place: usize) -> Choice {
        let (source, target) = (&self.memory.source, &self.memory.target);
        let spelling = |place: usize| self.tokens[place].span.of(self.text);
        let ends_sentence = || {
            let joins_next = self.tokens.get(place + 1).is_some_and(|next| !next.kind.is_mark())
                && self.space_before(place + 1).is_empty();
            !joins_next
                && !place.checked_sub(1).is_some_and(|previous| source.abbreviations.contains(spelling(previous)))
        };
        let text = match spelling(place) {
            word if self.tokens[place].kind == Kind::Letters && !self.suits_target_script(word) => "",
            mark if mark == source.full_stop && !target.full_stop.is_empty() && ends_sentence() => &target.full_stop,
            other => other,
        };
        let words = self.memory.corpus.target.lexicon.read(text).iter().map(|token| token.word).collect();
        Choice { source: place..place + 1, text: text.to_owned(), words, score: CARRIED_SCORE, is_known: false }
    }

    fn suits_target_script(&self, word: &str) -> bool {
        let (source, target) = (&self.memory.source.script, &self.memory.target.script);
        if !source.is_empty() && !target.is_empty() {
            return source == target;
        }
        // A plain profile names no script, so the team's latest translation shows it.
        let block = |letter: char| u32::from(letter) >> 7;
        let Some((pair, first)) = self.memory.corpus.newest().zip(word.chars().next()) else { return true };
        let letters = pair.target_text.chars().filter(|letter| letter.is_alphabetic());
        letters.clone().filter(|&letter| block(letter) == block(first)).count() * 2 > letters.count()
    }
}
