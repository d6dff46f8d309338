//! The network's shape, as `config.json` gives it, and the tensors that follow from it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::checkpoint::read_json;
use crate::error::{InFile, Result, require};
use crate::t5::{self, T5};

pub const CONFIG_FILE: &str = "config.json";

/// The table that input and output share, unless one of its three users has its own.
pub const SHARED_TABLE: &str = "model.shared.weight";
pub const ENCODER_TABLE: &str = "model.encoder.embed_tokens.weight";
pub const DECODER_TABLE: &str = "model.decoder.embed_tokens.weight";
pub const HEAD_TABLE: &str = "lm_head.weight";
pub const TABLES: [&str; 4] = [SHARED_TABLE, ENCODER_TABLE, DECODER_TABLE, HEAD_TABLE];

/// Wider rows could overflow the 32-bit sums of the integer product.
const MAX_WIDTH: usize = 1 << 16;
const MAX_LAYERS: usize = 128;

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(default)]
pub struct Config {
    pub model_type: String,
    pub activation_function: String,
    pub d_model: usize,
    pub encoder_layers: usize,
    pub encoder_attention_heads: usize,
    pub encoder_ffn_dim: usize,
    pub decoder_layers: usize,
    pub decoder_attention_heads: usize,
    pub decoder_ffn_dim: usize,
    pub max_position_embeddings: usize,
    /// Replaced by the table's real row count, since fine-tunes resize it.
    pub vocab_size: usize,
    pub scale_embedding: bool,
    pub tie_word_embeddings: bool,
    pub pad_token_id: u32,
    pub eos_token_id: u32,
    pub decoder_start_token_id: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub t5: Option<T5>,
}

/// What Transformers assumes for a key that is left out.
impl Default for Config {
    fn default() -> Self {
        Self {
            model_type: String::new(),
            activation_function: "relu".into(),
            d_model: 1024,
            encoder_layers: 12,
            encoder_attention_heads: 16,
            encoder_ffn_dim: 4096,
            decoder_layers: 12,
            decoder_attention_heads: 16,
            decoder_ffn_dim: 4096,
            max_position_embeddings: 1024,
            vocab_size: 128_112,
            scale_embedding: true,
            tie_word_embeddings: true,
            pad_token_id: 1,
            eos_token_id: 2,
            decoder_start_token_id: 2,
            t5: None,
        }
    }
}

impl Config {
    pub fn read(path: &Path) -> Result<Self> {
        let json: serde_json::Value = read_json(path)?;
        // Another architecture's keys have other types, so its name is the clearer complaint.
        let kind = &json["model_type"];
        let is_t5 = kind == "t5" || kind == "mt5";
        require!(
            is_t5 || kind == "m2m_100",
            path,
            "model_type is {kind}, but Halma runs only NLLB (m2m_100), t5 and mt5"
        );
        let config: Self = if is_t5 { t5::config(json, path)? } else { serde_json::from_value(json).in_file(path)? };
        config.check(path)?;
        Ok(config)
    }

    pub fn check(&self, path: &Path) -> Result<()> {
        let activation = &self.activation_function;
        require!(activation == "relu", path, "activation_function is {activation}, but only relu is supported");
        for (key, value, range) in [
            ("d_model", self.d_model, 4..=MAX_WIDTH),
            ("the width of attention", self.attention_width(), 1..=MAX_WIDTH),
            ("encoder_ffn_dim", self.encoder_ffn_dim, 1..=MAX_WIDTH),
            ("decoder_ffn_dim", self.decoder_ffn_dim, 1..=MAX_WIDTH),
            ("encoder_layers", self.encoder_layers, 1..=MAX_LAYERS),
            ("decoder_layers", self.decoder_layers, 1..=MAX_LAYERS),
            ("max_position_embeddings", self.max_position_embeddings, 16..=MAX_WIDTH),
        ] {
            require!(range.contains(&value), path, "{key} is {value}, outside {} to {}", range.start(), range.end());
        }
        if let Some(t5) = &self.t5 {
            return t5.check(path);
        }
        let width = self.d_model;
        require!(width.is_multiple_of(2), path, "d_model is {width}, which is odd");
        for heads in [self.encoder_attention_heads, self.decoder_attention_heads] {
            require!(width.is_multiple_of(heads), path, "d_model {width} cannot be split into {heads} attention heads");
        }
        Ok(())
    }

    pub fn attention_width(&self) -> usize {
        self.t5.as_ref().map_or(self.d_model, |t5| t5.head_units.saturating_mul(self.encoder_attention_heads))
    }

    pub fn is_gated(&self) -> bool {
        self.t5.as_ref().is_some_and(|t5| t5.is_gated)
    }

    /// The name and shape of every tensor but the tables.
    pub fn tensors(&self) -> Vec<(String, Vec<usize>)> {
        let width = self.d_model;
        let mut tensors = Vec::new();
        let mut add = |module: String, shape: &[usize]| {
            tensors.push((format!("{module}.weight"), shape.to_vec()));
            tensors.extend(self.t5.is_none().then(|| (format!("{module}.bias"), vec![shape[0]])));
        };
        for (stack, layers, inner, attentions) in [
            ("encoder", self.encoder_layers, self.encoder_ffn_dim, &["self_attn"][..]),
            ("decoder", self.decoder_layers, self.decoder_ffn_dim, &["self_attn", "encoder_attn"]),
        ] {
            for layer in (0..layers).map(|number| layer_name(stack, number)) {
                for attention in attentions {
                    add(format!("{layer}.{attention}_layer_norm"), &[width]);
                    for projection in ["q", "k", "v"] {
                        add(format!("{layer}.{attention}.{projection}_proj"), &[self.attention_width(), width]);
                    }
                    add(format!("{layer}.{attention}.out_proj"), &[width, self.attention_width()]);
                }
                add(format!("{layer}.final_layer_norm"), &[width]);
                add(format!("{layer}.fc1"), &[inner, width]);
                if self.is_gated() {
                    add(format!("{layer}.gate"), &[inner, width]);
                }
                add(format!("{layer}.fc2"), &[width, inner]);
            }
            add(format!("model.{stack}.layer_norm"), &[width]);
        }
        if let Some(t5) = &self.t5 {
            let shape = vec![t5.buckets * self.encoder_attention_heads];
            tensors.extend(
                ["encoder", "decoder"].map(|stack| (format!("model.{stack}.{}", t5::DISTANCES), shape.clone())),
            );
        }
        tensors
    }
}

pub fn layer_name(stack: &str, number: usize) -> String {
    format!("model.{stack}.layers.{number}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_the_tensors_and_values_of_nllb_600m() {
        let tensors = Config::default().tensors();
        let values: usize = tensors.iter().map(|(_, shape)| shape.iter().product::<usize>()).sum();
        assert_eq!((tensors.len() + 1, values + 256_206 * 1024), (509, 615_073_792));
    }
}
