//! Training on this computer.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use halma_api::Message;

use crate::context::Context;

/// Train an adapter on a round and add it as a new model; run it again to go on after a stop
#[derive(Args)]
pub struct Train {
    /// A folder that `round export` wrote
    #[arg(value_name = "DIR")]
    round: PathBuf,
    /// The model to start from
    #[arg(long, value_name = "NAME")]
    model: String,
    #[arg(long, value_name = "NEW")]
    name: String,
    /// [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000))]
    epochs: Option<u32>,
    /// Stop after this long [default: 480]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    minutes: Option<u32>,
    /// Train to and from the target in each of the round's languages
    #[arg(long)]
    all_directions: bool,
    /// Train on this domain's pairs alone
    #[arg(long)]
    domain: Option<String>,
    /// The model's tag to start a new tag from [default: a close language's]
    #[arg(long, value_name = "TAG")]
    related_tag: Option<String>,
    /// [default: 0.0005]
    #[arg(long, value_name = "RATE")]
    learning_rate: Option<f64>,
    /// Pairs in one update [default: 64]
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
}

impl Train {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { round, model, name, epochs, minutes, all_directions, domain, related_tag, learning_rate, batch } =
            self;
        let report = context.run(halma_api::Train {
            round,
            model,
            name,
            epochs,
            minutes,
            all_directions,
            domain,
            related_tag,
            learning_rate,
            batch,
        })?;
        context.out.report(
            &report,
            &Message::new("train-done").with("name", &report.model.name).with("folder", &*report.adapter),
        )
    }
}
