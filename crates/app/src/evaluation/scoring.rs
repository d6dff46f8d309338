//! Scoring texts, and plain files of them.

use std::path::Path;

use halma_api::{FileScore, Handle, Message, MetricScores, Score};
use halma_engine::Subwords;
use halma_eval::{Counts, Metric, estimates};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::models::{Shelf, engine_problem};
use crate::{Result, Workbench};

/// With the tokenizer for spBLEU and its name, if there is one.
pub struct Scorer(Option<(String, Subwords)>);

impl Scorer {
    /// With the tokenizer of the largest installed NLLB model.
    pub fn on(shelf: &Shelf) -> Self {
        Self(shelf.all_subwords().next())
    }

    pub fn metrics(&self) -> Vec<Metric> {
        let is_usual = |&metric: &Metric| metric != Metric::Hter && (metric != Metric::SpBleu || self.0.is_some());
        Metric::ALL.into_iter().filter(is_usual).collect()
    }

    pub fn signature(&self, metric: Metric, is_sentence: bool) -> String {
        let name = self.0.as_ref().map_or("", |(name, _)| name);
        metric.signature(is_sentence).replace("tok:spm", &format!("tok:spm-{name}"))
    }

    pub fn counts(
        &self,
        metric: Metric,
        texts: &[impl AsRef<str> + Sync],
        references: &[impl AsRef<str> + Sync],
    ) -> Vec<Counts> {
        let count = |text: &str, reference: &str| match self.0.as_ref().filter(|_| metric == Metric::SpBleu) {
            Some((_, subwords)) => metric.count(&subwords.spaced(text), &subwords.spaced(reference)),
            None => metric.count(text, reference),
        };
        texts.par_iter().zip(references).map(|(text, reference)| count(text.as_ref(), reference.as_ref())).collect()
    }
}

pub(super) fn read_lines(path: &Path) -> Result<Vec<String>> {
    halma_formats::read_every_line(&files::read(path, halma_formats::limits::FILE_BYTES)?).in_file(path)
}

/// A file that must have a line for each of `count` references.
pub(super) fn read_aligned(path: &Path, count: usize) -> Result<Vec<String>> {
    let lines = read_lines(path)?;
    let misfit = Message::new("lines-differ").with("lines", lines.len()).with("expected", count);
    if lines.len() == count { Ok(lines) } else { Err(misfit).in_file(path) }
}

impl Handle<Score> for Workbench {
    fn handle(&self, Score { reference, files, metrics, tokenizer, sentences }: Score) -> Result<Vec<MetricScores>> {
        let open = |name: String| {
            let path = Some(Path::new(&name).to_owned()).filter(|path| path.exists());
            let subwords = Subwords::open(&path.map_or_else(|| self.shared.models.existing(&name), Ok)?);
            subwords.map(|subwords| (name, subwords)).map_err(engine_problem)
        };
        let (scorer, references) = (Scorer(tokenizer.map(open).transpose()?), read_lines(&reference)?);
        if references.is_empty() {
            return Err(Message::new("no-lines")).in_file(&reference);
        }
        let named =
            |name: &String| match Metric::ALL.into_iter().find(|metric| metric.name().eq_ignore_ascii_case(name)) {
                Some(Metric::SpBleu) if scorer.0.is_none() => Err(Message::new("spbleu-needs-tokenizer")),
                found => found.ok_or_else(|| Message::new("no-such-metric").with("name", name)),
            };
        let metrics =
            if metrics.is_empty() { scorer.metrics() } else { metrics.iter().map(named).collect::<Result<_>>()? };
        let systems = files.iter().map(|path| read_aligned(path, references.len())).collect::<Result<Vec<_>>>()?;
        let scores = |metric: Metric| {
            let counts: Vec<_> = systems.iter().map(|texts| scorer.counts(metric, texts, &references)).collect();
            let files = if sentences {
                let scores = |counts: &Vec<Counts>| counts.iter().map(|its| metric.sentence_score(its)).collect();
                counts.iter().map(|counts| FileScore { sentences: scores(counts), ..FileScore::default() }).collect()
            } else {
                let estimates = estimates(metric, &counts).into_iter();
                estimates
                    .map(|its| FileScore { score: its.score, margin: its.margin, p: its.p, sentences: vec![] })
                    .collect()
            };
            MetricScores { metric: metric.name().to_owned(), signature: scorer.signature(metric, sentences), files }
        };
        Ok(metrics.into_iter().map(scores).collect())
    }
}
