//! Typed text on its way to the disk. Nothing leaves the outbox until the app has said that it is saved.

use std::time::Duration;

use halma_api::{Effort, Id, Message, Row, Save, Stage};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, in_turn};
use crate::editor::editor;

/// Counted from the first unsaved key and not the last, so typing that never pauses is saved too.
const AUTOSAVE: Duration = Duration::from_millis(400);
const RETRY: Duration = Duration::from_secs(2);

#[derive(Clone, Default, PartialEq)]
pub enum SaveState {
    #[default]
    Saved,
    Saving,
    Failed(Message),
}

#[derive(Clone, Copy, Default)]
pub struct Outbox {
    pub state: RwSignal<SaveState>,
    /// Oldest first.
    waiting: StoredValue<Vec<Save>>,
    sending: StoredValue<Vec<Save>>,
    /// What turns the open row's working copy into a revision.
    on_leaving: StoredValue<Option<Save>>,
    timer_is_set: StoredValue<bool>,
}

impl Outbox {
    pub fn put(self, save: Save) {
        let is_typing = save.stage == Stage::Typing;
        let on_leaving = is_typing.then(|| Save { stage: Stage::Leaving, effort: Effort::default(), ..save.clone() });
        self.on_leaving.set_value(on_leaving);
        self.waiting.update_value(|waiting| append(waiting, save));
        if *self.state.read_untracked() == SaveState::Saved {
            self.state.set(SaveState::Saving);
        }
        if is_typing { self.send_after(AUTOSAVE) } else { drop(in_turn(self.drain())) }
    }

    pub fn leave_row(self) {
        if let Some(save) = self.on_leaving.get_value() {
            self.put(save);
        }
    }

    /// Succeeds once everything typed is a revision on disk.
    pub fn settle(self) -> impl Future<Output = Outcome> {
        self.leave_row();
        in_turn(self.drain())
    }

    /// Her newest text for a row, if the app may not have it as a revision yet.
    pub fn newest(self, uid: Id) -> Option<Save> {
        let last_in = |saves: &Vec<Save>| saves.iter().rfind(|save| save.uid == uid).cloned();
        let open = self.on_leaving.get_value().filter(|save| save.uid == uid);
        open.or_else(|| self.waiting.with_value(last_in)).or_else(|| self.sending.with_value(last_in))
    }

    pub fn unsaved_texts(self) -> Vec<String> {
        self.waiting.with_value(|waiting| waiting.iter().map(|save| save.text.clone()).collect())
    }

    fn send_after(self, delay: Duration) {
        if !self.timer_is_set.get_value() {
            self.timer_is_set.set_value(true);
            let send = move || {
                self.timer_is_set.set_value(false);
                drop(in_turn(self.drain()));
            };
            set_timeout(send, delay);
        }
    }

    async fn drain(self) -> Outcome {
        self.sending.set_value(std::mem::take(&mut self.waiting.write_value()));
        let mut outcome = Ok(());
        // One row that cannot be saved does not hold up the others, but its own saves stay in order.
        let mut kept = 0;
        while let Some(save) = self.sending.with_value(|sending| sending.get(kept).cloned()) {
            if self.sending.with_value(|sending| sending[..kept].iter().any(|failed| failed.uid == save.uid)) {
                kept += 1;
                continue;
            }
            match ask(save.clone()).await {
                Ok(row) => {
                    self.sending.write_value().remove(kept);
                    self.descend_from(&save, &row);
                    editor().saved(&save, row);
                }
                Err(problem) => {
                    kept += 1;
                    outcome = Err(problem);
                }
            }
        }
        let failed = std::mem::take(&mut *self.sending.write_value());
        self.waiting.update_value(|waiting| {
            failed.into_iter().chain(std::mem::take(waiting)).for_each(|save| append(waiting, save));
        });
        self.state.set(match &outcome {
            Ok(()) if self.waiting.read_value().is_empty() => SaveState::Saved,
            Ok(()) => SaveState::Saving,
            Err(problem) => {
                self.send_after(RETRY);
                SaveState::Failed(problem.clone())
            }
        });
        outcome
    }

    /// What she typed since follows from what was just saved, and is no rival to it.
    fn descend_from(self, saved: &Save, row: &Row) {
        if row.target.as_ref() == Some(&saved.text) {
            let (mut sending, mut waiting, mut open) =
                (self.sending.write_value(), self.waiting.write_value(), self.on_leaving.write_value());
            let later = sending.iter_mut().chain(waiting.iter_mut()).chain(open.iter_mut());
            later.filter(|save| save.uid == row.uid).for_each(|save| save.seen.clone_from(&row.heads));
        }
    }
}

fn append(saves: &mut Vec<Save>, mut save: Save) {
    if let Some(outdated) = saves.pop_if(|last| last.uid == save.uid && last.stage == Stage::Typing) {
        save.effort = save.effort + outdated.effort;
    }
    saves.push(save);
}
