//! What is left to do, and what the user has done.

use std::collections::BTreeMap;

use halma_api::{EffortDay, GetEffort, GetProgress, Handle, Id, Kind, Progress};
use halma_store::{Revision, Store};
use halma_text::diff::distance;
use halma_text::words;
use rustc_hash::FxHashSet;

use crate::session::Session;
use crate::{Result, Workbench, clock};

const DAYS_SHOWN: usize = 30;

fn is_confirm(revision: &Revision) -> bool {
    revision.active && revision.detail.kind == Kind::Confirm
}

impl Session {
    fn own_work(&self, since: i64) -> Result<Vec<(Id, Revision)>> {
        let user = self.user.read().as_ref().map(|user| user.id);
        user.map_or(Ok(Vec::new()), |user| self.read(|store| store.work_by(user, since)))
    }
}

impl Handle<GetProgress> for Workbench {
    fn handle(&self, _: GetProgress) -> Result<Progress> {
        let session = self.session()?;
        let work = session.own_work(clock::start_of_today())?;
        let today: FxHashSet<_> =
            work.iter().filter(|(_, revision)| is_confirm(revision)).map(|(uid, _)| uid).collect();
        Ok(Progress { counts: session.read(Store::counts)?, today: today.len() as u32 })
    }
}

impl Handle<GetEffort> for Workbench {
    fn handle(&self, _: GetEffort) -> Result<Vec<EffortDay>> {
        let session = self.session()?;
        let mut days = BTreeMap::<String, Vec<(Id, Revision)>>::new();
        for (uid, revision) in session.own_work(0)? {
            days.entry(clock::day(revision.time)).or_default().push((uid, revision));
        }
        let add_up = |(day, work): (String, Vec<(Id, Revision)>)| {
            let (mut total, mut counted) = (EffortDay { day, ..EffortDay::default() }, FxHashSet::default());
            for (uid, revision) in work.iter().rev() {
                total.active_ms += u64::from(revision.detail.effort.active_ms);
                total.keystrokes += u64::from(revision.detail.effort.keystrokes);
                if is_confirm(revision) && counted.insert(uid) {
                    total.rows += 1;
                    total.words += words(&session.row(*uid)?.source).count() as u32;
                    if let Some(edits) = revision.detail.distance {
                        total.edits += u64::from(edits);
                        total.graphemes += u64::from(distance("", revision.text()));
                    }
                }
            }
            Ok(total)
        };
        days.into_iter().rev().take(DAYS_SHOWN).map(add_up).collect()
    }
}
