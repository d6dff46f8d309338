//! Writes a model file beside its destination, and moves it there only once it is whole and on disk.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};
use tempfile::NamedTempFile;

use super::*;
use crate::config::Config;
use crate::cpu::{BLOCK_ROWS, QuantizedRows};
use crate::error::{InFile, Result};
use crate::tokenizer::{Pieces, Tokenizer};

pub struct Writer {
    destination: PathBuf,
    file: NamedTempFile,
    sections: BTreeMap<String, Section>,
}

impl Writer {
    pub fn create(destination: &Path) -> Result<Self> {
        let mut file = beside(destination).in_file(destination)?;
        file.write_all(&[0; PREAMBLE_BYTES]).in_file(destination)?;
        Ok(Self { destination: destination.to_owned(), file, sections: BTreeMap::new() })
    }

    pub fn tokenizer(&mut self, tokenizer: &Tokenizer) -> Result<()> {
        let Pieces { text, starts, sorted, merges, scores, .. } = &tokenizer.pieces;
        self.numbers(TOKENIZER_SETTINGS, &serde_json::to_vec(&tokenizer.settings).in_file(&self.destination)?)?;
        self.numbers(TOKENIZER_TEXT, text.as_bytes())?;
        self.numbers(TOKENIZER_STARTS, starts)?;
        self.numbers(TOKENIZER_SORTED, sorted)?;
        self.numbers(TOKENIZER_MERGES, merges)?;
        if !scores.is_empty() {
            self.numbers(TOKENIZER_SCORES, scores)?;
        }
        self.numbers(TOKENIZER_ORDER, &tokenizer.settings.order.tokens)
    }

    /// Writes the rows in this order.
    pub fn matrix(&mut self, name: &str, rows: &QuantizedRows, order: &[u32]) -> Result<()> {
        self.section(name, order.chunks(128 * BLOCK_ROWS).map(|order| rows.panels(order)))?;
        self.numbers(&factors_section(name), &rows.factors(order))
    }

    pub fn numbers<T: bytemuck::Pod>(&mut self, name: &str, numbers: &[T]) -> Result<()> {
        self.section(name, [bytemuck::cast_slice(numbers).to_vec()])
    }

    fn section(&mut self, name: &str, chunks: impl IntoIterator<Item = Vec<u8>>) -> Result<()> {
        let end = self.file.stream_position().in_file(&self.destination)?;
        let offset = end.next_multiple_of(ALIGNMENT);
        self.file.write_all(&vec![0; (offset - end) as usize]).in_file(&self.destination)?;
        let (mut hash, mut bytes) = (Sha256::new(), 0);
        for chunk in chunks {
            self.file.write_all(&chunk).in_file(&self.destination)?;
            hash.update(&chunk);
            bytes += chunk.len() as u64;
        }
        self.sections.insert(name.to_owned(), Section { offset, bytes, sha256: hex::encode(hash.finalize()) });
        Ok(())
    }

    pub fn finish(self, config: Config, tags: Vec<String>) -> Result<()> {
        let Self { destination, mut file, sections } = self;
        let finish = || -> io::Result<()> {
            let index = serde_json::to_vec(&Index { config, tags, sections })?;
            let offset = file.stream_position()?;
            file.write_all(&index)?;
            file.rewind()?;
            file.write_all(
                &[MAGIC, &VERSION.to_le_bytes(), &offset.to_le_bytes(), &Sha256::digest(&index)[..]].concat(),
            )?;
            put_in_place(file, &destination)
        };
        finish().in_file(&destination)
    }
}

/// Writes any file so that a power cut leaves the old one or the new one.
pub fn write_whole(destination: &Path, bytes: &[u8]) -> Result<()> {
    let write = |mut file: NamedTempFile| file.write_all(bytes).and_then(|()| put_in_place(file, destination));
    beside(destination).and_then(write).in_file(destination)
}

fn beside(destination: &Path) -> io::Result<NamedTempFile> {
    let destination = std::path::absolute(destination)?;
    let folder = destination.parent().unwrap_or(&destination);
    fs::create_dir_all(folder)?;
    // Made as an ordinary file, so that it gets the usual permissions.
    tempfile::Builder::new().suffix(".part").make_in(folder, |path| fs::File::create_new(path))
}

fn put_in_place(file: NamedTempFile, destination: &Path) -> io::Result<()> {
    file.as_file().sync_all()?;
    file.persist(destination)?;
    // This makes the rename durable. Windows cannot open a folder and has no need to.
    _ = fs::File::open(std::path::absolute(destination)?.with_file_name(".")).and_then(|folder| folder.sync_all());
    Ok(())
}
