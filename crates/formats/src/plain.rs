//! Plain text to sentences. A line break ends a sentence, unless the text was wrapped to a fixed width.

use std::ops::RangeInclusive;

use halma_text::{Message, Profile, Span};

use crate::cut::cut;
use crate::decode::{self, line_breaks, lines};
use crate::row::Filling;
use crate::{Contents, Row, limits};

/// The widths, in characters, that editors and mail programs wrap to.
const WRAP_WIDTHS: RangeInclusive<usize> = 30..=132;
/// From this width on, a single break in mid-sentence is enough to show wrapping.
const PLAIN_WRAP_WIDTH: usize = 60;

pub(crate) fn read(bytes: &[u8], languages: &[Profile]) -> Result<Contents<Row>, Message> {
    let text = decode::prose(bytes)?;
    let mut contents = Contents::default();
    let (mut line, mut counted) = (1, 0);
    for span in sentences(&text, &languages[0])? {
        line += line_breaks(&text[counted..span.start]);
        counted = span.start;
        let sentence = lines(span.of(&text)).map(str::trim).collect::<Vec<_>>().join(" ");
        contents.push(Row::of_source(line, sentence, languages.len()))?;
    }
    Ok(contents)
}

/// In UTF-8, with a byte-order mark if the original has one.
pub(crate) fn translate(original: &[u8], source: &Profile, filling: &mut Filling) -> Result<Vec<u8>, Message> {
    let text = decode::prose(original)?;
    let mut translated = String::from(if encoding_rs::Encoding::for_bom(original).is_some() { "\u{FEFF}" } else { "" });
    let mut done = 0;
    for span in sentences(&text, source)? {
        if let Some(translation) = filling.take() {
            let gap = &text[done..span.start];
            translated.push_str(if translation.text.is_empty() { gap.trim_end() } else { gap });
            translated.push_str(&translation.text);
            done = span.end;
        }
    }
    Ok((translated + &text[done..]).into_bytes())
}

fn sentences(text: &str, language: &Profile) -> Result<Vec<Span>, Message> {
    limits::check_rows(line_breaks(text) / 2)?;
    let lines: Vec<&str> = lines(text).map(str::trim).collect();
    let start_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let (mut spans, mut next) = (Vec::new(), 0);
    for run in wrapped_lines(&lines).split_inclusive(|&runs_on| !runs_on) {
        let (first, last) = (lines[next], lines[next + run.len() - 1]);
        let start = start_of(first);
        // Of the same length, so that places in it are places in the text.
        let paragraph = text[start..start_of(last) + last.len()].replace(['\r', '\n'], " ");
        spans.extend(cut(&paragraph, language).iter().map(|span| Span::new(start + span.start, start + span.end)));
        limits::check_rows(spans.len())?;
        next += run.len();
    }
    Ok(spans)
}

/// For each line, whether it runs on into the next.
fn wrapped_lines(lines: &[&str]) -> Vec<bool> {
    let mut runs_on = vec![false; lines.len()];
    let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or_default();
    if !WRAP_WIDTHS.contains(&width) {
        return runs_on;
    }
    let (mut breaks, mut in_mid_sentence) = (0, 0);
    for index in (1..lines.len()).rev() {
        let (line, next) = (lines[index - 1], lines[index]);
        let Some(next_word) = next.split_whitespace().next().filter(|_| !line.is_empty()) else { continue };
        // Vowel signs take no width in some programs, so a full line need not be as long as the longest.
        let is_full = (line.chars().count() + 1 + next_word.chars().count()) * 5 > width * 4;
        let leads_to_an_end = runs_on[index] || ends_sentence(next);
        runs_on[index - 1] = is_full && leads_to_an_end && !is_bullet(next_word);
        breaks += 1;
        in_mid_sentence += usize::from(runs_on[index - 1] && !ends_sentence(line));
    }
    let enough = if width >= PLAIN_WRAP_WIDTH { 1 } else { 2 };
    if in_mid_sentence < enough || in_mid_sentence * 3 < breaks {
        runs_on.fill(false);
    }
    runs_on
}

fn ends_sentence(line: &str) -> bool {
    line.trim_end_matches(['"', '\'', '”', '’', ')']).ends_with(['।', '॥', '.', '?', '!', '|', ':'])
}

fn is_bullet(word: &str) -> bool {
    let is_numbered = |number: &str| number.chars().count() <= 2 && number.chars().all(char::is_numeric);
    matches!(word, "-" | "*" | "•") || word.strip_suffix(['.', ')']).is_some_and(is_numbered)
}
