//! What a check says about a row.

use serde::{Deserialize, Serialize};

use super::Row;
use crate::{Argument, Message, Span, folded};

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

pub fn belongs_to(check: &str, name_or_family: &str) -> bool {
    check.strip_prefix(name_or_family).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
}

impl Finding {
    /// Its message is `finding-<check>`.
    pub(super) fn new(check: &str, severity: Severity) -> Self {
        let message = Message::new(&format!("finding-{check}"));
        Self { check: check.to_owned(), severity, source_span: None, target_span: None, message, fix: None }
    }

    pub(super) fn with(self, name: &str, value: impl Into<Argument>) -> Self {
        Self { message: self.message.with(name, value), ..self }
    }

    /// Points at the source, and gives the message those words as `$source`.
    pub(super) fn in_source(self, row: &Row, span: Span) -> Self {
        let span = span.snapped(row.source.text);
        Self { source_span: Some(span), ..self }.with("source", span.of(row.source.text))
    }

    /// Points at the translation, and gives the message those words as `$target`.
    pub(super) fn in_target(self, row: &Row, span: Span) -> Self {
        let span = span.snapped(row.target.text);
        Self { target_span: Some(span), ..self }.with("target", span.of(row.target.text))
    }

    /// Offers to replace a part of the translation. The rest of any cluster that the span cuts is kept.
    pub(super) fn fixed(self, row: &Row, span: Span, replacement: &str) -> Self {
        let text = row.target.text;
        let whole = span.snapped(text);
        let whole = if whole.end < span.end { Span::new(whole.start, span.end).snapped(text) } else { whole };
        let replacement = [&text[whole.start..span.start], replacement, &text[span.end..whole.end]].concat();
        Self { fix: Some(Fix { side: Side::Target, span: whole, replacement }), ..self }
    }

    /// Points at a part of the translation and offers to replace it.
    pub(super) fn replacing(self, row: &Row, span: Span, replacement: &str) -> Self {
        self.in_target(row, span).fixed(row, span, replacement)
    }

    /// What a dismissal stores: the check and the words it points at, not where they stand.
    pub fn key(&self, source: &str, target: &str) -> String {
        let words = |span: Option<Span>, text| folded(span.unwrap_or_default().of(text));
        format!("{}|{}|{}", self.check, words(self.source_span, source), words(self.target_span, target))
    }
}

impl Severity {
    pub(super) fn warning_if(is_likely: bool) -> Self {
        if is_likely { Self::Warning } else { Self::Hint }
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
