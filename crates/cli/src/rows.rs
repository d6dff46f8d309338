//! Choosing rows, and printing them.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use halma_api::{Filter, Flag, GetDetails, Id, Message, Origin, Person, Project, Row, Status, Version};
use halma_text::folded;
use serde::Serialize;

use crate::context::Context;

#[derive(Args)]
#[command(next_help_heading = "Filters")]
pub struct Filters {
    /// Only rows with any of these statuses
    #[arg(long, value_delimiter = ',', ignore_case = true, value_parser = status_parser())]
    status: Vec<Status>,
    /// Only rows of the document with this name
    #[arg(long, value_name = "NAME")]
    document: Option<String>,
    /// Only rows of this domain
    #[arg(long)]
    domain: Option<String>,
    /// Only rows that this person wrote in
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
    /// Only rows that this person was sent and still holds
    #[arg(long, value_name = "NAME")]
    holder: Option<String>,
    /// Only rows with this in their source or translation
    #[arg(long)]
    text: Option<String>,
    /// Only rows with a finding of this check or family, or with any warning or error
    #[arg(long, value_name = "CHECK", num_args = 0..=1, default_missing_value = "")]
    finding: Option<String>,
    /// Only rows whose source was corrected, split or joined behind their translator's back
    #[arg(long)]
    flagged: bool,
    /// Only skipped rows
    #[arg(long)]
    skipped: bool,
    /// Only rows that a reviewer corrected
    #[arg(long)]
    corrected: bool,
    /// Only rows that someone has commented on
    #[arg(long)]
    commented: bool,
}

fn status_parser() -> impl TypedValueParser<Value = Status> {
    let names = PossibleValuesParser::new(Status::ALL.iter().map(|status| status.name()));
    names.try_map(|name| Status::named(&name.to_lowercase()).ok_or("not a status"))
}

/// By name or id.
pub fn person(project: &Project, name: &str) -> Result<Id> {
    let is_meant = |person: &&Person| folded(&person.name) == folded(name) || person.id.to_string() == name;
    let found: BTreeSet<_> = project.people.iter().filter(is_meant).map(|person| person.id).collect();
    if found.len() > 1 {
        let ids: Vec<_> = found.iter().map(Id::to_string).collect();
        return Err(Message::new("name-shared").with("name", name).with("ids", ids.join(", ")).into());
    }
    Ok(*found.first().ok_or_else(|| Message::new("no-such-person").with("name", name))?)
}

pub fn document(project: &Project, name: &str) -> Result<Id> {
    let found: Vec<_> = project
        .documents
        .iter()
        .filter(|its| folded(&its.name) == folded(name) || its.uid.to_string() == name)
        .collect();
    match found[..] {
        [] => Err(Message::new("no-such-document").with("name", name).into()),
        [only] => Ok(only.uid),
        _ => {
            let ids: Vec<_> = found.iter().map(|document| document.uid.to_string()).collect();
            Err(Message::new("cli-document-ambiguous").with("name", name).with("ids", ids.join(", ")).into())
        }
    }
}

impl Filters {
    pub fn of(self, project: &Project) -> Result<Filter> {
        let document = self.document.map(|name| document(project, &name));
        Ok(Filter {
            statuses: self.status,
            document: document.transpose()?,
            domain: self.domain,
            author: self.author.map(|name| person(project, &name)).transpose()?,
            holder: self.holder.map(|name| person(project, &name)).transpose()?,
            text: self.text.unwrap_or_default(),
            finding: self.finding,
            flagged: self.flagged,
            skipped: self.skipped,
            corrected: self.corrected,
            commented: self.commented,
            ..Filter::default()
        })
    }
}

#[derive(Serialize)]
struct Printed<'a> {
    row: u32,
    #[serde(skip_serializing_if = "str::is_empty")]
    part: &'a str,
    uid: Id,
    id: Option<&'a str>,
    source: &'a str,
    draft: Option<&'a str>,
    target: Option<&'a str>,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    versions: Option<Vec<Version>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    domain: Option<&'a str>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    others: &'a BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    origin: Option<&'a Origin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    flag: Option<Flag>,
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<&'a str>,
}

impl Context {
    pub fn print_row(&self, row: &Row) -> Result<()> {
        let details = (row.status == Status::Conflict).then(|| self.run(GetDetails { uid: row.uid })).transpose()?;
        let warnings = row.draft.iter().flat_map(|draft| &draft.warnings).map(|warning| self.out.words(warning));
        let printed = Printed {
            row: row.number,
            part: &row.part,
            uid: row.uid,
            id: row.id.as_deref(),
            source: &row.source,
            draft: row.draft.as_ref().map(|draft| draft.text.as_str()),
            target: row.target.as_deref(),
            status: row.status,
            versions: details.and_then(|details| details.conflict).map(|conflict| conflict.versions),
            domain: row.domain.as_deref(),
            others: &row.others,
            origin: row.draft.as_ref().map(|draft| &draft.origin),
            warnings: warnings.collect(),
            flag: row.flag,
            skipped: row.skipped.as_deref(),
        };
        let versions = printed
            .versions
            .iter()
            .flatten()
            .map(|version| format!("{}: {}", self.out.words(&version.byline()), version.text));
        let versions = Some(versions.collect::<Vec<_>>().join(" | ")).filter(|versions| !versions.is_empty());
        let text = versions.as_deref().or(printed.target).or(printed.draft).unwrap_or_default();
        let status = [Some(row.status.name()), row.flag.map(Flag::name), row.skipped.as_ref().map(|_| "skipped")];
        self.out.result(
            &printed,
            &[&row.label(), &status.into_iter().flatten().collect::<Vec<_>>().join(","), &row.source, text],
        )
    }
}
