//! Chooses a GPU in the builds that can use one, and puts a model file's weights on it.

use std::panic::catch_unwind;

use candle_core::{DType, Device, Tensor};

use crate::cpu::{self, Isa};
use crate::error::Result;
use crate::network::{Matrix, Weights};

/// `cpu` keeps a GPU build off the GPU.
const OVERRIDE: &str = "HALMA_DEVICE";
/// Rows are expanded this many at a time, so that the table never lies in main memory as floats.
const CHUNK_ROWS: usize = 4096;

/// `None` if this build or this run wants no GPU.
pub fn gpu() -> Option<Result<Device>> {
    if std::env::var(OVERRIDE).is_ok_and(|device| device.eq_ignore_ascii_case("cpu")) {
        None
    } else if cfg!(feature = "cuda") {
        Some(Device::new_cuda(0).map_err(Into::into))
    } else {
        // candle panics on a Mac that has no Metal device.
        let open = || {
            catch_unwind(|| Device::new_metal(0)).unwrap_or_else(|_| Err(candle_core::Error::msg("no Metal device")))
        };
        cfg!(feature = "metal").then(|| open().map_err(Into::into))
    }
}

/// Where a model that is loaded now would run, if it fits there.
pub fn default_device() -> String {
    name(&gpu().and_then(Result::ok).unwrap_or(Device::Cpu))
}

pub fn name(device: &Device) -> String {
    match device {
        Device::Cpu => format!("CPU ({}, threads: {})", Isa::best().name, cpu::threads()),
        Device::Cuda(_) => "GPU (CUDA)".into(),
        Device::Metal(_) => "GPU (Metal)".into(),
    }
}

pub fn cpu_in_place_of_gpu(cause: &str) -> String {
    format!("{}; GPU: {}", name(&Device::Cpu), cause.lines().next().unwrap_or_default())
}

/// Quantized weights as floats on a device.
pub struct OnDevice<'a> {
    pub weights: &'a dyn Weights,
    pub device: &'a Device,
    pub dtype: DType,
}

impl OnDevice<'_> {
    fn moved(&self, matrix: &Matrix, rows: usize) -> Result<Matrix> {
        let numbers: Vec<u32> = (0..rows as u32).collect();
        let chunk = |numbers: &[u32]| Ok(matrix.rows(numbers)?.to_device(self.device)?.to_dtype(self.dtype)?);
        let chunks: Vec<Tensor> = numbers.chunks(CHUNK_ROWS).map(chunk).collect::<Result<_>>()?;
        Ok(Matrix::Float(Tensor::cat(&chunks, 0)?))
    }
}

impl Weights for OnDevice<'_> {
    fn contains(&self, name: &str) -> bool {
        self.weights.contains(name)
    }

    fn vector(&self, name: &str, length: usize) -> Result<Tensor> {
        Ok(self.weights.vector(name, length)?.to_device(self.device)?)
    }

    fn matrix(&self, name: &str, rows: usize, width: usize) -> Result<Matrix> {
        self.moved(&self.weights.matrix(name, rows, width)?, rows)
    }

    fn table(&self, name: &str, tokens: &[u32], width: usize) -> Result<Matrix> {
        self.moved(&self.weights.table(name, tokens, width)?, tokens.len())
    }
}
