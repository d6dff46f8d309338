//! Batches, merges and the people in a project.

use std::path::PathBuf;

use anyhow::Result;
use clap::{ArgGroup, Args, Subcommand};
use halma_api::{
    Arrived, BackOut, CreateFrom, Destination, GetTeam, Handout, JoinPeople, MergedFile, Message, PlanBatches,
    ReturnWork, SendBatches, Share, SignIn,
};
use serde_json::json;

use crate::context::{Context, InProject};
use crate::rows::{Filters, person};

/// Hand rows out, and hand work back
#[derive(Subcommand)]
pub enum Batch {
    Send(Box<Send>),
    /// Write all of this copy's work that no batch has acknowledged; the newest return alone is enough
    Return {
        #[command(flatten)]
        project: InProject,
        /// The file to write, or a folder to write it in
        out: PathBuf,
    },
}

/// Write a batch for each person: rows, drafts, glossary, guidelines and memory
///
/// Without --rows, it picks among the unfinished rows that nobody holds, or that --holder does.
#[derive(Args)]
pub struct Send {
    #[command(flatten)]
    project: InProject,
    /// The file to write; for several people, a folder
    out: PathBuf,
    /// A translator; several share the rows evenly by words
    #[arg(long, value_name = "NAME", required = true)]
    to: Vec<String>,
    /// Exactly these rows, such as 1-200,305, whoever holds them
    #[arg(long)]
    rows: Option<String>,
    /// At most this many rows; with 0, only the reviews of her earlier rows
    #[arg(long, value_name = "N")]
    count: Option<u32>,
    /// Give this many of the rows to everyone, to translate independently
    #[arg(long, value_name = "N", default_value_t = 0)]
    overlap: u32,
    /// Leave the rows with whoever has them, and ask for a second translation
    #[arg(long)]
    independent: bool,
    /// No drafts and no matches, for unbiased test references
    #[arg(long, alias = "no-drafts")]
    blind: bool,
    /// Pick the rows that would teach most, and not the first ones
    #[arg(long, requires = "count")]
    most_useful: bool,
    /// Print who would get how much, and write nothing
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Batch {
    pub fn run(self, context: &Context) -> Result<()> {
        let (project, out) = match self {
            Self::Send(send) => return send.run(context),
            Self::Return { project, out } => (project, out),
        };
        context.open(&project)?;
        let returned = context.run(ReturnWork(Destination::File(out)))?;
        let file = returned.path.to_string_lossy();
        let note = Message::new("cli-returned").with("file", &*file).with("rows", returned.rows);
        context.out.report(&json!({ "file": file, "rows": returned.rows, "bytes": returned.bytes }), &note)
    }
}

impl Send {
    fn run(self, context: &Context) -> Result<()> {
        let Self { project, out, to, rows, count, overlap, independent, blind, most_useful, preview, filters } = self;
        let (filter, to) = (filters.of(&context.open(&project)?)?, to.into_iter().map(SignIn::Named).collect());
        let handout = Handout { to, rows, filter, count, overlap, independent, blind, most_useful };
        let shares: Vec<_> = if preview {
            context.run(PlanBatches(handout))?.into_iter().map(|share| (share, None)).collect()
        } else {
            let sent = context.run(SendBatches { handout, out: Destination::File(out) })?;
            sent.into_iter().map(|sent| (sent.share, Some(sent.path.to_string_lossy().into_owned()))).collect()
        };
        for (Share { to, rows, words, reassigned }, file) in shares {
            if reassigned > 0 {
                context.out.note(&Message::new("share-reassigned").with("rows", reassigned));
            }
            let value = json!({ "to": to.name, "rows": rows, "words": words, "reassigned": reassigned, "file": file });
            let share = context.out.words(&Message::new("share-size").with("rows", rows).with("words", words));
            context.out.result(&value, &[&to.name, &share, file.as_deref().unwrap_or_default()])?;
        }
        Ok(())
    }
}

/// Merge returns, batches or whole projects, all or none; a batch makes the project if it is absent
#[derive(Args)]
#[command(group = ArgGroup::new("what").required(true))]
pub struct Merge {
    #[command(flatten)]
    project: InProject,
    #[arg(value_name = "FILE", group = "what")]
    files: Vec<PathBuf>,
    /// Print what would come of it, and change nothing
    #[arg(long, alias = "dry-run", requires = "files")]
    preview: bool,
    /// List the earlier merges instead
    #[arg(long, group = "what")]
    list: bool,
    /// Set aside what the merge with this number brought [default: the last]
    #[arg(long, value_name = "N", group = "what", num_args = 0..=1)]
    back_out: Option<Option<u32>>,
    /// Take up again a merge that was backed out
    #[arg(long, value_name = "N", group = "what")]
    take_up: Option<u32>,
}

fn summary(context: &Context, merged: &MergedFile) -> String {
    let counts = merged.summary().iter().map(|part| context.out.words(part)).collect::<Vec<_>>();
    counts.join(", ")
}

impl Merge {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let mut merged = Vec::new();
        if self.preview && !self.project.project.exists() {
            return Err(Message::new("cli-nothing-to-preview").with("file", &*self.project.project).into());
        } else if self.project.project.exists() || self.files.is_empty() {
            context.open_to_read(&self.project)?;
        } else if let Some(Arrived::Batch(first)) = self.create(context)? {
            merged.push(first);
        }
        if self.list || self.back_out.is_some() || self.take_up.is_some() {
            return self.revisit(context);
        }
        let created = !merged.is_empty();
        if !self.files.is_empty() {
            let more = context.run(halma_api::Merge { paths: self.files, preview: self.preview });
            if more.is_err() && created {
                context.close();
                std::fs::remove_file(&self.project.project)?;
            }
            merged.extend(more?);
        }
        merged.iter().try_for_each(|file| {
            context.out.result(file, &[&file.file, &file.authors.join(", "), &summary(context, file)])
        })
    }

