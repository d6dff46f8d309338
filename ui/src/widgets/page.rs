//! The layout of a screen other than the editor.

use leptos::prelude::*;

#[component]
pub fn Page(title: String, about: String, children: Children) -> impl IntoView {
    view! {
        <main class="page">
            <div class="stack">
                <header>
                    <h1>{title}</h1>
                    <p class="quiet">{about}</p>
                </header>
                {children()}
            </div>
        </main>
    }
}

#[component]
pub fn Card(
    #[prop(optional)] title: Option<String>,
    #[prop(optional)] about: Option<String>,
    children: Children,
) -> impl IntoView {
    let heading = title.map(|title| view! { <header><h2>{title}</h2><p class="quiet">{about}</p></header> });
    view! { <section class="card stack">{heading} {children()}</section> }
}

/// A table's head, from the ids of its columns' titles.
#[component]
pub fn Headings(#[prop(into)] titles: Vec<&'static str>) -> impl IntoView {
    view! { <thead><tr>{titles.into_iter().map(|id| view! { <th>{t!(id)}</th> }).collect_view()}</tr></thead> }
}

/// Each tab is known by the id of its title.
#[component]
pub fn Tabs(#[prop(into)] tabs: Signal<Vec<&'static str>>, chosen: RwSignal<&'static str>) -> impl IntoView {
    let tab = move |id: &'static str| {
        let is_chosen = move || (chosen.get() == id).to_string();
        view! { <button role="tab" aria-selected=is_chosen on:click=move |_| chosen.set(id)>{t!(id)}</button> }
    };
    view! { <div class="tabs" role="tablist"><For each=move || tabs.get() key=|id| *id children=tab /></div> }
}

/// The id of a tab's title, and what it shows.
pub type Part = (&'static str, fn() -> AnyView);

pub fn parts(parts: &'static [Part]) -> impl IntoView {
    let chosen = RwSignal::new(parts[0].0);
    let part = |title| parts.iter().find(|(its, _)| *its == title).map(|(_, view)| view()).into_any();
    view! { <Tabs tabs=Vec::from_iter(parts.iter().map(|part| part.0)) chosen /> {crate::frame::keyed(move || chosen.get(), part)} }
}
