//! Matrices of one byte a weight and one scale a row, multiplied in place from the mapped model file.

use candle_core::{CpuStorage, CustomOp1, Device, Layout, Shape, Tensor};
use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions, QuantParams};
use rten_tensor::NdTensorView;

use crate::model_file::Mapped;

/// Weights keep 7 bits. Without VNNI, x86 adds pairs of u8 × i8 products in 16 bits, which 8 would overflow; with 7
/// the product is exact, and so the same, on every CPU.
const LARGEST_WEIGHT: f32 = 63.0;

pub struct Int8Matrix {
    weights: Mapped,
    scales: Vec<f32>,
    width: usize,
}

/// Appends a row's weights as bytes and returns the scale that restores them.
pub fn quantize_row(row: &[f32], out: &mut Vec<u8>) -> f32 {
    let scale = step(row.iter().fold(0.0, |largest, value| value.abs().max(largest)), LARGEST_WEIGHT);
    out.extend(row.iter().map(|value| rounded_byte(value / scale)));
    scale
}

/// Spreads a row of activations over 0 to 255, and returns its scale and the byte that stands for zero.
fn quantize_input(row: &[f32], out: &mut [u8]) -> (f32, u8) {
    let (low, high) = row.iter().fold((0.0, 0.0), |(low, high), value| (value.min(low), value.max(high)));
    let scale = step(high - low, 255.0);
    let (inverse, zero) = (scale.recip(), (-low / scale).round());
    out.iter_mut().zip(row).for_each(|(byte, value)| *byte = rounded_byte((value * inverse + zero).clamp(0.0, 255.0)));
    (scale, zero as u8)
}

fn step(range: f32, steps: f32) -> f32 {
    (range / steps).max(f32::MIN_POSITIVE)
}

/// The low byte of the nearest integer. Adding 1.5 × 2²³ leaves it in the mantissa, and unlike `round` it vectorises
/// on every x86-64.
fn rounded_byte(value: f32) -> u8 {
    (value + 12_582_912.0).to_bits() as u8
}

impl Int8Matrix {
    /// `weights` holds `width` bytes for each scale.
    pub fn new(weights: Mapped, scales: Vec<f32>, width: usize) -> Self {
        Self { weights, scales, width }
    }

    fn weights(&self) -> &[i8] {
        bytemuck::cast_slice(&self.weights)
    }

    pub fn rows(&self, numbers: &[u32]) -> candle_core::Result<Tensor> {
        let mut values = Vec::with_capacity(numbers.len() * self.width);
        for number in numbers.iter().map(|&number| number as usize) {
            let Some(scale) = self.scales.get(number) else { candle_core::bail!("the table has no row {number}") };
            let row = &self.weights()[number * self.width..][..self.width];
            values.extend(row.iter().map(|&weight| f32::from(weight) * scale));
        }
        Tensor::from_vec(values, (numbers.len(), self.width), &Device::Cpu)
    }
}

/// Rows of input times the transposed matrix.
impl CustomOp1 for Int8Matrix {
    fn name(&self) -> &'static str {
        "int8-matmul"
    }

    fn cpu_fwd(&self, storage: &CpuStorage, layout: &Layout) -> candle_core::Result<(CpuStorage, Shape)> {
        let (rows, width) = layout.shape().dims2()?;
        let Some((start, end)) = layout.contiguous_offsets().filter(|_| width == self.width) else {
            candle_core::bail!("int8-matmul needs contiguous rows of {}, not {layout:?}", self.width)
        };
        let product = multiply(&storage.as_slice()?[start..end], self.weights(), &self.scales)?;
        Ok((CpuStorage::F32(product), (rows, self.scales.len()).into()))
    }
}

fn multiply(input: &[f32], weights: &[i8], weight_scales: &[f32]) -> candle_core::Result<Vec<f32>> {
    let (outputs, width) = (weight_scales.len(), weights.len() / weight_scales.len());
    let rows = input.len() / width;
    let mut bytes = vec![0; input.len()];
    let (scales, zeros): (Vec<f32>, Vec<u8>) =
        input.par_chunks(width).zip(bytes.par_chunks_mut(width)).map(|(row, out)| quantize_input(row, out)).unzip();

    // The integer sums become floats where they are: the head's output is too large to hold twice.
    let mut product = vec![0.0_f32; rows * outputs];
    let weights = NdTensorView::from_data([outputs, width], weights);
    GemmExecutor::<u8, i8, i32>::new()
        .gemm(
            bytemuck::cast_slice_mut(&mut product),
            GemmInputA::Unpacked(NdTensorView::from_data([rows, width], &bytes[..])),
            GemmInputB::Unpacked(weights.transposed()),
            GemmOptions { a_quant: Some(QuantParams { zero_point: &zeros }), ..GemmOptions::default() },
        )
        .map_err(candle_core::Error::msg)?;
    product.par_chunks_mut(outputs).zip(scales).for_each(|(row, scale)| {
        for (value, weight_scale) in row.iter_mut().zip(weight_scales) {
            *value = value.to_bits().cast_signed() as f32 * scale * weight_scale;
        }
    });
    Ok(product)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn quantized(matrix: &[f32], width: usize) -> (Vec<i8>, Vec<f32>) {
        let mut bytes = Vec::new();
        let scales = matrix.chunks(width).map(|row| quantize_row(row, &mut bytes)).collect();
        (bytemuck::cast_slice(&bytes).to_vec(), scales)
    }

    #[test]
    fn the_largest_values_do_not_saturate() {
        let (weights, scales) = quantized(&[[1.0; 256], [-1.0; 256], [0.0; 256]].concat(), 256);
        for rows in [1, 5] {
            let product = multiply(&vec![1.0; 256 * rows], &weights, &scales).unwrap();
            assert_eq!(product.iter().map(|sum| sum.round()).collect::<Vec<_>>(), [256.0, -256.0, 0.0].repeat(rows));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
        })]
        #[test]
        fn a_row_is_close_to_exact_and_alike_in_any_batch(
            (width, input, matrix) in (1..70_usize, 1..80_usize, 1..150_usize).prop_flat_map(|(rows, outputs, width)| {
                let values = |count| prop::collection::vec(-1.0..1.0_f32, count * width);
                (Just(width), values(rows), values(outputs))
            })
        ) {
            let (weights, scales) = quantized(&matrix, width);
            let product = multiply(&input, &weights, &scales).unwrap();
            for (row, sums) in input.chunks(width).zip(product.chunks(scales.len())) {
                prop_assert_eq!(&multiply(row, &weights, &scales).unwrap(), sums);
                for (weights, sum) in matrix.chunks(width).zip(sums) {
                    let exact: f32 = row.iter().zip(weights).map(|(value, weight)| value * weight).sum();
                    prop_assert!((exact - sum).abs() < 0.02 * (width as f32).sqrt());
                }
            }
        }
    }
}
