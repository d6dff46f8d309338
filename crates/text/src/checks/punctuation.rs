//! The closing mark, brackets and quotes, and small slips of spacing.

use super::reading::{Kind, Text, Token};
use super::{Finding, Row, Severity};
use crate::Span;
use crate::sentences::{is_closer, is_stop};

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    findings.extend(ending(row));
    pairs(row, findings);
    slips(row, findings);
}

/// The mark that ends the text, looking past closing quotes and tags.
pub(super) fn final_stop<'a>(text: &'a Text) -> Option<&'a Token<'a>> {
    let last = text.tokens.iter().rfind(|token| token.kind != Kind::Tag && !token.text.starts_with(is_closer));
    last.filter(|token| token.text.starts_with(is_stop))
}

fn ending(row: &Row) -> Option<Finding> {
    let source = final_stop(&row.source)?;
    let full_stop = Some(row.setup.target.full_stop.as_str()).filter(|stop| !stop.is_empty());
    let wanted = if matches!(source.text, "?" | "!" | "…") { Some(source.text) } else { full_stop };
    let finding = Finding::new("punctuation-end", Severity::Hint).in_source(row, source.span);
    match final_stop(&row.target) {
        None => {
            let last = row.target.tokens.last()?;
            let place =
                if matches!(last.text, "," | ";") { last.span } else { Span::new(last.span.end, last.span.end) };
            Some(wanted.into_iter().fold(finding, |finding, wanted| finding.fixed(row, place, wanted)))
        }
        Some(target) => {
            let asks = |text: &Text| text.tokens.iter().any(|token| matches!(token.text, "?" | "؟" | "？"));
            let wanted =
                wanted.filter(|&wanted| wanted != target.text && (source.text == "?" || target.text == "?"))?;
            (asks(&row.source) != asks(&row.target)).then(|| finding.replacing(row, target.span, wanted))
        }
    }
}

/// A quotation may run over several rows, so a mark counts as alone only if the source has none such.
fn pairs(row: &Row, findings: &mut Vec<Finding>) {
    const BRACKETS: [[&str; 2]; 2] = [["(", ")"], ["[", "]"]];
    let alone = |mark: &Token, severity| Finding::new("punctuation-pair", severity).in_target(row, mark.span);
    for pair in BRACKETS.into_iter().filter(|&pair| unclosed(&row.source, pair).is_none()) {
        findings.extend(unclosed(&row.target, pair).map(|mark| alone(mark, Severity::Warning)));
    }
    let is_quote = |mark: &&Token| matches!(mark.text, "\"" | "“" | "”" | "«" | "»");
    let quotes = |text: &Text| text.tokens.iter().filter(is_quote).count();
    if quotes(&row.source) % 2 == 0 && quotes(&row.target) % 2 == 1 {
        findings.extend(row.target.tokens.iter().rfind(is_quote).map(|mark| alone(mark, Severity::Hint)));
    }
}

fn unclosed<'a>(text: &'a Text, [opening, closing]: [&str; 2]) -> Option<&'a Token<'a>> {
    let mut open = Vec::new();
    for (index, token) in text.tokens.iter().enumerate() {
        // "1)" and "क)" number a list.
        let is_list_mark = || index == 1 && text.tokens[0].text.chars().count() <= 2;
        if token.text == opening {
            open.push(token);
        } else if token.text == closing && open.pop().is_none() && !is_list_mark() {
            return Some(token);
        }
    }
    open.pop()
}

fn slips(row: &Row, findings: &mut Vec<Finding>) {
    let text = &row.target;
    let mut slip = |kind: &str, span: Span, replacement: &str| {
        findings.push(Finding::new("punctuation-slip", Severity::Hint).with("kind", kind).replacing(
            row,
            span,
            replacement,
        ));
    };
    for pair in text.tokens.windows(2) {
        let (before, token) = (&pair[0], &pair[1]);
        let gap = Span::new(before.span.end, token.span.start);
        let is_spaces = !gap.is_empty() && gap.of(text.text).bytes().all(|byte| byte == b' ');
        if is_spaces && token.text == "," {
            slip("space", gap.through(token.span), ",");
        } else if is_spaces && gap.range().len() > 1 && !row.source.text.contains("  ") {
            slip("space", gap, " ");
        } else if before.text == token.text
            && matches!(token.text, "," | "।" | ";")
            && !row.source.text.contains(&token.text.repeat(2))
        {
            slip("twice", before.span.through(token.span), token.text);
        }
        let is_separator = || row.source.text.trim_end().trim_end_matches('|').contains(" | ");
        if token.text == "|" && row.setup.target.full_stop == "।" && !is_separator() {
            slip("bar", token.span, "।");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn the_closing_mark_follows_the_source() {
        let checker = checker("eng", "hin");
        checker.fixes("punctuation-end", "Bring water.", "पानी लाओ", "पानी लाओ।");
        checker.fixes("punctuation-end", "Is all well?", "सब ठीक है।", "सब ठीक है?");
        checker.passes("\"Bring water!\"", "“पानी लाओ।”");
        checker.passes("Water", "पानी");
    }

    #[test]
    fn brackets_and_quotes_close_unless_the_source_leaves_them_open() {
        let checker = checker("eng", "hin");
        checker.warns("punctuation-pair", "Bring water (cold).", "पानी (ठंडा लाओ।");
        checker.hints("punctuation-pair", "Say \"water\".", "“पानी बोलो।");
        checker.passes("\"Bring water.", "“पानी लाओ।");
    }

    #[test]
    fn slips_are_tidied() {
        let checker = checker("eng", "hin");
        checker.fixes("punctuation-slip", "Bring water.", "पानी  लाओ।", "पानी लाओ।");
        checker.fixes("punctuation-slip", "Bring water.", "पानी लाओ|", "पानी लाओ।");
        checker.fixes("punctuation-slip", "Yes, bring it.", "हाँ , लाओ।", "हाँ, लाओ।");
    }
}
