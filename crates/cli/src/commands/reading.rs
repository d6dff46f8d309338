//! Looking at rows.

use anyhow::Result;
use clap::Args;
use halma_api::{GetDetails, GetHistory, GetMatches, GetRows, RowName, SetFilter};
use serde_json::json;

use crate::context::{Context, InProject, InRow};
use crate::rows::Filters;

const PAGE: u32 = 2048;

/// List rows: number, status, source, and the translation or else the draft
#[derive(Args)]
pub struct List {
    #[command(flatten)]
    project: InProject,
    #[command(flatten)]
    filters: Filters,
}

impl List {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open_to_read(&self.project)?;
        let total = context.run(SetFilter(self.filters.of(&project)?))?.total;
        for offset in (0..total).step_by(PAGE as usize) {
            context.run(GetRows { offset, limit: PAGE })?.rows.iter().try_for_each(|row| context.print_row(row))?;
        }
        Ok(())
    }
}

/// Show one row with its other languages, its comments and what a reviewer changed
#[derive(Args)]
pub struct Show {
    #[command(flatten)]
    row: InRow,
}

impl Show {
    pub fn run(self, context: &Context) -> Result<()> {
        let row = context.open_row(&self.row)?;
        let (details, out) = (context.run(GetDetails { uid: row.uid })?, &context.out);
        context.print_row(&row)?;
        for other in details.others.iter().filter(|other| !other.text.is_empty()) {
            out.result(&json!({ "other": other }), &[&other.language, other.status.name(), &other.text])?;
        }
        for comment in &details.comments {
            out.result(&json!({ "comment": comment }), &["comment", &comment.time, &comment.author, &comment.text])?;
        }
        if let Some(fix) = &details.correction {
            out.result(&json!({ "correction": fix }), &["correction", &fix.reviewer, &fix.before, &fix.after])?;
        }
        if let Some(conflict) = &details.conflict {
            let [ancestor, combined] =
                [&conflict.ancestor, &conflict.combined].map(|text| text.as_deref().unwrap_or("-"));
            out.result(&json!({ "conflict": conflict }), &["conflict", &conflict.language, ancestor, combined])?;
        }
        Ok(())
    }
}

/// List a row's revisions, newest first
#[derive(Args)]
pub struct History {
    #[command(flatten)]
    row: InRow,
}

impl History {
    pub fn run(self, context: &Context) -> Result<()> {
        let uid = context.open_row(&self.row)?.uid;
        context.run(GetHistory { uid })?.iter().try_for_each(|entry| {
            let kind = if entry.undone { "undone" } else { entry.kind.name() };
            context
                .out
                .result(entry, &[&entry.id.to_string(), &entry.time, &entry.author, kind, &entry.language, &entry.text])
        })
    }
}

/// The concordance: rows that have these words in this order, in any language
#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    project: InProject,
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// Also where the last word only begins so
    #[arg(long)]
    prefix: bool,
    /// The most rows to print
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
}

impl Search {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { project, text, prefix, limit } = self;
        context.open_to_read(&project)?;
        let limit = limit.unwrap_or(u32::MAX);
        print_matches(context, &context.run(halma_api::Search { text, prefix, translated_only: false, limit })?)
    }
}

/// Confirmed pairs whose source is like this text, best first
#[derive(Args)]
pub struct Match {
    #[command(flatten)]
    project: InProject,
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// The lowest score to print
    #[arg(long, value_name = "SCORE", default_value_t = 50, value_parser = clap::value_parser!(u8).range(..=100))]
    min: u8,
    /// The most matches to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    limit: u32,
}

impl Match {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { project, text, min, limit } = self;
        context.open_to_read(&project)?;
        print_matches(context, &context.run(GetMatches { text, row: None, min_score: min, limit })?)
    }
}

fn print_matches(context: &Context, matches: &[halma_api::Match]) -> Result<()> {
    for halma_api::Match { row, source, target, score } in matches {
        let (number, uid) = row.as_ref().map(|row| (row.number, row.uid)).unzip();
        let mut value = json!({ "row": number, "uid": uid, "source": source, "target": target });
        let label = row.as_ref().map_or("-".into(), |RowName { number, part, .. }| format!("{number}{part}"));
        score.inspect(|&score| value["score"] = score.into());
        let score = score.map(|score| score.to_string());
        let columns = [Some(&*label), score.as_deref(), Some(source), target.as_deref()];
        context.out.result(&value, &columns.into_iter().flatten().collect::<Vec<_>>())?;
    }
    Ok(())
}
