//! Writing batches and returns.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use halma_text::corpus::Id;
use rustc_hash::FxHashSet;
use tempfile::NamedTempFile;

use super::holding::{Batch, copy_mark};
use super::merge::UPSTREAM;
use super::packing::pack;
use super::parcel::{COVER, Carried, Cover, ENCLOSURE};
use crate::ids::pack as pack_ids;
use crate::{Identity, Result, Segment, Store, disk};

/// The coordinator's records. They are large, or would show a translator the test set or unblind a study.
const KEPT_AT_HOME: &str =
    "('round', 'held-out', 'outputs', 'put-back', 'study', 'assignment', 'answers', 'import', 'original')";

/// A file for sending, written and synced, but not yet under its name.
pub struct Outgoing {
    file: NamedTempFile,
    pub path: PathBuf,
    pub bytes: u64,
}

impl Outgoing {
    pub fn put_in_place(self) -> Result<()> {
        Ok(disk::replace(self.file, &self.path)?)
    }
}

/// A file for sending while it is filled. Segments keep the ids that they have at home.
pub(crate) struct Filling {
    pub store: Store,
    scratch: NamedTempFile,
}

impl Filling {
    pub fn new(identity: &Identity, cover: &Cover) -> Result<Self> {
        let scratch = NamedTempFile::new()?;
        let store = Store::blank(scratch.path(), identity)?;
        store.connection.execute_batch("BEGIN")?;
        store.set_about(COVER, cover)?;
        Ok(Self { store, scratch })
    }

    pub fn add_segment(&self, id: i64, segment: &Segment) -> Result<()> {
        self.store.insert_segment_as(Some(id), segment).map(drop)
    }

    pub fn add_revision(&self, Carried { segment, revision, acknowledged }: &Carried) -> Result<()> {
        let author = revision.author.map(|author| author.0);
        let (subject, making) = ((&revision.topic, &revision.key), (pack_ids(&revision.parents), revision.action.0));
        self.store.execute(
            "INSERT INTO revisions (segment, uid, topic, key, parents, author, action, time, body, detail, acknowledged, set_aside)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rusqlite::params![
                segment,
                revision.uid.0,
                subject.0,
                subject.1,
                making.0,
                author,
                making.1,
                revision.time,
                revision.body,
                revision.stored_detail,
                acknowledged,
                !revision.active,
            ],
        )?;
        Ok(())
    }

    pub fn add_draft(&self, segment: i64, draft: &str) -> Result<()> {
        self.store.execute("INSERT INTO drafts VALUES (?, ?)", (segment, draft)).map(drop)
    }

    pub fn lend(&self, uid: i64, source: &str, target: &str) -> Result<()> {
        self.store.execute("INSERT INTO lent_pairs VALUES (NULL, ?, ?, ?, 0)", (uid, source, target)).map(drop)
    }

    pub fn finish(self, path: &Path) -> Result<Outgoing> {
        self.store.connection.execute_batch("COMMIT")?;
        drop(self.store);
        let file = pack(self.scratch.path(), path)?;
        Ok(Outgoing { bytes: file.as_file().metadata()?.len(), file, path: path.to_owned() })
    }
}

