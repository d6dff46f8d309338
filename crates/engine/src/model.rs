//! A loaded model, the device that it runs on, and the bare engine: whole lines in, whole lines out.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use candle_core::{DType, Device};

use crate::checkpoint::Checkpoint;
use crate::config::Config;
use crate::device::{self, OnDevice};
use crate::error::{Error, Result};
use crate::model_file::ModelFile;
use crate::network::{Decoding, Network};
use crate::search::{Bounds, Capacity, Habits, Job, Rules, Search, Shortlist};
use crate::tokenizer::{Tokenizer, ids};
use crate::translate::{MAX_BEAMS, Options};

/// Threads may share one: a call keeps its working state to itself.
pub struct Model {
    pub(crate) config: Config,
    pub(crate) tokenizer: Tokenizer,
    /// Only mapped, so it costs nothing while a GPU does the work.
    on_cpu: Network,
    on_gpu: Mutex<Gpu>,
    is_quantized: bool,
    shortlists: Mutex<HashMap<Vec<Range<usize>>, Arc<Shortlist>>>,
    habits: Mutex<Habits>,
}

#[derive(Clone)]
enum Gpu {
    Unwanted,
    Working(Arc<Network>),
    Failed(String),
}

impl Model {
    /// Maps a file that [`quantize`](crate::quantize) wrote. A build with `cuda` or `metal` uses the GPU if it can.
    pub fn load(file: &Path) -> Result<Self> {
        Self::load_on(file, device::gpu())
    }

    pub(crate) fn load_on(file: &Path, gpu: Option<Result<Device>>) -> Result<Self> {
        let file = ModelFile::open(file)?;
        let (config, tokenizer) = (file.config().clone(), file.tokenizer()?);
        let on_cpu = Network::load(&config, &tokenizer, &file)?;
        let upload = |device: Device| {
            // T5's feed-forward values outgrow f16.
            let dtype = if config.t5.is_some() { DType::F32 } else { DType::F16 };
            let network = Network::load(&config, &tokenizer, &OnDevice { weights: &file, device: &device, dtype })?;
            device.synchronize()?;
            Ok(Gpu::Working(Arc::new(network)))
        };
        let on_gpu = gpu.map_or(Ok(Gpu::Unwanted), |device| device.and_then(upload));
        let on_gpu = on_gpu.unwrap_or_else(|cause| Gpu::Failed(cause.to_string())).into();
        Ok(Self { on_gpu, is_quantized: true, ..Self::new(config, tokenizer, on_cpu) })
    }

    /// Reads a checkpoint into memory as f32 and scores its whole vocabulary, to measure what the shortcuts cost.
    pub fn unquantized(checkpoint: &Path, adapter: Option<&Path>) -> Result<Self> {
        let checkpoint = Checkpoint::open(checkpoint, adapter)?;
        let network = Network::load(&checkpoint.config, &checkpoint.tokenizer, &checkpoint)?;
        Ok(Self::new(checkpoint.config, checkpoint.tokenizer, network))
    }

    fn new(config: Config, tokenizer: Tokenizer, on_cpu: Network) -> Self {
        let (on_gpu, shortlists, habits) = (Gpu::Unwanted.into(), Mutex::default(), Mutex::default());
        Self { config, tokenizer, on_cpu, on_gpu, is_quantized: false, shortlists, habits }
    }

    /// What drafts run on, such as `CPU (avx2, threads: 2)` or `GPU (CUDA)`, and why not a GPU if one was tried.
    pub fn device(&self) -> String {
        match &*locked(&self.on_gpu) {
            Gpu::Unwanted => device::name(&Device::Cpu),
            Gpu::Working(network) => device::name(network.device()),
            Gpu::Failed(cause) => device::cpu_in_place_of_gpu(cause),
        }
    }

    /// A text's tokens as the model would say them, with no tag and no end. Its first word starts a word.
    pub fn encode(&self, text: &str) -> Result<Vec<u32>> {
        Ok(ids(&self.tokenizer.encode(&crate::clean::clean(text))?))
    }

    /// A token's text, in which `▁` starts a word.
    pub fn piece(&self, token: u32) -> &str {
        self.tokenizer.pieces.piece(token)
    }

    /// The token that ends a sentence.
    pub fn end_token(&self) -> u32 {
        self.config.eos_token_id
    }

    /// Translates each line whole, with no cleaning, splitting or loop guard, for comparison with other engines.
    /// `max_length` is Transformers', which counts the start token and the tag.
    pub fn translate_bare(&self, lines: &[&str], options: &Options, max_length: usize) -> Result<Vec<String>> {
        let max_tokens = max_length.saturating_sub(self.opening(options)?.len());
        let bounds = Bounds { max_tokens, may_be_empty: true, source_copies: None };
        let (mut outputs, cancel) = (vec![String::new(); lines.len()], AtomicBool::new(false));
        self.on_best_device(&mut |network| {
            let mut search = self.search(network, options, &cancel)?;
            for (number, line) in lines.iter().enumerate() {
                let tokens = ids(&self.tokenizer.encode(line)?);
                let (source, extra_tokens) = (self.framed(&tokens, options)?, search.rules.shortlist.lacking(tokens));
                search.add(number, Job { source, extra_tokens, bounds, ..Job::default() });
            }
            while !search.is_idle() {
                for (number, found) in search.step()? {
                    let text = self.tokenizer.spell(&found[0].tokens, std::iter::empty()).concat();
                    outputs[number] = text.strip_prefix(' ').unwrap_or(&text).to_owned();
                }
            }
            Ok(())
        })?;
        Ok(outputs)
    }

