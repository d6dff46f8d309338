//! Merges an adapter into a model file, for those who have no checkpoint.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::Progress;
use crate::checkpoint::Adapter;
use crate::config::TABLES;
use crate::cpu::QuantizedRows;
use crate::error::{Result, check_cancel};
use crate::model_file::{ModelFile, Writer};
use crate::network::Weights;
use crate::random::Random;

pub fn adapt(base: &Path, adapter: &Path, out: &Path, progress: &dyn Fn(Progress), cancel: &AtomicBool) -> Result<()> {
    let (base, mut adapter) = (ModelFile::open(base)?, Adapter::open(adapter)?);
    adapter.check_base(&base.info().digest)?;
    // The new file gets checksums of its own, which would hide damage to the old one.
    base.verify()?;
    let (config, mut tokenizer) = (base.config().clone(), base.tokenizer()?);
    let (table_rows, mut old_rows) = (tokenizer.settings.order.tokens.len(), tokenizer.rows.clone());
    adapter.rename_tokens(&mut tokenizer)?;
    tokenizer.reorder(&config);
    let mut writer = Writer::create(out)?;
    writer.tokenizer(&tokenizer)?;

    let new_rows = adapter.take_new_rows(&config)?;
    for (place, &token) in new_rows.tokens.iter().enumerate() {
        old_rows[token as usize] = (table_rows + place) as u32;
    }
    let order =
        tokenizer.settings.order.tokens.iter().map(|&token| old_rows.get(token as usize).copied().unwrap_or(token));
    for name in TABLES.into_iter().filter(|name| base.contains(name)) {
        let mut rows = base.int8(name, table_rows, config.d_model)?.unpacked();
        rows.extend(&new_rows.values);
        writer.matrix(name, &rows, &order.clone().collect::<Vec<_>>())?;
    }

    let (tensors, mut random) = (config.tensors(), Random::new(0));
    for (done, (name, shape)) in (1..).zip(&tensors) {
        check_cancel(cancel)?;
        if let [count, width] = shape[..] {
            let (matrix, all) = (base.int8(name, count, width)?, (0..count as u32).collect::<Vec<_>>());
            let mut rows = QuantizedRows::new(width);
            match adapter.take_low_rank(name, shape)? {
                None => rows = matrix.unpacked(),
                Some(change) => {
                    let mut values = matrix.rows(&all);
                    // The weights lie on the grid, so without this noise a change of under half a step would be lost.
                    for (row, step) in values.chunks_mut(width).zip(matrix.scales()) {
                        row.iter_mut().for_each(|value| *value += (random.fraction() - 0.5) * step);
                    }
                    change.add_to(name, &mut values, 0)?;
                    rows.extend(&values);
                }
            }
            writer.matrix(name, &rows, &all)?;
        } else {
            writer.numbers(name, &base.vector(name, shape[0])?.to_vec1::<f32>()?)?;
        }
        progress(Progress { done, total: tensors.len() as u64 });
    }
    adapter.finish()?;
    writer.finish(config, tokenizer.tags())
}
