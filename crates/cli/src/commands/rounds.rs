//! Training rounds.

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;
use halma_api::{ExportRound, Message};

use crate::context::{Context, InProject};

/// Training rounds
#[derive(Subcommand)]
pub enum Round {
    /// Write the confirmed pairs as train.jsonl, dev.jsonl, test.jsonl and manifest.json
    Export {
        #[command(flatten)]
        project: InProject,
        /// The folder to write them in
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
}

impl Round {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self::Export { project, folder } = self;
        context.open(&project)?;
        let round = context.run(ExportRound { folder })?;
        let note = Message::new("cli-round").with("number", round.number).with("train", round.train);
        context.out.report(&round, &note.with("dev", round.dev).with("test", round.test))
    }
}
