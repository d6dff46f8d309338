//! What stands beside a row: its other languages, comments, conflict and history.

use halma_api::{
    AddComment, Comment, Conflict, Correction, Details, Document, GetDetails, GetHistory, Handle, HistoryEntry, Id,
    Kind, Message, OtherText, Status, Version,
};
use halma_store::{Change, History, Identity, Revision, Topic, random_id};
use halma_text::folded;
use serde::{Deserialize, Serialize};

use crate::drafting::other_draft;
use crate::editing::within_limit;
use crate::people::People;
use crate::{Result, Workbench, checking, clock};

/// What an imported file says in these columns is shown among the comments.
const NOTE_COLUMNS: [&str; 4] = ["note", "notes", "comment", "टिप्पणी"];

#[derive(Serialize, Deserialize)]
struct Remark {
    text: String,
    /// How many comments its writer had seen, which orders a thread better than laptops' clocks do.
    follows: usize,
}

impl Topic for Remark {
    const NAME: &str = "comment";
}

pub fn add_comment(change: &mut Change, uid: Id, text: &str) -> halma_store::Result<()> {
    within_limit(text)?;
    if text.trim().is_empty() {
        return Err(Message::new("empty-text").into());
    }
    let remark = Remark { text: text.trim().to_owned(), follows: change.records::<Remark>(Some(uid))?.len() };
    change.put(Some(uid), &random_id().to_string(), Some(&remark)).map(drop)
}

/// The language whose conflict is to be settled next. The source comes first, since the others translate it.
pub fn language_in_conflict<'a>(history: &History, identity: &'a Identity) -> Option<&'a str> {
    identity.languages().find(|language| history.text(language).status == Status::Conflict)
}

fn conflict(history: &History, language: &str, author: impl Fn(&Revision) -> String) -> Conflict {
    let versions = history.text(language).versions;
    let ancestor = history.common_ancestor(&versions).map(|ancestor| ancestor.text().to_owned());
    let combined = ancestor.as_ref().and_then(|ancestor| {
        let mut texts = versions.iter().map(|version| version.text());
        texts.try_fold(ancestor.clone(), |so_far, text| halma_text::diff::combine(ancestor, &so_far, text))
    });
    let mut versions: Vec<_> = versions
        .iter()
        .map(|version| Version {
            author: author(version),
            status: version.detail.status,
            text: version.text().to_owned(),
        })
        .collect();
    versions.sort_by(|one, other| one.author.cmp(&other.author));
    Conflict { language: language.to_owned(), ancestor, versions, combined }
}

/// A person's name, or for an import its document's.
fn author_of(revision: &Revision, people: &People, store: &halma_store::Store) -> String {
    if revision.detail.kind != Kind::Import || revision.author.is_some() {
        return people.name(revision.author);
    }
    let document = store.record::<Document>(None, &revision.action.to_string()).ok().flatten();
    document.map(|document| document.name).unwrap_or_default()
}

impl Handle<GetDetails> for Workbench {
    fn handle(&self, GetDetails { uid }: GetDetails) -> Result<Details> {
        let session = self.session()?;
        let (people, identity) = (session.people()?, &session.identity);
        session.read(|store| {
            let history = store.history(uid)?;
            let other = |language: &String| {
                let text = history.text(language);
                let (text, status) = match other_draft(store, uid, language)? {
                    Some(draft) if text.status == Status::New => (draft.text, Status::Drafted),
                    _ => (text.agreed().map_or("", Revision::text).to_owned(), text.status),
                };
                Ok(OtherText { language: language.clone(), text, status })
            };
            let mut remarks = store.records::<Remark>(Some(uid))?;
            remarks.sort_by_key(|remark| (remark.value.follows, remark.time));
            let segment = store.segment(uid)?;
            let file = store.record::<Document>(None, &segment.document.to_string())?.unwrap_or_default().name;
            let notes = segment.extra.into_iter().filter(|(column, _)| NOTE_COLUMNS.contains(&folded(column).as_str()));
            let notes = notes.map(|(_, text)| Comment { author: file.clone(), time: String::new(), text });
            let comments = remarks.into_iter().map(|remark| Comment {
                author: people.name(remark.author),
                time: clock::minute(remark.time),
                text: remark.value.text,
            });
            let correction = history.text(&identity.target).agreed().and_then(|text| {
                let before = history.corrected_by(text)?.text().to_owned();
                Some(Correction { reviewer: people.name(text.author), before, after: text.text().to_owned() })
            });
            Ok(Details {
                comments: notes.chain(comments).collect(),
                others: identity.others.iter().map(other).collect::<halma_store::Result<_>>()?,
                dismissed: checking::dismissed(store, uid)?,
                other_targets: store.other_targets(&store.row(uid)?)?,
                conflict: language_in_conflict(&history, identity)
                    .map(|language| conflict(&history, language, |version| author_of(version, &people, store))),
                correction,
            })
        })
    }
}

impl Handle<GetHistory> for Workbench {
    fn handle(&self, GetHistory { uid }: GetHistory) -> Result<Vec<HistoryEntry>> {
        let session = self.session()?;
        let people = session.people()?;
        session.read(|store| {
            let history = store.history(uid)?;
            let entry = |text: &Revision| HistoryEntry {
                id: text.uid,
                language: text.key.clone(),
                kind: text.detail.kind,
                status: text.detail.status,
                text: text.text().to_owned(),
                author: author_of(text, &people, store),
                origin: text.detail.origin.clone(),
                time: clock::minute(text.time),
                effort: text.detail.effort,
                distance: text.detail.distance,
                undone: !text.active,
            };
            Ok(history.in_order().into_iter().rev().filter(|revision| revision.is_text()).map(entry).collect())
        })
    }
}

impl Handle<AddComment> for Workbench {
    fn handle(&self, AddComment { uid, text }: AddComment) -> Result<()> {
        self.session()?.step("step-comment", |change| add_comment(change, uid, &text))
    }
}
