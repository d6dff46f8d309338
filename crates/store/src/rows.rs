//! Reading rows as they are now.

use halma_text::corpus::{Counts, Filter, Flag, Id, Row, Status};
use halma_text::key;
use rusqlite::named_params;

use crate::file::json_column;
use crate::ids::{Digest, listed, unpack};
use crate::revision::TEXT;
use crate::segment::no_such_row;
use crate::{Detail, Result, Revision, Store};

const SELECT_ROWS: &str = "
    SELECT rows.uid, rows.number, part, file_id, document, domain, source.body, target.body, drafts.draft,
           kept.body, kept.detail, others, status, flag, skipped, blind, heads
    FROM rows JOIN segments ON segments.id = rows.segment
    JOIN revisions AS source ON source.id = rows.source
    LEFT JOIN revisions AS target ON target.id = rows.target
    LEFT JOIN revisions AS kept ON kept.id = rows.kept_draft
    LEFT JOIN drafts ON drafts.segment = rows.segment AND rows.target IS NULL AND NOT blind";

fn read_row(row: &rusqlite::Row) -> rusqlite::Result<Row> {
    let kept = || -> rusqlite::Result<_> {
        let kept = json_column::<Detail>(row, 10)?.zip(row.get(9)?);
        Ok(kept.and_then(|(detail, text)| detail.into_draft(text)))
    };
    Ok(Row {
        uid: Id(row.get(0)?),
        number: row.get(1)?,
        part: row.get(2)?,
        id: row.get(3)?,
        document: Id(row.get(4)?),
        domain: row.get(5)?,
        source: row.get(6)?,
        target: row.get(7)?,
        draft: json_column(row, 8)?.map_or_else(kept, |draft| Ok(Some(draft)))?,
        others: json_column(row, 11)?.unwrap_or_default(),
        status: Status::named(row.get_ref(12)?.as_str()?).unwrap_or(Status::New),
        flag: row.get_ref(13)?.as_str_or_null()?.and_then(Flag::named),
        skipped: row.get(14)?,
        blind: row.get(15)?,
        heads: unpack(row.get_ref(16)?.as_blob()?),
    })
}

/// Equal for sources that read the same.
pub fn source_key(source: &str) -> Id {
    key(source).split_whitespace().fold(Digest::new("source"), Digest::text).id()
}

/// A segment became a confirmed pair, changed as one, or stopped being one.
pub struct PairChange {
    pub uid: Id,
    pub pair: Option<(String, String)>,
    pub serial: i64,
}

/// Just enough of a row to search it.
pub struct RowTexts {
    /// For asking for the next page.
    pub position: i64,
    pub uid: Id,
    pub source: String,
    pub target: String,
}

impl Store {
    /// The listed rows in the order that is quickest to read.
    pub fn texts_after(&self, position: i64, limit: u32) -> Result<Vec<RowTexts>> {
        let sql = "SELECT rows.segment, rows.uid, source.body, coalesce(target.body, '') FROM rows
                   JOIN revisions AS source ON source.id = rows.source
                   LEFT JOIN revisions AS target ON target.id = rows.target
                   WHERE rows.segment > ? AND +listed ORDER BY rows.segment LIMIT ?";
        self.all(sql, (position, limit), |row| {
            Ok(RowTexts { position: row.get(0)?, uid: Id(row.get(1)?), source: row.get(2)?, target: row.get(3)? })
        })
    }

    /// Listed or not.
    pub fn row(&self, uid: Id) -> Result<Row> {
        let row = self.first(&format!("{SELECT_ROWS} WHERE segments.uid = ?"), [uid.0], read_row)?;
        Ok(row.ok_or_else(|| no_such_row(uid))?)
    }

    pub fn rows(&self, uids: &[Id]) -> Result<Vec<Row>> {
        self.reading(|| uids.iter().map(|&uid| self.row(uid)).collect())
    }

    pub fn is_listed(&self, uid: Id) -> Result<bool> {
        let sql = "SELECT listed FROM rows WHERE segment = (SELECT id FROM segments WHERE uid = ?)";
        Ok(self.first(sql, [uid.0], |row| row.get(0))?.unwrap_or(false))
    }

    /// The rows that pass a filter, in order. The caller sees to its `text` and `finding`.
    pub fn list(&self, filter: &Filter) -> Result<Vec<Id>> {
        self.list_with_aliases(filter, |person| vec![person])
    }

