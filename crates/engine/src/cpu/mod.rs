//! What a quantized network does on the CPU: integer products, attention and norms, on one pool of threads.
//!
//! Sums of integers are exact and sums of floats keep one order, so every instruction set, batch size and thread
//! count gives the same bits.

#[cfg(target_arch = "aarch64")]
mod arm;
mod attention;
mod floats;
mod isa;
mod matrix;
mod packing;
mod pool;
mod product;
#[cfg(target_arch = "x86_64")]
mod x86;

pub use attention::Cache;
use candle_core::{Storage, Tensor};
pub use floats::{exponentiate, layer_norm, layer_norm_gradient, log_softmax, root_mean_square_norm};
pub use isa::Isa;
pub use matrix::{Finish, Int8Matrix};
pub use packing::{BLOCK_ROWS, QuantizedRows};
pub use pool::{for_each, give_way, threads};

/// Handing work to another thread costs more than going through this many values.
const SERIAL_VALUES: usize = 1 << 13;

/// Calls `work` with the number and the values of each row.
fn for_each_row<T: Send>(values: &mut [T], width: usize, work: impl Fn(usize, &mut [T]) + Sync) {
    let rows = SERIAL_VALUES.div_ceil(width);
    for_each(values.chunks_mut(rows * width).enumerate(), |(share, values)| {
        (share * rows..).zip(values.chunks_mut(width)).for_each(|(number, row)| work(number, row));
    });
}

/// Lends tensors' values without copying them.
pub fn with_values<const COUNT: usize, T>(
    tensors: [Option<&Tensor>; COUNT],
    read: impl FnOnce([Option<&[f32]>; COUNT]) -> T,
) -> candle_core::Result<T> {
    let locked = tensors.map(|tensor| tensor.map(Tensor::storage_and_layout));
    let mut values = [None; COUNT];
    for (values, (storage, layout)) in
        values.iter_mut().zip(&locked).filter_map(|(values, locked)| Some((values, locked.as_ref()?)))
    {
        let (Storage::Cpu(storage), Some((start, end))) = (&**storage, layout.contiguous_offsets()) else {
            candle_core::bail!("expected a contiguous tensor on the CPU, not {layout:?}")
        };
        *values = Some(&storage.as_slice()?[start..end]);
    }
    Ok(read(values))
}
