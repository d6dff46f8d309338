//! Exporting a round, and training on one here.

use halma_api::shell::Picked;
use halma_api::{Call, CancelJob, ExportRound, GetModels, GetRounds, Train, TrainNewRound, TrainReport, TrainingCheck};
use leptos::prelude::*;

use super::adoption::{Adoption, try_model};
use crate::bridge::{Outcome, ask, pick};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Chart, Choice, Field, Tick, result_table};
use crate::words::{count, duration, say};

#[component]
pub fn Training() -> impl IntoView {
    let (changed, is_running) = (Trigger::new(), Memo::new(|_| app().running_training().is_some()));
    let adopted = Memo::new(|_| app().about(|project| project.model.clone()));
    let rounds = fetched(move || {
        changed.track();
        is_running.track();
        adopted.track();
        app().job(GetRounds)
    });
    let export = move |_| attempt(async move { export_round(ExportRound::default()).await.map(|()| changed.notify()) });
    let resume = move || {
        let request = rounds.get()?.unfinished.filter(|_| !is_running.get())?;
        let label = t!("ui-resume-training", name = &request.name);
        Some(
            view! { <div><button class="primary" on:click=move |_| attempt(train(request.clone()))>{label}</button></div> },
        )
    };
    view! {
        <Card title=t!("table-rounds") about=t!("ui-round-about")>
            {move || rounds.get().filter(|its| !its.table.rows.is_empty()).map(|its| result_table(&its.table))}
            <div class="line">
                <button on:click=export>{t!("ui-export-round")}</button>
                <span class="grow note">{t!("ui-export-round-about")}</span>
            </div>
        </Card>
        <Card title=t!("ui-train-here") about=t!("ui-train-here-about")>
            {progress}
            {resume}
            {move || (!is_running.get()).then(|| view! { <NewTraining /> })}
        </Card>
        <Adoption earlier=Signal::derive(move || rounds.get()?.earlier_drafter) />
    }
}

pub async fn export_round(request: ExportRound) -> Outcome {
    let title = t!(if request.publish { "ui-publish" } else { "ui-export-round" });
    let round = app().job(ExportRound { folder: pick(title, Picked::Folder, &[]).await?, ..request }).await?;
    app().notices.tell(say(&round.summary()));
    Ok(())
}

async fn train(request: impl Call<Reply = TrainReport>) -> Outcome {
    let name = app().job(request).await?.model.name;
    app().notices.tell(t!("ui-model-added", name = &name));
    try_model(name).await
}

#[component]
fn NewTraining() -> impl IntoView {
    let models = fetched(|| ask(GetModels));
    let names = Memo::new(move |_| {
        let installed = models.get().into_iter().flat_map(|models| models.installed);
        Vec::from_iter(installed.filter(|model| !model.tags.is_empty()).map(|model| (model.name.clone(), model.name)))
    });
    let (chosen, all_directions) = (RwSignal::new(None), RwSignal::new(false));
    let model = Memo::new(move |_| {
        let adopted = app().about(|project| project.model.clone()).map(|model| model.name);
        let adopted = adopted.filter(|name| names.read().iter().any(|its| its.0 == *name));
        chosen.get().or(adopted).or(names.read().first().map(|its| its.0.clone())).unwrap_or_default()
    });
    let [name, hours, epochs] = ["", "8", "10"].map(|text| RwSignal::new(text.to_owned()));
    Effect::new(move || {
        let code = app().about_untracked(|project| project.target.code.clone());
        let mut free =
            (1..).map(|number| format!("{code}-{number}")).filter(|name| names.read().iter().all(|its| its.0 != *name));
        name.set(free.next().unwrap_or_default());
    });
    let request = move || -> Outcome<Train> {
        Ok(Train {
            model: model.get(),
            name: name.read().trim().to_owned(),
            minutes: count(&hours.read())?.map(|hours| hours.saturating_mul(60).max(1)),
            epochs: count(&epochs.read())?,
            all_directions: all_directions.get(),
            ..Train::default()
        })
    };
    let start = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let request = untrack(request);
        attempt(async move { train(TrainNewRound(request?)).await });
    };
    view! {
        <p class="remark" hidden=move || models.read().is_none() || !names.read().is_empty()>{t!("ui-train-needs-model")}</p>
        <form class="stack" hidden=move || names.read().is_empty() on:submit=start>
            <div class="line bottom">
                <Choice label=t!("ui-train-from") name="base" options=names value=model choose=move |its| chosen.set(Some(its)) />
                <Field label=t!("ui-new-model-name") name="name" value=name latin=true required=true />
                <Field label=t!("ui-most-hours") name="hours" value=hours latin=true />
                <Field label=t!("ui-most-epochs") name="epochs" value=epochs latin=true />
                <button class="primary">{t!("ui-start-training")}</button>
            </div>
            <Tick label=t!("ui-all-directions") value=all_directions />
        </form>
    }
}

fn progress() -> Option<AnyView> {
    let checks = app().training.get()?.checks;
    let curve = |title: &'static str, step: f64, value: fn(&TrainingCheck) -> Option<f64>| {
        let points = Vec::from_iter(checks.iter().filter_map(|check| Some((check.step, value(check)?))));
        let latest = format!("{:.2}", points.last()?.1);
        Some(
            view! { <div class="tile"><span>{t!(title)}</span><b>{latest}</b><Chart title=t!(title) points step /></div> },
        )
    };
    let curves = (curve("ui-loss", 1.0, |check| Some(check.loss)), curve("ui-dev-score", 10.0, |check| check.dev_chrf));
    let running = app().running_training().map(|run| {
        let left =
            run.seconds_left.map_or(t!("job-training"), |seconds| t!("ui-time-left", time = duration(1000 * seconds)));
        let pause = move |_| attempt(ask(CancelJob { id: run.job }));
        view! { <div class="line"><b class="grow">{left}</b><button on:click=pause>{t!("ui-pause")}</button></div> }
    });
    Some(view! { <div class="cards curves">{curves}</div> {running} }.into_any())
}
