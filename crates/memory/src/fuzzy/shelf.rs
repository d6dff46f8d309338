//! Keys of similar length, stored so that one pass over a query's letter pairs counts them for hundreds of keys.

use std::borrow::Cow;
use std::ops::Range;

use super::match_key;
use crate::corpus::Slot;

/// One bit for each key of a block: a cache line.
type Lanes = [u64; 8];
const BLOCK_KEYS: usize = 512;
/// Letter pairs are hashed to rows. A collision can only hide a missing pair, so it costs time and never a match.
const ROWS_PER_LETTER: usize = 32;
const MOST_ROWS: usize = 1 << 14;

/// A hash of each pair of neighbouring letters, the two ends included. A repeated pair gets a new hash each time, so
/// that it is found only as often as the other text has it.
pub(super) fn letter_pairs(key: &str) -> Vec<u32> {
    let places = (key.len() + 2).next_power_of_two();
    let mut seen = vec![(0_u64, 0_u32); places];
    let mix = |value: u64| (value.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as u32;
    let mut previous = 0;
    let hashes = key.chars().chain(['\0']).map(|letter| {
        let pair = previous << 21 | u64::from(letter);
        previous = letter.into();
        let mut place = mix(pair) as usize & (places - 1);
        while seen[place].1 > 0 && seen[place].0 != pair {
            place = (place + 1) & (places - 1);
        }
        seen[place] = (pair, seen[place].1 + 1);
        mix(u64::from(mix(pair)) << 16 ^ u64::from(seen[place].1))
    });
    hashes.collect()
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub slot: Slot,
    length: u32,
    /// Most sources are their own key, which saves normalising them at each comparison.
    is_own_key: bool,
}

impl Entry {
    pub fn new(slot: Slot, source: &str) -> Self {
        let key = match_key(source);
        Self { slot, length: key.chars().count() as u32, is_own_key: key == source }
    }

    /// Of the key, in code points.
    pub fn length(self) -> usize {
        self.length as usize
    }

    pub fn key(self, source: &str) -> Cow<'_, str> {
        if self.is_own_key { source.into() } else { match_key(source).into() }
    }
}

pub(super) struct Shelf {
    pub lengths: Range<usize>,
    /// Oldest first.
    pub blocks: Vec<Block>,
}

impl Shelf {
    pub fn starting_at(length: usize) -> Self {
        Self { lengths: length..length + 4 + length / 12, blocks: Vec::new() }
    }

    pub fn nearest_length(&self, length: usize) -> usize {
        length.clamp(self.lengths.start, self.lengths.end - 1)
    }

    pub fn add(&mut self, entry: Entry, key: &str) {
        if self.blocks.last().is_none_or(|block| block.entries.len() == BLOCK_KEYS) {
            let rows = vec![Lanes::default(); (self.lengths.end * ROWS_PER_LETTER).min(MOST_ROWS)];
            self.blocks.push(Block { entries: Vec::new(), present: Lanes::default(), rows });
        }
        let block = self.blocks.last_mut().expect("there is a block with room");
        let (word, bit) = (block.entries.len() / 64, 1 << (block.entries.len() % 64));
        for pair in letter_pairs(key) {
            let row = block.row_of(pair);
            block.rows[row][word] |= bit;
        }
        block.present[word] |= bit;
        block.entries.push(entry);
    }

    pub fn remove(&mut self, slot: Slot) {
        let place = self.blocks.partition_point(|block| block.entries[0].slot <= slot) - 1;
        let block = &mut self.blocks[place];
        let lane = block.entries.partition_point(|entry| entry.slot < slot);
        block.present[lane / 64] &= !(1 << (lane % 64));
    }
}

pub(super) struct Block {
    /// Oldest first.
    entries: Vec<Entry>,
    /// The entries that were not removed.
    present: Lanes,
    /// For each hashed letter pair, the entries that have it.
    rows: Vec<Lanes>,
}

impl Block {
    fn row_of(&self, pair: u32) -> usize {
        ((u64::from(pair) * self.rows.len() as u64) >> 32) as usize
    }

    /// The entries that lack at most `most` of `pairs`, newest first, each with how many it lacks.
    pub fn lacking_at_most(&self, pairs: &[u32], most: usize) -> Vec<(Entry, usize)> {
        let digits = self.count_missing(pairs);
        let most = most.min(pairs.len());
        let mut found = Vec::new();
        for word in (0..self.present.len()).rev() {
            let over = digits.iter().enumerate().fold(0, |over, (place, digit)| match most >> place & 1 {
                1 => over & digit[word],
                _ => over | digit[word],
            });
            let mut within = self.present[word] & !over;
            while let Some(bit) = within.checked_ilog2() {
                within ^= 1 << bit;
                let missing = digits.iter().rev().fold(0, |count, digit| count << 1 | (digit[word] >> bit & 1));
                found.push((self.entries[word * 64 + bit as usize], missing as usize));
            }
        }
        found
    }

    /// A binary counter for each entry: element `n` holds every counter's digit of value 2ⁿ.
    fn count_missing(&self, pairs: &[u32]) -> Vec<Lanes> {
        // Gathering the rows first lets their cache misses overlap.
        let mut addends: Vec<Lanes> =
            pairs.iter().map(|&pair| self.rows[self.row_of(pair)].map(|bits| !bits)).collect();
        let mut digits = Vec::new();
        // Each round adds up the bits of one value, two at a time, and leaves their carries for the next.
        while let Some(mut sum) = addends.pop() {
            if addends.len() % 2 == 1 {
                addends.push(Lanes::default());
            }
            let carries = addends.len() / 2;
            for place in 0..carries {
                let (first, second) = (addends[2 * place], addends[2 * place + 1]);
                for word in 0..sum.len() {
                    let either = first[word] ^ second[word];
                    addends[place][word] = (first[word] & second[word]) | (either & sum[word]);
                    sum[word] ^= either;
                }
            }
            addends.truncate(carries);
            digits.push(sum);
        }
        digits
    }
}
