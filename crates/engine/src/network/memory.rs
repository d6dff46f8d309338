//! What attention looks at. Tokens' keys and values lie in numbered slots, and each run of queries lists its slots.
//!
//! So sentences of any length share a batch, beams share their common past, and nothing is moved when beams change
//! places, a sentence leaves or a guess is taken back.

use std::sync::{Arc, OnceLock};

use candle_core::{D, Device, Tensor};
use candle_nn::ops::softmax_last_dim;

use super::learning::with_gradient;
use crate::cpu::{Cache, with_values};
use crate::error::Result;
use crate::t5::Distances;

/// What a run of query rows sees.
pub struct View {
    pub rows: usize,
    pub slots: Vec<u32>,
    /// The rows are the tokens of the last slots, and none sees those after it.
    pub is_causal: bool,
}

impl View {
    /// In self-attention, where among the slots a row's own token is.
    pub fn place_of(&self, row: usize) -> usize {
        (self.slots.len() + row).saturating_sub(self.rows)
    }

    pub fn seen_by(&self, row: usize) -> &[u32] {
        if self.is_causal { &self.slots[..self.slots.len() + row + 1 - self.rows] } else { &self.slots }
    }
}

/// The views of all rows, which every layer shares.
#[derive(Default)]
pub struct Sight {
    pub views: Vec<View>,
    pub distances: Option<Arc<Distances>>,
    padded: OnceLock<Padded>,
}

impl Sight {
    pub fn with(distances: &Option<Arc<Distances>>) -> Self {
        Self { distances: distances.clone(), ..Self::default() }
    }
}

/// One layer's slots.
pub enum Memory {
    /// Keys and values as [slot, unit], on any device.
    Float {
        heads: usize,
        tensors: Option<[Tensor; 2]>,
    },
    Packed(Cache),
}

impl Memory {
    pub fn write(&mut self, slots: &[u32], keys: Tensor, values: Tensor) -> Result<()> {
        match self {
            Self::Packed(cache) => with_values([Some(&keys), Some(&values)], |[keys, values]| {
                cache.write(slots, keys.unwrap_or_default(), values.unwrap_or_default());
            })?,
            Self::Float { tensors: tensors @ None, .. } if slots.iter().copied().eq(0..slots.len() as u32) => {
                *tensors = Some([keys, values]);
            }
            // Writing in place would drop the gradients.
            Self::Float { tensors: Some([old_keys, old_values]), .. } if keys.track_op() => {
                assert!(
                    slots.iter().copied().eq((old_keys.dim(0)? as u32..).take(slots.len())),
                    "training frees no slot"
                );
                (*old_keys, *old_values) =
                    (Tensor::cat(&[&*old_keys, &keys], 0)?, Tensor::cat(&[&*old_values, &values], 0)?);
            }
            Self::Float { tensors, .. } => {
                let needed = slots.iter().max().map_or(0, |&last| last as usize + 1);
                let places =
                    Tensor::new(slots, keys.device())?.unsqueeze(1)?.broadcast_as(keys.shape())?.contiguous()?;
                let mut stored =
                    tensors.take().map_or_else(|| Ok([keys.zeros_like()?, keys.zeros_like()?]), Result::<_>::Ok)?;
                for (stored, new) in stored.iter_mut().zip([keys, values]) {
                    if stored.dim(0)? < needed {
                        *stored = stored.pad_with_zeros(0, 0, needed + needed / 2 - stored.dim(0)?)?;
                    }
                    stored.scatter_set(&places, &new, 0)?;
                }
                *tensors = Some(stored);
            }
        }
        Ok(())
    }

    pub fn attend(&self, queries: &Tensor, sight: &Sight, scale: f32) -> Result<Tensor> {
        match self {
            Self::Packed(cache) => {
                let mixed =
                    with_values([Some(queries)], |[queries]| cache.attend(queries.unwrap_or_default(), sight, scale))?;
                Ok(Tensor::from_vec(mixed, queries.shape(), &Device::Cpu)?)
            }
            Self::Float { heads, tensors } => {
                let [keys, values] = tensors.as_ref().expect("slots are written before they are read");
                if sight.padded.get().is_none() {
                    _ = sight.padded.set(Padded::new(sight, *heads, queries.device())?);
                }
                sight.padded.wait().attend(queries, keys, values, *heads, scale.into())
            }
        }
    }
}

