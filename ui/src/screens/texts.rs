//! The corpus: what has come in, and what goes out.

use halma_api::{Document, DocumentSummary, EXPORT_EXTENSIONS, Filter, GetTexts, PastImport, UndoImport};
use leptos::prelude::*;

use super::export::{export_rows, export_translated};
use super::import::offer_conversion;
use super::{EDITOR, choose_files_to_import};
use crate::bridge::ask;
use crate::editor::editor;
use crate::state::{app, fetched};
use crate::widgets::{Card, Headings, Page, confirm};

#[component]
pub fn Texts() -> impl IntoView {
    let texts = fetched(|| {
        app().project.track();
        ask(GetTexts)
    });
    let texts = Memo::new(move |_| texts.get().unwrap_or_default());
    let format = |extension: &'static &'static str| {
        view! {
            <button on:click=|_| export_rows(extension)>
                {t!("ui-export-as", format = extension.to_uppercase().replace("XLF", "XLIFF"))}
            </button>
        }
    };
    view! {
        <Page title=t!("ui-texts") about=t!("ui-texts-about")>
            <div class="cards">
                <Card title=t!("ui-import") about=t!("ui-import-formats")>
                    <div class="line wrap">
                        <button class="primary" on:click=|_| choose_files_to_import()>{t!("ui-choose-files")}</button>
                        <button on:click=|_| offer_conversion(None)>{t!("ui-kruti-dev")}</button>
                    </div>
                </Card>
                <Card title=t!("ui-export") about=t!("ui-export-about")>
                    <div class="line wrap">{EXPORT_EXTENSIONS.iter().map(format).collect_view()}</div>
                </Card>
            </div>
            <Card title=t!("ui-documents") attr:hidden=move || texts.read().documents.is_empty()>
                <table class="documents">
                    <Headings titles=["ui-name", "ui-rows-confirmed", "ui-origin", "ui-licence", "ui-credit"] />
                    <tbody>{move || texts.get().documents.into_iter().map(document_line).collect_view()}</tbody>
                </table>
            </Card>
            <Card title=t!("ui-imports") attr:hidden=move || texts.read().imports.is_empty()>
                <table class="imports">
                    <tbody>{move || texts.get().imports.into_iter().map(import_line).collect_view()}</tbody>
                </table>
            </Card>
        </Page>
    }
}

fn document_line(DocumentSummary { document, rows, done, original }: DocumentSummary) -> impl IntoView {
    let Document { uid, name, origin, licence, credit } = document;
    let list = move |_| {
        app().screen.set(EDITOR);
        editor().apply_filter(Filter { document: Some(uid), ..Filter::default() });
    };
    let save = original.map(|original| {
        view! { <button class="small" on:click=move |_| export_translated(uid, &original)>{t!("ui-save-translated")}</button> }
    });
    view! {
        <tr>
            <td data-name=name.clone()>{name.clone()}</td>
            <td>{t!("ui-rows-of", done = done, rows = rows)}</td>
            <td>{origin}</td><td>{licence}</td><td>{credit}</td>
            <td class="actions">{save} " " <button class="small" on:click=list>{t!("ui-show-rows")}</button></td>
        </tr>
    }
}

fn import_line(PastImport { action, file, author, time, added, updated }: PastImport) -> impl IntoView {
    let question = t!("ui-undo-import-question", file = &file);
    let undo = move || async move {
        let undone = app().job(UndoImport(action)).await?;
        app().notices.tell(t!("import-undone", files = undone.files.join(", "), rows = undone.removed));
        Ok(())
    };
    view! {
        <tr>
            <td data-name=file.clone()>{file.clone()}</td>
            <td>{t!("ui-import-changes", added = added, updated = updated)}</td>
            <td class="quiet">{author}</td><td class="quiet">{time}</td>
            <td class="actions">
                <button class="small" on:click=move |_| confirm(t!("ui-undo-import"), question.clone(), undo)>
                    {t!("ui-undo-import")}
                </button>
            </td>
        </tr>
    }
}
