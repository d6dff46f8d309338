//! Who is working. Every laptop's login is "Admin", so Halma asks.

use halma_api::{Person, SignIn};
use leptos::prelude::*;

use crate::state::{app, attempt};
use crate::widgets::{Dialog, Field, Glyph, Icon};

#[component]
pub fn Welcome() -> impl IntoView {
    view! {
        <main class="start">
            <section class="card stack welcome">
                <header>
                    <p class="quiet">{app().about_untracked(|project| project.name.clone())}</p>
                    <h1>{t!("ui-who")}</h1>
                </header>
                <People />
                <div class="line">
                    <button class="plain" on:click=|_| attempt(app().leave())>{t!("ui-close-project")}</button>
                    <span class="grow"></span>
                    <super::LanguageChoice bare=true />
                </div>
            </section>
        </main>
    }
}

#[component]
pub fn PeopleDialog() -> impl IntoView {
    view! { <Dialog title=t!("ui-who")><People /></Dialog> }
}

#[component]
fn People() -> impl IntoView {
    let (mut people, likely) = app().about_untracked(|project| (project.people.clone(), project.likely_user.clone()));
    people.sort_by_key(|person| Some(person) != likely.as_ref());
    let sign_in = |who| {
        app().close_dialog();
        attempt(app().enter(who));
    };
    let known = |person: Person| {
        let is_likely = Some(&person) == likely.as_ref();
        view! {
            <button class:primary=is_likely autofocus=is_likely on:click=move |_| sign_in(SignIn::Known(person.id))>
                <Icon glyph=Glyph::PERSON />
                {person.name}
            </button>
        }
    };
    let name = RwSignal::new(String::new());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        sign_in(SignIn::New(name.get_untracked().trim().to_owned()));
    };
    let is_first = people.is_empty();
    request_animation_frame(|| crate::widgets::focus(&[".people [autofocus]", ".people input"]));
    view! {
        <div class="people stack">
            <p class="quiet">{t!("ui-who-about")}</p>
            <div class="line wrap" hidden=is_first>{people.into_iter().map(known).collect_view()}</div>
            <form class="line bottom" on:submit=add>
                <Field
                    label=t!(if is_first { "ui-your-name" } else { "ui-new-person" })
                    name="person"
                    value=name
                    required=true
                />
                <button class:primary=is_first>{t!("ui-begin")}</button>
            </form>
        </div>
    }
}
