//! Sharing rows out in batches, and returning work.

use halma_api::{
    Destination, Handle, Handout, Id, Message, Person, PlanBatches, ReturnWork, Returned, SendBatches, SentBatch, Share,
};
use halma_store::{Cover, Store, copy_mark};
use halma_text::words;
use rustc_hash::FxHashSet;

use crate::files::InFile;
use crate::session::Session;
use crate::{Result, Workbench, clock};

#[derive(Clone, Copy)]
struct Picked {
    uid: Id,
    words: u32,
    is_held_open: bool,
}

/// One person's rows.
struct Lot {
    to: Person,
    rows: Vec<Picked>,
    /// Rows of which she makes a second translation.
    copied: Vec<Picked>,
}

impl Lot {
    fn share(&self) -> Share {
        let all = || self.rows.iter().chain(&self.copied);
        let reassigned = self.rows.iter().filter(|row| row.is_held_open).count() as u32;
        Share { to: self.to.clone(), rows: all().count() as u32, words: all().map(|row| row.words).sum(), reassigned }
    }
}

/// Cuts rows into runs of about equal words, so that each person has connected text.
fn even_runs(rows: &[Picked], runs: usize) -> Vec<Vec<Picked>> {
    let weight = |row: &Picked| u64::from(row.words.max(1));
    let (total, mut before) = (rows.iter().map(weight).sum::<u64>(), 0);
    let mut shares = vec![Vec::new(); runs];
    for row in rows {
        shares[((2 * before + weight(row)) * runs as u64 / (2 * total)) as usize].push(*row);
        before += weight(row);
    }
    shares
}

impl Session {
    fn pick(&self, handout: &Handout, addressees: &[Id]) -> Result<Vec<Picked>> {
        if handout.count == Some(0) {
            return Ok(Vec::new());
        }
        let mut uids = match &handout.rows {
            Some(names) => self.named_rows(names)?,
            None if handout.filter.holder.is_some() || handout.independent => self.read(Store::open_rows)?,
            None => self.read(Store::unheld)?,
        };
        if handout.filter != Default::default() {
            let passing: FxHashSet<_> = self.passing(&handout.filter)?.into_iter().collect();
            uids.retain(|uid| passing.contains(uid));
        }
        if let Some(count) = handout.count.filter(|_| handout.most_useful) {
            let best: FxHashSet<_> = self.most_useful(&uids, count as usize)?.iter().map(|row| row.uid).collect();
            uids.retain(|uid| best.contains(uid));
        }
        uids.truncate(handout.count.map_or(usize::MAX, |count| count as usize));
        if uids.is_empty() {
            return Err(Message::new("nothing-to-send"));
        }
        let held: FxHashSet<_> = self.read(|store| store.held_by_others(addressees))?.into_iter().collect();
        let (mut picked, mut originals) = (Vec::new(), FxHashSet::default());
        self.each_page(&uids, &self.shared.job(Message::new("job-sending")), |rows| {
            let pick = |row: &halma_api::Row| Picked {
                uid: row.uid,
                words: words(&row.source).count() as u32,
                is_held_open: held.contains(&row.uid),
            };
            // A range of numbers means the sentences, and not other people's second translations of them.
            let is_meant = |row: &&halma_api::Row| {
                let is_original = copy_mark(&row.part).is_empty();
                originals.extend(is_original.then_some((row.document, row.number)));
                is_original || !originals.contains(&(row.document, row.number))
            };
            picked.extend(rows.iter().filter(is_meant).map(pick));
            Ok(())
        })?;
        Ok(picked)
    }

    fn lots(&self, handout: &Handout) -> Result<Vec<Lot>> {
        let (people, mut addressees) = (self.people()?, Vec::<Person>::new());
        for who in &handout.to {
            let person = people.main_name(people.identify(who)?);
            addressees.extend((!addressees.contains(&person)).then_some(person));
        }
        if addressees.is_empty() || handout.overlap > 0 && addressees.len() < 2 {
            return Err(Message::new(if addressees.is_empty() { "nobody-to-send-to" } else { "overlap-needs-two" }));
        }
        let ids: Vec<_> = addressees.iter().flat_map(|person| people.ids_of(person.id)).collect();
        let picked = self.pick(handout, &ids)?;
        // The overlap is spread through the text, so that it is typical of it.
        let (all, overlap) = (picked.len(), picked.len().min(handout.overlap as usize));
        let (shared, own): (Vec<_>, Vec<_>) =
            picked.into_iter().enumerate().partition(|(index, _)| index * overlap % all < overlap);
        let [shared, own] = [shared, own].map(|rows| rows.into_iter().map(|(_, row)| row).collect::<Vec<_>>());
        let runs = even_runs(&own, addressees.len());
        let lot = |(index, (to, mut rows)): (usize, (Person, Vec<Picked>))| {
            let mut copied = shared.clone();
            if handout.independent {
                copied.append(&mut rows);
            } else if index == 0 {
                rows.append(&mut copied);
            }
            Lot { to, rows, copied }
        };
        Ok(addressees.into_iter().zip(runs).enumerate().map(lot).collect())
    }
}

