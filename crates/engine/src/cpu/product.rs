//! The integer matrix product, written once over the few instructions in which CPUs differ.
#![allow(unsafe_code)]

use std::ops::Range;

use super::packing::{BLOCK_ROWS, PANEL_ROWS, STEP};

const LINE: usize = 4 * PANEL_ROWS;
/// The input that stays in a core's own cache while the weights pass by.
const CACHED_INPUT_BYTES: usize = 192 << 10;
/// How far ahead in its panel a lone tile asks for weights. The CPU's own prefetcher stops at each page's end.
const STREAM_AHEAD: usize = 2048;

/// A row of input is `scale × (byte − zero)`.
#[derive(Clone, Copy, Default)]
pub struct Rounding {
    pub scale: f32,
    pub zero: f32,
}

/// Rows of input times a transposed matrix, and what is done to the result.
pub struct Product<'a> {
    pub input: &'a [u8],
    pub input_stride: usize,
    pub roundings: &'a [Rounding],
    pub panels: &'a [u8],
    /// The length of a row of weights: a multiple of `STEP`.
    pub stride: usize,
    /// One for each output.
    pub scales: &'a [f32],
    pub sums: &'a [f32],
    pub bias: Option<&'a [f32]>,
    pub is_rectified: bool,
    pub residual: Option<&'a [f32]>,
    pub output: *mut f32,
}

// SAFETY: threads write to different columns of the output, as `Simd::multiply` demands.
unsafe impl Sync for Product<'_> {}

/// A vector of 32-bit lanes. Each lane belongs to one output.
pub trait Simd {
    type Vector: Copy;
    const LANES: usize;
    /// What the instructions take away from each byte of input, since some multiply only signed bytes.
    const INPUT_SHIFT: f32 = 0.0;

    fn is_available() -> bool;

    /// Computes these blocks of outputs for every row.
    ///
    /// # Safety
    /// The instruction set is available. The panels hold these blocks, and the input a row for each rounding. The
    /// output has room for all rows and outputs, and no other thread is given the same blocks.
    unsafe fn multiply(product: &Product, blocks: Range<usize>);

    unsafe fn zero() -> Self::Vector;
    unsafe fn load(weights: *const u8) -> Self::Vector;
    /// Four bytes of input in every lane.
    unsafe fn splat(input: i32) -> Self::Vector;
    /// Adds the dot product of eight bytes of input and eight weights to each lane.
    unsafe fn dot(sums: Self::Vector, input: [Self::Vector; 2], weights: [Self::Vector; 2]) -> Self::Vector;
    #[inline(always)]
    unsafe fn prefetch(_address: *const u8) {}
}

/// The body of [`Simd::multiply`], with tiles of up to `ROWS` rows by `VECTORS` vectors held in registers.
#[inline(always)]
pub unsafe fn multiply<S: Simd, const ROWS: usize, const VECTORS: usize>(product: &Product, blocks: Range<usize>) {
    let (rows, tile_outputs) = (product.roundings.len(), VECTORS * S::LANES);
    let passes = (rows * product.stride).div_ceil(CACHED_INPUT_BYTES);
    let pass_rows = rows.div_ceil(passes).next_multiple_of(ROWS);
    let outputs = blocks.start * BLOCK_ROWS..product.scales.len().min(blocks.end * BLOCK_ROWS);
    for first_row in (0..rows).step_by(pass_rows) {
        let end_row = rows.min(first_row + pass_rows);
        let tiles = (end_row - first_row).div_ceil(ROWS);
        for output in outputs.clone().step_by(tile_outputs) {
            for (number, row) in (first_row..end_row).step_by(ROWS).enumerate() {
                // Several tiles on the same weights share the work of fetching the next ones.
                let ahead = match tiles {
                    1 => STREAM_AHEAD,
                    _ => tile_outputs * product.stride + number * PANEL_ROWS * product.stride / tiles,
                };
                let tile = Tile { row, output, ahead, ahead_step: 2 * LINE / tiles };
                macro_rules! with_rows {
                    ($($count:literal)*) => {
                        match ROWS.min(end_row - row) {
                            $($count if $count <= ROWS => unsafe { tile.run::<S, $count, VECTORS>(product) },)*
                            _ => unreachable!("no kernel has taller tiles"),
                        }
                    };
                }
                with_rows!(1 2 3 4 5 6 7 8);
            }
        }
    }
}

struct Tile {
    row: usize,
    output: usize,
    /// Where to start prefetching, from the start of each panel, and how far to go on at each step.
    ahead: usize,
    ahead_step: usize,
}

