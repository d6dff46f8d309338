//! Bringing files in: a look at what they hold, the import, and its report.

mod conversion;
mod preview;

use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{IMPORT_EXTENSIONS, Import, ImportAs, ImportReport, OpenProject, PreviewImport, Revises};
use halma_text::Layout;
use leptos::prelude::*;

use crate::bridge::{ask, pick_all};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Choice, Dialog, Field, Form, Tick};
use crate::words::say;
pub use conversion::offer_conversion;
use preview::FileCard;

pub fn choose_files_to_import() {
    choose_files(None);
}

pub fn choose_files(import_as: Option<ImportAs>) {
    attempt(async move {
        pick_all(t!("ui-import"), Picked::Files, IMPORT_EXTENSIONS).await.map(|paths| offer_import(paths, import_as))
    });
}

pub fn take_dropped(paths: Vec<PathBuf>) {
    let is_working = app().about_untracked(|project| project.user.is_some());
    match &paths[..] {
        // It would replace what she is in the middle of.
        _ if app().dialog.read_untracked().1.is_some() => {}
        [path] if path.extension().is_some_and(|extension| extension == "halma") => {
            attempt(app().enter(OpenProject { path: path.clone() }))
        }
        _ if is_working && paths.iter().all(|path| path.extension().is_some_and(|extension| extension == "halma")) => {
            attempt(super::team::preview_merge(paths));
        }
        _ if is_working => offer_import(paths, None),
        _ => app().notices.tell(t!("ui-drop-needs-project")),
    }
}

fn offer_import(paths: Vec<PathBuf>, import_as: Option<ImportAs>) {
    if !paths.is_empty() {
        app().show(move || view! { <ImportDialog paths=paths.clone() import_as /> });
    }
}

#[component]
fn ImportDialog(paths: Vec<PathBuf>, import_as: Option<ImportAs>) -> impl IntoView {
    let is_text = |path: &PathBuf| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    let may_be_aligned = paths.iter().all(is_text);
    let (import_as, layouts) = (RwSignal::new(import_as), RwSignal::new(vec![Layout::default(); paths.len()]));
    let [aligned, is_separate] = [false; 2].map(RwSignal::new);
    let [domain, origin, licence, credit, edited_by] = [(); 5].map(|()| RwSignal::new(String::new()));
    let reading = Memo::new(move |_| Import {
        paths: paths.clone(),
        layouts: layouts.get(),
        import_as: import_as.get(),
        aligned: aligned.get(),
        revises: if is_separate.get() { Revises::Nothing } else { Revises::Likeliest },
        ..Import::default()
    });
    let previews = fetched(move || ask(PreviewImport(reading.get())));
    let any = move |has: fn(&halma_api::FilePreview) -> bool| previews.get().is_some_and(|files| files.iter().any(has));
    let is_words = move || matches!(import_as.get(), Some(ImportAs::Glossary | ImportAs::Lexicon));
    let kinds = vec![
        (None, t!("ui-import-detect")),
        (Some(ImportAs::Source), t!("ui-import-source")),
        (Some(ImportAs::Pairs), t!("ui-import-pairs")),
        (Some(ImportAs::Glossary), t!("ui-glossary")),
        (Some(ImportAs::Lexicon), t!("ui-spellings")),
    ];
    let submit = move || {
        let [domain, origin, licence, credit, edited_by] =
            [domain, origin, licence, credit, edited_by].map(|field| field.get_untracked().trim().to_owned());
        let [domain, edited_by] = [domain, edited_by].map(|text| Some(text).filter(|text| !text.is_empty()));
        let request = Import { domain, origin, licence, credit, edited_by, ..reading.get_untracked() };
        async move { app().job(request).await.map(report) }
    };
    let files = move || match previews.get() {
        Some(files) => files.into_iter().map(|file| view! { <FileCard file layouts /> }).collect_view().into_any(),
        None => view! { <p class="quiet">{t!("job-reading")} "…"</p> }.into_any(),
    };
    view! {
        <Form title=t!("ui-import") action=t!("ui-import") submit wide=true>
            <Choice
                label=t!("ui-import-as")
                name="as"
                options=kinds
                value=import_as
                choose=move |kind| import_as.set(kind)
            />
            <div class="stack scrolls previews">{files}</div>
            <Show when=move || may_be_aligned && !is_words()><Tick label=t!("ui-import-aligned") value=aligned /></Show>
            <Show when=move || is_separate.get() || any(|file| file.revises.is_some())>
                <Tick label=t!("ui-import-separate") value=is_separate />
            </Show>
            <div hidden=move || !any(|file| file.is_returned)>
                <Field label=t!("ui-import-edited-by") name="edited-by" value=edited_by />
            </div>
            <div class="stack" hidden=move || is_words() || any(|file| file.is_returned)>
                <div class="line">
                    <Field label=t!("ui-domain") name="domain" value=domain />
                    <Field label=t!("ui-origin") name="origin" value=origin />
                    <Field label=t!("ui-licence") name="licence" value=licence />
                    <Field label=t!("ui-credit") name="credit" value=credit />
                </div>
                <p class="note">{t!("ui-import-about")}</p>
            </div>
        </Form>
    }
}

fn report(files: Vec<ImportReport>) {
    if files
        .iter()
        .all(|file| file.notes.is_empty() && file.updated + file.repeated + file.skipped + file.legacy_rows == 0)
    {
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
        let document = file.document;
        let legacy = (file.legacy_rows > 0).then(|| view! {
            <div class="line">
                <p class="grow">{t!("ui-legacy-rows", rows = file.legacy_rows)}</p>
                <button class="primary" on:click=move |_| offer_conversion(document)>{t!("ui-convert-look")}</button>
            </div>
        });
        view! { <section><b>{file.file.clone()}</b><p>{counts}</p><ul>{notes}</ul>{legacy}</section> }
    };
    app().show(move || {
        let files = files.iter().map(file).collect_view();
        view! { <Dialog title=t!("ui-import-report")><div class="stack scrolls">{files}</div></Dialog> }
    });
}
