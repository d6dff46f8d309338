//! Drafting around the cursor, so that the draft is there when the translator arrives.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Handle, Id, Origin, Row, Status, Visit};

use super::Drafter;
use crate::session::Session;
use crate::{Result, Workbench};

/// A screenful and more. The memory's drafts change with every confirm, so drafting further would be wasted.
const NEAR: usize = 20;
/// A morning's work. Drafting a whole project unasked would empty a laptop's battery.
const FAR: usize = 300;
/// Rows ahead for each one behind.
const AHEAD: usize = 4;
const MOST_AT_ONCE: usize = 8;

fn is_kept(drafter: &dyn Drafter, row: &Row) -> bool {
    row.draft.as_ref().is_some_and(|draft| drafter.keeps(draft))
}

/// Whether the row's draft can be brought up to date without running a model.
fn is_quick(drafter: &dyn Drafter, row: &Row) -> bool {
    drafter.is_instant() || is_kept(drafter, row)
}

impl Session {
    pub fn draft_around_cursor(&self) -> Result<()> {
        let Some(cursor) = self.background.cursor() else { return Ok(()) };
        let drafter = self.drafter(None)?;
        // What costs no model's time comes first, so that her newest corrections reach the next rows at once.
        let mut near = self.outward_from(cursor, NEAR)?;
        near.retain(|row| self.wants_draft(row) && is_quick(&*drafter, row));
        self.draft_in_turn(&*drafter, &near)?;
        if drafter.is_instant() || self.background.has_news() {
            return Ok(());
        }
        let mut far = self.outward_from(cursor, FAR)?;
        far.retain(|row| self.wants_draft(row) && !is_quick(&*drafter, row));
        self.shared.behind_typing(|| self.draft_in_turn(&*self.drafter(None)?, &far))
    }

    /// Stops early when there is news.
    fn draft_in_turn(&self, drafter: &dyn Drafter, rows: &[Row]) -> Result<()> {
        // The row that she may be waiting for goes alone; later ones go in batches, which cost less a row.
        let (mut rest, mut size) = (rows, if drafter.is_instant() { MOST_AT_ONCE } else { 1 });
        while !rest.is_empty() {
            let (batch, later) = rest.split_at(size.min(rest.len()));
            let drafts = self.fresh_drafts(drafter, batch, &self.background.interrupt)?;
            self.announce_drafts(&self.store_drafts(&drafts)?)?;
            if self.background.has_news() {
                break;
            }
            (rest, size) = (later, MOST_AT_ONCE.min(size * 2));
        }
        Ok(())
    }

    fn outward_from(&self, cursor: Id, reach: usize) -> Result<Vec<Row>> {
        let uids = self.uids_outward_from(cursor, reach);
        self.read(|store| store.rows(&uids))
    }

    fn uids_outward_from(&self, cursor: Id, reach: usize) -> Vec<Id> {
        let view = self.view.read();
        let Some(at) = view.index_of(cursor).map(|at| at as usize) else { return vec![cursor] };
        let mut places: Vec<_> = (at.saturating_sub(reach / AHEAD)..view.uids.len().min(at + reach)).collect();
        places.sort_by_key(|&place| if place < at { (at - place) * AHEAD } else { place - at });
        places.into_iter().map(|place| view.uids[place]).collect()
    }

    /// Only the drafts that differ from what the rows have.
    fn fresh_drafts(
        &self,
        drafter: &dyn Drafter,
        rows: &[Row],
        cancel: &AtomicBool,
    ) -> Result<Vec<(Id, Option<Draft>)>> {
        let mut drafts = rows.iter().map(|row| self.repeat_of(row)).collect::<Result<Vec<_>>>()?;
        for (row, draft) in rows.iter().zip(&mut drafts).filter(|(row, draft)| draft.is_none() && is_kept(drafter, row))
        {
            *draft = self.reworked(row)?;
        }
        let asked: Vec<_> = (0..rows.len()).filter(|&index| drafts[index].is_none()).collect();
        if !asked.is_empty() {
            let sources: Vec<_> = asked.iter().map(|&index| rows[index].source.as_str()).collect();
            drafter.draft(&sources, cancel, &mut |index, draft| drafts[asked[index]] = draft)?;
        }
        let changed =
            rows.iter().zip(drafts).filter(|(row, draft)| row.draft != *draft && !self.has_failed(row, draft.as_ref()));
        Ok(changed.map(|(row, draft)| (row.uid, draft)).collect())
    }
}

impl Handle<Visit> for Workbench {
    fn handle(&self, Visit { uid }: Visit) -> Result<Row> {
        let session = self.session()?;
        let mut row = session.row(uid)?;
        // A model that cannot draft is reported by the background, and must not keep her from the row.
        let drafter = session.drafter(None).ok().filter(|_| session.wants_draft(&row));
        let at_once = drafter.as_ref().filter(|drafter| is_quick(&***drafter, &row));
        let is_pivot = row.draft.as_ref().is_some_and(|draft| matches!(draft.origin, Origin::Pivot { .. }));
        if let Some(drafter) = at_once
            && session.memory.is_ready(&session)?
            && (!is_pivot || session.bridge_memory.is_ready(&session)?)
            && let Some((_, draft)) = session.fresh_drafts(&**drafter, &[row.clone()], &AtomicBool::new(false))?.pop()
        {
            // Storing it is left to the background: a save carries the draft that she saw.
            (row.status, row.draft) = (if draft.is_some() { Status::Drafted } else { Status::New }, draft);
        }
        let is_new_place = session.background.cursor() != Some(uid);
        session.background.move_cursor(uid, is_new_place && drafter.is_some() && at_once.is_none());
        Ok(row)
    }
}
