//! The ways to render each stretch of a sentence.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Drafter;
use super::features::{Feature, Measures};
use crate::align::links_from;
use crate::corpus::Occurrence;
use crate::fluency::History;
use crate::lexicon::{Kind, Word};
use crate::phrases::{Rendering, Renderings, Votes, occurrences};

const KEPT_FOR_WORD: usize = 16;
const KEPT_FOR_PHRASE: usize = 8;
const WORD_SAMPLES: usize = 50;
const PHRASE_SAMPLES: usize = 30;
/// A word seen less often than this borrows from its kin.
const RARE: usize = 3;
const LIKENESS_WEIGHT: f32 = 5.0;
/// The share of its freshness that an occurrence keeps with each newer one.
const FADING: f32 = 0.65;
const LEAST_KINSHIP: f32 = 0.6;
const KIN_WEIGHT: f32 = 0.4;
/// Occurrences imagined to disagree, so that a phrase seen once is less sure than one seen often.
const DOUBT: f32 = 0.7;
const LEAST_SHARE: f32 = 0.01;
/// A phrase seen this often is half trusted.
const HALF_TRUSTED: f32 = 3.0;
const LONGEST_PHRASE: usize = 7;
const PAIRED: [char; 13] = ['(', ')', '[', ']', '{', '}', '"', '“', '”', '‘', '’', '«', '»'];
const USUAL_TURNING: f32 = 0.07;
const REVIEWED_WEIGHT: f32 = 2.0;

#[derive(Clone, Default)]
pub(super) struct Choice {
    pub source: Range<usize>,
    pub words: Vec<Word>,
    /// The text of a term or of something carried over, which is kept as written.
    pub written: Option<String>,
    /// Wording from a pair or a term, rather than a copy of the source or nothing.
    pub is_known: bool,
    /// The chance that the stretch is rendered this way.
    pub share: f32,
    /// How far the stretch's own shares can be trusted, from 0 to 1.
    pub trust: f32,
    /// The chances that the source word before the stretch comes after it, and that the one after comes before.
    pub turned: [f32; 2],
    /// All that does not depend on the words before it.
    pub measures: Measures,
    pub score: f32,
    /// The score with a guess for the rest.
    pub estimate: f32,
    /// After its last two words, if it has two.
    pub history: Option<History>,
}

impl Choice {
    /// A choice with no occurrences to go by, scored as one that has this share of them.
    pub fn assumed(source: Range<usize>, words: Vec<Word>, share: f32) -> Self {
        let mut choice = Self { source, words, share, trust: 1.0, turned: [USUAL_TURNING; 2], ..Self::default() };
        for feature in [Feature::Share, Feature::AlikeShare, Feature::FreshShare, Feature::BackShare] {
            choice.measures[feature] = share.ln();
        }
        choice
    }
}

/// How one source word was rendered, word by word.
#[derive(Default)]
pub(super) struct Gloss {
    pub chances: FxHashMap<Word, f32>,
    /// The chance that it is left out.
    pub omitted: f32,
    pub occurrences: f32,
}

