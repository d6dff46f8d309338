//! Trains a LoRA adapter on a quantized model, through the same network code that drafts.

mod loss;
mod parameters;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use candle_core::{Device, Tensor};
use loss::Loss;
use parameters::{Gradients, Parameters, Trainable};
use serde::{Deserialize, Serialize};

use crate::checkpoint::{Adapter, Origin};
use crate::clean::clean;
use crate::config::{Config, SHARED_TABLE};
use crate::device::{self, OnDevice};
use crate::error::{Error, Result, check_cancel};
use crate::model_file::ModelFile;
use crate::network::{Decoding, Dropout, Network, Weights};
use crate::random::Random;
use crate::tokenizer::{NewToken, Tokenizer, ids};

/// A longer source or target is left out.
pub const LONGEST_EXAMPLE: usize = 256;
/// Source and target tokens in one pass. Each keeps about 2 MB for its gradient in NLLB-600M.
const PASS_TOKENS: usize = 2 * LONGEST_EXAMPLE;
const MAX_RANK: usize = 256;
/// The learning rate falls to half after three times this many steps.
const DECAY_STEPS: f64 = 1000.0;

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Recipe {
    pub rank: usize,
    pub alpha: f64,
    pub dropout: f32,
    pub learning_rate: f64,
    pub warmup_steps: usize,
    /// Pairs in one update.
    pub batch: usize,
    pub weight_decay: f64,
    pub max_gradient_norm: f64,
    pub seed: u64,
}

/// The settings with which NLLB was tuned for the Bhili-Hindi-English corpus. The warm-up is our own.
impl Default for Recipe {
    fn default() -> Self {
        Self {
            rank: 16,
            alpha: 32.0,
            dropout: 0.1,
            learning_rate: 5e-4,
            warmup_steps: 10,
            batch: 64,
            weight_decay: 0.01,
            max_gradient_norm: 1.0,
            seed: 0,
        }
    }
}

impl Recipe {
    /// For steps from 1 on: a linear warm-up, then the inverse square root.
    fn rate_at(&self, step: usize) -> f64 {
        let (step, warmup) = (step as f64, self.warmup_steps as f64);
        self.learning_rate
            * if step < warmup { step / warmup } else { (1.0 + (step - warmup) / DECAY_STEPS).sqrt().recip() }
    }
}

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

/// What became of the pairs and their letters.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Intake {
    pub pairs: usize,
    pub too_long: usize,
    /// Letters that the vocabulary lacked and now has.
    pub new_letters: Vec<char>,
    /// Those for which no row was left. Drafts copy them from the source.
    pub unknown_letters: Vec<char>,
    pub device: String,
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
        let gpu = device::gpu().and_then(Result::ok);
        gpu.and_then(|device| on(&OnDevice { weights: &file, device: &device }).ok()).map_or_else(|| on(&file), Ok)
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
        let is_sound = (1..=MAX_RANK).contains(&recipe.rank)
            && recipe.batch > 0
            && (0.0..1.0).contains(&recipe.dropout)
            && recipe.learning_rate > 0.0;
        if !is_sound {
            return Err(Error::Options(format!(
                "training needs a rank from 1 to {MAX_RANK}, a batch and a learning rate above 0, and a dropout under 1"
            )));
        }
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
            (pass, rest) = rest.split_at(totals.take_while(|&total| total <= PASS_TOKENS).count());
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

