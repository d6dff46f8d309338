//! Training rounds.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use halma_api::{ExportRound, GetRounds};

use crate::context::{Context, InProject};

/// Training rounds
#[derive(Subcommand)]
pub enum Round {
    /// Clean and split the confirmed pairs, and write them with a manifest, a data card and the training recipe
    Export(Export),
    /// The same, with each row's licence and credit and each text's origin
    Publish(Export),
    /// List the rounds, and the effort that went into each
    List(InProject),
}

#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    project: InProject,
    /// The folder to write in
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Say who translated each row
    #[arg(long)]
    names: bool,
    /// Leave out only what must not go in: personal data, offensive words, legacy fonts and held-out text
    #[arg(long)]
    no_clean: bool,
}

impl Round {
    pub fn run(self, context: &Context) -> Result<()> {
        let (Export { project, folder, names, no_clean }, publish) = match self {
            Self::Export(export) => (export, false),
            Self::Publish(export) => (export, true),
            Self::List(project) => {
                context.open_to_read(&project)?;
                return context.out.tables(&[context.run(GetRounds)?.table]);
            }
        };
        context.open(&project)?;
        let round = context.run(ExportRound { folder, names, uncleaned: no_clean, publish })?;
        context.out.report(&round, &round.summary())
    }
}
