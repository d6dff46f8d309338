//! Words that a translator has just replaced on purpose. One such change outweighs any number of older pairs.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::Memory;
use crate::corpus::Slot;
use crate::drafter::highest;
use crate::glossary::contains;
use crate::lexicon::{Kind, Word};

/// When more of a draft than this is changed, the sentence was rewritten, and no one change says much.
const MOST_CHANGED: f32 = 0.5;
const LONGEST: usize = 3;
/// A rendering that already had this share of a word's occurrences is a matter of context, not a change of mind.
const USUAL_SHARE: f32 = 0.2;

pub(crate) struct Correction {
    pub slot: Slot,
    pub wrong: Box<[Word]>,
    pub right: Box<[Word]>,
}

impl Correction {
    /// Where the wrong words stand in a translation that lacks the right ones.
    fn place_in(&self, words: &[Word]) -> Option<Range<usize>> {
        let start = words.windows(self.wrong.len()).position(|window| *window == *self.wrong)?;
        (!contains(words, &self.right)).then_some(start..start + self.wrong.len())
    }

    pub fn is_ignored_by(&self, words: &[Word]) -> bool {
        self.place_in(words).is_some()
    }

    pub fn apply(&self, words: &mut Vec<Word>) {
        if let Some(place) = self.place_in(words) {
            words.splice(place, self.right.iter().copied());
        }
    }
}

impl Memory {
    /// Tells which draft the pair `id` was made from. What she replaced in it is not drafted again, until a newer
    /// pair uses it.
    pub fn learn_correction(&mut self, id: u64, draft: &str) {
        let Some(&slot) = self.slots.get(&id) else { return };
        let drafted = self.corpus.target.lexicon.intern(draft);
        let (target, lexicon) = (&self.corpus.pair(slot).target, &self.corpus.target.lexicon);
        let changes = capture_diff_slices(Algorithm::Myers, &drafted, target);
        let changed = changes.iter().filter(|change| change.tag() != DiffTag::Equal);
        let size: usize = changed.map(|change| change.old_range().len().max(change.new_range().len())).sum();
        if size as f32 > MOST_CHANGED * drafted.len() as f32 {
            return;
        }
        let is_wording =
            |words: &[Word]| words.len() <= LONGEST && words.iter().all(|&word| lexicon.kind(word) == Kind::Letters);
        let replaced = changes.iter().filter(|change| change.tag() == DiffTag::Replace).filter_map(|change| {
            let (wrong, right) = (&drafted[change.old_range()], &target[change.new_range()]);
            let correction = Correction { slot, wrong: wrong.into(), right: right.into() };
            let word =
                (is_wording(wrong) && is_wording(right)).then(|| self.blamed(&correction, change.new_range()))??;
            self.stands(word, &correction).then_some((word, correction))
        });
        let found: Vec<_> = replaced.collect();
        self.corrections.extend(found);
    }

    /// The source word that is usually rendered the wrong way, or else the one linked to the `place` of the right way.
    fn blamed(&self, correction: &Correction, place: Range<usize>) -> Option<Word> {
        let source = &self.corpus.pair(correction.slot).source;
        let shares = source.iter().map(|&word| (self.times_rendered(word, &correction.wrong), word));
        let usual = shares.map(|((times, of), word)| (times / of, word)).filter(|&(share, _)| share >= USUAL_SHARE);
        let links = self.links(correction.slot).iter().filter(|link| place.contains(&link.to()));
        highest(usual).or_else(|| highest(links.map(|link| (link.strength(), source[link.from()]))))
    }

    /// Whether the right way is new for the word, and no newer pair has gone back on it.
    fn stands(&self, word: Word, correction: &Correction) -> bool {
        let (times, of) = self.times_rendered(word, &correction.right);
        let mut newer = self.corpus.source.slots(word).rev().take_while(|&slot| slot > correction.slot);
        let is_usual = times - 1.0 >= USUAL_SHARE * of && self.times_rendered(word, &correction.wrong).0 >= 1.0;
        !is_usual && !newer.any(|slot| correction.is_ignored_by(&self.corpus.pair(slot).target))
    }

    /// How many of a word's sampled occurrences are rendered with these words, and how many were sampled.
    fn times_rendered(&self, word: Word, words: &[Word]) -> (f32, f32) {
        let all = self.renderings_of(&[word]);
        let having = all.ranked().into_iter().filter(|rendering| contains(rendering.words, words));
        (having.map(|rendering| rendering.votes.all).sum(), all.total.all)
    }

    /// A translation of `source` from elsewhere, with the corrections made in it.
    pub(crate) fn corrected(&self, source: &str, translation: &str) -> String {
        let (lexicon, mut text) = (&self.corpus.target.lexicon, translation.to_owned());
        for correction in
            self.corpus.source.lexicon.read(source).iter().filter_map(|token| self.corrections.get(&token.word))
        {
            let tokens = lexicon.read(&text);
            if let Some(place) = correction.place_in(&tokens.iter().map(|token| token.word).collect::<Vec<_>>()) {
                let span = tokens[place.start].span.through(tokens[place.end - 1].span);
                text.replace_range(span.range(), &lexicon.spell(&correction.right));
            }
        }
        text
    }

    /// Drops the corrections that a new pair goes back on.
    pub(crate) fn revisit_corrections(&mut self, slot: Slot) {
        let pair = self.corpus.pair(slot);
        self.corrections
            .retain(|word, correction| !pair.source.contains(word) || !correction.is_ignored_by(&pair.target));
    }
}
