//! A file for sending is a project file compressed with Zstandard, behind a skippable frame that marks it as Halma's.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, ErrorKind, Read, Write};
use std::path::Path;

use halma_text::Message;
use tempfile::NamedTempFile;

use crate::{Error, Result, disk};

/// Ten times a project of 1,100,000 rows' memory, which is the bulk of a batch.
pub const MAX_UNPACKED_BYTES: u64 = 8 << 30;
const MARK: &[u8; 12] = b"\x50\x2a\x4d\x18\x04\0\0\0Hlma";
/// Above this size the strong level takes longer than anyone should wait.
const SMALL_BYTES: u64 = 2 << 20;

pub fn is_packed(path: &Path) -> bool {
    let mut start = [0; MARK.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == *MARK
}

/// Returns a synced file beside `to`, for the caller to put in place.
pub(crate) fn pack(plain: &Path, to: &Path) -> Result<NamedTempFile> {
    let (mut plain, packed) = (File::open(plain)?, disk::aside(to)?);
    let bytes = plain.metadata()?.len();
    let mut out = BufWriter::new(packed.as_file());
    out.write_all(MARK)?;
    let mut encoder = zstd::Encoder::new(out, if bytes <= SMALL_BYTES { 15 } else { 4 })?;
    encoder.include_checksum(true)?;
    encoder.set_pledged_src_size(Some(bytes))?;
    io::copy(&mut plain, &mut encoder)?;
    encoder.finish()?.flush()?;
    packed.as_file().sync_all()?;
    Ok(packed)
}

pub(crate) fn unpack(path: &Path) -> Result<NamedTempFile> {
    let mut packed = BufReader::new(File::open(path)?);
    packed.read_exact(&mut [0; MARK.len()])?;
    let bytes = zstd::zstd_safe::get_frame_content_size(packed.fill_buf()?).ok().flatten();
    let bytes = bytes.ok_or_else(|| Error::damaged("no header"))?;
    if bytes > MAX_UNPACKED_BYTES {
        return Err(Error::File(Message::new("file-too-large").with("limit", MAX_UNPACKED_BYTES >> 20)));
    }
    let mut plain = NamedTempFile::new()?;
    // One byte more, so that the decoder goes on to its checksum.
    let mut decoder = zstd::Decoder::with_buffer(packed)?.single_frame().take(bytes + 1);
    match io::copy(&mut decoder, &mut plain) {
        Ok(copied) if copied == bytes => Ok(plain),
        Ok(_) => Err(Error::damaged("wrong length")),
        Err(cause) if matches!(cause.kind(), ErrorKind::Other | ErrorKind::UnexpectedEof) => Err(Error::damaged(cause)),
        Err(cause) => Err(cause.into()),
    }
}
