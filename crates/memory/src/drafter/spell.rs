//! Writes choices out as text, with spaces where the source or the team's habit has them.

use super::Drafter;
use super::choices::Choice;
use crate::lexicon::{Clinging, Token, UNKNOWN, Word, clinging};

pub(super) fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn ends_sentence(mark: &str) -> bool {
    matches!(mark, "." | "?" | "!")
}

/// Text being written, which knows whether its next word needs a space or a capital.
pub(super) struct Page {
    pub text: String,
    clings: bool,
    starts_sentence: bool,
}

impl Page {
    /// A page that goes on after a word.
    pub fn continuing(text: String) -> Self {
        Self { clings: text.is_empty() || text.ends_with(char::is_whitespace), text, starts_sentence: false }
    }

    /// Goes on after what was typed. `last` is its last token, and whether that clings to the next word.
    pub fn resume(&mut self, typed: &str, last: Option<(Token, bool)>) {
        typed.clone_into(&mut self.text);
        if let Some((last, clings)) = last {
            self.clings = clings || last.span.end < typed.len();
            self.starts_sentence = ends_sentence(last.span.of(typed));
        }
    }

    pub fn write(&mut self, piece: &str, [before, after]: Clinging) {
        if !self.clings && !before {
            self.text.push(' ');
        }
        let is_word = piece.starts_with(char::is_alphanumeric);
        self.text.push_str(&if self.starts_sentence { capitalised(piece) } else { piece.to_owned() });
        self.starts_sentence = if is_word { false } else { self.starts_sentence || ends_sentence(piece) && !after };
        self.clings = after;
    }
}

impl Drafter<'_> {
    pub(super) fn blank_page(&self) -> Page {
        Page {
            starts_sentence: !self.text.trim_start().starts_with(char::is_lowercase),
            ..Page::continuing(String::new())
        }
    }

    pub(super) fn spell(&self, mut page: Page, path: &[&Choice]) -> String {
        for choice in path {
            match (&choice.written, &choice.words[..]) {
                (Some(text), &[word]) => page.write(text, self.clinging(word, choice)),
                (Some(text), _) => page.write(text, [false; 2]),
                (None, words) => {
                    words.iter().for_each(|&word| page.write(self.wording.spelling(word), self.clinging(word, choice)))
                }
            }
        }
        page.text
    }

    /// A mark that the source has there too is spaced as in the source.
    fn clinging(&self, word: Word, choice: &Choice) -> Clinging {
        let is_same = |&place: &usize| {
            self.tokens[place].kind.is_mark() && self.tokens[place].span.of(self.text) == self.wording.spelling(word)
        };
        let Some(place) = choice.source.clone().find(is_same) else { return self.usual_clinging(word) };
        let seen = clinging(|place| self.tokens.get(place).map(|token| token.span), place);
        // Of two marks that touch, either may be the one that clings.
        let is_mark = |place: usize| self.tokens.get(place).is_some_and(|token| token.kind.is_mark());
        let before = seen[0].unwrap_or(false)
            && (!is_mark(place.wrapping_sub(1)) || seen[1] != Some(true) || is_mark(place + 1));
        let after = seen[1].unwrap_or(false) && (!is_mark(place + 1) || seen[0] != Some(true));
        [before, after]
    }

    pub(super) fn usual_clinging(&self, word: Word) -> Clinging {
        let is_mark = word != UNKNOWN && self.wording.kind(word).is_mark();
        if is_mark { self.wording.lexicon.clinging(word) } else { [false; 2] }
    }

    pub(super) fn space_before(&self, place: usize) -> &str {
        let start = place.checked_sub(1).map_or(0, |previous| self.tokens[previous].span.end);
        &self.text[start..self.tokens.get(place).map_or(start, |token| token.span.start)]
    }
}
