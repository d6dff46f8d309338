//! What the shortcuts and the buttons do.

use halma_api::{Call, FindRows, Message, Redo, Row, Stage, Undo, Undone};
use halma_text::Utf16Span;
use leptos::prelude::*;

use super::typing::target_box;
use super::{Editor, panel, replace, source};
use crate::bridge::{Outcome, send};
use crate::logic::keys::Action;
use crate::screens::edit_term;
use crate::state::{app, attempt};
use crate::widgets::{ask_for_text, focus};

impl Editor {
    /// A key that is `held` down moves and undoes typing, but does nothing that is costly to take back.
    pub fn perform(self, action: Action, held: bool) {
        self.pause();
        match action {
            Action::Previous => self.step(-1),
            Action::Next => self.step(1),
            Action::Undo | Action::Redo => self.undo(action == Action::Redo, held),
            Action::TakeWord | Action::TakeRest => self.take_completion(action == Action::TakeRest),
            _ if held => {}
            Action::Alternatives => self.explain_word(true),
            Action::Confirm => self.confirm(),
            Action::GoTo => self.ask_for_row(),
            Action::TakeMatch(index) => self.take_match(index),
            Action::NextTag => self.insert_next_tag(),
            Action::CopySource => self.row.get_untracked().into_iter().for_each(|row| self.set_text(row.source)),
            Action::Fix => self.fix_nearest(),
            Action::Dismiss => self.dismiss_nearest(),
            Action::Concordance => self.look_up(),
            Action::AddTerm => edit_term(self.term_from_selection()),
            Action::Comment => self.open_tab(panel::COMMENTS),
            Action::EditSource => self.row.get_untracked().into_iter().for_each(source::edit),
            Action::Find => return focus(&["[name=find]"]),
            Action::Replace => app().show(replace::ReplaceDialog),
            Action::Phonetic | Action::Larger | Action::Smaller | Action::Sheet => {}
        }
        if matches!(action, Action::Previous | Action::Next | Action::Confirm | Action::Undo | Action::Redo) {
            self.focus();
        }
    }

    fn confirm(self) {
        let Some(row) = self.row.get_untracked() else { return };
        let (text, label) = (self.text.get_untracked(), row.label());
        if !self.is_editable() {
            return app().notices.tell(t!("ui-settle-first"));
        }
        if text.trim().is_empty() {
            return app().notices.tell(t!("ui-nothing-to-confirm"));
        }
        // Passing over a reviewed row must not lower it to confirmed.
        let stands = row.status.is_done() && row.flag.is_none() && row.target == Some(text);
        if !stands || app().outbox.newest(row.uid).is_some() {
            self.save(Stage::Confirmed);
            self.mention_warning(label);
        }
        self.go_to_next_open();
    }

    pub(super) fn take_match(self, index: usize) {
        let target = self.matches.read_untracked().iter().flatten().nth(index).and_then(|found| found.target.clone());
        target.into_iter().for_each(|text| self.set_text(text));
    }

    /// Takes back typing in this row first, and then the project's steps.
    fn undo(self, forward: bool, held: bool) {
        let current = self.text.get_untracked();
        let text = {
            let history = &mut self.visit.write_value().history;
            if forward { history.redo(current) } else { history.undo(current) }
        };
        match text {
            Some(text) => self.restore(text),
            None if held => {}
            None if forward => attempt(self.take_back(Redo, "ui-redone", "ui-nothing-to-redo")),
            None => attempt(self.take_back(Undo, "ui-undone", "ui-nothing-to-undo")),
        }
    }

    async fn take_back(
        self,
        request: impl Call<Reply = Option<Undone>> + 'static,
        done: &str,
        nothing: &str,
    ) -> Outcome {
        let undone = self.change(request).await?;
        app().notices.tell(undone.as_ref().map_or(t!(nothing), |undone| t!(done, step = undone.step.clone())));
        match undone.and_then(|undone| undone.row) {
            Some(row) => self.show_changed(row),
            None => self.reload(),
        }
        Ok(())
    }

    /// Sends a change to rows once her typing is saved. What it does to the open row then replaces what is shown.
    pub(super) async fn change<C: Call + 'static>(self, request: C) -> Outcome<C::Reply> {
        app().outbox.settle().await?;
        self.visit.update_value(|visit| {
            visit.engaged = false;
            // This step is now the newest, so it is the one that undo must take back.
            visit.history = Default::default();
        });
        send(request).await
    }

    pub(super) fn show_changed(self, row: Row) {
        self.jump(row.uid);
        app().refresh_progress();
    }

    fn ask_for_row(self) {
        ask_for_text(t!("ui-go-to"), t!("ui-row-number"), String::new(), 1, move |number| async move {
            let rows = send(FindRows(number.clone())).await?;
            self.jump(rows.first().ok_or_else(|| Message::new("no-such-row").with("row", number))?.uid);
            Ok(())
        });
    }

    fn look_up(self) {
        let selected = [selected_source(), self.selected_target()].into_iter().find(|text| !text.is_empty());
        selected.into_iter().for_each(|text| self.concordance.set(text));
        self.open_tab(panel::CONCORDANCE);
    }

    fn open_tab(self, tab: &'static str) {
        self.tab.set(tab);
        request_animation_frame(|| focus(&[".panel :is(input, textarea)"]));
    }

    fn term_from_selection(self) -> halma_text::Term {
        let preferred = Some(self.selected_target()).filter(|text| !text.is_empty());
        halma_text::Term { source: selected_source(), preferred: Vec::from_iter(preferred), ..Default::default() }
    }

    fn selected_target(self) -> String {
        let (text, field) = (self.text.get_untracked(), target_box());
        let selection = field.map(|field| Utf16Span { start: field.caret(), end: field.selection_end() });
        selection.unwrap_or_default().to_utf8(&text).of(&text).trim().to_owned()
    }
}

/// What is selected in the page outside the text box.
fn selected_source() -> String {
    let in_box = document().active_element().is_some_and(|active| active.id() == "target");
    let selection = window().get_selection().ok().flatten().filter(|_| !in_box);
    selection.map(|selection| String::from(selection.to_string()).trim().to_owned()).unwrap_or_default()
}
