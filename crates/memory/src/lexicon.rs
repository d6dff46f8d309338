//! One language's words as numbers. Spellings with the same key are the same word.

use halma_text::{Span, folded, tokens};
use rustc_hash::FxHashMap;
use unicode_normalization::char::is_combining_mark;

const ENDING_LETTERS: usize = 2;

pub(crate) type Word = u32;
/// Stands for any word that the lexicon lacks.
pub(crate) const UNKNOWN: Word = Word::MAX;
/// Stands before and after every sentence.
pub(crate) const EDGE: Word = 0;
/// Words that start with the same letters share a stem, and so share what alignment learns about them.
pub(crate) type Stem = u32;
const STEM_LETTERS: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Letters,
    Number,
    /// A hyphen or an apostrophe, which may stand inside a phrase.
    Joint,
    Punctuation,
}

impl Kind {
    pub fn of(token: &str) -> Self {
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
    pub shape: Shape,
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

/// The scripts of India have one layout, so this makes their letters and digits comparable.
pub(crate) fn sound(letter: char) -> u32 {
    match u32::from(letter) {
        code @ 0x900..0xE00 if letter.is_numeric() => u32::from(b'0') + (code & 0xF).saturating_sub(6),
        code @ 0x900..0xE00 => 0x900 + (code & 0x7F),
        code => code,
    }
}

/// What alignment can tell from a word's spelling alone.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub kind: Kind,
    pub stem: Stem,
    /// A hash of its last letters.
    pub ending: u8,
    /// A bit for each letter and each pair of neighbours.
    bits: u64,
    bit_count: u8,
}

impl Shape {
    fn of(key: &str, stem: Stem) -> Self {
        let bit = |value: u64| 1 << (value.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58);
        let (mut bits, mut previous) = (0_u64, 0);
        for letter in key.chars() {
            let sound = u64::from(sound(letter));
            bits |= bit(previous << 21 | sound);
            if !is_combining_mark(letter) {
                bits |= bit(sound << 42);
            }
            previous = sound;
        }
        bits |= bit(previous << 21);
        let ending = (key
            .chars()
            .rev()
            .take(ENDING_LETTERS)
            .fold(0, |hash: u32, letter| (hash ^ u32::from(letter)).wrapping_mul(0x9E37_79B9))
            >> 24) as u8;
        Self { kind: Kind::of(key), stem, ending, bits, bit_count: bits.count_ones() as u8 }
    }

    /// From 0 for words that share no more than chance gives, to 1 for the same spelling.
    pub fn likeness(self, other: Self) -> f32 {
        const CHANCE: f32 = 0.35;
        let dice = 2.0 * (self.bits & other.bits).count_ones() as f32 / f32::from(self.bit_count + other.bit_count);
        (dice - CHANCE).max(0.0) / (1.0 - CHANCE)
    }
}

fn stem_of(key: &str) -> &str {
    key.char_indices().nth(STEM_LETTERS).map_or(key, |(end, _)| &key[..end])
}

/// Whether a mark is written without a space before it, and without one after it.
pub(crate) type Clinging = [bool; 2];

pub(crate) fn clinging(spans: impl Fn(usize) -> Option<Span>, place: usize) -> [Option<bool>; 2] {
    let touches = |left: usize| Some(spans(left)?.end == spans(left + 1)?.start);
    [place.checked_sub(1).and_then(touches), touches(place)]
}

pub(crate) struct Lexicon {
    /// By key, and by each spelling met, which spares most look-ups the normalising.
    words: FxHashMap<Box<str>, Word>,
    spellings: Vec<Box<str>>,
    keys: Vec<Box<str>>,
    shapes: Vec<Shape>,
    stems: FxHashMap<Box<str>, Stem>,
    families: Vec<Vec<Word>>,
    /// The words of letters, by the first letter of their key.
    initials: FxHashMap<char, Vec<Word>>,
    /// For each mark, how much more often than not it touched the word before it, and the word after it.
    touches: FxHashMap<Word, [i32; 2]>,
}

impl Default for Lexicon {
    fn default() -> Self {
        let (words, spellings, keys, shapes, stems, families, initials, touches) = Default::default();
        let mut lexicon = Self { words, spellings, keys, shapes, stems, families, initials, touches };
        assert_eq!(lexicon.intern_word(""), EDGE);
        lexicon
    }
}

impl Lexicon {
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// The words of `text`, adding those that are new.
    pub fn intern(&mut self, text: &str) -> Box<[Word]> {
        let spans = spans(text);
        let words: Box<[Word]> = spans.iter().map(|span| self.intern_word(span.of(text))).collect();
        let is_mark = |place: usize| words.get(place).is_none_or(|&word| self.shapes[word as usize].kind.is_mark());
        for place in (0..words.len()).filter(|&place| is_mark(place)) {
            let seen = clinging(|place| spans.get(place).copied(), place);
            let votes = self.touches.entry(words[place]).or_default();
            for (side, neighbour) in [place.wrapping_sub(1), place + 1].into_iter().enumerate() {
                if !is_mark(neighbour) {
                    votes[side] += if seen[side] == Some(true) { 1 } else { -1 };
                }
            }
        }
        words
    }

