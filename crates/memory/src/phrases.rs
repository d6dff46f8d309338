//! How the confirmed pairs render a source phrase, read off the links of its occurrences.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Memory;
use crate::align::{Link, links_from, sure_link};
use crate::corpus::{Corpus, Occurrence, Slot};
use crate::lexicon::Word;

/// The chance that an unlinked word belongs to its neighbour, and what is added in a close translation.
const SPARE_IN_FREE: f32 = 0.2;
const SPARE_IN_CLOSE: f32 = 0.6;
const LEAST_CHANCE: f32 = 0.04;
/// A phrase is looked for around this many of the newest occurrences of its rarest word.
const SEARCHED: usize = 1500;
/// How many words a rendering may take in at either end, beyond its surest link's reach.
const MOST_SPARE: usize = 2;
const MOST_GROWTH: usize = 4;

/// One occurrence counts in several ways, and tuning decides how much each is worth.
#[derive(Clone, Copy, Default)]
pub(crate) struct Votes {
    pub all: f32,
    /// More in sentences like the one being drafted.
    pub alike: f32,
    /// More among the phrase's newest occurrences.
    pub fresh: f32,
    /// In a model's translation of this sentence.
    pub hinted: f32,
}

impl Votes {
    fn add(&mut self, other: Self, share: f32) {
        self.all += share * other.all;
        self.alike += share * other.alike;
        self.fresh += share * other.fresh;
        self.hinted += share * other.hinted;
    }
}

/// How often a neighbour in the source was found in the target, and how often on the other side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turns {
    found: f32,
    turned: f32,
}

impl Turns {
    pub fn chance(self, otherwise: f32) -> f32 {
        (self.turned + otherwise) / (self.found + 1.0)
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Rendering<'a> {
    /// Empty for a word that translators leave out.
    pub words: &'a [Word],
    pub votes: Votes,
    /// Of the source word before the phrase, and of the one after it.
    pub turns: [Turns; 2],
}

#[derive(Default)]
pub(crate) struct Renderings<'a> {
    found: FxHashMap<&'a [Word], Rendering<'a>>,
    pub total: Votes,
    pub turns: [Turns; 2],
    readings: Vec<(Range<usize>, f32)>,
}

impl<'a> Renderings<'a> {
    pub fn add(&mut self, target: &'a [Word], links: &[Link], source: Range<usize>, votes: Votes) {
        self.total.add(votes, 1.0);
        read(target.len(), links, &source, &mut self.readings);
        let before = source.start.checked_sub(1).and_then(|from| sure_link(links, from));
        let after = sure_link(links, source.end);
        for (span, share) in self.readings.drain(..) {
            let words = &target[span.clone()];
            let rendering = self.found.entry(words).or_insert(Rendering { words, ..Rendering::default() });
            rendering.votes.add(votes, share);
            let turned = [before.map(|to| to >= span.end), after.map(|to| to < span.start)];
            for (side, is_turned) in turned.into_iter().enumerate().filter(|_| !words.is_empty()) {
                let weight = share * (votes.all + votes.hinted);
                for turns in [&mut rendering.turns[side], &mut self.turns[side]] {
                    turns.found += if is_turned.is_some() { weight } else { 0.0 };
                    turns.turned += if is_turned == Some(true) { weight } else { 0.0 };
                }
            }
        }
    }

    /// Likeliest first.
    pub fn ranked(&self) -> Vec<Rendering<'a>> {
        let weight = |rendering: &Rendering| {
            let (own, all) = (rendering.votes, self.total);
            own.all / (all.all + 1.0) + own.alike / (all.alike + 1.0) + own.fresh / (all.fresh + 1.0) + own.hinted
        };
        let mut ranked: Vec<_> = self.found.values().map(|&rendering| (weight(&rendering), rendering)).collect();
        ranked.sort_unstable_by(|one, other| other.0.total_cmp(&one.0).then_with(|| one.1.words.cmp(other.1.words)));
        ranked.into_iter().map(|(_, rendering)| rendering).collect()
    }
}

