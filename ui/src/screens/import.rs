//! Bringing files in.

use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{IMPORT_EXTENSIONS, Import, ImportAs, ImportReport};
use leptos::prelude::*;

use crate::bridge::pick_all;
use crate::state::{app, attempt};
use crate::widgets::{Choice, Dialog, Field, Form};
use crate::words::{file_name, say};

pub fn choose_files_to_import() {
    choose_files(None);
}

pub fn choose_files(import_as: Option<ImportAs>) {
    attempt(async move {
        let paths = pick_all(t!("ui-import"), Picked::Files, IMPORT_EXTENSIONS).await?;
        if !paths.is_empty() {
            app().show(move || view! { <ImportDialog paths=paths.clone() import_as /> });
        }
        Ok(())
    });
}

#[component]
fn ImportDialog(paths: Vec<PathBuf>, import_as: Option<ImportAs>) -> impl IntoView {
    let names = paths.iter().map(|path| file_name(path)).collect::<Vec<_>>().join(", ");
    let import_as = RwSignal::new(import_as);
    let [domain, origin, licence, credit] = [(); 4].map(|()| RwSignal::new(String::new()));
    let kinds = vec![
        (None, t!("ui-import-detect")),
        (Some(ImportAs::Source), t!("ui-import-source")),
        (Some(ImportAs::Pairs), t!("ui-import-pairs")),
        (Some(ImportAs::Glossary), t!("ui-glossary")),
    ];
    let submit = move || {
        let [domain, origin, licence, credit] =
            [domain, origin, licence, credit].map(|field| field.get_untracked().trim().to_owned());
        let domain = Some(domain).filter(|domain| !domain.is_empty());
        let request =
            Import { paths: paths.clone(), import_as: import_as.get_untracked(), domain, origin, licence, credit };
        async move { app().job(request).await.map(report) }
    };
    view! {
        <Form title=t!("ui-import") action=t!("ui-import") submit>
            <p class="files">{names}</p>
            <Choice
                label=t!("ui-import-as")
                name="as"
                options=kinds
                value=import_as
                choose=move |kind| import_as.set(kind)
            />
            <div class="stack" hidden=move || import_as.get() == Some(ImportAs::Glossary)>
                <div class="line">
                    <Field label=t!("ui-domain") name="domain" value=domain />
                    <Field label=t!("ui-origin") name="origin" value=origin />
                </div>
                <div class="line">
                    <Field label=t!("ui-licence") name="licence" value=licence />
                    <Field label=t!("ui-credit") name="credit" value=credit />
                </div>
                <p class="note">{t!("ui-import-about")}</p>
            </div>
        </Form>
    }
}

fn report(files: Vec<ImportReport>) {
    if files.iter().all(|file| file.notes.is_empty() && file.updated + file.repeated + file.skipped == 0) {
        return app().notices.tell(t!("ui-imported", count = files.iter().map(|file| file.added).sum::<u32>()));
    }
    let file = |file: &ImportReport| {
        let counts = t!(
            "ui-import-counts",
            added = file.added,
            updated = file.updated,
            repeated = file.repeated,
            skipped = file.skipped
        );
        let notes = file.notes.iter().map(|note| view! { <li class="note">{say(note)}</li> }).collect_view();
        view! { <section><b>{file.file.clone()}</b><p>{counts}</p><ul>{notes}</ul></section> }
    };
    app().show(move || {
        let files = files.iter().map(file).collect_view();
        view! { <Dialog title=t!("ui-import-report")><div class="stack scrolls">{files}</div></Dialog> }
    });
}
