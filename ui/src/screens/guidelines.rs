//! The team's guidelines, which the coordinator writes and everyone reads.

use halma_api::SaveGuidelines;
use leptos::prelude::*;

use crate::bridge::send;
use crate::state::{app, attempt};
use crate::widgets::{Card, Input, Page};

#[component]
pub fn Guidelines() -> impl IntoView {
    let saved = Memo::new(|_| app().about(|project| project.guidelines.clone()));
    let reading = move || match saved.get() {
        text if text.is_empty() => view! { <p class="quiet">{t!("ui-no-guidelines")}</p> }.into_any(),
        text => view! { <p class="guidelines text">{text}</p> }.into_any(),
    };
    view! {
        <Page title=t!("ui-guidelines") about=t!("ui-guidelines-about")>
            <Card><Show when=|| app().is_coordinator() fallback=reading><Writing saved /></Show></Card>
        </Page>
    }
}

#[component]
fn Writing(saved: Memo<String>) -> impl IntoView {
    let text = RwSignal::new(saved.get_untracked());
    let is_saved = move || text.get() == saved.get();
    // Leaving the box saves it, so the button has only to be somewhere to go.
    let save = move |_| {
        if !untrack(is_saved) {
            let reply = send(SaveGuidelines(text.get_untracked()));
            attempt(async move { reply.await.and(app().refresh_project().await) });
        }
    };
    view! {
        <Input
            value=text
            lines=12
            attr:class="text"
            attr:name="guidelines"
            attr:aria-label=t!("ui-guidelines")
            attr:placeholder=t!("ui-guidelines-hint")
            on:blur=save
        />
        <div class="line end">
            <button class="primary" disabled=is_saved>
                {move || t!(if is_saved() { "ui-saved" } else { "ui-save" })}
            </button>
        </div>
    }
}
