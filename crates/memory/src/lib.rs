//! What the team has confirmed: fuzzy matches, and drafts made from it.
//!
//! Pairs are kept as aligned words, and phrases are looked up in them when a draft is asked for. There is no table of
//! phrases to keep in step, so a pair counts from the moment it is learned until the moment it is forgotten.

mod align;
mod corpus;
mod corrections;
mod drafter;
mod endings;
mod fluency;
mod fuzzy;
mod glossary;
mod lexicon;
mod phrases;
mod proposals;
mod script;
mod sentence;
mod sound_changes;
mod study;
mod tuning;

use std::hash::BuildHasher;

use halma_text::{Profile, Term};
use rustc_hash::{FxBuildHasher, FxHashMap};

use align::Aligner;
use corpus::{Corpus, Slot};
use corrections::Correction;
pub use drafter::Explained;
use endings::Endings;
use fluency::Fluency;
use fuzzy::FuzzyIndex;
use glossary::Glossary;
use lexicon::Word;
pub use proposals::Proposal;
pub use sentence::Sentence;
use sound_changes::SoundChanges;
use tuning::Tuning;

pub struct Memory {
    source: Profile,
    target: Profile,
    slots: FxHashMap<u64, Slot>,
    corpus: Corpus,
    index: FuzzyIndex,
    aligner: Aligner,
    fluency: Fluency,
    endings: Endings,
    sound_changes: SoundChanges,
    glossary: Glossary,
    /// By source word.
    corrections: FxHashMap<Word, Correction>,
    tuning: Tuning,
    proposals: proposals::Kept,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub id: u64,
    /// `100 × (1 − edits ÷ longer length)` over the code points of the trimmed keys, rounded down.
    pub score: u8,
    pub source: String,
    pub target: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub text: String,
    pub basis: Basis,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// The newest confirmed translation of the same source.
    Exact,
    /// A match with this score, mended where the sources differ.
    Fuzzy(u8),
    /// Put together from confirmed words and phrases and from the glossary.
    Words,
    /// The first hint as it is, since reworking such hints has not been paying.
    Hint,
}

impl Memory {
    pub fn new(source: &Profile, target: &Profile) -> Self {
        Self {
            source: source.clone(),
            target: target.clone(),
            slots: FxHashMap::default(),
            corpus: Corpus::default(),
            index: FuzzyIndex::default(),
            aligner: Aligner::default(),
            fluency: Fluency::default(),
            endings: Endings::default(),
            sound_changes: SoundChanges::default(),
            glossary: Glossary::default(),
            corrections: FxHashMap::default(),
            tuning: Tuning::default(),
            proposals: proposals::Kept::default(),
        }
    }

    /// The number of pairs known.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// Learns a pair as the newest, in place of any with the same id. A pair with a blank side only removes that one.
    pub fn learn(&mut self, id: u64, source: &str, target: &str) {
        self.learn_all(vec![(id, source.to_owned(), target.to_owned())]);
    }

    /// Learns `(id, source, target)` pairs, oldest first. Much faster than one at a time.
    pub fn learn_all(&mut self, mut pairs: Vec<(u64, String, String)>) {
        let last_places: FxHashMap<u64, usize> =
            pairs.iter().enumerate().map(|(place, pair)| (pair.0, place)).collect();
        last_places.keys().for_each(|&id| self.forget(id));
        let mut places = 0..;
        pairs.retain(|(id, source, target)| {
            places.next() == Some(last_places[id]) && !source.trim().is_empty() && !target.trim().is_empty()
        });
        let new = self.corpus.add(pairs);
        for slot in new.clone() {
            self.slots.insert(self.corpus.pair(slot).id, slot);
            self.revisit_corrections(slot);
            self.tuning.wait(slot);
        }
        let Self { corpus, index, fluency, .. } = self;
        corpus::both(
            new.len(),
            || index.add(new.clone(), |slot| &corpus.pair(slot).source_text),
            || new.clone().for_each(|slot| fluency.count(&corpus.pair(slot).target, 1)),
        );
        self.study(new);
    }

