//! Cross-entropy over the tokens that the target's script can need, which are also all that drafting scores.

use candle_core::Tensor;
use rustc_hash::FxHashMap;

use crate::cpu;
use crate::error::Result;
use crate::network::{Matrix, NewRows, Then};

pub struct Loss {
    /// The rows that are not trained, as floats: rounded to bytes, the many small probabilities would be lost.
    frozen: Tensor,
    new_rows: Option<Tensor>,
    /// Each token's place among the frozen rows, which the new ones follow.
    columns: FxHashMap<u32, usize>,
}

impl Loss {
    /// `rows` says where each token is in the table.
    pub fn new(
        head: &Matrix,
        rows: &[u32],
        mut tokens: Vec<u32>,
        new_tokens: &[u32],
        new_rows: Option<NewRows>,
    ) -> Result<Self> {
        tokens.sort_unstable();
        tokens.dedup();
        tokens.retain(|token| !new_tokens.contains(token));
        let frozen = head.rows(&tokens.iter().map(|&token| rows[token as usize]).collect::<Vec<_>>())?;
        let columns = tokens.iter().chain(new_tokens).copied().zip(0..).collect();
        Ok(Self { frozen, new_rows: new_rows.map(|rows| rows.values), columns })
    }

    /// The summed loss, and a number in the graph that has the same gradient.
    pub fn of(&self, states: &Tensor, labels: &[u32]) -> Result<(f64, Tensor)> {
        let (plain, frozen_count) = (states.detach(), self.frozen.dim(0)?);
        let new_logits = self.new_rows.as_ref().map(|rows| states.matmul(&rows.t()?)).transpose()?;
        let frozen_logits = Matrix::Float(self.frozen.clone()).apply(&plain, Then::default())?;
        let logits: Vec<Tensor> = [frozen_logits].into_iter().chain(new_logits.iter().map(Tensor::detach)).collect();
        let mut values: Vec<f32> = Tensor::cat(&logits, 1)?.flatten_all()?.to_vec1()?;
        let mut losses = vec![0.0; labels.len()];
        cpu::for_each(values.chunks_mut(self.columns.len()).zip(labels).zip(&mut losses), |((row, label), loss)| {
            cpu::log_softmax(row);
            *loss = -f64::from(row[self.columns[label]]);
            cpu::exponentiate(row);
            row[self.columns[label]] -= 1.0;
        });
        let gradient = Tensor::from_vec(values, (labels.len(), self.columns.len()), states.device())?;
        let mut stand_in =
            (states * gradient.narrow(1, 0, frozen_count)?.contiguous()?.matmul(&self.frozen)?)?.sum_all()?;
        if let Some(logits) = new_logits {
            stand_in = (stand_in + (gradient.narrow(1, frozen_count, logits.dim(1)?)? * logits)?.sum_all()?)?;
        }
        Ok((losses.iter().sum(), stand_in))
    }
}
