//! Turns a checkpoint into a model file, a few megabytes at a time.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::Progress;
use crate::checkpoint::Checkpoint;
use crate::error::{Result, check_cancel};
use crate::int8::quantize_row;
use crate::model_file::{ModelInfo, TOKENIZER_SECTION, Writer, scales_section};

/// Merges the adapter into the checkpoint and writes the result to `out`, which a failure or a cancel leaves as it was.
pub fn quantize(
    checkpoint: &Path,
    adapter: Option<&Path>,
    out: &Path,
    progress: &dyn Fn(Progress),
    cancel: &AtomicBool,
) -> Result<ModelInfo> {
    let Checkpoint { config, tokenizer, tokenizer_json, weights, .. } = Checkpoint::open(checkpoint, adapter)?;
    let mut writer = Writer::create(out)?;
    writer.section(TOKENIZER_SECTION, [Ok(tokenizer_json.into_bytes())])?;

    let mut state = Progress { done: 0, total: weights.iter().map(|weight| weight.values() as u64).sum() };
    for weight in &weights {
        let chunks = weight.chunks().map(|chunk| {
            check_cancel(cancel)?;
            chunk.inspect(|values| {
                state.done += values.len() as u64;
                progress(state);
            })
        });
        if let &[_, width] = weight.shape() {
            let mut scales = Vec::new();
            let mut quantized = |values: Vec<f32>| {
                let mut bytes = Vec::with_capacity(values.len());
                scales.extend(values.chunks_exact(width).map(|row| quantize_row(row, &mut bytes)));
                bytes
            };
            writer.section(&weight.name, chunks.map(|chunk| chunk.map(&mut quantized)))?;
            writer.section(&scales_section(&weight.name), [Ok(float_bytes(scales))])?;
        } else {
            writer.section(&weight.name, chunks.map(|chunk| chunk.map(float_bytes)))?;
        }
    }
    writer.finish(config, tokenizer.tags())?;
    ModelInfo::read(out)
}

fn float_bytes(values: Vec<f32>) -> Vec<u8> {
    values.into_iter().flat_map(f32::to_le_bytes).collect()
}