/// Gives the missing tags, and then the missing letters, a token each. Returns the token whose row each starts from.
fn add_tokens(tokenizer: &mut Tokenizer, origin: &mut Origin, setup: Setup) -> Result<(BTreeMap<u32, u32>, Intake)> {
    let (mut wanted, mut intake) = (Vec::new(), Intake::default());
    let tags: BTreeSet<&str> = setup.pairs.iter().flat_map(|pair| [pair.source_tag, pair.target_tag]).collect();
    for tag in tags.into_iter().filter(|tag| tokenizer.tag(tag).is_err()) {
        wanted.push((
            NewToken::Tag(tag.to_owned()),
            tokenizer.tag(setup.related_tags.get(tag).map_or(tag, String::as_str))?,
        ));
    }
    let mut counts = BTreeMap::<char, usize>::new();
    let texts = setup.pairs.iter().flat_map(|pair| [pair.source, pair.target]);
    texts.for_each(|text| clean(text).chars().for_each(|letter| *counts.entry(letter).or_default() += 1));
    let mut letters = Vec::new();
    for letter in counts.keys() {
        letters.extend(
            tokenizer.encode(&letter.to_string())?.iter().filter_map(|piece| piece.unknown.as_ref()?.chars().next()),
        );
    }
    letters.sort_by_key(|letter| (std::cmp::Reverse(counts.get(letter)), *letter));
    letters.dedup();
    wanted.extend(letters.into_iter().map(|letter| (NewToken::Letter(letter), tokenizer.settings.unknown)));

    let mut spare =
        tokenizer.spare_tokens(&counts.into_keys().collect()).into_iter().filter(|id| !origin.tokens.contains_key(id));
    let (mut renames, mut kin) = (BTreeMap::new(), BTreeMap::new());
    for (token, like) in wanted {
        match (spare.next(), &token) {
            (None, NewToken::Tag(tag)) => {
                return Err(Error::Options(format!(
                    "the model has no spare row for the tag {tag}; borrow one of its tags"
                )));
            }
            (None, &NewToken::Letter(letter)) => intake.unknown_letters.push(letter),
            (Some(id), _) => {
                intake.new_letters.extend(if let NewToken::Letter(letter) = token { Some(letter) } else { None });
                renames.insert(id, token);
                kin.insert(id, like);
            }
        }
    }
    tokenizer.rename(&renames).map_err(|id| Error::Run(format!("token {id} is not spare")))?;
    origin.tokens.append(&mut renames);
    Ok((kin, intake))
}

fn dropout(config: &Config, recipe: &Recipe, device: &Device) -> Result<Arc<Dropout>> {
    let widest = config.d_model.max(config.encoder_ffn_dim).max(config.decoder_ffn_dim);
    let (mut random, kept) = (Random::new(!recipe.seed), (1.0 - recipe.dropout).recip());
    let run = (0..2 * PASS_TOKENS * widest).map(|_| if random.fraction() < recipe.dropout { 0.0 } else { kept });
    Ok(Arc::new(Dropout { run: Tensor::from_iter(run, device)?, draws: AtomicUsize::new(0) }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::checkpoint::{Checkpoint, PEFT_PREFIX};

    /// The largest error of any gradient, as a share of its length, and the loss over PEFT's.
    fn compare_with_peft(trainer: impl Fn(&Path, Setup) -> Trainer) -> (f32, f64) {
        let models = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models");
        let pair = |(source, target)| Pair { source_tag: "hin_Deva", source, target_tag: "bhb_Deva", target };
        let pairs = [("गाँव में पानी है।", "पानी गाँव मा से?"), ("25 बकरियाँ लाओ।", "गाय लाओ, कल।")].map(pair);
        let (recipe, start) = (Recipe { dropout: 0.0, ..Recipe::default() }, models.join("tiny-adapter"));
        let trainer = trainer(
            &models.join("tiny"),
            Setup { pairs: &pairs, related_tags: &BTreeMap::new(), start: Some(&start), recipe: &recipe },
        );
        let (loss, _, ours) =
            trainer.gradients(&mut Vec::from_iter(&trainer.examples), &AtomicBool::new(false)).unwrap();

        let mut theirs =
            candle_core::safetensors::load(models.join("tiny-gradients.safetensors"), &Device::Cpu).unwrap();
        let their_loss = theirs.remove("loss").unwrap().to_scalar::<f32>().unwrap();
        assert_eq!(theirs.len(), 40);
        let length = |values: Tensor| values.sqr().unwrap().sum_all().unwrap().to_scalar::<f32>().unwrap().sqrt();
        let error = |(name, theirs): (String, Tensor)| {
            length((&ours[name.strip_prefix(PEFT_PREFIX).unwrap()] - &theirs).unwrap()) / length(theirs)
        };
        (theirs.into_iter().map(error).fold(0.0, f32::max), loss / f64::from(their_loss))
    }

    #[test]
    fn unquantized_gradients_are_pefts() {
        let (error, loss) = compare_with_peft(|folder, setup| {
            let open = || Checkpoint::open(folder, None).unwrap();
            Trainer::with(&open(), &open().config, open().tokenizer, String::new(), false, setup).unwrap()
        });
        assert!(error < 1e-3 && (loss - 1.0).abs() < 1e-4, "{error} {loss}");
    }

    #[test]
    fn quantized_gradients_are_near_pefts() {
        let out = tempfile::tempdir().unwrap();
        let (error, loss) = compare_with_peft(|folder, setup| {
            crate::quantize(folder, None, &out.path().join("model"), &|_| {}, &AtomicBool::new(false)).unwrap();
            Trainer::new(&out.path().join("model"), setup).unwrap()
        });
        assert!(error < 0.3 && (loss - 1.0).abs() < 0.02, "{error} {loss}");
    }
}
