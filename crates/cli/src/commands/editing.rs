//! Changing rows. Each command saves a revision and prints the row as it now stands.

use anyhow::Result;
use clap::{ArgGroup, Args};
use halma_api::{
    AddComment, ClearReshaped, Effort, FixSource, GetHistory, GetProject, Id, Message, PreviewReplace, Replacement,
    Row, Save, SaveOther, SetFilter, Stage, Status, Undone,
};
use halma_text::find;
use serde_json::json;

use crate::context::{Context, InProject, InRow};
use crate::rows::Filters;

fn save(context: &Context, row: Row, text: String, confirm: bool) -> Result<()> {
    if row.status == Status::Conflict {
        return Err(Message::new("row-in-conflict").with("row", row.label()).into());
    }
    let (stage, effort) = (if confirm { Stage::Confirmed } else { Stage::Leaving }, Effort::default());
    context.print_row(&context.run(Save { uid: row.uid, text, stage, seen: row.heads, draft: row.draft, effort })?)
}

fn report_changed(context: &Context, rows: u32) -> Result<()> {
    context.out.report(&json!({ "rows": rows }), &Message::new("cli-rows-changed").with("rows", rows))
}

/// Save a row's translation
#[derive(Args)]
pub struct Edit {
    #[command(flatten)]
    row: InRow,
    #[arg(allow_hyphen_values = true)]
    text: String,
    /// Confirm it, so that it is learned from and trained on
    #[arg(long)]
    confirm: bool,
    /// Confirm a text in one of the project's further languages instead
    #[arg(long)]
    language: Option<String>,
}

impl Edit {
    pub fn run(self, context: &Context) -> Result<()> {
        let (row, text) = (context.open_row(&self.row)?, self.text);
        let target = context.run(GetProject)?.target;
        match self.language.filter(|language| !target.answers_to(language)) {
            Some(language) => context.print_row(&context.run(SaveOther { uid: row.uid, language, text })?),
            None => save(context, row, text, self.confirm),
        }
    }
}

/// Bring back an earlier translation of a row, unconfirmed
#[derive(Args)]
pub struct Restore {
    #[command(flatten)]
    row: InRow,
    /// Its id, from `halma history`
    revision: Id,
}

impl Restore {
    pub fn run(self, context: &Context) -> Result<()> {
        let row = context.open_row(&self.row)?;
        let (history, target) = (context.run(GetHistory { uid: row.uid })?, context.run(GetProject)?.target.code);
        let entry = history.into_iter().find(|entry| entry.id == self.revision && entry.language == target);
        let absent =
            || Message::new("cli-no-such-revision").with("row", row.label()).with("id", self.revision.to_string());
        let text = entry.ok_or_else(absent)?.text;
        save(context, row, text, false)
    }
}

/// Accept translated rows, or send them back
#[derive(Args)]
#[command(group = ArgGroup::new("verdict").required(true).multiple(false))]
pub struct Review {
    #[command(flatten)]
    project: InProject,
    /// Such as 7 or 1-200,305; untranslated rows among them are passed over
    rows: String,
    #[arg(long, group = "verdict")]
    accept: bool,
    #[arg(long, group = "verdict")]
    reject: bool,
    /// Accept one row with this text in place of the translator's
    #[arg(long, value_name = "TEXT", group = "verdict", allow_hyphen_values = true)]
    correct: Option<String>,
    /// A comment for the translator
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    comment: Option<String>,
}

impl Review {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let uids = context.rows(&self.project, &self.rows)?.iter().map(|row| row.uid).collect();
        let review = halma_api::Review { uids, accept: !self.reject, correction: self.correct, comment: self.comment };
        report_changed(context, context.run(review)?)
    }
}

/// Settle a row's conflict with this text
#[derive(Args)]
pub struct Resolve {
    #[command(flatten)]
    row: InRow,
    #[arg(allow_hyphen_values = true, required_unless_present = "carried_over")]
    text: Option<String>,
    /// Instead hide a row flagged `reshaped`, once its text is in the rows that replace it
    #[arg(long, conflicts_with = "text")]
    carried_over: bool,
}

impl Resolve {
    pub fn run(self, context: &Context) -> Result<()> {
        let uid = context.open_row(&self.row)?.uid;
        match self.text {
            Some(text) => context.print_row(&context.run(halma_api::Resolve { uid, text })?),
            None => Ok(context.run(ClearReshaped { uid })?),
        }
    }
}

