//! What surrounds every screen: the header, the status bar, dialogs and notices.

mod guide;
mod header;
mod keyboard;
mod notices;
mod people;
mod settings;
mod status_bar;

use std::hash::Hash;

use halma_api::Theme;
use leptos::ev;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

pub use keyboard::belongs_to_input_method;
pub use notices::raise;
pub use settings::LanguageChoice;
pub use status_bar::{Jobs, UnsavedDialog};

use crate::screens::{SCREENS, Start};
use crate::state::app;
use crate::widgets::Phonetic;

#[component]
pub fn Frame() -> impl IntoView {
    let app = app();
    Effect::new(apply_appearance);
    window_event_listener(ev::keydown, |event| keyboard::pressed(&event));
    // Outside a text box, the web view's own menu offers only to reload or go back.
    window_event_listener(ev::contextmenu, |event| {
        if event_target::<web_sys::Element>(&event).matches("input, textarea") != Ok(true) {
            event.prevent_default();
        }
    });
    keyed(move || app.locale.get(), |_| view! { <Phonetic><Content /></Phonetic> }.into_any())
}

#[component]
fn Content() -> impl IntoView {
    let signed_in = || app().project.read().as_ref().map(|project| project.user.is_some());
    let content = |signed_in| match signed_in {
        None => Start().into_any(),
        Some(false) => people::Welcome().into_any(),
        Some(true) => Workspace().into_any(),
    };
    let dialog = |_| app().dialog.get().1.map(|dialog| dialog.run()).into_any();
    (keyed(signed_in, content), keyed(|| app().dialog.read().0, dialog), notices::NoticeList())
}

#[component]
fn Workspace() -> impl IntoView {
    let screen = |title| SCREENS.iter().find(|screen| screen.title == title).map(|screen| (screen.view)()).into_any();
    let status_bar = (!untrack(|| app().is_rating())).then(status_bar::StatusBar);
    (header::Header(), keyed(|| app().screen.get(), screen), status_bar)
}

/// Draws `view` anew whenever `key` changes. Leptos would otherwise patch the new view into the old elements.
pub fn keyed<K: Clone + Eq + Hash + Send + Sync + 'static>(
    key: impl Fn() -> K + Send + 'static,
    view: impl Fn(K) -> AnyView + Clone + Send + 'static,
) -> impl IntoView {
    view! { <For each=move || [key()] key=K::clone children=move |key| untrack(|| view(key)) /> }
}

fn apply_appearance() {
    let Some(root) = document().document_element() else { return };
    let preferences = app().preferences.get();
    let theme = match preferences.theme {
        Theme::System => "system",
        Theme::Light => "light",
        Theme::Dark => "dark",
    };
    root.set_attribute("data-theme", theme).ok();
    root.set_attribute("lang", &app().locale.get()).ok();
    let style = root.unchecked_into::<web_sys::HtmlElement>().style();
    style.set_property("--text-size", &format!("{}px", preferences.text_size)).ok();
}
