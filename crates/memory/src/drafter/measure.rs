//! Measures the choices, alone and after the words before them.

use rustc_hash::FxHashMap;

use super::Drafter;
use super::choices::Choice;
use super::context::Seen;
use super::features::Feature;
use crate::align::links_from;
use crate::fluency::History;
use crate::lexicon::{EDGE, UNKNOWN, Word};

/// What a word's own links count for, beside the phrases that it is in.
const GLOSS_WEIGHT: f32 = 0.5;
/// Taken off each word's surprise, so that fluency does not stand for brevity.
const USUAL_SURPRISE: f32 = 5.0;

impl Drafter<'_> {
    /// How many times each word is expected in the translation. Longer phrases speak for the source words they cover.
    pub(super) fn expectations(&self) -> FxHashMap<Word, f32> {
        let weight = |choice: &Choice| choice.trust * (choice.source.len() as f32).sqrt();
        let mut totals = vec![GLOSS_WEIGHT; self.words.len()];
        for stretch in &self.stretches {
            totals[stretch[0].source.clone()].iter_mut().for_each(|total| *total += weight(&stretch[0]));
        }
        let mut expected = FxHashMap::<Word, f32>::default();
        for (gloss, total) in self.glosses.iter().zip(&totals) {
            gloss
                .chances
                .iter()
                .for_each(|(&word, chance)| *expected.entry(word).or_default() += chance * GLOSS_WEIGHT / total);
        }
        for choice in self.stretches.iter().flatten() {
            let say = totals[choice.source.clone()].iter().map(|total| weight(choice) / total).sum::<f32>();
            choice.words.iter().for_each(|&word| *expected.entry(word).or_default() += choice.share * say);
        }
        expected
    }

    pub(super) fn expected(&self, word: Word) -> f32 {
        self.expected.get(&word).copied().unwrap_or(0.0)
    }

    /// Fills in all that does not depend on what comes before a choice.
    pub(super) fn measure(&self, choice: &mut Choice) {
        let (fluency, measures) = (&self.memory.fluency, &mut choice.measures);
        let (glosses, tokens) = (&self.glosses[choice.source.clone()], &self.tokens[choice.source.clone()]);
        measures[Feature::Phrases] = 1.0;
        measures[Feature::Uneven] = choice.words.len().abs_diff(choice.source.len()) as f32;
        measures[Feature::Omitted] = f32::from(choice.words.is_empty());
        let mut explained: Vec<_> = glosses.iter().map(|gloss| 0.1 * gloss.omitted).collect();
        for &word in &choice.words {
            let (letters, shape, seen) =
                (self.wording.letters(word), self.wording.shape(word), self.context.word(word));
            let (mut best, times) = (0.0_f32, fluency.times(&[word]) as f32);
            for ((gloss, token), explained) in glosses.iter().zip(tokens).zip(&mut explained) {
                let chance = gloss.chances.get(&word).copied().unwrap_or(0.0);
                let [of_source, of_target] = self.memory.aligner.shares(token.shape.stem, shape.stem);
                let own = self.memory.corpus.source.occurrences(token.word).len() as f32;
                best = best.max(0.8 * chance + 0.2 * of_source);
                *explained = explained.max(0.5 * (chance * (own + 1.0) / (times + 1.0)).min(1.0) + 0.5 * of_target);
            }
            let expected = self.expected(word).min(1.0);
            measures[Feature::WordForWord] += (best + fluency.frequency(word) + 0.003).ln();
            measures[Feature::Letters] += letters;
            measures[if shape.kind.is_mark() { Feature::Marks } else { Feature::Words }] += 1.0;
            measures[Feature::SureLetters] += letters * choice.share;
            measures[Feature::Expected] += letters * expected;
            measures[Feature::ExpectedAtAll] += letters * expected.sqrt();
            measures[Feature::Common] += letters * (fluency.frequency(word) * self.words.len() as f32).min(1.0).sqrt();
            measures[Feature::InAlike] += letters * seen.of(Seen::Alike);
            measures[Feature::InLast] += letters * seen.of(Seen::Last);
            measures[Feature::InRecent] += letters * seen.of(Seen::Recent).sqrt();
            measures[Feature::InHint] += letters * seen.of(Seen::Hint);
            measures[Feature::HintAgrees] += letters * seen.of(Seen::Hint) * expected.sqrt();
            measures[Feature::HintAdds] += letters * seen.of(Seen::Hint) / (1.0 + times).sqrt();
            for hint in &self.hints {
                let has_stem = hint.words.iter().any(|&other| self.wording.shape(other).stem == shape.stem);
                let links = choice.source.clone().flat_map(|from| links_from(&hint.links, from));
                let linked: f32 = links.filter(|link| hint.words[link.to()] == word).map(|link| link.strength()).sum();
                measures[Feature::StemInHint] += letters * hint.weight * f32::from(has_stem && shape.stem != UNKNOWN);
                measures[Feature::LinkedInHint] += letters * hint.weight * linked.min(1.0);
            }
        }
        measures[Feature::WordForWordBack] = explained.iter().map(|chance| (chance + 0.003).ln()).sum();

        let (opening, rest) = choice.words.split_at(choice.words.len().min(2));
        let mut guess = 0.0;
        let unknown = fluency.history([UNKNOWN; 2]);
        let history = self.follow(unknown, opening, &mut |feature, value| guess += self.weights[feature] * value);
        let history = self.follow(history, rest, &mut |feature, value| measures[feature] += value);
        choice.history = (opening.len() == 2).then_some(history);
        choice.score = measures.score(&self.weights);
        choice.estimate = choice.score + guess;
    }

    /// Measures words as they follow a history, and gives the history after them.
    pub(super) fn follow(&self, mut history: History, words: &[Word], add: &mut impl FnMut(Feature, f32)) -> History {
        for &word in words {
            let seen = self.context.neighbours([history.words[1], word]);
            let chance;
            (chance, history) = self.memory.fluency.step(history, word);
            add(Feature::Fluency, chance.ln() + if word == EDGE { 0.0 } else { USUAL_SURPRISE });
            add(Feature::Chance, chance.sqrt());
            add(Feature::NeighboursInAlike, seen.of(Seen::Alike).sqrt());
            add(Feature::NeighboursInRecent, seen.of(Seen::Recent).sqrt());
            add(Feature::NeighboursInHint, seen.of(Seen::Hint));
        }
        history
    }
}
