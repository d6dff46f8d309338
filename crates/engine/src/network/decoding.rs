//! The decoder at work on a batch, with what it remembers from step to step.

use std::sync::atomic::AtomicBool;

use candle_core::{Module, Tensor};

use super::layers::KeysValues;
use super::{Encoded, Network};
use crate::error::{Result, check_cancel};
use crate::search::Decoder;

/// The cache grows by this many tokens at a time, so that most steps write in place.
const CACHE_GROWTH: usize = 8;

pub struct Decoding<'a> {
    network: &'a Network,
    /// For each layer, the sources as cross-attention sees them: one copy for all the beams of a sentence.
    sources: Vec<KeysValues>,
    mask: Tensor,
    caches: Vec<Cache>,
    /// How many tokens each row has been given.
    length: usize,
}

impl<'a> Decoding<'a> {
    /// Encodes the sources and feeds the start token, which leaves a row for each that awaits its language tag.
    pub fn start(network: &'a Network, sources: &[Vec<u32>], start_token: u32, cancel: &AtomicBool) -> Result<Self> {
        let Encoded { states, mask } = network.encode(sources, cancel)?;
        let layers = &network.decoder.layers;
        let seen = layers.iter().map(|layer| {
            check_cancel(cancel)?;
            layer.cross_attention.keys_values(&states, sources.len())
        });
        let caches = layers.iter().map(|_| Cache::default()).collect();
        let mut decoding = Self { network, sources: seen.collect::<Result<_>>()?, mask, caches, length: 0 };
        decoding.advance(&vec![start_token; sources.len()])?;
        Ok(decoding)
    }

    fn advance(&mut self, tokens: &[u32]) -> Result<Tensor> {
        let decoder = &self.network.decoder;
        let mut states = decoder.embedding.forward(tokens, self.length, 1)?;
        for ((layer, cache), sources) in decoder.layers.iter().zip(&mut self.caches).zip(&self.sources) {
            states = layer.attention.forward(&states, None, |normal| {
                cache.append(&layer.attention.keys_values(normal, tokens.len())?, self.length)
            })?;
            states = layer.cross_attention.forward(&states, Some(&self.mask), |_| Ok(sources.clone()))?;
            states = layer.feed_forward.forward(&states)?;
        }
        self.length += 1;
        Ok(decoder.norm.forward(&states)?)
    }
}

impl Decoder for Decoding<'_> {
    fn step(&mut self, tokens: &[u32]) -> Result<Tensor> {
        let states = self.advance(tokens)?;
        self.network.head.apply(&states)
    }

    fn keep(&mut self, sentences: &[u32], rows: &[u32]) -> Result<()> {
        self.mask = select(&self.mask, sentences)?;
        for sources in &mut self.sources {
            *sources = sources.map(|tensor| select(tensor, sentences))?;
        }
        for cached in self.caches.iter_mut().filter_map(|cache| cache.0.as_mut()) {
            *cached = cached.map(|tensor| select(tensor, rows))?;
        }
        Ok(())
    }
}

/// Picks along the first dimension, without copying when nothing moves.
fn select(tensor: &Tensor, chosen: &[u32]) -> candle_core::Result<Tensor> {
    if chosen.iter().copied().eq(0..tensor.dim(0)? as u32) {
        return Ok(tensor.clone());
    }
    tensor.index_select(&Tensor::new(chosen, tensor.device())?, 0)
}

/// One layer's keys and values for the tokens so far, with room for a few more.
#[derive(Default)]
struct Cache(Option<KeysValues>);

impl Cache {
    /// Stores one token of each row after `length` others, and returns them all.
    fn append(&mut self, new: &KeysValues, length: usize) -> Result<KeysValues> {
        let mut cached = self.0.take().unwrap_or_else(|| new.clone());
        if length == 0 || length == cached.keys.dim(2)? {
            cached = cached.map(|tensor| tensor.pad_with_zeros(2, 0, CACHE_GROWTH)?.contiguous())?;
        }
        cached.keys.slice_set(&new.keys, 2, length)?;
        cached.values.slice_set(&new.values, 2, length)?;
        self.0.insert(cached).map(|tensor| tensor.narrow(2, 0, length + 1))
    }
}
