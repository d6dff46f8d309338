//! The training loop: saving against power cuts, checks on the dev pairs, and when to stop.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use halma_api::{Event, Message, TrainingCheck};
use halma_engine::training::Trainer;
use halma_engine::{Error, Model, Options};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::{self, InFile};
use crate::jobs::Job;
use crate::models::engine_problem;
use crate::workbench::Shared;

/// The most work that a power cut can cost.
const SAVE_EVERY: Duration = Duration::from_secs(120);
/// An epoch of a large corpus can take longer than the night.
const STEPS_BETWEEN_CHECKS: usize = 200;
/// Checks in a row without a better dev score.
const PATIENCE: usize = 10;
const STATE: &str = "state.safetensors";
const PROGRESS: &str = "progress.json";

pub struct Run<'a> {
    pub shared: &'a Shared,
    pub job: &'a Job<'a>,
    /// Its own, for all that it writes.
    pub folder: PathBuf,
    pub base: &'a Path,
    pub dev: Vec<[&'a str; 2]>,
    pub options: Options,
    pub epochs: u32,
    pub budget: Duration,
}

#[derive(Default, Deserialize, Serialize)]
struct Progress {
    spent: Duration,
    losses: Vec<f64>,
    checks: Vec<TrainingCheck>,
    /// Which check was best.
    best: usize,
}

impl Run<'_> {
    pub fn best_adapter(&self) -> PathBuf {
        self.folder.join("best")
    }

    pub fn train(&self, trainer: &mut Trainer) -> Result<Vec<TrainingCheck>> {
        let mut progress = self.resume(trainer)?;
        self.shared.emit(Event::Training { job: self.job.id, checks: progress.checks.clone(), seconds_left: None });
        let (last_step, mut saved) = (trainer.steps_per_epoch() * self.epochs as usize, Instant::now());
        loop {
            let step = trainer.steps();
            let is_over =
                step >= last_step || progress.spent >= self.budget || progress.checks.len() > progress.best + PATIENCE;
            let is_due = is_over
                || step.is_multiple_of(trainer.steps_per_epoch())
                || progress.losses.len() >= STEPS_BETWEEN_CHECKS;
            let started = Instant::now();
            let outcome = match (is_due && !progress.losses.is_empty(), is_over && step > 0) {
                (true, _) => self.check(trainer, &mut progress),
                (false, true) => return Ok(progress.checks),
                (false, false) => trainer.step(&self.job.cancel).map(|loss| progress.losses.push(loss)),
            };
            progress.spent += started.elapsed();
            if matches!(outcome, Err(Error::Cancelled)) || saved.elapsed() >= SAVE_EVERY {
                trainer.save_state(&self.folder.join(STATE)).map_err(engine_problem)?;
                files::write_json(&self.folder.join(PROGRESS), &progress)?;
                saved = Instant::now();
            }
            outcome.map_err(engine_problem)?;
            let whole = progress.spent.mul_f64(last_step as f64 / trainer.steps().max(1) as f64).min(self.budget);
            self.job.report(progress.spent.min(whole).as_secs(), whole.as_secs());
            let (checks, seconds_left) =
                (progress.checks.clone(), Some(whole.saturating_sub(progress.spent).as_secs()));
            self.shared.emit(Event::Training { job: self.job.id, checks, seconds_left });
        }
    }

    fn resume(&self, trainer: &mut Trainer) -> Result<Progress> {
        let path = self.folder.join(PROGRESS);
        if !path.exists() {
            return Ok(Progress::default());
        }
        trainer.load_state(&self.folder.join(STATE)).map_err(engine_problem)?;
        self.shared.emit(Event::Note(Message::new("train-resumed").with("step", trainer.steps())));
        serde_json::from_slice(&fs::read(&path).in_file(&path)?).map_err(halma_store::Error::from).in_file(&path)
    }

    /// Keeps the adapter if it is the best so far. Without dev pairs, the latest is.
    fn check(&self, trainer: &Trainer, progress: &mut Progress) -> halma_engine::Result<()> {
        let dev_chrf = (!self.dev.is_empty()).then(|| self.dev_score(trainer)).transpose()?;
        if progress.checks.get(progress.best).is_none_or(|best| dev_chrf >= best.dev_chrf) {
            trainer.save_adapter(&self.best_adapter())?;
            progress.best = progress.checks.len();
        }
        let (step, losses) = (trainer.steps() as u32, std::mem::take(&mut progress.losses));
        let (epoch, loss) =
            (f64::from(step) / trainer.steps_per_epoch() as f64, losses.iter().sum::<f64>() / losses.len() as f64);
        let note =
            Message::new("train-checked").with("epoch", format!("{epoch:.1}")).with("loss", format!("{loss:.3}"));
        self.shared.emit(Event::Note(note.with("score", dev_chrf.map_or("–".into(), |score| format!("{score:.2}")))));
        progress.checks.push(TrainingCheck { step, epoch, loss, dev_chrf });
        Ok(())
    }

    /// Of the very file that translators would draft with.
    fn dev_score(&self, trainer: &Trainer) -> halma_engine::Result<f64> {
        let (adapter, file) = (self.folder.join("latest"), self.folder.join("latest.model"));
        trainer.save_adapter(&adapter)?;
        halma_engine::quantize(self.base, Some(&adapter), &file, &|_| {}, &self.job.cancel)?;
        let (sources, references): (Vec<_>, Vec<_>) = self.dev.iter().map(|&[source, target]| (source, target)).unzip();
        let mut drafts = vec![String::new(); sources.len()];
        Model::load(&file)?
            .translate(&sources, &self.options, &self.job.cancel, &mut |index, draft| drafts[index] = draft.text)?;
        Ok(halma_eval::chrf_plus_plus(&drafts, &references))
    }
}
