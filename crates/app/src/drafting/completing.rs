//! Help with the row in hand: the rest of what she is typing, and what lies behind a draft's words.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use halma_api::{Complete, DraftWord, ExplainDraft, Handle, Origin, Row};
use halma_text::{Span, tags, without_tags};
use parking_lot::Mutex;

use super::guided::GuidedDrafter;
use crate::editing::within_limit;
use crate::jobs::cancelled;
use crate::session::Session;
use crate::{Result, Workbench};

/// The cancel flag of the model's completion in hand.
#[derive(Default)]
pub struct Completing(Mutex<Arc<AtomicBool>>);

impl Completing {
    fn supersede(&self) -> Arc<AtomicBool> {
        let mut flag = self.0.lock();
        std::mem::take(&mut *flag).store(true, Relaxed);
        flag.clone()
    }
}

/// The text with spaces in place of its tags, so that spans in it hold in the original.
fn blanked(text: &str) -> String {
    let mut plain = text.to_owned();
    tags(text).for_each(|tag| plain.replace_range(tag.range(), &" ".repeat(tag.range().len())));
    plain
}

impl Session {
    /// In the window, the background tunes the memory.
    fn rehearse_for_command(&self) -> Result<()> {
        if !self.shared.attended {
            drop(self.memory.current(self)?);
            self.rehearse(|| false);
        }
        Ok(())
    }

    /// The model's whole translation, going on from `typed`.
    fn ask_model(&self, row: &Row, typed: &str, cancel: &AtomicBool) -> Result<Option<String>> {
        // A server cannot be asked at every pause in her typing.
        let Some(route) = self.route(None)?.filter(|route| route.bridge.is_none() && !route.is_prompted()) else {
            return Ok(None);
        };
        let (drafter, mut text) = (GuidedDrafter { session: self, route }, None);
        let (source, neural) = (without_tags(&row.source), &drafter.route.neural);
        let lend = |work: &mut dyn FnMut(&_)| drafter.lend(work);
        match neural.translate(&[&source], typed, Some(&lend), cancel, &mut |_, made| text = Some(made.draft.text)) {
            Err(problem) if problem != cancelled() => Err(problem),
            _ => Ok(text),
        }
    }
}

impl Handle<Complete> for Workbench {
    fn handle(&self, Complete { uid, typed, passed_over, neural }: Complete) -> Result<Option<String>> {
        within_limit(&typed)?;
        let session = &*self.session()?;
        let (row, typed, cancel) = (session.row(uid)?, blanked(&typed), session.completing.supersede());
        if row.blind || !session.memory.is_ready(session)? {
            return Ok(None);
        }
        session.rehearse_for_command()?;
        let hints = match neural {
            true => Vec::from_iter(session.ask_model(&row, &typed, &cancel)?),
            false => session.hints.of(&row),
        };
        if neural && hints.is_empty() {
            return Ok(None);
        }
        if let Some(Origin::Pivot { text, .. }) = row.draft.as_ref().map(|draft| &draft.origin)
            && session.bridge_memory.is_ready(session)?
            && session.crosses_bridge()?
        {
            return Ok(session.bridge_memory.current(session)?.0.sentence(text, &[]).complete(&typed, &passed_over));
        }
        let memory = session.memory.current(session)?;
        Ok(memory.sentence(&without_tags(&row.source), &hints).complete(&typed, &passed_over))
    }
}

impl Handle<ExplainDraft> for Workbench {
    fn handle(&self, ExplainDraft { uid, text }: ExplainDraft) -> Result<Vec<DraftWord>> {
        within_limit(&text)?;
        let session = &*self.session()?;
        let row = session.row(uid)?;
        session.rehearse_for_command()?;
        let Some(memory) = session.memory.if_ready(session)?.filter(|memory| !row.blind && !memory.is_empty()) else {
            return Ok(Vec::new());
        };
        let words = memory.sentence(&blanked(&row.source), &session.hints.of(&row)).explain(&blanked(&text));
        let words = words.into_iter().map(|word| DraftWord {
            span: word.span.snapped(&text),
            source: word.source.map(|span: Span| span.snapped(&row.source)),
            alternatives: word.alternatives,
            unsure: word.is_unsure,
        });
        Ok(words.collect())
    }
}
