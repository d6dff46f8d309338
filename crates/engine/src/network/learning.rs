//! What training adds to the network: low-rank changes, new rows of the table, and gradients for the fused steps.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use candle_core::backend::BackendStorage;
use candle_core::{CpuStorage, CudaStorage, CustomOp3, Layout, MetalStorage, Shape, Storage, Tensor};

use super::matrix::{Matrix, Then};
use crate::error::Result;

/// The change `scale × up × down` to a frozen matrix.
#[derive(Clone)]
pub struct Lora {
    pub down: Tensor,
    pub up: Tensor,
    pub scale: f64,
    /// The frozen matrix turned over, which carries gradients back.
    pub transposed: Matrix,
    pub dropout: Option<Arc<Dropout>>,
}

impl Lora {
    /// One node of the graph. Built from candle's operations, it would keep six tensors and find the gradient of the
    /// frozen matrix too.
    pub fn apply(&self, matrix: &Matrix, input: &Tensor, Then { bias, relu, residual }: Then) -> Result<Tensor> {
        let (plain, down, up) = (input.detach(), self.down.detach(), (self.up.detach() * self.scale)?);
        let mask = self.dropout.as_ref().map(|dropout| dropout.mask(input.shape())).transpose()?;
        let masked = move |values: &Tensor| mask.as_ref().map_or_else(|| Ok(values.clone()), |mask| values * mask);
        let narrow = masked(&plain)?.matmul(&down.t()?)?;
        let output = matrix.apply(&plain, Then { bias, relu, residual: Some(&narrow.matmul(&up.t()?)?) })?;

        let (transposed, scale) = (self.transposed.clone(), self.scale);
        let output = with_gradient(output, [input, &self.down, &self.up], move |output, gradient| {
            let gradient = if relu { (gradient * output.sign()?)? } else { gradient.clone() };
            let narrow_gradient = gradient.matmul(&up)?;
            let through_change = masked(&narrow_gradient.matmul(&down)?)?;
            Ok([
                Some(transposed.apply(&gradient, Then { residual: Some(&through_change), ..Then::default() })?),
                Some(narrow_gradient.t()?.matmul(&masked(&plain)?)?),
                Some((gradient.t()?.matmul(&narrow)? * scale)?),
            ])
        })?;
        Ok(residual.map_or(Ok(output.clone()), |residual| residual + &output)?)
    }
}

/// Dropout masks as windows on one long random run, since drawing each anew would cost more than the products.
pub struct Dropout {
    pub run: Tensor,
    /// Set at each step, so that a resumed run draws the same masks.
    pub draws: AtomicUsize,
}

impl Dropout {
    fn mask(&self, shape: &Shape) -> candle_core::Result<Tensor> {
        let (count, draw) = (shape.elem_count(), self.draws.fetch_add(1, Ordering::Relaxed));
        let start = draw.wrapping_mul(1_000_003) % (self.run.elem_count().saturating_sub(count) + 1);
        self.run.narrow(0, start, count)?.reshape(shape)
    }
}

/// Rows of the token table that are trained.
#[derive(Clone)]
pub struct NewRows {
    pub numbers: Vec<u32>,
    pub values: Tensor,
}

impl NewRows {
    /// `old` holds the table's rows of these numbers.
    pub fn replace(&self, old: &Tensor, numbers: &[u32]) -> Result<Tensor> {
        let own = |number: &u32| self.numbers.iter().position(|own| own == number);
        let picks =
            (0..).zip(numbers).map(|(place, number)| own(number).map_or(place, |own| numbers.len() + own) as u32);
        Ok(Tensor::cat(&[old, &self.values], 0)?.index_select(&Tensor::from_iter(picks, old.device())?, 0)?)
    }
}

type Gradients = Result<[Option<Tensor>; 3]>;

/// Puts a contiguous result that was computed outside the graph into it. `backward` gets the result and its gradient,
/// and returns those of the inputs.
pub fn with_gradient(
    output: Tensor,
    [first, second, third]: [&Tensor; 3],
    backward: impl Fn(&Tensor, &Tensor) -> Gradients + Send + Sync + 'static,
) -> Result<Tensor> {
    Ok(first.apply_op3(second, third, Computed { output: Mutex::new(Some(output)), backward })?)
}

struct Computed<Backward> {
    output: Mutex<Option<Tensor>>,
    backward: Backward,
}

macro_rules! hand_over {
    ($method:ident, $storage:ty, $variant:path) => {
        fn $method(
            &self,
            _: &$storage,
            _: &Layout,
            _: &$storage,
            _: &Layout,
            _: &$storage,
            _: &Layout,
        ) -> candle_core::Result<($storage, Shape)> {
            let output = self.output.lock().ok().and_then(|mut output| output.take());
            match output.as_ref().map(Tensor::storage_and_layout).as_ref().map(|(storage, layout)| (&**storage, layout))
            {
                Some(($variant(storage), layout)) => Ok((storage.try_clone(layout)?, layout.shape().clone())),
                _ => candle_core::bail!("the result is not on the device of its inputs"),
            }
        }
    };
}

impl<Backward: Fn(&Tensor, &Tensor) -> Gradients> CustomOp3 for Computed<Backward> {
    fn name(&self) -> &'static str {
        "computed"
    }

    hand_over!(cpu_fwd, CpuStorage, Storage::Cpu);
    hand_over!(cuda_fwd, CudaStorage, Storage::Cuda);
    hand_over!(metal_fwd, MetalStorage, Storage::Metal);

    fn bwd(
        &self,
        _: &Tensor,
        _: &Tensor,
        _: &Tensor,
        output: &Tensor,
        gradient: &Tensor,
    ) -> candle_core::Result<(Option<Tensor>, Option<Tensor>, Option<Tensor>)> {
        (self.backward)(&output.detach(), &gradient.contiguous()?).map(Into::into).map_err(candle_core::Error::msg)
    }
}
