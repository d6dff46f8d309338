//! Text logic with no I/O, so that the same code runs natively and in the web view.

mod key;
mod message;
mod term;

pub use key::{folded, key};
pub use message::{Argument, Catalog, Message};
pub use term::{Spelling, Term};
