//! The system's file dialog drops keys until it is ready and never says when that is, so tests answer in its place.

use std::path::Path;

use serde_json::json;

use super::{Window, wait};

impl Window<'_> {
    pub(super) fn hold_file_dialogs(&self) {
        let script = "const { core } = __TAURI__;
            const invoke = (command, sent) => command != 'pick' ? core.invoke(command, sent) : new Promise(answer => {
                window.dialog = { ...JSON.parse(sent.request), answer, show: () => answer(core.invoke(command, sent)) };
            });
            window.__TAURI__ = { core: { ...core, invoke } }";
        self.run(script, json!(null));
    }

    /// Answers the file dialog that has this title.
    #[track_caller]
    pub fn choose(&self, title: &str, path: &Path) {
        self.with_file_dialog(title, &format!("answer({})", json!(json!([path]).to_string())));
    }

    /// Lets the real dialog come up, and cancels it.
    #[track_caller]
    pub fn cancel_file_dialog(&self, title: &str) {
        self.with_file_dialog(title, "show()");
        let dialog = wait(title, || self.desktop.find_window(title));
        self.desktop.ask_to_close(dialog.parse().unwrap());
        wait("the dialog to close", || self.desktop.find_window(title).is_none().then_some(()));
        self.focus();
    }

    #[track_caller]
    fn with_file_dialog(&self, title: &str, call: &str) {
        let script = format!("if (window.dialog?.title == input) {{ dialog.{call}; return delete window.dialog }}");
        wait(&format!("the dialog {title}"), || self.run(&script, json!(title)).as_bool());
    }
}
