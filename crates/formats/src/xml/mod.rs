//! XML as the formats need it: read a unit at a time, and changed in place so that all else stays byte for byte.

mod element;
mod reader;
mod writing;

pub(crate) use element::{Element, Node};
pub(crate) use reader::{Reader, decode};
pub(crate) use writing::{Edits, escape_into, escaped, is_allowed};
