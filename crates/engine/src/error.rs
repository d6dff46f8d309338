//! What can go wrong, in words that name the file and the cause.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cancelled")]
    Cancelled,
    /// A file or folder that cannot be read, written or understood.
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("the model has no language tag {tag}; choose one of its tags, or use a model trained for this language")]
    MissingTag { tag: String },
    #[error("{0}")]
    Options(String),
    #[error("{url}: {cause}")]
    Download { url: String, cause: String },
    #[error("{url}: the download does not match its SHA-256 checksum and was discarded; try again")]
    Checksum { url: String },
    #[error("the model failed to run: {0}")]
    Run(String),
}

impl Error {
    pub(crate) fn file(path: &Path, cause: impl Display) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}

impl From<candle_core::Error> for Error {
    fn from(error: candle_core::Error) -> Self {
        Self::Run(error.to_string())
    }
}

/// Names the file that a failure is about.
pub(crate) trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T, E: Display> InFile<T> for Result<T, E> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::file(path, cause))
    }
}

/// Returns an error about a file unless the condition holds.
macro_rules! require {
    ($condition:expr, $path:expr, $($cause:tt)+) => {
        if !$condition {
            return Err($crate::Error::file($path, format!($($cause)+)));
        }
    };
}
pub(crate) use require;

pub(crate) fn check_cancel(cancel: &AtomicBool) -> Result<()> {
    if cancel.load(Ordering::Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
}
