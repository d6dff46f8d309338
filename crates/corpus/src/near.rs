//! Finds a near duplicate without comparing every pair, and misses none.
//!
//! Two bags' cosine is at most the product of their lengths from the first shared word on. So near duplicates share one
//! of their rarest words, and only those are indexed.

use rustc_hash::FxHashMap;

use crate::bags::{cosine, counted, squared_length};

/// Keeps rounding from losing a pair that is only just near enough.
const SLACK: f32 = 1e-4;

pub struct NearIndex<'a> {
    least: f64,
    bags: Vec<(usize, &'a [u32])>,
    postings: FxHashMap<u32, Vec<Posting>>,
}

struct Posting {
    /// A bit for each word. Any bit that another bag lacks is a word that it lacks.
    sketch: u64,
    /// The share of the bag's length that lies in this word and the commoner ones.
    rest: f32,
    place: u32,
}

fn sketch(bag: &[u32]) -> u64 {
    bag.iter().fold(0, |sketch, word| sketch | 1 << (word.wrapping_mul(0x9E37_79B1) >> 26))
}

impl<'a> NearIndex<'a> {
    /// For cosines over `least`.
    pub fn new(least: f64) -> Self {
        Self { least, bags: Vec::new(), postings: FxHashMap::default() }
    }

    pub fn insert(&mut self, id: usize, bag: &'a [u32]) {
        let (sketch, place) = (sketch(bag), self.bags.len() as u32);
        for (word, rest) in rarest(bag, self.least) {
            self.postings.entry(word).or_default().push(Posting { sketch, rest, place });
        }
        self.bags.push((id, bag));
    }

    /// The id of some inserted bag that is nearly this one.
    pub fn find(&self, bag: &[u32]) -> Option<usize> {
        let (own, least) = (sketch(bag), self.least as f32 - SLACK);
        let most_missing = ((1.0 - least * least) * squared_length(bag) as f32) as u32;
        let candidates = rarest(bag, self.least).flat_map(|(word, rest)| {
            let postings = self.postings.get(&word).into_iter().flatten();
            postings.filter(move |its| (own & !its.sketch).count_ones() <= most_missing && rest * its.rest > least)
        });
        let mut bags = candidates.map(|posting| self.bags[posting.place as usize]);
        bags.find(|(_, other)| cosine(bag, other) > self.least).map(|(id, _)| id)
    }
}

fn rarest(bag: &[u32], least: f64) -> impl Iterator<Item = (u32, f32)> {
    let whole = squared_length(bag);
    let rests = counted(bag).scan(whole, move |left, (word, count)| {
        let rest = (*left as f32 / whole as f32).sqrt();
        *left -= count * count;
        Some((word, rest))
    });
    rests.take_while(move |&(_, rest)| rest > least as f32 - SLACK)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn it_finds_what_a_full_comparison_finds(
            base in prop::collection::vec(0..90_u32, 0..40),
            changes in prop::collection::vec((0..4_usize, prop::collection::vec(0..90_u32, 0..4)), 1..30),
            least in 70..100_u32,
        ) {
            let least = f64::from(least) / 100.0;
            let vary = |(dropped, added): &(usize, Vec<u32>)| {
                let mut bag: Vec<_> = base.iter().skip(*dropped).chain(added).copied().collect();
                bag.sort_unstable();
                bag
            };
            let (bags, mut index) = (Vec::from_iter(changes.iter().map(vary)), NearIndex::new(least));
            for (id, bag) in bags.iter().enumerate() {
                prop_assert_eq!(index.find(bag).is_some(), bags[..id].iter().any(|earlier| cosine(bag, earlier) > least));
                index.insert(id, bag);
            }
        }
    }
}
