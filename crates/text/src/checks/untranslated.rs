//! Source text left as it was, allowing for languages so close that short sentences read the same.

use super::reading::Token;
use super::{Finding, Row, Severity};
use crate::Span;

/// Between distant languages, so many ordinary words in a row are no loan and no title.
const COPIED_RUN: usize = 4;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    if row.setup.source.code == row.setup.target.code {
        return;
    }
    if is_copy(row) {
        return findings.push(Finding::new("untranslated", Severity::Warning));
    }
    let is_close = is_close(row);
    let shortest = if is_close { 2 * row.setup.tuning.same_words as usize } else { COPIED_RUN };
    if let Some((span, length)) = longest_copied_run(row).filter(|&(_, length)| length >= shortest.max(1)) {
        let is_most = length * 2 > row.target.words().count();
        // A title or an original is often kept in quotes or brackets.
        let before = &row.target.text[..span.start];
        let is_cited = before.rfind(['(', '“']) > before.rfind([')', '”']) || before.matches('"').count() % 2 == 1;
        findings.push(
            Finding::new("untranslated-part", Severity::warning_if(is_most || !is_close && !is_cited))
                .in_target(row, span),
        );
    }
}

/// Two languages of one script, other than Latin, share too many words to be called distant without knowing more.
fn is_close(row: &Row) -> bool {
    let (source, target) = (&row.setup.source, &row.setup.target);
    source.is_close_to(target) || target.script.is_empty() && source.script != "Latn" && !row.source.text.is_ascii()
}

/// Names and acronyms are often kept, so only words that do not start with a capital are evidence.
fn is_ordinary(word: &Token) -> bool {
    !word.text.starts_with(char::is_uppercase)
}

pub(super) fn is_copy(row: &Row) -> bool {
    let is_same = row.source.words().map(|word| &word.key).eq(row.target.words().map(|word| &word.key));
    let words = || row.source.words().filter(|word| word.sense.unit.is_none());
    let scripts = [&row.setup.source.script, &row.setup.target.script];
    let changes_script = scripts[0] != scripts[1] && scripts.iter().all(|script| !script.is_empty());
    is_same
        && match is_close(row) && !changes_script {
            true => words().count() > row.setup.tuning.same_words as usize,
            false => words().any(|word| is_ordinary(word) || changes_script && word.text.contains(char::is_lowercase)),
        }
}

/// The stretch of the translation that repeats the most ordinary words of the source in a row, and how many.
fn longest_copied_run(row: &Row) -> Option<(Span, usize)> {
    let source: Vec<_> = row.source.words().collect();
    let target: Vec<_> = row.target.words().collect();
    let mut best: Option<(Span, usize)> = None;
    // For each source word, the run that ends there: its words, and its ordinary words.
    let mut runs = vec![(0, 0); source.len() + 1];
    for (index, word) in target.iter().enumerate() {
        for at in (0..source.len()).rev() {
            let (length, ordinary) = (runs[at].0 + 1, runs[at].1 + usize::from(is_ordinary(word)));
            runs[at + 1] = if source[at].key == word.key { (length, ordinary) } else { (0, 0) };
            if runs[at + 1].1 > best.map_or(0, |best| best.1) {
                best = Some((target[index + 1 - length].span.through(word.span), ordinary));
            }
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn close_languages_may_share_a_short_sentence() {
        let checker = checker("hin", "bhb");
        checker.passes("राम राम, भाई।", "राम राम, भाई।");
        checker.warns("untranslated", "गाँव के सब लोग कल सुबह खेत पर जाएँगे।", "गाँव के सब लोग कल सुबह खेत पर जाएँगे");
        checker.passes("चंडीगढ़ उत्तर, पश्चिम और दक्षिण में है।", "चंडीगढ़ उत्तर, पश्चिम अने दक्षिण मा से।");
    }

    #[test]
    fn distant_languages_share_only_acronyms_and_figures() {
        let checker = checker("eng", "hin");
        checker.warns("untranslated", "Come here.", "Come here.");
        checker.passes("COVID-19", "COVID-19");
        checker.passes("25 km", "25 km");
    }

    #[test]
    fn a_part_left_behind_is_pointed_at() {
        let target = "उसने कहा कि the well is dry।";
        let finding = checker("eng", "hin").finds("untranslated-part", "He said that the well is dry.", target);
        assert_eq!(finding.target_span.unwrap().of(target), "the well is dry");
    }
}
