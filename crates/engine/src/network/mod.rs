//! NLLB's network (M2M100): a pre-norm encoder and decoder, written once for float and quantized weights.

mod decoding;
mod layers;

use std::sync::atomic::AtomicBool;

use candle_core::{Module, Tensor};
use candle_nn::LayerNorm;
pub use decoding::Decoding;
use layers::{Attention, Embedding, FeedForward, load_norm};
pub use layers::{Matrix, Weights};

use crate::config::{Config, DECODER_TABLE, ENCODER_TABLE, HEAD_TABLE, SHARED_TABLE, layer_name};
use crate::error::{Result, check_cancel};

pub struct Network {
    encoder: Stack<EncoderLayer>,
    decoder: Stack<DecoderLayer>,
    head: Matrix,
    padding: u32,
}

struct Stack<Layer> {
    embedding: Embedding,
    layers: Vec<Layer>,
    norm: LayerNorm,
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

/// The encoder's output for a batch of sources, padded to one length.
struct Encoded {
    states: Tensor,
    /// Added to attention scores to hide the padding: [sentence, 1, 1, token].
    mask: Tensor,
}

impl Network {
    pub fn load(config: &Config, weights: &dyn Weights) -> Result<Self> {
        let width = config.d_model;
        let shared = weights.matrix(SHARED_TABLE, config.vocab_size, width)?;
        let table = |name| match weights.contains(name) {
            true => weights.matrix(name, config.vocab_size, width),
            false => Ok(shared.clone()),
        };
        let attention = |layer: &str, name, heads| Attention::load(weights, &format!("{layer}.{name}"), width, heads);
        let encoder_layer = |number| {
            let layer = layer_name("encoder", number);
            Ok(EncoderLayer {
                attention: attention(&layer, "self_attn", config.encoder_attention_heads)?,
                feed_forward: FeedForward::load(weights, &layer, width, config.encoder_ffn_dim)?,
            })
        };
        let decoder_layer = |number| {
            let layer = layer_name("decoder", number);
            Ok(DecoderLayer {
                attention: attention(&layer, "self_attn", config.decoder_attention_heads)?,
                cross_attention: attention(&layer, "encoder_attn", config.decoder_attention_heads)?,
                feed_forward: FeedForward::load(weights, &layer, width, config.decoder_ffn_dim)?,
            })
        };
        Ok(Self {
            encoder: Stack {
                embedding: Embedding::new(table(ENCODER_TABLE)?, config),
                layers: (0..config.encoder_layers).map(encoder_layer).collect::<Result<_>>()?,
                norm: load_norm(weights, "model.encoder.layer_norm", width)?,
            },
            decoder: Stack {
                embedding: Embedding::new(table(DECODER_TABLE)?, config),
                layers: (0..config.decoder_layers).map(decoder_layer).collect::<Result<_>>()?,
                norm: load_norm(weights, "model.decoder.layer_norm", width)?,
            },
            head: table(HEAD_TABLE)?,
            padding: config.pad_token_id,
        })
    }

    fn encode(&self, sources: &[Vec<u32>], cancel: &AtomicBool) -> Result<Encoded> {
        let length = sources.iter().map(Vec::len).max().unwrap_or_default();
        let places = || sources.iter().flat_map(|source| (0..length).map(|place| source.get(place).copied()));
        let tokens: Vec<u32> = places().map(|token| token.unwrap_or(self.padding)).collect();
        let mut states = self.encoder.embedding.forward(&tokens, 0, length)?;
        let mask = places().map(|token| if token.is_some() { 0.0 } else { f32::NEG_INFINITY }).collect();
        let mask = Tensor::from_vec(mask, (sources.len(), 1, 1, length), states.device())?;
        for EncoderLayer { attention, feed_forward } in &self.encoder.layers {
            check_cancel(cancel)?;
            states = attention.forward(&states, Some(&mask), |normal| attention.keys_values(normal, sources.len()))?;
            states = feed_forward.forward(&states)?;
        }
        Ok(Encoded { states: self.encoder.norm.forward(&states)?, mask })
    }
}
