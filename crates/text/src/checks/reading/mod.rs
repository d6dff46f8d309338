//! What the checks see in a text: tokens, numbers and known phrases. Nothing here judges.

mod lexicon;
mod links;
mod numbers;
mod pairing;
mod phrases;
mod text;

pub(super) use lexicon::Lexicon;
pub(super) use numbers::{Form, Number, digit_value, numeric_dates};
pub(super) use pairing::Pairing;
pub(super) use phrases::Phrases;
pub(super) use text::{Kind, Text, Token};
