use std::io::{self, ErrorKind};
use std::path::Path;

use halma_text::Message;
use rusqlite::ErrorCode;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// Something is wrong with a file or its disk. The caller knows which file.
    File(Message),
    /// What was asked makes no sense; the file is fine.
    Refused(Message),
}

impl Error {
    pub(crate) fn damaged(cause: impl ToString) -> Self {
        Self::File(Message::new("file-damaged").with("cause", cause.to_string()))
    }

    pub(crate) fn refused(id: &str) -> Self {
        Self::Refused(Message::new(id))
    }

    pub fn is_damage(&self) -> bool {
        matches!(self, Self::File(cause) if cause.id == "file-damaged")
    }

    pub fn in_file(self, path: &Path) -> Message {
        match self {
            Self::File(cause) => Message::new("in-file").with("file", path).with("cause", cause),
            Self::Refused(message) => message,
        }
    }
}

impl From<Message> for Error {
    fn from(message: Message) -> Self {
        Self::Refused(message)
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::File(Message::new(match error.kind() {
            ErrorKind::NotFound => "file-missing",
            ErrorKind::AlreadyExists => "file-exists",
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "disk-full",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "file-forbidden",
            ErrorKind::IsADirectory => "file-is-folder",
            _ => return Self::File(Message::new("disk-failed").with("cause", error.to_string())),
        }))
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        Self::File(Message::new(match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => "disk-full",
            Some(ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => "file-read-only",
            Some(ErrorCode::DatabaseBusy | ErrorCode::DatabaseLocked) => "file-busy",
            Some(ErrorCode::NotADatabase) => "not-a-project",
            Some(ErrorCode::SystemIoFailure | ErrorCode::CannotOpen) => {
                return Self::File(Message::new("disk-failed").with("cause", error.to_string()));
            }
            _ => return Self::damaged(error),
        }))
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::damaged(error)
    }
}
