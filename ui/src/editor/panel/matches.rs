//! Confirmed pairs whose source is like this one.

use halma_api::{Match, RowName};
use leptos::prelude::*;

use crate::editor::editor;
use crate::widgets::Diff;

#[component]
pub fn Matches() -> impl IntoView {
    let editor = editor();
    let source = editor.watch(|row| row.source.clone());
    let entry = move |(index, found): (usize, Match)| {
        view! {
            <li class="match entry">
                <div class="line">
                    <span class="badge good">{found.score.map(|score| format!("{score}%"))}</span>
                    {row_link(found.row)}
                    <span class="grow"></span>
                    <button class="plain small" on:click=move |_| editor.take_match(index)>
                        {t!("ui-take-this")}
                        <kbd>{format!("Ctrl+{}", index + 1)}</kbd>
                    </button>
                </div>
                <p class="text small quiet"><Diff old=found.source new=source.get() /></p>
                <p class="text small">{found.target}</p>
            </li>
        }
    };
    let is_empty = move || editor.matches.read().as_ref().is_some_and(Vec::is_empty);
    view! {
        <section class="matches">
            <h3>{t!("ui-matches")}</h3>
            <ul>{move || editor.matches.get().into_iter().flatten().enumerate().map(entry).collect_view()}</ul>
            <Show when=is_empty><p class="note">{t!("ui-no-matches")}</p></Show>
        </section>
    }
}

pub fn row_link(row: Option<RowName>) -> impl IntoView {
    row.map(|RowName { uid, number, part }| {
        let open = move |_| {
            editor().jump(uid);
            editor().focus();
        };
        view! { <button class="plain small" on:click=open>{t!("ui-row", row = format!("{number}{part}"))}</button> }
    })
}
