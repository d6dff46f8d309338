//! A tokenizer without its model: for spBLEU, and for telling which letters a model cannot read.

use std::path::Path;

use crate::checkpoint::read_text;
use crate::clean::clean;
use crate::config::Config;
use crate::error::Result;
use crate::model_file::ModelFile;
use crate::tokenizer::{Tokenizer, tokenizer_path};

/// More rows than any vocabulary has tokens.
const ROWS: usize = 1 << 19;

pub struct Subwords(Tokenizer);

impl Subwords {
    /// A `tokenizer.json`, its folder, or a model file.
    pub fn open(path: &Path) -> Result<Self> {
        let path = if path.is_dir() { &tokenizer_path(path)? } else { path };
        if path.extension().is_none_or(|extension| extension != "json") {
            return ModelFile::open(path)?.tokenizer().map(Self);
        }
        Tokenizer::parse(&read_text(path)?, &Config { vocab_size: ROWS, ..Config::default() }, path).map(Self)
    }

    /// The text's subwords, with spaces between.
    pub fn spaced(&self, text: &str) -> String {
        let pieces = self.0.encode(text.trim()).unwrap_or_default();
        Vec::from_iter(pieces.iter().map(|piece| piece.unknown.as_deref().unwrap_or(self.0.pieces.piece(piece.id))))
            .join(" ")
    }

    pub fn knows(&self, letter: char) -> bool {
        self.0
            .encode(&clean(&letter.to_string()))
            .is_ok_and(|pieces| pieces.iter().all(|piece| piece.unknown.is_none()))
    }
}
