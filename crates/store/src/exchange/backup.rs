//! A backup is a packed file of every revision. Restoring merges it with all that can still be read of the project.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use halma_text::Message;
use halma_text::corpus::Id;
use rusqlite::{Connection, OpenFlags};
use rustc_hash::FxHashMap;

use super::merge::UPSTREAM;
use super::parcel::{Carried, Cover, Parcel};
use super::send::{Filling, Outgoing};
use crate::segment::Scope;
use crate::{Change, Error, Identity, Result, Store, disk};

/// Rows copied in one step, between which the project can be saved to.
const STEP: i64 = 2000;
/// After this many unreadable ids in a row, a damaged table is taken to have ended.
const LONGEST_GAP: i64 = 300_000;

/// Segments' uids by their ids in one file.
#[derive(Default)]
struct Segments(FxHashMap<i64, Id>);

impl Segments {
    fn verify(&self, Carried { segment, revision, .. }: &Carried) -> Result<()> {
        let uid = if *segment == Scope::PROJECT.id { Some(&Scope::PROJECT.uid) } else { self.0.get(segment) };
        if uid.is_some_and(|&uid| revision.is_sound(uid)) { Ok(()) } else { Err(revision.unsound()) }
    }
}

/// A backup in the making. Revisions only ever arrive, so it can be copied bit by bit while work goes on.
pub struct Backup {
    file: Filling,
    next_revision: i64,
    next_segment: i64,
    segments: Segments,
}

impl Backup {
    pub fn begin(identity: &Identity) -> Result<Self> {
        Ok(Self {
            file: Filling::new(identity, &Cover::Backup)?,
            next_revision: 0,
            next_segment: 1,
            segments: Segments::default(),
        })
    }

    /// Copies a little more. False once it has caught up with the project.
    pub fn step(&mut self, store: &Store) -> Result<bool> {
        store.reading(|| {
            let (first_segment, mut budget) = (self.next_segment, STEP);
            store.each_segment(first_segment, |id, segment| {
                self.file.add_segment(id, &segment)?;
                self.segments.0.insert(id, segment.uid);
                (self.next_segment, budget) = (id + 1, budget - 1);
                Ok(budget > 0)
            })?;
            let sql = "SELECT segment, draft FROM drafts WHERE segment >= ? AND segment < ?";
            let drafts = store.all(sql, [first_segment, self.next_segment], |row| <(i64, String)>::try_from(row))?;
            drafts.iter().try_for_each(|(segment, draft)| self.file.add_draft(*segment, draft))?;
            if budget > 0 {
                store.each_revision(self.next_revision, |carried| {
                    // Damage must not be backed up, and in time push out the sound backups.
                    self.segments.verify(&carried)?;
                    self.file.add_revision(&carried)?;
                    (self.next_revision, budget) = (carried.revision.id + 1, budget - 1);
                    Ok(budget > 0)
                })?;
            }
            if budget > 0 {
                self.file.store.set_audience(store.audience()?.as_ref())?;
                store
                    .about::<u32>(UPSTREAM)?
                    .iter()
                    .try_for_each(|number| self.file.store.set_about(UPSTREAM, number))?;
                store.each_lent(|uid, source, target| self.file.lend(uid, source, target))?;
            }
            Ok(budget == 0)
        })
    }

    pub fn finish(self, path: &Path) -> Result<Outgoing> {
        self.file.finish(path)
    }
}

pub struct Restored {
    /// Revisions that the backup lacked and the old file still gave up.
    pub salvaged: u32,
    /// Whether some of the old file could not be read.
    pub met_damage: bool,
    /// Where the old file is now.
    pub old_file: Option<PathBuf>,
}

/// Rebuilds `project` from a backup, from what is readable of the file itself, or both. The old file is kept beside it.
pub fn restore(project: &Path, backup: Option<&Parcel>, tick: &mut dyn FnMut() -> Result<()>) -> Result<Restored> {
    let old = project.exists().then(|| Store::open_damaged(project, backup.map(Parcel::identity))).transpose();
    let old = match (old, backup) {
        (Ok(Some(old)), Some(backup)) => backup.require_project(&old.identity).map(|()| Some(old))?,
        (Err(_), Some(_)) => None,
        (old, _) => old?,
    };
    let identity = backup.map(Parcel::identity).or(old.as_ref().map(|old| &old.identity));
    let identity = identity.ok_or_else(|| Error::File(Message::new("file-missing")))?;
    let file = disk::aside(project)?;
    let mut store = Store::blank_project(file.path(), identity)?;
    store.set_audience(Some(&Default::default()))?;
    let (salvaged, met_damage) = store.change(None, 0, |change| {
        backup.map(|backup| change.merge(backup, None, tick)).transpose()?;
        let outcome = old.as_ref().map_or(Ok((0, true)), |old| change.salvage(old, backup, tick))?;
        change.log_what_is_set_aside().map(|()| outcome)
    })?;
    if backup.is_none() && store.counts()?.total() == 0 {
        return Err(Error::File(Message::new("nothing-to-rescue")));
    }
    drop((store, old));

    let mut names = (1..).map(|number| project.with_extension(format!("before-restore-{number}.halma")));
    let old_file = names.find(|name| !name.exists()).filter(|_| project.exists());
    if let Some(old_file) = &old_file {
        std::fs::rename(project, old_file)?;
    }
    // SQLite would play the old file's journal into the new one.
    let journal = |path: &Path| PathBuf::from(OsString::from_iter([path.as_os_str(), "-journal".as_ref()]));
    if journal(project).exists() {
        std::fs::rename(journal(project), journal(old_file.as_deref().unwrap_or(&project.with_extension("lost"))))?;
    }
    disk::place_new(file, project)?;
    Ok(Restored { salvaged, met_damage, old_file })
}

