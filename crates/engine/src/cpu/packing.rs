//! Rounds weights to bytes and lays them out as every kernel reads them.
//!
//! A panel holds 16 rows. It is a run of 64-byte lines, each with four neighbouring weights of each row, which is what
//! one dot-product instruction takes.

use super::floats::rounded_byte;

pub const PANEL_ROWS: usize = 16;
/// The widest kernel reads two panels at once, so rows come in multiples of this.
pub const BLOCK_ROWS: usize = 2 * PANEL_ROWS;
/// Kernels take two lines at a time, so widths come in multiples of this.
pub const STEP: usize = 8;

/// Without VNNI, x86 sums four products of a byte and a weight in 16 bits. That cannot overflow while the positive
/// weights of such a group add up to at most 128, and the negative ones too; rounding may add a half to each. A row
/// so keeps between 6 and 8 bits a weight, and usually a little over 7.
const GROUP_LIMIT: f32 = 126.0;
const GROUPS: [[usize; 4]; 2] = [[0, 1, 4, 5], [2, 3, 6, 7]];

/// A matrix on its way into a model file.
pub struct QuantizedRows {
    width: usize,
    /// Row after row, each filled up to whole steps.
    weights: Vec<i8>,
    scales: Vec<f32>,
}

impl QuantizedRows {
    pub fn new(width: usize) -> Self {
        Self { width, weights: Vec::new(), scales: Vec::new() }
    }

    /// Adds a row that is rounded already.
    pub(super) fn push(&mut self, weights: impl Iterator<Item = u8>, scale: f32) {
        self.weights.extend(weights.map(u8::cast_signed));
        self.scales.push(scale);
    }

    pub fn extend(&mut self, rows: &[f32]) {
        let mut padded = vec![0.0; self.width.next_multiple_of(STEP)];
        for row in rows.chunks_exact(self.width) {
            padded[..self.width].copy_from_slice(row);
            let groups =
                padded.as_chunks::<STEP>().0.iter().flat_map(|step| GROUPS.map(|group| group.map(|at| step[at])));
            let reach = |group: [f32; 4]| {
                let sum = |sign: f32| group.iter().map(|weight| (sign * weight).max(0.0) / GROUP_LIMIT).sum::<f32>();
                sum(1.0).max(sum(-1.0))
            };
            let scale = groups.map(reach).fold(f32::MIN_POSITIVE, f32::max);
            self.weights.extend(padded.iter().map(|weight| rounded_byte(weight / scale).cast_signed()));
            self.scales.push(scale);
        }
    }

    /// The rows in this order, as panels. A number that is no row's gives zeros.
    pub fn panels(&self, order: &[u32]) -> Vec<u8> {
        let stride = self.width.next_multiple_of(STEP);
        let mut panels = vec![0; order.len().next_multiple_of(BLOCK_ROWS) * stride];
        for (place, &number) in order.iter().enumerate() {
            for (line, four) in bytemuck::cast_slice::<_, [u8; 4]>(self.row(number)).iter().enumerate() {
                panels[offset(place, line, stride)..][..4].copy_from_slice(four);
            }
        }
        panels
    }

    /// For the rows in this order, all the scales and then all the sums of their weights.
    pub fn factors(&self, order: &[u32]) -> Vec<f32> {
        let scales = order.iter().map(|&number| self.scales.get(number as usize).copied().unwrap_or_default());
        let sums =
            order.iter().map(|&number| self.row(number).iter().map(|&weight| i32::from(weight)).sum::<i32>() as f32);
        scales.chain(sums).collect()
    }

    fn row(&self, number: u32) -> &[i8] {
        self.weights.chunks_exact(self.width.next_multiple_of(STEP)).nth(number as usize).unwrap_or_default()
    }
}

/// Where a row's four weights of one line lie.
pub fn offset(row: usize, line: usize, stride: usize) -> usize {
    row / PANEL_ROWS * PANEL_ROWS * stride + line * PANEL_ROWS * 4 + row % PANEL_ROWS * 4
}
