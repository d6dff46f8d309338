//! The ZIP files that workbooks and Word documents are.

use std::io::{Cursor, Read};

use halma_text::Message;
use zip::ZipArchive;

use crate::limits::Allowance;

/// Office saves its old formats, and any file with a password, in this container instead.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

pub(crate) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// The zip crate stops a part that outgrows its declared size, so adding those up bounds the whole.
pub(crate) fn open(bytes: &[u8]) -> Result<Archive<'_>, Message> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(Message::new("format-locked"));
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut allowance = Allowance::for_file(bytes);
    for index in 0..archive.len() {
        allowance.spend(archive.by_index_raw(index).map_err(damaged)?.size())?;
    }
    Ok(archive)
}

pub(crate) fn part(archive: &mut Archive, name: &str) -> Result<Vec<u8>, Message> {
    let mut bytes = Vec::new();
    let read =
        archive.by_name(name).map_err(damaged).and_then(|mut part| part.read_to_end(&mut bytes).map_err(damaged));
    read.map_err(|cause| in_part(name, cause))?;
    Ok(bytes)
}

pub(crate) fn in_part(name: &str, cause: Message) -> Message {
    Message::new("format-in-part").with("part", name).with("cause", cause)
}

pub(crate) fn damaged(cause: impl ToString) -> Message {
    Message::new("format-damaged").with("cause", cause.to_string())
}
