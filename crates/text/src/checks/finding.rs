//! What a check says about a row.

use serde::{Deserialize, Serialize};

use crate::{Message, Span, folded};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// One of [`NAMES`](super::NAMES).
    pub check: String,
    pub severity: Severity,
    pub source_span: Option<Span>,
    pub target_span: Option<Span>,
    pub message: Message,
    pub fix: Option<Fix>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Hint,
    Warning,
    Error,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub side: Side,
    pub span: Span,
    pub replacement: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Source,
    Target,
}

impl Finding {
    /// What a dismissal stores: the check and the words it points at, not where they stand.
    pub fn key(&self, source: &str, target: &str) -> String {
        let words = |span: Option<Span>, text| folded(span.unwrap_or_default().of(text));
        format!("{}|{}|{}", self.check, words(self.source_span, source), words(self.target_span, target))
    }
}

impl Fix {
    /// The text of the fix's side, mended. Unchanged if the span no longer fits it.
    pub fn apply(&self, text: &str) -> String {
        let mut mended = text.to_owned();
        if text.get(self.span.range()).is_some() {
            mended.replace_range(self.span.range(), &self.replacement);
        }
        mended
    }
}
