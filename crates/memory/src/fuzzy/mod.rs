//! The closest sources by edit distance. From 70% up, they are exactly those of a full scan.
//!
//! An edit spoils at most two of a text's letter pairs. So counting the pairs that two texts share gives a floor for
//! their distance, and only the few texts whose floor could still win are compared letter by letter.

mod distance;
mod shelf;

use std::cmp::Ordering;
use std::collections::BinaryHeap;
use std::ops::Range;

use halma_text::key;
use rayon::prelude::*;

use crate::corpus::Slot;
use distance::Pattern;
use shelf::{Shelf, letter_pairs};

/// Below this score the floor rules out almost nothing. So a weaker match must share as many pairs as one of this
/// score might, which it does if it differs in whole words.
const EXACT_FROM: usize = 70;

/// Holds no text: callers lend the source of a slot.
#[derive(Default)]
pub(crate) struct FuzzyIndex {
    /// By rising length of key.
    shelves: Vec<Shelf>,
}

fn match_key(text: &str) -> String {
    key(text.trim())
}

impl FuzzyIndex {
    /// `slots` are newer than any added before.
    pub fn add<'a>(&mut self, slots: Range<Slot>, source: impl Fn(Slot) -> &'a str + Sync) {
        let entries = slots.into_par_iter().with_min_len(256).map(|slot| shelf::Entry::new(slot, source(slot)));
        let entries: Vec<_> = entries.collect();
        for entry in &entries {
            while self.place(entry.length()) == self.shelves.len() {
                self.shelves.push(Shelf::starting_at(self.shelves.last().map_or(0, |shelf| shelf.lengths.end)));
            }
        }
        let few = if entries.len() < 256 { usize::MAX } else { 1 };
        self.shelves.par_iter_mut().with_min_len(few).for_each(|shelf| {
            let lengths = shelf.lengths.clone();
            for entry in entries.iter().filter(|entry| lengths.contains(&entry.length())) {
                shelf.add(*entry, &entry.key(source(entry.slot)));
            }
        });
    }

    pub fn remove(&mut self, slot: Slot, source: &str) {
        let place = self.place(match_key(source).chars().count());
        self.shelves[place].remove(slot);
    }

    /// Slots with their scores, best first.
    pub fn search<'a>(
        &self,
        text: &str,
        min_score: u8,
        limit: usize,
        source: impl Fn(Slot) -> &'a str,
    ) -> Vec<(Slot, u8)> {
        let query = match_key(text);
        let length = query.chars().count();
        if length == 0 || limit == 0 || min_score > 100 {
            return Vec::new();
        }
        let (pairs, mut pattern) = (letter_pairs(&query), Pattern::new(&query));
        let mut best = Best::new(min_score, limit);
        // Similar lengths first: an early good match raises the bar for the rest.
        let mut shelves: Vec<_> = self.shelves.iter().collect();
        shelves.sort_by_key(|shelf| shelf.nearest_length(length).abs_diff(length));
        for shelf in shelves {
            let nearest = shelf.nearest_length(length);
            for block in shelf.blocks.iter().rev() {
                if nearest.abs_diff(length) > best.most_edits(nearest.max(length)) {
                    break;
                }
                let longest = length.max(shelf.lengths.end - 1);
                let most_missing = 2 * best.most_edits(longest).min(longest * (100 - EXACT_FROM) / 100);
                for (entry, missing) in block.lacking_at_most(&pairs, most_missing) {
                    let longer = length.max(entry.length());
                    let spoiled = missing + (longer - length);
                    let floor = spoiled.div_ceil(2).max(length.abs_diff(entry.length()));
                    if !best.admits(Candidate { edits: floor, longer, slot: entry.slot }) {
                        continue;
                    }
                    let key = entry.key(source(entry.slot));
                    if let Some(edits) = pattern.distance(&key, entry.length(), best.most_edits(longer)) {
                        best.offer(Candidate { edits, longer, slot: entry.slot });
                    }
                }
            }
        }
        best.kept.into_sorted_vec().iter().map(|candidate| (candidate.slot, candidate.score())).collect()
    }

    fn place(&self, length: usize) -> usize {
        self.shelves.partition_point(|shelf| shelf.lengths.end <= length)
    }
}

/// Ordered best first: by the exact share of edits, then by age.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Candidate {
    edits: usize,
    longer: usize,
    slot: Slot,
}

impl Candidate {
    fn score(self) -> u8 {
        (100 * (self.longer - self.edits) / self.longer) as u8
    }
}

impl Ord for Candidate {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.edits * other.longer).cmp(&(other.edits * self.longer)).then(other.slot.cmp(&self.slot))
    }
}

impl PartialOrd for Candidate {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// The best candidates so far.
struct Best {
    kept: BinaryHeap<Candidate>,
    limit: usize,
    /// What a newcomer must equal: the least score asked for, or the worst kept once there are enough.
    bar: Candidate,
}

impl Best {
    fn new(min_score: u8, limit: usize) -> Self {
        let bar = Candidate { edits: 100 - usize::from(min_score), longer: 100, slot: 0 };
        Self { kept: BinaryHeap::new(), limit, bar }
    }

    fn most_edits(&self, longer: usize) -> usize {
        longer * self.bar.edits / self.bar.longer
    }

    fn admits(&self, candidate: Candidate) -> bool {
        candidate <= self.bar
    }

    fn offer(&mut self, candidate: Candidate) {
        if !self.admits(candidate) {
            return;
        }
        self.kept.push(candidate);
        if self.kept.len() > self.limit {
            self.kept.pop();
        }
        if let Some(&worst) = self.kept.peek().filter(|_| self.kept.len() == self.limit) {
            self.bar = worst;
        }
    }
}
