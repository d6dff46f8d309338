//! Reading and writing users' files, with errors that name them.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use halma_api::Message;
use halma_store::{Digest, Error, disk};

use crate::Result;

pub trait InFile<T> {
    fn in_file(self, path: &Path) -> Result<T>;
}

impl<T> InFile<T> for halma_store::Result<T> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(|error| error.in_file(path))
    }
}

impl<T> InFile<T> for std::io::Result<T> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(Error::from).in_file(path)
    }
}

impl<T> InFile<T> for Result<T> {
    fn in_file(self, path: &Path) -> Result<T> {
        self.map_err(Error::File).in_file(path)
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// The same however the path is spelled, and whether or not the file is still there.
fn real_path(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let in_real_folder = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    real_path(one) == real_path(other)
}

/// A file name that stands for a path.
pub fn path_key(path: &Path) -> String {
    Digest::new("path").bytes(real_path(path).as_os_str().as_encoded_bytes()).id().to_string()
}

pub fn read(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    if fs::metadata(path).in_file(path)?.len() > most_bytes {
        return Err(Message::new("file-too-large").with("limit", most_bytes >> 20)).in_file(path);
    }
    fs::read(path).in_file(path)
}

pub fn read_text(path: &Path, most_bytes: u64) -> Result<String> {
    let text = String::from_utf8(read(path, most_bytes)?).map_err(|_| Message::new("file-not-utf8")).in_file(path)?;
    Ok(text.trim_start_matches('\u{FEFF}').to_owned())
}

/// Leaves the file whole, or as it was.
pub fn write<T>(path: &Path, fill: impl FnOnce(&mut dyn Write) -> halma_store::Result<T>) -> Result<T> {
    disk::write_whole(path, fill).in_file(path)
}

/// A text as one line, also for Python's `splitlines`.
pub fn line(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{2028}' | '\u{2029}'), " ") + "\n"
}

pub fn write_json(path: &Path, value: &impl serde::Serialize) -> Result<()> {
    write(path, |out| {
        out.write_all(&serde_json::to_vec_pretty(value)?)?;
        Ok(out.write_all(b"\n")?)
    })
}
