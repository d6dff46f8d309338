//! Users' texts in, drafts out: cleaning, splitting, the guards against silent loss, and joining again.

use std::sync::atomic::AtomicBool;

use halma_text::{Profile, sentences};

use crate::clean::clean;
use crate::error::{Result, check_cancel};
use crate::model::{Job, Model};
use crate::repetition::{LOOP_COPIES, most_copies};
use crate::search::{Bounds, Ending, Hypothesis};
use crate::tokenizer::Piece;

/// Greedy search: a translator on a slow laptop is waiting.
pub const DEFAULT_BEAMS: usize = 1;
pub const MAX_BEAMS: usize = 16;
pub const DEFAULT_BATCH: usize = 32;

/// NLLB was trained on sentences, and leaves parts of longer input out.
const LONGEST_SOURCE: usize = 200;
/// Texts are sorted by length this many at a time, so that memory does not grow with the document.
const WINDOW: usize = 1024;

#[derive(Clone)]
pub struct Options {
    /// Says where the source's sentences end.
    pub source: Profile,
    pub source_tag: String,
    pub target_tag: String,
    pub beams: usize,
    /// The most sentences translated at once.
    pub batch: usize,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Translation {
    pub text: String,
    /// A sentence reached its length limit or came out empty, so something may be missing.
    pub cut_short: bool,
    /// The draft repeats itself. Where the model was stuck, it was stopped and the repeats were cut.
    pub looped: bool,
    /// The source's letters that the model cannot read, each once, in order of appearance.
    pub unknown_letters: Vec<char>,
}

/// A text's translation while its parts arrive.
#[derive(Default)]
struct Draft {
    /// Each part's text, and what follows it.
    parts: Vec<(String, &'static str)>,
    waiting: usize,
    translation: Translation,
}

impl Model {
    /// Calls `emit` once for each text, with its index, as soon as all its sentences are translated.
    pub fn translate(
        &self,
        texts: &[&str],
        options: &Options,
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Translation),
    ) -> Result<()> {
        self.check(options)?;
        for (first, window) in (0..).step_by(WINDOW).zip(texts.chunks(WINDOW)) {
            let (mut drafts, mut jobs, mut places) = (Vec::new(), Vec::new(), Vec::new());
            for (number, text) in window.iter().enumerate() {
                let mut draft = self.plan(text, &options.source, cancel, &mut |part, job| {
                    places.push((number, part));
                    jobs.push(job);
                })?;
                if draft.waiting == 0 {
                    emit(first + number, draft.finish());
                }
                drafts.push(draft);
            }
            self.run(&jobs, options, cancel, &mut |job, best| {
                let (number, part) = places[job];
                let unknown = jobs[job].source.iter().filter_map(|piece| piece.unknown.as_deref());
                let draft = &mut drafts[number];
                draft.fill(part, &self.tokenizer.decode(&best.tokens, unknown)?, &best);
                if draft.waiting == 0 {
                    emit(first + number, draft.finish());
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Splits a text into parts, and hands `add` the number and job of each that needs the model.
    fn plan(
        &self,
        text: &str,
        language: &Profile,
        cancel: &AtomicBool,
        add: &mut dyn FnMut(usize, Job),
    ) -> Result<Draft> {
        let room = self.config.max_position_embeddings - 2;
        let mut draft = Draft::default();
        for line in text.lines() {
            for sentence in sentences(line, language) {
                check_cancel(cancel)?;
                let sentence = sentence.of(line);
                // Given only figures or marks, NLLB invents a sentence.
                if !sentence.chars().any(char::is_alphabetic) {
                    draft.parts.push((sentence.to_owned(), " "));
                    continue;
                }
                let pieces = self.tokenizer.encode(&clean(sentence))?;
                draft.note_unknown(&pieces);
                for source in cut(&pieces, LONGEST_SOURCE.min(room / 2)) {
                    add(draft.parts.len(), Job { source: source.to_vec(), bounds: bounds(source, room) });
                    draft.parts.push((String::new(), " "));
                    draft.waiting += 1;
                }
            }
            if let Some((_, after)) = draft.parts.last_mut() {
                *after = "\n";
            }
        }
        Ok(draft)
    }
}

/// A language that the vocabulary was not made for can take two or three tokens for each of English.
fn bounds(source: &[Piece], room: usize) -> Bounds {
    let ids: Vec<u32> = source.iter().map(|piece| piece.id).collect();
    Bounds { max_tokens: room.min(3 * ids.len() + 16), may_be_empty: false, source_copies: Some(most_copies(&ids)) }
}

/// Cuts an over-long sentence into parts of like size: after a clause if one ends near, or else between words.
fn cut(mut pieces: &[Piece], longest: usize) -> Vec<&[Piece]> {
    let mut parts = Vec::new();
    while pieces.len() > longest {
        let even = pieces.len().div_ceil(pieces.len().div_ceil(longest));
        let between_words = (even / 2..=longest).filter(|&place| pieces[place].starts_word);
        let best = between_words.min_by_key(|&place| (!pieces[place - 1].ends_clause, place.abs_diff(even)));
        let (part, rest) = pieces.split_at(best.unwrap_or(even));
        parts.push(part);
        pieces = rest;
    }
    parts.push(pieces);
    parts
}

impl Draft {
    fn note_unknown(&mut self, pieces: &[Piece]) {
        let noted = &mut self.translation.unknown_letters;
        for letter in pieces.iter().filter_map(|piece| piece.unknown.as_deref()).flat_map(str::chars) {
            if !letter.is_whitespace() && !noted.contains(&letter) {
                noted.push(letter);
            }
        }
    }

    fn fill(&mut self, part: usize, text: &str, best: &Hypothesis) {
        let words: Vec<&str> = text.split_whitespace().collect();
        self.translation.cut_short |= best.ending == Ending::Limit || words.is_empty();
        self.translation.looped |= best.ending == Ending::Loop || most_copies(&words) >= LOOP_COPIES;
        self.parts[part].0 = words.join(" ");
        self.waiting -= 1;
    }

    fn finish(&mut self) -> Translation {
        let parts = self.parts.iter().filter(|(text, _)| !text.is_empty());
        let text: String = parts.flat_map(|(text, after)| [text, *after]).collect();
        Translation { text: text.trim_end().to_owned(), ..std::mem::take(&mut self.translation) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In the pattern, `w` starts a word, `-` goes on with it and `,` ends a clause.
    fn part_sizes(pattern: &str, longest: usize) -> Vec<usize> {
        let piece = |kind| Piece { starts_word: kind == 'w', ends_clause: kind == ',', ..Piece::default() };
        cut(&pattern.chars().map(piece).collect::<Vec<_>>(), longest).iter().map(|part| part.len()).collect()
    }

    #[test]
    fn cuts_at_the_best_place_and_loses_nothing() {
        assert_eq!(part_sizes("w-w-w-w-", 8), [8]);
        assert_eq!(part_sizes("w-w-w-w-w-w-", 8), [6, 6]);
        assert_eq!(part_sizes("w-w,w-w-w-w-", 8), [4, 8]);
        assert_eq!(part_sizes(&"-".repeat(20), 8), [7, 7, 6]);
    }
}
