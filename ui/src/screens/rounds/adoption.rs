//! Scoring a new model against the one in use, taking it, and going back.

use halma_api::{AdoptModel, GetComparison, GetModels, MEMORY, RunTest};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask};
use crate::screens::models::draft_all;
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, result_table};

fn in_use() -> String {
    app().about(|project| project.model.as_ref().filter(|its| its.installed).map_or(MEMORY, |its| &its.name).to_owned())
}

fn shown(name: &str) -> String {
    if name == MEMORY { t!("ui-memory") } else { name.to_owned() }
}

/// Both are run afresh, so that they have the same memory.
pub async fn try_model(name: String) -> Outcome {
    app().job(RunTest { drafters: vec![untrack(in_use), name], ..RunTest::default() }).await?;
    app().tested.notify();
    Ok(())
}

async fn adopt(name: String) -> Outcome {
    app().project.set(Some(app().job(AdoptModel { name }).await?));
    draft_all().await
}

#[component]
pub fn Adoption(earlier: Signal<Option<String>>) -> impl IntoView {
    let current = Memo::new(|_| in_use());
    let both = fetched(move || {
        app().tested.track();
        current.track();
        async { Ok((app().job(GetComparison::default()).await?, ask(GetModels).await?.installed)) }
    });
    let content = move || {
        let (comparison, models) = both.get()?;
        let scores = comparison.tables.first().filter(|_| !comparison.systems.is_empty());
        let scores = scores.map(|table| {
            result_table(&halma_text::table::Table {
                notes: table.notes.iter().filter(|note| note.id != "note-signature").cloned().collect(),
                ..table.clone()
            })
        });
        let offer = |name: String| {
            let is_tested = comparison.systems.contains(&name);
            let label = t!(if is_tested { "ui-adopt-model" } else { "ui-try-model" }, name = &name);
            let act = move |_| if is_tested { attempt(adopt(name.clone())) } else { attempt(try_model(name.clone())) };
            view! { <button disabled=comparison.round.is_none() on:click=act>{label}</button> }
        };
        let others = models.into_iter().map(|model| model.name).filter(|name| *name != current.get());
        Some(view! { {scores} <div class="line wrap">{others.map(offer).collect_view()}</div> })
    };
    let back = move || {
        let name = earlier.get()?;
        let label = t!("ui-go-back-to", name = shown(&name));
        Some(view! { <button on:click=move |_| attempt(adopt(name.clone()))>{label}</button> })
    };
    view! {
        <Card title=t!("ui-adopt") about=t!("ui-adopt-about")>
            {content}
            <div class="line in-use"><b class="grow">{move || t!("ui-drafter-in-use", name = shown(&current.get()))}</b>{back}</div>
        </Card>
    }
}
