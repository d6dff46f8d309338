//! Drafters side by side on the last round's test set.

use halma_api::shell::Picked;
use halma_api::{
    Difference, ExportTestSources, GetComparison, GetDifferences, GetModels, ImportOutputs, MEMORY, RunTest, TestSet,
};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, pick};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice, Diff, Tick, ask_for_text, result_cards, ticked, ticks};
use crate::words::file_name;

const DIFFERENCES: u32 = 30;

#[component]
pub fn ComparisonPart() -> impl IntoView {
    let comparison = fetched(|| {
        app().tested.track();
        app().job(GetComparison::default())
    });
    let (models, has_round) =
        (fetched(|| ask(GetModels)), Memo::new(move |_| comparison.get().map(|its| its.round.is_some())));
    let runner = move || match (has_round.get()?, models.get()?) {
        (true, models) => Some(runner(models.installed)),
        (false, _) => Some(view! { <p class="remark">{t!("no-round-yet")}</p> }.into_any()),
    };
    view! {
        <Card title=t!("ui-comparison") about=t!("ui-comparison-about")>{runner}</Card>
        {move || comparison.get().map(|its| (result_cards(&its.tables), (its.systems.len() > 1).then(|| differences(its.systems))))}
    }
}

fn runner(models: Vec<halma_api::Model>) -> AnyView {
    let has_prompted = models.iter().any(|model| model.endpoint.is_some());
    let adopted = app().about_untracked(|project| project.model.clone()).map(|model| model.name);
    let names = [MEMORY.to_owned()].into_iter().chain(models.into_iter().map(|model| model.name));
    let (boxes, drafters) = ticks(names, |name| name == MEMORY || Some(name) == adopted.as_deref());
    let options @ [all_directions, alone, by_domain, prompts] = [false; 4].map(RwSignal::new);
    let run = move |_| {
        let [all_directions, alone, by_domain, prompt_variants] = options.map(|option| option.get_untracked());
        let request = RunTest {
            set: TestSet::default(),
            drafters: ticked(&drafters),
            all_directions,
            alone,
            by_domain,
            prompt_variants,
        };
        attempt(async move { app().job(request).await.map(|()| app().tested.notify()) });
    };
    view! {
        <div class="line wrap addressees">{boxes}</div>
        <div class="ticks">
            <Tick label=t!("ui-all-directions") value=all_directions />
            <Tick label=t!("ui-models-alone") value=alone />
            <Tick label=t!("ui-by-domain") value=by_domain />
            {has_prompted.then(|| view! { <Tick label=t!("ui-prompt-variants") value=prompts /> })}
        </div>
        <div class="line">
            <button class="primary" on:click=run>{t!("ui-run-test")}</button>
            <span class="grow"></span>
            <button on:click=|_| attempt(save_sources())>{t!("ui-save-test-sources")}</button>
            <button on:click=|_| attempt(import_outputs())>{t!("ui-import-outputs")}</button>
        </div>
    }
    .into_any()
}

async fn save_sources() -> Outcome {
    let path = pick(t!("ui-save-test-sources"), Picked::NewFile("test-sources.txt".into()), &["txt"]).await?;
    let lines = app().job(ExportTestSources { set: TestSet::default(), path }).await?;
    app().notices.tell(t!("test-sources-saved", lines = lines));
    Ok(())
}

async fn import_outputs() -> Outcome {
    let path = pick(t!("ui-import-outputs"), Picked::File, &[]).await?;
    let name = file_name(&path).trim_end_matches(".txt").to_owned();
    ask_for_text(t!("ui-import-outputs"), t!("word-system"), name, 1, move |system| {
        let request = ImportOutputs { set: TestSet::default(), system, path: path.clone() };
        async move { app().job(request).await.map(|()| app().tested.notify()) }
    });
    Ok(())
}

fn differences(systems: Vec<String>) -> AnyView {
    let chosen = [0, 1].map(|at| RwSignal::new(systems[at].clone()));
    let found = fetched(move || {
        let systems = chosen.map(|system| system.get());
        async move {
            if systems[0] == systems[1] {
                return Ok(Vec::new());
            }
            ask(GetDifferences { set: TestSet::default(), systems, limit: DIFFERENCES }).await
        }
    });
    let choices = chosen.map(|value| {
        let options = Vec::from_iter(systems.iter().map(|name| (name.clone(), name.clone())));
        view! { <Choice label=t!("word-system") name="system" options value choose=move |name| value.set(name) bare=true /> }
    });
    let entry = move |Difference { source, reference, texts, scores }| {
        let output = |(at, new): (usize, String)| {
            let label = format!("{} · {:.1}", chosen[at].get_untracked(), scores[at]);
            view! { <dt>{label}</dt><dd><Diff old=reference.clone() new /></dd> }
        };
        let outputs = texts.into_iter().enumerate().map(output).collect_view();
        view! { <dl><dt>{t!("word-source")}</dt><dd>{source}</dd><dt>{t!("word-reference")}</dt><dd>{reference}</dd>{outputs}</dl> }
    };
    view! {
        <Card title=t!("ui-differences") about=t!("ui-differences-about")>
            <div class="line choices">{choices}</div>
            <div class="differences text small">{move || found.get().into_iter().flatten().map(entry).collect_view()}</div>
        </Card>
    }
    .into_any()
}
