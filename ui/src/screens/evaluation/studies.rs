//! Setting a study up, and watching its results come in.

use halma_api::shell::Picked;
use halma_api::{GetComparison, GetStudies, Method, NewStudy, SendJudging, SentTasks, Study, TestSet};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, pick};
use crate::screens::team::choose_files_to_merge;
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice, Field, Form, ask_for_text, entries, result_table, ticked, ticks};
use crate::words::{count, file_name, say};

#[component]
pub fn Studies() -> impl IntoView {
    let studies = fetched(|| {
        app().dialog.track();
        ask(GetStudies)
    });
    view! {
        <Card title=t!("ui-studies") about=t!("ui-studies-about")>
            <div class="line">
                <button class="primary" on:click=|_| attempt(begin())>{t!("ui-new-study")}</button>
                <button on:click=|_| attempt(choose_files_to_merge())>{t!("ui-merge-files")}</button>
            </div>
        </Card>
        {move || studies.get().into_iter().flatten().rev().map(study_card).collect_view()}
    }
}

fn method_name(method: Method) -> String {
    t!(if method == Method::Mqm { "ui-method-mqm" } else { "ui-method-pairs" })
}

fn study_card(Study { name, method, tables }: Study) -> AnyView {
    let tables = tables.iter().map(|table| view! { <h3>{say(&table.title)}</h3> {result_table(table)} }).collect_view();
    let study = name.clone();
    let judge = move |_| {
        let study = study.clone();
        ask_for_text(t!("ui-send-to-judge"), t!("ui-judge-name"), String::new(), 1, move |judge| {
            let study = study.clone();
            async move {
                app()
                    .job(SendJudging { study, judge, folder: choose_folder().await? })
                    .await
                    .map(|sent| announce(&[sent]))
            }
        });
    };
    view! {
        <Card title=name about=method_name(method)>
            {tables}
            {(method == Method::Pairs).then(|| view! { <div><button on:click=judge>{t!("ui-send-to-judge")}</button></div> })}
        </Card>
    }
    .into_any()
}

async fn choose_folder() -> Outcome<std::path::PathBuf> {
    pick(t!("ui-batch-folder"), Picked::Folder, &[]).await
}

fn announce(sent: &[SentTasks]) {
    app()
        .notices
        .tell(t!("ui-batches-written", files = Vec::from_iter(sent.iter().map(|its| file_name(&its.path))).join(", ")));
}

async fn begin() -> Outcome {
    let comparison = app().job(GetComparison::default()).await?;
    let round = comparison.round.ok_or_else(|| halma_api::Message::new("no-round-yet"))?;
    if comparison.systems.is_empty() {
        return Err(halma_api::Message::new("no-outputs").with("number", round));
    }
    app().show(move || study_form(comparison.systems.clone()));
    Ok(())
}

fn study_form(systems: Vec<String>) -> AnyView {
    let [name, sentences, raters] = ["", "100", ""].map(|text| RwSignal::new(text.to_owned()));
    let (method, (boxes, systems)) = (RwSignal::new(Method::Mqm), ticks(systems.into_iter(), |_| true));
    let submit = move || {
        let (name, method, systems) = (name.get_untracked(), method.get_untracked(), ticked(&systems));
        let (sentences, raters) = (count(&sentences.read_untracked()), entries(&raters.read_untracked()));
        async move {
            let (sentences, folder) = (sentences?.unwrap_or(u32::MAX), choose_folder().await?);
            let request = NewStudy { name, method, set: TestSet::default(), systems, sentences, raters, folder };
            app().job(request).await.map(|sent| announce(&sent))
        }
    };
    let options = Vec::from([Method::Mqm, Method::Pairs].map(|method| (method, method_name(method))));
    view! {
        <Form title=t!("ui-new-study") action=t!("ui-write-batches") submit wide=true>
            <div class="line bottom">
                <Field label=t!("ui-name") name="name" value=name required=true />
                <Choice label=t!("ui-method") name="method" options value=method choose=move |its| method.set(its) />
                <Field label=t!("word-sentences") name="sentences" value=sentences latin=true />
            </div>
            <p class="note">{move || t!(if method.get() == Method::Mqm { "ui-mqm-about" } else { "ui-pairs-about" })}</p>
            <div class="line wrap addressees">{boxes}</div>
            <Field label=t!("ui-raters") name="raters" value=raters required=true />
        </Form>
    }
    .into_any()
}
