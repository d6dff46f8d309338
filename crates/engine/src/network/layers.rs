//! The parts that encoder and decoder are made of. Activations are matrices with a row for each token.

use std::sync::Arc;

use candle_core::{Module, Tensor};
use candle_nn::LayerNorm;
use candle_nn::ops::softmax_last_dim;

use crate::config::Config;
use crate::error::Result;
use crate::int8::Int8Matrix;

const NORM_EPSILON: f64 = 1e-5;

/// A source of named tensors: a checkpoint or a model file.
pub trait Weights {
    fn contains(&self, name: &str) -> bool;
    fn vector(&self, name: &str, length: usize) -> Result<Tensor>;
    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix>;
}

/// The one place where a float and a quantized network differ. Clones share their values.
#[derive(Clone)]
pub enum Matrix {
    Float(Tensor),
    Int8(Arc<Int8Matrix>),
}

impl Matrix {
    /// `input` times the transposed matrix.
    pub fn apply(&self, input: &Tensor) -> Result<Tensor> {
        Ok(match self {
            Self::Float(matrix) => input.matmul(&matrix.t()?)?,
            Self::Int8(matrix) => input.contiguous()?.apply_op1_no_bwd(matrix.as_ref())?,
        })
    }

    fn rows(&self, numbers: &[u32]) -> Result<Tensor> {
        Ok(match self {
            Self::Float(matrix) => matrix.embedding(&Tensor::new(numbers, matrix.device())?)?,
            Self::Int8(matrix) => matrix.rows(numbers)?,
        })
    }
}

/// A token's row of the table, plus the sinusoid of its position.
pub struct Embedding {
    table: Matrix,
    scale: f64,
    frequencies: Vec<f32>,
    first_position: usize,
}

impl Embedding {
    pub fn new(table: Matrix, config: &Config) -> Self {
        let half = config.d_model / 2;
        let decay = (-(10_000_f64.ln()) / (half - 1) as f64) as f32;
        Self {
            table,
            scale: if config.scale_embedding { (config.d_model as f64).sqrt() } else { 1.0 },
            frequencies: (0..half).map(|unit| (unit as f32 * decay).exp()).collect(),
            first_position: config.pad_token_id as usize + 1,
        }
    }

    /// Embeds sequences of `length` tokens that each follow `start` earlier ones.
    pub fn forward(&self, tokens: &[u32], start: usize, length: usize) -> Result<Tensor> {
        let width = 2 * self.frequencies.len();
        let mut signal = Vec::with_capacity(length * width);
        for position in (self.first_position + start..).take(length) {
            let angles = self.frequencies.iter().map(|frequency| position as f32 * frequency);
            signal.extend(angles.clone().map(f32::sin).chain(angles.map(f32::cos)));
        }
        let rows = (self.table.rows(tokens)? * self.scale)?.reshape(((), length, width))?;
        Ok(rows.broadcast_add(&Tensor::from_vec(signal, (length, width), rows.device())?)?.flatten_to(1)?)
    }
}

pub fn load_norm(weights: &dyn Weights, name: &str, width: usize) -> Result<LayerNorm> {
    let part = |part| weights.vector(&format!("{name}.{part}"), width);
    Ok(LayerNorm::new(part("weight")?, part("bias")?, NORM_EPSILON))
}

struct Linear {
    matrix: Matrix,
    bias: Tensor,
}

impl Linear {
    fn load(weights: &dyn Weights, name: &str, outputs: usize, inputs: usize) -> Result<Self> {
        Ok(Self {
            matrix: weights.matrix(&format!("{name}.weight"), outputs, inputs)?,
            bias: weights.vector(&format!("{name}.bias"), outputs)?,
        })
    }

    fn forward(&self, input: &Tensor) -> Result<Tensor> {
        Ok(self.matrix.apply(input)?.broadcast_add(&self.bias)?)
    }
}

/// The feed-forward block, with its norm and its residual.
pub struct FeedForward {
    norm: LayerNorm,
    up: Linear,
    down: Linear,
}

impl FeedForward {
    pub fn load(weights: &dyn Weights, layer: &str, width: usize, inner: usize) -> Result<Self> {
        Ok(Self {
            // Despite its name, this norm comes first.
            norm: load_norm(weights, &format!("{layer}.final_layer_norm"), width)?,
            up: Linear::load(weights, &format!("{layer}.fc1"), inner, width)?,
            down: Linear::load(weights, &format!("{layer}.fc2"), width, inner)?,
        })
    }

    pub fn forward(&self, input: &Tensor) -> Result<Tensor> {
        let inner = self.up.forward(&self.norm.forward(input)?)?.relu()?;
        Ok((input + self.down.forward(&inner)?)?)
    }
}

/// What attention looks at. Both tensors are [sequence, head, token, unit].
#[derive(Clone)]
pub struct KeysValues {
    pub keys: Tensor,
    pub values: Tensor,
}

impl KeysValues {
    pub fn map(&self, change: impl Fn(&Tensor) -> candle_core::Result<Tensor>) -> Result<Self> {
        Ok(Self { keys: change(&self.keys)?, values: change(&self.values)? })
    }
}

/// An attention block, with its norm and its residual.
pub struct Attention {
    norm: LayerNorm,
    query: Linear,
    key: Linear,
    value: Linear,
    out: Linear,
    heads: usize,
}

impl Attention {
    pub fn load(weights: &dyn Weights, name: &str, width: usize, heads: usize) -> Result<Self> {
        let projection = |part| Linear::load(weights, &format!("{name}.{part}_proj"), width, width);
        Ok(Self {
            norm: load_norm(weights, &format!("{name}_layer_norm"), width)?,
            query: projection("q")?,
            key: projection("k")?,
            value: projection("v")?,
            out: projection("out")?,
            heads,
        })
    }

    pub fn keys_values(&self, input: &Tensor, sequences: usize) -> Result<KeysValues> {
        Ok(KeysValues {
            keys: self.split_heads(&self.key.forward(input)?, sequences)?,
            values: self.split_heads(&self.value.forward(input)?, sequences)?,
        })
    }

    /// `context` gets the normalised input and says what to look at. Each of its sequences serves an equal run of
    /// input rows: the tokens of a source, or the beams of a sentence.
    pub fn forward(
        &self,
        input: &Tensor,
        mask: Option<&Tensor>,
        context: impl FnOnce(&Tensor) -> Result<KeysValues>,
    ) -> Result<Tensor> {
        let normal = self.norm.forward(input)?;
        let KeysValues { keys, values } = context(&normal)?;
        let (sequences, _, _, units) = keys.dims4()?;
        let queries = (self.query.forward(&normal)? / (units as f64).sqrt())?;
        let mut scores = self.split_heads(&queries, sequences)?.matmul(&keys.t()?)?;
        if let Some(mask) = mask {
            scores = scores.broadcast_add(mask)?;
        }
        let mixed = softmax_last_dim(&scores)?.matmul(&values)?.transpose(1, 2)?.reshape(input.shape())?;
        Ok((input + self.out.forward(&mixed)?)?)
    }

    fn split_heads(&self, rows: &Tensor, sequences: usize) -> Result<Tensor> {
        let units = rows.dim(1)? / self.heads;
        Ok(rows.reshape((sequences, (), self.heads, units))?.transpose(1, 2)?.contiguous()?)
    }
}
