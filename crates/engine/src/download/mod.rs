//! Fetches a checkpoint's files from the Hugging Face hub, or from any web folder.

mod client;
mod listing;
mod transfer;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use client::Client;
use serde::Deserialize;

use crate::Progress;
use crate::error::Result;
use crate::http::failure;

const HUB: &str = "https://huggingface.co";

/// A model that Halma offers, pinned to one revision.
#[derive(Clone, Debug, Deserialize)]
pub struct Entry {
    /// The hub id, which [`fetch`] takes.
    pub id: String,
    pub title: String,
    pub licence: String,
    pub licence_url: String,
    /// The size of the download.
    #[serde(skip)]
    pub bytes: u64,
    revision: String,
    files: Vec<RemoteFile>,
}

#[derive(Clone, Debug, Deserialize)]
struct RemoteFile {
    name: String,
    bytes: u64,
    sha256: Option<String>,
    /// The server's ETag or date, by which a file without a checksum is known to have changed.
    #[serde(skip)]
    version: String,
}

pub fn catalogue() -> Vec<Entry> {
    let entries: Vec<Entry> =
        serde_json::from_str(include_str!("../../../../models/catalogue.json")).expect("a tested catalogue");
    entries.into_iter().map(|entry| Entry { bytes: entry.files.iter().map(|file| file.bytes).sum(), ..entry }).collect()
}

/// Downloads a checkpoint or an adapter into `folder`. Called again after a failure or a cancel, it resumes.
///
/// `HF_ENDPOINT` names a mirror of the hub.
pub fn fetch(hub_id_or_url: &str, folder: &Path, progress: &dyn Fn(Progress), cancel: &AtomicBool) -> Result<()> {
    let mirror = std::env::var("HF_ENDPOINT").ok().filter(|mirror| !mirror.is_empty());
    fetch_from(mirror.as_deref().unwrap_or(HUB), hub_id_or_url, folder, progress, cancel)
}

/// [`fetch`], with the hub at this address.
pub fn fetch_from(
    hub: &str,
    hub_id_or_url: &str,
    folder: &Path,
    progress: &dyn Fn(Progress),
    cancel: &AtomicBool,
) -> Result<()> {
    let (source, hub) = (hub_id_or_url.trim().trim_end_matches('/'), hub.trim_end_matches('/'));
    // People paste the address of a model's page.
    let page = [hub, HUB].into_iter().find_map(|hub| source.strip_prefix(hub)?.strip_prefix('/'));
    let source = page.filter(|id| id.contains('/') && is_hub_id(id)).unwrap_or(source);
    let pinned = catalogue().into_iter().find(|entry| entry.id.eq_ignore_ascii_case(source));
    let base = if let Some(Entry { id, revision, .. }) = &pinned {
        format!("{hub}/{id}/resolve/{revision}")
    } else if source.starts_with("https://") || source.starts_with("http://") {
        source.to_owned()
    } else if is_hub_id(source) {
        format!("{hub}/{source}/resolve/main")
    } else {
        return Err(failure(source, "neither a hub id such as owner/model nor an http or https address"));
    };
    let client = Client::new(base, cancel);
    let files = pinned.map_or_else(|| listing::discover(&client), |entry| Ok(entry.files))?;
    transfer::download(&client, &files, folder, progress)
}

fn is_hub_id(id: &str) -> bool {
    let is_name = |name: &str| {
        name.starts_with(|letter: char| letter.is_ascii_alphanumeric() || letter == '_')
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    id.splitn(2, '/').all(is_name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_catalogue_pins_every_file() {
        let entries = catalogue();
        assert_eq!(entries[0].bytes, 2_477_789_949);
        assert!(entries.iter().all(|entry| is_hub_id(&entry.id) && entry.revision.len() == 40));
        let mut files = entries.iter().flat_map(|entry| &entry.files);
        assert!(files.all(|file| file.sha256.as_deref().is_some_and(listing::is_sha256)));
    }

    #[test]
    fn a_path_is_not_a_hub_id() {
        assert!(["", "../x", "/a/b", "a/b/c", r"C:\models", "a/b?c"].iter().all(|id| !is_hub_id(id)));
    }
}
