//! The guideline checks, one family a module. They advise; none blocks saving.

mod consistency;
mod date;
mod finding;
mod legacy_font;
mod length;
mod number;
mod punctuation;
mod reading;
mod repetition;
mod script;
mod signs;
mod spelling;
mod tag;
mod term;
#[cfg(test)]
mod testing;
mod tuning;
mod unit;
mod untranslated;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

pub use finding::{Finding, Fix, Severity, Side, belongs_to};
use reading::{Lexicon, Pairing, Phrases, Text};
pub(crate) use script::script_of;
pub(crate) use signs::stray;
pub use spelling::likely_variants;
pub use tuning::Tuning;

use crate::{Profile, Span, Spelling, Term, Vocabulary};

/// Every check. Its title is the message `check-name-<name>`.
#[rustfmt::skip]
pub const NAMES: &[&str] = &[
    "number-changed", "number-missing", "number-added", "number-form",
    "date-year", "date-form", "date-month",
    "unit-changed", "unit-missing",
    "name-missing", "name-forbidden", "term-missing", "term-forbidden",
    "untranslated", "untranslated-part",
    "length-short", "length-long",
    "repetition",
    "script-foreign", "script-latin", "script-neighbour", "script-sign", "script-stray",
    "spelling-variant", "spelling-rare",
    "punctuation-end", "punctuation-pair", "punctuation-slip",
    "tag-missing", "tag-added", "tag-order", "tag-link",
    "consistency",
    "legacy-font",
];

const CHECKS: &[fn(&Row, &mut Vec<Finding>)] = &[
    number::check,
    date::check,
    unit::check,
    term::check,
    untranslated::check,
    length::check,
    repetition::check,
    script::check,
    signs::check,
    spelling::check,
    punctuation::check,
    tag::check,
    consistency::check,
];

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
    source_lexicon: Lexicon,
    target_lexicon: Lexicon,
    /// Source forms, to their places in `setup.terms`.
    terms: Phrases,
    /// Variants, to their places in `setup.spellings`.
    variants: Phrases,
}

/// A pair, read once for all the checks.
struct Row<'a> {
    checker: &'a Checker,
    setup: &'a Setup,
    source: Text<'a>,
    target: Text<'a>,
    numbers: Pairing,
    other_targets: &'a [String],
}

impl Checker {
    pub fn new(setup: Setup) -> Self {
        Self {
            source_lexicon: Lexicon::new(&setup.source, None),
            target_lexicon: Lexicon::new(&setup.target, Some(&setup.source)),
            terms: Phrases::new(setup.terms.iter().map(|term| term.forms.iter().chain([&term.source]))),
            variants: Phrases::new(setup.spellings.iter().map(|spelling| &spelling.variants)),
            setup,
        }
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// For following confirmed rows without building a new checker.
    pub fn vocabulary_mut(&mut self) -> &mut Vocabulary {
        &mut self.setup.vocabulary
    }

    /// The gravest first. An empty translation has only its source checked.
    pub fn check(&self, pair: Pair<'_>) -> Vec<Finding> {
        let tuned = |finding: Finding| {
            Some(Finding { severity: self.setup.tuning.level(&finding.check, finding.severity)?, ..finding })
        };
        // Nothing else can be judged in text that cannot be read.
        let mut findings: Vec<_> = legacy_font::check(pair, &self.setup).filter_map(tuned).collect();
        if findings.is_empty() && !pair.target.trim().is_empty() {
            let row = self.read(pair);
            CHECKS.iter().for_each(|check| check(&row, &mut findings));
            findings = findings.into_iter().filter_map(tuned).collect();
            findings.sort_by_key(|finding| Reverse(finding.severity));
        }
        findings
    }

    /// A translation with the lexicon's spellings in place of their variants.
    pub fn respelled(&self, target: &str) -> String {
        let mut respelled = target.to_owned();
        if !self.setup.spellings.is_empty() {
            for (span, entries) in self.variants.find(&Text::new(target, &self.target_lexicon), false).into_iter().rev()
            {
                let preferred = self.setup.spellings[entries[0]].preferred.trim();
                respelled.replace_range(span.range(), if preferred.is_empty() { span.of(target) } else { preferred });
            }
        }
        respelled
    }

    /// The glossary's terms in a source text, in order. Of terms that overlap, the first and longest counts.
    pub fn terms_in(&self, source: &str) -> Vec<(Span, &Term)> {
        let found = term::in_source(self, &Text::new(source, &self.source_lexicon));
        found
            .into_iter()
            .flat_map(|(span, terms)| terms.into_iter().map(move |term| (span.snapped(source), term)))
            .collect()
    }

    fn read<'a>(&'a self, pair: Pair<'a>) -> Row<'a> {
        let source = Text::new(pair.source, &self.source_lexicon);
        let target = Text::new(pair.target, &self.target_lexicon);
        let numbers = Pairing::new(&source, &target);
        Row { checker: self, setup: &self.setup, source, target, numbers, other_targets: pair.other_targets }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use proptest::prelude::*;

    use super::testing::{checker, setup};
    use super::*;
    use crate::Catalog;
    use crate::testing::{any_text, seeded};

    #[test]
    fn every_check_has_a_title_and_an_explanation() {
        let catalog = Catalog::shipped("hi");
        for name in NAMES {
            assert!(catalog.has(&format!("check-name-{name}")) && catalog.has(&format!("finding-{name}")), "{name}");
        }
    }

    #[test]
    fn an_empty_translation_is_not_faulted() {
        checker("eng", "hin").passes("Bring 25 goats <b>now</b>.", " ");
    }

    #[test]
    fn a_project_can_soften_a_family_and_switch_off_a_check() {
        let mut setup = setup("eng", "hin");
        setup.tuning.levels = [("number".into(), Some(Severity::Hint)), ("number-added".into(), None)].into();
        let checker = Checker::new(setup);
        assert_eq!(checker.finds("number-changed", "Bring 25 goats.", "26 बकरियाँ लाओ।").severity, Severity::Hint);
        checker.passes("Bring goats.", "26 बकरियाँ लाओ।");
    }

    #[test]
    fn a_dismissal_outlives_edits_to_other_words() {
        let key = |target| {
            checker("eng", "hin").finds("number-changed", "Bring 25 goats.", target).key("Bring 25 goats.", target)
        };
        assert_eq!(key("26 बकरियाँ लाओ।"), key("अब 26 बकरे लाओ।"));
        assert_ne!(key("26 बकरियाँ लाओ।"), key("27 बकरियाँ लाओ।"));
    }

    static CHECKERS: LazyLock<[Checker; 3]> =
        LazyLock::new(|| [checker("hin", "bhb"), checker("eng", "hin"), checker("gon", "sat")]);

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, ..seeded() })]

        #[test]
        fn findings_point_at_whole_clusters_and_fixes_change_something(source in any_text(), target in any_text()) {
            for finding in CHECKERS.iter().flat_map(|checker| checker.all(&source, &target)) {
                prop_assert!(NAMES.contains(&finding.check.as_str()));
                prop_assert!(!finding.message.to_string().contains("{$"), "{}", finding.message);
                prop_assert_eq!(finding.source_span.map(|span| span.snapped(&source)), finding.source_span);
                prop_assert_eq!(finding.target_span.map(|span| span.snapped(&target)), finding.target_span);
                if let Some(fix) = finding.fix {
                    let text = if fix.side == Side::Source { &source } else { &target };
                    prop_assert_eq!(fix.span.snapped(text), fix.span);
                    prop_assert_ne!(&fix.apply(text), text, "{}", finding.check);
                }
            }
        }
    }
}
