//! One side of a row, cut into tokens.

use std::borrow::Cow;

use super::lexicon::{Lexicon, Sense};
use super::links::link_length;
use super::numbers::digit_value;
use crate::key::word_key;
use crate::tags::tag_length;
use crate::words::is_word_character;
use crate::{Span, tokens};

pub(crate) struct Text<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token<'a>>,
    pub lexicon: &'a Lexicon,
}

pub(crate) struct Token<'a> {
    pub span: Span,
    pub kind: Kind,
    pub text: &'a str,
    pub key: Cow<'a, str>,
    pub sense: Sense<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Word,
    /// Cut from any letters that they touch, as in `25km`.
    Digits,
    Mark,
    Tag,
    Link,
}

impl<'a> Text<'a> {
    pub fn new(text: &'a str, lexicon: &'a Lexicon) -> Self {
        let mut tokens = cut(text);
        let mut index = 0;
        while index < tokens.len() {
            let (sense, length) = lexicon.sense(&tokens[index..]);
            tokens[index].sense = sense;
            index += length;
        }
        Self { text, tokens, lexicon }
    }

    pub fn of_kind(&self, kind: Kind) -> impl DoubleEndedIterator<Item = &Token<'a>> {
        self.tokens.iter().filter(move |token| token.kind == kind)
    }

    pub fn words(&self) -> impl DoubleEndedIterator<Item = &Token<'a>> {
        self.of_kind(Kind::Word)
    }

    pub fn has(&self, key: &str) -> bool {
        self.tokens.iter().any(|token| token.key == key)
    }

    pub fn count(&self, key: &str) -> usize {
        self.tokens.iter().filter(|token| token.key == key).count()
    }

    /// Whether there is no space between this token and the one before.
    pub fn touches_previous(&self, index: usize) -> bool {
        index > 0 && self.tokens.get(index).is_some_and(|token| self.tokens[index - 1].span.end == token.span.start)
    }

    pub fn whole(&self) -> Span {
        Span::new(0, self.text.len())
    }
}

impl Token<'_> {
    pub fn is_hyphen(&self) -> bool {
        matches!(self.text, "-" | "‐" | "‑" | "–")
    }
}

pub(super) fn cut(text: &str) -> Vec<Token<'_>> {
    let mut cut = Vec::new();
    let mut end = 0;
    for token in tokens(text) {
        let mut start = token.start.max(end);
        while start < token.end {
            let (kind, length) = first_token(&text[start..], token.end - start);
            end = start + length;
            let text = &text[start..end];
            cut.push(Token { span: Span::new(start, end), kind, text, key: word_key(text), sense: Sense::default() });
            start = end;
        }
    }
    cut
}

fn first_token(rest: &str, length: usize) -> (Kind, usize) {
    let markup = tag_length(rest).map(|length| (Kind::Tag, length));
    markup.or_else(|| link_length(rest).map(|length| (Kind::Link, length))).unwrap_or_else(|| {
        let is_digit = |character| digit_value(character).is_some();
        let token = &rest[..length];
        if token.starts_with(is_digit) {
            (Kind::Digits, token.find(|character| !is_digit(character)).unwrap_or(length))
        } else if token.starts_with(is_word_character) {
            (Kind::Word, token.find(is_digit).unwrap_or(length))
        } else {
            (Kind::Mark, length)
        }
    })
}
