//! The translator's side: a batch arrives, and her work goes back.

use halma_api::shell::Picked;
use halma_api::{Arrived, Destination, OpenProject, Project, ReturnWork};
use leptos::prelude::*;

use super::merge::{preview_merge, summary};
use crate::bridge::{Outcome, pick};
use crate::state::{app, attempt};
use crate::widgets::{Glyph, Icon};
use crate::words::file_name;

#[component]
pub fn HandingButtons() -> impl IntoView {
    view! {
        <div class="line handing" hidden=|| app().is_coordinator() && !app().is_rating()>
            <button class="plain" on:click=|_| attempt(receive())><Icon glyph=Glyph::FOLDER />{t!("ui-receive")}</button>
            <button on:click=|_| attempt(return_work())><Icon glyph=Glyph::FORWARD />{t!("ui-return-work")}</button>
        </div>
    }
}

/// Tells what came of opening a batch or a return.
pub fn announce_arrival(project: &Project) {
    match project.arrived.clone() {
        Some(Arrived::Batch(_)) if project.is_study => {}
        Some(Arrived::Batch(file)) => {
            app().notices.tell(t!("ui-batch-received", summary = summary(&file)));
            if project.received {
                app().prefer(|chosen| chosen.coordinator_view = false);
            }
        }
        Some(Arrived::Return(path)) => attempt(preview_merge(vec![path])),
        None => {}
    }
}

async fn receive() -> Outcome {
    app().enter(OpenProject { path: pick(t!("ui-receive"), Picked::File, &[]).await? }).await
}

async fn return_work() -> Outcome {
    let name = app().about_untracked(|project| {
        let user = project.user.as_ref().map_or("", |user| &user.name);
        format!("{}-{user}-return", project.name).replace(['/', '\\', ':', '.'], "_") + ".halma"
    });
    let path = pick(t!("ui-return-work"), Picked::NewFile(name), &["halma"]).await?;
    let returned = app().job(ReturnWork(Destination::File(path))).await?;
    app().notices.tell(t!(
        if untrack(|| app().is_rating()) { "ui-answers-returned" } else { "ui-returned" },
        file = file_name(&returned.path),
        rows = returned.rows
    ));
    Ok(())
}
