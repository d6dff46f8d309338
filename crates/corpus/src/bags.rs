//! Texts as the words that they hold, whatever their order, case and punctuation.

use std::hash::BuildHasher;

use halma_text::{word_key, words};
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

pub(crate) fn hashed(word: &str) -> u64 {
    FxBuildHasher.hash_one(word_key(word))
}

pub(crate) fn hashed_words(text: &str) -> impl Iterator<Item = u64> {
    words(text).map(|word| hashed(word.of(text)))
}

/// A bag for each row and language: sorted word numbers, with repeats. Rarer words have lower numbers.
pub struct Bags {
    bags: Vec<Vec<u32>>,
    pub(crate) languages: usize,
    /// How many different words there are.
    pub(crate) words: usize,
}

impl Bags {
    /// Every row has a text, perhaps blank, in each language.
    pub fn new(rows: &[&[String]]) -> Self {
        let (texts, mut numbers, mut counts) =
            (Vec::from_iter(rows.iter().copied().flatten()), FxHashMap::default(), Vec::new());
        let mut bags = Vec::with_capacity(texts.len());
        for texts in texts.chunks(1 << 14) {
            for words in texts.par_iter().map(|text| hashed_words(text).collect()).collect::<Vec<Vec<_>>>() {
                let number = |word| {
                    let number = *numbers.entry(word).or_insert_with(|| {
                        counts.push(0_u32);
                        counts.len() as u32 - 1
                    });
                    counts[number as usize] += 1;
                    number
                };
                bags.push(words.into_iter().map(number).collect::<Vec<_>>());
            }
        }
        let (mut by_rarity, mut ranks) = (Vec::from_iter(0..counts.len()), vec![0; counts.len()]);
        by_rarity.sort_by_key(|&number| counts[number]);
        (0..).zip(by_rarity).for_each(|(rank, number)| ranks[number] = rank);
        bags.par_iter_mut().for_each(|bag| {
            bag.iter_mut().for_each(|word| *word = ranks[*word as usize]);
            bag.sort_unstable();
        });
        Self { bags, languages: rows.first().map_or(0, |row| row.len()), words: ranks.len() }
    }

    pub fn row(&self, row: usize) -> &[Vec<u32>] {
        &self.bags[row * self.languages..][..self.languages]
    }
}

/// Each different word, with how often the bag has it.
pub(crate) fn counted(bag: &[u32]) -> impl Iterator<Item = (u32, usize)> {
    bag.chunk_by(|one, next| one == next).map(|same| (same[0], same.len()))
}

pub(crate) fn squared_length(bag: &[u32]) -> usize {
    counted(bag).map(|(_, count)| count * count).sum()
}

/// Of two texts' word counts; 0 if either has no words.
pub fn cosine(one: &[u32], other: &[u32]) -> f64 {
    let mut others = counted(other).peekable();
    let shared = counted(one).map(|(word, count)| {
        while others.next_if(|its| its.0 < word).is_some() {}
        count * others.next_if(|its| its.0 == word).map_or(0, |its| its.1)
    });
    shared.sum::<usize>() as f64 / ((squared_length(one) * squared_length(other)).max(1) as f64).sqrt()
}
