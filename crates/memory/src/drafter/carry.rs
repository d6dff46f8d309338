//! Choices that come from the source itself: numbers, marks, and words respelled by the learned sound changes.

use unicode_normalization::char::is_combining_mark;

use super::Drafter;
use super::choices::Choice;
use super::features::Feature;
use crate::lexicon::{Kind, sound};
use crate::script::block;

/// The chance that an unknown word stays itself, sound changes aside.
const COGNATE_SHARE: f32 = 0.4;
/// How much likelier a spelling is for being one of the team's words.
const USED_ODDS: f32 = 4.0;
/// A word seen more often than this is known well enough without its spelling.
const RARE: f32 = 4.0;

impl Drafter<'_> {
    /// Adds what the source token itself offers to the `learned` choices that start with it.
    pub(super) fn carry(&mut self, place: usize, learned: &mut Vec<Choice>) {
        let (token, seen) = (self.tokens[place], self.glosses[place].occurrences);
        let entry = self.terms.iter().find(|(term, _)| term.contains(&place)).map(|(_, entry)| *entry);
        let is_listed = learned.iter().any(|choice| choice.source.len() == 1 && choice.written.is_some());
        if is_listed || entry.is_some_and(|entry| entry.is_binding()) {
            return;
        }
        let is_rendered = learned.iter().any(|choice| choice.source.len() == 1 && !choice.words.is_empty());
        let unexplained = if is_rendered { (1.0 + seen).recip() } else { 1.0 };
        let spellings = match token.kind {
            _ if is_rendered && seen > RARE => return,
            Kind::Letters => self.respelled(token.span.of(self.text)),
            Kind::Number => vec![(self.in_teams_digits(token.span.of(self.text)), 1.0)],
            Kind::Joint | Kind::Punctuation => vec![(self.mark(place).to_owned(), 1.0)],
        };
        for (text, chance) in spellings {
            let words = self.wording.intern(&text);
            if entry.is_some_and(|entry| entry.forbids(&words)) {
                continue;
            }
            let share = chance * unexplained * if token.kind == Kind::Letters { COGNATE_SHARE } else { 1.0 };
            for &word in &words {
                *self.glosses[place].chances.entry(word).or_default() += share;
            }
            if !learned.iter().any(|choice| choice.source.len() == 1 && choice.words == words) {
                let mut choice = Choice::assumed(place..place + 1, words, share);
                if token.kind == Kind::Letters {
                    choice.measures[Feature::Respelled] = 1.0;
                } else {
                    choice.written = Some(text);
                }
                learned.push(choice);
            }
        }
        if !learned.iter().any(|choice| choice.source.len() == 1) {
            learned.push(Choice::assumed(place..place + 1, Vec::new(), 1.0));
        }
    }

    /// The likeliest spellings of a word in the target language, with the team's own words favoured.
    fn respelled(&self, word: &str) -> Vec<(String, f32)> {
        let memory = self.memory;
        let Some(first) = word.chars().next() else { return Vec::new() };
        if block(first) != memory.source_block() {
            // A word in a third script, such as an acronym, is quoted in the translation too.
            return vec![(word.to_owned(), 1.0)];
        }
        let (own, wanted) = (block(first), memory.target_block());
        let is_indic = |block: u32| (0x900..0xE00).contains(&(block << 7));
        if own != wanted && !(is_indic(own) && is_indic(wanted)) {
            return Vec::new();
        }
        let moved = |letter: char| match char::from_u32(wanted << 7 | sound(letter) & 0x7F) {
            Some(moved)
                if block(letter) == own && own != wanted && (moved.is_alphabetic() || is_combining_mark(moved)) =>
            {
                moved
            }
            _ => letter,
        };
        let mut spellings = memory.sound_changes.spellings(word, moved);
        for (spelling, chance) in &mut spellings {
            let is_used = self.wording.lexicon.find(spelling).is_some_and(|word| memory.fluency.times(&[word]) > 0);
            *chance *= if is_used { USED_ODDS } else { 1.0 };
            if *spelling == halma_text::folded(word) {
                word.clone_into(spelling);
            } else if first.is_uppercase() {
                *spelling = super::spell::capitalised(spelling);
            }
        }
        spellings.sort_by(|one, other| other.1.total_cmp(&one.1));
        spellings.truncate(3);
        let total: f32 = spellings.iter().map(|(_, chance)| chance).sum();
        spellings.into_iter().map(|(spelling, chance)| (spelling, chance / total)).collect()
    }

    /// In the digits of the team's last number.
    fn in_teams_digits(&self, number: &str) -> String {
        let lexicon = self.wording.lexicon;
        let mut recent = self.memory.corpus.before(self.now).take(200).flat_map(|pair| &pair.target);
        let last = recent.find(|&&word| lexicon.kind(word) == Kind::Number);
        let value = |digit: char| char::from_u32(sound(digit))?.to_digit(10);
        let zero = last
            .and_then(|&word| lexicon.spelling(word).chars().next())
            .and_then(|digit| Some(u32::from(digit) - value(digit)?));
        number.chars().map(|digit| (|| char::from_u32(zero? + value(digit)?))().unwrap_or(digit)).collect()
    }

    fn mark(&self, place: usize) -> &str {
        let (source, target) = (&self.memory.source, &self.memory.target);
        let spelling = |place: usize| self.tokens[place].span.of(self.text);
        let joins_next = self.tokens.get(place + 1).is_some_and(|next| !next.kind.is_mark())
            && self.space_before(place + 1).is_empty();
        let ends_sentence = spelling(place) == source.full_stop
            && !joins_next
            && !place.checked_sub(1).is_some_and(|previous| source.abbreviations.contains(spelling(previous)));
        if ends_sentence && !target.full_stop.is_empty() { &target.full_stop } else { spelling(place) }
    }
}