impl Store {
    /// Holds the batch's rows, and also all that `addressee` (every id that she goes by) had before. So it tells her of
    /// reviews, and acknowledges her work, even if earlier batches were lost.
    pub fn write_batch(
        &self,
        batch: &Batch,
        addressee: &[Id],
        enclosure: Option<&serde_json::Value>,
        path: &Path,
        tick: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Outgoing> {
        let file = Filling::new(&self.identity, &Cover::Batch { id: batch.id, to: batch.to, number: batch.number })?;
        file.store.set_audience(Some(&[batch.id].into_iter().chain(addressee.iter().copied()).collect()))?;
        enclosure.iter().try_for_each(|enclosure| file.store.set_about(ENCLOSURE, enclosure))?;
        let segments = self.segments_of(addressee)?;
        // A translator who passes rows on cannot vouch for what the coordinator has.
        let vouches = self.about::<u32>(UPSTREAM)?.is_none();
        let mut withheld = FxHashSet::default();
        for segment in [0].into_iter().chain(segments.iter().copied()) {
            tick()?;
            self.copy_segment(segment, &file)?;
            for carried in self.carried("segment = ?", [segment])? {
                file.add_revision(&Carried { acknowledged: vouches || carried.acknowledged, ..carried })?;
            }
            let sql = "SELECT draft, source_key, open, blind, part FROM rows JOIN segments ON id = segment
                       LEFT JOIN drafts USING (segment) WHERE segment = ?";
            let Some((draft, source, open, blind, part)) =
                self.first(sql, [segment], |row| <(Option<String>, i64, bool, bool, String)>::try_from(row))?
            else {
                continue;
            };
            // An independent translation must not be drafted from someone else's, here or on her laptop.
            let is_independent = open && (blind || !copy_mark(&part).is_empty() || self.has_copies(segment)?);
            withheld.extend(is_independent.then_some(source));
            let sql = "SELECT 1 FROM rows WHERE listed AND source_key = ? AND is_pair";
            let may_leak = is_independent && self.first(sql, [source], |_| Ok(()))?.is_some();
            if let Some(draft) = draft.filter(|_| open && !blind && !may_leak) {
                file.add_draft(segment, &draft)?;
            }
        }
        self.lend_pairs(&file, |segment, source| !segments.contains(&segment) && !withheld.contains(&source), tick)?;
        file.finish(path)
    }

    /// Holds every revision that no batch has acknowledged. Also returns how many rows those translate.
    pub fn write_return(&self, from: Option<Id>, path: &Path) -> Result<(Outgoing, u32)> {
        let file = Filling::new(&self.identity, &Cover::Return { from })?;
        file.store.set_audience(self.audience()?.as_ref())?;
        let mut rows = 0;
        for segment in
            self.all("SELECT DISTINCT segment FROM revisions WHERE NOT acknowledged", [], |row| row.get(0))?
        {
            self.copy_segment(segment, &file)?;
            let revisions = self.carried(
                // With its source, a return makes sense even to a coordinator who has had to go back to a backup.
                "segment = ? AND (NOT acknowledged OR topic = 'text' AND key = ?)",
                (segment, &self.identity.source),
            )?;
            revisions.iter().try_for_each(|carried| file.add_revision(carried))?;
            rows += u32::from(revisions.iter().any(|carried| {
                !carried.acknowledged && carried.revision.is_text() && carried.revision.author.is_some()
            }));
        }
        Ok((file.finish(path)?, rows))
    }

    fn carried(&self, condition: &str, params: impl rusqlite::Params) -> Result<Vec<Carried>> {
        let columns = Carried::columns();
        let sql = format!(
            "SELECT {columns} FROM revisions WHERE {condition} AND NOT set_aside AND topic NOT IN {KEPT_AT_HOME}"
        );
        self.all(&sql, params, Carried::read)
    }

    fn copy_segment(&self, id: i64, file: &Filling) -> Result<()> {
        let sql = format!("SELECT {} FROM segments WHERE id = ?", Segment::COLUMNS);
        self.first(&sql, [id], Segment::read)?.iter().try_for_each(|segment| file.add_segment(id, segment))
    }

    fn has_copies(&self, segment: i64) -> Result<bool> {
        let sql = "SELECT 1 FROM rows AS other JOIN segments ON id = other.segment
                   WHERE listed AND other.number = (SELECT number FROM rows WHERE segment = ?) AND part GLOB '*[a-z]*'";
        Ok(self.first(sql, [segment], |_| Ok(()))?.is_some())
    }

    /// What these people hold, have held or have written in.
    fn segments_of(&self, people: &[Id]) -> Result<BTreeSet<i64>> {
        let mut segments = BTreeSet::new();
        let mut add =
            |sql, id: Id| self.all(sql, [id.0], |row| row.get::<_, i64>(0)).map(|found| segments.extend(found));
        for batch in self.values::<Batch>()?.iter().filter(|batch| people.contains(&batch.to)) {
            add("SELECT segment FROM revisions WHERE action = ?", batch.id)?;
            add("SELECT segment FROM rows WHERE batch = ?", batch.id)?;
        }
        for &person in people {
            // Only rows that were handed out: she may be the coordinator herself, who has written everywhere.
            add(
                "SELECT segment FROM revisions JOIN rows USING (segment) WHERE author = ? AND topic != 'holding' AND batch NOT NULL",
                person,
            )?;
        }
        segments.remove(&0);
        Ok(segments)
    }

    fn lend_pairs(
        &self,
        file: &Filling,
        wanted: impl Fn(i64, i64) -> bool,
        tick: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        self.each_lent(|uid, source, target| file.lend(uid, source, target))?;
        let mut statement = self.connection.prepare(
            "SELECT rows.segment, source_key, rows.uid, source.body, target.body FROM rows
             JOIN revisions AS source ON source.id = rows.source JOIN revisions AS target ON target.id = rows.target
             WHERE pair_serial > 0 AND is_pair ORDER BY pair_serial",
        )?;
        for pair in statement.query_map([], |row| <(i64, i64, i64, String, String)>::try_from(row))? {
            let (segment, source_key, uid, source, target) = pair?;
            tick()?;
            if wanted(segment, source_key) {
                file.lend(uid, &source, &target)?;
            }
        }
        Ok(())
    }
}
