//! Trains a LoRA adapter on a quantized model, through the same network code that drafts.

mod intake;
mod loss;
mod parameters;
mod recipe;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use candle_core::{DType, Device, Tensor};
pub use intake::Intake;
use intake::add_tokens;
use loss::Loss;
use parameters::{Gradients, Parameters, Trainable};
pub use recipe::Recipe;

use crate::checkpoint::{Adapter, Origin};
use crate::clean::clean;
use crate::config::{Config, SHARED_TABLE};
use crate::device::{self, OnDevice};
use crate::error::{Error, Result, check_cancel};
use crate::model_file::ModelFile;
use crate::network::{Decoding, Dropout, Network, Weights};
use crate::random::Random;
use crate::tokenizer::{Tokenizer, ids};

/// A longer source or target is left out.
pub const LONGEST_EXAMPLE: usize = 256;
#[derive(Clone, Copy)]
pub struct Pair<'a> {
    pub source_tag: &'a str,
    pub source: &'a str,
    pub target_tag: &'a str,
    pub target: &'a str,
}

#[derive(Clone, Copy)]
pub struct Setup<'a> {
    pub pairs: &'a [Pair<'a>],
    /// For each tag that the model may lack, the tag of a related language to start it from.
    pub related_tags: &'a BTreeMap<String, String>,
    /// An adapter of the same model to go on from.
    pub start: Option<&'a Path>,
    pub recipe: &'a Recipe,
}

/// Both with their tag and end.
struct Example {
    source: Vec<u32>,
    target: Vec<u32>,
}

pub struct Trainer {
    network: Network,
    loss: Loss,
    parameters: Parameters,
    dropout: Option<Arc<Dropout>>,
    examples: Vec<Example>,
    start_token: u32,
    origin: Origin,
    recipe: Recipe,
    intake: Intake,
}

impl Trainer {
    /// Takes a file that [`quantize`](crate::quantize) wrote. A GPU that cannot hold the model is not used.
    pub fn new(model: &Path, setup: Setup) -> Result<Self> {
        let file = ModelFile::open(model)?;
        if file.config().t5.is_some() {
            return Err(Error::Options("only NLLB models are trained here; train T5 with the round's train.py".into()));
        }
        let on = |weights: &dyn Weights| {
            Self::with(weights, file.config(), file.tokenizer()?, file.info().digest, true, setup)
        };
        let Some(gpu) = device::gpu() else { return on(&file) };
        // In f16, small gradients would become zero.
        gpu.and_then(|device| on(&OnDevice { weights: &file, device: &device, dtype: DType::F32 })).or_else(|cause| {
            let mut trainer = on(&file)?;
            trainer.intake.device = device::cpu_in_place_of_gpu(&cause.to_string());
            Ok(trainer)
        })
    }

    fn with(
        base: &dyn Weights,
        config: &Config,
        mut tokenizer: Tokenizer,
        digest: String,
        keeps_to_script: bool,
        setup: Setup,
    ) -> Result<Self> {
        let Setup { pairs, recipe, .. } = setup;
        recipe.check()?;
        let mut start = setup.start.map(Adapter::open).transpose()?.unwrap_or_default();
        start.check_base(&digest)?;
        start.rename_tokens(&mut tokenizer)?;
        let mut origin =
            Origin { base: digest, tokens: start.origin().map(|origin| origin.tokens.clone()).unwrap_or_default() };
        let (kin, mut intake) = add_tokens(&mut tokenizer, &mut origin, setup)?;

        let table = base.table(SHARED_TABLE, &tokenizer.settings.order.tokens, config.d_model)?;
        let (device, earlier) = (table.device(), start.take_new_rows(config)?);
        let first_row = |&token: &u32| {
            let like = kin.get(&token).copied().unwrap_or(token);
            match earlier.tokens.iter().position(|&own| own == like) {
                Some(place) => Ok(Tensor::from_slice(
                    &earlier.values[place * config.d_model..][..config.d_model],
                    (1, config.d_model),
                    device,
                )?),
                None => table.rows(&[tokenizer.rows[like as usize]]),
            }
        };
        let dropout = (recipe.dropout > 0.0).then(|| dropout(config, recipe, device)).transpose()?;
        let mut weights =
            Trainable { base, recipe, dropout, new_rows: None, start: start.into(), parameters: Default::default() };
        let new_tokens: Vec<u32> = origin.tokens.keys().copied().collect();
        if !new_tokens.is_empty() {
            let rows = Tensor::cat(&new_tokens.iter().map(first_row).collect::<Result<Vec<_>>>()?, 0)?;
            weights.add_rows(new_tokens.iter().map(|&token| tokenizer.rows[token as usize]).collect(), &rows)?;
        }
        let network = Network::load(config, &tokenizer, &weights)?;
        let Trainable { dropout, new_rows, start, parameters, .. } = weights;
        start.into_inner().finish()?;

        let framed = |tag: &str, text: &str| -> Result<Vec<u32>> {
            Ok([&[tokenizer.tag(tag)?][..], &ids(&tokenizer.encode(&clean(text))?), &[config.eos_token_id]].concat())
        };
        let example = |pair: &Pair| {
            Ok(Example { source: framed(pair.source_tag, pair.source)?, target: framed(pair.target_tag, pair.target)? })
        };
        let mut examples: Vec<Example> = pairs.iter().map(example).collect::<Result<_>>()?;
        examples.retain(|example| example.source.len().max(example.target.len()) <= LONGEST_EXAMPLE);
        if examples.is_empty() {
            return Err(Error::Options(format!(
                "there is no pair of at most {LONGEST_EXAMPLE} tokens a side to train on"
            )));
        }
        (intake.pairs, intake.too_long, intake.device) =
            (examples.len(), pairs.len() - examples.len(), device::name(device));

        let order = &tokenizer.settings.order;
        let scripts: BTreeSet<&str> = pairs.iter().filter_map(|pair| pair.target_tag.rsplit('_').next()).collect();
        let usual = order.rows(&Vec::from_iter(scripts)).into_iter().flatten().map(|row| order.tokens[row]);
        let said: BTreeSet<u32> = examples.iter().flat_map(|example| &example.target[1..]).copied().collect();
        let tokens =
            if keeps_to_script { usual.chain(said).collect() } else { (0..config.vocab_size as u32).collect() };
        let loss = Loss::new(network.head(), &tokenizer.rows, tokens, &new_tokens, new_rows)?;
        let (parameters, start_token, recipe) =
            (parameters.into_inner(), config.decoder_start_token_id, recipe.clone());
        Ok(Self { network, loss, parameters, dropout, examples, start_token, origin, recipe, intake })
    }

