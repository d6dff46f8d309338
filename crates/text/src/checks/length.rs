//! A translation far shorter or longer than its source has probably lost or gained something.

use super::punctuation::final_stop;
use super::reading::{Kind, Text, Token};
use super::{Finding, Row, Severity};

/// Short sentences vary most, so this many letters of difference count for nothing.
const SLACK: f64 = 3.0;
const SHORTEST_JUDGED: f64 = 19.0;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let (source, target, tuning) = (&row.setup.source, &row.setup.target, &row.setup.tuning);
    let is_known = source.length > 0 && target.length > 0;
    let usual = if is_known { f64::from(target.length) / f64::from(source.length) } else { 1.0 };
    let doubt = if is_known { 1.0 } else { 1.15 };
    let (expected, actual) = (letters(&row.source) * usual, letters(&row.target));

    let breaks_off = final_stop(&row.source).is_some() && final_stop(&row.target).is_none();
    let shortest = f64::from(tuning.shortest_percent) / 100.0 / doubt * if breaks_off { 1.1 } else { 1.0 };
    let longest = f64::from(tuning.longest_percent) / 100.0 * doubt;
    if actual + SLACK < expected * shortest && expected >= SHORTEST_JUDGED {
        findings.push(Finding::new("length-short", Severity::Warning));
    } else if actual > expected * longest + 5.0 * SLACK {
        findings
            .push(Finding::new("length-long", Severity::warning_if(actual > expected * longest * 1.25 + 10.0 * SLACK)));
    }
}

/// A number word counts as little as a figure, since "twenty-five" says no more than "25".
fn letters(text: &Text) -> f64 {
    let language = text.tokens.iter().filter(|token| matches!(token.kind, Kind::Word | Kind::Digits));
    let length = |token: &Token| if token.sense.number.is_some() { 2 } else { token.key.chars().count() };
    language.map(length).sum::<usize>() as f64
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    const SOURCE: &str = "The well is dry, so the women walk to the river every morning.";

    #[test]
    fn half_a_sentence_is_missed() {
        let checker = checker("eng", "hin");
        checker.passes(SOURCE, "कुआँ सूखा है, इसलिए औरतें हर सुबह नदी तक जाती हैं।");
        checker.warns("length-short", SOURCE, "कुआँ सूखा है।");
    }

    #[test]
    fn an_invented_tail_is_noticed() {
        let target = "कुआँ सूखा है और गाँव के सब लोग बहुत परेशान हैं क्योंकि इस बार बारिश बिलकुल नहीं हुई और फसल भी सूख गई।";
        checker("eng", "hin").warns("length-long", "The well is dry.", target);
    }

    #[test]
    fn short_sentences_may_differ_a_lot() {
        checker("eng", "hin").passes("Please come in.", "आइए।");
    }
}
