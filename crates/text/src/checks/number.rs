//! Numbers keep their value, and their form: digits stay digits and words stay words.

use super::reading::{Form, Kind, Number, Token, digit_value};
use super::{Finding, Row, Severity};
use crate::Span;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    findings.extend(row.numbers.kept.iter().filter_map(|(source, target)| changed_form(row, source, target)));

    let is_number = |number: &&Number| number.form != Form::Month;
    let mut lost: Vec<_> =
        row.numbers.lost.iter().filter(is_number).filter(|lost| !is_carried_over(row, lost)).collect();
    let mut gained: Vec<_> = row.numbers.gained.iter().filter(is_number).collect();
    drop_unreadable_scales(row, &mut lost, &mut gained);
    lost.sort_by_key(|number| (number.is_doubtful, number.form != Form::Digits));
    gained.sort_by_key(|number| (number.is_doubtful, number.form != Form::Digits));

    let mut gained = gained.into_iter().peekable();
    for source in lost {
        match gained.next_if(|target| took_place_of(row, source, target)) {
            Some(target) => findings.push(changed_value(row, source, target)),
            None => findings.extend(missing(row, source)),
        }
    }
    for target in gained.filter(|target| !target.is_doubtful) {
        let severity = Severity::warning_if(target.form == Form::Digits && !is_kept_elsewhere(row, target));
        findings.push(Finding::new("number-added", severity).in_target(row, target.span));
    }
}

fn changed_form(row: &Row, source: &Number, target: &Number) -> Option<Finding> {
    let finding = |severity, form| {
        Finding::new("number-form", severity).with("form", form).in_source(row, source.span).in_target(row, target.span)
    };
    match (source.form, target.form) {
        (Form::Digits, Form::Words) => {
            // "1st" and "COVID-19" are words of a kind already.
            let after = source.tokens.end;
            let is_in_word = row.source.touches_previous(after) && row.source.tokens[after].kind == Kind::Word;
            let figure = source.span.of(row.source.text);
            let finding = finding(Severity::warning_if(!is_in_word), "digits");
            Some(if is_plain_figure(figure) { finding.fixed(row, target.span, figure) } else { finding })
        }
        (Form::Words, Form::Digits) => {
            let finding = finding(Severity::Hint, "words");
            Some(match word_for(row, target.value) {
                Some(word) => finding.fixed(row, target.span, word),
                None => finding,
            })
        }
        _ => None,
    }
}

/// A doubtful word is only blamed together with a number that is certain.
fn took_place_of(row: &Row, source: &Number, target: &Number) -> bool {
    match (source.is_doubtful, target.is_doubtful) {
        (false, false) => source.form == Form::Digits || !row.setup.target.numbers.is_empty(),
        (true, false) => {
            let is_count = source.form == target.form && source.value >= 1.0;
            is_count && !is_kept_elsewhere(row, target) && is_near(row, source, target)
        }
        (_, true) => false,
    }
}

/// Whether the two stand at about the same place in their sentences.
fn is_near(row: &Row, source: &Number, target: &Number) -> bool {
    let place = |number: &Number, text: &str| number.span.start as f64 / text.len() as f64;
    (place(source, row.source.text) - place(target, row.target.text)).abs() < 0.3
}

fn changed_value(row: &Row, source: &Number, target: &Number) -> Finding {
    let are_digits = source.form == Form::Digits && target.form == Form::Digits;
    let finding = Finding::new("number-changed", if are_digits { Severity::Error } else { Severity::Warning })
        .in_source(row, source.span)
        .in_target(row, target.span);
    let written = source.span.of(row.source.text);
    let replacement = match source.form {
        Form::Digits => is_plain_figure(written).then(|| in_digits_like(written, target.span.of(row.target.text))),
        _ => word_for(row, source.value).map(str::to_owned),
    };
    // A figure is shown in the source's digits, so that the two are easy to compare.
    let finding = finding.with("became", in_digits_like(target.span.of(row.target.text), written));
    match replacement.filter(|replacement| replacement != target.span.of(row.target.text)) {
        Some(replacement) => finding.fixed(row, target.span, &replacement),
        None => finding,
    }
}

fn missing(row: &Row, source: &Number) -> Option<Finding> {
    let can_be_read = source.form == Form::Digits || source.value > 100.0 || word_for(row, source.value).is_some();
    if source.is_doubtful || !can_be_read || source.form == Form::Words && row.setup.target.numbers.is_empty() {
        return None;
    }
    // A translation may say once what its source says twice. Where it keeps the letters of "H1N1", it needs the digits.
    let letters_before = row.source.tokens[..source.tokens.start].iter().rfind(|token| !token.is_hyphen());
    let name =
        letters_before.filter(|word| word.kind == Kind::Word && row.source.touches_previous(source.tokens.start));
    let is_said_less = |word: &Token| row.target.count(&word.key) < row.source.count(&word.key);
    let is_excused = is_kept_elsewhere(row, source) && name.is_some_and(is_said_less);
    Some(Finding::new("number-missing", Severity::warning_if(!is_excused)).in_source(row, source.span))
}

