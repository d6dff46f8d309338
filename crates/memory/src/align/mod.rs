//! Links the words of a pair, by the links of other pairs, by company kept, by spelling and by position.
//!
//! The counts are the sum of the studied pairs' links, so a pair can be taken out exactly. A pair is never evidence for
//! its own links, which keeps a rare word from claiming everything around it.

mod company;
mod markov;

use rustc_hash::FxHashMap;

use crate::corpus::{Corpus, Pair, Slot};
use crate::lexicon::{Kind, Shape, Stem, Word};
use markov::Odds;
pub(crate) use markov::jump;

/// What moving on by one word gains when all pairs are even in length.
const STEADINESS: f32 = 4.0;
/// From this mean difference in length on, translations are taken for free.
const FREE_UNEVENNESS: f32 = 0.25;
const DIAGONAL_PULL: f32 = 8.0;
const WEAKEST_LINK: f32 = 0.06;
/// A stem seen less often than this is also judged by the company that it keeps.
const RARE: f32 = 20.0;
/// In links, for each pair that two words share.
const COMPANY_WEIGHT: f32 = 0.3;
/// The odds that a word renders some word, against none.
const RENDERED_ODDS: f32 = 3.0;
/// Each word starts with this many links, spread over all words.
const IMAGINED_LINKS: f32 = 2.0;
const WHOLE: f32 = u8::MAX as f32;

#[derive(Clone, Copy)]
pub(crate) struct Link {
    from: u8,
    to: u8,
    strength: u8,
}

impl Link {
    pub fn from(self) -> usize {
        self.from.into()
    }

    pub fn to(self) -> usize {
        self.to.into()
    }

    /// The chance that the one word renders the other.
    pub fn strength(self) -> f32 {
        f32::from(self.strength) / WHOLE
    }
}

/// The links of one source word, from links in source order.
pub(crate) fn links_from(links: &[Link], from: usize) -> &[Link] {
    let rest = &links[links.partition_point(|link| link.from() < from)..];
    &rest[..rest.iter().take_while(|link| link.from() == from).count()]
}

/// Where a source word is rendered, if that is likelier than not.
pub(crate) fn sure_link(links: &[Link], from: usize) -> Option<usize> {
    links_from(links, from).iter().find(|link| link.strength() > 0.5).map(|link| link.to())
}

/// Two sentences to link, of at most 255 words each.
pub(crate) struct Sentences<'a> {
    pub words: &'a [Word],
    pub source: &'a [Shape],
    pub target: &'a [Shape],
    /// The pair that they are, if the corpus has it.
    pub slot: Option<Slot>,
}

/// How far a translation that is still being typed has come.
pub(crate) struct Progress {
    /// For each source word, the chance that it has been rendered.
    pub covered: Vec<f32>,
    /// The chance that each source word was the last one rendered. The first place is before the sentence.
    pub last: Vec<f32>,
}

#[derive(Default)]
pub(crate) struct Aligner {
    /// Summed strengths.
    links: FxHashMap<[Stem; 2], u32>,
    source: Tally,
    target: Tally,
    /// The sum of the pairs' differences in length.
    unevenness: u32,
}

#[derive(Default)]
struct Tally {
    by_stem: Vec<u32>,
    total: u32,
}

impl Tally {
    fn count(&mut self, shapes: &[Shape], change: i32) {
        for shape in shapes {
            self.by_stem.resize(self.by_stem.len().max(shape.stem as usize + 1), 0);
            self.by_stem[shape.stem as usize] = self.by_stem[shape.stem as usize].wrapping_add_signed(change);
            self.total = self.total.wrapping_add_signed(change);
        }
    }

    /// For each word, how often its stem was seen in other pairs, and that as a share of all words.
    fn elsewhere(&self, shapes: &[Shape], is_counted: bool) -> Vec<(f32, f32)> {
        let seen = |shape: &Shape| {
            let own = shapes.iter().filter(|other| is_counted && other.stem == shape.stem).count() as u32;
            let seen = (self.by_stem.get(shape.stem as usize).copied().unwrap_or(0) - own) as f32;
            (seen, (seen + 0.5) / (self.total as f32 + 500.0))
        };
        shapes.iter().map(seen).collect()
    }
}

impl Aligner {
    /// `change` is 1 to count a pair's links, and -1 to take them back.
    pub fn count(&mut self, corpus: &Corpus, pair: &Pair, change: i32) {
        let (source, target) = (corpus.source.shapes(&pair.source), corpus.target.shapes(&pair.target));
        for link in pair.links.get().into_iter().flatten() {
            let stems = [source[link.from()].stem, target[link.to()].stem];
            let sum = self.links.entry(stems).or_default();
            *sum = sum.wrapping_add_signed(change * i32::from(link.strength));
            if *sum == 0 {
                self.links.remove(&stems);
            }
        }
        self.source.count(&source, change);
        self.target.count(&target, change);
        self.unevenness = self.unevenness.wrapping_add_signed(change * source.len().abs_diff(target.len()) as i32);
    }

    /// How strongly to expect word for word order. Translations as long as their sources usually have it.
    pub fn steadiness(&self) -> f32 {
        let unevenness = self.unevenness as f32 / (self.source.total as f32 + 10.0);
        STEADINESS * (1.0 - unevenness / FREE_UNEVENNESS).max(0.0).powi(2)
    }

    /// How often words of these stems were linked, as shares of the source's and the target's occurrences.
    pub fn shares(&self, source: Stem, target: Stem) -> [f32; 2] {
        let Some(&sum) = self.links.get(&[source, target]) else { return [0.0; 2] };
        [self.source.by_stem[source as usize], self.target.by_stem[target as usize]]
            .map(|seen| sum as f32 / WHOLE / (seen as f32 + 1.0))
    }

