//! The decoder at work on sentences that come and go, with what it remembers from step to step.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use candle_core::{Device, Tensor};

use super::Network;
use super::matrix::{Matrix, Then};
use super::memory::{Memory, Sight, View};
use crate::cpu::{self, with_values};
use crate::error::{Error, Result, check_cancel};
use crate::search::{Decoder, Feed, Opening, Slot};

pub struct Decoding<'a> {
    network: &'a Network,
    cancel: &'a AtomicBool,
    /// The parts of the output table that every sentence uses.
    head: Vec<Matrix>,
    /// One for each layer. Sources and targets share its slots.
    memories: Vec<Memory>,
    /// Every slot made so far. One that nobody else holds is free.
    slots: Vec<Slot>,
}

/// An encoded sentence, which all its beams share.
pub struct Source {
    slots: Vec<Slot>,
    /// The rows of the output table that only this sentence may use.
    extra_head: Option<Matrix>,
}

impl<'a> Decoding<'a> {
    /// Scores only these rows of the output table, and each sentence's extra tokens after them.
    pub fn new(network: &'a Network, head_rows: &[Range<usize>], cancel: &'a AtomicBool) -> Result<Self> {
        let head = head_rows.iter().map(|rows| network.head.part(rows.clone())).collect::<Result<_>>()?;
        let memories = network.decoder.layers.iter().map(|layer| layer.attention.empty_memory()).collect();
        Ok(Self { network, cancel, head, memories, slots: Vec::new() })
    }

    /// The decoder's output for each token but the first of each of these whole inputs.
    pub fn follow(&mut self, sources: &[&[u32]], inputs: Vec<Vec<u32>>) -> Result<Tensor> {
        let sources =
            self.encode(&sources.iter().map(|source| Opening { source, extra_tokens: &[] }).collect::<Vec<_>>())?;
        let mut pasts = vec![Vec::new(); sources.len()];
        let feeds = sources.iter().zip(&mut pasts).zip(inputs);
        let feeds = feeds.map(|((source, past), tokens)| Feed { source, past, scored: tokens.len() - 1, tokens });
        self.advance(&mut feeds.collect::<Vec<_>>())
    }

    fn take_slots(&mut self, count: usize) -> Vec<Slot> {
        let free = self.slots.iter().filter(|slot| Arc::strong_count(slot) == 1);
        let mut taken: Vec<Slot> = free.take(count).cloned().collect();
        while taken.len() < count {
            self.slots.push(Arc::new(self.slots.len() as u32));
            taken.extend(self.slots.last().cloned());
        }
        taken
    }

    fn encode(&mut self, openings: &[Opening]) -> Result<Vec<Source>> {
        let network = self.network;
        let sources: Vec<&[u32]> = openings.iter().map(|opening| opening.source).collect();
        let states = network.encode_or_recall(&sources, self.cancel)?;
        let slots = self.take_slots(states.dim(0)?);
        for (layer, memory) in network.decoder.layers.iter().zip(&mut self.memories) {
            check_cancel(self.cancel)?;
            layer.cross_attention.remember(&states, memory, &numbers(&slots))?;
        }
        let mut slots = slots.into_iter();
        let source = |Opening { source, extra_tokens }: &Opening| {
            let extra_head = (!extra_tokens.is_empty()).then(|| network.head.select(&network.rows(extra_tokens)));
            Ok(Source { slots: slots.by_ref().take(source.len()).collect(), extra_head: extra_head.transpose()? })
        };
        openings.iter().map(source).collect()
    }

    /// The decoder's output for the tokens that are to be scored.
    fn advance(&mut self, feeds: &mut [Feed<Source>]) -> Result<Tensor> {
        let slots = self.take_slots(feeds.iter().map(|feed| feed.tokens.len()).sum());
        let (mut own, mut cross, mut last_source) =
            (Sight::with(&self.network.decoder.distances), Sight::default(), None);
        let (mut tokens, mut places, mut scored) = (Vec::new(), Vec::new(), Vec::new());
        for feed in feeds {
            let (rows, end) = (feed.tokens.len(), tokens.len() + feed.tokens.len());
            places.extend((feed.past.len()..).take(rows));
            feed.past.extend_from_slice(&slots[tokens.len()..end]);
            tokens.extend_from_slice(&feed.tokens);
            scored.extend((end - feed.scored..end).map(|row| row as u32));
            own.views.push(View { rows, slots: numbers(feed.past), is_causal: true });
            let is_same_source = last_source.replace(feed.source).is_some_and(|last| std::ptr::eq(last, feed.source));
            match cross.views.last_mut().filter(|_| is_same_source) {
                Some(view) => view.rows += rows,
                None => cross.views.push(View { rows, slots: numbers(&feed.source.slots), is_causal: false }),
            }
        }
        let (decoder, slots) = (&self.network.decoder, numbers(&slots));
        let mut states = decoder.embedding.forward(&self.network.rows(&tokens), &places)?;
        for (layer, memory) in decoder.layers.iter().zip(&mut self.memories) {
            check_cancel(self.cancel)?;
            states = layer.attention.forward(&states, memory, &slots, &own)?;
            states = layer.cross_attention.cross(&states, memory, &cross)?;
            states = layer.feed_forward.forward(&states)?;
        }
        if scored.len() < tokens.len() {
            states = states.embedding(&Tensor::new(scored, states.device())?)?;
        }
        decoder.norm.forward(&states)
    }

    fn score(&self, states: &Tensor, feeds: &[Feed<Source>]) -> Result<Vec<Vec<f32>>> {
        let logits =
            |head: &Matrix, states: &Tensor| Ok(head.apply(states, Then::default())?.to_device(&Device::Cpu)?);
        let shared: Vec<Tensor> = self.head.iter().map(|part| logits(part, states)).collect::<Result<_>>()?;
        let mut extras: Vec<Option<Tensor>> = Vec::new();
        for feed in feeds {
            let own_states = states.narrow(0, extras.len(), feed.scored)?;
            let own = feed.source.extra_head.as_ref().map(|head| logits(head, &own_states)).transpose()?;
            for row in 0..feed.scored {
                extras.push(own.as_ref().map(|own| own.get(row)).transpose()?);
            }
        }
        let mut rows = Vec::with_capacity(extras.len());
        for (row, extra) in extras.into_iter().enumerate() {
            let parts = shared.iter().map(|part| part.get(row)).chain(extra.map(Ok)).collect::<Result<Vec<_>, _>>()?;
            let mut values = Vec::with_capacity(parts.iter().map(Tensor::elem_count).sum());
            for part in &parts {
                with_values([Some(part)], |[part]| values.extend_from_slice(part.unwrap_or_default()))?;
            }
            rows.push(values);
        }
        cpu::for_each(rows.iter_mut(), |row| cpu::log_softmax(row));
        // An overflow spreads over its whole row. As an error, it sends the work to the CPU.
        if !states.device().is_cpu() && rows.iter().any(|row| row.first().is_some_and(|score| score.is_nan())) {
            return Err(Error::Run("a score overflowed".into()));
        }
        Ok(rows)
    }
}

impl Decoder for Decoding<'_> {
    type Source = Source;

    fn open(&mut self, openings: &[Opening]) -> Result<Vec<Source>> {
        self.encode(openings)
    }

    fn step(&mut self, feeds: &mut [Feed<Source>]) -> Result<Vec<Vec<f32>>> {
        let states = self.advance(feeds)?;
        self.score(&states, feeds)
    }
}

fn numbers(slots: &[Slot]) -> Vec<u32> {
    slots.iter().map(|slot| **slot).collect()
}
