//! Holds the choices to the glossary and to the translator's newest corrections.

use std::ops::Range;

use super::Drafter;
use super::choices::Choice;
use crate::glossary::Entry;
use crate::lexicon::Word;

impl Drafter<'_> {
    /// Takes out the choices that go against a term, and adds the terms' own.
    pub(super) fn follow_terms(&mut self, start: usize, choices: &mut Vec<Choice>) {
        for choice in choices.iter_mut() {
            for correction in
                self.words[choice.source.clone()].iter().filter_map(|word| self.memory.corrections.get(word))
            {
                correction.apply(&mut choice.words);
            }
        }
        choices.retain(|choice| {
            let mut touched = self.terms.iter().filter(|(term, _)| overlap(term, &choice.source));
            touched.all(|(term, entry)| {
                let is_whole = choice.source.start <= term.start && term.end <= choice.source.end;
                !entry.forbids(&choice.words) && (!entry.is_binding() || is_whole && entry.is_used_in(&choice.words))
            })
        });
        for (length, entry) in self.memory.glossary.starting(&self.words[start..]).collect::<Vec<_>>() {
            let source = start..start + length;
            let is_learned = choices.iter().any(|choice| choice.is_known && choice.source == source);
            let mut binding = self.terms.iter().filter(|(term, entry)| entry.is_binding() && overlap(term, &source));
            if !is_learned && binding.all(|(term, _)| *term == source) && !entry.preferred.is_empty() {
                choices.retain(|choice| choice.is_known || choice.source != source);
                self.list(source, entry, choices);
            }
        }
    }

    /// A term counts as a phrase that was always rendered one way.
    fn list(&mut self, source: Range<usize>, entry: &Entry, choices: &mut Vec<Choice>) {
        let (text, words) = &entry.preferred[0];
        for gloss in &mut self.glosses[source.clone()] {
            gloss.chances.extend(words.iter().map(|&word| (word, 1.0)));
        }
        choices.push(Choice {
            written: Some(text.clone()),
            is_known: true,
            ..Choice::assumed(source, words.to_vec(), 1.0)
        });
    }

    /// Whether a whole translation has every binding term, and nothing forbidden or since corrected.
    pub(super) fn follows_terms(&self, words: &[Word]) -> bool {
        let mut corrections = self.words.iter().filter_map(|word| self.memory.corrections.get(word));
        self.terms.iter().all(|(_, entry)| !entry.forbids(words) && (!entry.is_binding() || entry.is_used_in(words)))
            && corrections.all(|correction| !correction.is_ignored_by(words))
    }
}

fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
