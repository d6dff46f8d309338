//! Merging is the union of two sets of revisions, so order and repeats make no difference.

use std::collections::BTreeSet;
use std::path::Path;

use halma_text::corpus::{Id, Kind};
use halma_text::{Spelling, Term};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::holding::Batch;
use super::parcel::{Carried, Cover, Parcel};
use crate::change::Retraction;
use crate::segment::Scope;
use crate::{Change, Result, Store, Topic, disk};

/// The number of the newest batch merged here.
pub(crate) const UPSTREAM: &str = "upstream";
const ADDRESSEE: &str = "addressee";

/// What one file brought.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Merged {
    /// Revisions of any kind.
    pub revisions: u32,
    /// Rows that now show and did not before.
    pub rows: u32,
    /// Rows with new translations or corrections of their source.
    pub edited: u32,
    pub reviewed: u32,
    /// Glossary and lexicon entries.
    pub terms: u32,
    pub comments: u32,
    /// Rows that are in conflict, or flagged, and were not before.
    pub conflicts: u32,
    pub flagged: u32,
    /// Whose work it was.
    pub authors: BTreeSet<Id>,
}

/// How a row stands, for telling what a merge did to it.
#[derive(Clone, Copy, Default)]
struct Standing {
    listed: bool,
    in_conflict: bool,
    flagged: bool,
}

#[derive(Default)]
struct Touched {
    before: Standing,
    edited: bool,
    reviewed: bool,
}

impl Store {
    /// A translator's copy, made from a batch; or another coordinator's, from a whole project. Never overwrites.
    pub fn create_from(path: &Path, parcel: &Parcel, tick: &mut dyn FnMut() -> Result<()>) -> Result<(Self, Merged)> {
        let file = disk::aside(path)?;
        let merged = Self::build_from(file.path(), parcel, tick)?;
        disk::place_new(file, path)?;
        Ok((Self::open(path)?, merged))
    }

    pub(crate) fn build_from(scratch: &Path, parcel: &Parcel, tick: &mut dyn FnMut() -> Result<()>) -> Result<Merged> {
        let mut store = Self::blank_project(scratch, parcel.identity())?;
        store.set_audience(Some(&BTreeSet::new()))?;
        store.change(None, 0, |change| change.merge(parcel, None, tick))
    }

    /// To whom the newest batch here was addressed.
    pub fn addressee(&self) -> Result<Option<Id>> {
        self.about(ADDRESSEE)
    }

    fn standing(&self, scope: Scope) -> Result<Standing> {
        let sql = "SELECT listed, listed AND status = 'conflict', listed AND flag NOT NULL FROM rows WHERE segment = ?";
        let standing = self.first(sql, [scope.id], |row| {
            Ok(Standing { listed: row.get(0)?, in_conflict: row.get(1)?, flagged: row.get(2)? })
        })?;
        Ok(standing.unwrap_or_default())
    }
}

