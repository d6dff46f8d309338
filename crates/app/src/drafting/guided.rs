//! A project's drafts from a model and the memory.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Origin, Row};
use halma_memory::Memory;
use halma_text::with_tags_of;

use super::memory::by_memory;
use super::route::{Bridge, Route};
use super::{Drafter, Emit};
use crate::Result;
use crate::session::Session;

pub struct GuidedDrafter<'a> {
    pub session: &'a Session,
    pub route: Route<'a>,
}

impl GuidedDrafter<'_> {
    pub fn lend(&self, work: &mut dyn FnMut(&Memory)) -> Result<()> {
        match self.route.bridge {
            Some(_) => work(&self.session.bridge_memory.current(self.session)?.0),
            None => work(&*self.session.memory.current(self.session)?),
        }
        Ok(())
    }
}

impl Drafter for GuidedDrafter<'_> {
    fn prepare(&self) -> Result<()> {
        self.lend(&mut |_| {})
    }

    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: Emit) -> Result<()> {
        self.route.draft(&|work| self.lend(work), sources, cancel, &mut |index, draft, hints| {
            self.session.hints.keep(sources[index], hints);
            emit(index, draft);
        })
    }

    fn keeps(&self, draft: &Draft) -> bool {
        let own = &self.route.neural.model.version();
        matches!(&draft.origin, Origin::Model { digest, .. } | Origin::Pivot { digest, .. } if digest == own)
    }

    fn is_instant(&self) -> bool {
        false
    }
}

impl Session {
    /// A model's draft with the newest corrections in it, made without the model.
    pub(super) fn reworked(&self, row: &Row) -> Result<Option<Draft>> {
        let Some(draft) = &row.draft else { return Ok(None) };
        let fresh = match &draft.origin {
            Origin::Model { .. } => by_memory(&*self.memory.current(self)?, &row.source, &self.hints.of(row)),
            Origin::Pivot { text, .. } if self.crosses_bridge()? => {
                by_memory(&self.bridge_memory.current(self)?.0, text, &[])
            }
            _ => None,
        };
        Ok(Some(Draft {
            text: fresh.map_or(draft.text.clone(), |fresh| with_tags_of(&row.source, &fresh.text)),
            ..draft.clone()
        }))
    }

    /// Whether the memory here can take a model's text in the third language on to the target. A batch's cannot: the
    /// pairs that it was lent have two languages.
    pub(super) fn crosses_bridge(&self) -> Result<bool> {
        if !Bridge::among(&self.languages()).is_some_and(Bridge::is_model_first) {
            return Ok(false);
        }
        let pairs = self.memory.current(self)?.len();
        Ok(2 * self.bridge_memory.current(self)?.0.len() >= pairs)
    }

    /// Tunes the memory's weights on the newest pairs, a few milliseconds at a time, until done or told to stop.
    pub fn rehearse(&self, stop: impl Fn() -> bool) {
        while !stop()
            && (self.memory.improve(Memory::rehearse) || self.bridge_memory.improve(|bridge| bridge.0.rehearse()))
        {
        }
    }
}
