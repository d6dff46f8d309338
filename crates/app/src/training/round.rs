//! A round's folder, read back for training.

use std::collections::BTreeMap;
use std::path::Path;

use halma_api::Message;
use serde::Deserialize;
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::Result;
use crate::files::{self, InFile};

const MAX_FILE_BYTES: u64 = 2 << 30;

#[derive(Deserialize)]
pub struct Manifest {
    pub source: String,
    pub target: String,
    #[serde(default)]
    pub languages: Vec<String>,
    #[serde(default)]
    files: Value,
}

pub struct Rows(Vec<BTreeMap<String, Value>>);

impl Manifest {
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join("manifest.json");
        serde_json::from_str(&files::read_text(&path, MAX_FILE_BYTES)?).map_err(halma_store::Error::from).in_file(&path)
    }

    pub fn is_changed(&self, path: &Path) -> Result<bool> {
        let Some(listed) = self.files[files::name_of(path)]["sha256"].as_str() else { return Ok(false) };
        Ok(hex::encode(Sha256::digest(files::read(path, MAX_FILE_BYTES)?)) != listed)
    }

    /// The project's own comes first.
    pub fn directions(&self, all: bool) -> Vec<[&str; 2]> {
        let (source, target) = (self.source.as_str(), self.target.as_str());
        let others = self.languages.iter().map(String::as_str).filter(|code| ![source, target].contains(code));
        let both_ways = [source].into_iter().chain(others).flat_map(|code| [[code, target], [target, code]]);
        both_ways.take(if all { usize::MAX } else { 1 }).collect()
    }
}

impl Rows {
    pub fn read(path: &Path) -> Result<Self> {
        let text = files::read_text(path, MAX_FILE_BYTES)?;
        let row = |(number, line): (usize, &str)| {
            let unreadable = Message::new("train-bad-line").with("line", number);
            serde_json::from_str(line).map_err(|cause| unreadable.with("cause", cause.to_string()))
        };
        (1..)
            .zip(text.lines())
            .filter(|(_, line)| !line.trim().is_empty())
            .map(row)
            .collect::<Result<_>>()
            .in_file(path)
            .map(Self)
    }

    pub fn of_domain(mut self, domain: Option<&str>) -> Self {
        self.0.retain(|row| domain.is_none_or(|domain| row.get("domain").is_some_and(|its| its == domain)));
        self
    }

    /// The texts of the rows that have both languages.
    pub fn pairs<'a>(&'a self, direction: [&'a str; 2]) -> impl Iterator<Item = [&'a str; 2]> {
        self.0.iter().filter_map(move |row| {
            let [source, target] = direction.map(|code| row.get(code)?.as_str().filter(|text| !text.trim().is_empty()));
            Some([source?, target?])
        })
    }
}
