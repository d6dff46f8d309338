//! Assertions that make most tests of a check one line.

use super::{Checker, Finding, Pair, Setup, Severity};
use crate::Profile;

pub(super) fn setup(source: &str, target: &str) -> Setup {
    Setup { source: Profile::of(source), target: Profile::of(target), ..Setup::default() }
}

pub(super) fn checker(source: &str, target: &str) -> Checker {
    Checker::new(setup(source, target))
}

impl Checker {
    pub(super) fn all(&self, source: &str, target: &str) -> Vec<Finding> {
        self.check(Pair { source, target, other_targets: &[] })
    }

    /// Not even a hint.
    #[track_caller]
    pub(super) fn passes(&self, source: &str, target: &str) {
        assert_eq!(self.all(source, target), []);
    }

    /// This finding, with no warning or error from another check.
    #[track_caller]
    pub(super) fn finds(&self, check: &str, source: &str, target: &str) -> Finding {
        let (named, others): (Vec<_>, Vec<_>) =
            self.all(source, target).into_iter().partition(|found| found.check == check);
        assert!(
            named.len() == 1 && others.iter().all(|other| other.severity == Severity::Hint),
            "{named:?} {others:?}"
        );
        named[0].clone()
    }

    #[track_caller]
    pub(super) fn warns(&self, check: &str, source: &str, target: &str) {
        assert!(self.finds(check, source, target).severity >= Severity::Warning);
    }

    #[track_caller]
    pub(super) fn hints(&self, check: &str, source: &str, target: &str) {
        assert_eq!(self.finds(check, source, target).severity, Severity::Hint);
    }

    /// The fix gives this translation, which the check then accepts.
    #[track_caller]
    pub(super) fn fixes(&self, check: &str, source: &str, target: &str, fixed: &str) {
        assert_eq!(self.finds(check, source, target).fix.expect("a fix").apply(target), fixed);
        assert!(self.all(source, fixed).iter().all(|finding| finding.check != check));
    }
}
