//! Every write goes through a [`Change`]: one transaction, one author, one undoable action.

use std::collections::BTreeSet;
use std::ops::Deref;

use halma_text::corpus::{Id, Person};
use rusqlite::{Transaction, TransactionBehavior};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::ancestry::newest;
use crate::segment::Scope;
use crate::{Result, Revision, Store, Topic, random_id};

pub struct Change<'a> {
    store: &'a Store,
    pub(crate) author: Option<Id>,
    pub(crate) time: i64,
    /// What undoing this change would retract.
    pub action: Id,
    /// Whether it has appended anything under `action`.
    pub acted: bool,
    /// Segments whose derived rows are out of date.
    pub(crate) touched: BTreeSet<Scope>,
    /// All the revisions of segments that an import has just made, so that deriving them reads nothing back.
    pub(crate) fresh: FxHashMap<i64, Vec<Revision>>,
}

impl Deref for Change<'_> {
    type Target = Store;

    fn deref(&self) -> &Store {
        self.store
    }
}

/// Keyed by the action that it takes back; removing it is the redo.
#[derive(Serialize, Deserialize)]
pub(crate) struct Retraction {}

impl Topic for Retraction {
    const NAME: &str = "retraction";
}

impl Store {
    /// Makes a change, all or nothing. It is on disk when this returns. `time` is in Unix seconds.
    pub fn change<T>(
        &mut self,
        author: Option<Id>,
        time: i64,
        make: impl FnOnce(&mut Change) -> Result<T>,
    ) -> Result<T> {
        if self.is_sealed {
            return Err(crate::Error::File(halma_text::Message::new("file-sealed")));
        }
        let transaction = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let value = self.make_change(author, time, make)?;
        transaction.commit()?;
        self.replace_packed_file()?;
        Ok(value)
    }

    /// Makes a change only to see what comes of it.
    pub fn rehearse<T>(&mut self, make: impl FnOnce(&mut Change) -> Result<T>) -> Result<T> {
        let _rolled_back = Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        self.make_change(None, 0, make)
    }

    pub(crate) fn make_change<T>(
        &self,
        author: Option<Id>,
        time: i64,
        make: impl FnOnce(&mut Change) -> Result<T>,
    ) -> Result<T> {
        let (touched, fresh) = Default::default();
        let mut change = Change { store: self, author, time, action: random_id(), acted: false, touched, fresh };
        let value = make(&mut change)?;
        change.settle()?;
        Ok(value)
    }
}

impl Change<'_> {
    /// Returns its uid, and whether it is new here.
    pub(crate) fn append(&mut self, scope: Scope, mut revision: Revision) -> Result<(Id, bool)> {
        revision.uid = revision.digest(scope.uid);
        let (uid, added) = (revision.uid, self.insert_revision(scope, &revision)?);
        if added {
            self.acted |= revision.action == self.action && !revision.working;
            self.touch(scope);
            if let Some(revisions) = self.fresh.get_mut(&scope.id) {
                revisions.push(Revision { id: self.store.connection.last_insert_rowid(), active: true, ..revision });
            }
        }
        Ok((uid, added))
    }

    pub(crate) fn append_signed(&mut self, scope: Scope, revision: Revision) -> Result<Id> {
        let signed = Revision { author: self.author, time: self.time, action: self.action, ..revision };
        Ok(self.append(scope, signed)?.0)
    }

    pub(crate) fn touch(&mut self, scope: Scope) {
        if scope != Scope::PROJECT {
            self.touched.insert(scope);
        }
    }

    /// Undoes or redoes an action, and returns the segments that it had touched.
    pub fn set_retracted(&mut self, action: Id, retracted: bool) -> Result<Vec<Id>> {
        self.for_good(|change| change.put(None, &action.to_string(), retracted.then_some(&Retraction {})))?;
        self.apply_retraction(action)
    }

    /// Adds a person to the project, if she is new to it.
    pub fn introduce(&mut self, person: &Person) -> Result<()> {
        let key = person.id.to_string();
        if self.record::<Person>(None, &key)?.is_none() {
            self.for_good(|change| change.put(None, &key, Some(person)))?;
        }
        Ok(())
    }

    /// Writes under an action of its own, which undoing this change leaves alone.
    pub fn for_good<T>(&mut self, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.under(random_id(), write)
    }

    /// Writes under another action than the change's own.
    pub fn under<T>(&mut self, action: Id, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let (own_action, acted) = (std::mem::replace(&mut self.action, action), self.acted);
        let value = write(self)?;
        (self.action, self.acted) = (own_action, acted);
        Ok(value)
    }

    /// Writes in someone else's name.
    pub fn on_behalf_of<T>(&mut self, author: Id, write: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let own = self.author.replace(author);
        let value = write(self)?;
        self.author = own;
        Ok(value)
    }

    /// Brings the `retracted` table in line with one action's retraction records.
    pub(crate) fn apply_retraction(&mut self, action: Id) -> Result<Vec<Id>> {
        let all = self.revisions_of(0, Retraction::NAME, &action.to_string())?;
        let heads = newest(&all, all.iter().filter(|revision| revision.active).collect());
        // If one laptop undid it and another redid it, the work shows.
        let retracted = !heads.is_empty() && heads.iter().all(|head| head.body.is_some());
        let sql = if retracted {
            "INSERT OR IGNORE INTO retracted VALUES (?)"
        } else {
            "DELETE FROM retracted WHERE action = ?"
        };
        if self.execute(sql, [action.0])? == 0 {
            return Ok(Vec::new());
        }
        let scopes = self.scopes("id IN (SELECT segment FROM revisions WHERE action = ?)", [action.0])?;
        self.touched.extend(&scopes);
        self.fresh.clear();
        Ok(scopes.iter().map(|scope| scope.uid).collect())
    }
}

impl Store {
    /// The last thing that someone did in this file and has not undone. People and rounds are never undone.
    pub fn last_action(&self, author: Id) -> Result<Option<Id>> {
        let sql = format!(
            "SELECT action FROM revisions WHERE +author = ? AND NOT arrived AND NOT acknowledged AND NOT working AND {}
             AND topic NOT IN ('retraction', 'person', 'round', 'held-out') ORDER BY id DESC LIMIT 1",
            Revision::IS_ACTIVE
        );
        Ok(self.ids(&sql, [author.0])?.pop())
    }

    /// The topics that an action wrote in, by which to tell what kind of step it was.
    pub fn topics_of(&self, action: Id) -> Result<Vec<String>> {
        self.all("SELECT DISTINCT topic FROM revisions WHERE action = ?", [action.0], |row| row.get(0))
    }

    /// The last action that someone undid and has not redone.
    pub fn last_undone(&self, author: Id) -> Result<Option<Id>> {
        let retracted = self.ids("SELECT action FROM retracted", [])?;
        let hers =
            self.revisions("segment = 0 AND topic = ? AND +author = ? ORDER BY id DESC", (Retraction::NAME, author.0))?;
        Ok(hers.iter().filter_map(|retraction| retraction.key.parse().ok()).find(|action| retracted.contains(action)))
    }

    /// `condition` is SQL on the segments table.
    pub(crate) fn scopes(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Scope>> {
        let sql = format!("SELECT id, uid FROM segments WHERE {condition}");
        self.all(&sql, params, |row| Ok(Scope { id: row.get(0)?, uid: Id(row.get(1)?) }))
    }
}
