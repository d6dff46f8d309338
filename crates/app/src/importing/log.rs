//! What the project remembers of its imports, so that they can be undone and their files given back translated.
//!
//! Both kinds of record are written under the import's own action, and so go and come back with it.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use halma_api::{
    Document, DocumentSummary, GetTexts, Handle, Id, ImportUndone, Message, PastImport, Texts, UndoImport,
};
use halma_store::{Change, Record, Store, Topic, random_id};
use halma_text::{Profile, folded};
use serde::{Deserialize, Serialize};

use crate::{Result, Workbench, clock};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Entry {
    pub action: Id,
    pub file: String,
    pub document: Option<Id>,
    /// The digest of its rows.
    pub content: Id,
    /// 0 for a document's first import.
    pub edition: u32,
    /// Whether the project has the file as an [`Original`].
    pub is_kept: bool,
    pub added: u32,
    pub updated: u32,
    /// How many entries its writer had seen, which orders them better than clocks do.
    pub follows: usize,
}

impl Topic for Entry {
    const NAME: &str = "import";
}

impl Entry {
    pub fn add(&mut self, change: &mut Change) -> halma_store::Result<()> {
        self.follows = entries(change)?.last().map_or(0, |last| last.follows + 1);
        change.put(None, &random_id().to_string(), Some(self)).map(drop)
    }
}

fn records(store: &Store) -> halma_store::Result<Vec<Record<Entry>>> {
    let mut records = store.records::<Entry>(None)?;
    records.sort_by_key(|record| (record.value.follows, record.time));
    Ok(records)
}

/// Oldest first.
pub fn entries(store: &Store) -> halma_store::Result<Vec<Entry>> {
    Ok(records(store)?.into_iter().map(|record| record.value).collect())
}

#[derive(Serialize, Deserialize)]
pub struct Original {
    base64: String,
    /// As it was then, since a new abbreviation would cut the text into other sentences.
    pub source: Profile,
    /// Of the file's rows, in order.
    pub segments: Vec<Id>,
}

impl Topic for Original {
    const NAME: &str = "original";
}

impl Original {
    pub fn new(bytes: &[u8], source: &Profile, segments: Vec<Id>) -> Self {
        Self { base64: STANDARD.encode(bytes), source: source.clone(), segments }
    }

    /// False if the project has just this already.
    pub fn keep(&self, change: &mut Change, document: Id, file: &str) -> halma_store::Result<bool> {
        change.put(None, &format!("{document} {file}"), Some(self))
    }

    pub fn of(store: &Store, entry: &Entry) -> halma_store::Result<Option<Self>> {
        store.record(None, &format!("{} {}", entry.document.unwrap_or_default(), entry.file))
    }

    pub fn bytes(&self) -> Result<Vec<u8>> {
        STANDARD.decode(&self.base64).map_err(|cause| Message::new("file-damaged").with("cause", cause.to_string()))
    }
}

impl Handle<GetTexts> for Workbench {
    fn handle(&self, _: GetTexts) -> Result<Texts> {
        let session = self.session()?;
        let people = session.people()?;
        let (mut documents, counts, records) =
            session.read(|store| Ok((store.values::<Document>()?, store.document_counts()?, records(store)?)))?;
        documents.sort_by_cached_key(|document| folded(&document.name));
        let summary = |document: Document| {
            let (_, rows, done) = counts.iter().find(|counts| counts.0 == document.uid).copied().unwrap_or_default();
            let kept = records
                .iter()
                .map(|record| &record.value)
                .rfind(|entry| entry.is_kept && entry.document == Some(document.uid));
            DocumentSummary { document, rows, done, original: kept.map(|entry| entry.file.clone()) }
        };
        let documents = documents.into_iter().map(summary).collect();
        // An import that was undone and made again has two entries.
        let mut imports: Vec<PastImport> = Vec::new();
        for Record { value: Entry { action, file, added, updated, .. }, author, time, .. } in records {
            let (added, updated) =
                match imports.iter().position(|earlier| earlier.action == action).map(|place| imports.remove(place)) {
                    Some(earlier) => (added.max(earlier.added), updated.max(earlier.updated)),
                    None => (added, updated),
                };
            imports.push(PastImport {
                action,
                file,
                author: people.name(author),
                time: clock::minute(time),
                added,
                updated,
            });
        }
        imports.reverse();
        Ok(Texts { documents, imports })
    }
}

impl Handle<UndoImport> for Workbench {
    fn handle(&self, UndoImport(action): UndoImport) -> Result<ImportUndone> {
        let session = self.session()?;
        let undone = session.change(|change| {
            change.keep_working_copies()?;
            change.settle()?;
            let (log, before) = (entries(change)?, change.counts()?.total());
            let first =
                log.iter().find(|entry| entry.action == action).ok_or_else(|| Message::new("no-such-import"))?;
            let builds_on_it = |entry: &Entry| entry.document == first.document && entry.edition > first.edition;
            let mut files = Vec::new();
            for entry in log.iter().filter(|entry| entry.action == action || builds_on_it(entry)) {
                change.set_retracted(entry.action, true)?;
                files.push(entry.file.clone());
            }
            files.dedup();
            change.settle()?;
            Ok(ImportUndone { files, removed: before.saturating_sub(change.counts()?.total()) })
        })?;
        session.everything_changed().map(|()| undone)
    }
}
