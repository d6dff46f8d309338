//! PEFT's LoRA adapters: low-rank changes to some matrices, and whole replacements for others.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regex::Regex;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::folder::{ADAPTER_WEIGHTS, list_weights, read_json};
use super::stored::{Stored, Tensors};
use crate::config::Config;
use crate::error::{Error, InFile, Result, require};
use crate::model_file::write_whole;
use crate::tokenizer::{Renames, Tokenizer};

pub const ADAPTER_CONFIG_FILE: &str = "adapter_config.json";

pub const ORIGIN_FILE: &str = "halma.json";
/// Of an adapter that Halma trained.
pub const ADAPTER_FILES: [&str; 3] = [ADAPTER_CONFIG_FILE, ADAPTER_WEIGHTS[0], ORIGIN_FILE];
pub const PEFT_PREFIX: &str = "base_model.model.";
/// Where PEFT keeps the rows of `trainable_token_indices`. Despite the name, they replace the old ones.
pub const NEW_ROWS_KEY: &str = "model.shared.token_adapter.trainable_tokens_delta";
const HEAD_ROWS_KEY: &str = "lm_head.token_adapter.trainable_tokens_delta";

/// Options that make an adapter something other than W + s·B·A.
const UNSUPPORTED: [&str; 5] = ["use_dora", "use_qalora", "use_bdlora", "layer_replication", "alora_invocation_tokens"];
/// The other ways to start an adapter change its base, which the folder does not record.
const PLAIN_STARTS: [&str; 3] = ["gaussian", "eva", "orthogonal"];

#[derive(Default)]
pub struct Adapter {
    config_path: PathBuf,
    config: AdapterConfig,
    origin: Option<Origin>,
    /// Those not yet taken, under the base model's names.
    tensors: Tensors,
}

#[derive(Default, Deserialize)]
struct AdapterConfig {
    r: usize,
    lora_alpha: f64,
    use_rslora: Option<bool>,
    // PEFT saves these sorted, and applies the first that matches.
    rank_pattern: Option<BTreeMap<String, usize>>,
    alpha_pattern: Option<BTreeMap<String, f64>>,
    modules_to_save: Option<Vec<String>>,
    /// A list, or a list for each table.
    #[serde(default)]
    trainable_token_indices: Value,
}

/// What Halma adds to an adapter that it has trained.
#[derive(Deserialize, Serialize)]
pub struct Origin {
    /// The digest of the model file.
    pub base: String,
    pub tokens: Renames,
}

/// Rows that replace those of these tokens.
#[derive(Clone, Default)]
pub struct NewRows {
    pub tokens: Vec<u32>,
    pub values: Vec<f32>,
}

/// The digest of the model that an adapter was trained on, if Halma trained it.
pub fn adapter_base(adapter: &Path) -> Result<Option<String>> {
    Ok(read_origin(adapter)?.map(|origin| origin.base))
}

/// Copies the files of an adapter that Halma trained.
pub fn copy_adapter(from: &Path, to: &Path) -> Result<()> {
    ADAPTER_FILES
        .iter()
        .try_for_each(|name| write_whole(&to.join(name), &std::fs::read(from.join(name)).in_file(&from.join(name))?))
}

fn read_origin(folder: &Path) -> Result<Option<Origin>> {
    Some(folder.join(ORIGIN_FILE)).filter(|path| path.exists()).map(|path| read_json(&path)).transpose()
}

pub fn check_finite(name: &str, values: &[f32], file: &Path) -> Result<()> {
    let is_finite = values.iter().fold(true, |all, value| all & value.is_finite());
    require!(is_finite, file, "{name} holds NaN or infinity: the training run may have diverged");
    Ok(())
}

/// The change s·B·A to one matrix.
pub struct LowRank {
    a: Stored,
    b: Stored,
    scale: f32,
}

impl Adapter {
    pub fn open(folder: &Path) -> Result<Self> {
        let path = folder.join(ADAPTER_CONFIG_FILE);
        let json: Value = read_json(&path)?;
        let kind = &json["peft_type"];
        require!(kind == "LORA", &path, "peft_type is {kind}, but only \"LORA\" adapters are supported");
        for option in UNSUPPORTED {
            let is_off = matches!(json[option], Value::Null | Value::Bool(false));
            require!(is_off, &path, "{option} is not supported; merge the adapter with PEFT and add the result");
        }
        if let Some(start) = json["init_lora_weights"].as_str() {
            require!(PLAIN_STARTS.contains(&start), &path, "init_lora_weights {start} changes the base model");
        }
        let config = serde_json::from_value(json).in_file(&path)?;
        let base_name = |key: &str| {
            let key = key.strip_prefix(PEFT_PREFIX).unwrap_or(key);
            crate::t5::renamed(&key.replace(".token_adapter.base_layer.", ".").replace(".base_layer.", "."))
        };
        let tensors = list_weights(folder, ADAPTER_WEIGHTS)?;
        require!(!tensors.is_empty(), folder, "the adapter holds no tensors");
        let tensors = tensors.into_iter().map(|(key, stored)| (base_name(&key), stored)).collect();
        Ok(Self { config_path: path, config, origin: read_origin(folder)?, tensors })
    }

    pub fn origin(&self) -> Option<&Origin> {
        self.origin.as_ref()
    }

