//! Matrices of one byte a weight and one scale a row, multiplied in place from the mapped model file.

use std::ops::Range;
use std::sync::Arc;

use super::floats::{largest, rounded_byte};
use super::packing::{BLOCK_ROWS, QuantizedRows, STEP, offset};
use super::product::{Product, Rounding};
use super::{Isa, SERIAL_VALUES, for_each, threads};

/// Rows that lie a power of two apart would compete for the same places in the cache.
const INPUT_GAP: usize = 64;
/// A share of a product is worth a thread from this many multiplications on.
const SMALLEST_SHARE: usize = 1 << 17;
/// Cores differ in speed and have other work, so a large product is cut into more shares than threads.
const LARGEST_SHARE: usize = 1 << 24;

pub type Bytes = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// Clones and parts share their values.
#[derive(Clone)]
pub struct Int8Matrix {
    panels: Bytes,
    /// All the scales, then all the sums of the rows' weights.
    factors: Arc<[f32]>,
    width: usize,
    rows: Range<usize>,
}

/// What a product does to its result while that is still in registers, in this order.
#[derive(Clone, Copy, Default)]
pub struct Finish<'a> {
    pub bias: Option<&'a [f32]>,
    pub residual: Option<&'a [f32]>,
    pub is_rectified: bool,
}

impl Int8Matrix {
    /// Takes what [`QuantizedRows`](super::QuantizedRows) made, or returns `None` if the sizes disagree.
    pub fn new(panels: Bytes, factors: Vec<f32>, width: usize) -> Option<Self> {
        let rows = factors.len() / 2;
        let is_whole = (*panels).as_ref().len() == rows.next_multiple_of(BLOCK_ROWS) * width.next_multiple_of(STEP);
        (is_whole && width > 0).then(|| Self { panels, factors: factors.into(), width, rows: 0..rows })
    }

    pub fn shape(&self) -> (usize, usize) {
        (self.rows.len(), self.width)
    }

    /// Some of the rows, of which the first must start a block.
    pub fn part(&self, rows: Range<usize>) -> Self {
        assert!(rows.start.is_multiple_of(BLOCK_ROWS) && rows.start <= rows.end && rows.end <= self.rows.len());
        Self { rows: self.rows.start + rows.start..self.rows.start + rows.end, ..self.clone() }
    }

    /// A copy of these rows.
    pub fn select(&self, numbers: &[u32]) -> Self {
        let mut panels = vec![0; numbers.len().next_multiple_of(BLOCK_ROWS) * self.stride()];
        for (place, &number) in numbers.iter().enumerate() {
            for (line, four) in self.fours(number).enumerate() {
                panels[offset(place, line, self.stride())..][..4].copy_from_slice(four);
            }
        }
        let factors = self.factors().into_iter().flat_map(|all| numbers.iter().map(|&number| all[number as usize]));
        Self { panels: Arc::new(panels), factors: factors.collect(), width: self.width, rows: 0..numbers.len() }
    }

    pub fn scales(&self) -> &[f32] {
        self.factors()[0]
    }

    pub fn unpacked(&self) -> QuantizedRows {
        let mut rows = QuantizedRows::new(self.width);
        (0..).zip(self.scales()).for_each(|(row, &scale)| rows.push(self.fours(row).flatten().copied(), scale));
        rows
    }

    /// Rounds rows of floats.
    pub fn from_values(values: &[f32], width: usize) -> Self {
        let (mut rows, all) = (QuantizedRows::new(width), (0..(values.len() / width) as u32).collect::<Vec<_>>());
        rows.extend(values);
        Self { panels: Arc::new(rows.panels(&all)), factors: rows.factors(&all).into(), width, rows: 0..all.len() }
    }

    /// These rows as floats.
    pub fn rows(&self, numbers: &[u32]) -> Vec<f32> {
        let mut values = vec![0.0; numbers.len() * self.width];
        super::for_each_row(&mut values, self.width, |place, row| {
            let scale = self.scales()[numbers[place] as usize];
            for (values, four) in row.chunks_mut(4).zip(self.fours(numbers[place])) {
                values.iter_mut().zip(four).for_each(|(value, byte)| *value = f32::from(byte.cast_signed()) * scale);
            }
        });
        values
    }

    /// Rows of input times the transposed matrix.
    #[allow(unsafe_code)]
    pub fn multiply(&self, isa: Isa, input: &[f32], finish: Finish) -> Vec<f32> {
        let (rows, outputs, stride) = (input.len() / self.width, self.rows.len(), self.stride());
        let input_stride = stride + INPUT_GAP;
        let mut bytes = vec![0; rows * input_stride];
        let (mut roundings, share) = (vec![Rounding::default(); rows], SERIAL_VALUES.div_ceil(self.width));
        let shares = input
            .chunks(share * self.width)
            .zip(bytes.chunks_mut(share * input_stride))
            .zip(roundings.chunks_mut(share));
        for_each(shares, |((input, bytes), roundings)| {
            for ((row, bytes), rounding) in input.chunks(self.width).zip(bytes.chunks_mut(input_stride)).zip(roundings)
            {
                *rounding = round_input(isa, row, bytes);
            }
        });

        let mut output = Vec::with_capacity(rows * outputs);
        let ([scales, sums], Finish { bias, is_rectified, residual }) = (self.factors(), finish);
        let product = Product {
            input: &bytes,
            input_stride,
            roundings: &roundings,
            panels: self.panels(),
            stride,
            scales,
            sums,
            bias,
            is_rectified,
            residual,
            output: output.as_mut_ptr(),
        };
        let (blocks, work) = (outputs.div_ceil(BLOCK_ROWS), rows * outputs * stride);
        let shares =
            work.div_ceil(SMALLEST_SHARE).min(work.div_ceil(LARGEST_SHARE).next_multiple_of(threads())).min(blocks);
        for_each(0..shares, |share| {
            // SAFETY: `new` checked the panels' size, the input and output were sized above, and shares do not overlap.
            unsafe { isa.multiply(&product, share * blocks / shares..(share + 1) * blocks / shares) }
        });
        // SAFETY: the shares cover every output of every row.
        unsafe { output.set_len(rows * outputs) };
        output
    }

