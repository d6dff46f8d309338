//! Adding a model, from a folder or by download.

use std::collections::BTreeMap;
use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{AddModel, Download, InspectCheckpoint};
use halma_text::Profile;
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, pick};
use crate::state::app;
use crate::widgets::{Choice, Field, Form, PathField, Tick};
use crate::words::{file_name, file_size, language_name};

pub async fn choose_checkpoint() -> Outcome {
    let folder = pick(t!("ui-choose-folder"), Picked::Folder, &[]).await?;
    let tags = ask(InspectCheckpoint { folder: folder.clone() }).await?;
    app().show(move || view! { <FolderDialog folder=folder.clone() tags=tags.clone() /> });
    Ok(())
}

pub async fn choose_saved_model() -> Outcome {
    let path = pick(t!("ui-choose-model-file"), Picked::File, &["model"]).await?;
    let name = file_name(&path).trim_end_matches(".model").to_owned();
    add(AddModel { from: path.display().to_string(), name, adapter: None, chosen_tags: BTreeMap::new() }).await
}

#[component]
fn FolderDialog(folder: PathBuf, tags: Vec<String>) -> impl IntoView {
    let (name, adapter) = (RwSignal::new(file_name(&folder)), RwSignal::new(None));
    let chosen_tags = StoredValue::new(BTreeMap::new());
    let tag_choice = |language: Profile| {
        let code = language.code.clone();
        let choose = move |tag: Option<String>| match tag {
            Some(tag) => drop(chosen_tags.write_value().insert(code.clone(), tag)),
            None => drop(chosen_tags.write_value().remove(&code)),
        };
        view! { <TagChoice language tags=tags.clone() chosen=None choose /> }
    };
    let languages = app().about_untracked(|project| vec![project.source.clone(), project.target.clone()]);
    let choices = languages.into_iter().filter(|_| !tags.is_empty()).map(tag_choice).collect_view();
    let about = t!(if tags.is_empty() { "ui-prefix-later" } else { "ui-tags-about" });
    let submit = move || {
        let (from, name) = (folder.display().to_string(), name.get_untracked().trim().to_owned());
        add(AddModel { from, name, adapter: adapter.get_untracked(), chosen_tags: chosen_tags.get_value() })
    };
    view! {
        <Form title=t!("ui-add-model") action=t!("ui-add") submit>
            <Field label=t!("ui-name") name="name" value=name latin=true required=true />
            <PathField label="ui-adapter" value=adapter />
            <div class="line">{choices}</div>
            <p class="note">{about}</p>
        </Form>
    }
}

/// Which of a model's tags stands for a language. `None` is the language's own.
#[component]
pub fn TagChoice(
    language: Profile,
    tags: Vec<String>,
    chosen: Option<String>,
    choose: impl Fn(Option<String>) + 'static,
) -> impl IntoView {
    let own = language.tag();
    let default = if tags.contains(&own) { own.clone() } else { t!("ui-tag-missing", tag = &own) };
    let others = tags.into_iter().filter(|tag| *tag != own).map(|tag| (Some(tag.clone()), tag));
    let options: Vec<_> = [(None, default)].into_iter().chain(others).collect();
    view! {
        <Choice
            label=t!("ui-tag-for", language = language_name(&language))
            name="tag"
            options
            value=Signal::stored(chosen)
            choose
        />
    }
}

#[component]
pub fn DownloadDialog(download: Download) -> impl IntoView {
    let Download { id, name, title, licence, licence_url, bytes } = download;
    let submit =
        move || add(AddModel { from: id.clone(), name: name.clone(), adapter: None, chosen_tags: BTreeMap::new() });
    view! {
        <Form title action=t!("ui-download") submit>
            <section class="licence">
                <h3>{t!("ui-licence")}</h3>
                <p>{licence}</p>
                <p class="note">{licence_url}</p>
            </section>
            <p>{t!("ui-download-about", size = file_size(bytes))}</p>
            <Tick label=t!("ui-accept-licence") value=RwSignal::new(false) required=true />
        </Form>
    }
}

async fn add(request: AddModel) -> Outcome {
    let model = ask(request).await?;
    app().notices.tell(t!("ui-model-added", name = model.name));
    Ok(())
}
