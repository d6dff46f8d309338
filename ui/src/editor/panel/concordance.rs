//! How the team has translated a word or phrase.

use halma_api::{Match, Search};
use leptos::prelude::*;

use super::matches::row_link;
use crate::bridge::ask;
use crate::editor::editor;
use crate::state::fetched;
use crate::widgets::{Input, Marked, found_marks};

const MOST_HITS: u32 = 20;

#[component]
pub fn Concordance() -> impl IntoView {
    let query = editor().concordance;
    let found = fetched(move || {
        let text = query.get().trim().to_owned();
        let search = Search { text: text.clone(), prefix: true, translated_only: true, limit: MOST_HITS };
        async move { Ok(if text.is_empty() { None } else { Some((text, ask(search).await?)) }) }
    });
    let results = move || {
        let Some((needle, hits)) = found.get().flatten() else {
            return view! { <p class="note">{t!("ui-concordance-about")}</p> }.into_any();
        };
        let marked = |text: String| view! { <Marked marks=found_marks(&text, &needle, false) text /> };
        let hit = |hit: Match| {
            view! {
                <li class="hit entry">
                    {row_link(hit.row)}
                    <p class="text small quiet">{marked(hit.source)}</p>
                    <p class="text small">{hit.target.map(marked)}</p>
                </li>
            }
        };
        let nothing = hits.is_empty().then(|| view! { <li class="note">{t!("ui-nothing-found")}</li> });
        let hits = hits.into_iter().map(hit).collect_view();
        view! { <ul class="hits" aria-label=needle>{hits}{nothing}</ul> }.into_any()
    };
    view! {
        <Input
            value=query
            attr:name="concordance"
            attr:aria-label=t!("ui-key-concordance")
            attr:placeholder=t!("ui-word-or-phrase")
        />
        {results}
    }
}
