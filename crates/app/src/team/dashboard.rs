//! Who holds what, since when, and what is back.

use halma_api::{GetTeam, Handle, HeldBatch, Member, MergeEntry, Person, Team};
use halma_store::{Arrival, Batch, Record};

use super::merging::merged_file;
use crate::{Result, Workbench, clock};

const DAY: i64 = 24 * 60 * 60;

impl Handle<GetTeam> for Workbench {
    fn handle(&self, _: GetTeam) -> Result<Team> {
        let session = self.session()?;
        let people = session.people()?;
        session.read(|store| {
            let (mut batches, arrivals) = (store.records::<Batch>(None)?, store.arrivals()?);
            batches.sort_by_key(|batch| batch.value.number);
            let held = |Record { value: batch, time, .. }: &Record<Batch>| {
                let held = store.held(batch.id)?;
                Ok(HeldBatch {
                    number: batch.number,
                    sent: clock::minute(*time),
                    days_ago: (clock::now().saturating_sub(*time) / DAY).try_into().unwrap_or(0),
                    blind: batch.blind,
                    rows: held.rows,
                    back: held.rows - held.open,
                    sent_back: held.sent_back,
                })
            };
            let member = |person: Person| {
                let ids = people.ids_of(person.id);
                let hers = batches.iter().filter(|batch| ids.contains(&batch.value.to));
                let mut batches = hers.map(held).collect::<halma_store::Result<Vec<_>>>()?;
                batches.retain(|batch| batch.rows > 0);
                let has_hers = |arrival: &&Arrival| {
                    !arrival.backed_out
                        && arrival.files.iter().any(|(_, merged)| ids.iter().any(|id| merged.authors.contains(id)))
                };
                let last_heard =
                    arrivals.iter().find(has_hers).map(|arrival| clock::minute(arrival.time)).unwrap_or_default();
                let aliases = ids.iter().filter(|&&id| id != person.id).filter_map(|&id| people.get(id).ok()).collect();
                Ok(Member { person, aliases, batches, last_heard })
            };
            let entry = |arrival: &Arrival| MergeEntry {
                number: arrival.number as u32,
                time: clock::minute(arrival.time),
                files: arrival.files.iter().map(|(file, merged)| merged_file(file.clone(), merged, &people)).collect(),
                backed_out: arrival.backed_out,
            };
            Ok(Team {
                members: people.listed().into_iter().map(member).collect::<halma_store::Result<_>>()?,
                unheld: store.unheld()?.len() as u32,
                merges: arrivals.iter().map(entry).collect(),
            })
        })
    }
}
