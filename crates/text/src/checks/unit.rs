//! Units are kept, never converted.

use super::reading::{Form, Kind, Number, Text, Token};
use super::{Finding, Row, Severity};

/// Everyday words that a good translation often leaves out or puts another way.
const TIME: [&str; 7] = ["second", "minute", "hour", "day", "week", "month", "year"];

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let mut judged = Vec::new();
    let pairs = row.numbers.kept.iter().chain(&row.numbers.years).map(|(source, target)| (source, Some(target)));
    for (number, counterpart) in pairs.chain(row.numbers.lost.iter().map(|number| (number, None))) {
        let Some(source) = unit_of(&row.source, number) else { continue };
        judged.push(source.span);
        let target = counterpart.and_then(|number| unit_of(&row.target, number));
        match target {
            Some(target) if target.sense.unit == source.sense.unit => {}
            Some(target) if is_surplus(&row.target, &row.source, target) || is_swapped(row, source, target) => {
                findings.push(changed(row, source, target, Severity::Warning));
            }
            _ => findings.extend(lost(row, source, !number.is_doubtful || counterpart.is_some())),
        }
    }
    let unmeasured = row.source.tokens.iter().filter(|token| !token.sense.is_doubtful && !judged.contains(&token.span));
    findings.extend(unmeasured.filter_map(|source| lost(row, source, false)));
}

/// The unit that a number counts: the sign before it, or the word after it.
fn unit_of<'a>(text: &'a Text, number: &Number) -> Option<&'a Token<'a>> {
    let before = text.tokens[..number.tokens.start]
        .last()
        .filter(|token| token.kind == Kind::Mark && !"%°℃℉".contains(token.text));
    let after = text.tokens[number.tokens.end..].iter().find(|token| !token.is_hyphen() && token.text != "°");
    let is_unit = |token: &&Token| token.sense.unit.is_some() && !(token.sense.is_doubtful && number.is_doubtful);
    // The "m" of "1.8 m" may be metres as well as million.
    let last = text.tokens[number.tokens.clone()].last();
    [before, after, last].into_iter().flatten().find(is_unit).filter(|_| number.form != Form::Month)
}

fn count(text: &Text, unit: Option<&str>) -> usize {
    text.tokens.iter().filter(|token| token.sense.unit == unit).count()
}

/// Whether `text` has this unit more often than `other` does.
fn is_surplus(text: &Text, other: &Text, token: &Token) -> bool {
    count(text, token.sense.unit) > count(other, token.sense.unit)
}

/// Two units of the source that changed places.
fn is_swapped(row: &Row, source: &Token, target: &Token) -> bool {
    row.numbers.kept.iter().any(|(one, other)| {
        let unit = |text, number| unit_of(text, number).and_then(|token| token.sense.unit);
        unit(&row.source, one) == target.sense.unit && unit(&row.target, other) == source.sense.unit
    })
}

/// A unit of the source that the translation has nowhere.
fn lost(row: &Row, source: &Token, is_measured: bool) -> Option<Finding> {
    let unit = source.sense.unit?;
    if count(&row.target, Some(unit)) > 0 {
        return None;
    }
    let is_time = TIME.contains(&unit);
    let is_stand_in = |target: &&Token| {
        target.sense.unit.is_some_and(|other| TIME.contains(&other) == is_time && count(&row.source, Some(other)) == 0)
    };
    match row.target.tokens.iter().filter(|target| !target.sense.is_doubtful).find(is_stand_in) {
        Some(target) => {
            let counts = |number| unit_of(&row.target, number).is_some_and(|unit| unit.span == target.span);
            let mut numbers = row.numbers.kept.iter().map(|pair| &pair.1).chain(&row.numbers.gained);
            Some(changed(row, source, target, Severity::warning_if(is_measured || !is_time || numbers.any(counts))))
        }
        None if is_measured && row.setup.target.units.contains_key(unit) => Some(
            Finding::new("unit-missing", Severity::warning_if(!is_time && !source.sense.is_doubtful))
                .in_source(row, source.span),
        ),
        None => None,
    }
}

fn changed(row: &Row, source: &Token, target: &Token, severity: Severity) -> Finding {
    let finding = Finding::new("unit-changed", severity).in_source(row, source.span).in_target(row, target.span);
    let names = source.sense.unit.and_then(|unit| row.setup.target.units.get(unit));
    let is_word = |name: &str| name.starts_with(char::is_alphabetic);
    match names.and_then(|names| names.iter().find(|name| is_word(name) == is_word(target.text))) {
        Some(name) => finding.fixed(row, target.span, name),
        None => finding,
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn a_unit_may_be_a_sign_an_abbreviation_or_a_word() {
        let checker = checker("eng", "hin");
        checker.passes("Walk 5km for ₹20.", "20 रुपये के लिए 5 किलोमीटर चलो।");
        checker.passes("It rose 5 per cent.", "यह 5% बढ़ा।");
        checker.passes("A 25-year-old came.", "25 वर्षीय आदमी आया।");
    }

    #[test]
    fn a_swapped_unit_is_put_back() {
        let checker = checker("eng", "hin");
        checker.fixes("unit-changed", "Walk 5 km.", "5 मील चलो।", "5 किलोमीटर चलो।");
        checker.fixes("unit-changed", "Pay $5 or $6.", "$5 या ₹6 दो।", "$5 या $6 दो।");
        checker.warns("unit-changed", "Wait three days.", "तीन महीने रुको।");
    }

    #[test]
    fn a_dropped_unit_is_found_where_the_profile_knows_it() {
        checker("hin", "bhb").warns("unit-missing", "5 किलो चावल लाओ।", "5 सोकला लावो।");
        checker("eng", "fra").passes("Wait 5 days.", "Attendez 5 jours.");
    }
}
