//! The editor's everyday moves.

use std::path::Path;

use super::{Desktop, TRANSLATOR, Window};

impl<'a> Window<'a> {
    /// Opens a project as its translator, and waits until she can type.
    #[track_caller]
    pub fn resume(desktop: &'a Desktop, project: &Path) -> Self {
        let window = Self::open(desktop, Some(project));
        window.click_text(".people button", TRANSLATOR);
        window.see(".open-row[aria-busy=false] #target:focus");
        window
    }

    /// Waits until this row is open and the app knows it.
    #[track_caller]
    pub fn see_row(&self, label: &str) {
        self.see_exactly(".open-row[aria-busy=false] > .number", &[label]);
    }

    #[track_caller]
    pub fn see_target(&self, text: &str) {
        self.see_exactly("#target", &[text]);
    }

    #[track_caller]
    pub fn see_saved(&self) {
        self.see(".save-state.saved");
    }

    #[track_caller]
    pub fn go_to(&self, label: &str) {
        self.press("ctrl+l");
        self.answer(label);
        self.see_row(label);
    }

    /// Types into the dialog that is opening, and submits it.
    #[track_caller]
    pub fn answer(&self, text: &str) {
        self.see("dialog[open] input:focus");
        self.type_text(text);
        self.press("Enter");
        self.see_no("dialog");
    }

    /// A tab within the screen.
    #[track_caller]
    pub fn part(&self, title: &str) {
        self.click_text("main [role=tab]", title);
    }

    #[track_caller]
    pub fn tab(&self, title: &str) {
        self.click_text("[role=tab]", title);
    }
}
