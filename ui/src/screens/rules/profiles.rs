//! A language's digits, number words, months, units and the rest, as the team wants them.

use halma_api::{Message, SaveProfile};
use halma_text::Profile;
use leptos::prelude::*;

use crate::bridge::send;
use crate::state::app;
use crate::widgets::{Card, Field, Form};
use crate::words::language_name;

#[component]
pub fn Profiles() -> impl IntoView {
    let profiles = || {
        app().about(|project| {
            [&project.source, &project.target].into_iter().chain(&project.others).cloned().collect::<Vec<_>>()
        })
    };
    view! {
        <Card>
            <p class="quiet">{t!("ui-profiles-about")}</p>
            <ul class="models">{move || profiles().into_iter().map(line).collect_view()}</ul>
        </Card>
    }
}

fn line(profile: Profile) -> impl IntoView {
    let (name, tag) = (language_name(&profile), profile.tag());
    let unchecked = profile.model_written.iter().collect::<Vec<_>>().join(", ");
    let edit = move |_| {
        let profile = profile.clone();
        app().show(move || view! { <ProfileDialog profile=profile.clone() /> });
    };
    view! {
        <li class="line">
            <div class="grow">
                <p class="line"><b>{name}</b><span class="badge">{tag}</span></p>
                <p class="note">{(!unchecked.is_empty()).then(|| t!("ui-model-written", parts = unchecked))}</p>
            </div>
            <button on:click=edit>{t!("ui-edit")}</button>
        </li>
    }
}

#[component]
fn ProfileDialog(profile: Profile) -> impl IntoView {
    let (title, text) = (language_name(&profile), RwSignal::new(profile.to_toml()));
    let submit = move || {
        let (edited, code) = (Profile::from_toml(&text.read_untracked()), profile.code.clone());
        async move {
            let edited = edited?;
            if edited.code != code {
                return Err(Message::new("ui-keep-code").with("code", code));
            }
            send(SaveProfile(edited)).await?;
            app().refresh_project().await
        }
    };
    view! {
        <Form title action=t!("ui-save") submit wide=true>
            <Field label=t!("ui-profile-form") name="profile" value=text lines=17 required=true />
        </Form>
    }
}
