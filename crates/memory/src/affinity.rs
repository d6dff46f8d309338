//! Which target words keep company with a source word, judged from the newest pairs that have it.

use crate::corpus::Corpus;
use crate::lexicon::Word;

const SAMPLED_PAIRS: usize = 100;
const KEPT_WORDS: usize = 12;
/// What standing in the same pairs is worth, and what having been linked there is worth.
const COMPANY_WEIGHT: f32 = 0.35;
const LINK_WEIGHT: f32 = 0.9;

/// Target words, each with how strongly it is tied to the source word.
pub(crate) type Affinities = Box<[(Word, f32)]>;

#[derive(Clone, Copy, Default)]
struct Tally {
    /// Sampled pairs that have both words.
    together: u16,
    /// Times the two were linked there.
    linked: u16,
    /// The last of those pairs, counted from 1.
    last_pair: u16,
}

/// Room for counting, reused from word to word.
pub(crate) struct Counter<'a> {
    corpus: &'a Corpus,
    tallies: Vec<Tally>,
}

impl<'a> Counter<'a> {
    pub fn new(corpus: &'a Corpus) -> Self {
        Self { corpus, tallies: vec![Tally::default(); corpus.target.lexicon.len()] }
    }

    pub fn affinities(&mut self, word: Word) -> Affinities {
        let slots = self.corpus.source.slots(word);
        let sample = &slots[slots.len().saturating_sub(SAMPLED_PAIRS)..];
        let mut met = Vec::new();
        for (number, &slot) in (1..).zip(sample) {
            let pair = self.corpus.pair(slot);
            for &other in &pair.target {
                let tally = &mut self.tallies[other as usize];
                if tally.together == 0 {
                    met.push((other, 0.0));
                }
                tally.together += u16::from(tally.last_pair != number);
                tally.last_pair = number;
            }
            for link in pair.find(&[word]).filter_map(|place| pair.links[place.start]) {
                self.tallies[pair.target[link.place()] as usize].linked += 1;
            }
        }
        let (own, scale) = (slots.len() as f32, slots.len() as f32 / sample.len() as f32);
        for (other, strength) in &mut met {
            let tally = std::mem::take(&mut self.tallies[*other as usize]);
            let theirs = self.corpus.target.slots(*other).len() as f32;
            let dice = (2.0 * f32::from(tally.together) * scale / (own + theirs + 0.5)).min(1.0);
            // One link is left out: it may be the very one that is being reconsidered.
            let linked = (f32::from(tally.linked.saturating_sub(1)) * scale / (own * theirs).sqrt()).min(1.0);
            *strength = COMPANY_WEIGHT * dice * dice + LINK_WEIGHT * linked;
        }
        if met.len() > KEPT_WORDS {
            met.select_nth_unstable_by(KEPT_WORDS, |one, other| other.1.total_cmp(&one.1));
        }
        met[..met.len().min(KEPT_WORDS)].into()
    }
}
