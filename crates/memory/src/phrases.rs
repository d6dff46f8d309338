//! How the confirmed pairs render a source phrase, read off the links of its newest occurrences.

use std::ops::Range;

use crate::corpus::{Corpus, Pair};
use crate::lexicon::{Kind, Word};

const SAMPLES: usize = 60;
/// A phrase is looked for in this many of the newest pairs that have its rarest word.
const SEARCHED_PAIRS: usize = 1000;
const KEPT: usize = 6;
/// A rendering has at most this many words more than its phrase.
const MOST_GROWTH: usize = 3;
/// Occurrences imagined to disagree, so that a phrase seen once is less sure than one seen often.
const DOUBT: f32 = 1.5;
/// The weight that an occurrence falls to with age. The newest has one more.
const OLDEST_WEIGHT: f32 = 0.3;
/// A word without a link was not always left out: its link may have been missed.
const OMISSION_WEIGHT: f32 = 0.5;

pub(crate) struct Rendering {
    /// Empty for a word that translators leave out.
    pub words: Vec<Word>,
    /// Its share of the phrase's occurrences, with newer ones counting for more.
    pub share: f32,
    /// The mean strength of its links.
    pub strength: f32,
    pub occurrences: u32,
}

/// Likeliest first.
pub(crate) fn renderings(corpus: &Corpus, phrase: &[Word]) -> Vec<Rendering> {
    let Some(slots) = phrase.iter().map(|&word| corpus.source.slots(word)).min_by_key(|slots| slots.len()) else {
        return Vec::new();
    };
    let pairs = slots.iter().rev().take(SEARCHED_PAIRS).map(|&slot| corpus.pair(slot));
    let occurrences = pairs.flat_map(|pair| pair.find(phrase).map(move |place| (pair, place)));
    let mut found: Vec<Rendering> = Vec::new();
    let mut total = DOUBT;
    for (age, (pair, place)) in occurrences.take(SAMPLES).enumerate() {
        let recency = OLDEST_WEIGHT + 2.0 / (2.0 + age as f32);
        total += recency;
        let links = pair.links[place.clone()].iter().flatten();
        let strength = links.map(|link| link.strength()).sum::<f32>() / place.len() as f32;
        for (span, weight) in readings(corpus, pair, place) {
            let words = &pair.target[span];
            let known = found.iter().position(|rendering| rendering.words == words).unwrap_or_else(|| {
                found.push(Rendering { words: words.to_vec(), share: 0.0, strength: 0.0, occurrences: 0 });
                found.len() - 1
            });
            found[known].share += recency * weight;
            found[known].strength += strength;
            found[known].occurrences += 1;
        }
    }
    found.sort_by(|one, other| other.share.total_cmp(&one.share));
    found.truncate(KEPT);
    for rendering in &mut found {
        rendering.share /= total;
        rendering.strength /= rendering.occurrences as f32;
    }
    found
}

/// The stretches of the target that may render these source words, each with a weight.
fn readings(corpus: &Corpus, pair: &Pair, source: Range<usize>) -> Vec<(Range<usize>, f32)> {
    let kind = |place: usize| corpus.target.lexicon.kind(pair.target[place]);
    let Some(tight) = linked_span(pair, source.clone()) else {
        return if source.len() == 1 { vec![(0..0, OMISSION_WEIGHT)] } else { Vec::new() };
    };
    let is_own = |place| pair.owner(place).is_none_or(|(from, _)| source.contains(&from));
    // Numbers and punctuation come from the sentence being drafted, never from another.
    let is_wording = |place| matches!(kind(place), Kind::Letters | Kind::Joint);
    if tight.len() > source.len() + MOST_GROWTH || !tight.clone().all(|place| is_own(place) && is_wording(place)) {
        return Vec::new();
    }
    let wide = widened(corpus, pair, tight.clone());
    if wide == tight {
        return vec![(tight, 1.0)];
    }
    // In a close translation a spare word belongs to its neighbour. In a free one it may be anything.
    let closeness = (pair.links.iter().flatten().count() as f32 / pair.target.len() as f32).powi(2);
    vec![(wide, closeness), (tight, 1.0 - closeness)]
}

/// From the first to the last target word that these source words are linked to.
fn linked_span(pair: &Pair, source: Range<usize>) -> Option<Range<usize>> {
    let places = pair.links[source].iter().flatten().map(|link| link.place());
    Some(places.clone().min()?..places.max()? + 1)
}

/// Takes in an unlinked word at either end, unless the word beyond it is less well explained and so needs it more.
pub(crate) fn widened(corpus: &Corpus, pair: &Pair, span: Range<usize>) -> Range<usize> {
    let strength = |place: usize| pair.owner(place).map(|(_, link)| link.strength());
    let is_word =
        |place: usize| pair.target.get(place).is_some_and(|&word| corpus.target.lexicon.kind(word) == Kind::Letters);
    let claims = |edge: usize, step: isize| {
        let (spare, beyond) = (edge.wrapping_add_signed(step), edge.wrapping_add_signed(2 * step));
        let rival = strength(beyond).filter(|_| is_word(beyond));
        is_word(spare) && strength(spare).is_none() && rival.is_none_or(|rival| Some(rival) > strength(edge))
    };
    span.start - usize::from(claims(span.start, -1))..span.end + usize::from(claims(span.end - 1, 1))
}
