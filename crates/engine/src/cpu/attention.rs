//! Attention straight from a cache of 16-bit keys and values, with no padding, gathering or mask.

use rayon::prelude::*;

use super::floats::{LANES, Lanes, exp, largest, sum};
use super::{Isa, threads};
use crate::network::View;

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
        let store = |cache: &mut Vec<Packed>, rows: &[f32]| {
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
        match slots.len() * width < super::SERIAL_VALUES {
            true => (store(&mut self.keys, keys), store(&mut self.values, values)),
            false => rayon::join(|| store(&mut self.keys, keys), || store(&mut self.values, values)),
        };
    }

    /// The views' rows follow each other and cover the queries.
    pub fn attend(&self, queries: &[f32], views: &[View]) -> Vec<f32> {
        let seen: Vec<&[u32]> = views.iter().flat_map(|view| (0..view.rows).map(|row| view.seen_by(row))).collect();
        // A lone row is shared among the threads by its heads.
        let parts = (1..=threads().div_ceil(seen.len())).rfind(|&parts| self.heads.is_multiple_of(parts)).unwrap_or(1);
        let (heads, mut output) = (self.heads / parts, vec![0.0; queries.len()]);
        let shares = queries.par_chunks(heads * self.units).zip(output.par_chunks_mut(heads * self.units)).enumerate();
        shares.for_each_init(Scratch::default, |scratch, (share, (query, output))| {
            let (slots, first_head) = (seen[share / parts], share % parts * heads);
            Isa::best().vectorised(
                #[inline(always)]
                // NLLB's heads have 64 units. A constant lets the loops over them unroll.
                || match self.head_size() {
                    4 => self.attend_row(4, query, slots, first_head, scratch, output),
                    size => self.attend_row(size, query, slots, first_head, scratch, output),
                },
            );
        });
        output
    }

    #[inline(always)]
    fn attend_row(
        &self,
        head_size: usize,
        query: &[f32],
        slots: &[u32],
        first_head: usize,
        scratch: &mut Scratch,
        output: &mut [f32],
    ) {
        let (Scratch { vectors, weights }, heads) = (scratch, query.len() / self.units);
        let part = |slot: u32| {
            let start = (slot as usize * self.heads + first_head) * head_size;
            start..start + heads * head_size
        };
        vectors.clear();
        vectors.extend(query.chunks_exact(self.units).flat_map(|head| head.chunks(2 * LANES)).map(padded));
        weights.resize(heads * slots.len(), 0.0);
        for (place, &slot) in slots.iter().enumerate() {
            prefetch(
                slots
                    .get(place + AHEAD)
                    .map_or_else(|| &self.values[part(slots[slots.len() - 1 - place])], |&slot| &self.keys[part(slot)]),
            );
            let keys = self.keys[part(slot)].chunks_exact(head_size);
            for (head, (key, query)) in keys.zip(vectors.chunks_exact(head_size)).enumerate() {
                weights[head * slots.len() + place] = dot(key, query);
            }
        }

        let scale = (self.units as f32).sqrt().recip();
        for scores in weights.chunks_exact_mut(slots.len()) {
            let top = largest(scores, |score| score);
            scores.iter_mut().for_each(|score| *score = exp((*score - top) * scale));
            let factor = sum(scores, |weight| weight).recip();
            scores.iter_mut().for_each(|weight| *weight *= factor);
        }

        vectors.fill([[0.0; LANES]; 2]);
        for (place, &slot) in slots.iter().enumerate() {
            prefetch(slots.get(place + AHEAD).map_or(&[], |&slot| &self.values[part(slot)]));
            let values = self.values[part(slot)].chunks_exact(head_size);
            for (head, (value, mixed)) in values.zip(vectors.chunks_exact_mut(head_size)).enumerate() {
                let weight = weights[head * slots.len() + place];
                for (mixed, &packed) in mixed.iter_mut().zip(value) {
                    *mixed = add_scaled(*mixed, unpack(packed), weight);
                }
            }
        }
        for (output, mixed) in output.chunks_exact_mut(self.units).zip(vectors.chunks_exact(head_size)) {
            output.copy_from_slice(&mixed.as_flattened().as_flattened()[..self.units]);
        }
    }
}

#[derive(Default)]
struct Scratch {
    /// The query, and then the mixed values.
    vectors: Vec<[Lanes; 2]>,
    /// For each head, a weight for each slot.
    weights: Vec<f32>,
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

#[inline(always)]
fn pack([low, high]: [Lanes; 2]) -> Packed {
    let rounded = |value: f32| value.to_bits().wrapping_add(0x8000);
    std::array::from_fn(|lane| rounded(low[lane]) >> 16 | rounded(high[lane]) & 0xFFFF_0000)
}

#[inline(always)]
fn unpack(packed: Packed) -> [Lanes; 2] {
    [packed.map(|pair| f32::from_bits(pair << 16)), packed.map(|pair| f32::from_bits(pair & 0xFFFF_0000))]
}

#[inline(always)]
fn add_scaled(mut sums: [Lanes; 2], values: [Lanes; 2], weight: f32) -> [Lanes; 2] {
    sums.as_flattened_mut().iter_mut().zip(values.as_flattened()).for_each(|(sum, value)| *sum += weight * value);
    sums
}

#[inline(always)]
fn dot(key: &[Packed], query: &[[Lanes; 2]]) -> f32 {
    let mut sums = [0.0; LANES];
    for (&packed, query) in key.iter().zip(query) {
        let [low, high] = unpack(packed);
        for lane in 0..LANES {
            sums[lane] += low[lane] * query[0][lane] + high[lane] * query[1][lane];
        }
    }
    ((sums[0] + sums[4]) + (sums[2] + sums[6])) + ((sums[1] + sums[5]) + (sums[3] + sums[7]))
}

#[inline(always)]
#[allow(unsafe_code, unused_variables)]
fn prefetch(vectors: &[Packed]) {
    #[cfg(target_arch = "x86_64")]
    for line in vectors.chunks(2) {
        // SAFETY: every x86-64 has the instruction, and it reads nothing.
        unsafe { std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(line.as_ptr().cast()) }
    }
}
