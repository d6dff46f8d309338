//! Completion, what lies behind a draft, and what drafting is worth.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_api::{ExplainDraft, FillLanguage, Message, ReplayPoint, ReplayProject};
use serde_json::json;

use crate::context::{Context, InProject, InRow};

/// Measure what drafting is worth: draft each pair before learning it. Drafts go to stdout, scores to stderr
#[derive(Args)]
pub struct Replay {
    /// A file of translated pairs
    #[arg(value_name = "PAIRS")]
    pairs: PathBuf,
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// Pairs to learn first
    #[arg(long, value_name = "PAIRS")]
    seed: Option<PathBuf>,
    /// A model to draft with, besides the memory
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
    /// Leave out the simulated typist, who takes most of the time
    #[arg(long)]
    no_typist: bool,
}

fn scores(point: &ReplayPoint, has_typist: bool) -> Message {
    let percent = |share: f64| format!("{:.1}", 100.0 * share);
    Message::new(if has_typist { "cli-replay-typed" } else { "cli-replay-scores" })
        .with("chrf", format!("{:.2}", point.chrf))
        .with("ter", format!("{:.2}", point.ter))
        .with("length", percent(point.length))
        .with("keys", percent(point.keystrokes))
}

impl Replay {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { pairs, from: source, to: target, seed, model, no_typist } = self;
        let replayed = context.run(halma_api::Replay { pairs, seed, source, target, model, typist: !no_typist })?;
        for (row, draft) in (1..).zip(&replayed.drafts) {
            context.out.result(&json!({ "row": row, "draft": draft }), &[draft])?;
        }
        context.out.flush()?;
        for point in &replayed.points {
            context.out.note(
                &Message::new("cli-replay-point").with("pairs", point.pairs).with("scores", scores(point, !no_typist)),
            );
        }
        let time = Message::new("cli-replay-time").with("draft", format!("{:.1}", replayed.draft_ms));
        context.out.note(&time.with("learn", format!("{:.1}", replayed.learn_ms)));
        let total = Message::new("cli-replay-total").with("rows", replayed.drafts.len());
        context.out.note(&total.with("scores", scores(&replayed.total, !no_typist)));
        Ok(())
    }
}

/// Replay a project's own confirmed pairs, and print the scores as its corpus grows
#[derive(Args)]
pub struct Growth {
    #[command(flatten)]
    project: InProject,
    /// A model's name, or `memory` [default: the project's]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
}

impl Growth {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let points = context.run(ReplayProject { model: self.model })?;
        let print = |point: &ReplayPoint| {
            context.out.result(point, &[&point.pairs.to_string(), &context.out.words(&scores(point, true))])
        };
        points.iter().try_for_each(print)
    }
}

/// Print a row's translation, finished from its first words
#[derive(Args)]
pub struct Complete {
    #[command(flatten)]
    row: InRow,
    /// The start of the translation; it may stop inside a word
    #[arg(allow_hyphen_values = true)]
    typed: String,
}

impl Complete {
    pub fn run(self, context: &Context) -> Result<()> {
        let uid = context.open_row(&self.row)?.uid;
        let ask = |neural| {
            context.run(halma_api::Complete { uid, typed: self.typed.clone(), passed_over: Vec::new(), neural })
        };
        let rest = ask(true)?.map_or_else(|| ask(false), |rest| Ok(Some(rest)))?.unwrap_or_default();
        context.out.result(&json!({ "typed": self.typed, "rest": rest }), &[&format!("{}{rest}", self.typed)])
    }
}

/// List a draft's words: the word, `?` if unsure, its source word, and alternatives
#[derive(Args)]
pub struct Explain {
    #[command(flatten)]
    row: InRow,
}

impl Explain {
    pub fn run(self, context: &Context) -> Result<()> {
        let row = context.open_row(&self.row)?;
        let text = row.target.or(row.draft.map(|draft| draft.text)).unwrap_or_default();
        for word in context.run(ExplainDraft { uid: row.uid, text: text.clone() })? {
            let (own, source) = (word.span.of(&text), word.source.map(|span| span.of(&row.source)));
            let value =
                json!({ "word": own, "unsure": word.unsure, "source": source, "alternatives": word.alternatives });
            let doubt = if word.unsure { "?" } else { "" };
            context.out.result(&value, &[own, doubt, source.unwrap_or_default(), &word.alternatives.join(", ")])?;
        }
        Ok(())
    }
}

/// Draft one of a project's other languages with a model, for review
#[derive(Args)]
pub struct Fill {
    #[command(flatten)]
    project: InProject,
    /// Such as eng
    language: String,
    /// [default: the project's]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
}

impl Fill {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let filled = context.run(FillLanguage { language: self.language, model: self.model })?;
        filled.iter().try_for_each(|row| context.out.result(row, &[&row.label, &row.text]))?;
        context.out.note(&Message::new("cli-filled").with("rows", filled.len()));
        Ok(())
    }
}
