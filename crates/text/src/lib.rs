//! Text logic with no I/O, so that the same code runs natively and in the web view.

pub mod checks;
pub mod cleaning;
pub mod corpus;
mod devanagari;
pub mod diff;
mod find;
mod key;
mod kruti_dev;
mod layout;
mod message;
pub mod mqm;
pub mod phonetic;
mod profile;
mod sentences;
mod span;
pub mod table;
mod tags;
mod term;
#[cfg(test)]
mod testing;
mod vocabulary;
mod words;

pub use find::find;
pub use key::{folded, key, western_digits, word_key};
pub use kruti_dev::{LATIN_TAG, from_kruti_dev, is_legacy_font};
pub use layout::{Layout, PreviewColumn, TablePreview};
pub use message::{Argument, Catalog, Message};
pub use profile::{Profile, WordList};
pub use sentences::sentences;
pub use span::{Span, Utf16Span};
pub use tags::{tags, with_tags_of, without_tags};
pub use term::{Spelling, Term};
pub use vocabulary::Vocabulary;
pub use words::{first_word, tokens, words};
