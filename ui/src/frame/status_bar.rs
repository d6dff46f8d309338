//! How the work stands, what is running, and whether everything is saved.

use halma_api::{CancelJob, Filter, Progress, Status};
use leptos::prelude::*;

use crate::bridge::{answer_close, ask};
use crate::editor::{Scope, editor};
use crate::screens::{EDITOR, EFFORT};
use crate::state::{SaveState, app, attempt};
use crate::widgets::{Dialog, Glyph, Icon};
use crate::words::say;

#[component]
pub fn StatusBar() -> impl IntoView {
    let state = Memo::new(|_| app().outbox.state.get());
    let failure = move || match state.get() {
        SaveState::Failed(cause) => Some(view! {
            <div class="unsaved line" role="alert">
                <Icon glyph=Glyph::ALERT />
                <span class="grow">{t!("ui-save-failed", cause = cause)}</span>
            </div>
        }),
        _ => None,
    };
    let saved = move || match state.get() {
        SaveState::Saved => t!("ui-saved"),
        SaveState::Saving => t!("ui-saving"),
        SaveState::Failed(_) => t!("ui-not-saved"),
    };
    view! {
        {failure}
        <footer class="status-bar line">
            {|| app().progress.get().map(standing)}
            <div class="grow line end"><Jobs /></div>
            <span class="save-state" class:saved=move || state.get() == SaveState::Saved>{saved}</span>
        </footer>
    }
}

fn standing(Progress { counts, today }: Progress) -> impl IntoView {
    let link = |scope: Scope, count: u32, id: &str, class: &'static str| {
        let list = move |_| {
            app().screen.set(EDITOR);
            editor().apply_filter(scope.applied_to(Filter::default()));
        };
        (count > 0 || scope == Scope::Left)
            .then(|| view! { <button class=class on:click=list>{t!(id, count = count)}</button> })
    };
    // Skipped rows are nobody's to do.
    let total = counts.done() + counts.left();
    view! {
        <progress max=total.max(1) value=counts.done() aria-label=t!("ui-progress") />
        <span>{t!("ui-done-of", done = counts.done(), total = total)}</span>
        {link(Scope::Left, counts.left(), "ui-count-left", "plain small")}
        {link(Scope::Only(Status::Rejected), counts.of(Status::Rejected), "ui-count-sent-back", "plain small urgent")}
        {link(Scope::Only(Status::Conflict), counts.of(Status::Conflict), "ui-count-conflicts", "plain small urgent")}
        <button class="plain small" on:click=|_| app().screen.set(EFFORT)>{t!("ui-count-today", count = today)}</button>
    }
}

#[component]
pub fn Jobs() -> impl IntoView {
    let job = |id: u32| {
        let job = Memo::new(move |_| app().jobs.read().iter().find(|job| job.id == id).cloned());
        let title = move || job.get().map(|job| say(&job.title));
        let percent = move || job.get().and_then(|job| (job.done * 100).checked_div(job.total));
        view! {
            <div class="job line">
                <span class="grow clip">{title}</span>
                <progress max="100" value=percent aria-label=title />
                <span>{move || percent().map(|percent| format!("{percent}%"))}</span>
                <button type="button" class="small" on:click=move |_| attempt(ask(CancelJob { id }))>
                    {t!("ui-stop")}
                </button>
            </div>
        }
    };
    let ids = || app().jobs.read().iter().map(|job| job.id).collect::<Vec<_>>();
    view! { <For each=ids key=|id| *id children=job /> }
}

/// She is closing the window, and the disk will not take her text.
#[component]
pub fn UnsavedDialog() -> impl IntoView {
    view! {
        <Dialog title=t!("ui-not-saved")>
            <p>{t!("ui-unsaved-about")}</p>
            <textarea class="text" rows="5" readonly aria-label=t!("ui-not-saved")>
                {app().outbox.unsaved_texts().join("\n")}
            </textarea>
            <footer class="line end">
                <button on:click=|_| attempt(answer_close(true))>{t!("ui-close-anyway")}</button>
                <button class="primary" on:click=|_| app().close_dialog()>{t!("ui-keep-open")}</button>
            </footer>
        </Dialog>
    }
}
