//! Which format a file's name promises.

use std::path::Path;

use halma_text::Message;

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Text,
    Csv,
    Tsv,
    Xlsx,
    Ods,
    JsonLines,
    Tmx,
    Xliff,
    Docx,
    Tbx,
    Lift,
}

impl Format {
    pub fn of(file_name: &str) -> Result<Self, Message> {
        let extension = Path::new(file_name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
        Ok(match extension.as_str() {
            "txt" | "utf8" => Self::Text,
            "csv" => Self::Csv,
            "tsv" | "tab" => Self::Tsv,
            "xlsx" | "xlsm" => Self::Xlsx,
            "ods" => Self::Ods,
            "jsonl" | "ndjson" => Self::JsonLines,
            "tmx" => Self::Tmx,
            "xlf" | "xliff" | "sdlxliff" | "mqxliff" | "mxliff" => Self::Xliff,
            "docx" => Self::Docx,
            "tbx" => Self::Tbx,
            "lift" => Self::Lift,
            "doc" | "odt" | "rtf" => return Err(Message::new("format-save-as").with("extension", ".docx")),
            "xls" => return Err(Message::new("format-save-as").with("extension", ".xlsx")),
            _ => {
                return Err(not_one_of(&[
                    "txt", "docx", "csv", "tsv", "xlsx", "ods", "jsonl", "tmx", "xlf", "tbx", "lift",
                ]));
            }
        })
    }

    pub fn is_table(self) -> bool {
        matches!(self, Self::Csv | Self::Tsv | Self::Xlsx | Self::Ods)
    }

    /// Whether [`crate::translate`] can give such a file back.
    pub fn is_document(self) -> bool {
        matches!(self, Self::Text | Self::Xliff | Self::Docx)
    }

    pub fn is_glossary(self) -> bool {
        matches!(self, Self::Tbx | Self::Lift)
    }

    /// To be asked before the file is read into memory.
    pub fn check_size(self, bytes: u64) -> Result<(), Message> {
        let limit = if self.is_document() { limits::DOCUMENT_BYTES } else { limits::FILE_BYTES };
        if bytes > limit { Err(Message::new("format-file-too-large").with("megabytes", limit >> 20)) } else { Ok(()) }
    }
}

pub(crate) fn not_one_of(extensions: &[&str]) -> Message {
    Message::new("format-unknown").with("known", format!(".{}", extensions.join(", .")))
}