impl Store {
    fn open_damaged(path: &Path, identity: Option<&Identity>) -> Result<Self> {
        // Opened for writing only so that SQLite can roll back a save that a power cut broke off.
        let connection = Connection::open_with_flags(std::path::absolute(path)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        // With this, SQLite reads a file that is shorter than its header says.
        connection
            .execute_batch("PRAGMA writable_schema = ON; PRAGMA query_only = ON; PRAGMA cell_size_check = ON;")?;
        let its = Self::identity_in(&connection).or_else(|problem| identity.cloned().ok_or(problem))?;
        Ok(Self::over(connection, its, path))
    }

    /// A number that changes with every revision and every backing out, by which to tell whether a backup is due.
    pub fn last_revision(&self) -> Result<i64> {
        Ok(self.first("SELECT uid / 2 + (SELECT coalesce(sum(id), 0) FROM merges WHERE backed_out) FROM revisions ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?.unwrap_or(0))
    }

    pub(crate) fn check_pages(&self, pragma: &str) -> Result<()> {
        let verdict: String = self.connection.query_row(&format!("PRAGMA {pragma}(1)"), [], |row| row.get(0))?;
        if verdict == "ok" { Ok(()) } else { Err(Error::damaged(verdict.lines().last().unwrap_or_default())) }
    }

    /// Checks SQLite's own structures, and every revision against its uid. Returns how many revisions there are.
    pub fn check_integrity(&self, tick: &mut dyn FnMut() -> Result<()>) -> Result<u32> {
        self.reading(|| {
            self.check_pages("integrity_check")?;
            let segments = Segments(self.scopes("1", [])?.iter().map(|scope| (scope.id, scope.uid)).collect());
            let mut count = 0;
            self.each_revision(0, |carried| {
                segments.verify(&carried)?;
                count += 1;
                tick().map(|()| true)
            })?;
            Ok(count)
        })
    }
}

/// Reads a table by id, stepping over what cannot be read. `read` moves its argument past each row that it gets.
/// Returns whether it met any damage.
fn read_around_damage(
    first: i64,
    mut read: impl FnMut(&mut i64) -> Result<()>,
    tick: &mut dyn FnMut() -> Result<()>,
) -> Result<bool> {
    let (mut next, mut gap, mut met_damage) = (first, 0, false);
    while gap < LONGEST_GAP {
        let from = next;
        if read(&mut next).is_ok() {
            break;
        }
        met_damage = true;
        tick()?;
        (gap, next) = if next > from { (0, next) } else { (gap + 1, from + 1) };
    }
    Ok(met_damage)
}

impl Change<'_> {
    /// A revision counts only if it fits its uid, so damage can lose one but never change one.
    fn salvage(
        &mut self,
        old: &Store,
        backup: Option<&Parcel>,
        tick: &mut dyn FnMut() -> Result<()>,
    ) -> Result<(u32, bool)> {
        let (mut segments, mut revisions) = (Vec::new(), Vec::new());
        let read_segments = |next: &mut i64| {
            old.each_segment(*next, |id, segment| {
                *next = id.max(*next).saturating_add(1);
                segments.push((id, segment));
                Ok(true)
            })
        };
        let mut met_damage = read_around_damage(1, read_segments, tick)?;
        let read_revisions = |next: &mut i64| {
            old.each_revision(*next, |carried| {
                *next = carried.revision.id.max(*next).saturating_add(1);
                revisions.push(carried);
                Ok(true)
            })
        };
        met_damage |= read_around_damage(0, read_revisions, tick)?;

        // The backup has the old file's ids, and so knows the segments whose own pages are lost.
        let mut uids = FxHashMap::from_iter([(0, vec![Scope::PROJECT.uid])]);
        let backed_up = backup.map(|backup| backup.store.scopes("1", [])).transpose()?.unwrap_or_default();
        let known = backed_up
            .iter()
            .map(|scope| (scope.id, scope.uid))
            .chain(segments.iter().map(|(id, segment)| (*id, segment.uid)));
        known.for_each(|(id, uid)| uids.entry(id).or_default().push(uid));
        let segments: FxHashMap<_, _> = segments.into_iter().map(|(_, segment)| (segment.uid, segment)).collect();
        let (mut salvaged, mut scopes) = (0, FxHashMap::default());
        for mut carried in revisions {
            tick()?;
            let Some(&uid) =
                uids.get(&carried.segment).into_iter().flatten().find(|&&uid| carried.revision.is_sound(uid))
            else {
                met_damage = true;
                continue;
            };
            let scope = match segments.get(&uid) {
                Some(segment) => self.ensure_segment(segment)?,
                None => self.scope((carried.segment != 0).then_some(uid))?,
            };
            scopes.insert(carried.segment, scope);
            salvaged += u32::from(self.take_in(scope, &mut carried, None)?);
            if carried.revision.set_aside {
                self.execute(
                    "UPDATE revisions SET set_aside = 1 WHERE segment = ? AND uid = ?",
                    [scope.id, carried.revision.uid.0],
                )?;
                self.touch(scope);
                self.follow_retraction(&carried.revision)?;
            }
        }
        // Drafts and lent pairs come again with the next batch, so they are taken only if they are whole.
        self.connection.execute_batch("SAVEPOINT extras")?;
        if self.take_drafts_and_memory(old, None, &scopes, tick).is_err() {
            self.connection.execute_batch("ROLLBACK TO extras")?;
        }
        self.connection.execute_batch("RELEASE extras")?;
        if let Some(audience) = old.audience().ok().or(backup.is_none().then_some(None)) {
            self.widen_audience(audience, scopes.values())?;
        }
        Ok((salvaged, met_damage))
    }
}
