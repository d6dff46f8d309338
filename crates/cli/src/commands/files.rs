//! Files in and out.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use halma_api::{ImportAs, ImportReport, Message};
use serde_json::json;

use crate::context::{Context, InProject};

/// Import texts, pairs or a glossary; all of the files or none
#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    project: InProject,
    /// Running text or tables, whose columns are found by language code or name
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// What the files hold [default: pairs where there is a target, else source]
    #[arg(long = "as", value_name = "KIND")]
    kind: Option<Kind>,
    /// The domain of rows whose file names none
    #[arg(long)]
    domain: Option<String>,
    /// Where the text comes from
    #[arg(long)]
    origin: Option<String>,
    /// The text's licence
    #[arg(long, alias = "license")]
    licence: Option<String>,
    /// Whom to credit for it
    #[arg(long)]
    credit: Option<String>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Rows to translate; a filled target comes in unconfirmed
    Source,
    /// Confirmed rows
    Pairs,
    /// Terms
    Glossary,
}

impl Import {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let reports = context.run(halma_api::Import {
            paths: self.files,
            import_as: self.kind.map(|kind| match kind {
                Kind::Source => ImportAs::Source,
                Kind::Pairs => ImportAs::Pairs,
                Kind::Glossary => ImportAs::Glossary,
            }),
            domain: self.domain,
            origin: self.origin.unwrap_or_default(),
            licence: self.licence.unwrap_or_default(),
            credit: self.credit.unwrap_or_default(),
        })?;
        for ImportReport { file, added, updated, repeated, skipped, notes } in reports {
            for note in notes {
                context.out.note(&Message::new("in-file").with("file", &file).with("cause", note));
            }
            let counts = [("added", added), ("updated", updated), ("repeated", repeated), ("skipped", skipped)];
            let mut value = json!({ "file": file });
            let mut note = Message::new("cli-imported").with("file", file);
            for (name, count) in counts {
                (value[name], note) = (count.into(), note.with(name, count));
            }
            context.out.report(&value, &note)?;
        }
        Ok(())
    }
}

/// Write every row to a file, in the format that its extension names
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    project: InProject,
    /// The file to write
    out: PathBuf,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open_to_read(&self.project)?;
        let report = context.run(halma_api::Export { path: self.out.clone() })?;
        let note = Message::new("cli-exported").with("file", &*self.out).with("rows", report.rows);
        context.out.report(&report, &note.with("untranslated", report.untranslated))
    }
}
