//! Attention straight from a cache of 16-bit keys and values, with no padding, gathering or mask.

use super::floats::{LANES, Lanes, exp, largest, sum};
use super::{Isa, SERIAL_VALUES, for_each, threads};
use crate::network::Sight;
use crate::t5::Distances;

/// Two vectors of bfloat16, one in the low halves and one in the high, so that unpacking needs no shuffle.
type Packed = [u32; LANES];
/// How many keys ahead the next one is asked for, since slots lie scattered.
const AHEAD: usize = 2;

/// One layer's keys and values. A slot holds those of one token.
pub struct Cache {
    heads: usize,
    units: usize,
    keys: Vec<Packed>,
    values: Vec<Packed>,
}

/// What one row of queries looks at, and how.
#[derive(Clone, Copy)]
struct Look<'a> {
    slots: &'a [u32],
    first_head: usize,
    scale: f32,
    /// With the row's own place among the slots.
    distances: Option<(&'a Distances, usize)>,
}

impl Cache {
    pub fn new(width: usize, heads: usize) -> Self {
        Self { heads, units: width / heads, keys: Vec::new(), values: Vec::new() }
    }

    /// How many packed vectors a head takes.
    fn head_size(&self) -> usize {
        self.units.div_ceil(2 * LANES)
    }

    pub fn write(&mut self, slots: &[u32], keys: &[f32], values: &[f32]) {
        let (units, width, head_size) = (self.units, self.heads * self.units, self.head_size());
        let slot_size = self.heads * head_size;
        let size = slots.iter().map(|&slot| (slot as usize + 1) * slot_size).fold(self.keys.len(), usize::max);
        let store = |(cache, rows): (&mut Vec<Packed>, &[f32])| {
            cache.resize(size, [0; LANES]);
            Isa::best().vectorised(
                #[inline(always)]
                || {
                    for (&slot, row) in slots.iter().zip(rows.chunks_exact(width)) {
                        let heads = cache[slot as usize * slot_size..][..slot_size].chunks_exact_mut(head_size);
                        for (packed, head) in heads.zip(row.chunks_exact(units)) {
                            for (packed, units) in packed.iter_mut().zip(head.chunks(2 * LANES)) {
                                *packed = pack(padded(units));
                            }
                        }
                    }
                },
            );
        };
        let both = [(&mut self.keys, keys), (&mut self.values, values)].into_iter();
        match slots.len() * width < SERIAL_VALUES {
            true => both.for_each(store),
            false => for_each(both, store),
        }
    }

    /// The views' rows follow each other and cover the queries.
    pub fn attend(&self, queries: &[f32], sight: &Sight, scale: f32) -> Vec<f32> {
        let seen: Vec<_> = sight.views.iter().flat_map(|view| (0..view.rows).map(move |row| (view, row))).collect();
        // A lone row is shared among the threads by its heads.
        let parts = (1..=threads().div_ceil(seen.len())).rfind(|&parts| self.heads.is_multiple_of(parts)).unwrap_or(1);
        let (heads, mut output) = (self.heads / parts, vec![0.0; queries.len()]);
        let shares = queries.chunks(heads * self.units).zip(output.chunks_mut(heads * self.units)).enumerate();
        for_each(shares, |(share, (query, output))| {
            let (view, row) = seen[share / parts];
            let distances = sight.distances.as_deref().map(|distances| (distances, view.place_of(row)));
            let look = Look { slots: view.seen_by(row), first_head: share % parts * heads, scale, distances };
            Isa::best().vectorised(
                #[inline(always)]
                // NLLB's heads have 64 units. A constant lets the loops over them unroll.
                || match self.head_size() {
                    4 => self.attend_row::<4>(query, look, output),
                    _ => self.attend_row::<1>(query, look, output),
                },
            );
        });
        output
    }

