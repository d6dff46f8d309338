//! The guideline checks. They advise; none blocks saving.

mod finding;
mod tuning;

use serde::{Deserialize, Serialize};

pub use finding::{Finding, Fix, Severity, Side};
pub use tuning::Tuning;

use crate::{Message, Profile, Span, Spelling, Term, Vocabulary, find, folded};

pub const NAMES: &[&str] = &["untranslated"];

/// What a project knows that the checks can use.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    pub source: Profile,
    pub target: Profile,
    pub terms: Vec<Term>,
    pub spellings: Vec<Spelling>,
    /// Of the confirmed translations.
    pub vocabulary: Vocabulary,
    pub tuning: Tuning,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pair<'a> {
    pub source: &'a str,
    pub target: &'a str,
    /// Confirmed translations of the same source in other rows.
    pub other_targets: &'a [String],
}

pub struct Checker {
    setup: Setup,
}

impl Checker {
    pub fn new(setup: Setup) -> Self {
        Self { setup }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// The gravest first.
    pub fn check(&self, pair: Pair<'_>) -> Vec<Finding> {
        let is_copy = crate::words(pair.source).count() > self.setup.tuning.same_words as usize
            && folded(pair.source) == folded(pair.target);
        let severity = self.setup.tuning.level("untranslated", Severity::Warning).filter(|_| is_copy);
        let (check, message) = ("untranslated".into(), Message::new("check-untranslated"));
        severity
            .map(|severity| Finding { check, severity, source_span: None, target_span: None, message, fix: None })
            .into_iter()
            .collect()
    }

    /// The glossary's terms in a source text, in order.
    pub fn terms_in(&self, source: &str) -> Vec<(Span, &Term)> {
        let hits = |term| find(source, &Term::clone(term).source, true).into_iter().map(move |span| (span, term));
        self.setup.terms.iter().flat_map(hits).collect()
    }
}

/// Whether text that should be Devanagari was typed in Kruti Dev, a font that stores Latin letters.
pub fn is_legacy_font(text: &str, profile: &Profile) -> bool {
    profile.script == "Deva" && text.is_ascii() && text.contains("gS")
}
