//! Terms and names that the confirmed pairs suggest: words that recur, stay with a topic and are rendered one way.

use std::cmp::Reverse;
use std::sync::OnceLock;

use crate::Memory;
use crate::align::sure_link;
use crate::corpus::{Occurrence, Slot};
use crate::lexicon::{Kind, Word, spans};

const FEWEST_PAIRS: usize = 2;
/// Shorter words are nearly all grammar.
const FEWEST_LETTERS: usize = 4;
const LEAST_SHARE: f32 = 0.4;
/// Only the likeliest words have their renderings looked up, this many for each proposal asked for.
const EXAMINED_PER_PROPOSAL: usize = 10;
/// A word in more of the pairs than this is taken for grammar.
const GRAMMAR_SHARE: f32 = 0.04;
const SAMPLED_PAIRS: usize = 30;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proposal {
    pub source: String,
    pub target: String,
    /// How many confirmed pairs have the source.
    pub pairs: u32,
    /// A guess, from a capital in mid-sentence or a title before the word.
    pub is_name: bool,
}

/// The best proposals. Finding them reads the whole corpus, and the editor asks at every row.
#[derive(Default)]
pub(crate) struct Kept {
    proposals: OnceLock<Vec<Proposal>>,
    changes: usize,
}

impl Kept {
    const COUNT: usize = 300;
    /// They are found again once one pair in this many has changed.
    const STALE_AFTER: usize = 100;

    pub fn get(&self, memory: &Memory) -> &[Proposal] {
        self.proposals.get_or_init(|| propose(memory, Self::COUNT))
    }

    pub fn note_change(&mut self, pairs: usize) {
        self.changes += 1;
        if self.proposals.get().is_none() || self.changes * Self::STALE_AFTER > pairs {
            *self = Self::default();
        }
    }
}

pub(crate) fn propose(memory: &Memory, limit: usize) -> Vec<Proposal> {
    let Memory { corpus, glossary, .. } = memory;
    let lexicon = &corpus.source.lexicon;
    let could_be_term = |&word: &Word| {
        lexicon.kind(word) == Kind::Letters
            && corpus.source.slots(word).count() >= FEWEST_PAIRS
            && lexicon.spell(&[word]).chars().count() >= FEWEST_LETTERS
            && glossary.get(&[word]).is_none()
    };
    let words = (0..lexicon.len() as Word).filter(could_be_term);
    let mut ranked: Vec<_> = words
        .filter_map(|word| Some((topicality(&corpus.source.slots(word).collect::<Vec<_>>(), memory.len())?, word)))
        .collect();
    ranked.sort_by(|one, other| other.0.total_cmp(&one.0));

    let examined = ranked.iter().take(limit.saturating_mul(EXAMINED_PER_PROPOSAL));
    let proposals = examined.filter_map(|&(_, word)| {
        let target = corpus.target.lexicon.spell(steady_rendering(memory, word)?);
        let pairs = corpus.source.slots(word).count() as u32;
        Some(Proposal { source: lexicon.spell(&[word]), target, pairs, is_name: is_name(memory, word) })
    });
    let mut proposals: Vec<_> = proposals.take(limit).collect();
    proposals.sort_by_key(|proposal| Reverse(proposal.pairs));
    proposals
}

/// Grammar is spread evenly through a text, while a term comes in bursts. This compares how many short stretches of
/// the corpus have the word with how many would by chance. `None` for a word too common to be anything but grammar.
fn topicality(slots: &[Slot], pairs: usize) -> Option<f32> {
    let stretch = (pairs / 20).clamp(1, 100);
    let met = slots.chunk_by(|&one, &other| one as usize / stretch == other as usize / stretch).count() as f32;
    let share = slots.len() as f32 / pairs as f32;
    let by_chance = (pairs as f32 / stretch as f32) * (1.0 - (1.0 - share).powi(stretch as i32));
    let is_everywhere = slots.len() > 10 && share > GRAMMAR_SHARE;
    (!is_everywhere).then(|| (0.1 + (by_chance / met).ln()) * (slots.len() as f32).ln())
}

fn steady_rendering(memory: &Memory, word: Word) -> Option<&[Word]> {
    let all = memory.renderings_of(&[word]);
    let best = all.ranked().into_iter().next()?;
    let is_wording = best.words.iter().all(|&word| memory.corpus.target.lexicon.kind(word) != Kind::Punctuation);
    let is_steady = best.votes.all >= LEAST_SHARE * (all.total.all + 1.0);
    (is_steady && is_wording && !best.words.is_empty()).then_some(best.words)
}

fn is_name(memory: &Memory, word: Word) -> bool {
    let is_capital = |text: &str, place: usize| {
        let spans = spans(text);
        let is_mid_sentence =
            place > 0 && spans[place - 1].of(text).starts_with(|first: char| first.is_alphanumeric() || first == ',');
        is_mid_sentence && spans[place].of(text).starts_with(char::is_uppercase)
    };
    let looks_named = |found: &&Occurrence| {
        let (pair, lexicon) = (memory.corpus.pair(found.slot()), &memory.corpus.source.lexicon);
        let mut before = pair.source[..found.place()].iter().rev().take(2).map(|&word| lexicon.spelling(word));
        before.find(|&word| word != ".").is_some_and(|title| memory.source.abbreviations.contains(title))
            || is_capital(&pair.source_text, found.place())
            || sure_link(memory.links(found.slot()), found.place()).is_some_and(|to| is_capital(&pair.target_text, to))
    };
    let sample = memory.corpus.source.occurrences(word).iter().rev().take(SAMPLED_PAIRS);
    sample.clone().filter(looks_named).count() * 2 >= sample.len()
}
