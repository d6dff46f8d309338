//! Drafts one sentence: lists the choices for each stretch of it, and takes the best way through.

mod carry;
mod choices;
mod complete;
mod context;
mod explain;
pub(crate) mod features;
mod measure;
mod mend;
pub(crate) mod next_word;
mod search;
mod spell;
mod terms;
mod wording;

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::Memory;
use crate::align::{Link, Sentences};
use crate::corpus::{MOST_TOKENS, Slot};
use crate::glossary::Entry;
use crate::lexicon::{Shape, Stem, Token, Word};
use choices::{Choice, Gloss};
use context::{Context, Seen};
pub use explain::Explained;
use features::{Feature, Measures};
use search::Search;
pub(crate) use search::highest;
use wording::Wording;

/// How many ways the search tries for each source word.
const EFFORT: usize = 40;
/// A draft may have this many times the usual length, and some characters more.
const LONGEST_DRAFT: f32 = 1.2;
const LEEWAY: f32 = 4.0;
/// A longer one is made again, with each of these added to a letter's price in turn.
const SURCHARGES: [f32; 3] = [0.03, 0.07, 0.13];

pub(crate) struct Drafter<'a> {
    memory: &'a Memory,
    /// The sentence's place among the pairs. In a rehearsal, the pair there is the answer and is not looked at.
    now: Slot,
    weights: Measures,
    text: &'a str,
    tokens: Vec<Token>,
    words: Vec<Word>,
    /// The glossary's checked terms in the sentence, in order.
    terms: Vec<(Range<usize>, &'a Entry)>,
    wording: Wording<'a>,
    context: Context,
    /// By source word.
    glosses: Vec<Gloss>,
    /// The choices of each stretch that has any, best first; in order of start.
    stretches: Vec<Vec<Choice>>,
    /// How many times each word, and each stem, is expected in the translation.
    expected: FxHashMap<Word, f32>,
    expected_stems: FxHashMap<Stem, f32>,
    hints: Vec<Hint>,
}

/// A model's translation of the sentence, linked to it like a pair.
struct Hint {
    words: Vec<Word>,
    links: Box<[Link]>,
    weight: f32,
}

impl Hint {
    fn disorder(&self) -> f32 {
        let sure: Vec<_> = self.links.iter().filter(|link| link.strength() > 0.5).collect();
        let is_far =
            |one: &Link| sure.iter().any(|other| other.from() > one.from() + search::REACH && other.to() < one.to());
        sure.iter().filter(|link| is_far(link)).count() as f32 / sure.len().max(1) as f32
    }
}

impl<'a> Drafter<'a> {
    pub fn new(memory: &'a Memory, text: &'a str, hints: &[String], now: Slot) -> Self {
        let tokens = memory.corpus.source.lexicon.read(text);
        let words: Vec<Word> = tokens.iter().map(|token| token.word).collect();
        let mut drafter = Self {
            memory,
            now,
            weights: memory.tuning.weights(memory.len()),
            text,
            terms: memory.glossary.terms_in(&words),
            wording: Wording::new(&memory.corpus.target.lexicon),
            context: Context::new(&memory.corpus, &words, now),
            tokens,
            words,
            glosses: Vec::new(),
            stretches: Vec::new(),
            expected: FxHashMap::default(),
            expected_stems: FxHashMap::default(),
            hints: Vec::new(),
        };
        drafter.hints = hints.iter().map(|hint| drafter.take_hint(hint, (hints.len() as f32).recip())).collect();
        let by_start: Vec<_>;
        (by_start, drafter.glosses) = (0..drafter.words.len()).map(|start| drafter.learned_choices(start)).unzip();
        for (start, mut choices) in by_start.into_iter().enumerate() {
            drafter.follow_terms(start, &mut choices);
            drafter.carry(start, &mut choices);
            choices.sort_by_key(|choice| choice.source.end);
            drafter.stretches.extend(choices.chunk_by(|one, other| one.source == other.source).map(<[_]>::to_vec));
        }
        drafter.expected = drafter.expectations();
        for (&word, times) in &drafter.expected {
            *drafter.expected_stems.entry(drafter.wording.shape(word).stem).or_default() += times;
        }
        let mut stretches = std::mem::take(&mut drafter.stretches);
        for choices in &mut stretches {
            choices.iter_mut().for_each(|choice| drafter.measure(choice));
            choices.sort_by(|one, other| other.estimate.total_cmp(&one.estimate));
        }
        Self { stretches, ..drafter }
    }

