//! The files of a checkpoint folder, as Transformers and PEFT name them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::stored::{self, Tensors};
use crate::error::{Error, InFile, Result, require};

/// Where weights may be, in order of preference.
pub const MODEL_WEIGHTS: &[&str] =
    &["model.safetensors", "model.safetensors.index.json", "pytorch_model.bin", "pytorch_model.bin.index.json"];
pub const ADAPTER_WEIGHTS: &[&str] = &["adapter_model.safetensors", "adapter_model.bin"];

/// NLLB's tokenizer, the largest text file, takes 17 MB, or 32 MB indented.
pub const MAX_TEXT_BYTES: u64 = 128 << 20;

pub fn read_text(path: &Path) -> Result<String> {
    let metadata = fs::metadata(path).in_file(path)?;
    require!(metadata.is_file(), path, "not a file");
    require!(metadata.len() <= MAX_TEXT_BYTES, path, "larger than the limit of {} MB", MAX_TEXT_BYTES >> 20);
    let text = fs::read_to_string(path).in_file(path)?;
    // Notepad adds a byte order mark.
    Ok(text.strip_prefix('\u{feff}').map(str::to_owned).unwrap_or(text))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    serde_json::from_str(&read_text(path)?).in_file(path)
}

/// Lists the tensors in the first of `candidates` that the folder has.
pub fn list_weights(folder: &Path, candidates: &[&str]) -> Result<Tensors> {
    let name = candidates.iter().find(|name| folder.join(name).is_file());
    let name = name.ok_or_else(|| Error::file(folder, format!("no weights: expected {}", candidates.join(" or "))))?;
    let path = folder.join(name);
    if !is_shard_index(name) {
        return stored::list(&path);
    }
    let mut tensors = Tensors::new();
    for shard in shard_names(&read_text(&path)?).in_file(&path)? {
        let shard = folder.join(shard);
        require!(shard.is_file(), &shard, "missing, though {name} lists it");
        tensors.append(&mut stored::list(&shard)?);
    }
    Ok(tensors)
}

pub fn is_shard_index(name: &str) -> bool {
    name.ends_with(".index.json")
}

/// The files that an index lists. Only plain names pass, so that none leads out of the folder.
pub fn shard_names(index: &str) -> Result<BTreeSet<String>, String> {
    #[derive(Deserialize)]
    struct Index {
        weight_map: BTreeMap<String, String>,
    }
    let index: Index = serde_json::from_str(index).map_err(|cause| cause.to_string())?;
    let is_plain = |name: &str| {
        (name.ends_with(".safetensors") || name.ends_with(".bin"))
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    let checked =
        |name: String| if is_plain(&name) { Ok(name) } else { Err(format!("{name:?} is not a shard's name")) };
    index.weight_map.into_values().map(checked).collect()
}
