//! A Hugging Face checkpoint and its adapter, checked and seen as one set of f32 weights.

mod adapter;
mod folder;
mod pickle;
mod stored;

use std::ops::Range;
use std::path::{Path, PathBuf};

pub use adapter::{
    ADAPTER_CONFIG_FILE, ADAPTER_FILES, Adapter, NEW_ROWS_KEY, ORIGIN_FILE, Origin, PEFT_PREFIX, adapter_base,
    copy_adapter,
};
use adapter::{LowRank, NewRows, check_finite};
use candle_core::{Device, Tensor};
pub use folder::{ADAPTER_WEIGHTS, MAX_TEXT_BYTES, MODEL_WEIGHTS, is_shard_index, read_json, read_text, shard_names};
use stored::{Stored, Tensors};

use crate::config::{CONFIG_FILE, Config, HEAD_TABLE, SHARED_TABLE, TABLES};
use crate::error::{Error, Result, require};
use crate::network::{Matrix, Weights};
use crate::t5;
use crate::tokenizer::{TOKENIZER_FILE, Tokenizer, tokenizer_path};

/// How many values are in memory at once while streaming.
const CHUNK_VALUES: usize = 1 << 20;

pub struct Checkpoint {
    folder: PathBuf,
    pub config: Config,
    pub tokenizer: Tokenizer,
    pub weights: Vec<Weight>,
}

/// One tensor, with the adapter's change to it.
pub struct Weight {
    pub name: String,
    stored: Stored,
    change: Option<LowRank>,
    new_rows: NewRows,
}

impl Checkpoint {
    pub fn open(folder: &Path, adapter_folder: Option<&Path>) -> Result<Self> {
        require!(folder.is_dir(), folder, "not a folder; choose the folder that holds {CONFIG_FILE}");
        let is_adapter = !folder.join(CONFIG_FILE).exists() && folder.join(ADAPTER_CONFIG_FILE).exists();
        require!(!is_adapter, folder, "this is an adapter; add it together with the model it was trained on");
        let mut config = Config::read(&folder.join(CONFIG_FILE))?;
        let mut base = folder::list_weights(folder, MODEL_WEIGHTS)?;
        if config.t5.is_some() {
            base = base.into_iter().filter_map(as_nllb_tensor).collect();
        }
        let mut adapter = adapter_folder.map(Adapter::open).transpose()?.unwrap_or_default();
        let has_head = config.tie_word_embeddings || base.contains_key(HEAD_TABLE);
        require!(has_head, folder, "the weights lack {HEAD_TABLE}, which tie_word_embeddings = false calls for");

        let mut weights = take_tables(folder, &mut base, &mut adapter)?;
        config.vocab_size = weights[0].shape()[0];
        weights.iter().try_for_each(|table| table.check_shape(&[config.vocab_size, config.d_model]))?;
        let new_rows = adapter.take_new_rows(&config)?;
        weights.iter_mut().for_each(|table| table.new_rows = new_rows.clone());
        for (name, shape) in config.tensors() {
            let stored = adapter.take_whole(&name).or(base.remove(&name));
            let stored = stored.ok_or_else(|| Error::file(folder, format!("the weights lack {name}")))?;
            let weight =
                Weight { change: adapter.take_low_rank(&name, &shape)?, name, stored, new_rows: NewRows::default() };
            weight.check_shape(&shape)?;
            weights.push(weight);
        }

        // Older versions of Transformers saved the position signal, which is computed here.
        if let Some((name, stored)) = base.iter().find(|(name, _)| !name.contains(".embed_positions.")) {
            return Err(Error::file(&stored.file, format!("{name} has no place in the network of {CONFIG_FILE}")));
        }

        // An adapter that adds a tag brings its own tokenizer.
        let path = tokenizer_path(adapter_folder.filter(|own| own.join(TOKENIZER_FILE).exists()).unwrap_or(folder))?;
        let mut tokenizer = Tokenizer::parse(&read_text(&path)?, &config, &path)?;
        adapter.rename_tokens(&mut tokenizer)?;
        tokenizer.reorder(&config);
        adapter.finish()?;
        Ok(Self { folder: folder.to_owned(), config, tokenizer, weights })
    }

    fn find(&self, name: &str) -> Option<&Weight> {
        self.weights.iter().find(|weight| weight.name == name)
    }

    fn tensor(&self, name: &str, shape: &[usize]) -> Result<Tensor> {
        let weight = self.find(name).ok_or_else(|| Error::file(&self.folder, format!("the weights lack {name}")))?;
        let mut values = Vec::with_capacity(weight.values());
        for chunk in weight.chunks() {
            values.extend(chunk?);
        }
        Ok(Tensor::from_vec(values, shape, &Device::Cpu)?)
    }
}

