//! Tags, placeholders and addresses come through unchanged.

use super::reading::{Kind, Text, Token};
use super::{Finding, Row, Severity};
use crate::Span;

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let (lost, gained) = (only_in(&row.source, &row.target, Kind::Tag), only_in(&row.target, &row.source, Kind::Tag));
    for tag in &lost {
        let at = if tag.span.start == 0 { 0 } else { row.target.text.trim_end().len() };
        let finding = Finding::new("tag-missing", Severity::Warning).in_source(row, tag.span);
        findings.push(finding.fixed(row, Span::new(at, at), tag.text));
    }
    findings.extend(gained.iter().map(|tag| Finding::new("tag-added", Severity::Warning).replacing(row, tag.span, "")));
    if lost.is_empty() && gained.is_empty() && misplaced(&row.source).is_none() {
        findings.extend(
            misplaced(&row.target).map(|span| Finding::new("tag-order", Severity::Warning).in_target(row, span)),
        );
    }

    let mut altered = only_in(&row.target, &row.source, Kind::Link).into_iter();
    for link in only_in(&row.source, &row.target, Kind::Link) {
        let finding = Finding::new("tag-link", Severity::Warning).in_source(row, link.span);
        findings.push(match altered.next() {
            Some(other) => finding.replacing(row, other.span, link.text),
            None => finding,
        });
    }
}

fn only_in<'a>(text: &'a Text, other: &Text, kind: Kind) -> Vec<&'a Token<'a>> {
    let mut others: Vec<_> = other.of_kind(kind).map(|token| token.text).collect();
    let is_alone =
        |token: &&Token| others.iter().position(|&other| other == token.text).map(|twin| others.remove(twin)).is_none();
    text.of_kind(kind).filter(is_alone).collect()
}

/// A closing tag that does not close the tag opened last.
fn misplaced(text: &Text) -> Option<Span> {
    fn name(tag: &str) -> &str {
        tag.trim_start_matches(['<', '/']).split([' ', '>']).next().unwrap_or_default()
    }
    let closed: Vec<_> =
        text.of_kind(Kind::Tag).filter(|tag| tag.text.starts_with("</")).map(|tag| name(tag.text)).collect();
    let mut open = Vec::new();
    for tag in text.of_kind(Kind::Tag).filter(|tag| closed.contains(&name(tag.text)) && !tag.text.ends_with("/>")) {
        if !tag.text.starts_with("</") {
            open.push(name(tag.text));
        } else if open.pop() != Some(name(tag.text)) {
            return Some(tag.span);
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn a_tag_may_move_but_not_vanish_or_double() {
        let (checker, source) = (checker("eng", "hin"), "Give <x id=\"1\"/> seeds");
        checker.passes(source, "<x id=\"1\"/> बीज दो");
        checker.fixes("tag-missing", source, "बीज दो", "बीज दो<x id=\"1\"/>");
        checker.fixes("tag-added", "Give {0} seeds", "{0} बीज{0} दो", "{0} बीज दो");
    }

    #[test]
    fn a_pair_of_tags_stays_in_order() {
        checker("eng", "hin").warns("tag-order", "Give <b>seeds</b>", "</b>बीज<b> दो");
    }

    #[test]
    fn an_address_is_copied_exactly() {
        checker("eng", "hin").fixes(
            "tag-link",
            "See www.example.org/1.",
            "www.example.org/2 देखो।",
            "www.example.org/1 देखो।",
        );
    }
}
