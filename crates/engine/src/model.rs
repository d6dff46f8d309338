//! A loaded model, and the bare engine: tokens in, tokens out, in batches of like length.

use std::path::Path;
use std::sync::atomic::AtomicBool;

use crate::checkpoint::Checkpoint;
use crate::config::Config;
use crate::error::{Error, Result};
use crate::model_file::ModelFile;
use crate::network::{Decoding, Network};
use crate::search::{Bounds, Hypothesis, Search};
use crate::tokenizer::{Piece, Tokenizer};
use crate::translate::{MAX_BEAMS, Options};

/// Source tokens times beams in one batch. The decoder's cache grows with this product: about 100 kB for each in
/// NLLB-600M.
const BATCH_TOKENS: usize = 3072;

pub struct Model {
    pub(crate) config: Config,
    pub(crate) tokenizer: Tokenizer,
    network: Network,
}

/// One run of the network over one sentence, or part of one.
pub struct Job {
    pub source: Vec<Piece>,
    pub bounds: Bounds,
}

impl Model {
    /// Maps a file that [`quantize`](crate::quantize) wrote.
    pub fn load(file: &Path) -> Result<Self> {
        let file = ModelFile::open(file)?;
        let config = file.config().clone();
        Ok(Self { network: Network::load(&config, &file)?, tokenizer: file.tokenizer()?, config })
    }

    /// Reads a checkpoint into memory as f32, to measure what quantizing costs.
    pub fn unquantized(checkpoint: &Path, adapter: Option<&Path>) -> Result<Self> {
        let checkpoint = Checkpoint::open(checkpoint, adapter)?;
        let network = Network::load(&checkpoint.config, &checkpoint)?;
        Ok(Self { network, config: checkpoint.config, tokenizer: checkpoint.tokenizer })
    }

    /// Translates each line whole, with no cleaning, splitting or loop guard, for comparison with other engines.
    /// `max_length` is Transformers', which counts the start token and the tag.
    pub fn translate_bare(&self, lines: &[&str], options: &Options, max_length: usize) -> Result<Vec<String>> {
        let bounds = Bounds { max_tokens: max_length.saturating_sub(2), may_be_empty: true, source_copies: None };
        let jobs = lines.iter().map(|line| Ok(Job { source: self.tokenizer.encode(line)?, bounds }));
        let mut outputs = vec![String::new(); lines.len()];
        self.run(&jobs.collect::<Result<Vec<_>>>()?, options, &AtomicBool::new(false), &mut |number, best| {
            self.tokenizer.decode(&best.tokens, std::iter::empty()).map(|text| outputs[number] = text)
        })?;
        Ok(outputs)
    }

    /// Checks the options, and returns the ids of the source and target tags.
    pub(crate) fn check(&self, options: &Options) -> Result<(u32, u32)> {
        if !(1..=MAX_BEAMS).contains(&options.beams) {
            return Err(Error::Options(format!("beams must be from 1 to {MAX_BEAMS}, not {}", options.beams)));
        }
        if options.batch == 0 {
            return Err(Error::Options("a batch must hold at least 1 sentence".into()));
        }
        Ok((self.tokenizer.tag(&options.source_tag)?, self.tokenizer.tag(&options.target_tag)?))
    }

    /// Calls `done` with each job's number and its best hypothesis, shortest jobs first.
    pub(crate) fn run(
        &self,
        jobs: &[Job],
        options: &Options,
        cancel: &AtomicBool,
        done: &mut dyn FnMut(usize, Hypothesis) -> Result<()>,
    ) -> Result<()> {
        let (source_tag, tag) = self.check(options)?;
        let (start, end) = (self.config.decoder_start_token_id, self.config.eos_token_id);
        let search = Search { beams: options.beams, tag, end, allowed: self.tokenizer.allowed() };
        let framed =
            |job: &Job| [source_tag].into_iter().chain(job.source.iter().map(|piece| piece.id)).chain([end]).collect();
        let lengths: Vec<usize> = jobs.iter().map(|job| job.source.len()).collect();
        for batch in batches(&lengths, options.batch, BATCH_TOKENS / options.beams) {
            let (sources, bounds): (Vec<Vec<u32>>, Vec<Bounds>) =
                batch.iter().map(|&number| (framed(&jobs[number]), jobs[number].bounds)).unzip();
            // Inside the pool, a step's hundreds of small parallel calls need not each wake it.
            let found = rayon::scope(|_| {
                search.run(&mut Decoding::start(&self.network, &sources, start, cancel)?, &bounds, cancel)
            })?;
            batch.into_iter().zip(found).try_for_each(|(number, best)| done(number, best))?;
        }
        Ok(())
    }
}

/// Groups items of like length, so that little is padding.
fn batches(lengths: &[usize], most_items: usize, most_tokens: usize) -> Vec<Vec<usize>> {
    let mut order: Vec<usize> = (0..lengths.len()).collect();
    order.sort_by_key(|&number| lengths[number]);
    let mut batches: Vec<Vec<usize>> = Vec::new();
    for number in order {
        match batches.last_mut() {
            Some(batch) if batch.len() < most_items && (batch.len() + 1) * lengths[number] <= most_tokens => {
                batch.push(number);
            }
            _ => batches.push(vec![number]),
        }
    }
    batches
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn batches_are_sorted_and_bounded() {
        assert_eq!(batches(&[9, 1, 50, 2, 3, 8], 3, 20), [vec![1, 3, 4], vec![5, 0], vec![2]]);
    }
}
