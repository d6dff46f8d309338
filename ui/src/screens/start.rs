//! What she sees when no project is open.

use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{OpenProject, OpenSample};
use leptos::prelude::*;

use super::RestoreDialog;
use super::new_project::NewProjectDialog;
use crate::bridge::pick;
use crate::frame::{Jobs, LanguageChoice};
use crate::state::{app, attempt};
use crate::widgets::{Glyph, Icon, focus};
use crate::words::file_name;

#[component]
pub fn Start() -> impl IntoView {
    let open = || {
        attempt(async {
            let path = pick(t!("ui-open-project"), Picked::File, &["halma"]).await?;
            app().enter(OpenProject { path }).await
        });
    };
    let recent = Memo::new(|_| app().home.get().map(|home| home.recent).unwrap_or_default());
    request_animation_frame(|| focus(&[".recent button"]));
    view! {
        <main class="start">
            <div class="stack">
                <header class="line">
                    <img src="icon.svg" alt="" />
                    <div class="grow">
                        <h1>{t!("ui-halma")}</h1>
                        <p class="quiet">{t!("ui-tagline")}</p>
                    </div>
                    <LanguageChoice bare=true />
                </header>
                <div class="ways">
                    {way(Glyph::PLUS, "ui-new-project", "ui-new-project-about", || app().show(NewProjectDialog))}
                    {way(Glyph::FOLDER, "ui-open-project", "ui-open-project-about", open)}
                    {way(Glyph::BOOK, "ui-try-sample", "ui-try-sample-about", || attempt(app().enter(OpenSample)))}
                </div>
                <Jobs />
                <h3 hidden=move || recent.read().is_empty()>{t!("ui-recent")}</h3>
                <ul class="recent scrolls">{move || recent.get().into_iter().map(recent_project).collect_view()}</ul>
                <div><button class="plain small" on:click=|_| app().show(RestoreDialog)>{t!("ui-restore-backup")}</button></div>
            </div>
        </main>
    }
}

fn way(glyph: Glyph, title: &str, about: &str, go: fn()) -> AnyView {
    view! {
        <button class="item card" on:click=move |_| go()>
            <Icon glyph />
            <h2>{t!(title)}</h2>
            <p class="quiet">{t!(about)}</p>
        </button>
    }
    .into_any()
}

fn recent_project(path: PathBuf) -> impl IntoView {
    let (name, place) = (file_name(&path).trim_end_matches(".halma").to_owned(), path.display().to_string());
    view! {
        <li>
            <button class="item plain" on:click=move |_| attempt(app().enter(OpenProject { path: path.clone() }))>
                <span class="line"><b>{name}</b><span class="grow clip note">{place}</span></span>
            </button>
        </li>
    }
}
