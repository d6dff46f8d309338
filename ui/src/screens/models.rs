//! What drafts for this project, and the models on this laptop.

use halma_api::shell::Picked;
use halma_api::{
    AdoptModel, Download, DraftAll, FillLanguage, GetModels, MEMORY, Model, RemoveModel, SaveModel, SetModelPrefix,
    SetModelTag,
};
use halma_text::Profile;
use leptos::prelude::*;

use super::add_model::{DownloadDialog, TagChoice, choose_checkpoint, choose_saved_model};
use super::endpoint::{endpoint_form, prompt_preview};
use super::replay::Replay;
use crate::bridge::{Outcome, ask, pick, send};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Glyph, IconButton, Page, ask_for_text, confirm};
use crate::words::{file_size, language_name};

#[component]
pub fn ModelsScreen() -> impl IntoView {
    let changed = Trigger::new();
    // A model may be added by a job that began before this screen was last opened.
    let running = Memo::new(|_| app().jobs.read().len());
    let models = fetched(move || {
        changed.track();
        running.track();
        app().dialog.track();
        ask(GetModels)
    });
    let models = Memo::new(move |_| models.get());
    let installed = move || {
        models
            .get()
            .into_iter()
            .flat_map(|models| models.installed)
            .map(|model| installed(model, changed))
            .collect_view()
    };
    let catalogue =
        move || models.get().into_iter().flat_map(|models| models.catalogue).map(downloadable).collect_view();
    let fillable = || {
        let others = app().about(|project| project.model.as_ref().map(|_| project.others.clone()));
        others.into_iter().flatten().map(fill_button).collect_view()
    };
    let missing = || {
        let model = app().about(|project| project.model.clone()).filter(|model| !model.installed)?;
        Some(view! { <p class="remark">{t!("ui-model-missing", name = model.name)}</p> })
    };
    view! {
        <Page title=t!("ui-models") about=t!("ui-models-about")>
            <Card title=t!("ui-drafter")>
                {missing}
                <ul class="models">
                    <li class="line">
                        <div class="grow"><b>{t!("ui-memory")}</b><p class="note">{t!("ui-memory-about")}</p></div>
                        {adoption(MEMORY.to_owned())}
                    </li>
                    {installed}
                </ul>
                <div class="line">
                    <button on:click=|_| attempt(draft_all())>{t!("ui-draft-all")}</button>
                    <span class="grow note">{t!("ui-draft-all-about")}</span>
                    {fillable}
                </div>
                <p class="note">{move || models.get().map(|models| t!("models-device", device = models.device))}</p>
            </Card>
            <Replay />
            <Card title=t!("ui-add-model") about=t!("ui-add-model-about")>
                <ul class="models">
                    <li class="line">
                        <div class="grow">
                            <b>{t!("ui-from-folder")}</b><p class="note">{t!("ui-from-folder-about")}</p>
                        </div>
                        <button on:click=|_| attempt(choose_checkpoint())>{t!("ui-choose-folder")}</button>
                    </li>
                    <li class="line">
                        <div class="grow"><b>{t!("ui-from-stick")}</b><p class="note">{t!("ui-from-stick-about")}</p></div>
                        <button on:click=|_| attempt(choose_saved_model())>{t!("ui-choose-model-file")}</button>
                    </li>
                    {catalogue}
                    <li class="line">
                        <div class="grow"><b>{t!("ui-endpoint")}</b><p class="note">{t!("ui-endpoint-about")}</p></div>
                        <button on:click=|_| app().show(|| endpoint_form(None))>{t!("ui-set-up")}</button>
                    </li>
                </ul>
            </Card>
        </Page>
    }
}

fn adoption(name: String) -> impl IntoView {
    move || {
        if app().about(|project| project.model.as_ref().map_or(MEMORY, |model| &model.name) == name) {
            return view! { <span class="badge good">{t!("ui-in-use")}</span> }.into_any();
        }
        let request = AdoptModel { name: name.clone() };
        let adopt = move |_| {
            let reply = app().job(request.clone());
            attempt(async move { reply.await.map(|project| app().project.set(Some(project))) });
        };
        view! { <button on:click=adopt>{t!("ui-use-model")}</button> }.into_any()
    }
}

