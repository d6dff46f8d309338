//! The `halma` command. Results go to stdout; progress, notes and the one failure message go to stderr.

mod commands;
mod context;
mod output;
mod rows;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;
use halma_api::Message;

use crate::commands::Command;
use crate::context::Context;
use crate::output::Output;

/// An offline workbench for growing a parallel corpus.
#[derive(Parser)]
#[command(name = "halma", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print JSON Lines
    #[arg(long, global = true, help_heading = "Global options")]
    json: bool,
    /// The author of what is written [default: the login name]
    #[arg(long, global = true, env = "HALMA_USER", value_name = "NAME", help_heading = "Global options")]
    user: Option<String>,
    /// The language of messages
    #[arg(long, global = true, env = "HALMA_LOCALE", default_value = "en", value_parser = ["en", "hi"], help_heading = "Global options")]
    locale: String,
}

const EXAMPLES: &str = "Examples:
  halma new health.halma --from hin --to bhb
  halma import health.halma seed.csv leaflet.txt
  halma draft health.halma
  halma edit health.halma 12 \"the corrected text\" --confirm
  halma round export health.halma round-1";

fn main() -> ExitCode {
    let Cli { command, json, user, locale } = Cli::parse();
    let output = Output::new(json, &locale);
    let outcome = Context::new(output.clone(), user).and_then(|context| command.run(&context));
    let flushed = output.flush();
    let Err(error) = outcome.and(flushed) else { return ExitCode::SUCCESS };
    // As in `halma list | head`.
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let cause = error.downcast_ref::<Message>().map_or_else(|| error.to_string(), |message| output.words(message));
    output.say(&format!("halma: {cause}"));
    ExitCode::FAILURE
}
