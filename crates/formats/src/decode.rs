//! Bytes to text, and text to lines.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};
use halma_text::Message;

/// UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    in_encoding(bytes, UTF_8)
}

/// For formats with no syntax that would show UTF-16 without its mark for what it is.
pub(crate) fn prose(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    let text = text(bytes)?;
    text.find('\0').map(|place| not_unicode(line_at(&text, place))).map_or(Ok(text), Err)
}

/// A byte-order mark overrules `encoding`.
pub(crate) fn in_encoding<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Result<Cow<'a, str>, Message> {
    let (text, _, malformed) = encoding.decode(bytes);
    match malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        Some(place) => Err(not_unicode(line_at(&text, place))),
        None => Ok(text),
    }
}

pub(crate) fn not_unicode(line: usize) -> Message {
    Message::new("format-not-unicode").with("line", line)
}

/// Lines end in LF, CRLF or CR.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

pub(crate) fn line_breaks(text: &str) -> usize {
    let bytes = text.as_bytes();
    memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n")).count()
}

pub(crate) fn line_at(text: &str, place: usize) -> usize {
    line_breaks(&text[..text.floor_char_boundary(place)]) + 1
}

/// With single spaces between words, for text that its file wraps and indents freely.
pub(crate) fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
