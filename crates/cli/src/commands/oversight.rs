//! The review queue, and the count of everyone's work.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_api::{GetReviewQueue, GetWork, Grouping, QueuedRow, SaveWorkReport, Work, WorkLine};
use serde_json::{Value, json};

use crate::context::{Context, InProject};
use crate::rows::Filters;

/// List the confirmed rows that wait for review, riskiest first
#[derive(Args)]
pub struct Queue {
    #[command(flatten)]
    project: InProject,
    /// Instead draw this many, in proportion from each translator and domain
    #[arg(long, value_name = "N")]
    sample: Option<u32>,
    /// The most rows to print
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    #[command(flatten)]
    filters: Filters,
}

impl Queue {
    pub fn run(self, context: &Context) -> Result<()> {
        let filter = self.filters.of(&context.open_to_read(&self.project)?)?;
        let queue =
            context.run(GetReviewQueue { filter, sample: self.sample, limit: self.limit.unwrap_or(u32::MAX) })?;
        for QueuedRow { row, translator, findings, doubts } in queue.rows {
            let reasons = findings.iter().map(|finding| &finding.message).chain(&doubts);
            let reasons: Vec<_> = reasons.map(|reason| context.out.words(reason)).collect();
            let (source, target) = (&row.source, row.target.as_deref().unwrap_or_default());
            let value = json!({
                "row": row.number, "uid": row.uid, "translator": translator, "source": source, "target": target, "reasons": reasons,
            });
            context.out.result(&value, &[&row.label(), &translator, source, target, &reasons.join(" ")])?;
        }
        Ok(())
    }
}

/// Count everyone's work: sentences, words, hours, HTER and review outcomes
#[derive(Args)]
pub struct Report {
    #[command(flatten)]
    project: InProject,
    /// Write an XLSX workbook with every grouping and its chart, instead of printing
    #[arg(value_name = "OUT.xlsx")]
    out: Option<PathBuf>,
    /// What to add up by
    #[arg(long, value_delimiter = ',', default_value = "person", value_parser = grouping_parser())]
    by: Vec<Grouping>,
    /// The first day to count, such as 2027-01-01
    #[arg(long, value_name = "DAY")]
    since: Option<String>,
    /// The last day to count
    #[arg(long, value_name = "DAY")]
    until: Option<String>,
}

fn grouping_parser() -> impl TypedValueParser<Value = Grouping> {
    let named =
        |name: String| Grouping::ALL.into_iter().find(|grouping| grouping.name() == name).ok_or("not a grouping");
    PossibleValuesParser::new(Grouping::ALL.map(Grouping::name)).try_map(named)
}

impl Report {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let period = GetWork { since: self.since, until: self.until };
        if let Some(path) = self.out {
            return Ok(context.run(SaveWorkReport { period, path, locale: context.out.locale.to_string() })?);
        }
        let lines = context.run(period)?;
        let headings: Vec<_> = self.by.iter().map(|grouping| grouping.name()).chain(Work::FIGURES).collect();
        if !context.out.json {
            context.out.result(&(), &headings)?;
        }
        for (labels, work) in WorkLine::totals(&lines, &self.by) {
            let figures = work.figures().map(|figure| figure.map(|figure| figure.to_string()).unwrap_or_default());
            let values = labels
                .iter()
                .map(|label| json!(label))
                .chain(figures.iter().map(|figure| figure.parse().unwrap_or(Value::Null)));
            let columns: Vec<_> = labels.iter().chain(&figures).map(String::as_str).collect();
            context.out.result(&Value::from_iter(headings.iter().copied().zip(values)), &columns)?;
        }
        Ok(())
    }
}