    /// Attention for one row, with the heads from `first_head` on. `RUN` vectors of a head fit in registers.
    #[inline(always)]
    fn attend_row<const RUN: usize>(&self, query: &[f32], look: Look, output: &mut [f32]) {
        let Look { slots, first_head, scale, distances } = look;
        let (heads, runs) = (query.len() / self.units, self.head_size() / RUN);
        let (keys, values) = (self.keys.as_chunks::<RUN>().0, self.values.as_chunks::<RUN>().0);
        let part = |slot: u32| {
            let start = (slot as usize * self.heads + first_head) * runs;
            start..start + heads * runs
        };
        // The query, and then the mixed values.
        let mut vectors = Vec::with_capacity(heads * self.head_size());
        for head in query.chunks_exact(self.units) {
            vectors.extend(head.chunks(2 * LANES).map(padded));
        }
        let vectors = vectors.as_chunks_mut::<RUN>().0;
        let mut products = vec![[0.0; LANES]; heads * runs];
        // For each slot, a score for each run.
        let mut weights = vec![0.0; heads * runs * slots.len()];
        for (place, (&slot, scores)) in slots.iter().zip(weights.chunks_exact_mut(heads * runs)).enumerate() {
            let coming = keys[part(slots[(slots.len() - 1).min(place + AHEAD)])].iter().zip(&values[part(slot)]);
            for (((product, key), query), coming) in
                products.iter_mut().zip(&keys[part(slot)]).zip(&*vectors).zip(coming)
            {
                prefetch(coming.0);
                prefetch(coming.1);
                *product = lane_products(key, query);
            }
            for (score, lanes) in scores.iter_mut().zip(&*products) {
                *score =
                    ((lanes[0] + lanes[1]) + (lanes[2] + lanes[3])) + ((lanes[4] + lanes[5]) + (lanes[6] + lanes[7]));
            }
        }

        let mut column = vec![0.0; slots.len().next_multiple_of(LANES)];
        for (head, output) in output.chunks_exact_mut(self.units).enumerate() {
            column.fill(f32::NEG_INFINITY);
            for (score, row) in column.iter_mut().zip(weights.chunks_exact(heads * runs)) {
                *score = row[head * runs..][..runs].iter().sum();
            }
            if let Some((distances, own)) = distances {
                let scores = column.iter_mut().enumerate();
                scores.for_each(|(key, score)| *score += distances.between(first_head + head, own, key) / scale);
            }
            let top = largest(&column, |score| score);
            column.iter_mut().for_each(|score| *score = exp((*score - top) * scale));
            let factor = sum(&column, |weight| weight).recip();
            for run in head * runs..(head + 1) * runs {
                let mut mixed = [[[0.0; LANES]; 2]; RUN];
                for (&slot, &weight) in slots.iter().zip(&column) {
                    add_scaled(&mut mixed, &values[part(slot).start + run], weight);
                }
                vectors[run] = mixed;
            }
            let mixed = vectors[head * runs..].as_flattened().as_flattened().as_flattened();
            output.iter_mut().zip(mixed).for_each(|(output, mixed)| *output = mixed * factor);
        }
    }
}

#[inline(always)]
fn padded(units: &[f32]) -> [Lanes; 2] {
    if let Ok(whole) = <[f32; 2 * LANES]>::try_from(units) {
        return bytemuck::cast(whole);
    }
    let mut vectors = [[0.0; LANES]; 2];
    vectors.as_flattened_mut()[..units.len()].copy_from_slice(units);
    vectors
}

/// The high value is rounded with the low one as its last bits, so it can be read without masking them off.
#[inline(always)]
fn pack([low, high]: [Lanes; 2]) -> Packed {
    let mut packed = [0; LANES];
    for lane in 0..LANES {
        let (low, high) = (low[lane].to_bits().wrapping_add(0x8000) >> 16, high[lane].to_bits());
        let size = ((high & 0x7FFF_FFFF) + 0x8000).max(low) - low;
        packed[lane] = high & 0x8000_0000 | size & 0x7FFF_0000 | low;
    }
    packed
}

#[inline(always)]
fn add_scaled<const RUN: usize>(sums: &mut [[Lanes; 2]; RUN], values: &[Packed; RUN], weight: f32) {
    for ([low, high], packed) in sums.iter_mut().zip(values) {
        for lane in 0..LANES {
            low[lane] += weight * f32::from_bits(packed[lane] << 16);
            high[lane] += weight * f32::from_bits(packed[lane]);
        }
    }
}

/// A dot product, but for adding up its lanes.
#[inline(always)]
fn lane_products<const RUN: usize>(key: &[Packed; RUN], query: &[[Lanes; 2]; RUN]) -> Lanes {
    let mut sums = [-0.0; LANES];
    for (packed, [low, high]) in key.iter().zip(query) {
        for lane in 0..LANES {
            sums[lane] += low[lane] * f32::from_bits(packed[lane] << 16) + high[lane] * f32::from_bits(packed[lane]);
        }
    }
    sums
}

#[inline(always)]
#[allow(unsafe_code, unused_variables)]
fn prefetch(vectors: &[Packed]) {
    #[cfg(target_arch = "x86_64")]
    for line in vectors.chunks(2) {
        // SAFETY: every x86-64 has the instruction, and it reads nothing.
        unsafe { std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(line.as_ptr().cast()) }
    }
}
