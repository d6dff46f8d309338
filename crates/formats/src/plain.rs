//! Plain text to sentences. A line break ends a sentence, unless the text was wrapped to a fixed width.

use std::ops::RangeInclusive;

use halma_text::{Message, Profile, sentences};

use crate::Row;
use crate::decode::{line_breaks, lines, not_unicode};

/// The widths, in characters, that editors and mail programs wrap to.
const WRAP_WIDTHS: RangeInclusive<usize> = 30..=132;
/// From this width on, a single break in mid-sentence is enough to show wrapping.
const PLAIN_WRAP_WIDTH: usize = 60;

pub(crate) fn read(text: &str, languages: &[Profile]) -> Result<Vec<Row>, Message> {
    if let Some(place) = text.find('\0') {
        return Err(not_unicode(line_breaks(&text[..place]) + 1));
    }
    let Some(source) = languages.first().filter(|_| !text.trim().is_empty()) else {
        return Err(Message::new("format-empty"));
    };
    let lines: Vec<&str> = lines(text).map(str::trim).collect();
    let runs_on = wrapped_lines(&lines);
    let mut rows = Vec::new();
    let mut next = 0;
    for run in runs_on.split_inclusive(|&runs_on| !runs_on) {
        let paragraph = &lines[next..next + run.len()];
        let joined = paragraph.join(" ");
        let (mut line, mut line_end) = (0, paragraph[0].len());
        for span in sentences(&joined, source) {
            while span.range().start > line_end {
                line += 1;
                line_end += 1 + paragraph[line].len();
            }
            let mut texts = vec![None; languages.len()];
            texts[0] = Some(span.of(&joined).to_owned());
            rows.push(Row { line: next + line + 1, texts, ..Row::default() }.within_limits()?);
        }
        next += run.len();
    }
    Ok(rows)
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
