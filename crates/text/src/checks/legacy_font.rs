//! Text typed in Kruti Dev, on either side.

use super::{Finding, Fix, Pair, Setup, Severity, Side};
use crate::{Span, from_kruti_dev, is_legacy_font};

pub(super) fn check(pair: Pair<'_>, setup: &Setup) -> impl Iterator<Item = Finding> {
    let sides = [(Side::Source, pair.source, &setup.source), (Side::Target, pair.target, &setup.target)];
    sides.into_iter().filter(|(_, text, profile)| is_legacy_font(text, profile)).map(|(side, text, _)| {
        let (span, replacement) = (Span::new(0, text.len()), from_kruti_dev(text));
        let finding = Finding::new("legacy-font", Severity::Error).with("reading", &replacement);
        Finding {
            source_span: (side == Side::Source).then_some(span),
            target_span: (side == Side::Target).then_some(span),
            fix: Some(Fix { side, span, replacement }),
            ..finding
        }
    })
}

#[cfg(test)]
mod tests {
    use super::super::Side;
    use super::super::testing::checker;

    const TYPED: &str = "Hkkjr ,d ns'k gSA";

    #[test]
    fn the_fix_converts_the_side_that_needs_it() {
        let fix = checker("hin", "bhb").finds("legacy-font", TYPED, "").fix.unwrap();
        assert_eq!((fix.side, fix.apply(TYPED).as_str()), (Side::Source, "भारत एक देश है।"));
        checker("eng", "hin").fixes("legacy-font", "India is a country.", TYPED, "भारत एक देश है।");
    }
}