    fn stride(&self) -> usize {
        self.width.next_multiple_of(STEP)
    }

    fn panels(&self) -> &[u8] {
        &(*self.panels).as_ref()[self.rows.start * self.stride()..]
    }

    fn factors(&self) -> [&[f32]; 2] {
        let (scales, sums) = self.factors.split_at(self.factors.len() / 2);
        [&scales[self.rows.clone()], &sums[self.rows.clone()]]
    }

    fn fours(&self, row: u32) -> impl Iterator<Item = &[u8]> {
        let (panels, stride) = (self.panels(), self.stride());
        (0..stride / 4).map(move |line| &panels[offset(row as usize, line, stride)..][..4])
    }
}

/// Spreads a row of activations over 0 to 255.
fn round_input(isa: Isa, row: &[f32], bytes: &mut [u8]) -> Rounding {
    isa.vectorised(
        #[inline(always)]
        || {
            let (below, above) = (largest(row, |value| -value).max(0.0), largest(row, |value| value).max(0.0));
            // Zero is kept exact, which can push either end out by half a step.
            let scale = ((above + below) / 253.9).max(f32::MIN_POSITIVE);
            let (inverse, zero) = (scale.recip(), (below / scale).ceil());
            bytes.iter_mut().zip(row).for_each(|(byte, value)| *byte = rounded_byte(value * inverse + zero));
            Rounding { scale, zero }
        },
    )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn the_largest_values_do_not_overflow() {
        let lone: Vec<f32> = (0..256).map(|at| f32::from(at % 8 == 0)).collect();
        let matrix = Int8Matrix::from_values(&[&[1.0; 256][..], &[-1.0; 256], &[0.0; 256], &lone].concat(), 256);
        for isa in Isa::available() {
            let product = matrix.multiply(isa, &[1.0; 256], Finish::default());
            for (sum, exact) in product.iter().zip([256.0, -256.0, 0.0, 32.0]) {
                assert!((sum - exact).abs() <= 0.02 * f32::abs(exact), "{}: {product:?}", isa.name);
            }
        }
    }

    #[test]
    fn parts_and_selections_are_the_same_rows() {
        let values: Vec<f32> = (0..70 * 12).map(|at| (at as f32).sin()).collect();
        let matrix = Int8Matrix::from_values(&values, 12);
        let product = |matrix: &Int8Matrix| matrix.multiply(Isa::best(), &values[..12], Finish::default());
        let whole = product(&matrix);
        assert_eq!(product(&matrix.part(32..67)), whole[32..67]);
        assert_eq!(product(&matrix.select(&[69, 3])), [whole[69], whole[3]]);
        assert!(matrix.rows(&[69]).iter().zip(&values[69 * 12..]).all(|(one, other)| (one - other).abs() < 0.02));
    }

    #[test]
    fn input_larger_than_the_cache_is_taken_in_passes() {
        let values: Vec<f32> = (0..101 * 4096).map(|at| (at as f32).sin()).collect();
        let matrix = Int8Matrix::from_values(&values[..70 * 4096], 4096);
        let product = |input: &[f32]| matrix.multiply(Isa::best(), input, Finish::default());
        assert_eq!(product(&values), values.chunks(4096).flat_map(product).collect::<Vec<_>>());
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 48, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default()
        })]
        #[test]
        fn a_row_is_close_to_exact_and_alike_in_any_batch_on_any_cpu(
            (width, input, weights) in (1..30_usize, 1..80_usize, 1..150_usize).prop_flat_map(|(rows, outputs, width)| {
                let values = |count| prop::collection::vec(-1.0..1.0_f32, count * width);
                (Just(width), values(rows), values(outputs))
            })
        ) {
            let (matrix, outputs) = (Int8Matrix::from_values(&weights, width), weights.len() / width);
            let finish = Finish { bias: Some(&weights[..outputs]), is_rectified: true, residual: None };
            let product = matrix.multiply(Isa::best(), &input, finish);
            for isa in Isa::available() {
                prop_assert_eq!(&matrix.multiply(isa, &input, finish), &product, "{}", isa.name);
            }
            for (row, sums) in input.chunks(width).zip(product.chunks(outputs)) {
                prop_assert_eq!(&matrix.multiply(Isa::best(), row, finish), sums);
                for ((weights, sum), bias) in weights.chunks(width).zip(sums).zip(&weights) {
                    let exact: f32 = row.iter().zip(weights).map(|(value, weight)| value * weight).sum();
                    prop_assert!((sum - (exact + bias).max(0.0)).abs() < 0.025 * (width as f32).sqrt());
                }
            }
        }
    }
}
