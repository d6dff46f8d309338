//! Automatic scores, and the saved report.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_api::{
    ExportTestSources, GetComparison, GetDifferences, ImportOutputs, Message, RunTest, SaveResults, TestSet,
};
use serde_json::{Map, Value, json};

use crate::context::{Context, InProject};

/// Score files of translations against a reference, as sacreBLEU does
#[derive(Args)]
#[command(after_help = "Example:\n  halma score --ref test.bhb old.txt new.txt --json")]
pub struct Score {
    /// A translation, or a post-edit, on each line
    #[arg(long = "ref", value_name = "FILE")]
    reference: PathBuf,
    /// Each is tested against the first
    #[arg(value_name = "HYP", required = true)]
    files: Vec<PathBuf>,
    /// Any of chrf++, chrf, bleu, spbleu, ter and hter. `p` is the first one's [default: all but hter]
    #[arg(long = "metric", value_name = "NAMES", value_delimiter = ',')]
    metrics: Vec<String>,
    /// For spBLEU: a tokenizer.json, its folder, or an installed model
    #[arg(long, value_name = "PATH|MODEL", alias = "model")]
    tokenizer: Option<String>,
    /// Score each line by itself
    #[arg(long)]
    sentences: bool,
}

impl Score {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { reference, files, metrics, tokenizer, sentences } = self;
        let scored =
            context.run(halma_api::Score { reference, files: files.clone(), metrics, tokenizer, sentences })?;
        let print = |value: Map<_, _>, columns: Vec<String>| {
            context.out.result(&value, &Vec::from_iter(columns.iter().map(String::as_str)))
        };
        for (at, file) in files.iter().map(|file| file.to_string_lossy().into_owned()).enumerate() {
            let start = || (Map::from_iter([("file".to_owned(), Value::from(&*file))]), vec![file.clone()]);
            for line in 0..scored[0].files[at].sentences.len() {
                let (mut value, mut columns) = start();
                value.insert("line".into(), (line + 1).into());
                columns.push((line + 1).to_string());
                for its in &scored {
                    value.insert(its.metric.clone(), its.files[at].sentences[line].into());
                    columns.push(format!("{} {:.2}", its.metric, its.files[at].sentences[line]));
                }
                print(value, columns)?;
            }
            if !sentences {
                let (mut value, mut columns) = start();
                for (metric, own) in scored.iter().map(|its| (&its.metric, &its.files[at])) {
                    value.insert(metric.clone(), own.score.into());
                    let p = own.p.map(|p| format!(" (p {p:.3})")).unwrap_or_default();
                    columns.push(format!("{metric} {:.2} ± {:.2}{p}", own.score, own.margin));
                }
                value.insert("p".into(), scored[0].files[at].p.into());
                let details = scored.iter().map(|its| {
                    let own = &its.files[at];
                    (its.metric.clone(), json!({ "margin": own.margin, "p": own.p, "signature": its.signature }))
                });
                value.insert("details".into(), Value::Object(details.collect()));
                print(value, columns)?;
            }
        }
        context.out.flush()?;
        for its in scored.iter().filter(|_| sentences || !context.out.json) {
            context
                .out
                .note(&Message::new("note-signature").with("metric", &its.metric).with("signature", &its.signature));
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct InTestSet {
    /// [default: the last]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
    /// With --to, another direction than the project's
    #[arg(long, value_name = "LANGUAGE", requires = "to")]
    from: Option<String>,
    #[arg(long, value_name = "LANGUAGE", requires = "from")]
    to: Option<String>,
}

impl From<InTestSet> for TestSet {
    fn from(InTestSet { round, from, to }: InTestSet) -> Self {
        Self { round, direction: from.zip(to).map(Into::into) }
    }
}

/// Run drafters on a round's test set, and print the tables of all that have been run on it
#[derive(Args)]
#[command(after_help = "Examples:
  halma compare health.halma memory bhili-1
  halma compare health.halma --sources test.txt
  halma compare health.halma --import other=its-output.txt
  halma compare health.halma --differences memory bhili-1")]
pub struct Compare {
    #[command(flatten)]
    project: InProject,
    /// Models' names, or `memory`
    #[arg(value_name = "DRAFTER")]
    drafters: Vec<String>,
    #[command(flatten)]
    set: InTestSet,
    /// Run them to and from the target in each language
    #[arg(long, conflicts_with = "from")]
    all_directions: bool,
    /// Run models without the memory
    #[arg(long)]
    alone: bool,
    /// Also run the memory of each single domain, for the trained-on against tested-on matrix
    #[arg(long)]
    by_domain: bool,
    /// Run each variant of a prompted model's prompt
    #[arg(long)]
    prompts: bool,
    /// What the others are tested against [default: the project's drafter]
    #[arg(long, value_name = "SYSTEM")]
    baseline: Option<String>,
    /// Only write the test set's sources, for an outside system
    #[arg(long, value_name = "FILE")]
    sources: Option<PathBuf>,
    /// Keep an outside system's translations of those sources
    #[arg(long, value_name = "NAME=FILE", value_parser = name_and_file)]
    import: Vec<(String, PathBuf)>,
    /// In place of the tables, the sentences where these two differ most: scores, source, reference, their texts
    #[arg(long, num_args = 2, value_name = "SYSTEM")]
    differences: Vec<String>,
    #[arg(long, value_name = "N", default_value_t = 50)]
    limit: u32,
}

fn name_and_file(text: &str) -> Result<(String, PathBuf), &'static str> {
    text.split_once('=').map(|(name, file)| (name.to_owned(), file.into())).ok_or("write it as NAME=FILE")
}

impl Compare {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { drafters, all_directions, alone, by_domain, prompts, baseline, limit, .. } = self;
        let set = TestSet::from(self.set);
        context.open_to_read(&self.project)?;
        if let Some(path) = self.sources {
            let lines = context.run(ExportTestSources { set, path })?;
            return context
                .out
                .report(&json!({ "lines": lines }), &Message::new("test-sources-saved").with("lines", lines));
        }
        self.import
            .into_iter()
            .try_for_each(|(system, path)| context.run(ImportOutputs { set: set.clone(), system, path }))?;
        if !drafters.is_empty() || by_domain {
            context.run(RunTest {
                set: set.clone(),
                drafters,
                all_directions,
                alone,
                by_domain,
                prompt_variants: prompts,
            })?;
        }
        let Ok(systems) = self.differences.try_into() else {
            let comparison = context.run(GetComparison { round: set.round, baseline })?;
            comparison.round.ok_or_else(|| Message::new("no-round-yet"))?;
            return context.out.tables(&comparison.tables);
        };
        context.run(GetDifferences { set, systems, limit })?.iter().try_for_each(|its| {
            let scores = format!("{:.1} {:.1}", its.scores[0], its.scores[1]);
            context.out.result(its, &[&scores, &its.source, &its.reference, &its.texts[0], &its.texts[1]])
        })
    }
}

/// Save the corpus's, the comparison's and the studies' tables as one HTML page, and as CSV in a folder beside it
#[derive(Args)]
pub struct Results {
    #[command(flatten)]
    project: InProject,
    #[arg(value_name = "OUT.html")]
    path: PathBuf,
    /// [default: the last]
    #[arg(long, value_name = "N")]
    round: Option<u32>,
}

impl Results {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { project, path, round } = self;
        context.open_to_read(&project)?;
        let folder = context.run(SaveResults { path: path.clone(), round, locale: context.out.locale.to_string() })?;
        context
            .out
            .report(&json!({ "page": path, "tables": folder }), &Message::new("results-saved").with("folder", &*folder))
    }
}
