//! Maps a model file and hands out its sections.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use candle_core::{Device, Tensor};
use memmap2::Mmap;
use sha2::{Digest, Sha256};

use super::*;
use crate::config::Config;
use crate::cpu::Int8Matrix;
use crate::error::{Error, InFile, Result, require};
use crate::network::{Matrix, Weights};
use crate::tokenizer::{Pieces, Settings, Tokenizer};

const MAX_INDEX_BYTES: usize = 16 << 20;
const DAMAGED: &str = "the model file is damaged or cut short; copy or add the model again";

pub struct ModelFile {
    path: PathBuf,
    map: Arc<Mmap>,
    index: Index,
    digest: String,
}

/// Bytes of the file, which stays mapped while they are in use.
struct Mapped {
    map: Arc<Mmap>,
    range: Range<usize>,
}

impl AsRef<[u8]> for Mapped {
    fn as_ref(&self) -> &[u8] {
        &self.map[self.range.clone()]
    }
}

impl ModelFile {
    pub fn open(path: &Path) -> Result<Self> {
        require!(path.metadata().in_file(path)?.is_file(), path, "not a Halma model file");
        let file = File::open(path).in_file(path)?;
        // SAFETY: a model file is never changed in place; a new one is renamed over it.
        #[allow(unsafe_code)]
        let map = unsafe { Mmap::map(&file) }.in_file(path)?;
        require!(map.starts_with(MAGIC), path, "not a Halma model file");
        require!(map.len() >= PREAMBLE_BYTES, path, "{DAMAGED}");
        let (words, _) = map.as_chunks::<8>();
        let (version, offset) = (u64::from_le_bytes(words[1]), u64::from_le_bytes(words[2]));
        require!(
            version == VERSION,
            path,
            "the model file has format {version}, but this Halma reads {VERSION}; add the model again, or update Halma"
        );
        let json = map.get(offset as usize..).filter(|json| json.len() <= MAX_INDEX_BYTES).unwrap_or_default();
        let digest = Sha256::digest(json);
        require!(digest[..] == map[24..PREAMBLE_BYTES], path, "{DAMAGED}");
        let index: Index = serde_json::from_slice(json).in_file(path)?;
        index.config.check(path)?;
        let is_inside = |section: &Section| section.offset.saturating_add(section.bytes) <= offset;
        require!(index.sections.values().all(is_inside), path, "{DAMAGED}");
        Ok(Self { path: path.to_owned(), map: Arc::new(map), index, digest: hex::encode(digest) })
    }

    pub fn info(&self) -> ModelInfo {
        ModelInfo { digest: self.digest.clone(), tags: self.index.tags.clone(), bytes: self.map.len() as u64 }
    }

    pub fn config(&self) -> &Config {
        &self.index.config
    }

    pub fn tokenizer(&self) -> Result<Tokenizer> {
        let mut settings: Settings = serde_json::from_slice(&self.numbers(TOKENIZER_SETTINGS)?).in_file(&self.path)?;
        settings.order.tokens = self.numbers(TOKENIZER_ORDER)?;
        let pieces = Pieces {
            text: String::from_utf8(self.numbers(TOKENIZER_TEXT)?).in_file(&self.path)?,
            starts: self.numbers(TOKENIZER_STARTS)?,
            sorted: self.numbers(TOKENIZER_SORTED)?,
            merges: self.numbers(TOKENIZER_MERGES)?,
            scores: if self.contains(TOKENIZER_SCORES) { self.numbers(TOKENIZER_SCORES)? } else { Vec::new() },
            ..Pieces::default()
        };
        Tokenizer::new(settings, pieces, self.config()).in_file(&self.path)
    }

    /// Reads rather than maps, so that the file does not stay in this process's memory.
    pub fn verify(&self) -> Result<()> {
        let mut file = BufReader::with_capacity(1 << 16, File::open(&self.path).in_file(&self.path)?);
        self.index.sections.iter().try_for_each(|(name, section)| {
            let mut hash = digest_io::IoWrapper(Sha256::new());
            file.seek(SeekFrom::Start(section.offset)).in_file(&self.path)?;
            io::copy(&mut file.by_ref().take(section.bytes), &mut hash).in_file(&self.path)?;
            self.compare(name, hash.0)
        })
    }

    fn compare(&self, name: &str, hash: Sha256) -> Result<()> {
        let is_intact = hex::encode(hash.finalize()) == self.index.sections[name].sha256;
        require!(is_intact, &self.path, "{DAMAGED} ({name} fails its checksum)");
        Ok(())
    }

    fn section(&self, name: &str) -> Result<Mapped> {
        let section = self.index.sections.get(name);
        let section = section.ok_or_else(|| Error::file(&self.path, format!("{DAMAGED} ({name} is missing)")))?;
        Ok(Mapped { map: self.map.clone(), range: section.offset as usize..(section.offset + section.bytes) as usize })
    }

    /// Copies a small section and checks it. The matrices are left to `verify`, so that a model starts at once.
    fn numbers<T: bytemuck::Pod>(&self, name: &str) -> Result<Vec<T>> {
        let bytes = self.section(name)?;
        self.compare(name, Sha256::new_with_prefix(&bytes))?;
        Ok(bytes.as_ref().chunks_exact(size_of::<T>()).map(bytemuck::pod_read_unaligned).collect())
    }

    pub fn int8(&self, name: &str, rows: usize, width: usize) -> Result<Int8Matrix> {
        let matrix = Int8Matrix::new(Arc::new(self.section(name)?), self.numbers(&factors_section(name))?, width);
        matrix.filter(|matrix| matrix.shape().0 == rows).ok_or_else(|| self.wrong_size(name))
    }

    fn wrong_size(&self, name: &str) -> Error {
        Error::file(&self.path, format!("{DAMAGED} ({name} has the wrong size)"))
    }
}

impl Weights for ModelFile {
    fn contains(&self, name: &str) -> bool {
        self.index.sections.contains_key(name)
    }

    fn vector(&self, name: &str, length: usize) -> Result<Tensor> {
        let values = Some(self.numbers::<f32>(name)?).filter(|values| values.len() == length);
        Ok(Tensor::from_vec(values.ok_or_else(|| self.wrong_size(name))?, length, &Device::Cpu)?)
    }

    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix> {
        self.int8(name, rows, width).map(Matrix::Int8)
    }

    fn table(&self, name: &str, tokens: &[u32], width: usize) -> Result<Matrix> {
        self.matrix(name, tokens.len(), width)
    }
}
