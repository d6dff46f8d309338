//! The corpus as a whole.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_api::{
    AcceptColumn, GetCleaning, GetCorpus, Message, PreviewCleaning, PutBack, RankRows, SampleColumn, SaveCleaning,
    SaveDocument, SkipUnclean,
};
use halma_text::cleaning::Step;
use serde_json::json;

use crate::context::{Context, InProject};
use crate::rows::document;

const MAX_LIST_BYTES: u64 = 1 << 20;

/// Print the corpus's sizes, lengths and growth, and how far its domains lie apart
#[derive(Args)]
pub struct Corpus {
    #[command(flatten)]
    project: InProject,
}

impl Corpus {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        context.out.tables(&context.run(GetCorpus)?)
    }
}

fn step_parser() -> impl TypedValueParser<Value = Step> {
    PossibleValuesParser::new(Step::ALL.iter().map(|step| step.name()))
        .try_map(|name| Step::named(&name).ok_or("not a step"))
}

/// Show what cleaning takes out of a round, and why. It never changes stored text
#[derive(Args)]
#[command(after_help = "Examples:
  halma clean health.halma
  halma clean health.halma --step personal
  halma clean health.halma --step personal --put-back 12,40
  halma clean health.halma --sources --skip")]
pub struct Clean {
    #[command(flatten)]
    project: InProject,
    /// List this step's rows, in place of each step's count
    #[arg(long, value_parser = step_parser())]
    step: Option<Step>,
    /// Overrule the step for these rows
    #[arg(long, value_name = "ROWS", requires = "step")]
    put_back: Option<String>,
    /// Take back a --put-back
    #[arg(long, value_name = "ROWS", requires = "step", conflicts_with = "put_back")]
    take_out: Option<String>,
    /// Clean the untranslated sources, and not the pairs
    #[arg(long)]
    sources: bool,
    /// Skip the sources that are taken out, so that no batch has them
    #[arg(long, requires = "sources", conflicts_with = "step")]
    skip: bool,
    #[command(flatten)]
    settings: Settings,
}

#[derive(Args, Default, PartialEq)]
#[command(next_help_heading = "Settings, which the project keeps")]
struct Settings {
    /// [default: 6]
    #[arg(long, value_name = "N")]
    min_words: Option<u32>,
    /// [default: 80]
    #[arg(long, value_name = "N")]
    max_words: Option<u32>,
    /// Near duplicates have a cosine over this many hundredths [default: 95]
    #[arg(long, value_name = "N")]
    similarity: Option<u32>,
    /// Turn these steps on
    #[arg(long, value_name = "STEPS", value_delimiter = ',', value_parser = step_parser(), hide_possible_values = true)]
    on: Vec<Step>,
    /// Turn these steps off
    #[arg(long, value_name = "STEPS", value_delimiter = ',', value_parser = step_parser(), hide_possible_values = true)]
    off: Vec<Step>,
    /// The team's offensive words and phrases, one on each line
    #[arg(long, value_name = "FILE")]
    offensive: Option<PathBuf>,
}

impl Settings {
    fn save(self, context: &Context) -> Result<()> {
        let mut saved = context.run(GetCleaning)?;
        saved.min_words = self.min_words.unwrap_or(saved.min_words);
        saved.max_words = self.max_words.unwrap_or(saved.max_words);
        saved.similarity = self.similarity.unwrap_or(saved.similarity);
        saved.off.retain(|step| !self.on.contains(step));
        saved.off.extend(self.off);
        if let Some(path) = self.offensive {
            let list = halma_app::read_text(&path, MAX_LIST_BYTES)?;
            saved.offensive = list.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::to_owned).collect();
        }
        Ok(context.run(SaveCleaning(saved))?)
    }
}