impl Tile {
    // Indexed loops over constants unroll into registers; closures would not take on the caller's instruction set.
    #[allow(clippy::needless_range_loop)]
    #[inline(always)]
    unsafe fn run<S: Simd, const ROWS: usize, const VECTORS: usize>(&self, product: &Product) {
        let Product { stride, input_stride, .. } = *product;
        unsafe {
            let mut sums = [[S::zero(); VECTORS]; ROWS];
            let mut input = product.input.as_ptr().add(self.row * input_stride);
            let mut lines = product.panels.as_ptr().add(self.output * stride);
            let mut ahead = lines.wrapping_add(self.ahead);
            for _ in 0..stride / STEP {
                let mut weights = [[S::zero(); 2]; VECTORS];
                for vector in 0..VECTORS {
                    let (panel, lane) = (vector * S::LANES / PANEL_ROWS, vector * S::LANES % PANEL_ROWS);
                    let start = panel * PANEL_ROWS * stride + 4 * lane;
                    weights[vector] = [S::load(lines.add(start)), S::load(lines.add(start + LINE))];
                    if lane == 0 {
                        S::prefetch(ahead.wrapping_add(start));
                        S::prefetch(ahead.wrapping_add(start + LINE));
                    }
                }
                for row in 0..ROWS {
                    let fours = input.add(row * input_stride).cast::<i32>();
                    let bytes = [S::splat(fours.read_unaligned()), S::splat(fours.add(1).read_unaligned())];
                    for vector in 0..VECTORS {
                        sums[row][vector] = S::dot(sums[row][vector], bytes, weights[vector]);
                    }
                }
                (input, lines, ahead) = (input.add(STEP), lines.add(2 * LINE), ahead.wrapping_add(self.ahead_step));
            }
            let mut stored = [[0; BLOCK_ROWS]; ROWS];
            for row in 0..ROWS {
                stored[row].as_mut_ptr().cast::<[S::Vector; VECTORS]>().write_unaligned(sums[row]);
            }
            let count = (VECTORS * S::LANES).min(product.scales.len() - self.output);
            for (row, sums) in stored.iter().enumerate() {
                // A constant count lets the usual case unroll.
                match count == VECTORS * S::LANES {
                    true => product.finish::<S>(self.row + row, self.output, &sums[..VECTORS * S::LANES]),
                    false => product.finish::<S>(self.row + row, self.output, &sums[..count]),
                }
            }
        }
    }
}

impl Product<'_> {
    #[inline(always)]
    unsafe fn finish<S: Simd>(&self, row: usize, output: usize, sums: &[i32]) {
        let (Rounding { scale, zero }, count) = (self.roundings[row], sums.len());
        let mut values = [0.0; BLOCK_ROWS];
        let values = &mut values[..count];
        let (scales, weight_sums) = (&self.scales[output..][..count], &self.sums[output..][..count]);
        for at in 0..count {
            let sum = match S::INPUT_SHIFT == 0.0 {
                true => sums[at],
                false => sums[at].wrapping_add((S::INPUT_SHIFT * weight_sums[at]) as i32),
            };
            values[at] = (sum as f32 - zero * weight_sums[at]) * (scale * scales[at]);
        }
        if let Some(bias) = self.bias {
            values.iter_mut().zip(&bias[output..][..count]).for_each(|(value, bias)| *value += bias);
        }
        let start = row * self.scales.len() + output;
        if let Some(residual) = self.residual {
            values.iter_mut().zip(&residual[start..][..count]).for_each(|(value, other)| *value += other);
        }
        if self.is_rectified {
            values.iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
        }
        unsafe { self.output.add(start).copy_from_nonoverlapping(values.as_ptr(), count) };
    }
}

/// For any CPU, and the measure of the others.
pub struct Plain;

impl Simd for Plain {
    type Vector = [i32; 4];
    const LANES: usize = 4;

    fn is_available() -> bool {
        true
    }

    unsafe fn multiply(product: &Product, blocks: Range<usize>) {
        unsafe { multiply::<Self, 1, 4>(product, blocks) }
    }

    #[inline(always)]
    unsafe fn zero() -> Self::Vector {
        [0; 4]
    }

    #[inline(always)]
    unsafe fn load(weights: *const u8) -> Self::Vector {
        unsafe { weights.cast::<Self::Vector>().read_unaligned() }
    }

    #[inline(always)]
    unsafe fn splat(input: i32) -> Self::Vector {
        [input; 4]
    }

    #[inline(always)]
    unsafe fn dot(mut sums: Self::Vector, input: [Self::Vector; 2], weights: [Self::Vector; 2]) -> Self::Vector {
        for (input, weights) in input.iter().zip(weights) {
            for shift in [24, 16, 8, 0] {
                for lane in 0..4 {
                    sums[lane] += ((input[lane] << shift >> 24) & 0xFF) * (weights[lane] << shift >> 24);
                }
            }
        }
        sums
    }
}
