//! Other languages mixed in: words in another script, and words that give a neighbouring language away.

use unicode_script::{Script, UnicodeScript};

use super::reading::{Kind, Token};
use super::{Finding, Row, Severity, untranslated};
use crate::devanagari::is_devanagari;
use crate::{Message, Span};

pub(super) fn check(row: &Row, findings: &mut Vec<Finding>) {
    if untranslated::is_copy(row) {
        return;
    }
    neighbours(row, findings);
    let Some(own) = own_script(row) else { return };
    let tokens = &row.target.tokens;
    let foreign = |token: &Token| foreign_script(row, token, own);
    for run in tokens.chunk_by(|one, next| foreign(one) == foreign(next)) {
        let span = run[0].span.through(run[run.len() - 1].span);
        match foreign(&run[0]) {
            Some(Script::Latin) => findings.extend(latin(row, run, span)),
            Some(script) => findings.push(other_script(row, span, script, own)),
            None => {}
        }
    }
}

pub(crate) fn script_of(character: char) -> Option<Script> {
    match character {
        _ if character.is_ascii() => character.is_ascii_alphabetic().then_some(Script::Latin),
        _ if is_devanagari(character) => Some(Script::Devanagari),
        _ => Some(character.script())
            .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown)),
    }
}

/// The profile's script, or for a plain profile the one that most of the translation is in.
fn own_script(row: &Row) -> Option<Script> {
    if !row.setup.target.script.is_empty() {
        return Script::from_short_name(&row.setup.target.script);
    }
    let mut scripts: Vec<_> = row.target.words().filter_map(|word| word.text.chars().find_map(script_of)).collect();
    scripts.sort_unstable_by_key(|script| script.short_name());
    let commonest = scripts.chunk_by(|one, other| one == other).max_by_key(|same| same.len())?[0];
    Some(commonest).filter(|script| !matches!(script, Script::Han | Script::Hiragana | Script::Katakana))
}

/// A word that the source itself quotes in a third script is not foreign, nor is a Greek letter used as a symbol.
fn foreign_script(row: &Row, token: &Token, own: Script) -> Option<Script> {
    let letters = token.text.chars().filter(|_| matches!(token.kind, Kind::Word | Kind::Digits));
    let script = letters.filter_map(script_of).find(|&script| script != own)?;
    let is_quoted = script.short_name() != row.setup.source.script && row.source.has(&token.key);
    let is_symbol =
        script == Script::Greek && token.text.chars().filter(|&letter| script_of(letter) == Some(script)).count() == 1;
    (!is_quoted && !is_symbol).then_some(script)
}

/// Acronyms, units and words that the team often writes in Latin letters are let be.
fn latin(row: &Row, run: &[Token], span: Span) -> Option<Finding> {
    let is_usual =
        |word: &&Token| !word.text.contains(char::is_lowercase) || word.sense.unit.is_some() || is_common(row, word);
    let unusual: Vec<_> = run.iter().filter(|word| !is_usual(word)).collect();
    let is_intruder =
        |word: &&Token| !row.source.has(&word.key) && !word.text.contains(char::is_uppercase) && word.text.len() > 2;
    let severity = Severity::warning_if(unusual.iter().any(is_intruder));
    (!unusual.is_empty()).then(|| Finding::new("script-latin", severity).in_target(row, span))
}

fn other_script(row: &Row, span: Span, script: Script, own: Script) -> Finding {
    let name = match script {
        Script::Gujarati | Script::Devanagari => {
            Message::new(&format!("script-{}", script.short_name().to_lowercase()))
        }
        _ => Message::new("script-other"),
    };
    let finding = Finding::new("script-foreign", Severity::Warning).with("script", name).in_target(row, span);
    // The two scripts have the same letters in the same order.
    let (from, to) = match (script, own) {
        (Script::Gujarati, Script::Devanagari) => (0xA80, 0x900),
        (Script::Devanagari, Script::Gujarati) => (0x900, 0xA80),
        _ => return finding,
    };
    let twin = |letter: char| match letter as u32 & !0x7F == from {
        true => char::from_u32(letter as u32 - from + to).filter(|twin| twin.script() == own),
        false => Some(letter),
    };
    match span.of(row.target.text).chars().map(twin).collect::<Option<String>>() {
        Some(twins) => finding.fixed(row, span, &twins),
        None => finding,
    }
}

fn is_common(row: &Row, word: &Token) -> bool {
    row.setup.vocabulary.count(&word.key) >= row.setup.tuning.common_word.max(1)
}

/// Dialects shade into their neighbours, so one word from a list that no speaker has checked is only a hint.
fn neighbours(row: &Row, findings: &mut Vec<Finding>) {
    let profile = &row.setup.target;
    for (code, telltales) in &profile.telltales {
        let is_borrowed = |word: &Token| *code != row.setup.source.code && row.source.has(&word.key);
        let gives_away = |word: &&Token| telltales.contains(&word.key) && !is_common(row, word) && !is_borrowed(word);
        let found: Vec<_> = row.target.words().filter(gives_away).collect();
        let is_sure = found.iter().any(|word| word.key != found[0].key) || !profile.model_written.contains("telltales");
        for word in found {
            let language = Message::new("script-language").with("code", code);
            findings.push(
                Finding::new("script-neighbour", Severity::warning_if(is_sure))
                    .with("language", language)
                    .in_target(row, word.span),
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::{checker, setup};
    use super::super::{Checker, Severity};

    #[test]
    fn gujarati_letters_are_turned_into_devanagari() {
        checker("hin", "bhb").fixes("script-foreign", "घर में पानी है।", "घर मा પાણી છે।", "घर मा पाणी छे।");
        checker("hin", "gon").warns("script-foreign", "घर में पानी है।", "रोन ते પાણી मंता।");
    }

    #[test]
    fn latin_is_suspect_unless_the_source_has_it() {
        let checker_for_bhili = checker("hin", "bhb");
        checker_for_bhili.passes("कुछ factual चीज़ें", "कई factual चीजो");
        checker_for_bhili.warns("script-latin", "घर में पानी है।", "घर मा water से।");
        checker("eng", "hin").passes("The WHO said so.", "WHO ने ऐसा कहा।");
        checker("eng", "hin").hints("script-latin", "Bring the water.", "वह water लाओ।");
    }

    #[test]
    fn marathi_words_count_unless_the_team_uses_them() {
        checker("hin", "bhb").hints("script-neighbour", "घर में पानी है।", "घर मा पाणी आहे।");
        let findings = checker("hin", "bhb").all("घर और पानी है।", "घर आणि पाणी आहे।");
        assert_eq!(findings.iter().map(|finding| finding.severity).collect::<Vec<_>>(), [Severity::Warning; 2]);
        let mut setup = setup("hin", "bhb");
        setup.vocabulary.add(&"आहे ".repeat(20));
        Checker::new(setup).passes("घर में पानी है।", "घर मा पाणी आहे।");
    }
}