impl Drafter<'_> {
    /// Lists the choices that start at `start`, and glosses its word.
    pub(super) fn learned_choices(&self, start: usize) -> (Vec<Choice>, Gloss) {
        let (mut choices, mut gloss) = (Vec::new(), Gloss::default());
        let is_free = |&end: &usize| self.tokens[end - 1].kind != Kind::Number;
        let mut is_attested = true;
        for end in (start + 1..=self.words.len()).take(LONGEST_PHRASE).take_while(is_free) {
            let sample = if is_attested { self.sample(start..end) } else { Vec::new() };
            is_attested = !sample.is_empty();
            let mut renderings = Renderings::default();
            for &(found, votes) in &sample {
                let (target, place) = (&self.memory.corpus.pair(found.slot()).target, found.place());
                renderings.add(target, self.memory.links(found.slot()), place..place + end - start, votes);
            }
            for hint in &self.hints {
                renderings.add(&hint.words, &hint.links, start..end, Votes { hinted: hint.weight, ..Votes::default() });
            }
            let ranked = renderings.ranked().into_iter().filter(|found| self.may_render(start..end, found.words));
            let most = if end == start + 1 { KEPT_FOR_WORD } else { KEPT_FOR_PHRASE };
            choices.extend(ranked.take(most).map(|found| self.learned(start..end, found, &renderings)));
            if end == start + 1 {
                gloss = self.gloss(&sample);
            }
        }
        (choices, gloss)
    }

    /// A phrase's occurrences in the most alike pairs and in the newest. A rare word borrows those of its kin.
    fn sample(&self, source: Range<usize>) -> Vec<(Occurrence, Votes)> {
        let (corpus, phrase) = (&self.memory.corpus, &self.words[source.clone()]);
        let most = if phrase.len() == 1 { WORD_SAMPLES } else { PHRASE_SAMPLES };
        let others = |phrase| occurrences(corpus, phrase).filter(|found| found.slot() != self.now);
        let mut found: Vec<_> = others(phrase).take(most).map(|found| (found, 1.0)).collect();
        if let Some(&(oldest, _)) = found.get(most - 1) {
            for &slot in self.context.alike.iter().filter(|&&slot| slot < oldest.slot()) {
                let places = corpus.pair(slot).source.windows(phrase.len()).enumerate();
                let places = places.filter(|(_, words)| words[0] == phrase[0] && *words == phrase);
                found.extend(places.map(|(place, _)| (Occurrence::new(slot, place), 1.0)));
            }
        }
        let kin = if phrase.len() == 1 && found.len() < RARE { self.kin(source.start) } else { Vec::new() };
        for (word, weight) in &kin {
            found.extend(others(std::slice::from_ref(word)).take(5).map(|found| (found, *weight)));
        }
        let mut freshness = 1.0;
        let weigh = |(found, weight): (Occurrence, f32)| {
            let pair = corpus.pair(found.slot());
            let all = weight * if pair.is_reviewed { REVIEWED_WEIGHT } else { 1.0 };
            let before = |words: &[Word], place: usize| words.get(place.wrapping_sub(1)).copied();
            let same_neighbours = u8::from(before(&pair.source, found.place()) == before(&self.words, source.start))
                + u8::from(pair.source.get(found.place() + phrase.len()) == self.words.get(source.end));
            let alike = (LIKENESS_WEIGHT * (self.context.likeness(found.slot()) - 0.1)).exp()
                * f32::from(1_u8 << same_neighbours);
            let fresh = if found.slot() < self.now { freshness } else { 0.0 };
            freshness *= if found.slot() < self.now { FADING } else { 1.0 };
            (found, Votes { all, alike: all * alike, fresh: all * fresh, hinted: 0.0 })
        };
        found.into_iter().map(weigh).collect()
    }

    /// Known words that differ from a source word only in their ending, each with a weight.
    fn kin(&self, place: usize) -> Vec<(Word, f32)> {
        let (token, lexicon) = (self.tokens[place], &self.memory.corpus.source.lexicon);
        let own = halma_text::folded(token.span.of(self.text));
        let others = lexicon.family(token.shape.stem).iter().filter(|&&word| word != token.word);
        let weighed = others.filter_map(|&word| {
            let other = lexicon.key(word);
            let shared = own.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
            let closeness = shared as f32 / own.chars().count().max(other.chars().count()) as f32;
            (closeness >= LEAST_KINSHIP).then_some((word, KIN_WEIGHT * closeness * closeness))
        });
        let mut kin: Vec<_> = weighed.collect();
        kin.sort_by(|one, other| other.1.total_cmp(&one.1));
        kin.truncate(4);
        kin
    }

    fn gloss(&self, sample: &[(Occurrence, Votes)]) -> Gloss {
        let weight = |votes: &Votes| votes.alike + votes.fresh;
        let total = sample.iter().map(|(_, votes)| weight(votes)).sum::<f32>() + DOUBT;
        let mut gloss = Gloss { occurrences: sample.iter().map(|(_, votes)| votes.all).sum(), ..Gloss::default() };
        for (found, votes) in sample {
            let mut unlinked = 1.0;
            for link in links_from(self.memory.links(found.slot()), found.place()) {
                let word = self.memory.corpus.pair(found.slot()).target[link.to()];
                *gloss.chances.entry(word).or_default() += link.strength() * weight(votes) / total;
                unlinked *= 1.0 - link.strength();
            }
            gloss.omitted += unlinked * weight(votes) / total;
        }
        gloss
    }

    /// Numbers, quotes and brackets come from the sentence being drafted, never from another; and no
    /// rendering starts with a stray mark or ends in a stray hyphen.
    fn may_render(&self, source: Range<usize>, words: &[Word]) -> bool {
        let is_paired = |mark: &&str| mark.starts_with(PAIRED);
        let theirs = self.tokens[source.clone()].iter().map(|token| token.span.of(self.text));
        let ours = words.iter().map(|&word| self.wording.spelling(word));
        let kind = |word: Option<&Word>| word.map(|&word| self.wording.kind(word));
        let (first, last) = (self.tokens[source.start].kind, self.tokens[source.end - 1].kind);
        words.iter().all(|&word| self.wording.kind(word) != Kind::Number)
            && kind(words.first()).is_none_or(|kind| !kind.is_mark() || kind == first)
            && (kind(words.last()) != Some(Kind::Joint) || last == Kind::Joint)
            && theirs.filter(is_paired).count() == ours.filter(is_paired).count()
    }

    fn learned(&self, source: Range<usize>, rendering: Rendering, all: &Renderings) -> Choice {
        let (votes, total, words) = (rendering.votes, all.total, rendering.words);
        let share = |own: f32, total: f32| own / (total + DOUBT);
        let mut measures = Measures::default();
        measures[Feature::Share] = (share(votes.all, total.all) + LEAST_SHARE).ln();
        measures[Feature::AlikeShare] = (share(votes.alike, total.alike) + LEAST_SHARE).ln();
        measures[Feature::FreshShare] = (share(votes.fresh, total.fresh) + LEAST_SHARE).ln();
        measures[Feature::HintShare] = votes.hinted * source.len() as f32;
        measures[Feature::Rarity] = (1.0 + votes.all).recip();
        let sampled = match self.words[source.clone()] {
            [word] => (self.memory.corpus.source.occurrences(word).len() as f32 / (total.all + 1.0)).max(1.0),
            _ => 1.0,
        };
        let back = share(votes.all * sampled, self.memory.fluency.times(words) as f32);
        measures[Feature::BackShare] = (back.min(1.0) + LEAST_SHARE).ln();
        let turned = [0, 1].map(|side| rendering.turns[side].chance(all.turns[side].chance(USUAL_TURNING)));
        let has_wording = self.tokens[source.clone()].iter().any(|token| token.kind == Kind::Letters);
        Choice {
            source,
            words: words.to_vec(),
            is_known: has_wording && words.iter().any(|&word| self.wording.kind(word) == Kind::Letters),
            share: share(votes.alike + votes.fresh, total.alike + total.fresh),
            trust: total.all / (total.all + HALF_TRUSTED),
            turned,
            measures,
            ..Choice::default()
        }
    }
}
