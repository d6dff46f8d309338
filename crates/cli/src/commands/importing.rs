//! Files in, and taking an import back.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use halma_api::{
    FilePreview, GetTexts, Id, ImportAs, ImportReport, Message, PreviewConversion, PreviewImport, Revises, UndoImport,
};
use halma_text::{Argument, Layout, folded};
use serde_json::json;

use crate::context::{Context, InProject};
use crate::rows::document;

/// Import texts, pairs, a glossary or a lexicon; all of the files or none
#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    project: InProject,
    /// Text, DOCX, CSV, TSV, XLSX, ODS, JSON Lines, TMX, XLIFF, TBX or LIFT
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
    /// A workbook's sheet, by name or number
    #[arg(long)]
    sheet: Option<String>,
    /// The column of a language, of `id` or of `domain`, by heading, letter or number: hin=B
    #[arg(long = "column", value_name = "ROLE=COLUMN", value_parser = role_and_column)]
    columns: Vec<(String, String)>,
    /// The table has no header; without --column, its columns are the project's languages in order
    #[arg(long)]
    no_header: bool,
    /// A segment on each line and a file for each language, in the project's order. Names such as a.hin need no option
    #[arg(long)]
    aligned: bool,
    /// The file is a new edition of this document [default: found from its name and rows]
    #[arg(long, value_name = "DOCUMENT")]
    revises: Option<String>,
    /// The file is a document of its own, however like another it is
    #[arg(long, conflicts_with = "revises")]
    new: bool,
    /// Who edited a file that Halma exported [default: the user]
    #[arg(long, value_name = "NAME")]
    edited_by: Option<String>,
    /// Convert text typed in Kruti Dev, without the preview that `halma convert` gives
    #[arg(long)]
    kruti_dev: bool,
    /// Show the first rows as they would be read, and import nothing
    #[arg(long)]
    preview: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Rows to translate; a filled target comes in unconfirmed
    Source,
    /// Confirmed rows
    Pairs,
    /// Terms
    Glossary,
    /// The team's spellings, with their variants
    Lexicon,
}

fn role_and_column(text: &str) -> Result<(String, String), &'static str> {
    let (role, column) = text.split_once('=').ok_or("write it as hin=B")?;
    Ok((role.trim().to_owned(), column.trim().to_owned()))
}

/// Adds to a refusal the option that answers it.
pub fn with_option(refusal: Message) -> Message {
    fn advice(message: &Message) -> Option<Message> {
        let id = match message.id.as_str() {
            "format-no-source-column" | "format-language-twice" => "cli-give-column",
            "format-no-renderings" => "cli-give-target-column",
            "format-which-sheet" => "cli-give-sheet",
            "export-which-document" => "cli-give-document",
            _ => {
                let mut inner = message.arguments.iter();
                return inner
                    .find_map(|(_, inner)| if let Argument::Message(inner) = inner { advice(inner) } else { None });
            }
        };
        Some(Message { id: id.to_owned(), ..message.clone() })
    }
    match advice(&refusal) {
        Some(advice) => Message::new("cli-advised").with("cause", refusal).with("advice", advice),
        None => refusal,
    }
}

impl Import {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open(&self.project)?;
        let layout =
            Layout { sheet: self.sheet, no_header: self.no_header, columns: self.columns.into_iter().collect() };
        let request = halma_api::Import {
            layouts: vec![layout; self.files.len()],
            paths: self.files,
            import_as: self.kind.map(|kind| match kind {
                Kind::Source => ImportAs::Source,
                Kind::Pairs => ImportAs::Pairs,
                Kind::Glossary => ImportAs::Glossary,
                Kind::Lexicon => ImportAs::Lexicon,
            }),
            aligned: self.aligned,
            revises: match self.revises {
                Some(name) => Revises::Document(document(&project, &name)?),
                None if self.new => Revises::Nothing,
                None => Revises::Likeliest,
            },
            edited_by: self.edited_by,
            domain: self.domain,
            origin: self.origin.unwrap_or_default(),
            licence: self.licence.unwrap_or_default(),
            credit: self.credit.unwrap_or_default(),
        };
        if self.preview {
            return context.run(PreviewImport(request))?.into_iter().try_for_each(|file| show_preview(context, file));
        }
        for mut report in context.run(request).map_err(with_option)? {
            if report.legacy_rows > 0 {
                report.notes.push(if self.kruti_dev {
                    let rows = context.run(halma_api::Convert { document: report.document, except: Vec::new() })?;
                    Message::new("cli-converted").with("rows", rows)
                } else {
                    Message::new("cli-legacy-rows").with("rows", report.legacy_rows)
                });
            }
            show_report(context, report)?;
        }
        Ok(())
    }
}

