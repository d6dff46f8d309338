//! Finds out which files a web folder's checkpoint has, with their sizes and, where they are published, checksums.

use super::client::{Client, Reply};
use super::{RemoteFile, failure};
use crate::checkpoint::{
    ADAPTER_CONFIG_FILE, ADAPTER_WEIGHTS, MAX_TEXT_BYTES, MODEL_WEIGHTS, is_shard_index, shard_names,
};
use crate::config::CONFIG_FILE;
use crate::error::Result;
use crate::tokenizer::TOKENIZER_FILE;

/// What `sha256sum` prints. A team can put it beside the files on its own server.
const CHECKSUMS_FILE: &str = "SHA256SUMS";

pub fn discover(client: &Client) -> Result<Vec<RemoteFile>> {
    let config = first_of(client, &[CONFIG_FILE, ADAPTER_CONFIG_FILE])?;
    let mut files = Vec::new();
    let candidates = if config.name == CONFIG_FILE {
        files.push(first_of(client, &[TOKENIZER_FILE])?);
        MODEL_WEIGHTS
    } else {
        files.extend(probe(client, TOKENIZER_FILE)?);
        ADAPTER_WEIGHTS
    };
    let weights = first_of(client, candidates)?;
    if is_shard_index(&weights.name) {
        let index = read_text(client.get(&weights.name, None, true)?)?;
        for shard in shard_names(&index).map_err(|cause| failure(&client.url(&weights.name), cause))? {
            files.push(first_of(client, &[&shard])?);
        }
    }
    files.extend([weights, config]);

    let checksums = client.get(CHECKSUMS_FILE, None, true)?;
    if !is_absent(&checksums) {
        for (sha256, name) in read_text(checksums)?.lines().filter_map(|line| line.split_once(' ')) {
            let name = name.trim_start_matches([' ', '*']).trim_start_matches("./");
            if let Some(file) = files.iter_mut().find(|file| file.name == name && is_sha256(sha256)) {
                file.sha256 = Some(sha256.to_ascii_lowercase());
            }
        }
    }
    Ok(files)
}

pub fn is_sha256(text: &str) -> bool {
    text.len() == 64 && text.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// The hub answers 401 for a model that does not exist, and object stores 403 for a file that does not.
fn is_absent(reply: &Reply) -> bool {
    matches!(reply.status(), 401 | 403 | 404)
}

fn first_of(client: &Client, names: &[&str]) -> Result<RemoteFile> {
    let missing = || failure(&client.base, format!("found no {}; is the name right, and public?", names.join(" or ")));
    names.iter().find_map(|name| probe(client, name).transpose()).unwrap_or_else(|| Err(missing()))
}

/// Asks for one byte, since not every server answers HEAD.
fn probe(client: &Client, name: &str) -> Result<Option<RemoteFile>> {
    let mut reply = client.get(name, Some("0-0"), false)?;
    // The hub gives a large file's SHA-256 as it redirects to the storage.
    let linked = reply.header("x-linked-etag").map(|tag| tag.trim_matches('"').to_ascii_lowercase());
    if (300..400).contains(&reply.status()) {
        reply = client.get(name, Some("0-0"), true)?;
    }
    if is_absent(&reply) {
        return Ok(None);
    }
    let reply = reply.successful()?;
    let (_, bytes) = reply.extent().ok_or_else(|| failure(&reply.url, "the server does not give the file's size"))?;
    let version = reply.header("etag").or(reply.header("last-modified")).unwrap_or_default().to_owned();
    Ok(Some(RemoteFile { name: name.to_owned(), bytes, sha256: linked.filter(|tag| is_sha256(tag)), version }))
}

fn read_text(reply: Reply) -> Result<String> {
    let (reply, mut bytes) = (reply.successful()?, Vec::new());
    while let Some(chunk) = reply.next_chunk()? {
        bytes.extend(chunk);
        if bytes.len() as u64 > MAX_TEXT_BYTES {
            return Err(failure(&reply.url, "too large for a list of files"));
        }
    }
    String::from_utf8(bytes).map_err(|cause| failure(&reply.url, cause))
}
