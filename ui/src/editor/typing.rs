//! The open row's text: where it comes from, and how it goes to the outbox. Nothing that arrives may disturb typing.

use std::time::Duration;

use halma_api::{Effort, GetDetails, GetMatches, Row, Save, Stage, Status};
use halma_text::{Utf16Span, find};
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::{Editor, Visit};
use crate::bridge::{Outcome, ask, in_turn};
use crate::logic::effort::Meter;
use crate::state::{app, attempt};
use crate::widgets::TextField;

const PAUSE: Duration = Duration::from_millis(900);
const WEAKEST_MATCH: u8 = 50;
/// One for each digit key.
const MOST_MATCHES: u32 = 9;

impl Editor {
    pub(super) fn open(self, index: u32, row: Row) {
        let uid = row.uid;
        if self.index.get_untracked() != index {
            self.index.set(index);
        }
        if self.uid() != Some(uid) {
            app().outbox.leave_row();
            self.visit.set_value(Visit { meter: Meter::start(now()), ..Visit::default() });
            self.pause();
            self.forget_offers();
            self.details.set(None);
            self.matches.set(None);
            self.adopt(&row);
        }
        self.absorb(row);
        self.arriving.set(true);
        attempt(in_turn(async move {
            // A held arrow key passes rows faster than they can be looked up.
            if self.uid() != Some(uid) {
                return Ok(());
            }
            let visited = ask(halma_api::Visit { uid }).await.map(|row| self.refresh(row));
            if self.uid() == Some(uid) {
                self.arriving.set(false);
                attempt(self.load_matches());
            }
            visited.and(self.load_details().await)
        }));
    }

    pub(super) async fn load_details(self) -> Outcome {
        let Some(uid) = self.uid() else { return Ok(()) };
        let details = ask(GetDetails { uid }).await?;
        if self.uid() == Some(uid) {
            self.details.set(Some(details));
        }
        Ok(())
    }

    async fn load_matches(self) -> Outcome {
        // One at a time, so that searches for rows that she has left cannot pile up.
        static SEARCHING: futures::lock::Mutex<()> = futures::lock::Mutex::new(());
        let asked_for = self.uid();
        let _turn = SEARCHING.lock().await;
        if self.uid() != asked_for {
            return Ok(());
        }
        let Some(Row { uid, source, .. }) = self.row.get_untracked() else { return Ok(()) };
        let request = GetMatches { text: source, row: Some(uid), min_score: WEAKEST_MATCH, limit: MOST_MATCHES };
        let matches = ask(request).await?;
        if self.uid() == Some(uid) {
            self.matches.set(Some(matches));
        }
        Ok(())
    }

    /// Takes in a newer state of any row.
    pub(super) fn refresh(self, row: Row) {
        let unsaved = app().outbox.newest(row.uid).map(|save| save.text);
        self.change_loaded(row.uid, |loaded| *loaded = Row { target: unsaved.or(row.target.clone()), ..row.clone() });
        if self.uid() == Some(row.uid) {
            self.absorb(row);
        }
    }

    pub fn drafted(self, rows: Vec<Row>) {
        // An event can be older than a reply that came before it.
        let is_untouched = |row: &Row| {
            let known = self
                .loaded
                .read_untracked()
                .values()
                .find(|known| known.uid == row.uid)
                .map(|known| known.target.is_none());
            known.unwrap_or(
                self.row.read_untracked().as_ref().is_some_and(|open| open.uid == row.uid && open.target.is_none()),
            )
        };
        rows.into_iter().filter(is_untouched).for_each(|row| self.refresh(row));
    }

    pub fn saved(self, save: &Save, row: Row) {
        if save.stage == Stage::Confirmed {
            app().learn_spellings(&save.text);
        }
        let is_open = self.uid() == Some(row.uid);
        if !is_open || self.row.read_untracked().as_ref().is_some_and(|open| open.status != row.status) {
            app().refresh_progress();
        }
        if is_open && row.target.as_ref() == Some(&save.text) {
            self.visit.write_value().seen.clone_from(&row.heads);
        }
        if is_open && save.stage != Stage::Typing {
            attempt(in_turn(self.load_details()));
        }
        self.refresh(row);
    }

    fn absorb(self, row: Row) {
        let only_a_draft = row.target.is_none() && row.status != Status::Conflict;
        let working_on_draft =
            self.visit.read_value().engaged && only_a_draft && !self.text.read_untracked().is_empty();
        if !(self.visit.read_value().composing || working_on_draft || app().outbox.newest(row.uid).is_some()) {
            self.adopt(&row);
        }
        self.row.set(Some(row));
    }

