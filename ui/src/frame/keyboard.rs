//! Turns key presses into actions, and lists them.

use leptos::prelude::*;
use web_sys::KeyboardEvent;

use crate::editor::editor;
use crate::logic::keys::{Action, SHORTCUTS, Shortcut, Stroke};
use crate::screens::EDITOR;
use crate::state::app;
use crate::widgets::Dialog;

/// WebKit ends a composition before it reports the key that ended it; only this key code gives that key away.
const INPUT_METHOD_KEY: u32 = 229;

pub fn belongs_to_input_method(event: &KeyboardEvent) -> bool {
    event.is_composing() || event.key_code() == INPUT_METHOD_KEY
}

pub fn pressed(event: &KeyboardEvent) {
    let stroke = Stroke {
        code: &event.code(),
        ctrl: event.ctrl_key() || event.meta_key(),
        shift: event.shift_key(),
        alt: event.alt_key() || event.get_modifier_state("AltGraph"),
    };
    let Some(action) = Action::of(stroke).filter(|_| !belongs_to_input_method(event)) else { return };
    let app = app();
    let no_dialog = app.dialog.read_untracked().1.is_none();
    let in_editor = app.about_untracked(|project| project.user.is_some()) && app.screen.get_untracked() == EDITOR;
    let in_other_field = event_target::<web_sys::Element>(event).matches("input, textarea:not(#target)") == Ok(true);
    match action {
        Action::Larger => app.resize_text(1),
        Action::Smaller => app.resize_text(-1),
        Action::Phonetic => app.prefer(|chosen| chosen.phonetic_typing ^= true),
        Action::Sheet if no_dialog => app.show(ShortcutSheet),
        Action::Undo | Action::Redo | Action::Confirm | Action::CopySource if in_other_field => return,
        Action::TakeWord | Action::TakeRest if untrack(|| editor().offered()).is_none() => return,
        _ if no_dialog && in_editor => editor().perform(action, event.repeat()),
        _ => return,
    }
    event.prevent_default();
}

#[component]
pub fn ShortcutSheet() -> impl IntoView {
    let line = |shortcut: &Shortcut| {
        let chords = shortcut.chords.iter().map(|chord| view! { <kbd>{*chord}</kbd> }).collect_view();
        view! { <li class="line"><span class="grow">{t!(shortcut.says)}</span>{chords}</li> }
    };
    view! {
        <Dialog title=t!("ui-shortcuts") wide=true>
            <ul class="shortcuts">{SHORTCUTS.iter().map(line).collect_view()}</ul>
            <p class="note">{t!("ui-shortcuts-about")}</p>
            <p class="note">{t!("ui-phonetic-about")}</p>
        </Dialog>
    }
}