    /// Runs `work` on the GPU, and again on the CPU if the GPU fails, as it does when it is full.
    pub(crate) fn on_best_device(&self, work: &mut dyn FnMut(&Network) -> Result<()>) -> Result<()> {
        let gpu = locked(&self.on_gpu).clone();
        if let Gpu::Working(network) = gpu {
            match work(&network) {
                Err(Error::Run(cause)) => *locked(&self.on_gpu) = Gpu::Failed(cause),
                result => return result,
            }
        }
        work(&self.on_cpu)
    }

    pub(crate) fn framed(&self, tokens: &[u32], options: &Options) -> Result<Vec<u32>> {
        let start = match self.config.t5 {
            Some(_) => ids(&self.tokenizer.encode(options.prefix.trim())?),
            None => vec![self.tokenizer.tag(&options.source_tag)?],
        };
        Ok([&start, tokens, &[self.end_token()]].concat())
    }

    pub(crate) fn opening(&self, options: &Options) -> Result<Vec<u32>> {
        let tag = self.config.t5.is_none().then(|| self.tokenizer.tag(&options.target_tag)).transpose()?;
        Ok([self.config.decoder_start_token_id].into_iter().chain(tag).collect())
    }

    /// Checks the options, and sets up a search with them.
    pub(crate) fn search<'a, Label>(
        &'a self,
        network: &'a Network,
        options: &Options,
        cancel: &'a AtomicBool,
    ) -> Result<Search<'a, Decoding<'a>, Label>> {
        let Options { beams, batch, .. } = *options;
        if !(1..=MAX_BEAMS).contains(&beams) {
            return Err(Error::Options(format!("beams must be from 1 to {MAX_BEAMS}, not {beams}")));
        }
        if batch == Some(0) {
            return Err(Error::Options("a batch must hold at least 1 sentence".into()));
        }
        let (tokenizer, order) = (&self.tokenizer, &self.tokenizer.settings.order);
        let (_, opening) = (self.framed(&[], options)?, self.opening(options)?);
        let scripts = [options.target_tag.rsplit('_').next().unwrap_or_default(), &options.target_script];
        let scripts: Vec<&str> = scripts.into_iter().filter(|script| self.is_quantized && !script.is_empty()).collect();
        let rows = order.rows(&scripts);
        let shortlist =
            || Arc::new(Shortlist::new(rows.iter().flat_map(|rows| &order.tokens[rows.clone()]).copied().collect()));
        let capacity = network.capacity();
        let rules = Rules {
            beams,
            capacity: Capacity { sentences: batch.unwrap_or(capacity.sentences), ..capacity },
            opening,
            end: self.end_token(),
            unknown: tokenizer.settings.unknown,
            shortlist: locked(&self.shortlists).entry(rows.clone()).or_insert_with(shortlist).clone(),
            pieces: &tokenizer.pieces,
            habits: &self.habits,
        };
        Ok(Search::new(Decoding::new(network, &rows, cancel)?, rules))
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use halma_text::Profile;

    use super::*;

    const SOURCES: [&str; 3] = ["गाँव में पानी है।", "राम और सीता घर में हैं।", "पानी लाओ।"];
    const DRAFTS: [&str; 3] = ["गाँव मा पानी से।", "राम अने सीता घर मा हैं।", "पानी लाओ।"];

    /// With the CPU standing in for the GPU, the same tensor code runs on the same f16 weights.
    fn tiny(gpu: Result<Device>) -> (Model, tempfile::TempDir) {
        let (folder, tiny) =
            (tempfile::tempdir().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("../../models/tiny"));
        crate::quantize(&tiny, None, &folder.path().join("model"), &|_| {}, &AtomicBool::new(false)).unwrap();
        (Model::load_on(&folder.path().join("model"), Some(gpu)).unwrap(), folder)
    }

    fn drafts(model: &Model, beams: usize) -> Vec<String> {
        let options = Options { beams, batch: Some(2), ..Options::new(Profile::of("hin"), "hin_Deva", "bhb_Deva") };
        model.translate_bare(&SOURCES, &options, 200).unwrap()
    }

    #[test]
    fn the_gpus_code_gives_the_same_drafts() {
        let (model, _folder) = tiny(Ok(Device::Cpu));
        assert_eq!([drafts(&model, 1), drafts(&model, 4)], [DRAFTS; 2]);
        assert!(matches!(*locked(&model.on_gpu), Gpu::Working(_)));
    }

    #[test]
    fn a_missing_or_full_gpu_leaves_the_work_to_the_cpu() {
        let (missing, _folder) = tiny(Err(Error::Run("no driver".into())));
        assert!(missing.device().starts_with("CPU") && missing.device().ends_with("no driver"));
        assert_eq!(drafts(&missing, 1), DRAFTS);

        let (full, _folder) = tiny(Ok(Device::Cpu));
        let is_cpu = |network: &Network| std::ptr::eq(network, &full.on_cpu);
        full.on_best_device(&mut |network| {
            if is_cpu(network) { Ok(()) } else { Err(Error::Run("out of memory".into())) }
        })
        .unwrap();
        assert!(full.device().ends_with("out of memory"));
        assert_eq!(drafts(&full, 1), DRAFTS);
    }
}
