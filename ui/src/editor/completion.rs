//! The rest of the sentence, redrafted from what she has typed. It is only shown: a key takes it.

use std::time::Duration;

use halma_api::Complete;
use halma_text::first_word;
use leptos::prelude::*;

use super::typing::{now, target_box};
use super::{Editor, editor};
use crate::bridge::{ask, spawn};
use crate::logic::keys::Action;
use crate::state::app;

/// A model is asked only when she pauses, since it cannot keep up with every key.
const PAUSE: Duration = Duration::from_millis(250);
/// An offer that stood for this many milliseconds was read, so typing on past it turns it down.
const READING_TIME: f64 = 400.0;

#[derive(Clone, Copy, Default)]
pub struct Completion {
    /// The text before the caret, from a key until she moves the caret.
    typed: RwSignal<Option<String>>,
    /// The whole sentence, so that it stays while she types along it; and whether a model made it.
    proposal: RwSignal<Option<(String, bool)>>,
    offered_at: StoredValue<f64>,
    /// The offers that she turned down in this word.
    passed_over: StoredValue<Vec<String>>,
    timer: StoredValue<Option<TimeoutHandle>>,
}

impl Completion {
    pub fn clear(self) {
        self.typed.maybe_update(|typed| typed.take().is_some());
        self.proposal.maybe_update(|proposal| proposal.take().is_some());
        self.passed_over.write_value().clear();
    }

    fn follow(self, typed: String) {
        let added = self.typed.read_untracked().as_ref().and_then(|before| typed.strip_prefix(before.as_str()));
        let is_one_letter = added.is_some_and(|added| added.chars().count() == 1 && !added.trim().is_empty());
        let was_read = now() - std::mem::replace(&mut *self.offered_at.write_value(), now()) >= READING_TIME;
        if !is_one_letter {
            self.passed_over.write_value().clear();
        } else if was_read {
            self.passed_over.write_value().extend(self.proposal.write().take().map(|(sentence, _)| sentence));
        }
        self.typed.set(Some(typed));
    }

    fn rest(self) -> Option<String> {
        let (typed, proposal) = (self.typed.read(), self.proposal.read());
        Some(proposal.as_ref()?.0.strip_prefix(typed.as_ref()?)?.to_owned()).filter(|rest| !rest.is_empty())
    }
}

impl Editor {
    /// The text changed at the caret.
    pub(super) fn complete(self) {
        let completion = self.completion;
        completion.timer.get_value().inspect(TimeoutHandle::clear);
        let Some(typed) = self.before_caret() else { return completion.clear() };
        completion.follow(typed);
        if untrack(|| completion.rest()).is_none() {
            completion.proposal.set(None);
            self.propose(false);
        }
        let has_model = app().about_untracked(|project| project.model.as_ref().is_some_and(|model| model.installed));
        if has_model && !matches!(*completion.proposal.read_untracked(), Some((_, true))) {
            completion.timer.set_value(set_timeout_with_handle(move || self.propose(true), PAUSE).ok());
        }
    }

    /// Nothing while a word is half typed in an input method, or when her own words follow the caret.
    fn before_caret(self) -> Option<String> {
        let text = self.text.read_untracked();
        let (typed, after) = text.split_at(self.caret());
        let is_by_sound = app().preferences.read_untracked().phonetic_typing
            && typed.ends_with(|letter: char| letter.is_ascii_alphabetic());
        let draft_follows = self.draft.read_untracked().as_ref().is_some_and(|draft| draft.text.ends_with(after));
        let is_wanted = !is_by_sound && !self.visit.read_value().composing && (after.is_empty() || draft_follows);
        is_wanted.then(|| typed.to_owned())
    }

    fn propose(self, neural: bool) {
        let completion = self.completion;
        let (Some(uid), Some(typed)) = (self.uid(), completion.typed.get_untracked()) else { return };
        let request = Complete { uid, typed: typed.clone(), passed_over: completion.passed_over.get_value(), neural };
        spawn(async move {
            // A drafter's failure is reported where it drafts, and not at every key.
            let Ok(Some(rest)) = ask(request).await else { return };
            let sentence = typed + &rest;
            let fits = completion.typed.read_untracked().as_ref().is_some_and(|typed| sentence.starts_with(typed));
            if self.uid() == Some(uid) && fits && (neural || untrack(|| completion.rest()).is_none()) {
                completion.proposal.set(Some((sentence, neural)));
                completion.offered_at.set_value(now());
            }
        });
    }

    /// What is on offer, and whether the caret is at the end of the text.
    pub fn offered(self) -> Option<(String, bool)> {
        let (rest, text) = (self.completion.rest()?, self.text.read());
        let after = text.strip_prefix(self.completion.typed.read().as_ref()?)?;
        (after != rest).then_some((rest, after.is_empty()))
    }

    /// A word goes in at the caret. The whole rest takes the place of what follows it.
    pub(super) fn take_completion(self, whole: bool) {
        let (Some((rest, _)), Some(field)) = (untrack(|| self.offered()), target_box()) else { return };
        if whole {
            field.type_over(field.caret(), field.value().encode_utf16().count() as u32, &rest);
        } else {
            self.insert(first_word(&rest));
        }
    }
}

/// Follows the text inside its box. The line may break before it, as it does in the box itself.
#[component]
pub fn Ghost() -> impl IntoView {
    let ghost = Memo::new(|_| editor().offered().filter(|(_, at_end)| *at_end).map(|(rest, _)| rest));
    view! { <wbr /><span class="ghost">{ghost}</span> }
}

/// Names the keys, and shows a completion that has no room in the box.
#[component]
pub fn CompletionKeys() -> impl IntoView {
    let inside = Memo::new(|_| editor().offered().filter(|(_, at_end)| !at_end).map(|(rest, _)| format!("…{rest}")));
    view! {
        <span class="clip text small ghost">{inside}</span>
        <span class="keys"><kbd>{Action::TakeWord.chord()}</kbd>{t!("ui-one-word")}</span>
        <span class="keys"><kbd>{Action::TakeRest.chord()}</kbd>{t!("ui-the-rest")}</span>
    }
}
