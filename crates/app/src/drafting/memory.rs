//! The built-in drafter.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Origin};
use halma_memory::Basis;
use rayon::prelude::*;

use super::Drafter;
use crate::Result;
use crate::jobs::check_cancel;
use crate::session::Session;

/// Drafted under one hold of the memory, so that learning a confirm never waits long.
const AT_ONCE: usize = 64;

pub struct MemoryDrafter<'a>(pub &'a Session);

impl Drafter for MemoryDrafter<'_> {
    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: &mut dyn FnMut(usize, Option<Draft>)) -> Result<()> {
        for (sources, first) in sources.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            check_cancel(cancel)?;
            let drafts: Vec<_> = {
                let memory = &*self.0.memory.current(self.0)?;
                sources.par_iter().map(|source| memory.draft(source)).collect()
            };
            for (index, draft) in (first..).zip(drafts) {
                emit(
                    index,
                    draft.map(|draft| Draft { text: draft.text, origin: origin(draft.basis), warnings: Vec::new() }),
                );
            }
        }
        Ok(())
    }

    fn made(&self, _: &Draft) -> bool {
        false
    }

    fn is_instant(&self) -> bool {
        true
    }
}

fn origin(basis: Basis) -> Origin {
    match basis {
        Basis::Exact => Origin::Repeat,
        Basis::Fuzzy(score) => Origin::Fuzzy(score),
        Basis::Words => Origin::Words,
    }
}
