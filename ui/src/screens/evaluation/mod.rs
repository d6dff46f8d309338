//! Whether a drafter is better, by metrics and by people.

mod comparison;
mod studies;

use halma_api::SaveResults;
use halma_api::shell::Picked;
use leptos::prelude::*;

use crate::bridge::{Outcome, pick};
use crate::state::{app, attempt};
use crate::widgets::{Card, Page, Part, parts};

const PARTS: [Part; 3] = [
    ("ui-comparison", || comparison::ComparisonPart().into_any()),
    ("ui-studies", || studies::Studies().into_any()),
    ("ui-results", || Results().into_any()),
];

#[component]
pub fn EvaluationScreen() -> impl IntoView {
    view! { <Page title=t!("ui-evaluation") about=t!("ui-evaluation-about")>{parts(&PARTS)}</Page> }
}

#[component]
fn Results() -> impl IntoView {
    view! {
        <Card title=t!("ui-results") about=t!("ui-results-about")>
            <div><button class="primary" on:click=|_| attempt(save_results())>{t!("ui-save-results")}</button></div>
        </Card>
    }
}

async fn save_results() -> Outcome {
    let path = pick(t!("ui-save-results"), Picked::NewFile("results.html".into()), &["html"]).await?;
    let folder = app().job(SaveResults { path, round: None, locale: app().locale.get_untracked() }).await?;
    app().notices.tell(t!("results-saved", folder = &*folder));
    Ok(())
}
