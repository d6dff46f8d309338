//! The built-in drafter.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Origin};
use halma_memory::{Basis, Memory};
use halma_text::{with_tags_of, without_tags};
use rayon::prelude::*;

use super::{Drafter, Emit};
use crate::Result;
use crate::jobs::check_cancel;
use crate::session::Session;

/// Drafted under one hold of the memory, so that learning a confirm never waits long.
const AT_ONCE: usize = 8;

pub struct MemoryDrafter<'a>(pub &'a Session);

impl Drafter for MemoryDrafter<'_> {
    fn prepare(&self) -> Result<()> {
        self.0.memory.current(self.0).map(drop)
    }

    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: Emit) -> Result<()> {
        for (sources, first) in sources.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            check_cancel(cancel)?;
            let drafts: Vec<_> = {
                let memory = &*self.0.memory.current(self.0)?;
                sources.par_iter().map(|source| by_memory(memory, source, &[])).collect()
            };
            (first..).zip(drafts).for_each(|(index, draft)| emit(index, draft));
        }
        Ok(())
    }

    /// A model's draft may have come in a batch, from a model that this laptop lacks.
    fn keeps(&self, draft: &Draft) -> bool {
        matches!(draft.origin, Origin::Model { .. } | Origin::Pivot { .. })
    }

    fn is_instant(&self) -> bool {
        true
    }
}

/// The memory's draft, drawing on a model's translations if there are any. The source's tags are put back in it.
pub fn by_memory(memory: &Memory, source: &str, hints: &[String]) -> Option<Draft> {
    let draft = memory.sentence(&without_tags(source), hints).draft()?;
    let origin = match draft.basis {
        Basis::Exact => Origin::Repeat,
        Basis::Fuzzy(score) => Origin::Fuzzy(score),
        Basis::Words | Basis::Hint => Origin::Words,
    };
    Some(Draft { text: with_tags_of(source, &draft.text), origin, warnings: Vec::new() })
}