    fn adopt(self, row: &Row) {
        self.visit.write_value().seen.clone_from(&row.heads);
        self.draft.set(row.draft.clone());
        let text = shown_text(row);
        if *self.text.read_untracked() != text {
            self.visit.write_value().history = Default::default();
            self.show_text(text.to_owned(), None);
        }
    }

    fn show_text(self, text: String, caret: Option<u32>) {
        self.forget_offers();
        if let Some(field) = target_box() {
            field.set_value(&text);
            caret.inspect(|&caret| field.select(caret, caret));
        }
        self.text.set(text);
    }

    /// The text box changed.
    pub(super) fn typed(self, text: String) {
        let before = std::mem::replace(&mut *self.text.write(), text);
        self.visit.write_value().history.record(before, Some(now()));
        self.is_typing.set(true);
        let pause = set_timeout_with_handle(move || self.pause(), PAUSE).ok();
        std::mem::replace(&mut self.visit.write_value().pause, pause).inspect(TimeoutHandle::clear);
        self.save(Stage::Typing);
        self.explained.maybe_update(|word| word.take().is_some());
        self.complete();
    }

    /// The caret or the text has moved from under the completion and the alternatives.
    pub(super) fn forget_offers(self) {
        self.completion.clear();
        self.explained.maybe_update(|word| word.take().is_some());
    }

    pub(super) fn pause(self) {
        self.is_typing.maybe_update(std::mem::take);
    }

    /// In the text's UTF-8.
    pub(super) fn caret(self) -> usize {
        let caret = target_box().map_or(0, |field| field.caret());
        Utf16Span { start: caret, end: caret }.to_utf8(&self.text.read_untracked()).start
    }

    /// The open row's.
    pub fn source(self) -> String {
        self.row.get_untracked().map(|row| row.source).unwrap_or_default()
    }

    /// Whether the open row's source or draft has this word.
    pub fn row_has(self, word: &str) -> bool {
        let has = |text: &str| !find(text, word, true).is_empty();
        self.row.read_untracked().as_ref().is_some_and(|row| has(&row.source))
            || self.draft.read_untracked().as_ref().is_some_and(|draft| has(&draft.text))
    }

    /// Changes the text on her command, as one step to undo.
    pub(super) fn set_text(self, text: String) {
        if self.is_editable() {
            self.visit.write_value().history.record(self.text.get_untracked(), None);
            self.restore(text);
            self.focus();
        }
    }

    /// Puts a text in the box with the caret after what changed.
    pub(super) fn restore(self, text: String) {
        let (old, new): (Vec<_>, Vec<_>) =
            (self.text.read_untracked().encode_utf16().collect(), text.encode_utf16().collect());
        let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(old, new)| old == new).count();
        let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
        self.show_text(text, Some((new.len() - same_end).max(same_start) as u32));
        self.save(Stage::Typing);
    }

    pub(super) fn insert(self, words: &str) {
        if let Some(field) = target_box().filter(|_| self.is_editable()) {
            self.focus();
            field.type_over(field.caret(), field.selection_end(), words);
        }
    }

    pub(super) fn save(self, stage: Stage) {
        let Some(uid) = self.uid() else { return };
        let (seen, (active_ms, keystrokes)) = {
            let mut visit = self.visit.write_value();
            visit.engaged = true;
            visit.meter.active(now());
            (visit.seen.clone(), std::mem::replace(&mut visit.meter, Meter::start(now())).reading())
        };
        let (text, draft) = (self.text.get_untracked(), self.draft.get_untracked());
        // Unseen while the row is open, so nothing need be redrawn.
        if let Some(row) =
            self.loaded.write_untracked().get_mut(&self.index.get_untracked()).filter(|row| row.uid == uid)
        {
            row.target = Some(text.clone());
            row.draft.clone_from(&draft);
        }
        app().outbox.put(Save { uid, text, stage, seen, draft, effort: Effort { active_ms, keystrokes } });
    }

    pub(super) fn is_editable(self) -> bool {
        self.row.read_untracked().as_ref().is_some_and(|row| row.status != Status::Conflict)
    }

    pub(super) fn focus(self) {
        target_box().inspect(|field| drop(field.focus()));
    }
}

pub fn shown_text(row: &Row) -> &str {
    let draft = row.draft.as_ref().filter(|_| row.status != Status::Conflict).map(|draft| draft.text.as_str());
    row.target.as_deref().or(draft).unwrap_or_default()
}

pub fn target_box() -> Option<TextField> {
    document().get_element_by_id("target").map(JsCast::unchecked_into)
}

/// Milliseconds on a clock that nobody can set.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}
