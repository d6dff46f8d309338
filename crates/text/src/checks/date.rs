//! Dates keep their form, their month and the length of their year.

use super::number::in_digits_like;
use super::reading::{Form, Kind, Number, Text, numeric_dates};
use super::{Finding, Row, Severity};
use crate::Span;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    for (source, target) in &row.numbers.years {
        let year = in_digits_like(source.span.of(row.source.text), target.span.of(row.target.text));
        findings.push(Finding::new("date-year", Severity::Warning).in_source(row, source.span).replacing(
            row,
            target.span,
            &year,
        ));
    }
    respelled(row, findings);
    rearranged(row, findings);
    months(row, findings);
}

fn dates(text: &Text) -> Vec<Span> {
    numeric_dates(text).map(|date| text.tokens[date.start].span.through(text.tokens[date.end - 1].span)).collect()
}

/// A month's number that became its name, or the reverse.
fn respelled(row: &Row, findings: &mut Vec<Finding>) {
    for (source, target) in &row.numbers.kept {
        let form = || Finding::new("date-form", Severity::Warning);
        match (source.form, target.form) {
            (Form::Digits, Form::Month) => {
                let date = dates(&row.source).into_iter().find(|date| date.overlaps(source.span));
                findings.push(
                    form()
                        .in_source(row, date.unwrap_or(source.span))
                        .in_target(row, with_figures(&row.target, target)),
                );
            }
            (Form::Month, Form::Digits) => {
                let date = dates(&row.target).into_iter().find(|date| date.overlaps(target.span));
                findings.push(
                    form()
                        .in_source(row, with_figures(&row.source, source))
                        .in_target(row, date.unwrap_or(target.span)),
                );
            }
            _ => {}
        }
    }
}

/// A month with the day and year beside it.
fn with_figures(text: &Text, month: &Number) -> Span {
    let figure =
        |index: usize| text.tokens.get(index).filter(|token| token.kind == Kind::Digits).map(|token| token.span);
    let first = month.tokens.start.checked_sub(1).and_then(figure).unwrap_or(month.span);
    first.through(figure(month.tokens.end).unwrap_or(month.span))
}

/// The same day, month and year in another order or with other separators.
fn rearranged(row: &Row, findings: &mut Vec<Finding>) {
    let written = |date: Span, text: &Text| in_digits_like(date.of(text.text), "0");
    let parts = |date: &str| {
        let mut parts: Vec<u32> = date.split(['/', '.', '-']).filter_map(|part| part.parse().ok()).collect();
        parts.sort_unstable();
        parts
    };
    let (sources, targets) = (dates(&row.source), dates(&row.target));
    for &target in &targets {
        let date = written(target, &row.target);
        if sources.iter().any(|&source| written(source, &row.source) == date) {
            continue;
        }
        if let Some(&source) = sources.iter().find(|&&source| parts(&written(source, &row.source)) == parts(&date)) {
            let original = in_digits_like(source.of(row.source.text), target.of(row.target.text));
            findings.push(
                Finding::new("date-form", Severity::Warning).in_source(row, source).replacing(row, target, &original),
            );
        }
    }
}

fn months(row: &Row, findings: &mut Vec<Finding>) {
    // "May" is only surely a month beside a figure.
    let is_month = |text: &Text, month: &Number| {
        month.form == Form::Month
            && (!text.tokens[month.tokens.start].sense.is_doubtful || with_figures(text, month) != month.span)
    };
    let mut gained = row.numbers.gained.iter().filter(|month| is_month(&row.target, month));
    for source in row.numbers.lost.iter().filter(|month| is_month(&row.source, month)) {
        let Some(names) = row.setup.target.months.get(&source.value.to_string()) else { continue };
        let name = names.iter().next().unwrap_or_default();
        let finding = |severity| Finding::new("date-month", severity).in_source(row, source.span);
        let is_kept = row.numbers.kept.iter().any(|(kept, _)| kept.form == Form::Month && kept.value == source.value);
        match gained.next() {
            Some(target) => findings.push(finding(Severity::Warning).replacing(row, target.span, name)),
            None if !is_kept => findings.push(finding(Severity::Hint)),
            None => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn a_year_keeps_its_length() {
        let checker = checker("eng", "hin");
        checker.fixes("date-year", "He came in 2019.", "वह १९ में आया।", "वह २०१९ में आया।");
        checker.fixes("date-year", "On 24/04/20.", "24/04/2020 को।", "24/04/20 को।");
    }

    #[test]
    fn a_date_keeps_its_form() {
        let checker = checker("eng", "hin");
        checker.passes("On April 24, 2020.", "24 अप्रैल 2020 को।");
        checker.passes("On 24.04.2020.", "२४.०४.२०२० को।");
        checker.warns("date-form", "On 24/04/2020.", "24 अप्रैल 2020 को।");
        checker.warns("date-form", "On 24 April 2020.", "24-4-2020 को।");
        checker.fixes("date-form", "On 03/04/2020.", "04/03/2020 को।", "03/04/2020 को।");
    }

    #[test]
    fn a_month_stays_the_same_month() {
        let checker = checker("eng", "hin");
        checker.fixes("date-month", "On 5 May.", "5 जून को।", "5 मई को।");
        checker.passes("They may march.", "वे कूच कर सकते हैं।");
    }
}
