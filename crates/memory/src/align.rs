//! Links each source word of a pair to at most one target word, by company kept, by spelling and by position.
//!
//! Clear links are made first. They then say where to look for the rest, which is how a word met for the first time
//! finds its rendering.

use std::ops::Range;

use rayon::prelude::*;

use crate::affinity::{Affinities, Counter};
use crate::corpus::{Corpus, Link, Pair, Slot};
use crate::lexicon::{Kind, Word};

/// Each round of linking learns from the links of the round before. With this many pairs, one round has enough to go on.
const AMPLE_PAIRS: usize = 30_000;
const ROUNDS: usize = 3;
/// A new pair may overturn what earlier pairs seemed to say about a word seen no more often than this.
const RARE: usize = 4;
const MOST_REVISITED: usize = 24;
/// Less work than this stays on the calling thread.
const SMALL_JOB: usize = 512;

const CLEAR_LINK: f32 = 0.25;
const WEAKEST_LINK: f32 = 0.035;
/// The strength of a link between words that have nothing in common but standing in the same gap.
const POSITION_ALONE: f32 = 0.05;
const SPELLING_WEIGHT: f32 = 0.5;
/// How much a clear link is weakened by joining one end of a sentence to the other.
const DIAGONAL_PULL: f32 = 3.0;

#[derive(Default)]
pub(crate) struct Aligner {
    /// By source word, as of the last time a pair with that word was learned.
    affinities: Vec<Affinities>,
}

impl Aligner {
    /// Links new pairs, and links again a few earlier ones that share rare words with them.
    pub fn study(&mut self, corpus: &mut Corpus, new: Range<Slot>) {
        let mut is_new = vec![false; corpus.source.lexicon.len()];
        let all = new.clone().flat_map(|slot| corpus.pair(slot).source.iter().copied());
        let words: Vec<Word> = all.filter(|&word| !std::mem::replace(&mut is_new[word as usize], true)).collect();
        let rare = words.iter().map(|&word| corpus.source.slots(word)).filter(|slots| slots.len() <= RARE);
        let earlier = rare.flatten().copied().filter(|slot| !new.contains(slot)).take(MOST_REVISITED);
        let slots: Vec<Slot> = earlier.chain(new.clone()).collect();

        self.affinities.resize_with(corpus.source.lexicon.len(), Affinities::default);
        for _ in 0..if slots.len() < AMPLE_PAIRS { ROUNDS } else { 1 } {
            let jobs = words.par_iter().with_min_len(SMALL_JOB);
            let counted: Vec<_> =
                jobs.map_init(|| Counter::new(corpus), |counter, &word| counter.affinities(word)).collect();
            for (&word, affinities) in words.iter().zip(counted) {
                self.affinities[word as usize] = affinities;
            }
            let jobs = slots.par_iter().with_min_len(SMALL_JOB);
            let linked: Vec<_> = jobs.map(|&slot| self.link(corpus, corpus.pair(slot))).collect();
            for (&slot, links) in slots.iter().zip(linked) {
                corpus.set_links(slot, links);
            }
        }
    }

    fn link(&self, corpus: &Corpus, pair: &Pair) -> Box<[Option<Link>]> {
        let (rows, columns) = (pair.source.len(), pair.target.len());
        let evidence = self.evidence(corpus, pair);
        let mut links = Links { made: vec![None; rows], taken: vec![false; columns] };

        let mut clear = Vec::new();
        for (cell, &strength) in evidence.iter().enumerate().filter(|(_, strength)| **strength >= CLEAR_LINK) {
            let (from, to) = (cell / columns, cell % columns);
            let off_diagonal = (from as f32 + 0.5) / rows as f32 - (to as f32 + 0.5) / columns as f32;
            clear.push((strength / (1.0 + DIAGONAL_PULL * off_diagonal.abs()), from, to));
        }
        links.make(clear, CLEAR_LINK);

        let mut near = Vec::new();
        for from in (0..rows).filter(|&from| links.made[from].is_none()) {
            let [after_previous, before_next] = links.expected_places(from);
            for to in (0..columns).filter(|&to| !links.taken[to]) {
                let (left, right) = ((to as f32 - after_previous).abs(), (to as f32 - before_next).abs());
                let distance = left.min(right) + 0.02 * left.max(right);
                let strength = (evidence[from * columns + to] + POSITION_ALONE) / (1.0 + distance);
                if strength >= WEAKEST_LINK {
                    near.push((strength, from, to));
                }
            }
        }
        links.make(near, WEAKEST_LINK);
        links.made.into()
    }

    /// For each source word and each target word, how much speaks for a link wherever they stand.
    fn evidence(&self, corpus: &Corpus, pair: &Pair) -> Vec<f32> {
        const RULED_OUT: f32 = f32::NEG_INFINITY;
        let shapes: Vec<_> = pair.target.iter().map(|&word| corpus.target.lexicon.shape(word)).collect();
        let mut evidence = Vec::with_capacity(pair.source.len() * shapes.len());
        for &word in &pair.source {
            let (own, row) = (corpus.source.lexicon.shape(word), evidence.len());
            evidence.extend(shapes.iter().map(|&other| match (own.kind, other.kind) {
                (Kind::Number, Kind::Number) => 0.1 + 2.0 * own.likeness(other).powi(4),
                _ if own.kind.is_mark() != other.kind.is_mark() => RULED_OUT,
                _ => SPELLING_WEIGHT * own.likeness(other),
            }));
            for &(companion, strength) in &self.affinities[word as usize] {
                for (cell, &other) in evidence[row..].iter_mut().zip(&pair.target) {
                    *cell += if other == companion { strength } else { 0.0 };
                }
            }
        }
        evidence
    }
}

struct Links {
    made: Vec<Option<Link>>,
    /// The target words that have a link.
    taken: Vec<bool>,
}

impl Links {
    /// Takes `(strength, source place, target place)` candidates strongest first, while both words are free.
    fn make(&mut self, mut candidates: Vec<(f32, usize, usize)>, least: f32) {
        candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
        for (strength, from, to) in candidates {
            if strength >= least && self.made[from].is_none() && !self.taken[to] {
                self.made[from] = Some(Link::new(to, strength));
                self.taken[to] = true;
            }
        }
    }

    /// Where a source word's rendering would stand if it kept its distance from the nearest link on each side.
    fn expected_places(&self, from: usize) -> [f32; 2] {
        let shift = |place: usize| self.made[place].map(|link| link.place() as f32 - place as f32);
        let at_the_end = self.taken.len() as f32 - self.made.len() as f32;
        let before = (0..from).rev().find_map(shift).unwrap_or(0.0);
        let after = (from + 1..self.made.len()).find_map(shift).unwrap_or(at_the_end);
        [before, after].map(|shift| from as f32 + shift)
    }
}