    pub fn link_pair(&self, corpus: &Corpus, slot: Slot) -> Box<[Link]> {
        let pair = corpus.pair(slot);
        let (source, target) = (corpus.source.shapes(&pair.source), corpus.target.shapes(&pair.target));
        self.link(corpus, &Sentences { words: &pair.source, source: &source, target: &target, slot: Some(slot) })
    }

    /// The links that both directions agree on (Liang et al. 2006), in source order.
    pub fn link(&self, corpus: &Corpus, sentences: &Sentences) -> Box<[Link]> {
        let (rows, columns) = (sentences.source.len(), sentences.target.len());
        if rows == 0 || columns == 0 {
            return Box::default();
        }
        let [forward, backward] = self.odds(corpus, sentences, DIAGONAL_PULL).map(|odds| odds.walk().links);
        let mut links = Vec::new();
        for (from, backward) in backward.chunks(columns).enumerate() {
            for (to, backward) in backward.iter().enumerate() {
                let product = backward * forward[to * rows + from];
                let strength = product.sqrt().midpoint(product);
                if strength >= WEAKEST_LINK {
                    links.push(Link { from: from as u8, to: to as u8, strength: (strength * WHOLE) as u8 });
                }
            }
        }
        links.into()
    }

    /// The source has at least one word.
    pub fn progress(&self, corpus: &Corpus, sentences: &Sentences) -> Progress {
        let [forward, _] = self.odds(corpus, sentences, 0.0);
        let walk = forward.walk();
        let mut open = vec![1.0; forward.behind];
        for links in walk.links.chunks(forward.behind) {
            open.iter_mut().zip(links).for_each(|(open, link)| *open *= 1.0 - link.min(1.0));
        }
        Progress { covered: open.iter().map(|open| 1.0 - open).collect(), last: walk.end }
    }

    /// The odds of the target's words given the source's, and the reverse. `pull` weakens links far off the diagonal.
    fn odds(&self, corpus: &Corpus, sentences: &Sentences, pull: f32) -> [Odds; 2] {
        let Sentences { source, target, .. } = *sentences;
        let (rows, columns) = (source.len(), target.len());
        let own = sentences.slot.map(|slot| corpus.pair(slot)).filter(|pair| pair.is_studied);
        let (source_seen, target_seen) =
            (self.source.elsewhere(source, own.is_some()), self.target.elsewhere(target, own.is_some()));
        let linked = self.linked_elsewhere(sentences, own.and_then(|pair| pair.links.get()).map_or(&[], |links| links));
        let company = company::company(corpus, sentences, |from| source_seen[from].0 < RARE);
        let (mut forward, mut backward) = (vec![0.0; rows * columns], vec![0.0; rows * columns]);
        let mut kinship = vec![0.0_f32; rows];
        for (from, (&word, &(seen, share))) in source.iter().zip(&source_seen).enumerate() {
            for (to, (&other, &(other_seen, other_share))) in target.iter().zip(&target_seen).enumerate() {
                let cell = from * columns + to;
                let likeness = word.likeness(other);
                if word.kind == Kind::Letters {
                    kinship[from] = kinship[from].max(likeness);
                }
                let evidence = match (word.kind, other.kind) {
                    (Kind::Number, Kind::Number) => 0.01 + 50.0 * likeness.powi(6),
                    _ if word.kind.is_mark() != other.kind.is_mark() => continue,
                    _ => linked[cell] + likeness.powi(3) + COMPANY_WEIGHT * company[cell],
                };
                let off = (from as f32 + 0.5) / rows as f32 - (to as f32 + 0.5) / columns as f32;
                let weight = RENDERED_ODDS / (1.0 + pull * off * off);
                forward[to * rows + from] =
                    weight * (evidence / other_share + IMAGINED_LINKS) / (seen + IMAGINED_LINKS);
                backward[cell] = weight * (evidence / share + IMAGINED_LINKS) / (other_seen + IMAGINED_LINKS);
            }
        }
        // Sentences with no words alike may be as long as each other and still go their own ways.
        let steadiness = self.steadiness() * (6.0 * kinship.iter().sum::<f32>() / rows as f32).min(1.0).powi(2);
        [Odds { cells: forward, behind: rows, steadiness }, Odds { cells: backward, behind: columns, steadiness }]
    }

    /// For each source word and target word, how often their stems were linked, leaving out the `own` links.
    fn linked_elsewhere(&self, Sentences { source, target, .. }: &Sentences, own: &[Link]) -> Vec<f32> {
        let firsts = |shapes: &[Shape]| -> Vec<usize> {
            shapes.iter().map(|shape| shapes.iter().take_while(|other| other.stem != shape.stem).count()).collect()
        };
        let (rows, columns) = (firsts(source), firsts(target));
        let mut cells = vec![0.0; source.len() * target.len()];
        for link in own {
            cells[rows[link.from()] * target.len() + columns[link.to()]] -= link.strength();
        }
        for (from, &row) in rows.iter().enumerate() {
            for (to, &column) in columns.iter().enumerate() {
                let first = cells[row * target.len() + column];
                cells[from * target.len() + to] = if (row, column) == (from, to) {
                    let sum = self.links.get(&[source[from].stem, target[to].stem]);
                    sum.map_or(0.0, |&sum| (sum as f32 / WHOLE + first).max(0.0))
                } else {
                    first
                };
            }
        }
        cells
    }
}