impl Handle<PlanBatches> for Workbench {
    fn handle(&self, PlanBatches(handout): PlanBatches) -> Result<Vec<Share>> {
        Ok(self.session()?.lots(&handout)?.iter().map(Lot::share).collect())
    }
}

impl Handle<SendBatches> for Workbench {
    fn handle(&self, SendBatches { handout, out }: SendBatches) -> Result<Vec<SentBatch>> {
        let session = self.session()?;
        let (lots, people) = (session.lots(&handout)?, session.people()?);
        let out = match out {
            Destination::File(path) if lots.len() > 1 => Destination::Folder(path),
            out => out,
        };
        let uids = |rows: &[Picked]| rows.iter().map(|row| row.uid).collect::<Vec<_>>();
        // Her laptop may lack the model, so its drafts go with the rows.
        if !handout.blind && session.describe()?.model.is_some_and(|model| model.installed) {
            session.draft_rows(
                &lots.iter().flat_map(|lot| [uids(&lot.rows), uids(&lot.copied)].concat()).collect::<Vec<_>>(),
                None,
            )?;
        }
        let job = self.shared.job(Message::new("job-sending"));
        let adapter = if handout.blind { None } else { session.adapter_to_send()? };
        let is_batch = |cover: &Cover| matches!(cover, Cover::Batch { .. });
        // The files are whole before the project says that they were sent, and get their names only after.
        let files = session.change(|change| {
            change.keep_working_copies()?;
            let mut batches = Vec::new();
            for lot in &lots {
                change.introduce(&lot.to)?;
                batches.push(change.hand_out(lot.to.id, &uids(&lot.rows), &uids(&lot.copied), handout.blind)?);
            }
            let mut files = Vec::new();
            for (done, (lot, batch)) in lots.iter().zip(&batches).enumerate() {
                let path = session.outgoing_path(&out, &[&lot.to.name, &batch.number.to_string()], is_batch)?;
                let tick = &mut || Ok(job.advance(done, lots.len())?);
                files.push(
                    change
                        .write_batch(batch, &people.ids_of(lot.to.id), adapter.as_ref(), &path, tick)
                        .in_file(&path)?,
                );
            }
            Ok(files)
        })?;
        let place = |(lot, file): (&Lot, halma_store::Outgoing)| {
            let sent = SentBatch { share: lot.share(), path: file.path.clone(), bytes: file.bytes };
            file.put_in_place().in_file(&sent.path).map(|()| sent)
        };
        let sent = lots.iter().zip(files).map(place).collect();
        // Only now, and not as a failure: listing can be cancelled, and the rows are already marked as sent.
        _ = session.rows_changed();
        sent
    }
}

impl Handle<ReturnWork> for Workbench {
    fn handle(&self, ReturnWork(out): ReturnWork) -> Result<Returned> {
        let session = self.session()?;
        let user = session.user.read().clone();
        let name = user.as_ref().map(|user| user.name.as_str()).unwrap_or_default();
        let path = session.outgoing_path(&out, &[name, "return", &clock::day(clock::now())], |cover| {
            *cover == Cover::Return { from: user.as_ref().map(|user| user.id) }
        })?;
        // If the project cannot be written to, a return is the way to get her work out of it.
        _ = session.keep_working_copies();
        let (file, rows) = session.read(|store| {
            Ok(store.reading(|| store.write_return(user.map(|user| user.id), &path)).in_file(&path)?)
        })?;
        let bytes = file.bytes;
        file.put_in_place().in_file(&path)?;
        Ok(Returned { path, rows, bytes })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_even_by_words_and_not_by_rows() {
        let rows = [30, 10, 10, 10, 15, 15].map(|words| Picked { uid: Id(0), words, is_held_open: false });
        assert_eq!(even_runs(&rows, 3).iter().map(Vec::len).collect::<Vec<_>>(), [1, 3, 2]);
    }
}