/// Comment on a row
#[derive(Args)]
pub struct Comment {
    #[command(flatten)]
    row: InRow,
    #[arg(allow_hyphen_values = true)]
    text: String,
}

impl Comment {
    pub fn run(self, context: &Context) -> Result<()> {
        Ok(context.run(AddComment { uid: context.open_row(&self.row)?.uid, text: self.text })?)
    }
}

/// Pass over a row whose source is bad
#[derive(Args)]
pub struct Skip {
    #[command(flatten)]
    row: InRow,
    #[arg(required_unless_present = "clear")]
    reason: Option<String>,
    /// Take the row up again
    #[arg(long, conflicts_with = "reason")]
    clear: bool,
}

impl Skip {
    pub fn run(self, context: &Context) -> Result<()> {
        context.print_row(&context.run(halma_api::Skip { uid: context.open_row(&self.row)?.uid, reason: self.reason })?)
    }
}

/// Correct a row's source, which unconfirms its translations
#[derive(Args)]
pub struct Source {
    #[command(flatten)]
    row: InRow,
    #[arg(allow_hyphen_values = true)]
    text: String,
}

impl Source {
    pub fn run(self, context: &Context) -> Result<()> {
        context.print_row(&context.run(FixSource { uid: context.open_row(&self.row)?.uid, text: self.text })?)
    }
}

/// Cut a row in two: row 7 becomes 7.1 and 7.2
#[derive(Args)]
pub struct Split {
    #[command(flatten)]
    row: InRow,
    /// The words with which the second part begins
    #[arg(allow_hyphen_values = true)]
    before: String,
}

impl Split {
    pub fn run(self, context: &Context) -> Result<()> {
        let row = context.open_row(&self.row)?;
        let mut places = find(&row.source, &self.before, true);
        places.retain(|place| place.start > 0);
        let [place] = places[..] else {
            return Err(Message::new("cli-not-in-source").with("row", row.label()).with("text", self.before).into());
        };
        context.print_row(&context.run(halma_api::Split { uid: row.uid, at: place.start })?)
    }
}

/// Join a row with the next of its document
#[derive(Args)]
pub struct Join {
    #[command(flatten)]
    row: InRow,
}

impl Join {
    pub fn run(self, context: &Context) -> Result<()> {
        context.print_row(&context.run(halma_api::Join { uid: context.open_row(&self.row)?.uid })?)
    }
}

/// Replace text in people's translations, as one step that `halma undo` takes back
#[derive(Args)]
pub struct Replace {
    #[command(flatten)]
    project: InProject,
    #[arg(allow_hyphen_values = true)]
    find: String,
    #[arg(allow_hyphen_values = true)]
    replacement: String,
    /// Also inside longer words
    #[arg(long)]
    anywhere: bool,
    /// Print the first 200 changes, and make none
    #[arg(long)]
    preview: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Replace {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open(&self.project)?;
        context.run(SetFilter(self.filters.of(&project)?))?;
        let replacement = Replacement { find: self.find, replace: self.replacement, whole_words: !self.anywhere };
        if !self.preview {
            return report_changed(context, context.run(halma_api::Replace { replacement, except: Vec::new() })?);
        }
        let preview = context.run(PreviewReplace(replacement))?;
        preview.rows.iter().try_for_each(|row| context.out.result(row, &[&row.label, &row.before, &row.after]))?;
        context.out.flush()?;
        context.out.note(&Message::new("cli-replace-preview").with("rows", preview.total));
        Ok(())
    }
}

/// Take back the user's last step
#[derive(Args)]
pub struct Undo {
    #[command(flatten)]
    project: InProject,
}

/// Do again the step that the user last took back
#[derive(Args)]
pub struct Redo {
    #[command(flatten)]
    project: InProject,
}

fn report_undone(context: &Context, undone: Option<Undone>, note: &str) -> Result<()> {
    let Undone { row, step } = undone.ok_or_else(|| Message::new("cli-no-step"))?;
    context.out.note(&Message::new(note).with("step", step));
    row.iter().try_for_each(|row| context.print_row(row))
}

impl Undo {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        report_undone(context, context.run(halma_api::Undo)?, "cli-undone")
    }
}

impl Redo {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        report_undone(context, context.run(halma_api::Redo)?, "cli-redone")
    }
}
