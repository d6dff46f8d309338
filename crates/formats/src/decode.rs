//! Bytes to text, and text to lines.

use std::borrow::Cow;

use encoding_rs::UTF_8;
use halma_text::Message;

use crate::MAX_FILE_BYTES;

/// UTF-8, or UTF-16 with a byte-order mark.
pub(crate) fn text(bytes: &[u8]) -> Result<Cow<'_, str>, Message> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(Message::new("format-file-too-large").with("megabytes", MAX_FILE_BYTES >> 20));
    }
    let (text, _, malformed) = UTF_8.decode(bytes);
    match malformed.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten() {
        Some(place) => Err(not_unicode(line_breaks(&text[..place]) + 1)),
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
    lines(text).count() - 1 + usize::from(text.ends_with('\r'))
}
