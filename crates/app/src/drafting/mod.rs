//! Drafts for rows that no person has translated. Every source of drafts is a [`Drafter`].

mod ahead;
mod all;
mod chatter;
mod completing;
mod filling;
mod guided;
mod learning;
mod memory;
mod neural;
mod prompt;
mod prompted;
mod replay;
mod route;
mod steering;
mod trial;

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Event, Id, MEMORY, Message, Model, Origin, Row, Status};
use halma_store::Change;
use halma_text::is_legacy_font;

pub use self::completing::Completing;
pub use self::filling::other_draft;
use self::guided::GuidedDrafter;
pub use self::learning::{BridgeMemory, Hints};
use self::memory::MemoryDrafter;
pub use self::route::Route;
pub use self::trial::Trial;
use crate::Result;
use crate::session::Session;

/// More changed rows than this are announced as a whole.
const ANNOUNCED: usize = 200;

type Emit<'a> = &'a mut dyn FnMut(usize, Option<Draft>);

trait Drafter {
    /// Waits until its memory has learned everything.
    fn prepare(&self) -> Result<()>;

    /// Calls `emit` once for each source, with its index, as soon as it is ready. `None`: nothing is known of it.
    /// A blank draft is a failure, and its warning says why.
    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: Emit) -> Result<()>;

    /// Whether this draft is only to be reworked by the memory, and not made anew.
    fn keeps(&self, draft: &Draft) -> bool;

    /// Whether it is quick enough to draft a row as she arrives, and all rows near her after every confirm.
    fn is_instant(&self) -> bool;
}

impl Session {
    /// The named model, or else the project's. `None` for the memory, which also stands in for a project's model that
    /// is not installed.
    fn model(&self, name: Option<&str>) -> Result<Option<Model>> {
        Ok(match name {
            Some(MEMORY) => None,
            Some(name) => Some(self.shared.models.get(name)?),
            None => self.adoption()?.and_then(|adoption| self.shared.models.find(&adoption)),
        })
    }

    fn route(&self, name: Option<&str>) -> Result<Option<Route<'_>>> {
        self.model(name)?.map(|model| Route::new(&self.shared.models, model, &self.languages())).transpose()
    }

    fn drafter(&self, name: Option<&str>) -> Result<Box<dyn Drafter + '_>> {
        Ok(match self.route(name)? {
            Some(route) => Box::new(GuidedDrafter { session: self, route }),
            None => Box::new(MemoryDrafter(self)),
        })
    }

    fn wants_draft(&self, row: &Row) -> bool {
        matches!(row.status, Status::New | Status::Drafted)
            && !row.blind
            && row.skipped.is_none()
            && !is_legacy_font(&row.source, &self.languages()[0])
    }

    /// A confirmed translation of the same source beats any drafter.
    fn repeat_of(&self, row: &Row) -> Result<Option<Draft>> {
        Ok(self.read(|store| store.other_targets(row))?.into_iter().next().map(repeat))
    }

    /// Whether the draft is a failure, which is then announced.
    fn has_failed(&self, row: &Row, draft: Option<&Draft>) -> bool {
        let reason = draft.filter(|draft| draft.text.trim().is_empty()).and_then(|draft| draft.warnings.first());
        let notice =
            reason.map(|reason| Message::new("row-not-drafted").with("row", row.label()).with("cause", reason.clone()));
        notice.map(|notice| self.shared.emit(Event::Notice(notice))).is_some()
    }

    /// Returns the rows whose draft changed.
    fn store_drafts(&self, drafts: &[(Id, Option<Draft>)]) -> Result<Vec<Id>> {
        if drafts.is_empty() {
            return Ok(Vec::new());
        }
        self.change_unsigned(|change| {
            let mut changed = Vec::new();
            for (uid, draft) in drafts {
                changed.extend(change.offer_draft(*uid, draft.as_ref())?.then_some(*uid));
            }
            Ok(changed)
        })
    }

    pub fn announce_drafts(&self, uids: &[Id]) -> Result<()> {
        match uids.len() {
            0 => {}
            1..=ANNOUNCED => self.shared.emit(Event::Drafted(self.read(|store| store.rows(uids))?)),
            _ => self.shared.emit(Event::RowsChanged),
        }
        Ok(())
    }
}

fn repeat(text: String) -> Draft {
    Draft { text, origin: Origin::Repeat, warnings: Vec::new() }
}

/// Offers a confirmed row's translation to the untranslated rows with the same source, and returns those.
pub fn fill_repeats(change: &mut Change, row: &Row) -> halma_store::Result<Vec<Id>> {
    let Some(draft) = row.target.clone().filter(|_| row.status.is_done()).map(repeat) else { return Ok(Vec::new()) };
    let repeats = change.untranslated_repeats(&row.source)?;
    repeats.iter().try_for_each(|&uid| change.offer_draft(uid, Some(&draft)).map(drop))?;
    Ok(repeats)
}
