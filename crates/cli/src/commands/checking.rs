//! The guideline checks.

use anyhow::Result;
use clap::{Args, ValueEnum};
use halma_api::{CheckRows, GetCheckSetup, GetDetails, Message, RowFindings, SaveTuning, SetFilter};
use halma_text::checks::{Checker, Pair, Severity, belongs_to};
use serde_json::json;

use crate::context::{Context, InProject, InRow};
use crate::rows::Filters;

fn severity_name(severity: Option<Severity>) -> &'static str {
    match severity {
        None => "off",
        Some(Severity::Hint) => "hint",
        Some(Severity::Warning) => "warning",
        Some(Severity::Error) => "error",
    }
}

/// Check the translations against the guidelines; findings are no failure
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    project: InProject,
    /// Also check the drafts of untranslated rows
    #[arg(long)]
    drafts: bool,
    #[command(flatten)]
    filters: Filters,
}

impl Check {
    pub fn run(self, context: &Context) -> Result<()> {
        let project = context.open_to_read(&self.project)?;
        context.run(SetFilter(self.filters.of(&project)?))?;
        for RowFindings { row, findings } in context.run(CheckRows { drafts: self.drafts })? {
            for finding in findings {
                let (check, severity) = (&finding.check, severity_name(Some(finding.severity)));
                let message = context.out.words(&finding.message);
                let value = json!({ "row": row.number, "uid": row.uid, "check": check, "severity": severity, "message": message });
                context.out.result(&value, &[&row.label(), severity, check, &message])?;
            }
        }
        Ok(())
    }
}

/// Dismiss a row's findings of one check
#[derive(Args)]
pub struct Dismiss {
    #[command(flatten)]
    row: InRow,
    /// The check's name, from `halma check`, or its family
    check: String,
    /// Bring them back
    #[arg(long)]
    clear: bool,
}

impl Dismiss {
    pub fn run(self, context: &Context) -> Result<()> {
        let row = context.open_row(&self.row)?;
        let shown = row.target.as_deref().or(row.draft.as_ref().map(|draft| draft.text.as_str()));
        let (source, target) = (&row.source, shown.unwrap_or_default());
        let other_targets = &context.run(GetDetails { uid: row.uid })?.other_targets;
        let mut findings = Checker::new(context.run(GetCheckSetup)?).check(Pair { source, target, other_targets });
        findings.retain(|finding| belongs_to(&finding.check, &self.check));
        if findings.is_empty() {
            return Err(Message::new("cli-no-such-finding").with("row", row.label()).with("check", self.check).into());
        }
        for key in findings.iter().map(|finding| finding.key(source, target)) {
            context.run(halma_api::Dismiss { uid: row.uid, key, dismissed: !self.clear })?;
        }
        Ok(())
    }
}

/// Tune the checks for a project, and print how they stand
#[derive(Args)]
pub struct Tune {
    #[command(flatten)]
    project: InProject,
    /// A check's name or family
    #[arg(requires = "level")]
    check: Option<String>,
    level: Option<Level>,
    /// Under this percentage of its expected length, a translation may have lost something
    #[arg(long, value_name = "PERCENT")]
    shortest: Option<u32>,
    /// Over this percentage, it may have gained something
    #[arg(long, value_name = "PERCENT")]
    longest: Option<u32>,
    /// Between close languages, a sentence of this many words may read the same in both
    #[arg(long, value_name = "N")]
    same_words: Option<u32>,
    /// A word written this often is common enough to have near-misses
    #[arg(long, value_name = "N")]
    common_word: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Level {
    Off,
    Hint,
    Warning,
    Error,
    Usual,
}

impl Tune {
    pub fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let before = context.run(GetCheckSetup)?.tuning;
        let mut tuning = before.clone();
        if let Some((check, level)) = self.check.zip(self.level) {
            match level {
                Level::Usual => tuning.levels.remove(&check),
                Level::Off => tuning.levels.insert(check, None),
                Level::Hint => tuning.levels.insert(check, Some(Severity::Hint)),
                Level::Warning => tuning.levels.insert(check, Some(Severity::Warning)),
                Level::Error => tuning.levels.insert(check, Some(Severity::Error)),
            };
        }
        let mut lines: Vec<_> =
            tuning.levels.iter().map(|(check, &level)| [check.clone(), severity_name(level).into()]).collect();
        for (name, setting, given) in [
            ("shortest", &mut tuning.shortest_percent, self.shortest),
            ("longest", &mut tuning.longest_percent, self.longest),
            ("same-words", &mut tuning.same_words, self.same_words),
            ("common-word", &mut tuning.common_word, self.common_word),
        ] {
            *setting = given.unwrap_or(*setting);
            lines.push([name.into(), setting.to_string()]);
        }
        if tuning != before {
            context.run(SaveTuning(tuning.clone()))?;
        }
        if context.out.json {
            return context.out.result(&tuning, &[]);
        }
        lines.iter().try_for_each(|[name, value]| context.out.result(&(), &[name, value]))
    }
}
