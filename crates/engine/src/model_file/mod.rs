//! The model file: a preamble, aligned sections, then a JSON index of them.
//!
//! The index holds each section's SHA-256, and the preamble the index's, which is the model's digest. Readers pass
//! over sections and keys that they do not know, so adding one needs no new version.

mod read;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

pub use read::ModelFile;
use serde::{Deserialize, Serialize};
pub use write::{Writer, write_whole};

use crate::config::Config;
use crate::error::Result;

const MAGIC: &[u8; 8] = b"HALMAMDL";
const VERSION: u64 = 2;
/// The magic, the version, the index's offset and the index's SHA-256.
const PREAMBLE_BYTES: usize = 8 + 8 + 8 + 32;
/// A cache line, and the widest vector that a kernel loads.
const ALIGNMENT: u64 = 64;

// Numbers are stored as they lie in memory.
const _: () = assert!(cfg!(target_endian = "little"));

const TOKENIZER_SETTINGS: &str = "tokenizer.settings";
const TOKENIZER_TEXT: &str = "tokenizer.text";
const TOKENIZER_STARTS: &str = "tokenizer.starts";
const TOKENIZER_SORTED: &str = "tokenizer.sorted";
const TOKENIZER_MERGES: &str = "tokenizer.merges";
const TOKENIZER_SCORES: &str = "tokenizer.scores";
const TOKENIZER_ORDER: &str = "tokenizer.order";

/// The section with a matrix's numbers for each row.
fn factors_section(matrix: &str) -> String {
    format!("{matrix}.factors")
}

#[derive(Deserialize, Serialize)]
struct Index {
    config: Config,
    tags: Vec<String>,
    sections: BTreeMap<String, Section>,
}

#[derive(Deserialize, Serialize)]
struct Section {
    offset: u64,
    bytes: u64,
    sha256: String,
}

/// What a model file says about itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelInfo {
    /// SHA-256 in hexadecimal. The same weights and tokenizer give the same digest on every machine.
    pub digest: String,
    /// Language tags such as `hin_Deva`, sorted.
    pub tags: Vec<String>,
    /// The file's size.
    pub bytes: u64,
}

impl ModelInfo {
    /// Reads only the index.
    pub fn read(file: &Path) -> Result<Self> {
        ModelFile::open(file).map(|file| file.info())
    }
}

/// Reads the whole file and compares every section with its checksum.
pub fn verify(file: &Path) -> Result<()> {
    ModelFile::open(file)?.verify()
}
