//! For each word of a translation: where it came from, what else could stand there, and whether to doubt it.

use halma_text::Span;

use super::Drafter;
use super::search::highest;
use super::spell::Page;
use crate::lexicon::{Kind, Word};

/// A word expected fewer times than this is unsure.
const LEAST_SURE: f32 = 0.2;
const ALTERNATIVES: usize = 6;
const WEAKEST_LINK: f32 = 0.1;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explained {
    pub span: Span,
    pub source: Option<Span>,
    /// Other renderings of that source word, likeliest first.
    pub alternatives: Vec<String>,
    pub is_unsure: bool,
}

impl Drafter<'_> {
    pub fn explain(&self, text: &str) -> Vec<Explained> {
        let tokens = self.wording.read(text);
        let shapes: Vec<_> = tokens.iter().map(|token| token.shape).collect();
        let links = self.links_to(&shapes);
        let words = tokens.iter().enumerate().filter(|(_, token)| !token.kind.is_mark());
        let explained = words.map(|(place, token)| {
            let own = links.iter().filter(|link| link.to() == place && link.strength() >= WEAKEST_LINK);
            let from = highest(own.map(|link| (link.strength(), link.from())));
            let is_term = self.terms.iter().any(|(_, entry)| entry.is_used_in(&[token.word]));
            let is_attested = self.memory.fluency.times(&[token.word]) > 0;
            let is_sure =
                is_term || token.kind == Kind::Number || is_attested && self.expected(token.word) >= LEAST_SURE;
            Explained {
                span: token.span,
                source: from.map(|from| self.tokens[from].span),
                alternatives: from.map(|from| self.alternatives(from, token.word)).unwrap_or_default(),
                is_unsure: !is_sure,
            }
        });
        explained.collect()
    }

    pub fn likely_phrases(&self) -> Vec<(String, f32)> {
        let spell = |words: &[Word]| self.wording.lexicon.spell(words);
        let terms = self.terms.iter().filter_map(|(_, entry)| Some((entry.preferred.first()?.0.clone(), 1.0)));
        let corrections = self.words.iter().filter_map(|word| self.memory.corrections.get(word));
        let likely = self
            .expected
            .iter()
            .filter(|&(&word, &times)| times >= LEAST_SURE && self.wording.kind(word) == Kind::Letters);
        let words = likely.map(|(&word, times)| (self.wording.spelling(word).to_owned(), times.min(0.9)));
        terms.chain(corrections.map(|correction| (spell(&correction.right), 1.0))).chain(words).collect()
    }

    fn alternatives(&self, from: usize, used: Word) -> Vec<String> {
        let mut choices: Vec<_> =
            self.stretches.iter().flatten().filter(|choice| choice.source == (from..from + 1)).collect();
        // A rendering with spare words around it would double those that the translation already has.
        let gloss = &self.glosses[from].chances;
        choices.retain(|choice| {
            let is_own = |word: &Word| gloss.get(word).is_some_and(|&chance| chance >= choice.share / 4.0);
            let is_wording = |&word: &Word| self.wording.kind(word) != Kind::Punctuation;
            !choice.words.is_empty()
                && !choice.words.contains(&used)
                && choice.words.iter().all(|word| is_own(word) && is_wording(word))
        });
        choices.sort_by(|one, other| other.share.total_cmp(&one.share));
        let spell = |choice| self.spell(Page::continuing(String::new()), &[choice]);
        choices.into_iter().take(ALTERNATIVES).map(spell).collect()
    }
}
