//! Turns a request into the model's jobs: one for each sentence, or for each part of a very long one.

use std::rc::Rc;
use std::sync::atomic::AtomicBool;

use halma_text::{Profile, sentences};

use super::draft::Draft;
use super::{Options, Request};
use crate::clean::clean;
use crate::error::{Result, check_cancel};
use crate::model::Model;
use crate::repetition::most_copies;
use crate::search::{Bounds, Job, Shortlist};
use crate::tokenizer::{Piece, WORD_START, ids};

/// NLLB was trained on sentences, and leaves parts of longer input out.
const LONGEST_SOURCE: usize = 200;

impl Model {
    /// The draft to fill, and a job for each of its parts that needs the model.
    pub(super) fn plan<'a>(
        &self,
        request: &Request<'a>,
        options: &Options,
        shortlist: &Shortlist,
        cancel: &AtomicBool,
    ) -> Result<(Draft, Vec<(usize, Job<'a>)>)> {
        let room = self.config.max_position_embeddings - 2;
        let sources = split(request.source, &options.source);
        // Her finished sentences stand for as many of the source, and the model goes on with the next.
        let typed_sentences = split(request.typed, &options.source);
        let skipped = typed_sentences.len().min(sources.len()).saturating_sub(1);
        let mut typed = typed_sentences.get(skipped).map_or("", |sentence| &request.typed[sentence.start..]);
        let (mut draft, mut jobs) = (Draft::new(request.typed), Vec::new());

        for (number, sentence) in sources.iter().enumerate().skip(skipped) {
            check_cancel(cancel)?;
            let (text, typed) = (&request.source[sentence.clone()], std::mem::take(&mut typed));
            let gap = sources.get(number + 1).map_or("", |next| &request.source[sentence.end..next.start]);
            // Given only figures or marks, NLLB invents a sentence.
            if !text.chars().any(char::is_alphabetic) {
                draft.add_text(text.strip_prefix(typed).unwrap_or_default());
            } else {
                let pieces = self.tokenizer.encode(&clean(text))?;
                let advice = request.guide.map(|guide| guide(text)).unwrap_or_default();
                let (terms, bias) = (self.encode(&advice.terms.join(" "))?, advice.bias.map(Rc::new));
                let start = self.opening(options)?;
                let guesses = advice.guesses.iter().map(|guess| Ok([&start[..], &self.encode(guess)?].concat()));
                let guesses = guesses.collect::<Result<Vec<_>>>()?;
                // There is no telling which part of a cut sentence the typed words belong to.
                let longest = if typed.is_empty() { LONGEST_SOURCE.min(room / 2) } else { room };
                for (place, part) in cut(&pieces, longest).into_iter().enumerate() {
                    let (tokens, typed) = (ids(part), if place == 0 { typed } else { "" });
                    let (mut forced, unfinished) = self.typed_tokens(typed)?;
                    forced.drain(..forced.len().saturating_sub(room));
                    let letters = unfinished
                        .chars()
                        .filter_map(|letter| self.tokenizer.pieces.id(letter.encode_utf8(&mut [0; 4])));
                    let job = Job {
                        source: self.framed(&tokens, options)?,
                        extra_tokens: shortlist.lacking(tokens.iter().chain(&terms).copied().chain(letters)),
                        // A language that the vocabulary was not made for can take three tokens for each of English.
                        bounds: Bounds {
                            max_tokens: room.min(3 * tokens.len() + 16),
                            may_be_empty: !typed.is_empty(),
                            source_copies: Some(most_copies(&tokens)),
                        },
                        typed: forced,
                        unfinished,
                        guesses: guesses.clone(),
                        bias: bias.clone(),
                    };
                    jobs.push((draft.add_job(part, &job), job));
                }
            }
            draft.add_text(if gap.contains('\n') { "\n" } else { " " });
        }
        Ok((draft, jobs))
    }

    /// The tokens of the typed words, and the last word as text: the model may well spell that with other tokens once
    /// it is whole.
    fn typed_tokens(&self, typed: &str) -> Result<(Vec<u32>, String)> {
        let mut pieces = self.tokenizer.encode(&clean(typed))?;
        if typed.ends_with(char::is_whitespace) {
            return Ok((ids(&pieces), WORD_START.into()));
        }
        let word_start = pieces.iter().rposition(|piece| piece.starts_word).unwrap_or(0);
        let after_unknown = pieces.iter().rposition(|piece| piece.unknown.is_some()).map_or(0, |place| place + 1);
        let unfinished = pieces.drain(word_start.max(after_unknown)..).map(|piece| self.piece(piece.id)).collect();
        Ok((ids(&pieces), unfinished))
    }
}

/// Where the sentences are. None goes on past a line's end.
fn split(text: &str, language: &Profile) -> Vec<std::ops::Range<usize>> {
    let (mut found, mut start) = (Vec::new(), 0);
    for line in text.split_inclusive('\n') {
        found.extend(sentences(line, language).into_iter().map(|span| start + span.start..start + span.end));
        start += line.len();
    }
    found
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
