//! A model as a filter: a line out for each line in.

use std::io::{self, BufRead, Read};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use halma_api::Message;
use serde_json::json;

use super::models::{USES_GPU, note_device};
use crate::context::Context;

/// Lines that the engine may sort by length and batch among themselves.
const LINES_AT_ONCE: usize = 1024;
/// A pause this long means that whoever is writing waits for an answer.
const PAUSE: Duration = Duration::from_millis(5);
const MAX_LINE_BYTES: u64 = 40_000;

/// Translate standard input with a model alone, a line out for each line in
#[derive(Args)]
pub struct Translate {
    #[arg(long, value_name = "NAME")]
    model: String,
    #[arg(long, value_name = "LANGUAGE")]
    from: String,
    #[arg(long, value_name = "LANGUAGE")]
    to: String,
    /// Beams to search with [default: 1, greedy]
    #[arg(long, value_name = "N")]
    beams: Option<usize>,
    /// The most sentences to translate at once
    #[arg(long, value_name = "N")]
    batch: Option<usize>,
}

impl Translate {
    pub fn run(self, context: &Context) -> Result<()> {
        let Self { model, from: source, to: target, beams, batch } = self;
        let request = halma_api::Translate { model, source, target, beams, batch, lines: Vec::new() };
        let input = input_lines();
        // A wrong name or tag is reported before any input is waited for.
        context.run(request.clone())?;
        let (at_once, mut numbers) = (if batch == Some(1) { 1 } else { LINES_AT_ONCE }, 1_usize..);
        while let Ok(first) = input.recv() {
            let more = std::iter::from_fn(|| input.recv_timeout(PAUSE).ok()).take(at_once - 1);
            let lines = std::iter::once(first).chain(more).collect::<Result<_, _>>()?;
            for (draft, line) in
                context.run(halma_api::Translate { lines, ..request.clone() })?.into_iter().zip(&mut numbers)
            {
                let warnings: Vec<_> = draft.warnings.iter().map(|warning| context.out.words(warning)).collect();
                for warning in &warnings {
                    context.out.note(&Message::new("cli-line-note").with("line", line).with("note", warning));
                }
                context.out.result(&json!({ "text": draft.text, "warnings": warnings }), &[&draft.text])?;
            }
            context.out.flush()?;
        }
        if USES_GPU { note_device(context) } else { Ok(()) }
    }
}

fn input_lines() -> Receiver<Result<String, Message>> {
    let (sender, receiver) = sync_channel(LINES_AT_ONCE);
    thread::spawn(move || {
        let mut input = io::stdin().lock();
        for number in 1_usize.. {
            let (mut line, unreadable) = (String::new(), Message::new("cli-input-unreadable").with("line", number));
            let line = match input.by_ref().take(MAX_LINE_BYTES).read_line(&mut line) {
                Ok(0) => break,
                Ok(bytes) if bytes as u64 == MAX_LINE_BYTES => {
                    Err(unreadable.with("cause", Message::new("text-too-long").with("limit", MAX_LINE_BYTES / 4)))
                }
                Ok(_) => Ok(line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n']).to_owned()),
                Err(cause) => Err(unreadable.with("cause", cause.to_string())),
            };
            if sender.send(line).is_err() {
                break;
            }
        }
    });
    receiver
}