impl Weights for Checkpoint {
    fn contains(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    fn vector(&self, name: &str, length: usize) -> Result<Tensor> {
        self.tensor(name, &[length])
    }

    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix> {
        self.tensor(name, &[rows, width]).map(Matrix::Float)
    }

    fn table(&self, name: &str, tokens: &[u32], width: usize) -> Result<Matrix> {
        // Rows that only fill up a group are never read.
        let rows: Vec<u32> = tokens.iter().map(|&token| token.min(self.config.vocab_size as u32 - 1)).collect();
        self.matrix(name, self.config.vocab_size, width)?.select(&rows)
    }
}

fn as_nllb_tensor((name, mut stored): (String, Stored)) -> Option<(String, Stored)> {
    let name = t5::renamed(&name);
    // As a vector it is not quantized.
    if name.ends_with(t5::DISTANCES) {
        stored.shape = vec![stored.shape.iter().product()];
    }
    // The first T5 checkpoints have one for cross-attention too, which nothing uses.
    (!name.contains("relative_attention_bias")).then_some((name, stored))
}

/// The shared table, then the table of each of its users that differs from it.
fn take_tables(folder: &Path, base: &mut Tensors, adapter: &mut Adapter) -> Result<Vec<Weight>> {
    let mut originals = TABLES.map(|name| base.remove(name));
    let original = originals.iter().flatten().next().cloned();
    let original = original.ok_or_else(|| Error::file(folder, format!("the weights lack {SHARED_TABLE}")))?;
    let mut replacements = TABLES.map(|name| adapter.take_whole(name));
    for (name, table) in TABLES.iter().cycle().zip(originals.iter().chain(&replacements)) {
        if let Some(Stored { file, shape, .. }) = table {
            require!(shape.len() == 2 && !shape.contains(&0), file, "{name} has shape {shape:?}, not a table's");
        }
    }
    let mut tied = TABLES.iter().zip(&replacements).filter(|(name, _)| **name == SHARED_TABLE || !adapter.unties(name));
    let shared = tied.find_map(|(_, table)| table.clone()).unwrap_or_else(|| original.clone());

    let mut tables =
        vec![Weight { name: SHARED_TABLE.into(), stored: shared.clone(), change: None, new_rows: NewRows::default() }];
    for (place, name) in TABLES.into_iter().enumerate().skip(1) {
        let own = match (replacements[place].take(), originals[place].take()) {
            (Some(table), _) => (!same_values(&table, &shared)?).then_some(table),
            (None, Some(table)) => (!same_values(&table, &original)?).then_some(table),
            (None, None) => None,
        };
        let change = adapter.take_low_rank(name, &shared.shape)?;
        if own.is_some() || change.is_some() {
            tables.push(Weight {
                name: name.into(),
                stored: own.unwrap_or_else(|| shared.clone()),
                change,
                new_rows: NewRows::default(),
            });
        }
    }
    Ok(tables)
}

fn same_values(one: &Stored, other: &Stored) -> Result<bool> {
    if one == other || one.shape != other.shape {
        return Ok(one == other);
    }
    for rows in row_chunks(&one.shape) {
        if one.read(rows.clone())? != other.read(rows)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn row_chunks(shape: &[usize]) -> impl Iterator<Item = Range<usize>> {
    let (rows, step) = (shape[0], CHUNK_VALUES.div_ceil(shape[1..].iter().product()));
    (0..rows).step_by(step).map(move |first| first..rows.min(first + step))
}

impl Weight {
    pub fn shape(&self) -> &[usize] {
        &self.stored.shape
    }

    pub fn values(&self) -> usize {
        self.shape().iter().product()
    }

    /// The values with the adapter merged in, some whole rows at a time.
    pub fn chunks(&self) -> impl Iterator<Item = Result<Vec<f32>>> {
        row_chunks(self.shape()).map(|rows| {
            let mut values = self.stored.read(rows.clone())?;
            check_finite(&self.name, &values, &self.stored.file)?;
            self.change.iter().try_for_each(|change| change.add_to(&self.name, &mut values, rows.start))?;
            let width = values.len() / rows.len();
            for (&token, row) in self.new_rows.tokens.iter().zip(self.new_rows.values.chunks(width)) {
                if rows.contains(&(token as usize)) {
                    values[(token as usize - rows.start) * width..][..width].copy_from_slice(row);
                }
            }
            Ok(values)
        })
    }

    fn check_shape(&self, expected: &[usize]) -> Result<()> {
        let (name, shape) = (&self.name, self.shape());
        require!(shape == expected, &self.stored.file, "{name} has shape {shape:?}, but the model needs {expected:?}");
        Ok(())
    }
}
