//! Rotating backups in the data folder, restoring from them, and checking a project's file.

use std::fs;
use std::path::{Path, PathBuf};

use halma_api::{BackUp, Backup, CheckIntegrity, GetBackups, Handle, Id, Message, Restore, Restored};
use halma_store::{Parcel, Store};

use crate::files::{self, InFile};
use crate::home::DataFolder;
use crate::session::Session;
use crate::{Result, Workbench, clock};

const NEWEST_KEPT: usize = 4;
/// Besides the newest, the last one of each of this many days.
const DAYS_KEPT: usize = 7;
const PROJECT: &str = "project.json";

/// A backup's file is named by these, in this order. The number orders backups, since the clock may be wrong.
struct Kept {
    number: i64,
    time: i64,
    last_revision: i64,
    file: PathBuf,
}

/// Newest first.
fn kept_in(folder: &Path) -> Vec<Kept> {
    let read = |file: PathBuf| {
        let parts: Option<Vec<i64>> =
            files::name_of(&file).strip_suffix(".halma")?.split('_').map(|part| part.parse().ok()).collect();
        let [number, time, last_revision] = parts?.try_into().ok()?;
        Some(Kept { number, time, last_revision, file })
    };
    let mut kept: Vec<_> =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|file| read(file.path())).collect();
    kept.sort_by_key(|kept| std::cmp::Reverse(kept.number));
    kept
}

fn outdated(kept: &[Kept]) -> impl Iterator<Item = &Kept> {
    let mut days = Vec::new();
    kept.iter().skip(NEWEST_KEPT).filter(move |kept| {
        let day = clock::day(kept.time);
        let is_wanted = days.len() < DAYS_KEPT && !days.contains(&day);
        days.extend(is_wanted.then_some(day));
        !is_wanted
    })
}

fn described(kept: Kept, project: &Path) -> Backup {
    let bytes = fs::metadata(&kept.file).map_or(0, |file| file.len());
    Backup { file: kept.file, project: project.to_owned(), time: clock::minute(kept.time), bytes }
}

impl DataFolder {
    /// Named by the project's path, which is all that is known of one that no longer opens, and by its id.
    fn backup_folder(&self, project: &Path, id: Id) -> PathBuf {
        self.path.join("backups").join(format!("{}-{id}", files::path_key(project)))
    }

    /// The last written first.
    fn backup_folders(&self) -> Vec<PathBuf> {
        let mut folders: Vec<_> = fs::read_dir(self.path.join("backups")).into_iter().flatten().flatten().collect();
        folders
            .sort_by_cached_key(|folder| std::cmp::Reverse(folder.metadata().and_then(|about| about.modified()).ok()));
        folders.iter().map(fs::DirEntry::path).collect()
    }

    /// Its own, or else those made before it was moved or renamed.
    fn backups_of(&self, project: &Path, open: Option<&Session>) -> Option<PathBuf> {
        let id = open.map(|session| session.identity.id).or_else(|| Some(Store::open(project).ok()?.identity.id));
        let id = id.map(|id| id.to_string());
        let is_here = |folder: &PathBuf| files::name_of(folder).starts_with(&files::path_key(project));
        let mut folders = self.backup_folders();
        folders.retain(|folder| id.as_ref().map_or_else(|| is_here(folder), |id| files::name_of(folder).ends_with(id)));
        folders.iter().find(|folder| is_here(folder)).or(folders.first()).cloned()
    }
}

impl Session {
    /// Does nothing if the newest backup has everything.
    pub fn back_up(&self, tick: &mut dyn FnMut() -> Result<()>) -> Result<Backup> {
        let _one_at_a_time = self.backing_up.lock();
        let (project, folder) = (
            std::path::absolute(&self.path).in_file(&self.path)?,
            self.shared.home.backup_folder(&self.path, self.identity.id),
        );
        let last_revision = self.read(Store::last_revision)?;
        let newest = kept_in(&folder).into_iter().next();
        let number = newest.as_ref().map_or(1, |newest| newest.number + 1);
        if let Some(newest) =
            newest.filter(|newest| newest.last_revision == last_revision && Parcel::open(&newest.file).is_ok())
        {
            return Ok(described(newest, &project));
        }
        fs::create_dir_all(&folder).in_file(&folder)?;
        files::write_json(&folder.join(PROJECT), &project)?;
        let mut backup = halma_store::Backup::begin(&self.identity).in_file(&folder)?;
        while self.read(|store| backup.step(store))? {
            tick()?;
        }
        let time = clock::now();
        let file = folder.join(format!("{number}_{time}_{last_revision}.halma"));
        backup.finish(&file).and_then(halma_store::Outgoing::put_in_place).in_file(&file)?;
        outdated(&kept_in(&folder)).try_for_each(|kept| fs::remove_file(&kept.file).in_file(&kept.file))?;
        Ok(described(Kept { number, time, last_revision, file }, &project))
    }
}