impl Clean {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let rows = self.put_back.as_ref().or(self.take_out.as_ref()).map(|rows| context.rows(&self.project, rows));
        let rows = rows.transpose()?;
        if self.settings != Settings::default() {
            self.settings.save(context)?;
        }
        if let Some((rows, step)) = rows.zip(self.step) {
            let uids = rows.iter().map(|row| row.uid).collect();
            return Ok(context.run(PutBack { uids, step, put_back: self.put_back.is_some() })?);
        }
        if self.skip {
            let rows = context.run(SkipUnclean { locale: context.out.locale.to_string() })?;
            return context
                .out
                .report(&json!({ "skipped": rows }), &Message::new("unclean-skipped").with("rows", rows));
        }
        let cleaned =
            context.run(PreviewCleaning { sources: self.sources, limit: self.step.map_or(0, |_| u32::MAX) })?;
        for its in cleaned.steps.iter().filter(|its| self.step.is_none_or(|step| step == its.step)) {
            if self.step.is_none() {
                let (count, title) = (its.count.to_string(), context.out.words(&its.step.title()));
                context
                    .out
                    .result(&json!({ "step": its.step, "rows": its.count }), &[its.step.name(), &count, &title])?;
            }
            for row in &its.rows {
                let why = row.why.as_ref().map(|why| context.out.words(why)).unwrap_or_default();
                let value = json!({ "row": row.label, "uid": row.uid, "put_back": row.is_put_back, "why": why, "texts": row.texts });
                let state = if row.is_put_back { "put-back" } else { its.step.name() };
                context.out.result(&value, &[&row.label, state, &why, &row.texts[0], &row.texts[1]])?;
            }
        }
        context.out.flush()?;
        context.out.note(&Message::new("cleaning-keeps").with("kept", cleaned.kept).with("rows", cleaned.rows));
        Ok(())
    }
}

/// List the untranslated rows that would teach most: row, domain, source, new words
#[derive(Args)]
pub struct Next {
    #[command(flatten)]
    project: InProject,
    #[arg(long, value_name = "N", default_value_t = 200)]
    count: u32,
}

impl Next {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let rows = context.run(RankRows { count: self.count })?;
        if rows.is_empty() && self.count > 0 {
            context.out.note(&Message::new("nothing-to-rank"));
        }
        rows.iter().try_for_each(|row| {
            let value = json!({ "row": row.label, "uid": row.uid, "domain": row.domain, "source": row.source, "new_words": row.new_words });
            context.out.result(&value, &[&row.label, &row.domain, &row.source, &row.new_words.join(" ")])
        })
    }
}

/// Set a document's origin, licence and credit, which a published corpus carries
#[derive(Args)]
pub struct Document {
    #[command(flatten)]
    project: InProject,
    name: String,
    #[arg(long, value_name = "TEXT")]
    origin: Option<String>,
    #[arg(long, value_name = "TEXT", alias = "license")]
    licence: Option<String>,
    #[arg(long, value_name = "TEXT")]
    credit: Option<String>,
}

impl Document {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open(&self.project)?;
        let uid = document(&project, &self.name)?;
        let old = project.documents.into_iter().find(|its| its.uid == uid).unwrap_or_default();
        let (origin, licence) = (self.origin.unwrap_or(old.origin), self.licence.unwrap_or(old.licence));
        let new =
            halma_api::Document { uid, name: old.name, origin, licence, credit: self.credit.unwrap_or(old.credit) };
        context.run(SaveDocument(new.clone()))?;
        context.out.result(&new, &[&new.name, &new.origin, &new.licence, &new.credit])
    }
}

/// List the sample to review of a column that `fill` drafted: row, source, draft, reviewed text
///
/// Review a row with `halma edit P ROW TEXT --language L --confirm`.
#[derive(Args)]
pub struct Column {
    #[command(flatten)]
    project: InProject,
    language: String,
    /// Let the unreviewed drafts into rounds, marked as a machine's
    #[arg(long)]
    accept: bool,
    /// Take back an --accept
    #[arg(long, conflicts_with = "accept")]
    withdraw: bool,
}

impl Column {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { project, language, accept, withdraw } = self;
        context.open(&project)?;
        if accept || withdraw {
            return Ok(context.run(AcceptColumn { language, accepted: accept })?);
        }
        let sample = context.run(SampleColumn { language })?;
        for row in &sample.rows {
            context
                .out
                .result(row, &[&row.label, &row.source, &row.machine, row.reviewed.as_deref().unwrap_or_default()])?;
        }
        context.out.flush()?;
        context.out.note(&sample.summary());
        Ok(())
    }
}
