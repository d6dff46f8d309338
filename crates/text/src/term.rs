//! The team's agreements about words.

use serde::{Deserialize, Serialize};

/// A glossary entry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Term {
    pub source: String,
    /// Renderings to use, best first.
    pub preferred: Vec<String>,
    pub forbidden: Vec<String>,
    /// Inflected forms of the source, beyond those that the language's endings explain.
    pub forms: Vec<String>,
    /// A person or a place.
    pub is_name: bool,
    /// Model-written and not checked by a speaker: it helps drafts, but never faults a translation.
    pub unchecked: bool,
    pub note: String,
}

/// An entry of the spelling lexicon.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spelling {
    pub preferred: String,
    pub variants: Vec<String>,
}
