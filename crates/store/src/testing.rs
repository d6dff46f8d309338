//! A throwaway Hindi-to-Bhili project for tests.

use std::ops::{Deref, DerefMut};

use halma_text::corpus::{Document, Draft, Effort, Filter, Id, Origin, Row};
use tempfile::TempDir;

use crate::{Change, Edit, Identity, Imported, NewRow, Result, Stage, Store, random_id};

pub const ASHA: Id = Id(1);
pub const BHIMA: Id = Id(2);

pub struct Sandbox {
    store: Store,
    _folder: TempDir,
}

impl Deref for Sandbox {
    type Target = Store;

    fn deref(&self) -> &Store {
        &self.store
    }
}

impl DerefMut for Sandbox {
    fn deref_mut(&mut self) -> &mut Store {
        &mut self.store
    }
}

pub fn draft(text: &str) -> Draft {
    Draft { text: text.into(), origin: Origin::Words, warnings: Vec::new() }
}

impl Sandbox {
    pub fn with_sources(sources: &[&str]) -> Self {
        let (source, target) = ("hin".into(), "bhb".into());
        let mut project =
            Self::of(&Identity { id: random_id(), name: "test".into(), source, target, others: Vec::new() });
        if !sources.is_empty() {
            project.import(sources);
        }
        project
    }

    pub fn of(identity: &Identity) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::create(&folder.path().join("test.halma"), identity).unwrap();
        store.connection.pragma_update(None, "synchronous", "OFF").unwrap();
        Self { store, _folder: folder }
    }

    pub fn by<T>(&mut self, author: Id, make: impl FnOnce(&mut Change) -> Result<T>) -> T {
        self.change(Some(author), 0, make).unwrap()
    }

    pub fn import(&mut self, sources: &[&str]) -> (Id, Vec<Imported>) {
        let row = |source: &&str| NewRow { texts: vec![Some(source.to_string()), None], ..NewRow::default() };
        let rows: Vec<_> = sources.iter().map(row).collect();
        let uid = NewRow::document_uid(&rows);
        let document = Document { uid, name: "text".into(), ..Document::default() };
        let mut outcomes = Vec::new();
        self.by(ASHA, |change| {
            change.import(&document, rows, |outcome| {
                outcomes.push(outcome);
                Ok(())
            })
        });
        (uid, outcomes)
    }

    pub fn all_rows(&self) -> Vec<Row> {
        self.rows(&self.list(&Filter::default()).unwrap()).unwrap()
    }

    pub fn at(&self, number: u32) -> Row {
        self.row(self.numbered(number, number).unwrap()[0].0).unwrap()
    }

    pub fn offer(&mut self, number: u32, text: &str) {
        let uid = self.at(number).uid;
        self.by(ASHA, |change| change.offer_draft(uid, Some(&draft(text))));
    }

    /// Saves as someone who is looking at the row and pressed one key.
    pub fn save(&mut self, author: Id, number: u32, text: &str, stage: Stage) {
        let row = self.at(number);
        let effort = Effort { active_ms: 100, keystrokes: 1 };
        let edit = Edit { text, stage, seen: &row.heads, draft: row.draft.as_ref(), effort };
        self.by(author, |change| change.save(row.uid, &edit));
    }
}
