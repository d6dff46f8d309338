//! Text in another language than its column's.

use halma_text::cleaning::share_in_script;
use halma_text::{Message, Profile, word_key, words};
use rustc_hash::FxHashMap;

use crate::bags::{Bags, counted};

/// A column with fewer words says too little of its language.
const TELLING_WORDS: u32 = 2000;
/// The mean logarithm of how much likelier a text's words are in another column.
const LIKELIER: f64 = 1.0;
/// Dialects shade into their neighbours, so it takes this many different words of one.
const TELLTALES: usize = 3;

pub struct Languages<'a> {
    profiles: &'a [Profile],
    /// For each column, how often it has each word, and all words.
    counts: Vec<(Vec<u32>, u32)>,
    /// For each column, the neighbour that a word gives away.
    telltales: Vec<FxHashMap<&'a str, &'a str>>,
}

impl<'a> Languages<'a> {
    pub fn new(profiles: &'a [Profile], bags: &Bags, rows: usize) -> Self {
        let count = |place: usize| {
            let mut counts = vec![0; bags.words];
            (0..rows).flat_map(|row| &bags.row(row)[place]).for_each(|&word| counts[word as usize] += 1);
            let all = counts.iter().sum();
            (counts, all)
        };
        let telltales = |profile: &'a Profile| {
            let lists = profile.telltales.iter();
            lists.flat_map(|(code, words)| words.iter().map(move |word| (word, code.as_str()))).collect()
        };
        Self {
            profiles,
            counts: (0..profiles.len()).map(count).collect(),
            telltales: profiles.iter().map(telltales).collect(),
        }
    }

    pub fn doubt(&self, place: usize, text: &str, bag: &[u32]) -> Option<Message> {
        let own = &self.profiles[place];
        if share_in_script(text, &own.script).is_some_and(|share| share < 0.5) {
            return Some(Message::new("why-script").with("language", &own.code));
        }
        let other = (0..self.profiles.len()).find(|&other| other != place && self.reads_like(bag, place, other));
        let other = other.map(|other| self.profiles[other].code.as_str()).or_else(|| self.neighbour(place, text))?;
        Some(Message::new("why-language").with("language", &own.code).with("other", other))
    }

    fn reads_like(&self, bag: &[u32], own: usize, other: usize) -> bool {
        let [(ours, all_ours), (theirs, all_theirs)] = [own, other].map(|place| &self.counts[place]);
        let evidence = |(word, count): (u32, usize)| {
            let (here, there) = (f64::from(ours[word as usize]) - count as f64, f64::from(theirs[word as usize]));
            let odds = (there + 0.5) / f64::from(*all_theirs) / ((here + 0.5) / f64::from(*all_ours));
            if here + there > 0.0 { count as f64 * odds.ln() } else { 0.0 }
        };
        *all_ours.min(all_theirs) >= TELLING_WORDS
            && counted(bag).map(evidence).sum::<f64>() > LIKELIER * bag.len().max(6) as f64
    }

    fn neighbour(&self, place: usize, text: &str) -> Option<&'a str> {
        let telltales = Some(&self.telltales[place]).filter(|telltales| !telltales.is_empty())?;
        let found = words(text).filter_map(|word| telltales.get_key_value(&*word_key(word.of(text))));
        let mut found: Vec<_> = found.map(|(word, code)| (*code, *word)).collect();
        found.sort_unstable();
        found.dedup();
        found.chunk_by(|one, next| one.0 == next.0).find(|same| same.len() >= TELLTALES).map(|same| same[0].0)
    }
}
