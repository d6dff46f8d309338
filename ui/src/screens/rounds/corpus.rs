//! What the corpus holds, and what it most needs.

use halma_api::{GetCorpus, RankRows, RankedRow};
use leptos::prelude::*;

use crate::screens::team::{Purpose, SendDialog};
use crate::state::{app, fetched};
use crate::widgets::{Card, Headings, result_cards};

const SHOWN: u32 = 30;

#[component]
pub fn Corpus() -> impl IntoView {
    let tables = fetched(|| app().job(GetCorpus));
    move || {
        match tables.get() {
        Some(tables) if !tables.is_empty() => result_cards(&tables),
        tables => view! { <Card><p class="quiet">{t!(if tables.is_some() { "ui-corpus-empty" } else { "job-counting" })}</p></Card> }.into_any(),
    }
    }
}

#[component]
pub fn Next() -> impl IntoView {
    let rows = fetched(|| {
        app().project.track();
        app().job(RankRows { count: SHOWN })
    });
    let line = |RankedRow { label, domain, source, new_words, .. }| {
        view! {
            <tr>
                <td class="quiet">{label}</td><td class="quiet">{domain}</td>
                <td class="text small">{source}</td><td class="quiet">{new_words.join(", ")}</td>
            </tr>
        }
    };
    let send = |_| app().show(|| view! { <SendDialog purpose=Purpose::MostUseful /> });
    view! {
        <Card title=t!("ui-next-rows") about=t!("ui-next-rows-about")>
            <div><button class="primary" on:click=send>{t!("ui-send-rows")}</button></div>
            <table class="ranked">
                <Headings titles=["word-row", "word-domain", "word-source", "word-new_words"] />
                <tbody>{move || rows.get().into_iter().flatten().map(line).collect_view()}</tbody>
            </table>
            {move || rows.get().filter(Vec::is_empty).map(|_| view! { <p class="quiet">{t!("nothing-to-rank")}</p> })}
        </Card>
    }
}