    fn create(&mut self, context: &Context) -> Result<Option<Arrived>> {
        Ok(context.run(CreateFrom { path: self.project.project.clone(), file: self.files.remove(0) })?.arrived)
    }

    fn revisit(self, context: &Context) -> Result<()> {
        let merges = context.run(GetTeam)?.merges;
        if self.list {
            return merges.iter().try_for_each(|merge| {
                let files: Vec<_> =
                    merge.files.iter().map(|file| format!("{} ({})", file.file, summary(context, file))).collect();
                let state = if merge.backed_out { "backed-out" } else { "merged" };
                context.out.result(merge, &[&merge.number.to_string(), &merge.time, state, &files.join("; ")])
            });
        }
        let last = merges.iter().find(|merge| !merge.backed_out).map(|merge| merge.number);
        let merge = self.take_up.or(self.back_out.flatten()).or(last).ok_or_else(|| Message::new("cli-no-merge"))?;
        let rows = context.run(BackOut { merge, backed_out: self.take_up.is_none() })?;
        context.out.report(&json!({ "rows": rows }), &Message::new("cli-rows-changed").with("rows", rows))
    }
}

/// Show who holds what: name, batch, when it was sent, rows back, rows held
#[derive(Args)]
pub struct Team {
    #[command(flatten)]
    project: InProject,
    /// Count the work of ALIAS as NAME's, since they are one person
    #[arg(long, num_args = 2, value_names = ["ALIAS", "NAME"])]
    join: Vec<String>,
    /// Make an alias a person of her own again
    #[arg(long, value_name = "ALIAS", conflicts_with = "join")]
    separate: Option<String>,
}

impl Team {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut project = context.open(&self.project)?;
        project.people.extend(context.run(GetTeam)?.members.into_iter().flat_map(|member| member.aliases));
        if let Some(alias) = self.join.first().or(self.separate.as_ref()) {
            let main = self.join.get(1).map(|name| person(&project, name)).transpose()?;
            context.run(JoinPeople { alias: person(&project, alias)?, person: main })?;
        }
        for member in context.run(GetTeam)?.members {
            let name = &member.person.name;
            if context.out.json || member.batches.is_empty() {
                context.out.result(&member, &[name])?;
                continue;
            }
            for batch in &member.batches {
                context.out.result(
                    &(),
                    &[name, &batch.number.to_string(), &batch.sent, &format!("{}/{}", batch.back, batch.rows)],
                )?;
            }
        }
        Ok(())
    }
}