    /// `ids_of` gives every id that a person goes by.
    pub fn list_with_aliases(&self, filter: &Filter, ids_of: impl Fn(Id) -> Vec<Id>) -> Result<Vec<Id>> {
        let mut sql = String::from("SELECT uid FROM rows WHERE listed");
        let mut require = |condition: &str| sql.push_str(&format!(" AND {condition}"));
        if !filter.statuses.is_empty() {
            let names: Vec<_> = filter.statuses.iter().map(|status| format!("'{}'", status.name())).collect();
            require(&format!("status IN ({})", names.join(", ")));
        }
        if let Some(Id(document)) = filter.document {
            require(&format!("+segment IN (SELECT id FROM segments WHERE document = {document})"));
        }
        if let Some(author) = filter.author.map(|author| listed(&ids_of(author))) {
            let active = Revision::IS_ACTIVE;
            require(&format!(
                "+segment IN (SELECT segment FROM revisions WHERE author IN ({author}) AND topic = '{TEXT}' AND {active})"
            ));
        }
        if let Some(holder) = filter.holder.map(|holder| listed(&ids_of(holder))) {
            require(&format!("holder IN ({holder})"));
        }
        if filter.commented {
            let active = Revision::IS_ACTIVE;
            require(&format!("+segment IN (SELECT segment FROM revisions WHERE topic = 'comment' AND {active})"));
        }
        let switches =
            [(filter.flagged, "flag NOT NULL"), (filter.skipped, "skipped NOT NULL"), (filter.corrected, "corrected")];
        switches.iter().filter(|(on, _)| *on).for_each(|(_, condition)| require(condition));
        require("(:domain IS NULL OR +segment IN (SELECT id FROM segments WHERE domain = :domain))");
        self.ids(&(sql + " ORDER BY place, uid"), named_params! { ":domain": filter.domain })
    }

    /// The first open row after `after`, or from the top, that is `wanted`.
    pub fn next_open(&self, after: Option<Id>, wanted: impl Fn(Id) -> bool) -> Result<Option<Id>> {
        let from = after.map(|uid| self.segment(uid)).transpose()?.unwrap_or_default();
        let sql = "SELECT uid FROM rows WHERE open AND (place, uid) > (?, ?) ORDER BY place, uid";
        let mut statement = self.connection.prepare_cached(sql)?;
        let mut open = statement.query_map((from.place, from.uid.0), |row| row.get(0).map(Id))?;
        Ok(open.find(|uid| uid.as_ref().map_or(true, |&uid| wanted(uid))).transpose()?)
    }

    /// Listed rows with numbers in this range, in order, each with its part.
    pub fn numbered(&self, first: u32, last: u32) -> Result<Vec<(Id, String)>> {
        let sql = "SELECT rows.uid, part FROM rows INDEXED BY rows_by_number JOIN segments ON id = segment
                   WHERE listed AND rows.number BETWEEN ? AND ? ORDER BY rows.place, rows.uid";
        self.all(sql, [first, last], |row| Ok((Id(row.get(0)?), row.get(1)?)))
    }

    pub fn counts(&self) -> Result<Counts> {
        let mut counts = Counts::default();
        for (name, count) in
            self.all("SELECT * FROM counts WHERE count > 0", [], |row| <(String, u32)>::try_from(row))?
        {
            match Status::named(&name) {
                Some(status) => _ = counts.by_status.insert(status, count),
                None => counts.skipped = count,
            }
        }
        Ok(counts)
    }

    /// Rows with this source that no person has translated.
    pub fn untranslated_repeats(&self, source: &str) -> Result<Vec<Id>> {
        let sql = "SELECT uid FROM rows WHERE listed AND source_key = ? AND status IN ('new', 'drafted') AND NOT blind";
        self.ids(sql, [source_key(source).0])
    }

    /// The different confirmed targets that other rows give this row's source, newest first.
    pub fn other_targets(&self, row: &Row) -> Result<Vec<String>> {
        let sql = "SELECT body FROM (
                       SELECT target, pair_serial FROM rows WHERE listed AND source_key = ? AND is_pair AND uid != ?
                       ORDER BY pair_serial DESC LIMIT 200
                   ) JOIN revisions ON id = target GROUP BY body ORDER BY max(pair_serial) DESC LIMIT 10";
        self.all(sql, [source_key(&row.source).0, row.uid.0], |row| row.get(0))
    }

    /// The serial of the last [`PairChange`].
    pub fn pair_serial(&self) -> Result<i64> {
        let sql = "SELECT max(coalesce((SELECT max(pair_serial) FROM rows WHERE pair_serial > 0), 0),
                              coalesce((SELECT max(serial) FROM lent_pairs), 0))";
        Ok(self.first(sql, [], |row| row.get(0))?.unwrap_or(0))
    }

    /// Oldest first, and only the last of each segment's. A lent pair has an id that no segment has.
    pub fn pair_changes(&self, after_serial: i64, limit: u32) -> Result<Vec<PairChange>> {
        let sql = "SELECT rows.uid, source.body, target.body, pair_serial FROM rows
                   LEFT JOIN revisions AS source ON source.id = rows.source AND is_pair
                   LEFT JOIN revisions AS target ON target.id = rows.target AND is_pair
                   WHERE pair_serial > 0 AND pair_serial > ?1
                   UNION ALL SELECT ~uid, nullif(source, ''), nullif(target, ''), serial FROM lent_pairs WHERE serial > ?1
                   ORDER BY 4 LIMIT ?2";
        self.all(sql, (after_serial, limit), |row| {
            let pair = row.get::<_, Option<String>>(1)?.zip(row.get(2)?);
            Ok(PairChange { uid: Id(row.get(0)?), pair, serial: row.get(3)? })
        })
    }

    /// The rows that may be learned from and trained on, in order.
    pub fn pairs(&self) -> Result<Vec<Id>> {
        self.ids("SELECT uid FROM rows WHERE listed AND is_pair ORDER BY place, uid", [])
    }
}
