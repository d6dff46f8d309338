//! A file for each language, with a segment on each line.

use halma_text::{Message, Profile};

use crate::languages::with_iso_names;
use crate::row::filled;
use crate::{Contents, Row, decode, limits};

/// The project's language that a name such as `train.hi` or `news-hin.txt` ends in, and the name before it.
pub fn language_in_name<'a>(file_name: &'a str, languages: &[Profile]) -> Option<(usize, &'a str)> {
    let is_text = |(_, extension): &(&str, &str)| extension.eq_ignore_ascii_case("txt");
    let stem = file_name.rsplit_once('.').filter(is_text).map_or(file_name, |(stem, _)| stem);
    let languages = with_iso_names(languages);
    // Longest first, so that `a.hin_Deva` is not read as ending in `Deva`.
    let mut starts = [0].into_iter().chain(stem.match_indices(['.', '-', '_', ' ']).map(|(at, _)| at + 1));
    starts.find_map(|at| Some((languages.iter().position(|language| language.answers_to(&stem[at..]))?, &stem[..at])))
}

/// Blank lines count wherever they are, since a system may have said nothing for the last sentence.
pub fn read_every_line(bytes: &[u8]) -> Result<Vec<String>, Message> {
    let text = decode::prose(bytes)?;
    limits::check_rows(decode::line_breaks(&text))?;
    let line = |(text, number): (&str, usize)| limits::check_segment(number, text).map(|()| text.to_owned());
    text.lines().zip(1..).map(line).collect()
}

/// Blank lines count, except at the end.
pub fn read_lines(bytes: &[u8]) -> Result<Vec<Option<String>>, Message> {
    let text = decode::prose(bytes)?;
    let text = text.trim_end();
    limits::check_rows(decode::line_breaks(text))?;
    let line = |(text, number): (&str, usize)| limits::check_segment(number, text).map(|()| filled(text.to_owned()));
    decode::lines(text).zip(1..).map(line).collect()
}

type Lines = Vec<Option<String>>;

/// `files` has, for each language, the name and the lines of its file if there is one.
pub fn side_by_side(files: Vec<Option<(&str, Lines)>>) -> Result<Contents<Row>, Message> {
    let Some(Some((_, sources))) = files.first() else { return Err(Message::new("format-no-source-file")) };
    let count = sources.len();
    if let Some((name, lines)) = files.iter().flatten().find(|(_, lines)| lines.len() != count) {
        return Err(Message::new("format-not-aligned")
            .with("lines", count)
            .with("other", *name)
            .with("theirs", lines.len()));
    }
    let mut columns: Vec<_> = files.into_iter().map(|file| file.unwrap_or_default().1.into_iter()).collect();
    let mut contents = Contents::default();
    for line in 1..=count {
        let texts: Vec<_> = columns.iter_mut().map(|column| column.next().flatten()).collect();
        if texts.iter().any(Option::is_some) {
            contents.push(Row { line, texts, ..Row::default() })?;
        }
    }
    contents.unless_empty()
}
