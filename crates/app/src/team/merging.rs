//! Merging other copies' files, and backing a merge out.

use halma_api::{BackOut, Event, Handle, Merge, MergedFile, Message};
use halma_store::{Change, Merged, Parcel};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::people::People;
use crate::session::Session;
use crate::{Result, Workbench};

pub fn merged_file(file: String, merged: &Merged, people: &People) -> MergedFile {
    let mut authors: Vec<_> = merged.authors.iter().map(|&author| people.name(Some(author))).collect();
    authors.sort();
    authors.dedup();
    let &Merged { rows, edited, reviewed, terms, comments, conflicts, flagged, .. } = merged;
    MergedFile {
        file,
        authors,
        is_repeat: merged.revisions + rows == 0,
        rows,
        edited,
        reviewed,
        terms,
        comments,
        conflicts,
        flagged,
    }
}

impl Session {
    pub fn merge(&self, Merge { paths, preview }: &Merge) -> Result<Vec<MergedFile>> {
        let job = self.shared.job(Message::new("job-merging"));
        let open = |path| {
            Parcel::open(path).and_then(|parcel| parcel.require_project(&self.identity).map(|()| parcel)).in_file(path)
        };
        let parcels: Vec<_> = paths.par_iter().map(|path| open(path)).collect();
        let parcels = parcels.into_iter().collect::<Result<Vec<_>>>()?;
        let merge_all = |change: &mut Change| {
            let (number, mut files) = (change.next_arrival()?, Vec::new());
            for (done, (path, parcel)) in paths.iter().zip(&parcels).enumerate() {
                let merged = change.merge(parcel, Some(number), &mut || Ok(job.advance(done, paths.len())?));
                // A full disk is the project's trouble, and damage the parcel's.
                let blame =
                    |error: halma_store::Error| if error.is_damage() { error.in_file(path).into() } else { error };
                files.push((files::name_of(path), merged.map_err(blame)?));
            }
            change.log_arrival(number, &files)?;
            let people = People::of(change)?;
            Ok(files.into_iter().map(|(file, merged)| merged_file(file, &merged, &people)).collect())
        };
        if *preview {
            return self.with_store(|store| store.rehearse(merge_all));
        }
        let merged = self.change_unsigned(merge_all)?;
        self.everything_changed().map(|()| merged)
    }
}

impl Handle<Merge> for Workbench {
    fn handle(&self, request: Merge) -> Result<Vec<MergedFile>> {
        self.session()?.merge(&request)
    }
}

impl Handle<BackOut> for Workbench {
    fn handle(&self, BackOut { merge, backed_out }: BackOut) -> Result<u32> {
        let session = self.session()?;
        let rows = session.change_unsigned(|change| change.set_backed_out(merge.into(), backed_out))?;
        if rows == 0 && backed_out {
            self.shared.emit(Event::Notice(Message::new("backed-out-nothing")));
        }
        session.everything_changed().map(|()| rows)
    }
}
