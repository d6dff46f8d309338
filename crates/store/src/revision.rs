//! The one kind of fact that a project holds.

use halma_text::Message;
use halma_text::corpus::{Draft, Effort, Id, Kind, Origin, Status};
use rusqlite::Row;
use serde::{Deserialize, Serialize};

use crate::file::json_column;
use crate::ids::{Digest, pack, unpack};
use crate::segment::Scope;
use crate::{Result, Store};

pub(crate) const TEXT: &str = "text";

/// One value of a subject: of a segment's text in one language, or of a record such as a term or a setting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Revision {
    pub uid: Id,
    pub topic: String,
    pub key: String,
    pub parents: Vec<Id>,
    pub author: Option<Id>,
    pub action: Id,
    pub time: i64,
    pub body: Option<String>,
    pub detail: Detail,
    /// Neither undone nor backed out.
    pub active: bool,
    pub working: bool,
    /// It came in a merge that was backed out.
    pub set_aside: bool,
    /// Its place in the order in which this one file came by its revisions.
    pub id: i64,
    /// `detail` as its writer spelled it, which is what the uid covers.
    pub(crate) stored_detail: String,
}

/// What a text's revision says besides the text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Detail {
    pub kind: Kind,
    pub status: Status,
    /// The revision of the source that this translates.
    #[serde(skip_serializing_if = "is_default")]
    pub source: Option<Id>,
    /// Which autosave of its action this is. A file copied mid-sentence holds an earlier one than its original.
    #[serde(skip_serializing_if = "is_default")]
    pub save: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub effort: Effort,
    /// Grapheme edits from the draft.
    #[serde(skip_serializing_if = "is_default")]
    pub distance: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Option<Origin>,
    #[serde(skip_serializing_if = "is_default")]
    pub warnings: Vec<Message>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Detail {
    fn default() -> Self {
        Self::new(Kind::Edit, Status::Editing)
    }
}

impl Detail {
    pub fn new(kind: Kind, status: Status) -> Self {
        let effort = Effort::default();
        Self { kind, status, source: None, save: 0, effort, distance: None, origin: None, warnings: Vec::new() }
    }

    pub(crate) fn into_draft(self, text: String) -> Option<Draft> {
        Some(Draft { text, origin: self.origin?, warnings: self.warnings })
    }
}

impl Revision {
    pub(crate) const COLUMNS: &str =
        "id, uid, topic, key, parents, author, action, time, body, detail, working, set_aside";
    pub(crate) const IS_ACTIVE: &str = "(NOT set_aside AND action NOT IN retracted)";

    /// Reads [`Self::COLUMNS`], then whether it is active.
    pub(crate) fn read(row: &Row) -> rusqlite::Result<Self> {
        let stored_detail: String = row.get(9)?;
        Ok(Self {
            id: row.get(0)?,
            uid: Id(row.get(1)?),
            topic: row.get(2)?,
            key: row.get(3)?,
            parents: unpack(row.get_ref(4)?.as_blob()?),
            author: row.get::<_, Option<i64>>(5)?.map(Id),
            action: Id(row.get(6)?),
            time: row.get(7)?,
            body: row.get(8)?,
            detail: if stored_detail.is_empty() { None } else { json_column(row, 9)? }.unwrap_or_default(),
            stored_detail,
            working: row.get(10)?,
            set_aside: row.get(11)?,
            active: row.get(12)?,
        })
    }

    /// With no author and no time, so that it is the same wherever it is made.
    pub(crate) fn of_text(language: &str, text: &str, detail: Detail, parents: Vec<Id>, action: Id) -> Self {
        Self {
            topic: TEXT.to_owned(),
            key: language.to_owned(),
            body: Some(text.to_owned()),
            stored_detail: serde_json::to_string(&detail).expect("a detail is plain data"),
            detail,
            parents,
            action,
            ..Self::default()
        }
    }

    pub(crate) fn digest(&self, segment: Id) -> Id {
        let subject = Digest::new("revision").number(segment.0).text(&self.topic).text(&self.key);
        let making = subject.bytes(&pack(&self.parents)).bytes(&pack(self.author.as_slice())).number(self.action.0);
        making.number(self.time).optional(self.body.as_deref()).text(&self.stored_detail).id()
    }

    pub(crate) fn is_sound(&self, segment: Id) -> bool {
        self.uid == self.digest(segment)
    }

    pub(crate) fn unsound(&self) -> crate::Error {
        crate::Error::damaged(format!("revision {} does not match its checksum", self.uid))
    }

    pub fn text(&self) -> &str {
        self.body.as_deref().unwrap_or_default()
    }

    pub fn is_text(&self) -> bool {
        self.topic == TEXT
    }

    pub fn is_draft(&self) -> bool {
        self.detail.kind == Kind::Draft
    }

    pub fn is_blank(&self) -> bool {
        self.text().trim().is_empty()
    }
}

impl Store {
    /// `condition` is SQL on the revisions table.
    pub(crate) fn revisions(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Revision>> {
        let sql = format!("SELECT {}, {} FROM revisions WHERE {condition}", Revision::COLUMNS, Revision::IS_ACTIVE);
        self.all(&sql, params, Revision::read)
    }

    /// False if the file has it already.
    pub(crate) fn insert_revision(&self, scope: Scope, revision: &Revision) -> Result<bool> {
        let Revision { uid, topic, key, parents, author, action, time, body, stored_detail, working, .. } = revision;
        let author = author.map(|author| author.0);
        let added = self.execute(
            "INSERT OR IGNORE INTO revisions (segment, uid, topic, key, parents, author, action, time, body, detail, working)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (scope.id, uid.0, topic, key, pack(parents), author, action.0, time, body, stored_detail, working),
        )?;
        Ok(added > 0)
    }

    /// The segments in whose target any person has written, in no order that matters.
    pub fn worked_in(&self) -> Result<Vec<Id>> {
        let sql = format!(
            "SELECT uid FROM segments WHERE id IN (SELECT segment FROM revisions WHERE author NOT NULL AND topic = '{TEXT}' AND key = ?)"
        );
        self.ids(&sql, [&self.identity.target])
    }

    /// The target texts that someone wrote since a Unix time, undone or not, each with its segment, oldest first.
    pub fn work_by(&self, author: Id, since: i64) -> Result<Vec<(Id, Revision)>> {
        let sql = format!(
            "SELECT {}, {}, (SELECT uid FROM segments WHERE segments.id = segment) FROM revisions
             WHERE author = ? AND time >= ? AND topic = '{TEXT}' AND key = ? AND NOT set_aside ORDER BY time, id",
            Revision::COLUMNS,
            Revision::IS_ACTIVE,
        );
        self.all(&sql, (author.0, since, &self.identity.target), |row| Ok((Id(row.get(13)?), Revision::read(row)?)))
    }
}
