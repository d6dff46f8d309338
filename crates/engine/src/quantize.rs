//! Turns a checkpoint into a model file, one matrix at a time.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::Progress;
use crate::checkpoint::Checkpoint;
use crate::config::TABLES;
use crate::cpu::QuantizedRows;
use crate::error::{Result, check_cancel};
use crate::model_file::{ModelInfo, Writer};

/// Merges the adapter into the checkpoint and writes the result to `out`, which a failure or a cancel leaves as it was.
///
/// With an adapter, a model file can stand in for the checkpoint.
pub fn quantize(
    checkpoint: &Path,
    adapter: Option<&Path>,
    out: &Path,
    progress: &dyn Fn(Progress),
    cancel: &AtomicBool,
) -> Result<ModelInfo> {
    if let Some(adapter) = adapter.filter(|_| checkpoint.is_file()) {
        return crate::adapt::adapt(checkpoint, adapter, out, progress, cancel).and_then(|()| ModelInfo::read(out));
    }
    let Checkpoint { config, tokenizer, weights, .. } = Checkpoint::open(checkpoint, adapter)?;
    let mut writer = Writer::create(out)?;
    writer.tokenizer(&tokenizer)?;

    let mut state = Progress { done: 0, total: weights.iter().map(|weight| weight.values() as u64).sum() };
    for weight in &weights {
        let mut chunks = weight.chunks().map(|chunk| {
            check_cancel(cancel)?;
            chunk.inspect(|values| {
                state.done += values.len() as u64;
                progress(state);
            })
        });
        let &[count, width] = weight.shape() else {
            writer.numbers(&weight.name, &chunks.collect::<Result<Vec<_>>>()?.concat())?;
            continue;
        };
        let mut rows = QuantizedRows::new(width);
        chunks.try_for_each(|chunk| chunk.map(|values| rows.extend(&values)))?;
        match TABLES.contains(&weight.name.as_str()) {
            true => writer.matrix(&weight.name, &rows, &tokenizer.settings.order.tokens)?,
            false => writer.matrix(&weight.name, &rows, &(0..count as u32).collect::<Vec<_>>())?,
        }
    }
    writer.finish(config, tokenizer.tags())?;
    ModelInfo::read(out)
}
