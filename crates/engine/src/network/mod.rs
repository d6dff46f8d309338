//! The network of NLLB and of T5: a pre-norm encoder and decoder, written once for every device and form of weights.

mod decoding;
mod layers;
mod learning;
mod matrix;
mod memory;

use std::collections::VecDeque;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, PoisonError};

use candle_core::{Device, Tensor};
pub use decoding::Decoding;
use layers::{Attention, Embedding, FeedForward, Norm};
pub use learning::{Dropout, Lora, NewRows};
pub use matrix::{Matrix, Then, Weights};
pub use memory::Sight;
use memory::View;

use crate::config::{Config, DECODER_TABLE, ENCODER_TABLE, HEAD_TABLE, SHARED_TABLE, layer_name};
use crate::cpu::Isa;
use crate::error::{Result, check_cancel};
use crate::search::Capacity;
use crate::t5::Distances;
use crate::tokenizer::Tokenizer;

/// How many encoded sources are kept. A translator's every keystroke asks for the same ones again.
const RECALLED_SOURCES: usize = 8;

pub struct Network {
    encoder: Stack<EncoderLayer>,
    decoder: Stack<DecoderLayer>,
    head: Matrix,
    /// The row of each token in the tables.
    table_rows: Vec<u32>,
    recent: Mutex<VecDeque<(Vec<u32>, Tensor)>>,
}

struct Stack<Layer> {
    embedding: Embedding,
    distances: Option<Arc<Distances>>,
    layers: Vec<Layer>,
    norm: Norm,
}

struct EncoderLayer {
    attention: Attention,
    feed_forward: FeedForward,
}

struct DecoderLayer {
    attention: Attention,
    cross_attention: Attention,
    feed_forward: FeedForward,
}

impl Network {
    pub fn load(config: &Config, tokenizer: &Tokenizer, weights: &dyn Weights) -> Result<Self> {
        let (width, tokens) = (config.d_model, &tokenizer.settings.order.tokens);
        let shared = weights.table(SHARED_TABLE, tokens, width)?;
        let table = |name| match weights.contains(name) {
            true => weights.table(name, tokens, width),
            false => Ok(shared.clone()),
        };
        let attention = |layer: &str, name, heads| Attention::load(weights, &format!("{layer}.{name}"), heads, config);
        let encoder_layer = |number| {
            let layer = layer_name("encoder", number);
            Ok(EncoderLayer {
                attention: attention(&layer, "self_attn", config.encoder_attention_heads)?,
                feed_forward: FeedForward::load(weights, &layer, config.encoder_ffn_dim, config)?,
            })
        };
        let decoder_layer = |number| {
            let layer = layer_name("decoder", number);
            Ok(DecoderLayer {
                attention: attention(&layer, "self_attn", config.decoder_attention_heads)?,
                cross_attention: attention(&layer, "encoder_attn", config.decoder_attention_heads)?,
                feed_forward: FeedForward::load(weights, &layer, config.decoder_ffn_dim, config)?,
            })
        };
        Ok(Self {
            encoder: Stack {
                embedding: Embedding::new(table(ENCODER_TABLE)?, weights.new_rows(), config),
                layers: (0..config.encoder_layers).map(encoder_layer).collect::<Result<_>>()?,
                norm: Norm::load(weights, "model.encoder.layer_norm", config)?,
                distances: Distances::load(config, weights, "encoder")?,
            },
            decoder: Stack {
                embedding: Embedding::new(table(DECODER_TABLE)?, weights.new_rows(), config),
                layers: (0..config.decoder_layers).map(decoder_layer).collect::<Result<_>>()?,
                norm: Norm::load(weights, "model.decoder.layer_norm", config)?,
                distances: Distances::load(config, weights, "decoder")?,
            },
            head: table(HEAD_TABLE)?,
            table_rows: tokenizer.rows.clone(),
            recent: Mutex::default(),
        })
    }

    pub fn head(&self) -> &Matrix {
        &self.head
    }

    pub fn device(&self) -> &Device {
        self.head.device()
    }

    pub fn capacity(&self) -> Capacity {
        match &self.head {
            Matrix::Int8(_) => Capacity { free_rows: Isa::best().free_rows, ..Capacity::CPU },
            Matrix::Float(table) if table.device().is_cpu() => Capacity::CPU,
            Matrix::Float(_) => Capacity::GPU,
        }
    }

    fn rows(&self, tokens: &[u32]) -> Vec<u32> {
        tokens.iter().map(|&token| self.table_rows[token as usize]).collect()
    }

    /// A row for each token of each source.
    fn encode(&self, sources: &[&[u32]], cancel: &AtomicBool) -> Result<Tensor> {
        let (mut sight, mut places) = (Sight::with(&self.encoder.distances), Vec::new());
        for source in sources {
            let slots = (places.len() as u32..).take(source.len()).collect();
            sight.views.push(View { rows: source.len(), slots, is_causal: false });
            places.extend(0..source.len());
        }
        let slots: Vec<u32> = (0..places.len() as u32).collect();
        let mut states = self.encoder.embedding.forward(&self.rows(&sources.concat()), &places)?;
        for EncoderLayer { attention, feed_forward } in &self.encoder.layers {
            check_cancel(cancel)?;
            states = attention.forward(&states, &mut attention.empty_memory(), &slots, &sight)?;
            states = feed_forward.forward(&states)?;
        }
        self.encoder.norm.forward(&states)
    }

    fn encode_or_recall(&self, sources: &[&[u32]], cancel: &AtomicBool) -> Result<Tensor> {
        // A document's batches would push out the sentence that is being typed.
        if sources.len() > RECALLED_SOURCES / 2 {
            return self.encode(sources, cancel);
        }
        let recent = || self.recent.lock().unwrap_or_else(PoisonError::into_inner);
        let key = sources.concat();
        let known = recent().iter().find(|(tokens, _)| *tokens == key).map(|(_, states)| states.clone());
        let states = known.map_or_else(|| self.encode(sources, cancel), Ok)?;
        // In training, the next call has other weights.
        if states.track_op() {
            return Ok(states);
        }
        let mut recent = recent();
        recent.retain(|(tokens, _)| *tokens != key);
        recent.push_front((key, states.clone()));
        recent.truncate(RECALLED_SOURCES);
        Ok(states)
    }
}