fn installed(model: Model, changed: Trigger) -> impl IntoView {
    let tag_choice = |language: Profile| {
        let (name, code) = (model.name.clone(), language.code.clone());
        let chosen = model.chosen_tags.get(&code).cloned();
        let choose = move |tag| {
            let reply = send(SetModelTag { name: name.clone(), language: code.clone(), tag });
            attempt(async move { reply.await.map(|_| changed.notify()) });
        };
        view! { <TagChoice language tags=model.tags.clone() chosen choose /> }
    };
    let languages = app().about_untracked(|project| vec![project.source.clone(), project.target.clone()]);
    let tags = languages.into_iter().filter(|_| !model.tags.is_empty()).map(tag_choice).collect_view();
    let about = model.endpoint.as_ref().map_or(file_size(model.bytes), |endpoint| endpoint.url.clone());
    let name = model.name.clone();
    let remove = move |_| {
        let request = RemoveModel { name: name.clone() };
        confirm(t!("ui-remove"), t!("ui-remove-question", name = &name), move || {
            let reply = send(request.clone());
            async move { reply.await.and(app().refresh_project().await) }
        });
    };
    view! {
        <li class="line model">
            <div class="grow"><b>{model.name.clone()}</b><p class="note">{about}</p></div>
            {tags}
            {own_actions(model.clone())}
            <IconButton glyph=Glyph::TRASH label=t!("ui-remove") on:click=remove />
            {adoption(model.name)}
        </li>
    }
}

/// Those that only its kind of model has.
fn own_actions(model: Model) -> AnyView {
    let (is_prompted, prefix, model) = (model.endpoint.is_some(), model.prefix.clone(), StoredValue::new(model));
    if is_prompted {
        let show = move |dialog: fn(Model) -> AnyView| {
            let model = model.get_value();
            app().show(move || dialog(model.clone()));
        };
        return view! {
            <button on:click=move |_| show(|model| prompt_preview(model.name))>{t!("ui-preview-prompt")}</button>
            <IconButton glyph=Glyph::PEN label=t!("ui-edit") on:click=move |_| show(|model| endpoint_form(Some(model))) />
        }
        .into_any();
    }
    let prefix = prefix.map(|prefix| {
        let edit = move |_| {
            let name = model.get_value().name;
            ask_for_text(t!("ui-prefix"), t!("ui-prefix-about"), prefix.clone(), 1, move |prefix| {
                let reply = send(SetModelPrefix { name: name.clone(), prefix });
                async move { reply.await.map(drop) }
            });
        };
        view! { <button on:click=edit>{t!("ui-prefix")}</button> }
    });
    let save = move |_| {
        let name = model.get_value().name;
        attempt(async move {
            let path = pick(t!("ui-save-model"), Picked::NewFile(format!("{name}.model")), &["model"]).await?;
            ask(SaveModel { name: name.clone(), path })
                .await
                .map(|()| app().notices.tell(t!("ui-model-saved", name = name)))
        });
    };
    view! { {prefix} <IconButton glyph=Glyph::FORWARD label=t!("ui-save-model") on:click=save /> }.into_any()
}

fn downloadable(download: Download) -> impl IntoView {
    let (title, size) = (download.title.clone(), file_size(download.bytes));
    let offer = move |_| {
        let download = download.clone();
        app().show(move || view! { <DownloadDialog download=download.clone() /> });
    };
    view! {
        <li class="line">
            <div class="grow"><b>{title}</b><p class="note">{size}" · "{t!("ui-stock-model")}</p></div>
            <button on:click=offer>{t!("ui-download")}</button>
        </li>
    }
}

fn fill_button(language: Profile) -> impl IntoView {
    let label = t!("ui-fill-language", language = language_name(&language));
    let fill = move |_| {
        let reply = app().job(FillLanguage { language: language.code.clone(), model: None });
        attempt(async move { reply.await.map(|rows| app().notices.tell(t!("ui-filled", count = rows.len()))) });
    };
    view! { <button on:click=fill>{label}</button> }
}

pub async fn draft_all() -> Outcome {
    let report = app().job(DraftAll { model: None }).await?;
    app().notices.tell(t!(
        "ui-drafted",
        drafted = report.drafted,
        doubtful = report.doubtful,
        undrafted = report.undrafted
    ));
    Ok(())
}
