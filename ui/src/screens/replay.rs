//! What drafting is worth on this team's own sentences, as their number grows.

use halma_api::{ReplayPoint, ReplayProject};
use leptos::prelude::*;

use crate::state::{app, attempt};
use crate::widgets::{Card, Chart};

type Measure = (&'static str, &'static str, fn(&ReplayPoint) -> f64);

const MEASURES: [Measure; 3] = [
    ("ui-replay-chrf", "ui-higher-is-better", |point| point.chrf),
    ("ui-replay-ter", "ui-lower-is-better", |point| point.ter),
    ("ui-replay-keys", "ui-lower-is-better", |point| point.keystrokes * 100.0),
];

#[component]
pub fn Replay() -> impl IntoView {
    let (points, is_running) = (RwSignal::new(None::<Vec<ReplayPoint>>), RwSignal::new(false));
    let measure = move |_| {
        is_running.set(true);
        attempt(async move {
            let reply = app().job(ReplayProject { model: None }).await;
            is_running.try_set(false);
            reply.map(|reply| points.try_set(Some(reply)))
        });
    };
    let charts = move || {
        let points = points.get()?;
        let Some(latest) = points.last() else { return Some(view! { <p>{t!("ui-replay-empty")}</p> }.into_any()) };
        let charts = MEASURES.map(|(title, direction, value)| {
            let points: Vec<_> = points.iter().map(|point| (point.pairs, value(point))).collect();
            view! {
                <div class="tile">
                    <span>{t!(title)}</span>
                    <p class="line"><b>{format!("{:.0}", value(latest))}</b><span class="note">{t!(direction)}</span></p>
                    <Chart title=t!(title) points />
                </div>
            }
        });
        Some(view! { <div class="cards">{charts}</div><p class="note">{t!("ui-replay-axis")}</p> }.into_any())
    };
    view! {
        <Card title=t!("ui-replay") about=t!("ui-replay-about")>
            {charts}
            <div><button disabled=is_running on:click=measure>{t!("ui-measure")}</button></div>
        </Card>
    }
}