fn is_kept_elsewhere(row: &Row, number: &Number) -> bool {
    row.numbers.kept.iter().any(|(source, _)| source.form != Form::Month && source.agrees_with(number))
}

/// Whether a number word came over in a spelling that the profile does not list.
fn is_carried_over(row: &Row, number: &Number) -> bool {
    let word: Vec<char> = row.source.tokens[number.tokens.start].key.chars().collect();
    let is_alike =
        |other: &str| crate::diff::edits(&word, &other.chars().collect::<Vec<_>>()) as usize * 7 <= 2 * word.len();
    number.form == Form::Words
        && number.tokens.len() == 1
        && word.len() >= 4
        && row.target.words().any(|other| other.sense.number.is_none() && is_alike(&other.key))
}

/// Where a profile has no word for "million", equal figures are all that can be compared.
fn drop_unreadable_scales(row: &Row, lost: &mut Vec<&Number>, gained: &mut Vec<&Number>) {
    if row.setup.source.numbers.is_empty() || row.setup.target.numbers.is_empty() {
        lost.retain(|source| {
            let twin = gained.iter().position(|target| {
                !source.digits.is_empty()
                    && source.digits == target.digits
                    && has_scale(row.source.text, source.span) != has_scale(row.target.text, target.span)
            });
            twin.map(|index| gained.remove(index)).is_none()
        });
    }
}

fn has_scale(text: &str, span: Span) -> bool {
    !is_plain_figure(span.of(text))
}

fn is_plain_figure(written: &str) -> bool {
    !written.contains(char::is_alphabetic)
}

fn word_for<'a>(row: &Row<'a>, value: f64) -> Option<&'a str> {
    row.setup.target.numbers.get(&value.to_string())?.iter().next()
}

/// The figure in the digit script that `model` uses.
pub(super) fn in_digits_like(figure: &str, model: &str) -> String {
    let zero = model.chars().find_map(|digit| Some(digit as u32 - u32::from(digit_value(digit)?)));
    let convert = |character| char::from_u32(zero? + u32::from(digit_value(character)?));
    figure.chars().map(|character| convert(character).unwrap_or(character)).collect()
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn a_changed_number_is_named_and_put_back_in_the_translators_digits() {
        let checker = checker("eng", "hin");
        checker.passes("Bring 25 goats.", "२५ बकरियाँ लाओ।");
        let finding = checker.finds("number-changed", "Bring 25 goats.", "२६ बकरियाँ लाओ।");
        assert!(finding.message.to_string().starts_with("25 became 26"));
        checker.fixes("number-changed", "Bring 25 goats.", "२६ बकरियाँ लाओ।", "२५ बकरियाँ लाओ।");
        checker.warns("number-changed", "It is 3.5 here.", "यहाँ 35 है।");
        checker.fixes("number-changed", "Bring seven goats.", "पाँच बकरियाँ लाओ।", "सात बकरियाँ लाओ।");
    }

    #[test]
    fn large_numbers_may_be_counted_the_local_way() {
        let checker = checker("eng", "hin");
        checker.passes("1,500,000 came.", "15,00,000 आए।");
        checker.passes("1.5 million came.", "15 लाख आए।");
        checker.passes("2-3 million came.", "20-30 लाख आए।");
        checker.passes("It cost $5m.", "यह 50 लाख डॉलर का था।");
        checker.passes("Bring two and a half kilos.", "ढाई किलो लेकर आओ।");
        checker.warns("number-changed", "5 million came.", "5 लाख आए।");
    }

    #[test]
    fn lost_and_invented_numbers_are_found() {
        let checker = checker("hin", "bhb");
        checker.warns("number-missing", "25 बकरी लाओ।", "बकरी लावो।");
        checker.warns("number-missing", "सात बकरी लाओ।", "बकरी लावो।");
        checker.warns("number-added", "बकरी लाओ।", "25 बकरी लावो।");
        checker.passes("सवा सौ करोड़ लोग", "हवा हो करोड लोको");
    }

    #[test]
    fn words_that_only_look_like_numbers_are_let_be() {
        checker("hin", "eng").passes("मुझे एक आम दो।", "Give me a mango.");
    }

    #[test]
    fn the_form_is_kept() {
        let checker = checker("eng", "hin");
        checker.fixes("number-form", "Bring 25 goats.", "पच्चीस बकरियाँ लाओ।", "25 बकरियाँ लाओ।");
        checker.fixes("number-form", "Bring twenty-five goats.", "25 बकरियाँ लाओ।", "पच्चीस बकरियाँ लाओ।");
    }

    #[test]
    fn a_plain_profile_is_held_to_its_digits_only() {
        let checker = checker("eng", "fra");
        checker.passes("Seven of 5 million.", "Sept sur 5 millions.");
        checker.warns("number-changed", "Bring 25 goats.", "Amenez 52 chèvres.");
    }
}
