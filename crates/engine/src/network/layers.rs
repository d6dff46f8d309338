//! The parts that encoder and decoder are made of. Activations are matrices with a row for each token.

use std::sync::OnceLock;

use candle_core::{Device, Tensor};
use candle_nn::ops;

use super::learning::{Lora, NewRows, with_gradient};
use super::matrix::{Matrix, Then, Weights};
use super::memory::{Memory, Sight};
use crate::config::Config;
use crate::cpu::{self, Cache, with_values};
use crate::error::Result;

const NORM_EPSILON: f32 = 1e-5;

/// A token's row of the table, plus in NLLB the sinusoid of its position.
pub struct Embedding {
    table: Matrix,
    new_rows: Option<NewRows>,
    scale: f64,
    frequencies: Vec<f32>,
    first_position: usize,
    signals: Vec<OnceLock<Vec<f32>>>,
}

impl Embedding {
    pub fn new(table: Matrix, new_rows: Option<NewRows>, config: &Config) -> Self {
        let half = config.d_model / 2;
        let decay = (-(10_000_f64.ln()) / (half - 1) as f64) as f32;
        Self {
            table,
            new_rows,
            scale: if config.scale_embedding { (config.d_model as f64).sqrt() } else { 1.0 },
            frequencies: (0..half).filter(|_| config.t5.is_none()).map(|unit| (unit as f32 * decay).exp()).collect(),
            first_position: config.pad_token_id as usize + 1,
            signals: vec![OnceLock::new(); config.max_position_embeddings],
        }
    }

    /// Takes each token's row in the table, and how many tokens come before it.
    pub fn forward(&self, rows: &[u32], places: &[usize]) -> Result<Tensor> {
        if self.frequencies.is_empty() {
            return self.table.rows(rows);
        }
        let mut signals = Vec::with_capacity(places.len() * 2 * self.frequencies.len());
        for &place in places {
            match self.signals.get(place) {
                Some(signal) => signals.extend_from_slice(signal.get_or_init(|| self.signal(place))),
                None => signals.extend(self.signal(place)),
            }
        }
        let old = self.table.rows(rows)?;
        let rows = (self.new_rows.as_ref().map_or(Ok(old.clone()), |new| new.replace(&old, rows))? * self.scale)?;
        Ok((Tensor::from_vec(signals, rows.shape(), rows.device())? + rows)?)
    }

    fn signal(&self, place: usize) -> Vec<f32> {
        let angles = self.frequencies.iter().map(|frequency| (self.first_position + place) as f32 * frequency);
        angles.clone().map(f32::sin).chain(angles.map(f32::cos)).collect()
    }
}

pub enum Norm {
    Layer {
        weight: Tensor,
        bias: Tensor,
    },
    /// T5's, which neither centres nor shifts.
    RootMeanSquare {
        weight: Tensor,
        epsilon: f32,
    },
}

impl Norm {
    pub fn load(weights: &dyn Weights, name: &str, config: &Config) -> Result<Self> {
        let part = |part| weights.vector(&format!("{name}.{part}"), config.d_model);
        let Some(t5) = &config.t5 else { return Ok(Self::Layer { weight: part("weight")?, bias: part("bias")? }) };
        let is_scaled = t5.scales_output && name == "model.decoder.layer_norm";
        let scale = if is_scaled { (config.d_model as f64).sqrt().recip() } else { 1.0 };
        Ok(Self::RootMeanSquare { weight: (part("weight")? * scale)?, epsilon: t5.epsilon })
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        let (weight, bias) = match self {
            Self::Layer { weight, bias } => (weight, bias),
            Self::RootMeanSquare { weight, epsilon } if input.device().is_cpu() => {
                let values = with_values([Some(input), Some(weight)], |[input, weight]| {
                    cpu::root_mean_square_norm(input.unwrap_or_default(), weight.unwrap_or_default(), *epsilon)
                })?;
                return Ok(Tensor::from_vec(values, input.shape(), &Device::Cpu)?);
            }
            Self::RootMeanSquare { weight, epsilon } => return Ok(ops::rms_norm(input, weight, *epsilon)?),
        };
        if !input.device().is_cpu() {
            // The fused norm drops gradients.
            let norm = if input.track_op() { ops::layer_norm_slow } else { ops::layer_norm };
            return Ok(norm(input, weight, bias, NORM_EPSILON)?);
        }
        let output = on_cpu(cpu::layer_norm, [input, weight, bias])?;
        if !input.track_op() {
            return Ok(output);
        }
        let (plain, own_weight) = (input.detach(), weight.clone());
        with_gradient(output, [input, weight, bias], move |_, gradient| {
            Ok([Some(on_cpu(cpu::layer_norm_gradient, [&plain, &own_weight, gradient])?), None, None])
        })
    }
}

type NormKernel = fn(&[f32], &[f32], &[f32], f32) -> Vec<f32>;