/// The stretches of a target that may render some source words, each with its chance.
fn read(length: usize, links: &[Link], source: &Range<usize>, readings: &mut Vec<(Range<usize>, f32)>) {
    let own = || source.clone().flat_map(|from| links_from(links, from));
    let unlinked: f32 = own().map(|link| 1.0 - link.strength()).product();
    if source.len() == 1 && unlinked > 0.1 {
        readings.push((0..0, unlinked));
    }
    let Some(anchor) = own().max_by(|one, other| one.strength().total_cmp(&other.strength())) else { return };

    // For each target word, how much of it the phrase explains, and how much the rest of the source does.
    let mut claims = vec![[0.0_f32; 2]; length];
    for link in links {
        claims[link.to()][usize::from(!source.contains(&link.from()))] += link.strength();
    }
    // In a close translation a spare word belongs to its neighbour. In a free one it may be anything.
    let closeness = claims.iter().map(|[ours, theirs]| (ours + theirs).min(1.0)).sum::<f32>() / length as f32;
    let spare = SPARE_IN_FREE + SPARE_IN_CLOSE * closeness.powi(3);
    let ways = |[ours, theirs]: [f32; 2]| {
        let free = (1.0 - ours - theirs).max(0.0);
        (ours + spare * free + 0.01, theirs + (1.0 - spare) * free + 0.01)
    };
    // Each end of the stretch is chosen alone: the odds of reaching so far, and how well the words passed fit.
    let ends = |places: &mut dyn Iterator<Item = usize>| {
        let (mut ends, mut odds, mut fit, mut spares) = (vec![(1.0, 1.0)], 1.0, 1.0, 0);
        for place in places.take(source.len() + MOST_GROWTH - 1) {
            let (inside, outside) = ways(claims[place]);
            spares = if claims[place][0] > 0.2 { 0 } else { spares + 1 };
            (odds, fit) = (odds * inside / outside, fit * (1.0 - claims[place][1]).max(0.0));
            ends.push((if spares > MOST_SPARE { 0.0 } else { odds }, fit));
        }
        let total: f32 = ends.iter().map(|end| end.0).sum();
        ends.into_iter().map(move |(odds, fit)| odds / total * fit.sqrt()).enumerate().filter(|end| end.1 > 0.05)
    };
    let rights: Vec<_> = ends(&mut (anchor.to() + 1..length)).collect();
    for (left, left_chance) in ends(&mut (0..anchor.to()).rev()) {
        for &(right, right_chance) in &rights {
            let span = anchor.to() - left..anchor.to() + right + 1;
            let lost = own().filter(|link| !span.contains(&link.to())).map(|link| 1.0 - link.strength());
            let chance = (1.0 - unlinked) * left_chance * right_chance * lost.product::<f32>().sqrt();
            if chance > LEAST_CHANCE && span.len() <= source.len() + MOST_GROWTH {
                readings.push((span, chance));
            }
        }
    }
}

/// Where a phrase starts in the sources, newest first.
pub(crate) fn occurrences<'a>(corpus: &'a Corpus, phrase: &'a [Word]) -> impl Iterator<Item = Occurrence> {
    let lists = phrase.iter().map(|&word| corpus.source.occurrences(word)).enumerate();
    let (offset, rarest) = lists.min_by_key(|(_, list)| list.len()).unwrap_or_default();
    rarest.iter().rev().take(SEARCHED).filter_map(move |found| {
        let start = found.place().checked_sub(offset)?;
        let is_whole = phrase.len() == 1 || corpus.pair(found.slot()).source[start..].starts_with(phrase);
        is_whole.then(|| Occurrence::new(found.slot(), start))
    })
}

impl Memory {
    pub(crate) fn links(&self, slot: Slot) -> &[Link] {
        self.corpus.pair(slot).links.get_or_init(|| self.aligner.link_pair(&self.corpus, slot))
    }

    /// The renderings of a phrase by itself, in no sentence.
    pub(crate) fn renderings_of(&self, phrase: &[Word]) -> Renderings<'_> {
        const SAMPLES: usize = 60;
        let mut renderings = Renderings::default();
        for found in occurrences(&self.corpus, phrase).take(SAMPLES) {
            let (target, place) = (&self.corpus.pair(found.slot()).target, found.place());
            let votes = Votes { all: 1.0, ..Votes::default() };
            renderings.add(target, self.links(found.slot()), place..place + phrase.len(), votes);
        }
        renderings
    }
}
