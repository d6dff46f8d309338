//! Merging other copies' files, and backing a merge out.

use halma_api::{BackOut, Event, Handle, Merge, MergedFile, Message};
use halma_store::{Change, Merged, Parcel, Store};
use rayon::prelude::*;

use crate::files::{self, InFile};
use crate::people::People;
use crate::session::Session;
use crate::studies::{is_raters_file, take_answers};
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
        answers: 0,
        conflicts,
        flagged,
    }
}

impl Session {
    pub fn merge(&self, Merge { paths, preview }: &Merge) -> Result<Vec<MergedFile>> {
        let job = self.shared.job(Message::new("job-merging"));
        let opened: Vec<_> = paths.par_iter().map(|path| Parcel::open(path).in_file(path)).collect();
        let (mut parcels, mut raters) = (Vec::new(), Vec::new());
        for (path, parcel) in paths.iter().zip(opened) {
            let parcel = parcel?;
            if self.read(|store| is_raters_file(store, parcel.identity().id))? {
                raters.push((path, Store::open(path).in_file(path)?));
            } else {
                parcel.require_project(&self.identity).in_file(path)?;
                parcels.push((path, parcel));
            }
        }
        let merge_all = |change: &mut Change| {
            let (number, mut files) = (change.next_arrival()?, Vec::new());
            for (done, (path, parcel)) in parcels.iter().enumerate() {
                let merged = change.merge(parcel, Some(number), &mut || Ok(job.advance(done, paths.len())?));
                // A full disk is the project's trouble, and damage the parcel's.
                let blame =
                    |error: halma_store::Error| if error.is_damage() { error.in_file(path).into() } else { error };
                files.push((files::name_of(path), merged.map_err(blame)?));
            }
            if !files.is_empty() {
                change.log_arrival(number, &files)?;
            }
            let people = People::of(change)?;
            let merged = files.into_iter().map(|(file, merged)| Ok(merged_file(file, &merged, &people)));
            merged.chain(raters.iter().map(|(path, hers)| take_answers(change, files::name_of(path), hers))).collect()
        };
        if *preview {
            return self.with_store(|store| store.rehearse(merge_all));
        }
        let merged = self.change_unsigned(merge_all)?;
        parcels.iter().for_each(|(_, parcel)| self.take_adapter(parcel));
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
