//! One language's words as numbers. Spellings with the same key are the same word.

use halma_text::{Span, folded, tokens};
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

pub(crate) type Word = u32;
/// Stands for any word that the lexicon lacks.
pub(crate) const UNKNOWN: Word = Word::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Letters,
    Number,
    /// A hyphen or an apostrophe, which may stand inside a phrase.
    Joint,
    Punctuation,
}

impl Kind {
    fn of(token: &str) -> Self {
        match token.chars().next() {
            Some(first) if first.is_numeric() => Self::Number,
            Some(first) if first.is_alphabetic() => Self::Letters,
            Some('-' | '\'') => Self::Joint,
            _ => Self::Punctuation,
        }
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Joint | Self::Punctuation)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Token {
    pub span: Span,
    pub word: Word,
    pub kind: Kind,
}

/// Words and punctuation, with a number such as `1,00,000` or `15/03/2026` in one piece.
pub(crate) fn spans(text: &str) -> Vec<Span> {
    let is_number = |span: Span| Kind::of(span.of(text)) == Kind::Number;
    let mut spans: Vec<Span> = Vec::with_capacity(text.len() / 8);
    for span in tokens(text) {
        match spans[..] {
            [.., before, mark]
                if before.end + 1 == span.start
                    && matches!(mark.of(text), "." | "," | "/" | ":" | "-")
                    && is_number(before)
                    && is_number(span) =>
            {
                spans.truncate(spans.len() - 2);
                spans.push(before.through(span));
            }
            _ => spans.push(span),
        }
    }
    spans
}

/// What alignment can tell from a word's spelling alone.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub kind: Kind,
    /// A bit for each letter and each pair of neighbours.
    bits: u64,
    bit_count: u8,
}

impl Shape {
    fn of(key: &str) -> Self {
        let bit = |value: u64| 1 << (value.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58);
        let (mut bits, mut previous) = (0_u64, 0);
        for letter in key.chars() {
            let sound = match u64::from(letter) {
                // The scripts of India have one layout, so this makes their letters and digits comparable.
                code @ 0x900..0xE00 if letter.is_numeric() => u64::from(b'0') + (code & 0xF).saturating_sub(6),
                code @ 0x900..0xE00 => 0x900 + (code & 0x7F),
                code => code,
            };
            bits |= bit(previous << 21 | sound);
            if !is_combining_mark(letter) {
                bits |= bit(sound << 42);
            }
            previous = sound;
        }
        bits |= bit(previous << 21);
        Self { kind: Kind::of(key), bits, bit_count: bits.count_ones() as u8 }
    }

    /// From 0 for words that share no more than chance gives, to 1 for the same spelling.
    pub fn likeness(self, other: Self) -> f32 {
        const CHANCE: f32 = 0.35;
        let dice = 2.0 * (self.bits & other.bits).count_ones() as f32 / f32::from(self.bit_count + other.bit_count);
        (dice - CHANCE).max(0.0) / (1.0 - CHANCE)
    }
}

#[derive(Default)]
pub(crate) struct Lexicon {
    /// By key, and by each spelling met, which spares most look-ups the normalising.
    words: FxHashMap<Box<str>, Word>,
    spellings: Vec<Box<str>>,
    shapes: Vec<Shape>,
}

impl Lexicon {
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// The words of `text`, adding those that are new.
    pub fn intern(&mut self, text: &str) -> Box<[Word]> {
        spans(text).iter().map(|span| self.intern_word(span.of(text))).collect()
    }

    fn intern_word(&mut self, spelling: &str) -> Word {
        let known = self.words.get(spelling).copied();
        // A word first met at the start of a sentence loses its capital once it is met without.
        if let Some(word) = known.filter(|_| !spelling.starts_with(char::is_lowercase)) {
            return word;
        }
        let word = known.unwrap_or_else(|| {
            let word = *self.words.entry(folded(spelling).into()).or_insert_with_key(|key| {
                self.spellings.push(spelling.into());
                self.shapes.push(Shape::of(key));
                self.shapes.len() as Word - 1
            });
            self.words.insert(spelling.into(), word);
            word
        });
        let kept = &mut self.spellings[word as usize];
        if kept.starts_with(char::is_uppercase) && spelling.starts_with(char::is_lowercase) {
            *kept = spelling.into();
        }
        word
    }

    pub fn read(&self, text: &str) -> Vec<Token> {
        let token = |span: Span| {
            let spelling = span.of(text);
            let word = self.words.get(spelling).or_else(|| self.words.get(folded(spelling).as_str()));
            Token { span, word: word.copied().unwrap_or(UNKNOWN), kind: Kind::of(spelling) }
        };
        spans(text).into_iter().map(token).collect()
    }

    pub fn shape(&self, word: Word) -> Shape {
        self.shapes[word as usize]
    }

    pub fn kind(&self, word: Word) -> Kind {
        self.shape(word).kind
    }

    pub fn spell(&self, words: &[Word]) -> String {
        let mut text = String::new();
        for (place, &word) in words.iter().enumerate() {
            if place > 0 && self.kind(word) != Kind::Joint && self.kind(words[place - 1]) != Kind::Joint {
                text.push(' ');
            }
            text.push_str(&self.spellings[word as usize]);
        }
        text
    }
}
