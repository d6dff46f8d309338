//! Broken vowel signs and stray characters, which look harmless but make one word into two for a machine.

use super::reading::Kind;
use super::{Finding, Row, Severity};
use crate::devanagari::{is_sign, mended};
use crate::{Span, key};

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    let text = row.target.text;
    for token in row.target.tokens.iter().filter(|token| token.kind != Kind::Tag && token.text.contains(is_sign)) {
        let whole = match token.kind {
            Kind::Word => mended(token.text),
            _ => token.text.replace(is_sign, ""),
        };
        if whole != token.text {
            // What Unicode holds to be the same word misleads no search and no model.
            let severity = Severity::warning_if(key(&whole) != key(token.text));
            findings.push(Finding::new("script-sign", severity).replacing(row, token.span, &whole));
        }
    }
    for (at, character) in text.char_indices() {
        let Some(severity) = stray(character) else { continue };
        let finding = Finding::new("script-stray", severity).with("code", format!("U+{:04X}", character as u32));
        findings.push(finding.replacing(row, Span::new(at, at + character.len_utf8()), ""));
    }
}

pub(crate) fn stray(character: char) -> Option<Severity> {
    match character {
        '\t' | '\n' | '\r' => None,
        '\u{FFFD}' | '\u{25CC}' | '\u{E000}'..='\u{F8FF}' => Some(Severity::Warning),
        '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FEFF}' => Some(Severity::Hint),
        _ => character.is_control().then_some(Severity::Warning),
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::checker;

    #[test]
    fn a_broken_sign_is_mended() {
        let checker = checker("eng", "hin");
        checker.fixes("script-sign", "Bring water.", "पानीी लाओ।", "पानी लाओ।");
        checker.fixes("script-sign", "Bring water.", "पानी लाअो।", "पानी लाओ।");
        checker.fixes("script-sign", "Bring water.", "पानी ेलाओ।", "पानी लाओ।");
        checker.passes("A firm house.", "पक्\u{200D}का घर।");
    }

    #[test]
    fn a_stray_character_is_removed() {
        checker("eng", "hin").fixes("script-stray", "Bring water.", "पानी\u{FFFD} लाओ।", "पानी लाओ।");
        checker("eng", "hin").hints("script-stray", "Bring water.", "पानी\u{200B} लाओ।");
    }
}
