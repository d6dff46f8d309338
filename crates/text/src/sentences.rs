//! Cutting running text into sentences.

use crate::key::is_joiner;
use crate::words::is_word_character;
use crate::{Profile, Span, key, tokens};

/// A longer aside is cut like any other text, so that one unclosed bracket cannot swallow a page.
const LONGEST_ASIDE: usize = 200;

pub(crate) fn is_stop(character: char) -> bool {
    matches!(character, '.' | '?' | '!' | '।' | '॥' | '|' | '…' | '۔' | '؟' | '。' | '？' | '！' | '።' | '᱾')
}

pub(crate) fn is_closer(character: char) -> bool {
    matches!(character, '"' | '\'' | '”' | '’' | '»' | ')' | ']')
}

/// Trimmed sentences with only white space between them. A line break always ends one.
pub fn sentences(text: &str, profile: &Profile) -> Vec<Span> {
    let mut sentences = Vec::new();
    let mut tokens = tokens(text).peekable();
    let (mut start, mut aside_end) = (None, 0);
    while let Some(mut token) = tokens.next() {
        let first = *start.get_or_insert(token.start);
        let (mark, before) = (token.of(text), &text[first..token.start]);
        if mark == "(" {
            let close = text[token.end..].char_indices().take(LONGEST_ASIDE).find(|&(_, character)| character == ')');
            aside_end = close.map_or(aside_end, |(at, _)| token.end + at);
        }
        let stops = mark.starts_with(is_stop);
        if stops {
            token.end += ending_length(&text[token.end..]);
            while let Some(last) = tokens.next_if(|next| next.start < token.end) {
                token.end = token.end.max(last.end);
            }
        }
        let breaks = tokens.peek().is_none_or(|next| text[token.end..next.start].contains(['\n', '\r', '\u{2029}']));
        if breaks
            || stops && token.end > aside_end && ends_sentence(before, token.of(text), &text[token.end..], profile)
        {
            sentences.push(Span::new(first, token.end));
            start = None;
        }
    }
    sentences
}

/// How much after a stop still belongs to it: more stops, closing quotes, a verse number, a footnote mark.
fn ending_length(after: &str) -> usize {
    let mut rest = after;
    loop {
        let trimmed = rest.trim_start_matches(' ');
        let after_number = trimmed.trim_start_matches('[').trim_start_matches(char::is_numeric);
        let is_label = trimmed.starts_with('[') && after_number.starts_with(']')
            || after_number.trim_start_matches(' ').starts_with('॥');
        let Some(next) = trimmed.chars().next() else { break };
        let after_next = &trimmed[next.len_utf8()..];
        // A straight quote that touches the next word opens that word's sentence.
        let opens =
            matches!(next, '"' | '\'') && after_next.starts_with(is_word_character) && trimmed.len() < rest.len();
        rest = if is_label && after_number.len() < trimmed.len() {
            after_number
        } else if (is_stop(next) || is_closer(next)) && !opens {
            after_next
        } else {
            break;
        };
    }
    after.len() - rest.len()
}

fn ends_sentence(before: &str, ending: &str, after: &str, profile: &Profile) -> bool {
    let next = after.trim_start();
    let is_spaced = next.len() < after.len();
    if before.is_empty() || next.starts_with([',', ';', ':']) {
        return false;
    }
    let next_word = next.split(|character| !is_word_character(character)).next().unwrap_or_default();
    let is_quoted = ending.ends_with(is_closer);
    if is_quoted && profile.after_quotes.contains(&key(next_word)) {
        return false;
    }
    if ending.contains(['।', '॥', '。', '？', '！', '۔', '።', '᱾']) {
        return true;
    }
    let touches_caseless_word = next.starts_with(|first: char| first.is_alphabetic() && !first.is_ascii());
    if ending.contains('|') {
        return is_spaced || touches_caseless_word;
    }
    if !is_spaced || next.starts_with(char::is_lowercase) {
        return false;
    }
    let starts_afresh = next.starts_with(|first: char| first.is_uppercase() || matches!(first, '"' | '“' | '‘'));
    if ending.contains(['?', '!']) {
        return !is_quoted || starts_afresh;
    }
    if ending.contains('…') || ending.contains("..") {
        return starts_afresh;
    }
    is_quoted || !is_abbreviation(before, next, profile)
}

fn is_abbreviation(before: &str, next: &str, profile: &Profile) -> bool {
    let lead = before.trim_end_matches(|character| is_word_character(character) || is_joiner(character));
    let word = key(&before[lead.len()..]);
    let length = word.chars().count();
    if word.starts_with(char::is_numeric) {
        let is_list_number = length <= 3 && lead.chars().all(|character| character.is_numeric() || character == '.');
        return is_list_number;
    }
    let is_initial = length == 1 && word.starts_with(char::is_uppercase) && !lead.ends_with(['°', '-']);
    let is_dotted =
        (1..=2).contains(&length) && lead.strip_suffix('.').is_some_and(|lead| lead.ends_with(char::is_alphabetic));
    is_initial
        || is_dotted
        || profile.abbreviations.contains(&word)
        || next.starts_with(char::is_numeric) && profile.before_numbers.contains(&word)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{any_text, seeded};

    /// `¦` marks where the text must be cut.
    #[track_caller]
    fn cuts(code: &str, marked: &str) {
        let text = marked.replace('¦', "");
        let found: Vec<_> = sentences(&text, &Profile::of(code)).iter().map(|span| span.of(&text)).collect();
        assert_eq!(found, marked.split('¦').map(str::trim).collect::<Vec<_>>());
    }

    #[test]
    fn abbreviations_and_quoted_cries_do_not_end_a_sentence() {
        cuts("hin", "डॉ. मीणा जि. झाबुआ से आए।¦ वे बोले, \"रुको!\" और बैठ गए।");
        cuts("hin", "वे बोले, “रुको।” और बैठ गए।¦ उसने कहा, \"चलो।\"¦ सब चले।¦ \"ठहरो\"");
        cuts("eng", "Dr. J. K. Rao of the U.S. Army got No. 5, e.g. this.¦ No.¦ \"Stop!\" he said.");
    }

    #[test]
    fn a_full_stop_or_a_bar_serves_as_a_danda() {
        cuts("hin", "ए. पी. जे. कलाम आए.¦ पानी 3.5 लीटर है.¦ वह गया|¦फिर आया |¦ बस।¦अब चलो");
        cuts("bhb", "पाणी से.¦ घर मा से ।¦ 25 से.");
    }

    #[test]
    fn lists_asides_and_verses_stay_whole() {
        cuts("eng", "1. Dig (Not deep. Never.) a pit.[2]¦ It was 1999.¦ Really?!¦\nA title¦\r\nSee a.org now");
        cuts("hin", "राम नाम ॥ १ ॥¦ वह... शायद आए।");
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn nothing_but_white_space_is_lost(text in any_text()) {
            let mut end = 0;
            for sentence in sentences(&text, &Profile::of("hin")) {
                prop_assert_eq!(text[end..sentence.start].trim(), "");
                prop_assert!(!sentence.of(&text).is_empty());
                prop_assert_eq!(sentence.of(&text).trim(), sentence.of(&text));
                end = sentence.end;
            }
            prop_assert_eq!(text[end..].trim(), "");
        }
    }
}
