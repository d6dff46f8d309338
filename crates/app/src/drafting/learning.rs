//! What the memory is taught from the store, and what it is told of models' translations.

use halma_api::{Filter, Id, Origin, Row, Status};
use halma_memory::Memory;
use halma_store::{History, PairChange, Store};
use halma_text::without_tags;
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::route::Bridge;
use crate::Result;
use crate::following::Learner;
use crate::session::Session;

/// Of many changes at once, only this many of the newest are compared with their drafts.
const MOST_COMPARED: usize = 200;
const MOST_HINTS: usize = 4096;

/// What a model made of each source lately, so that the memory can rework it after every confirm.
#[derive(Default)]
pub struct Hints(Mutex<FxHashMap<String, Vec<String>>>);

impl Hints {
    pub fn keep(&self, source: &str, hints: Vec<String>) {
        let mut kept = self.0.lock();
        if kept.len() >= MOST_HINTS {
            kept.clear();
        }
        kept.insert(source.to_owned(), hints);
    }

    fn of_source(&self, source: &str) -> Option<Vec<String>> {
        self.0.lock().get(source).cloned()
    }

    /// A model's draft from an earlier day, or from another laptop, is its own hint.
    pub fn of(&self, row: &Row) -> Vec<String> {
        let Some(draft) = row.draft.as_ref().filter(|draft| matches!(draft.origin, Origin::Model { .. })) else {
            return Vec::new();
        };
        self.of_source(&row.source).unwrap_or_else(|| {
            let hints = vec![without_tags(&draft.text).into_owned()];
            self.keep(&row.source, hints.clone());
            hints
        })
    }
}

/// A blank pair makes the memory forget that row.
pub fn lesson(id: u64, pair: Option<(String, String)>) -> (u64, String, String) {
    let plain = |text: String| if halma_text::tags(&text).next().is_some() { without_tags(&text).into() } else { text };
    let (source, target) = pair.unwrap_or_default();
    (id, plain(source), plain(target))
}

/// A pair that a batch was lent has none.
fn history(session: &Session, uid: Id) -> Result<Option<History>> {
    session.read(|store| store.has_segment(uid)?.then(|| store.history(uid)).transpose())
}

/// Tells the memory whether each row was reviewed, and which draft its translation was made from.
fn compare(memory: &mut Memory, session: &Session, uids: &[Id]) -> Result<()> {
    for &uid in uids {
        let Some(history) = history(session, uid)? else { continue };
        let text = history.text(&session.identity.target);
        memory.set_reviewed(uid.0 as u64, text.status == Status::Reviewed);
        if let Some(before) = text.agreed().and_then(|text| history.corrected_by(text).or(history.draft_before(text))) {
            memory.learn_correction(uid.0 as u64, &without_tags(before.text()));
        }
    }
    Ok(())
}

fn newest(changes: &[PairChange]) -> &[PairChange] {
    &changes[changes.len().saturating_sub(MOST_COMPARED)..]
}

impl Learner for Memory {
    fn new(session: &Session) -> Self {
        let languages = session.languages();
        Self::new(&languages[0], &languages[1])
    }

    fn learn(&mut self, session: &Session, changes: Vec<PairChange>) -> Result<()> {
        let hints = |change: &PairChange| session.hints.of_source(&change.pair.as_ref()?.0);
        let (uids, hints): (Vec<_>, Vec<_>) = newest(&changes).iter().map(|change| (change.uid, hints(change))).unzip();
        self.learn_all(changes.into_iter().map(|change| lesson(change.uid.0 as u64, change.pair)).collect());
        for (uid, hints) in uids.iter().zip(hints) {
            self.learn_hints(uid.0 as u64, hints.unwrap_or_default());
        }
        compare(self, session, &uids)
    }

    fn set_up(&mut self, session: &Session) -> Result<()> {
        self.set_terms(&session.read(Store::values)?);
        for uid in session.passing(&Filter { statuses: vec![Status::Reviewed], ..Filter::default() })? {
            self.set_reviewed(uid.0 as u64, true);
        }
        Ok(())
    }
}

/// The memory between the project's [`Bridge`] language and its neighbour.
pub struct BridgeMemory(pub Memory);

pub fn confirmed(history: &History, language: &str) -> Option<String> {
    let text = history.text(language);
    text.agreed().filter(|_| text.status.is_done()).map(|text| text.text().to_owned())
}

/// A row's confirmed text in the third language, or else the model's, from which its translation was drafted.
fn bridge_text(history: &History, language: &str, target: &str) -> Option<String> {
    confirmed(history, language).or_else(|| {
        match &history.draft_before(history.text(target).agreed()?)?.detail.origin {
            Some(Origin::Pivot { text, .. }) => Some(text.clone()),
            _ => None,
        }
    })
}

impl Learner for BridgeMemory {
    fn new(session: &Session) -> Self {
        let languages = session.languages();
        let [from, to] = Bridge::among(&languages).map_or([0, 1], |bridge| bridge.memory);
        Self(Memory::new(&languages[from], &languages[to]))
    }

    fn learn(&mut self, session: &Session, changes: Vec<PairChange>) -> Result<()> {
        let languages = session.languages();
        let Some(bridge) = Bridge::among(&languages) else { return Ok(()) };
        let uids: Vec<_> = newest(&changes).iter().map(|change| change.uid).collect();
        let mut lessons = Vec::new();
        for PairChange { uid, pair, .. } in changes {
            let history = history(session, uid)?;
            let (between, target) = (&languages[bridge.language()].code, &languages[1].code);
            let pair = pair.zip(history).and_then(|((source, translation), history)| match bridge.is_model_first() {
                true => Some((bridge_text(&history, between, target)?, translation)),
                // The memory's own draft must not be learned from, so only a person's text will do.
                false => Some((source, confirmed(&history, between)?)),
            });
            lessons.push(lesson(uid.0 as u64, pair));
        }
        self.0.learn_all(lessons);
        if bridge.is_model_first() { compare(&mut self.0, session, &uids) } else { Ok(()) }
    }
}