impl Handle<GetBackups> for Workbench {
    fn handle(&self, GetBackups { project }: GetBackups) -> Result<Vec<Backup>> {
        let home = &self.shared.home;
        let folders = project.as_ref().map_or_else(
            || home.backup_folders(),
            |project| Vec::from_iter(home.backups_of(project, self.session_at(project).as_deref())),
        );
        let backups_in = |folder: PathBuf| {
            let project: PathBuf =
                project.clone().or_else(|| serde_json::from_slice(&fs::read(folder.join(PROJECT)).ok()?).ok())?;
            Some(kept_in(&folder).into_iter().map(move |kept| described(kept, &project)))
        };
        Ok(folders.into_iter().filter_map(backups_in).flatten().collect())
    }
}

impl Handle<BackUp> for Workbench {
    fn handle(&self, _: BackUp) -> Result<Backup> {
        let job = self.shared.job(Message::new("job-backing-up"));
        self.session()?.back_up(&mut || job.advance(0, 0))
    }
}

impl Handle<Restore> for Workbench {
    fn handle(&self, Restore { project, backup }: Restore) -> Result<Restored> {
        let job = self.shared.job(Message::new("job-restoring"));
        let (mut notes, mut parcel) = (Vec::new(), backup.map(|file| Parcel::open(&file).in_file(&file)).transpose()?);
        if parcel.is_none() {
            let kept = self
                .shared
                .home
                .backups_of(&project, self.session_at(&project).as_deref())
                .map(|folder| kept_in(&folder))
                .unwrap_or_default();
            parcel = kept.iter().find_map(|kept| {
                let opened = Parcel::open(&kept.file).ok();
                let note = if opened.is_some() { "restored-from" } else { "restored-passed-over" };
                notes.push(Message::new(note).with("time", clock::minute(kept.time)));
                opened
            });
            notes.extend(parcel.is_none().then(|| Message::new("restored-without-backup")));
        }
        let was_open = self.session().is_ok_and(|session| files::is_same(&session.path, &project));
        if was_open {
            self.close_project();
        }
        let restored = self.shared.home.claim(&project).and_then(|_no_window_has_it| {
            halma_store::restore(&project, parcel.as_ref(), &mut || Ok(job.advance(0, 0)?)).in_file(&project)
        });
        let open = || self.adopt_store(Store::open(&project).in_file(&project)?);
        let halma_store::Restored { salvaged, met_damage, old_file } =
            restored.inspect_err(|_| drop(was_open.then(open)))?;
        let (project, rows) = (open()?, self.session()?.read(Store::counts)?.total());
        notes.insert(0, Message::new("restored").with("rows", rows).with("revisions", salvaged));
        notes.extend(met_damage.then(|| Message::new("restored-with-loss")));
        notes.extend(old_file.map(|file| Message::new("restored-old-file").with("file", files::name_of(&file))));
        Ok(Restored { project, rows, salvaged, met_damage, notes })
    }
}

impl Handle<CheckIntegrity> for Workbench {
    fn handle(&self, _: CheckIntegrity) -> Result<u32> {
        let job = self.shared.job(Message::new("job-checking"));
        job.begin(Message::new("job-checking"));
        self.session()?.read(|store| store.check_integrity(&mut || Ok(job.advance(0, 0)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotation_keeps_the_newest_and_one_for_each_of_the_last_days() {
        let eight_hours = 8 * 60 * 60;
        let kept = |number| Kept {
            number,
            time: 1_800_000_000 + number * eight_hours,
            last_revision: number,
            file: PathBuf::new(),
        };
        let all: Vec<_> = (0..60).rev().map(kept).collect();
        let removed: Vec<_> = outdated(&all).map(|kept| kept.number).collect();
        let left: Vec<_> = all.iter().map(|kept| kept.number).filter(|number| !removed.contains(number)).collect();
        assert_eq!((left.len(), &left[..5]), (NEWEST_KEPT + DAYS_KEPT, &[59, 58, 57, 56, 55][..]));
        assert!(left[left.len() - 1] < 42);
    }
}