/// The views as one batch of equal shapes. The indices count heads of rows, so one gather also puts heads first.
struct Padded {
    /// [view, head, row]
    queries: Tensor,
    /// [view, head, slot]
    slots: Tensor,
    /// [view, 1 or head, row, slot], added to the scores.
    mask: Tensor,
    /// [row, head], into `queries`.
    outputs: Tensor,
}

impl Padded {
    fn new(Sight { views, distances, .. }: &Sight, heads: usize, device: &Device) -> candle_core::Result<Self> {
        let height = views.iter().map(|view| view.rows).max().unwrap_or_default();
        let length = views.iter().map(|view| view.slots.len()).max().unwrap_or_default();
        let (mut queries, mut slots, mut mask, mut outputs) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut first_row, mask_heads) = (0, if distances.is_some() { heads } else { 1 });
        for (number, view) in views.iter().enumerate() {
            // Padding repeats the last row or slot.
            let rows = (0..height).map(|row| row.min(view.rows - 1));
            for head in 0..heads {
                queries.extend(rows.clone().map(|row| ((first_row + row) * heads + head) as u32));
                let seen = (0..length).map(|place| view.slots[place.min(view.slots.len() - 1)]);
                slots.extend(seen.map(|slot| slot * heads as u32 + head as u32));
            }
            for (head, row) in (0..mask_heads).flat_map(|head| rows.clone().map(move |row| (head, row))) {
                let added = |key| distances.as_ref().map_or(0.0, |its| its.between(head, view.place_of(row), key));
                mask.extend(
                    (0..length).map(|key| if key < view.seen_by(row).len() { added(key) } else { f32::NEG_INFINITY }),
                );
            }
            outputs.extend(
                (0..view.rows)
                    .flat_map(|row| (0..heads).map(move |head| ((number * heads + head) * height + row) as u32)),
            );
            first_row += view.rows;
        }
        Ok(Self {
            queries: Tensor::new(queries, device)?,
            slots: Tensor::new(slots, device)?,
            mask: Tensor::from_vec(mask, (views.len(), mask_heads, height, length), device)?,
            outputs: Tensor::new(outputs, device)?,
        })
    }

    fn attend(&self, queries: &Tensor, keys: &Tensor, values: &Tensor, heads: usize, scale: f64) -> Result<Tensor> {
        let (views, units) = (self.mask.dim(0)?, queries.dim(1)? / heads);
        let gather = |rows: &Tensor, chosen| gathered(&rows.reshape(((), units))?, chosen);
        let by_head = |rows, chosen| Result::<_>::Ok(gather(rows, chosen)?.reshape((views, heads, (), units))?);
        let scores = by_head(queries, &self.queries)?.matmul(&by_head(keys, &self.slots)?.t()?)?;
        let mut weights = softmax_last_dim(&(scores.detach() * scale)?.broadcast_add(&self.mask)?)?;
        if scores.track_op() {
            weights = with_gradient(weights, [&scores; 3], move |weights, gradient| {
                let centred = gradient.broadcast_sub(&(gradient * weights)?.sum_keepdim(D::Minus1)?)?;
                Ok([Some(((centred * weights)? * scale)?), None, None])
            })?;
        }
        Ok(gather(&weights.matmul(&by_head(values, &self.slots)?)?, &self.outputs)?.reshape(queries.shape())?)
    }
}

/// In training a row is repeated only as padding, which has no gradient. So the way back is a gather too, where
/// candle's own adds row by row, even on a GPU.
fn gathered(rows: &Tensor, chosen: &Tensor) -> Result<Tensor> {
    let output = rows.detach().index_select(chosen, 0)?;
    if !rows.track_op() {
        return Ok(output);
    }
    // Candle gives zeros for this index.
    let mut firsts = vec![u32::MAX; rows.dim(0)?];
    for (place, row) in chosen.to_vec1::<u32>()?.into_iter().enumerate().rev() {
        firsts[row as usize] = place as u32;
    }
    let firsts = Tensor::new(firsts, rows.device())?;
    with_gradient(output, [rows; 3], move |_, gradient| Ok([Some(gradient.index_select(&firsts, 0)?), None, None]))
}