    fn intern_word(&mut self, spelling: &str) -> Word {
        let word = self.words.get(spelling).copied().unwrap_or_else(|| {
            let key = folded(spelling);
            let word = self.words.get(key.as_str()).copied().unwrap_or_else(|| self.add(key, spelling));
            self.words.insert(spelling.into(), word);
            word
        });
        // A word first met at the start of a sentence loses its capital once it is met without.
        if spelling.starts_with(is_small_letter) && self.spelling(word).starts_with(char::is_uppercase) {
            self.spellings[word as usize] = spelling.into();
        }
        word
    }

    fn add(&mut self, key: String, spelling: &str) -> Word {
        let word = self.len() as Word;
        let stem = *self.stems.entry(stem_of(&key).into()).or_insert(self.families.len() as Stem);
        self.families.resize_with(self.stems.len(), Vec::new);
        self.families[stem as usize].push(word);
        if let Some(first) = key.chars().next().filter(|first| first.is_alphabetic()) {
            self.initials.entry(first).or_default().push(word);
        }
        self.spellings.push(spelling.into());
        self.shapes.push(Shape::of(&key, stem));
        self.keys.push(key.as_str().into());
        self.words.insert(key.into(), word);
        word
    }

    pub fn find(&self, spelling: &str) -> Option<Word> {
        self.words.get(spelling).or_else(|| self.words.get(folded(spelling).as_str())).copied()
    }

    pub fn read(&self, text: &str) -> Vec<Token> {
        let token = |span: Span| {
            let word = self.find(span.of(text));
            let shape = word.map_or_else(|| self.shape_of_new(span.of(text)), |word| self.shape(word));
            Token { span, word: word.unwrap_or(UNKNOWN), kind: shape.kind, shape }
        };
        spans(text).into_iter().map(token).collect()
    }

    fn shape_of_new(&self, spelling: &str) -> Shape {
        let key = folded(spelling);
        Shape::of(&key, self.stems.get(stem_of(&key)).copied().unwrap_or(UNKNOWN))
    }

    pub fn shape(&self, word: Word) -> Shape {
        self.shapes[word as usize]
    }

    pub fn kind(&self, word: Word) -> Kind {
        self.shape(word).kind
    }

    pub fn spelling(&self, word: Word) -> &str {
        &self.spellings[word as usize]
    }

    pub fn key(&self, word: Word) -> &str {
        &self.keys[word as usize]
    }

    pub fn family(&self, stem: Stem) -> &[Word] {
        self.families.get(stem as usize).map_or(&[], Vec::as_slice)
    }

    pub fn starting_with(&self, letter: char) -> &[Word] {
        self.initials.get(&letter).map_or(&[], Vec::as_slice)
    }

    /// How a mark is usually written. One never seen beside a word follows its word closely.
    pub fn clinging(&self, mark: Word) -> Clinging {
        let [before, after] = self.touches.get(&mark).copied().unwrap_or_default();
        [before > 0 || (before == 0 && after <= 0), after > 0]
    }

    pub fn spell(&self, words: &[Word]) -> String {
        let mut text = String::new();
        for (place, &word) in words.iter().enumerate() {
            if place > 0 && self.kind(word) != Kind::Joint && self.kind(words[place - 1]) != Kind::Joint {
                text.push(' ');
            }
            text.push_str(self.spelling(word));
        }
        text
    }
}

/// The scripts of India have no case, and looking that up for each of their words is slow.
fn is_small_letter(letter: char) -> bool {
    !matches!(letter, '\u{900}'..'\u{E00}') && letter.is_lowercase()
}