fn on_cpu(kernel: NormKernel, tensors: [&Tensor; 3]) -> Result<Tensor> {
    let values = with_values(tensors.map(Some), |values| {
        let [input, weight, other] = values.map(Option::unwrap_or_default);
        kernel(input, weight, other, NORM_EPSILON)
    })?;
    Ok(Tensor::from_vec(values, tensors[0].shape(), &Device::Cpu)?)
}

struct Linear {
    matrix: Matrix,
    bias: Option<Tensor>,
    lora: Option<Lora>,
}

impl Linear {
    fn load(weights: &dyn Weights, name: &str, [outputs, inputs]: [usize; 2], config: &Config) -> Result<Self> {
        let matrix = weights.matrix(&format!("{name}.weight"), outputs, inputs)?;
        let bias = config.t5.is_none().then(|| weights.vector(&format!("{name}.bias"), outputs)).transpose()?;
        Ok(Self { lora: weights.lora(name, &matrix, [outputs, inputs])?, matrix, bias })
    }

    fn forward(&self, input: &Tensor, then: Then) -> Result<Tensor> {
        let then = Then { bias: self.bias.as_ref(), ..then };
        self.lora.as_ref().map_or_else(|| self.matrix.apply(input, then), |lora| lora.apply(&self.matrix, input, then))
    }
}

/// The feed-forward block, with its norm and its residual.
pub struct FeedForward {
    norm: Norm,
    up: Linear,
    gate: Option<Linear>,
    down: Linear,
}

impl FeedForward {
    pub fn load(weights: &dyn Weights, layer: &str, inner: usize, config: &Config) -> Result<Self> {
        let (width, linear) =
            (config.d_model, |name, shape| Linear::load(weights, &format!("{layer}.{name}"), shape, config));
        Ok(Self {
            // Despite its name, this norm comes first.
            norm: Norm::load(weights, &format!("{layer}.final_layer_norm"), config)?,
            up: linear("fc1", [inner, width])?,
            gate: config.is_gated().then(|| linear("gate", [inner, width])).transpose()?,
            down: linear("fc2", [width, inner])?,
        })
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        let normal = self.norm.forward(input)?;
        let mut inner = self.up.forward(&normal, Then { relu: self.gate.is_none(), ..Then::default() })?;
        if let Some(gate) = &self.gate {
            inner = (gate.forward(&normal, Then::default())?.gelu()? * inner)?;
        }
        self.down.forward(&inner, Then { residual: Some(input), ..Then::default() })
    }
}

/// An attention block, with its norm and its residual.
pub struct Attention {
    norm: Norm,
    query: Linear,
    key: Linear,
    value: Linear,
    out: Linear,
    heads: usize,
    /// Of the scores.
    scale: f32,
}

impl Attention {
    pub fn load(weights: &dyn Weights, name: &str, heads: usize, config: &Config) -> Result<Self> {
        let (width, inner) = (config.d_model, config.attention_width());
        let projection = |part, shape| Linear::load(weights, &format!("{name}.{part}_proj"), shape, config);
        Ok(Self {
            norm: Norm::load(weights, &format!("{name}_layer_norm"), config)?,
            query: projection("q", [inner, width])?,
            key: projection("k", [inner, width])?,
            value: projection("v", [inner, width])?,
            out: projection("out", [width, inner])?,
            heads,
            scale: if config.t5.is_some() { 1.0 } else { ((inner / heads) as f32).sqrt().recip() },
        })
    }

    pub fn empty_memory(&self) -> Memory {
        match &self.key.matrix {
            Matrix::Int8(matrix) if self.key.lora.is_none() => Memory::Packed(Cache::new(matrix.shape().0, self.heads)),
            _ => Memory::Float { heads: self.heads, tensors: None },
        }
    }

    /// Puts the keys and values of these states into these slots.
    pub fn remember(&self, states: &Tensor, memory: &mut Memory, slots: &[u32]) -> Result<()> {
        memory.write(slots, self.key.forward(states, Then::default())?, self.value.forward(states, Then::default())?)
    }

    /// Self-attention: the input goes into these slots before it looks.
    pub fn forward(&self, input: &Tensor, memory: &mut Memory, slots: &[u32], sight: &Sight) -> Result<Tensor> {
        let normal = self.norm.forward(input)?;
        self.remember(&normal, memory, slots)?;
        self.look(input, &normal, memory, sight)
    }

    pub fn cross(&self, input: &Tensor, memory: &Memory, sight: &Sight) -> Result<Tensor> {
        self.look(input, &self.norm.forward(input)?, memory, sight)
    }

    fn look(&self, input: &Tensor, normal: &Tensor, memory: &Memory, sight: &Sight) -> Result<Tensor> {
        let mixed = memory.attend(&self.query.forward(normal, Then::default())?, sight, self.scale)?;
        self.out.forward(&mixed, Then { residual: Some(input), ..Then::default() })
    }
}
