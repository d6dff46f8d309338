//! Another copy's file, opened to be merged. It is only read, and nothing in it is trusted.

use std::collections::BTreeSet;
use std::path::Path;

use halma_text::Message;
use halma_text::corpus::Id;
use rusqlite::OpenFlags;
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::packing::{is_packed, unpack};
use crate::{Error, Identity, Result, Revision, Segment, Store};

pub(crate) const COVER: &str = "cover";
pub(crate) const ENCLOSURE: &str = "enclosure";

/// What a file for sending says of itself. A project file has none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Cover {
    Batch { id: Id, to: Id, number: u32 },
    Return { from: Option<Id> },
    Backup,
}

pub struct Parcel {
    pub(crate) store: Store,
    pub cover: Option<Cover>,
    _unpacked: Option<NamedTempFile>,
}

/// A revision as another file holds it.
pub(crate) struct Carried {
    pub segment: i64,
    pub revision: Revision,
    pub acknowledged: bool,
}

impl Parcel {
    pub fn open(path: &Path) -> Result<Self> {
        let unpacked = is_packed(path).then(|| unpack(path)).transpose()?;
        let store =
            Store::connect(unpacked.as_ref().map_or(path, NamedTempFile::path), OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        // A packed file has passed its checksum, and every revision is checked against its uid as it is merged.
        if unpacked.is_none() {
            store.check_pages("quick_check")?;
        }
        Ok(Self { cover: store.about(COVER)?, store, _unpacked: unpacked })
    }

    pub fn identity(&self) -> &Identity {
        &self.store.identity
    }

    /// What travels with a batch and is no part of the project.
    pub fn enclosure<T: serde::de::DeserializeOwned>(&self) -> Result<Option<T>> {
        self.store.about(ENCLOSURE)
    }

    pub fn require_project(&self, identity: &Identity) -> Result<()> {
        let its = self.identity();
        if its.id == identity.id && its.languages().eq(identity.languages()) {
            return Ok(());
        }
        Err(Error::File(Message::new("other-project").with("name", &its.name)))
    }

    pub(crate) fn audience(&self) -> Result<Option<BTreeSet<Id>>> {
        self.store.audience()
    }
}

impl Store {
    /// By their ids in this file, from `first`, until `each` says false.
    pub(crate) fn each_segment(&self, first: i64, mut each: impl FnMut(i64, Segment) -> Result<bool>) -> Result<()> {
        let sql = format!("SELECT {}, id FROM segments WHERE id >= ? ORDER BY id", Segment::COLUMNS);
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([first])?;
        while let Some(row) = rows.next()?
            && each(row.get("id")?, Segment::read(row)?)?
        {}
        Ok(())
    }

    /// Like [`Self::each_segment`]. A revision is `active` here unless it was set aside.
    pub(crate) fn each_revision(&self, first: i64, mut each: impl FnMut(Carried) -> Result<bool>) -> Result<()> {
        let sql = format!("SELECT {} FROM revisions WHERE id >= ? ORDER BY id", Carried::columns());
        let mut statement = self.connection.prepare_cached(&sql)?;
        let mut rows = statement.query([first])?;
        while let Some(row) = rows.next()?
            && each(Carried::read(row)?)?
        {}
        Ok(())
    }
}

impl Carried {
    pub fn columns() -> String {
        format!("{}, NOT set_aside, segment, acknowledged", Revision::COLUMNS)
    }

    pub fn read(row: &rusqlite::Row) -> rusqlite::Result<Self> {
        Ok(Self { revision: Revision::read(row)?, segment: row.get(13)?, acknowledged: row.get(14)? })
    }
}
