//! Files out.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_api::{ExportContent, Message};
use serde_json::json;

use super::importing::with_option;
use crate::context::{Context, InProject};
use crate::rows::Filters;

/// Write the rows to a file, or give an imported text, DOCX or XLIFF back translated
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    project: InProject,
    /// The file to write: .csv, .tsv, .xlsx, .jsonl, .tmx, .xlf, .docx, .txt, or a language's code for a row a line
    out: PathBuf,
    /// Write the glossary instead of the rows
    #[arg(long)]
    glossary: bool,
    /// Write the spelling lexicon instead of the rows
    #[arg(long, conflicts_with = "glossary")]
    lexicon: bool,
    /// Write a new XLIFF or text file of the rows, even if one was imported
    #[arg(long)]
    fresh: bool,
    /// Write a new XLIFF file in version 2.0 rather than 1.2
    #[arg(long)]
    xliff2: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Export {
    pub fn run(self, context: &Context) -> Result<()> {
        let filter = self.filters.of(&context.open_to_read(&self.project)?)?;
        let (content, summary) = match (self.glossary, self.lexicon) {
            (true, _) => (ExportContent::Glossary, "cli-exported-words"),
            (_, true) => (ExportContent::Lexicon, "cli-exported-words"),
            _ => (ExportContent::Rows, "cli-exported"),
        };
        let request = halma_api::Export {
            path: self.out.clone(),
            content,
            filter,
            fresh: self.fresh || self.xliff2,
            xliff_2: self.xliff2,
        };
        let report = context.run(request).map_err(with_option)?;
        report.notes.iter().for_each(|note| context.out.note(note));
        let notes: Vec<_> = report.notes.iter().map(|note| context.out.words(note)).collect();
        let summary = Message::new(summary)
            .with("file", &*self.out)
            .with("rows", report.rows)
            .with("untranslated", report.untranslated);
        context
            .out
            .report(&json!({ "rows": report.rows, "untranslated": report.untranslated, "notes": notes }), &summary)
    }
}
