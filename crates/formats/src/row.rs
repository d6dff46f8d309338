//! What every format reads to and writes from.

use halma_text::Message;

use crate::MAX_SEGMENT_CHARS;

/// One segment of a file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// The line it starts on, from 1.
    pub line: usize,
    /// The file's own id for it, not always unique.
    pub id: Option<String>,
    pub domain: Option<String>,
    /// One per language, as it came. `None` where blank or absent.
    pub texts: Vec<Option<String>>,
    /// The filled cells of other columns, by column name.
    pub extra: Vec<(String, String)>,
    pub exported: Option<Exported>,
}

/// What Halma writes beside a row, so that it knows the row when the table comes back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exported {
    pub uid: String,
    pub revision: String,
    pub status: String,
    pub draft: String,
}

impl Row {
    pub(crate) fn within_limits(self) -> Result<Self, Message> {
        let too_long = |text: &String| text.len() > MAX_SEGMENT_CHARS && text.chars().nth(MAX_SEGMENT_CHARS).is_some();
        if self.texts.iter().flatten().any(too_long) {
            return Err(Message::new("format-segment-too-long")
                .with("line", self.line)
                .with("limit", MAX_SEGMENT_CHARS));
        }
        Ok(self)
    }
}
