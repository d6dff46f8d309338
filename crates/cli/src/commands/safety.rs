//! Backups, and checking a project's file.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use halma_api::{BackUp, CheckIntegrity, GetBackups, Message, Restore, Restored};
use serde_json::json;

use crate::context::{Context, InProject};

/// A project's rotating backups, which the window also makes by itself
#[derive(Subcommand)]
pub enum Backup {
    /// Back the project up now
    Make(InProject),
    /// List its backups, newest first
    List(InProject),
    /// Rebuild it from a backup and all that is still readable in its file, which is kept beside it
    Restore {
        #[command(flatten)]
        project: InProject,
        /// [default: its newest sound backup]
        backup: Option<PathBuf>,
    },
}

impl Backup {
    pub fn run(self, context: &Context) -> Result<()> {
        let print =
            |backup: &halma_api::Backup| context.out.result(backup, &[&backup.time, &backup.file.to_string_lossy()]);
        match self {
            Self::Make(project) => {
                context.open_to_read(&project)?;
                print(&context.run(BackUp)?)
            }
            Self::List(InProject { project }) => {
                context.run(GetBackups { project: Some(project) })?.iter().try_for_each(print)
            }
            Self::Restore { project: InProject { project }, backup } => {
                let restored = context.run(Restore { project, backup })?;
                let Restored { rows, salvaged, met_damage, notes, .. } = restored;
                notes[1..].iter().for_each(|note| context.out.note(note));
                context.out.report(&json!({ "rows": rows, "salvaged": salvaged, "met_damage": met_damage }), &notes[0])
            }
        }
    }
}

/// Check that a project's file is sound; fails if it is not
#[derive(Args)]
pub struct Verify {
    #[command(flatten)]
    project: InProject,
}

impl Verify {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let revisions = context.run(CheckIntegrity)?;
        context.out.report(&json!({ "revisions": revisions }), &Message::new("file-sound").with("revisions", revisions))
    }
}
