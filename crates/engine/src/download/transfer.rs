//! Downloads files under temporary names, resuming where they stopped, and renames them once all are whole.

use std::fs::{self, File, OpenOptions};
use std::io::{Read, Seek, SeekFrom, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

use super::client::Client;
use super::{RemoteFile, failure};
use crate::Progress;
use crate::error::{Error, InFile, Result, check_cancel};

/// A broken connection is taken up again at once, until this many tries in a row bring nothing new.
const FRUITLESS_TRIES: usize = 3;
const PARTIAL: &str = ".part";

pub fn download(client: &Client, files: &[RemoteFile], folder: &Path, progress: &dyn Fn(Progress)) -> Result<()> {
    fs::create_dir_all(folder).in_file(folder)?;
    let total = files.iter().fold(0_u64, |total, file| total.saturating_add(file.bytes));
    let (mut done, mut renames) = (0, Vec::new());
    for file in files {
        let (whole, partial) = (folder.join(&file.name), folder.join(partial_name(file)));
        let is_here = whole.is_file() && file.sha256.is_some() && is_intact(client, file, &whole)?;
        if !is_here {
            complete(client, file, &partial, &|bytes| progress(Progress { done: done + bytes, total }))?;
            if !is_intact(client, file, &partial)? {
                fs::remove_file(&partial).in_file(&partial)?;
                return Err(Error::Checksum { url: client.url(&file.name) });
            }
            renames.push((partial, whole));
        }
        done += file.bytes;
        progress(Progress { done, total });
    }
    renames.iter().try_for_each(|(partial, whole)| fs::rename(partial, whole).in_file(whole))?;
    remove_outdated_parts(files, folder)
}

/// The name says which version of the file it is, so that two versions are never joined.
fn partial_name(file: &RemoteFile) -> String {
    let version = Sha256::digest(format!("{} {}", file.bytes, file.sha256.as_ref().unwrap_or(&file.version)));
    format!("{}.{}{PARTIAL}", file.name, hex::encode(&version[..8]))
}

fn remove_outdated_parts(files: &[RemoteFile], folder: &Path) -> Result<()> {
    for entry in fs::read_dir(folder).in_file(folder)?.flatten() {
        let name = entry.file_name();
        let of = name.to_str().and_then(|name| name.strip_suffix(PARTIAL)?.rsplit_once('.')).map(|(of, _)| of);
        if files.iter().any(|file| Some(file.name.as_str()) == of) {
            fs::remove_file(entry.path()).in_file(&entry.path())?;
        }
    }
    Ok(())
}

fn complete(client: &Client, file: &RemoteFile, path: &Path, progress: &dyn Fn(u64)) -> Result<()> {
    let mut out = OpenOptions::new().create(true).write(true).truncate(false).open(path).in_file(path)?;
    let size = |out: &File| out.metadata().map(|metadata| metadata.len()).in_file(path);
    let (mut furthest, mut fruitless) = (size(&out)?, 0);
    while size(&out)? != file.bytes {
        let start = Some(size(&out)?).filter(|&size| size < file.bytes).unwrap_or(0);
        progress(start);
        match append(client, file, start, &mut out, path, progress) {
            Err(Error::Download { .. }) if size(&out)? > furthest => (furthest, fruitless) = (size(&out)?, 0),
            Err(Error::Download { .. }) if fruitless + 1 < FRUITLESS_TRIES => fruitless += 1,
            result => result?,
        }
    }
    out.sync_all().in_file(path)
}

/// One request for the rest of the file.
fn append(
    client: &Client,
    file: &RemoteFile,
    start: u64,
    out: &mut File,
    path: &Path,
    progress: &dyn Fn(u64),
) -> Result<()> {
    let reply = client.get(&file.name, (start > 0).then(|| format!("{start}-")).as_deref(), true)?.successful()?;
    // A server that cannot resume sends the file from its start.
    let (mut position, bytes) = reply.extent().unwrap_or((0, file.bytes));
    let other_file =
        || failure(&reply.url, format!("the server did not send the expected file of {} bytes", file.bytes));
    if position > start || bytes != file.bytes {
        return Err(other_file());
    }
    out.set_len(position).and_then(|()| out.seek(SeekFrom::End(0))).in_file(path)?;
    while position < file.bytes {
        let chunk = reply.next_chunk()?.ok_or_else(|| failure(&reply.url, "the connection ended early"))?;
        position += chunk.len() as u64;
        if position > file.bytes {
            return Err(other_file());
        }
        out.write_all(&chunk).in_file(path)?;
        progress(position);
    }
    Ok(())
}

/// Whether the file on disk matches its checksum, if it has one.
fn is_intact(client: &Client, file: &RemoteFile, path: &Path) -> Result<bool> {
    let Some(expected) = &file.sha256 else { return Ok(true) };
    let (mut input, mut hash, mut buffer) = (File::open(path).in_file(path)?, Sha256::new(), vec![0; 1 << 20]);
    loop {
        check_cancel(client.cancel)?;
        match input.read(&mut buffer).in_file(path)? {
            0 => return Ok(hex::encode(hash.finalize()) == *expected),
            bytes => hash.update(&buffer[..bytes]),
        }
    }
}
