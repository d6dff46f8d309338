//! What a file may hold. docs/formats.md states these for users.

use halma_text::Message;

pub const FILE_BYTES: u64 = 1536 << 20;
/// For a file that the project keeps, to give it back translated.
pub const DOCUMENT_BYTES: u64 = 200 << 20;
pub const ROWS: usize = 2_000_000;
/// Not counting empty ones at a table's right edge.
pub const COLUMNS: usize = 256;
pub const SEGMENT_CHARS: usize = 10_000;
/// Of XML elements.
pub const NESTING: usize = 100;
/// In one unit, entry, table row or paragraph.
pub const XML_NODES: usize = 200_000;

/// What a packed file of this size may unpack to. Real ones grow 5 to 50 times.
pub fn unpacked_bytes(packed: usize) -> u64 {
    (packed as u64 * 200).clamp(64 << 20, FILE_BYTES)
}

/// What is left of [`unpacked_bytes`].
pub(crate) struct Allowance {
    limit: u64,
    spent: u64,
}

impl Allowance {
    pub fn for_file(bytes: &[u8]) -> Self {
        Self { limit: unpacked_bytes(bytes.len()), spent: 0 }
    }

    pub fn spend(&mut self, bytes: u64) -> Result<(), Message> {
        self.spent = self.spent.saturating_add(bytes);
        if self.spent > self.limit {
            return Err(Message::new("format-unpacks-too-large").with("megabytes", self.limit >> 20));
        }
        Ok(())
    }
}

pub(crate) fn check_rows(count: usize) -> Result<(), Message> {
    if count > ROWS { Err(Message::new("format-too-many-rows").with("limit", ROWS)) } else { Ok(()) }
}

pub(crate) fn check_columns(line: usize, count: usize) -> Result<(), Message> {
    if count > COLUMNS {
        return Err(Message::new("format-too-many-columns").with("line", line).with("limit", COLUMNS));
    }
    Ok(())
}

pub(crate) fn check_segment(line: usize, text: &str) -> Result<(), Message> {
    if text.len() > SEGMENT_CHARS && text.chars().nth(SEGMENT_CHARS).is_some() {
        return Err(Message::new("format-segment-too-long").with("line", line).with("limit", SEGMENT_CHARS));
    }
    Ok(())
}
