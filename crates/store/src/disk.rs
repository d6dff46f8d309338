//! Files that a power cut leaves either whole or as they were.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// An empty file beside `path`, which vanishes unless it is put in place.
pub fn aside(path: &Path) -> io::Result<NamedTempFile> {
    // Made by hand so that it gets the usual permissions, not a temporary file's private ones.
    let create = |path: &Path| File::options().read(true).write(true).create_new(true).open(path);
    tempfile::Builder::new().prefix(".halma-").suffix(".part").make_in(folder_of(path), create)
}

pub fn replace(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    // Unlike `persist`, this also replaces a file that is being read on Windows.
    let mut aside = file.into_temp_path();
    std::fs::rename(&aside, path)?;
    aside.disable_cleanup(true);
    sync_folder(path);
    Ok(())
}

/// Like [`replace`], but fails if something is at `path`.
pub fn place_new(file: NamedTempFile, path: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    file.persist_noclobber(path)?;
    sync_folder(path);
    Ok(())
}

pub fn write_whole<T, E: From<io::Error>>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T, E>,
) -> Result<T, E> {
    let file = aside(path)?;
    let mut out = BufWriter::new(file.as_file());
    let value = fill(&mut out)?;
    out.flush()?;
    drop(out);
    replace(file, path)?;
    Ok(value)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes the rename itself durable. Windows cannot open a folder and has no need to.
fn sync_folder(path: &Path) {
    _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
