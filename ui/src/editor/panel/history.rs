//! Every revision of the row. Each shows what it changed, or how it differs from the one that she picks.

use halma_api::{GetHistory, HistoryEntry, Id, Kind, Status};
use leptos::prelude::*;

use crate::bridge::send;
use crate::editor::editor;
use crate::state::{app, fetched};
use crate::widgets::Diff;
use crate::words::{duration, language_name, origin_name, status_name};

#[component]
pub fn History() -> impl IntoView {
    let state = editor().watch(|row| Some((row.uid, row.heads.clone(), row.source.clone(), row.others.clone())));
    let entries = fetched(move || {
        let reply = state.get().map(|(uid, ..)| send(GetHistory { uid }));
        async move { futures::future::OptionFuture::from(reply).await.unwrap_or(Ok(Vec::new())) }
    });
    let picked = RwSignal::new(None::<Id>);
    let list = move || {
        let entries = entries.get().unwrap_or_default();
        let base = entries.iter().find(|entry| Some(entry.id) == picked.get());
        let revision = |(index, entry): (usize, &HistoryEntry)| {
            let same_language = |other: &&HistoryEntry| other.language == entry.language;
            let against = base.filter(same_language).or(entries[index + 1..].iter().find(same_language));
            revision(entry.clone(), against.unwrap_or(entry).text.clone(), picked)
        };
        entries.iter().enumerate().map(revision).collect_view()
    };
    view! {
        <p class="note">{t!("ui-history-about")}</p>
        <ul>{list}</ul>
    }
}

fn revision(entry: HistoryEntry, against: String, picked: RwSignal<Option<Id>>) -> impl IntoView {
    let kind = match entry.kind {
        Kind::Import => t!("ui-kind-import"),
        Kind::Draft => status_name(Status::Drafted),
        Kind::Edit => t!("ui-kind-edit"),
        Kind::Confirm | Kind::Review => status_name(entry.status),
        Kind::Resolve => t!("ui-kind-resolve"),
    };
    let other_language = app().about_untracked(|project| {
        project.others.iter().chain([&project.source]).find(|other| other.code == entry.language).map(language_name)
    });
    let who = entry.origin.as_ref().filter(|_| entry.author.is_empty()).map_or(entry.author, origin_name);
    let effort = (entry.effort.active_ms > 0).then(|| {
        t!("ui-revision-effort", time = duration(entry.effort.active_ms.into()), keys = entry.effort.keystrokes)
    });
    let distance = entry.distance.map(|distance| t!("ui-revision-distance", count = distance));
    let facts: Vec<_> =
        [Some(entry.time), effort, distance].into_iter().flatten().filter(|fact| !fact.is_empty()).collect();
    let (id, text) = (entry.id, entry.text.clone());
    let restore = other_language.is_none().then(|| {
        view! {
            <button class="plain small" on:click=move |_| editor().set_text(text.clone())>{t!("ui-restore")}</button>
        }
    });
    let is_picked = move || picked.get() == Some(id);
    view! {
        <li class="revision entry">
            <div class="line note">
                <span class="badge">{kind}</span>
                {other_language.map(|name| view! { <span class="badge">{name}</span> })}
                {entry.undone.then(|| view! { <span class="badge warning">{t!("ui-was-undone")}</span> })}
                <span class="grow clip">{who}</span>
            </div>
            <p class="text small"><Diff old=against new=entry.text /></p>
            <p class="note">{facts.join(" · ")}</p>
            <div class="line end">
                <button
                    class="plain small"
                    aria-pressed=move || is_picked().to_string()
                    on:click=move |_| picked.set((!untrack(is_picked)).then_some(id))
                >
                    {t!("ui-compare")}
                </button>
                {restore}
            </div>
        </li>
    }
}