    pub fn check_base(&self, digest: &str) -> Result<()> {
        let Some(Origin { base, .. }) = self.origin.as_ref().filter(|origin| origin.base != digest) else {
            return Ok(());
        };
        let cause = format!("the adapter was trained on the model with digest {base:.12}, not on {digest:.12}");
        Err(Error::file(&self.config_path.with_file_name(ORIGIN_FILE), cause))
    }

    pub fn rename_tokens(&self, tokenizer: &mut Tokenizer) -> Result<()> {
        let renamed = self.origin.iter().try_for_each(|origin| tokenizer.rename(&origin.tokens));
        renamed
            .map_err(|id| format!("token {id} cannot be given a new text"))
            .in_file(&self.config_path.with_file_name(ORIGIN_FILE))
    }

    pub fn take_new_rows(&mut self, config: &Config) -> Result<NewRows> {
        let Some(stored) = self.tensors.remove(NEW_ROWS_KEY) else { return Ok(NewRows::default()) };
        let listed = &self.config.trainable_token_indices;
        let listed = listed.as_object().and_then(|tables| tables.values().next()).unwrap_or(listed);
        let tokens: Vec<u32> = Vec::deserialize(listed).in_file(&self.config_path)?;
        let fits = stored.shape == [tokens.len(), config.d_model]
            && tokens.iter().all(|&token| (token as usize) < config.vocab_size);
        require!(fits, &self.config_path, "trainable_token_indices does not fit the model's table");
        let values = stored.read(0..tokens.len())?;
        check_finite(NEW_ROWS_KEY, &values, &stored.file)?;
        // With a resized table, PEFT saves the tied head's copy too.
        let head = self.tensors.get(HEAD_ROWS_KEY).filter(|head| head.shape == stored.shape);
        if head.map(|head| head.read(0..tokens.len())).transpose()?.is_some_and(|head| head == values) {
            self.tensors.remove(HEAD_ROWS_KEY);
        }
        Ok(NewRows { tokens, values })
    }

    pub fn take_whole(&mut self, name: &str) -> Option<Stored> {
        self.tensors.remove(name)
    }

    /// Whether PEFT trained a private copy of this tensor, which unties it from the others.
    pub fn unties(&self, name: &str) -> bool {
        self.config.modules_to_save.iter().flatten().any(|module| name.ends_with(&format!("{module}.weight")))
    }

    pub fn take_low_rank(&mut self, name: &str, shape: &[usize]) -> Result<Option<LowRank>> {
        let (Some(module), &[outputs, inputs]) = (name.strip_suffix(".weight"), shape) else { return Ok(None) };
        let Some(a) = self.tensors.remove(&format!("{module}.lora_A.weight")) else { return Ok(None) };
        let b = self.tensors.remove(&format!("{module}.lora_B.weight"));
        let b = b.ok_or_else(|| Error::file(&a.file, format!("{module} has lora_A but no lora_B")))?;
        let rank = self.matching(&self.config.rank_pattern, module)?.unwrap_or(self.config.r);
        require!(
            rank > 0 && a.shape == [rank, inputs] && b.shape == [outputs, rank],
            &a.file,
            "{module} has shapes {:?} and {:?}, which do not fit rank {rank} on a matrix of {shape:?}; \
             was the adapter trained on another model?",
            a.shape,
            b.shape
        );
        let alpha = self.matching(&self.config.alpha_pattern, module)?.unwrap_or(self.config.lora_alpha);
        let divisor = if self.config.use_rslora == Some(true) { (rank as f64).sqrt() } else { rank as f64 };
        Ok(Some(LowRank { a, b, scale: (alpha / divisor) as f32 }))
    }

    /// Refuses an adapter of which some part would have no effect.
    pub fn finish(self) -> Result<()> {
        self.tensors.first_key_value().map_or(Ok(()), |(name, stored)| {
            let cause = format!("{name} cannot be applied: the adapter is for another model, or is not plain LoRA");
            Err(Error::file(&stored.file, cause))
        })
    }

    fn matching<T: Copy>(&self, patterns: &Option<BTreeMap<String, T>>, module: &str) -> Result<Option<T>> {
        for (pattern, value) in patterns.iter().flatten() {
            if Regex::new(&format!(r"^(.*\.)?({pattern})$")).in_file(&self.config_path)?.is_match(module) {
                return Ok(Some(*value));
            }
        }
        Ok(None)
    }
}

impl LowRank {
    /// A, B and s.
    pub fn values(&self) -> Result<(Vec<f32>, Vec<f32>, f64)> {
        Ok((self.a.read(0..self.a.shape[0])?, self.b.read(0..self.b.shape[0])?, self.scale.into()))
    }

    /// Adds the change to the rows from `first` on. Plain loops, unlike a GEMM, round alike on every CPU.
    pub fn add_to(&self, name: &str, rows: &mut [f32], first: usize) -> Result<()> {
        let (rank, width) = (self.a.shape[0], self.a.shape[1]);
        let (a, b) = (self.a.read(0..rank)?, self.b.read(first..first + rows.len() / width)?);
        for (row, factors) in rows.chunks_exact_mut(width).zip(b.chunks_exact(rank)) {
            for (direction, factor) in a.chunks_exact(width).zip(factors) {
                let factor = factor * self.scale;
                row.iter_mut().zip(direction).for_each(|(value, change)| *value += factor * change);
            }
        }
        check_finite(name, rows, &self.a.file)
    }
}
