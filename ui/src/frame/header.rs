//! The project's name, its screens, and the switch between the translator's view and the coordinator's.

use leptos::prelude::*;

use super::keyboard::ShortcutSheet;
use super::people::PeopleDialog;
use super::settings::Settings;
use crate::logic::keys::Action;
use crate::screens::{EDITOR, HandingButtons, RATING, SCREENS};
use crate::state::{app, attempt};
use crate::widgets::{Glyph, Icon, IconButton, Tabs};

#[component]
pub fn Header() -> impl IntoView {
    let app = app();
    let tabs = Memo::new(move |_| {
        let offered = SCREENS.iter().filter(|screen| app.is_coordinator() || !screen.coordinators_only);
        offered.map(|screen| screen.title).filter(|&title| app.is_rating() == (title == RATING)).collect::<Vec<_>>()
    });
    let switch_view = move |_| {
        app.prefer(|chosen| chosen.coordinator_view ^= true);
        if !tabs.get_untracked().contains(&app.screen.get_untracked()) {
            app.screen.set(EDITOR);
        }
    };
    let user = move || app.about(|project| project.user.as_ref().map(|user| user.name.clone()));
    view! {
        <header class="header line">
            <button class="plain project" title=t!("ui-close-project") on:click=move |_| attempt(app.leave())>
                <img src="icon.svg" alt=t!("ui-close-project") />
                <b class="clip">{move || app.about(|project| project.name.clone())}</b>
            </button>
            <nav class="grow line"><Tabs tabs chosen=app.screen /></nav>
            <HandingButtons />
            <button
                class="plain switch"
                role="switch"
                hidden=move || app.is_rating()
                aria-checked=move || app.is_coordinator().to_string()
                on:click=switch_view
            >
                {t!("ui-coordinator")}
            </button>
            <button class="plain person" title=t!("ui-who") on:click=move |_| app.show(PeopleDialog)>
                <Icon glyph=Glyph::PERSON />
                <span class="clip">{user}</span>
            </button>
            <IconButton
                glyph=Glyph::KEYBOARD
                label=t!("ui-shortcuts")
                action=Action::Sheet
                on:click=move |_| app.show(ShortcutSheet)
            />
            <IconButton glyph=Glyph::BOOK label=t!("ui-guide") on:click=move |_| app.show(super::guide::Guide) />
            <IconButton glyph=Glyph::SLIDERS label=t!("ui-settings") on:click=move |_| app.show(Settings) />
        </header>
    }
}
