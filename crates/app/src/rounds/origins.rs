//! Where a row's texts came from, and who made them.

use halma_api::{Id, Kind, MEMORY, Origin};
use halma_store::{History, Revision, Store};

use crate::corpus::Line;
use crate::drafting::other_draft;
use crate::people::People;

/// A language's standing text, then all that it was made from.
fn descent<'a>(history: &'a History, language: &str) -> Vec<&'a Revision> {
    let text = history.text(language).agreed();
    text.into_iter().chain(history.before(text)).collect()
}

/// The name of the drafter from whose draft the translation was made.
pub fn drafter(store: &Store, uid: Id) -> halma_store::Result<Option<String>> {
    let history = store.history(uid)?;
    let draft = descent(&history, &store.identity.target).into_iter().find(|text| text.is_draft());
    Ok(draft.map(|draft| match &draft.detail.origin {
        Some(Origin::Model { name, .. } | Origin::Pivot { name, .. }) => name.clone(),
        _ => MEMORY.to_owned(),
    }))
}

pub struct Provenance {
    /// For each of the project's languages; blank where it has no text.
    pub origins: Vec<&'static str>,
    pub translator: String,
}

pub fn provenance(store: &Store, line: &Line, texts: &[String], people: &People) -> halma_store::Result<Provenance> {
    let history = store.history(line.uid)?;
    let mut origins = vec!["imported"];
    for (place, code) in store.identity.languages().enumerate().skip(1) {
        let descent = descent(&history, code);
        origins.push(match descent.last() {
            _ if texts[place].is_empty() => "",
            _ if line.by_machine.contains(&place) => "machine",
            _ if descent.iter().any(|text| text.is_draft()) => "post-edited",
            Some(first) if first.detail.kind == Kind::Import => "imported",
            _ if place > 1 && other_draft(store, line.uid, code)?.is_some() => "post-edited",
            _ => "translated",
        });
    }
    let confirm = descent(&history, &store.identity.target).into_iter().find(|text| text.detail.kind == Kind::Confirm);
    Ok(Provenance { origins, translator: people.name(confirm.and_then(|text| text.author)) })
}
