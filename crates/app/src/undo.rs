//! Undo and redo of whole steps. Nothing is deleted: undoing appends a retraction.

use halma_api::{Effort, Handle, Id, Message, Redo, Undo, Undone};
use halma_store::{Change, Edit, Stage};

use crate::session::Session;
use crate::{Result, Workbench};

#[derive(Default)]
pub struct Steps {
    done: Vec<Step>,
    undone: Vec<Step>,
}

#[derive(Clone)]
pub struct Step {
    /// The id of the message that names it.
    pub name: &'static str,
    pub actions: Vec<Id>,
}

pub const EDIT: &str = "step-edit";
pub const CONFIRM: &str = "step-confirm";
/// The first that fits names a step that is read from the project.
const NAMES_BY_TOPIC: [(&str, &str); 8] = [
    ("document", "step-import"),
    ("import", "step-import"),
    ("reshaping", "step-reshape"),
    ("text", EDIT),
    ("term", "step-term"),
    ("spelling", "step-spelling"),
    ("comment", "step-comment"),
    ("skip", "step-skip"),
];

impl Session {
    /// A change by the user that she can undo.
    pub fn step<T>(&self, name: &'static str, make: impl FnOnce(&mut Change) -> halma_store::Result<T>) -> Result<T> {
        let (value, action) = self.change(|change| Ok((make(change)?, change.acted.then_some(change.action))))?;
        self.push_step(Step { name, actions: Vec::from_iter(action) });
        Ok(value)
    }

    pub fn push_step(&self, step: Step) {
        if !step.actions.is_empty() {
            let mut steps = self.steps.lock();
            steps.done.push(step);
            steps.undone.clear();
        }
    }

    fn step_of(&self, action: Id) -> Result<Step> {
        let topics = self.read(|store| store.topics_of(action))?;
        let has = |topic: &str| topics.iter().any(|its| its == topic);
        if has("batch") {
            return Err(Message::new("batch-not-undone"));
        }
        let named = NAMES_BY_TOPIC.iter().find(|(topic, _)| has(topic));
        Ok(Step { name: named.map_or("step-setting", |(_, name)| name), actions: vec![action] })
    }

    fn take_back(&self, undoing: bool) -> Result<Option<Undone>> {
        let mut steps = self.steps.lock();
        let Steps { done, undone } = &mut *steps;
        let (from, to) = if undoing { (done, undone) } else { (undone, done) };
        // Each command is a run of its own, so there the step is read from the project.
        if let Some(user) = self.user.read().as_ref().filter(|_| from.is_empty() && !self.shared.attended) {
            let last =
                self.read(|store| if undoing { store.last_action(user.id) } else { store.last_undone(user.id) })?;
            from.extend(last.map(|action| self.step_of(action)).transpose()?);
        }
        let Some(step) = from.last().cloned() else { return Ok(None) };
        let (row, kept) = self.change(|change| {
            change.keep_working_copies()?;
            let mut touched = Vec::new();
            for &action in &step.actions {
                touched.extend(change.set_retracted(action, undoing)?);
            }
            if let (true, CONFIRM, &[uid]) = (undoing, step.name, &touched[..]) {
                keep_unconfirmed(change, uid, step.actions[0])?;
            }
            change.settle()?;
            let listed = touched.into_iter().find(|&uid| change.is_listed(uid).unwrap_or(false));
            Ok((listed.map(|uid| change.row(uid)).transpose()?, change.acted.then_some(change.action)))
        })?;
        from.pop();
        from.extend(kept.map(|action| Step { name: EDIT, actions: vec![action] }));
        to.push(step.clone());
        drop(steps);
        self.everything_changed()?;
        Ok(Some(Undone { step: Message::new(step.name), row }))
    }
}

/// Undoing a confirm must not take her sentence away with it: that is a further undo.
fn keep_unconfirmed(change: &mut Change, uid: Id, confirm: Id) -> halma_store::Result<()> {
    let history = change.history(uid)?;
    let confirmed = history.texts(&change.identity.target).filter(|text| text.action == confirm);
    let Some(confirmed) = confirmed.max_by_key(|text| text.detail.save) else { return Ok(()) };
    let (text, seen) = (confirmed.text(), &confirmed.parents);
    change.save(uid, &Edit { text, stage: Stage::Leaving, seen, draft: None, effort: Effort::default() })
}

impl Handle<Undo> for Workbench {
    fn handle(&self, _: Undo) -> Result<Option<Undone>> {
        self.session()?.take_back(true)
    }
}

impl Handle<Redo> for Workbench {
    fn handle(&self, _: Redo) -> Result<Option<Undone>> {
        self.session()?.take_back(false)
    }
}
