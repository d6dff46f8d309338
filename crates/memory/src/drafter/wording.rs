//! The target words of one sentence: the lexicon's, and new ones that are numbered after them.

use std::ops::Range;

use halma_text::folded;

use crate::lexicon::{Kind, Lexicon, Shape, Token, UNKNOWN, Word};

pub(super) struct Wording<'a> {
    pub lexicon: &'a Lexicon,
    new: Vec<New>,
}

struct New {
    spelling: String,
    key: String,
    shape: Shape,
}

impl<'a> Wording<'a> {
    pub fn new(lexicon: &'a Lexicon) -> Self {
        Self { lexicon, new: Vec::new() }
    }

    /// Like [`Self::read`], but gives unknown words a number.
    pub fn intern(&mut self, text: &str) -> Vec<Word> {
        let mut words = Vec::new();
        for token in self.lexicon.read(text) {
            let spelling = token.span.of(text);
            let word = self.number(token, spelling).unwrap_or_else(|| {
                self.new.push(New { spelling: spelling.to_owned(), key: folded(spelling), shape: token.shape });
                (self.lexicon.len() + self.new.len() - 1) as Word
            });
            words.push(word);
        }
        words
    }

    pub fn read(&self, text: &str) -> Vec<Token> {
        let mut tokens = self.lexicon.read(text);
        for token in &mut tokens {
            token.word = self.number(*token, token.span.of(text)).unwrap_or(UNKNOWN);
        }
        tokens
    }

    fn number(&self, token: Token, spelling: &str) -> Option<Word> {
        if token.word != UNKNOWN {
            return Some(token.word);
        }
        let key = folded(spelling);
        self.new_words().find(|&word| self.key(word) == key)
    }

    fn of_new(&self, word: Word) -> Option<&New> {
        self.new.get((word as usize).checked_sub(self.lexicon.len())?)
    }

    pub fn spelling(&self, word: Word) -> &str {
        self.of_new(word).map_or_else(|| self.lexicon.spelling(word), |new| &new.spelling)
    }

    pub fn key(&self, word: Word) -> &str {
        self.of_new(word).map_or_else(|| self.lexicon.key(word), |new| &new.key)
    }

    pub fn new_words(&self) -> Range<Word> {
        self.lexicon.len() as Word..(self.lexicon.len() + self.new.len()) as Word
    }

    pub fn shape(&self, word: Word) -> Shape {
        self.of_new(word).map_or_else(|| self.lexicon.shape(word), |new| new.shape)
    }

    pub fn kind(&self, word: Word) -> Kind {
        self.shape(word).kind
    }

    pub fn letters(&self, word: Word) -> f32 {
        self.spelling(word).chars().count() as f32
    }
}
