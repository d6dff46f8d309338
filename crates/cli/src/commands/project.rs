//! A project as a whole.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_api::{GetEffort, GetProgress, Message, NewProject, SaveGuidelines, SaveProfile};
use halma_app::read_text;
use halma_text::Profile;
use serde_json::json;

use crate::context::{Context, InProject};

const MAX_TEXT_BYTES: u64 = 1 << 20;

/// Create a project; never overwrites
#[derive(Args)]
pub struct New {
    #[command(flatten)]
    project: InProject,
    /// The source language, such as hin
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    /// The target language, such as bhb
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// Further languages that rows may hold, such as eng
    #[arg(long, value_name = "LANGUAGE", value_delimiter = ',')]
    also: Vec<String>,
}

impl New {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { project: InProject { project: path }, from, to, also } = self;
        let project = context.run(NewProject { path, source: from, target: to, others: also })?;
        let (source, target) = (&project.source.code, &project.target.code);
        let note =
            Message::new("cli-created").with("file", &*project.path).with("source", source).with("target", target);
        context
            .out
            .report(&json!({ "project": project.path.to_string_lossy(), "source": source, "target": target }), &note)
    }
}

/// Count the rows by status
#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    project: InProject,
}

impl Status {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let progress = context.run(GetProgress)?;
        let counts = &progress.counts;
        let by_status = halma_api::Status::ALL.iter().map(|&status| (status.name(), counts.of(status)));
        let rest = [
            ("skipped", counts.skipped),
            ("left", counts.left()),
            ("total", counts.total()),
            ("today", progress.today),
        ];
        let all: Vec<_> = by_status.chain(rest).collect();
        if context.out.json {
            return context.out.result(&serde_json::Value::from_iter(all), &[]);
        }
        all.iter().try_for_each(|(name, count)| context.out.result(&(), &[name, &count.to_string()]))
    }
}

/// Show the user's own work by day: rows, words, minutes, keystrokes and the share of the drafts changed
#[derive(Args)]
pub struct Effort {
    #[command(flatten)]
    project: InProject,
}

impl Effort {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        context.run(GetEffort)?.iter().try_for_each(|day| {
            let changed = (day.edits * 100).checked_div(day.graphemes).map_or("-".into(), |share| format!("{share}%"));
            let counts = [day.rows.into(), day.words.into(), day.active_ms / 60_000, day.keystrokes]
                .map(|count| count.to_string());
            context.out.result(day, &[&day.day, &counts[0], &counts[1], &counts[2], &counts[3], &changed])
        })
    }
}

/// Print the team's guidelines, or replace them
#[derive(Args)]
pub struct Guidelines {
    #[command(flatten)]
    project: InProject,
    /// A text file with the new guidelines
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,
}

impl Guidelines {
    pub fn run(self, context: &Context) -> Result<()> {
        let page = context.open(&self.project)?.guidelines;
        match self.set {
            Some(file) => Ok(context.run(SaveGuidelines(read_text(&file, MAX_TEXT_BYTES)?))?),
            None if context.out.json => context.out.result(&json!({ "guidelines": page }), &[]),
            None => page.lines().try_for_each(|line| context.out.result(&(), &[line])),
        }
    }
}

/// Print a language's profile (number words, months, units and so on) as TOML, or replace it
#[derive(Args)]
pub struct Language {
    #[command(flatten)]
    project: InProject,
    /// One of the project's languages [default: the target]
    #[arg(conflicts_with = "set")]
    language: Option<String>,
    /// An edited copy of what this command prints
    #[arg(long, value_name = "FILE")]
    set: Option<PathBuf>,
}

impl Language {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open(&self.project)?;
        if let Some(file) = self.set {
            let in_file = |cause| Message::new("in-file").with("file", &*file).with("cause", cause);
            let profile = Profile::from_toml(&read_text(&file, MAX_TEXT_BYTES)?).map_err(in_file)?;
            return Ok(context.run(SaveProfile(profile))?);
        }
        let label = self.language.unwrap_or(project.target.code.clone());
        let profiles = [vec![project.source, project.target], project.others].concat();
        let known = || profiles.iter().map(|profile| profile.code.as_str()).collect::<Vec<_>>().join(", ");
        let absent = || Message::new("language-not-here").with("language", &label).with("known", known());
        let profile = profiles.iter().find(|profile| profile.answers_to(&label)).ok_or_else(absent)?;
        if context.out.json { context.out.result(profile, &[]) } else { context.out.line(profile.to_toml().trim_end()) }
    }
}
