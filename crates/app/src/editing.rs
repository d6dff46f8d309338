//! A translator's changes to one row.

use halma_api::{
    ClearReshaped, FixSource, Handle, Id, Join, Kind, Message, Row, Save, SaveOther, Skip, Split, Stage, Status,
};
use halma_formats::limits::SEGMENT_CHARS;
use halma_store::{Change, Edit};

use crate::drafting::fill_repeats;
use crate::session::Session;
use crate::undo::{CONFIRM, EDIT};
use crate::{Result, Workbench};

pub fn within_limit(text: &str) -> Result<()> {
    let is_short = text.chars().nth(SEGMENT_CHARS).is_none();
    if is_short { Ok(()) } else { Err(Message::new("text-too-long").with("limit", SEGMENT_CHARS)) }
}

impl Session {
    /// An undoable step, which replies with the row that `make` names.
    pub fn step_on_row(
        &self,
        name: &'static str,
        make: impl FnOnce(&mut Change) -> halma_store::Result<Id>,
    ) -> Result<Row> {
        let row = self.step(name, |change| {
            let uid = make(change)?;
            change.settle()?;
            change.row(uid)
        })?;
        self.background.wake();
        Ok(row)
    }
}

impl Handle<Save> for Workbench {
    fn handle(&self, Save { uid, text, stage, seen, draft, effort }: Save) -> Result<Row> {
        within_limit(&text)?;
        let session = self.session()?;
        let (name, stage) = match stage {
            Stage::Typing => (EDIT, halma_store::Stage::Typing),
            Stage::Leaving => (EDIT, halma_store::Stage::Leaving),
            Stage::Confirmed => (CONFIRM, halma_store::Stage::Confirmed),
        };
        let (row, repeats) = session.step(name, |change| {
            change.save(uid, &Edit { text: &text, stage, seen: &seen, draft: draft.as_ref(), effort })?;
            change.settle()?;
            let row = change.row(uid)?;
            let repeats = fill_repeats(change, &row)?;
            Ok((row, repeats))
        })?;
        session.announce_drafts(&repeats)?;
        if row.status.is_done() {
            session.background.wake();
        }
        Ok(row)
    }
}

impl Handle<SaveOther> for Workbench {
    fn handle(&self, SaveOther { uid, language, text }: SaveOther) -> Result<Row> {
        within_limit(&text)?;
        let session = self.session()?;
        let language = session.require_language(&language)?;
        session.step_on_row(EDIT, |change| {
            change.write(uid, &language, &text, Kind::Confirm, Status::Confirmed).map(|()| uid)
        })
    }
}

impl Handle<FixSource> for Workbench {
    fn handle(&self, FixSource { uid, text }: FixSource) -> Result<Row> {
        within_limit(&text)?;
        let session = self.session()?;
        session.step_on_row("step-fix-source", |change| {
            let row = change.row(uid)?;
            // Second translations of the row have the same slip in their source.
            for (twin, _) in change.numbered(row.number, row.number)? {
                let is_twin = change.lineage(twin)?.last() == change.lineage(uid)?.last();
                if row.source != text && is_twin && change.row(twin)?.source == row.source {
                    change.write(twin, &session.identity.source, &text, Kind::Edit, Status::Confirmed)?;
                    change.offer_draft(twin, None)?;
                }
            }
            Ok(uid)
        })
    }
}

impl Handle<Split> for Workbench {
    fn handle(&self, Split { uid, at }: Split) -> Result<Row> {
        let session = self.session()?;
        let row = session.step_on_row("step-split", |change| Ok(change.split(uid, at)?[0]))?;
        session.rows_changed().map(|()| row)
    }
}

impl Handle<Join> for Workbench {
    fn handle(&self, Join { uid }: Join) -> Result<Row> {
        let session = self.session()?;
        let row = session.step_on_row("step-join", |change| {
            let joined = change.join(uid)?;
            change.settle()?;
            within_limit(&change.row(joined)?.source)?;
            Ok(joined)
        })?;
        session.rows_changed().map(|()| row)
    }
}

impl Handle<ClearReshaped> for Workbench {
    fn handle(&self, ClearReshaped { uid }: ClearReshaped) -> Result<()> {
        let session = self.session()?;
        session.step("step-clear-reshaped", |change| {
            if !change.row(uid)?.flag.is_some_and(halma_api::Flag::is_replaced) {
                return Err(Message::new("not-reshaped").into());
            }
            change.mark_reshaped(uid)
        })?;
        session.rows_changed()
    }
}

impl Handle<Skip> for Workbench {
    fn handle(&self, Skip { uid, reason }: Skip) -> Result<Row> {
        reason.iter().try_for_each(|reason| within_limit(reason))?;
        self.session()?.step_on_row("step-skip", |change| change.skip(uid, reason).map(|()| uid))
    }
}