    /// A reviewed pair counts for more.
    pub fn set_reviewed(&mut self, id: u64, is_reviewed: bool) {
        if let Some(&slot) = self.slots.get(&id) {
            self.corpus.pair_mut(slot).is_reviewed = is_reviewed;
        }
    }

    pub fn forget(&mut self, id: u64) {
        self.proposals.note_change(self.slots.len());
        if let Some(slot) = self.slots.remove(&id) {
            self.index.remove(slot, &self.corpus.pair(slot).source_text);
            self.count(slot, -1);
            self.corrections.retain(|_, correction| correction.slot != slot);
            self.corpus.remove(slot);
        }
    }

    /// Replaces the glossary.
    pub fn set_terms(&mut self, terms: &[Term]) {
        self.glossary = Glossary::new(terms, &mut self.corpus);
        self.proposals = proposals::Kept::default();
    }

    /// The pairs whose source is most like `text`: best first, and newest first among equals.
    pub fn matches(&self, text: &str, min_score: u8, limit: usize) -> Vec<Match> {
        let found = self.closest(text, min_score, limit).into_iter().map(|(slot, score)| {
            let pair = self.corpus.pair(slot);
            Match { id: pair.id, score, source: pair.source_text.clone(), target: pair.target_text.clone() }
        });
        found.collect()
    }

    /// Pairs drawn at random, the same ones for the same text and memory.
    pub fn sample(&self, text: &str, count: usize) -> Vec<Match> {
        let seed = FxBuildHasher.hash_one(text);
        let mut drawn = Vec::from_iter(self.slots.iter().map(|(id, &slot)| (FxBuildHasher.hash_one((seed, id)), slot)));
        if count < drawn.len() {
            drawn.select_nth_unstable(count);
            drawn.truncate(count);
        }
        drawn.sort_unstable();
        let pairs = drawn.into_iter().map(|(_, slot)| self.corpus.pair(slot));
        pairs
            .map(|its| Match { id: its.id, score: 0, source: its.source_text.clone(), target: its.target_text.clone() })
            .collect()
    }

    /// The glossary's checked terms in a sentence, each with its renderings.
    pub fn terms_in(&self, source: &str) -> Vec<(String, Vec<String>)> {
        let lexicon = &self.corpus.source.lexicon;
        let words: Vec<_> = lexicon.read(source).iter().map(|token| token.word).collect();
        let terms = self.glossary.terms_in(&words).into_iter().filter(|(_, entry)| entry.is_binding());
        terms
            .map(|(at, entry)| (lexicon.spell(&words[at]), entry.preferred.iter().map(|its| its.0.clone()).collect()))
            .collect()
    }

    /// `None` when neither a pair nor a term says anything about the sentence: a copy of the source is not a draft.
    pub fn draft(&self, source: &str) -> Option<Draft> {
        self.sentence(source, &[]).draft()
    }

    /// How confirmed pairs render a word or phrase, likeliest first.
    pub fn renderings(&self, source_phrase: &str) -> Vec<String> {
        let words: Vec<_> = self.corpus.source.lexicon.read(source_phrase).iter().map(|token| token.word).collect();
        let found = self.renderings_of(&words).ranked();
        let spelled = found.iter().filter(|rendering| !rendering.words.is_empty());
        spelled.map(|rendering| self.corpus.target.lexicon.spell(rendering.words)).collect()
    }

    /// Likely terms and names that the glossary lacks, best first.
    pub fn propose_terms(&self, limit: usize) -> Vec<Proposal> {
        proposals::propose(self, limit)
    }

    /// The best few hundred, which in a large corpus may be a little out of date.
    pub fn usual_proposals(&self) -> &[Proposal] {
        self.proposals.get(self)
    }

    fn closest(&self, text: &str, min_score: u8, limit: usize) -> Vec<(Slot, u8)> {
        self.index.search(text, min_score, limit, |slot| &self.corpus.pair(slot).source_text)
    }
}
