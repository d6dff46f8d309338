//! A throwaway Hindi-to-Bhili project for tests.

use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};

use halma_text::corpus::{Document, Draft, Effort, Filter, Id, Origin, Row};
use tempfile::TempDir;

use crate::{Change, Edit, Identity, Imported, Merged, NewRow, Parcel, Result, Stage, Store, random_id};

pub const ASHA: Id = Id(1);
pub const BHIMA: Id = Id(2);
pub const COORDINATOR: Id = Id(3);

pub struct Sandbox {
    store: Store,
    folder: TempDir,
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
        Self::around(Store::create(&folder.path().join("test.halma"), identity).unwrap(), folder)
    }

    fn around(store: Store, folder: TempDir) -> Self {
        store.connection.pragma_update(None, "synchronous", "OFF").unwrap();
        Self { store, folder }
    }

    /// A translator's copy.
    pub fn from_batch(batch: &Path) -> Self {
        let (folder, parcel) = (tempfile::tempdir().unwrap(), Parcel::open(batch).unwrap());
        Self::around(Store::create_from(&folder.path().join("test.halma"), &parcel, &mut || Ok(())).unwrap().0, folder)
    }

    /// A new name in its folder.
    pub fn spare_path(&self) -> PathBuf {
        self.folder.path().join(format!("{}.halma", random_id()))
    }

    pub fn send(&mut self, to: Id, rows: &[Id], copied: &[Id]) -> PathBuf {
        let path = self.spare_path();
        let batch = self.by(COORDINATOR, |change| change.hand_out(to, rows, copied, false));
        self.write_batch(&batch, &[to], None, &path, &mut || Ok(())).unwrap().put_in_place().unwrap();
        path
    }

    pub fn give_back(&mut self) -> PathBuf {
        self.by(ASHA, |change| change.keep_working_copies());
        let path = self.spare_path();
        self.write_return(None, &path).unwrap().0.put_in_place().unwrap();
        path
    }

    pub fn merge(&mut self, file: &Path) -> Merged {
        self.try_merge(file).unwrap()
    }

    pub fn try_merge(&mut self, file: &Path) -> Result<Merged> {
        let parcel = Parcel::open(file)?;
        self.change(None, 0, |change| {
            let number = change.next_arrival()?;
            let merged = change.merge(&parcel, Some(number), &mut || Ok(()))?;
            change.log_arrival(number, &[(String::new(), merged.clone())]).map(|()| merged)
        })
    }

    pub fn uids(&self, numbers: &[u32]) -> Vec<Id> {
        numbers.iter().map(|&number| self.at(number).uid).collect()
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
