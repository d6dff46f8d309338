//! One source is translated one way.

use super::{Finding, Row, Severity};
use crate::key::word_key;
use crate::words;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let differs = |other: &&String| !other.trim().is_empty() && !wording(other).eq(wording(row.target.text));
    if let Some(other) = row.other_targets.iter().find(differs) {
        findings.push(Finding::new("consistency", Severity::Warning).with("other", other).fixed(
            row,
            row.target.whole(),
            other,
        ));
    }
}

fn wording(text: &str) -> impl Iterator<Item = std::borrow::Cow<'_, str>> {
    words(text).map(|word| word_key(word.of(text)))
}

#[cfg(test)]
mod tests {
    use super::super::Pair;
    use super::super::testing::checker;

    #[test]
    fn another_wording_is_offered_but_other_punctuation_is_not() {
        let check = |other: &str| {
            checker("eng", "hin").check(Pair {
                source: "Bring water.",
                target: "पानी लाओ।",
                other_targets: &[other.into()],
            })
        };
        assert_eq!(check("पानी  लाओ."), []);
        assert_eq!(check("जल लाओ।")[0].fix.as_ref().unwrap().apply("पानी लाओ।"), "जल लाओ।");
    }
}