    pub fn intake(&self) -> &Intake {
        &self.intake
    }

    /// How many updates have been made.
    pub fn steps(&self) -> usize {
        self.parameters.steps
    }

    pub fn steps_per_epoch(&self) -> usize {
        self.examples.len().div_ceil(self.recipe.batch)
    }

    /// Makes one update, and returns the batch's loss a token. A cancel leaves the adapter as it was.
    pub fn step(&mut self, cancel: &AtomicBool) -> Result<f64> {
        let (epoch, place) = (self.steps() / self.steps_per_epoch(), self.steps() % self.steps_per_epoch());
        let mut random = Random::new(self.recipe.seed.wrapping_add(epoch as u64));
        let mut shuffled: Vec<&Example> = self.examples.iter().collect();
        shuffled.sort_by_cached_key(|_| random.bits());
        let batch = shuffled.chunks_mut(self.recipe.batch).nth(place).unwrap_or_default();
        self.dropout.iter().for_each(|dropout| dropout.draws.store(self.steps() << 20, Ordering::Relaxed));
        let (loss, tokens, gradients) = self.gradients(batch, cancel)?;
        self.parameters.update(&gradients, (tokens as f64).recip(), &self.recipe)?;
        Ok(loss / tokens as f64)
    }

    /// Writes a PEFT adapter, with a file that names the model and the new tokens.
    pub fn save_adapter(&self, folder: &Path) -> Result<()> {
        self.parameters.save_adapter(folder, &self.origin, &self.recipe)
    }

    /// Writes all that a trainer with the same setup needs to go on exactly from here.
    pub fn save_state(&self, file: &Path) -> Result<()> {
        self.parameters.save_state(file)
    }

    pub fn load_state(&mut self, file: &Path) -> Result<()> {
        self.parameters.load_state(file)
    }

    /// The summed loss, how many tokens it is over, and its gradients. The tag is forced in drafting, so it is not learned.
    fn gradients(&self, batch: &mut [&Example], cancel: &AtomicBool) -> Result<(f64, usize, Gradients)> {
        // Attention pads a pass to its longest example.
        batch.sort_by_key(|example| example.target.len());
        let (mut loss, mut tokens, mut sums, mut rest) = (0.0, 0, Gradients::new(), &*batch);
        while !rest.is_empty() {
            let totals = rest.iter().scan(0, |total, example| {
                *total += example.source.len() + example.target.len();
                Some(*total)
            });
            let pass;
            (pass, rest) =
                rest.split_at(totals.take_while(|&total| total <= pass_tokens(self.network.device())).count());
            let sources: Vec<&[u32]> = pass.iter().map(|example| &example.source[..]).collect();
            let inputs =
                pass.iter().map(|example| [&[self.start_token], &example.target[..example.target.len() - 1]].concat());
            let labels: Vec<u32> = pass.iter().flat_map(|example| &example.target[1..]).copied().collect();
            let states = Decoding::new(&self.network, &[], cancel)?.follow(&sources, inputs.collect())?;
            let (own_loss, stand_in) = self.loss.of(&states, &labels)?;
            check_cancel(cancel)?;
            let mut gradients = stand_in.backward()?;
            for (name, value) in &self.parameters.values {
                let gradient =
                    gradients.remove(value).ok_or_else(|| Error::Run(format!("no gradient reached {name}")))?.detach();
                let sum = sums.get(name).map_or(Ok(gradient.clone()), |sum| sum + &gradient)?;
                sums.insert(name.clone(), sum);
            }
            (loss, tokens) = (loss + own_loss, tokens + labels.len());
        }
        Ok((loss, tokens, sums))
    }
}

/// Source and target tokens in one pass. Each keeps about 2 MB for its gradient in NLLB-600M.
fn pass_tokens(device: &Device) -> usize {
    LONGEST_EXAMPLE * if device.is_cpu() { 2 } else { 4 }
}

fn dropout(config: &Config, recipe: &Recipe, device: &Device) -> Result<Arc<Dropout>> {
    let widest = config.d_model.max(config.encoder_ffn_dim).max(config.decoder_ffn_dim);
    let (mut random, kept) = (Random::new(!recipe.seed), (1.0 - recipe.dropout).recip());
    let run =
        (0..2 * pass_tokens(device) * widest).map(|_| if random.fraction() < recipe.dropout { 0.0 } else { kept });
    Ok(Arc::new(Dropout { run: Tensor::from_iter(run, device)?, draws: AtomicUsize::new(0) }))
}
