//! What is fixed about a row when it is made.

use halma_text::Message;
use halma_text::corpus::Id;
use rusqlite::Row;

use crate::file::json_column;
use crate::ids::{pack, unpack};
use crate::{Result, Store};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Segment {
    pub uid: Id,
    pub document: Id,
    pub number: u32,
    pub part: String,
    pub place: Vec<u8>,
    pub file_id: Option<String>,
    pub domain: Option<String>,
    /// The other columns of its file, as heading and cell.
    pub extra: Vec<(String, String)>,
    pub made_from: Vec<Id>,
}

/// A segment as one file addresses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Scope {
    pub id: i64,
    pub uid: Id,
}

impl Scope {
    /// For revisions that belong to no segment.
    pub const PROJECT: Self = Self { id: 0, uid: Id(0) };
}

impl Segment {
    pub(crate) const COLUMNS: &str = "uid, document, number, part, place, file_id, domain, extra, made_from";

    pub(crate) fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            uid: Id(row.get(0)?),
            document: Id(row.get(1)?),
            number: row.get(2)?,
            part: row.get(3)?,
            place: row.get(4)?,
            file_id: row.get(5)?,
            domain: row.get(6)?,
            extra: json_column(row, 7)?.unwrap_or_default(),
            made_from: unpack(row.get_ref(8)?.as_blob()?),
        })
    }
}

impl Store {
    pub fn segment(&self, uid: Id) -> Result<Segment> {
        let sql = format!("SELECT {} FROM segments WHERE uid = ?", Segment::COLUMNS);
        Ok(self.first(&sql, [uid.0], Segment::read)?.ok_or_else(|| no_such_row(uid))?)
    }

    /// The headings of every imported file's other columns, in the order first met.
    pub fn extra_columns(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT cell.value ->> 0 FROM segments, json_each(extra) AS cell
                   WHERE extra NOT NULL AND (SELECT listed FROM rows WHERE segment = segments.id)";
        self.all(sql, [], |row| row.get(0))
    }

    /// A segment and all that it was split or joined from.
    pub fn lineage(&self, uid: Id) -> Result<Vec<Id>> {
        let (mut found, mut next) = (vec![uid], 0);
        while let Some(uid) = found.get(next) {
            let sql = "SELECT made_from FROM segments WHERE uid = ?";
            let mut earlier =
                self.first(sql, [uid.0], |row| Ok(unpack(row.get_ref(0)?.as_blob()?)))?.unwrap_or_default();
            earlier.retain(|uid| !found.contains(uid));
            found.extend(earlier);
            next += 1;
        }
        Ok(found)
    }

    /// The segments whose lineage is more than themselves.
    pub fn made_from_others(&self) -> Result<Vec<Id>> {
        self.ids("SELECT uid FROM segments WHERE length(made_from) > 0", [])
    }

    pub fn has_segment(&self, uid: Id) -> Result<bool> {
        Ok(self.find_scope(uid)?.is_some())
    }

    pub(crate) fn find_scope(&self, uid: Id) -> Result<Option<Scope>> {
        self.first("SELECT id FROM segments WHERE uid = ?", [uid.0], |row| Ok(Scope { id: row.get(0)?, uid }))
    }

    pub(crate) fn scope(&self, segment: impl Into<Option<Id>>) -> Result<Scope> {
        let Some(uid) = segment.into() else { return Ok(Scope::PROJECT) };
        Ok(self.find_scope(uid)?.ok_or_else(|| no_such_row(uid))?)
    }

    pub(crate) fn insert_segment(&self, segment: &Segment) -> Result<Scope> {
        self.insert_segment_as(None, segment)
    }

    pub(crate) fn insert_segment_as(&self, id: Option<i64>, segment: &Segment) -> Result<Scope> {
        let Segment { uid, document, number, part, place, file_id, domain, extra, made_from } = segment;
        let extra = (!extra.is_empty()).then(|| serde_json::to_string(extra)).transpose()?;
        self.execute(
            "INSERT INTO segments VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (id, uid.0, document.0, number, part, place, file_id, domain, extra, pack(made_from)),
        )?;
        Ok(Scope { id: self.connection.last_insert_rowid(), uid: *uid })
    }

    pub(crate) fn ensure_segment(&self, segment: &Segment) -> Result<Scope> {
        self.find_scope(segment.uid)?.map_or_else(|| self.insert_segment(segment), Ok)
    }
}

pub(crate) fn no_such_row(name: impl ToString) -> Message {
    Message::new("no-such-row").with("row", name.to_string())
}