impl Change<'_> {
    /// Adds all that the parcel has. What it brings is noted under `arrival`, so that it can be backed out.
    pub fn merge(
        &mut self,
        parcel: &Parcel,
        arrival: Option<i64>,
        tick: &mut dyn FnMut() -> Result<()>,
    ) -> Result<Merged> {
        parcel.require_project(&self.identity)?;
        self.keep_working_copies()?;
        self.settle()?;
        let is_news = match parcel.cover {
            Some(Cover::Batch { id, .. }) => {
                self.is_received()? && self.record::<Batch>(None, &id.to_string())?.is_none()
            }
            _ => false,
        };
        if is_news {
            // Every batch lists all that the coordinator has of hers. If he has lost some, her next return brings it.
            self.execute("UPDATE revisions SET acknowledged = 0 WHERE acknowledged", [])?;
            self.set_about(UPSTREAM, &0)?;
        }
        let mut scopes = FxHashMap::from_iter([(0, Scope::PROJECT)]);
        parcel.store.each_segment(1, |id, segment| {
            scopes.insert(id, self.ensure_segment(&segment)?);
            tick().map(|()| true)
        })?;

        let (mut merged, mut touched) = (Merged::default(), FxHashMap::<Scope, Touched>::default());
        let acknowledges = matches!(parcel.cover, Some(Cover::Batch { .. } | Cover::Backup));
        parcel.store.each_revision(0, |mut carried| {
            tick()?;
            let scope = scopes.get(&carried.segment).copied().filter(|scope| carried.revision.is_sound(scope.uid));
            let scope = scope.ok_or_else(|| carried.revision.unsound())?;
            carried.acknowledged &= acknowledges;
            let is_wanted = carried.revision.active || parcel.cover == Some(Cover::Backup);
            if is_wanted && self.take_in(scope, &mut carried, arrival)? {
                merged.count(&carried, touched.entry(scope).or_default());
            }
            Ok(true)
        })?;

        self.take_drafts_and_memory(&parcel.store, parcel.cover.as_ref(), &scopes, tick)?;
        self.widen_audience(parcel.audience()?, scopes.values())?;
        for &scope in &self.touched {
            touched.entry(scope).or_default().before = self.standing(scope)?;
        }
        self.settle()?;
        touched.remove(&Scope::PROJECT);
        for (scope, Touched { before, edited, reviewed }) in touched {
            let now = self.standing(scope)?;
            merged.rows += u32::from(now.listed && !before.listed);
            merged.edited += u32::from(edited && now.listed);
            merged.reviewed += u32::from(reviewed && now.listed);
            merged.conflicts += u32::from(now.in_conflict && !before.in_conflict);
            merged.flagged += u32::from(now.flagged && !before.flagged);
        }
        Ok(merged)
    }

    /// Whether it is new here, or had been backed out.
    pub(crate) fn take_in(&mut self, scope: Scope, carried: &mut Carried, arrival: Option<i64>) -> Result<bool> {
        let Carried { revision, acknowledged, .. } = carried;
        revision.working = false;
        let sql = "SELECT id, arrived, set_aside, acknowledged FROM revisions WHERE segment = ? AND topic = ? AND key = ? AND uid = ?";
        let subject = (scope.id, &revision.topic, &revision.key, revision.uid.0);
        let known = self.first(sql, subject, |row| <(i64, bool, bool, bool)>::try_from(row))?;
        if known.is_none() {
            self.insert_revision(scope, revision)?;
        }
        let (id, arrived, was_aside, was_acknowledged) =
            known.unwrap_or_else(|| (self.connection.last_insert_rowid(), false, true, false));
        // What the file was made with, or was written here, belongs to no merge, however often one repeats it.
        let arrived = arrived || was_aside && arrival.is_some();
        let is_aside = was_aside && !revision.active;
        if was_aside || *acknowledged && !was_acknowledged {
            let sql = "UPDATE revisions SET arrived = ?, set_aside = ?, acknowledged = ? WHERE id = ?";
            self.execute(sql, (arrived, is_aside, *acknowledged || was_acknowledged, id))?;
        }
        // People stay, since other work may name them.
        if let Some(arrival) = arrival.filter(|_| arrived && revision.topic != halma_text::corpus::Person::NAME) {
            self.execute("INSERT OR IGNORE INTO arrivals VALUES (?, ?)", [arrival, id])?;
        }
        if was_aside {
            self.touch(scope);
            self.follow_retraction(revision)?;
        }
        Ok(was_aside && !is_aside)
    }

    pub(crate) fn follow_retraction(&mut self, revision: &crate::Revision) -> Result<()> {
        if let Some(action) = revision.key.parse().ok().filter(|_| revision.topic == Retraction::NAME) {
            self.apply_retraction(action)?;
        }
        Ok(())
    }

    /// The newest batch has the best drafts and the whole memory. Any other file only fills gaps.
    pub(crate) fn take_drafts_and_memory(
        &mut self,
        file: &Store,
        cover: Option<&Cover>,
        scopes: &FxHashMap<i64, Scope>,
        tick: &mut dyn FnMut() -> Result<()>,
    ) -> Result<()> {
        let newest = self.about::<u32>(UPSTREAM)?;
        let (number, to) = match cover {
            Some(&Cover::Batch { number, to, .. }) => (Some(number), Some(to)),
            _ => (file.about(UPSTREAM)?, file.addressee()?),
        };
        let is_newest = number > newest && self.is_received()?;
        if is_newest {
            self.set_about(UPSTREAM, &number)?;
            to.iter().try_for_each(|to| self.set_about(ADDRESSEE, to))?;
            self.borrow_pairs(file, &mut *tick)?;
        }
        for (id, draft) in file.all("SELECT segment, draft FROM drafts", [], |row| <(i64, String)>::try_from(row))? {
            tick()?;
            serde_json::from_str::<halma_text::corpus::Draft>(&draft)?;
            let Some(&scope) = scopes.get(&id).filter(|scope| **scope != Scope::PROJECT) else { continue };
            let sql = "INSERT INTO drafts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET draft = ?2 WHERE ?3";
            if self.execute(sql, (scope.id, draft, is_newest))? > 0 {
                self.touch(scope);
            }
        }
        Ok(())
    }

    pub(crate) fn widen_audience<'a>(
        &mut self,
        theirs: Option<BTreeSet<Id>>,
        in_file: impl Iterator<Item = &'a Scope>,
    ) -> Result<()> {
        let Some(ours) = self.audience()? else { return Ok(()) };
        let widened = theirs.map(|theirs| &ours | &theirs);
        if widened.as_ref() != Some(&ours) {
            self.set_audience(widened.as_ref())?;
            in_file.for_each(|&scope| self.touch(scope));
            let hidden = self.scopes("id IN (SELECT segment FROM rows WHERE batch NOT NULL AND NOT listed)", [])?;
            self.touched.extend(hidden);
        }
        Ok(())
    }
}

impl Merged {
    fn count(&mut self, Carried { revision, .. }: &Carried, row: &mut Touched) {
        let is_work = revision.is_text() && revision.author.is_some();
        self.revisions += 1;
        self.terms += u32::from([Term::NAME, Spelling::NAME].contains(&revision.topic.as_str()));
        self.comments += u32::from(revision.topic == "comment");
        self.authors.extend(revision.author.filter(|_| is_work));
        row.reviewed |= is_work && revision.detail.kind == Kind::Review;
        row.edited |= is_work && revision.detail.kind != Kind::Review;
    }
}
