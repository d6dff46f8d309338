//! One source sentence, looked up once and then drafted, completed and explained.

use std::cell::OnceCell;

use halma_text::first_word;

use crate::drafter::{Drafter, Explained};
use crate::{Basis, Draft, Memory};

/// From this score up, mending a match gives a better draft than translating phrase by phrase.
const CLOSE_MATCH: u8 = 75;

pub struct Sentence<'a> {
    memory: &'a Memory,
    source: &'a str,
    hints: &'a [String],
    drafter: OnceCell<Drafter<'a>>,
    matched: OnceCell<Option<Draft>>,
}

impl Memory {
    /// `hints` are a model's translations of the source, best first, which drafts then draw on.
    pub fn sentence<'a>(&'a self, source: &'a str, hints: &'a [String]) -> Sentence<'a> {
        Sentence { memory: self, source, hints, drafter: OnceCell::new(), matched: OnceCell::new() }
    }
}

impl<'a> Sentence<'a> {
    fn drafter(&self) -> &Drafter<'a> {
        self.drafter.get_or_init(|| Drafter::new(self.memory, self.source, self.hints, self.memory.corpus.next_slot()))
    }

    /// An exact match, or a close one mended.
    pub fn matched(&self) -> Option<&Draft> {
        let find = || match self.memory.closest(self.source, CLOSE_MATCH, 1).pop()? {
            (slot, 100) => Some(Draft { text: self.memory.corpus.pair(slot).target_text.clone(), basis: Basis::Exact }),
            (slot, score) => Some(Draft { text: self.drafter().mend(slot)?, basis: Basis::Fuzzy(score) }),
        };
        self.matched.get_or_init(find).as_ref()
    }

    /// `None` when neither a pair nor a term says anything about the sentence: a copy of the source is not a draft.
    pub fn draft(&self) -> Option<Draft> {
        let hint = || Some(Draft { text: self.hint()?, basis: Basis::Hint });
        let composed = || Some(Draft { text: self.drafter().compose()?, basis: Basis::Words });
        self.matched().cloned().or_else(|| self.is_reworked().then(composed).flatten()).or_else(hint)
    }

    fn hint(&self) -> Option<String> {
        Some(self.memory.corrected(self.source, self.hints.first()?))
    }

    fn is_reworked(&self) -> bool {
        self.hints.is_empty() || self.memory.pays_to_rework(self.drafter().hint_disorder())
    }

    /// Words and phrases that the translation is likely to have, each with its chance. A binding term or a correction
    /// has 1. While the memory reworks a model's translations, it lists only those: a second opinion is worth more to
    /// it than an echo.
    pub fn likely_phrases(&self) -> Vec<(String, f32)> {
        let mut phrases = self.drafter().likely_phrases();
        phrases.retain(|(_, chance)| *chance >= 1.0 || !self.memory.pays_to_rework(0.0));
        phrases
    }

    /// What is likeliest to follow `typed`, which may stop anywhere. `passed_over` are earlier offers that she saw and
    /// typed on past, each with what was typed before it.
    pub fn complete(&self, typed: &str, passed_over: &[String]) -> Option<String> {
        self.complete_if(typed, passed_over, |_| true)
    }

    /// Gives up early if its first word, which is quick to find, is not `wanted`.
    fn complete_if(&self, typed: &str, passed_over: &[String], mut wanted: impl FnMut(&str) -> bool) -> Option<String> {
        let whole =
            self.matched().map(|draft| draft.text.clone()).or_else(|| (!self.is_reworked()).then(|| self.hint())?);
        let rest = match whole.as_ref().and_then(|whole| whole.strip_prefix(typed)) {
            Some(rest) => rest.to_owned(),
            None if !self.drafter().knows_wording() => return None,
            None => {
                let begun =
                    self.drafter().begin(typed, passed_over).filter(|begun| wanted(&begun.text()[typed.len()..]))?;
                self.drafter().finish(begun).split_off(typed.len())
            }
        };
        Some(rest).filter(|rest| !rest.is_empty())
    }

    /// The words of a translation, be it a draft or her own.
    pub fn explain(&self, translation: &str) -> Vec<Explained> {
        let mut words = self.drafter().explain(translation);
        if self.matched().is_some_and(|draft| draft.basis == Basis::Exact && draft.text == translation) {
            words.iter_mut().for_each(|word| word.is_unsure = false);
        }
        words
    }

    /// The keys that a typist presses to write `translation` from nothing. A character, a backspace, taking the
    /// completion's next word and taking all of it cost one each.
    pub fn keystrokes(&self, translation: &str) -> usize {
        let (mut done, mut keys, mut passed_over) = (0, 0, Vec::new());
        while let Some(next) = translation[done..].chars().next() {
            let (typed, wanted) = translation.split_at(done);
            let judge = |word: &str| {
                let right = word.chars().zip(wanted.chars()).take_while(|(one, other)| one == other).count();
                (right, word.chars().count() - right)
            };
            let mut shown = String::new();
            let may_help = |word: &str| {
                shown = format!("{typed}{word}");
                matches!(judge(word), (right, wrong) if wrong == 0 || right > wrong + 1)
            };
            let offer = self.complete_if(typed, &passed_over, may_help).unwrap_or_default();
            let word = first_word(&offer);
            let (right, wrong) = judge(word);
            let (gained, cost) = match () {
                () if !offer.is_empty() && wanted.starts_with(&offer) => (offer.len(), 1),
                () if right > wrong + 1 => (word.chars().take(right).map(char::len_utf8).sum(), 1 + wrong),
                () => (next.len_utf8(), 1),
            };
            if gained == next.len_utf8() && !next.is_whitespace() {
                passed_over.push(shown);
            } else {
                passed_over.clear();
            }
            (done, keys) = (done + gained, keys + cost);
        }
        keys
    }
}