fn show_report(
    context: &Context,
    ImportReport { file, added, updated, repeated, skipped, notes, .. }: ImportReport,
) -> Result<()> {
    let mut value = json!({ "file": file });
    let mut summary = Message::new("cli-imported").with("file", &file);
    for (name, count) in [("added", added), ("updated", updated), ("repeated", repeated), ("skipped", skipped)] {
        (value[name], summary) = (count.into(), summary.with(name, count));
    }
    value["notes"] = notes.iter().map(|note| context.out.words(note)).collect();
    notes
        .into_iter()
        .for_each(|note| context.out.note(&Message::new("in-file").with("file", &file).with("cause", note)));
    context.out.report(&value, &summary)
}

fn show_preview(
    context: &Context,
    FilePreview { file, problem, count, sample, revises, .. }: FilePreview,
) -> Result<()> {
    problem.map_or(Ok(()), |problem| Err(with_option(problem)))?;
    for [source, target] in &sample {
        context.out.result(&json!({ "file": file, "source": source, "target": target }), &[source, target])?;
    }
    let id = if revises.is_some() { "cli-would-revise" } else { "cli-would-import" };
    context
        .out
        .note(&Message::new(id).with("file", file).with("count", count).with("document", revises.unwrap_or_default()));
    Ok(())
}

/// List the imports, newest first, or undo one of them
#[derive(Args)]
pub struct Imports {
    #[command(flatten)]
    project: InProject,
    /// Undo the newest import of this file, or the one with this id, and any later edition of it
    #[arg(long, value_name = "FILE")]
    undo: Option<String>,
}

impl Imports {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let imports = context.run(GetTexts)?.imports;
        let Some(name) = self.undo else {
            return imports.iter().try_for_each(|import| {
                let [id, added, updated] =
                    [import.action.to_string(), import.added.to_string(), import.updated.to_string()];
                context.out.result(import, &[&id, &import.time, &import.author, &import.file, &added, &updated])
            });
        };
        let found =
            imports.iter().find(|import| folded(&import.file) == folded(&name) || name.parse() == Ok(import.action));
        let import = found
            .ok_or_else(|| Message::new("in-file").with("file", &name).with("cause", Message::new("no-such-import")))?;
        let undone = context.run(UndoImport(import.action))?;
        context.out.report(
            &undone,
            &Message::new("import-undone").with("files", undone.files.join(", ")).with("rows", undone.removed),
        )
    }
}

/// Show how the rows typed in Kruti Dev would read in Unicode, or convert them
#[derive(Args)]
pub struct Convert {
    #[command(flatten)]
    project: InProject,
    /// Only the document with this name
    #[arg(long, value_name = "NAME")]
    document: Option<String>,
    /// Convert them, as one step that `halma undo` takes back
    #[arg(long)]
    apply: bool,
    /// Rows to leave as they are, such as 3,7-9
    #[arg(long, value_name = "ROWS", requires = "apply")]
    except: Option<String>,
}

impl Convert {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open(&self.project)?;
        let document = self.document.map(|name| document(&project, &name)).transpose()?;
        if self.apply {
            let except = self.except.map(|rows| context.rows(&self.project, &rows)).transpose()?.unwrap_or_default();
            let except: Vec<Id> = except.iter().map(|row| row.uid).collect();
            let rows = context.run(halma_api::Convert { document, except })?;
            return context.out.report(&json!({ "rows": rows }), &Message::new("cli-converted").with("rows", rows));
        }
        let conversions = context.run(PreviewConversion { document, limit: u32::MAX })?;
        for row in &conversions.rows {
            for [before, after] in &row.texts {
                let value = json!({ "row": row.label.parse::<u32>().map_or(json!(row.label), Into::into), "before": before, "after": after, "doubtful": row.is_doubtful });
                context.out.result(&value, &[&row.label, before, after])?;
            }
        }
        context.out.note(&Message::new("cli-would-convert").with("rows", conversions.total));
        Ok(())
    }
}