    fn take_hint(&mut self, text: &str, weight: f32) -> Hint {
        let words = self.wording.intern(text);
        self.context.count(&words, &[(Seen::Hint, weight)]);
        let shapes: Vec<_> = words.iter().map(|&word| self.wording.shape(word)).collect();
        Hint { links: self.links_to(&shapes), words, weight }
    }

    fn links_to(&self, target: &[Shape]) -> Box<[Link]> {
        self.with_sentences(target, |sentences| self.memory.aligner.link(&self.memory.corpus, sentences))
            .unwrap_or_default()
    }

    /// The share of the first hint's words that stand further out of the source's order than the search can move them.
    pub fn hint_disorder(&self) -> f32 {
        self.hints.first().map_or(0.0, Hint::disorder)
    }

    pub fn knows_wording(&self) -> bool {
        self.stretches.iter().flatten().any(|choice| choice.is_known)
    }

    /// `None` if the source is empty or either side is too long to link.
    fn with_sentences<T>(&self, target: &[Shape], work: impl FnOnce(&Sentences) -> T) -> Option<T> {
        let source: Vec<_> = self.tokens.iter().map(|token| token.shape).collect();
        let fits = !source.is_empty() && source.len().max(target.len()) <= MOST_TOKENS;
        fits.then(|| work(&Sentences { words: &self.words, source: &source, target, slot: None }))
    }

    /// The sentence phrase by phrase, unless none of its wording is known.
    pub fn compose(&self) -> Option<String> {
        let all: Vec<_> = (0..self.words.len()).collect();
        let best = |stretches: &[Vec<Choice>]| {
            let path = Search::among(stretches, self, &all, &[], EFFORT).best();
            path.iter().any(|choice| choice.is_known).then(|| self.spell(self.blank_page(), &path))
        };
        let mut draft = best(&self.stretches)?;
        let Some(usual) = self.memory.tuning.usual_length(self.text) else { return Some(draft) };
        // The price of a letter suits the newest pairs. On another topic it would pad drafts with their words.
        for surcharge in SURCHARGES {
            if draft.chars().count() as f32 > LONGEST_DRAFT * usual + LEEWAY {
                draft = best(&self.surcharged(surcharge)).unwrap_or(draft);
            }
        }
        Some(draft)
    }

    fn surcharged(&self, surcharge: f32) -> Vec<Vec<Choice>> {
        let mut stretches = self.stretches.clone();
        for choices in &mut stretches {
            for choice in choices.iter_mut() {
                let cost = surcharge * choice.measures[Feature::Letters];
                (choice.score, choice.estimate) = (choice.score - cost, choice.estimate - cost);
            }
            choices.sort_by(|one, other| other.estimate.total_cmp(&one.estimate));
        }
        stretches
    }

    /// The best draft and then other good ones, each with its measures. `noise` makes them differ.
    pub fn variations(&self, count: usize, mut noise: impl FnMut() -> f32) -> Vec<(String, Measures)> {
        let all: Vec<_> = (0..self.words.len()).collect();
        let search = Search::run(self, &all, &[], EFFORT);
        let samples = (0..count).map(|number| search.sample(|| if number == 0 { 0.0 } else { noise() }));
        samples.map(|(path, measures)| (self.spell(self.blank_page(), &path), measures)).collect()
    }
}
