//! Where a network's weights come from, and the two forms that its matrices take.

use std::ops::Range;

use candle_core::{DType, Device, Tensor};

use super::learning::{Lora, NewRows};
use crate::cpu::{Finish, Int8Matrix, Isa, with_values};
use crate::error::Result;

/// A source of named tensors: a checkpoint or a model file.
pub trait Weights {
    fn contains(&self, name: &str) -> bool;
    fn vector(&self, name: &str, length: usize) -> Result<Tensor>;
    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix>;
    /// A token table, with these tokens in its rows.
    fn table(&self, name: &str, tokens: &[u32], width: usize) -> Result<Matrix>;

    /// What training changes in a linear layer with this matrix and shape.
    fn lora(&self, _module: &str, _matrix: &Matrix, _shape: [usize; 2]) -> Result<Option<Lora>> {
        Ok(None)
    }

    fn new_rows(&self) -> Option<NewRows> {
        None
    }
}

/// Clones share their values.
#[derive(Clone)]
pub enum Matrix {
    /// On any device, and of any type. Activations stay f32.
    Float(Tensor),
    Int8(Int8Matrix),
}

/// What follows a product, in this order.
#[derive(Clone, Copy, Default)]
pub struct Then<'a> {
    pub bias: Option<&'a Tensor>,
    pub residual: Option<&'a Tensor>,
    pub relu: bool,
}

impl Matrix {
    /// `input` times the transposed matrix.
    pub fn apply(&self, input: &Tensor, Then { bias, relu, residual }: Then) -> Result<Tensor> {
        match self {
            Self::Float(matrix) => {
                let output = input.to_dtype(matrix.dtype())?.matmul(&matrix.t()?)?.to_dtype(DType::F32)?;
                let output = bias.map_or(Ok(output.clone()), |bias| output.broadcast_add(bias))?;
                let output = residual.map_or(Ok(output.clone()), |residual| residual + &output)?;
                Ok(if relu { output.relu()? } else { output })
            }
            Self::Int8(matrix) => {
                let values = with_values([Some(input), bias, residual], |[input, bias, residual]| {
                    let finish = Finish { bias, is_rectified: relu, residual };
                    matrix.multiply(Isa::best(), input.unwrap_or_default(), finish)
                })?;
                Ok(Tensor::from_vec(values, (input.dim(0)?, matrix.shape().0), &Device::Cpu)?)
            }
        }
    }

    /// These rows as f32.
    pub fn rows(&self, numbers: &[u32]) -> Result<Tensor> {
        Ok(match self {
            Self::Float(matrix) => matrix.embedding(&Tensor::new(numbers, matrix.device())?)?.to_dtype(DType::F32)?,
            Self::Int8(matrix) => {
                Tensor::from_vec(matrix.rows(numbers), (numbers.len(), matrix.shape().1), &Device::Cpu)?
            }
        })
    }

    /// Shares one group of a table's rows.
    pub fn part(&self, rows: Range<usize>) -> Result<Self> {
        Ok(match self {
            Self::Float(matrix) => Self::Float(matrix.narrow(0, rows.start, rows.len())?),
            Self::Int8(matrix) => Self::Int8(matrix.part(rows)),
        })
    }

    /// Copies a few rows.
    pub fn select(&self, numbers: &[u32]) -> Result<Self> {
        Ok(match self {
            Self::Float(matrix) => Self::Float(matrix.embedding(&Tensor::new(numbers, matrix.device())?)?),
            Self::Int8(matrix) => Self::Int8(matrix.select(numbers)),
        })
    }

    pub fn transposed(&self) -> Result<Self> {
        Ok(match self {
            Self::Float(matrix) => Self::Float(matrix.t()?),
            Self::Int8(matrix) => {
                let turned = self.rows(&(0..matrix.shape().0 as u32).collect::<Vec<_>>())?.t()?.contiguous()?;
                let rounded = |[values]: [Option<&[f32]>; 1]| {
                    Int8Matrix::from_values(values.unwrap_or_default(), matrix.shape().0)
                };
                Self::Int8(with_values([Some(&turned)], rounded)?)
            }
        })
    }

    pub fn device(&self) -> &Device {
        match self {
            Self::Float(matrix) => matrix.device(),
            Self::Int8(_) => &Device::Cpu,
        }
    }
}
