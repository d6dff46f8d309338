//! Drafts one sentence: lists the choices for each stretch of it, and takes the best way through.

mod choices;
mod mend;

use std::ops::Range;

use crate::Memory;
use crate::glossary::Entry;
use crate::lexicon::{Kind, Token, UNKNOWN, Word};
use choices::Choice;

const FLUENCY_WEIGHT: f32 = 0.4;

pub(crate) struct Drafter<'a> {
    memory: &'a Memory,
    text: &'a str,
    tokens: Vec<Token>,
    words: Vec<Word>,
    /// The glossary's checked terms in the sentence, in order.
    terms: Vec<(Range<usize>, &'a Entry)>,
}

/// The best way found to some place in the sentence that ends with a certain choice.
#[derive(Clone, Copy)]
struct Path<'a> {
    score: f32,
    last_word: Word,
    /// The last choice, and which path to its start came before it.
    step: Option<(&'a Choice, usize)>,
}

impl<'a> Drafter<'a> {
    pub fn new(memory: &'a Memory, text: &'a str) -> Self {
        let tokens = memory.corpus.source.lexicon.read(text);
        let words: Vec<Word> = tokens.iter().map(|token| token.word).collect();
        let mut terms = Vec::new();
        let mut start = 0;
        while start < words.len() {
            let term = memory.glossary.starting(&words[start..]).find(|(_, entry)| !entry.unchecked);
            terms.extend(term.map(|(length, entry)| (start..start + length, entry)));
            start += term.map_or(1, |(length, _)| length);
        }
        Self { memory, text, tokens, words, terms }
    }

    /// The sentence phrase by phrase, unless none of its wording is known.
    pub fn compose(&self) -> Option<String> {
        let path = self.best_path(0..self.tokens.len());
        let mut text = path.iter().any(|choice| choice.is_known).then(|| self.spell(&path))?;
        if let Some(first) = text.chars().next().filter(|_| !self.text.starts_with(char::is_lowercase)) {
            text.replace_range(..first.len_utf8(), &first.to_uppercase().to_string());
        }
        Some(text)
    }

    /// Choices that cover `range` in order, by Viterbi search.
    fn best_path(&self, range: Range<usize>) -> Vec<Choice> {
        let choices: Vec<Choice> = range.clone().flat_map(|start| self.choices(start..range.end)).collect();
        let mut paths: Vec<Vec<Path>> = vec![Vec::new(); range.len() + 1];
        paths[0].push(Path { score: 0.0, last_word: UNKNOWN, step: None });
        for choice in &choices {
            let extended = paths[choice.source.start - range.start].iter().enumerate().map(|(index, path)| {
                let fluency =
                    choice.words.first().map_or(0.0, |&first| self.memory.corpus.fluency(path.last_word, first));
                Path {
                    score: path.score + choice.score + FLUENCY_WEIGHT * fluency,
                    last_word: choice.words.last().copied().unwrap_or(path.last_word),
                    step: Some((choice, index)),
                }
            });
            if let Some(best) = best_of(extended) {
                paths[choice.source.end - range.start].push(best);
            }
        }
        let mut taken = Vec::new();
        let mut step = best_of(paths[range.len()].iter().copied()).and_then(|path| path.step);
        while let Some((choice, before)) = step {
            taken.push(choice.clone());
            step = paths[choice.source.start - range.start][before].step;
        }
        taken.reverse();
        taken
    }

    /// Joins choices with the white space that the source has between them.
    fn spell(&self, path: &[Choice]) -> String {
        let mut text = String::new();
        // The space before words that were left out, which goes to the next word.
        let mut unused_space = None;
        for choice in path {
            let mut space = self.space_before(choice.source.start);
            if choice.text.is_empty() {
                unused_space.get_or_insert(space);
                continue;
            }
            if let Some(unused) =
                unused_space.take().filter(|_| self.tokens[choice.source.start].kind != Kind::Punctuation)
            {
                space = unused;
            }
            if !text.is_empty() {
                text.push_str(space);
            }
            text.push_str(&choice.text);
        }
        text
    }

    fn space_before(&self, place: usize) -> &'a str {
        let start = place.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end);
        &self.text[start..self.tokens.get(place).map_or(start, |token| token.span.start)]
    }
}

/// The first among equals, since choices are listed likeliest first.
fn best_of<'a>(paths: impl Iterator<Item = Path<'a>>) -> Option<Path<'a>> {
    paths.min_by(|one, other| other.score.total_cmp(&one.score))
}
