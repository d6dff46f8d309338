//! The corpus: what has come in, and what goes out.

use halma_api::shell::Picked;
use halma_api::{Document, EXPORT_EXTENSIONS, Export, ExportRound, Filter};
use leptos::prelude::*;

use super::{EDITOR, choose_files_to_import};
use crate::bridge::{Outcome, pick};
use crate::editor::editor;
use crate::state::{app, attempt};
use crate::widgets::{Card, Headings, Page};

#[component]
pub fn Texts() -> impl IntoView {
    let documents = Memo::new(|_| app().about(|project| project.documents.clone()));
    let format = |extension: &'static &'static str| {
        view! {
            <button on:click=|_| attempt(export(extension))>
                {t!("ui-export-as", format = extension.to_uppercase())}
            </button>
        }
    };
    view! {
        <Page title=t!("ui-texts") about=t!("ui-texts-about")>
            <div class="cards">
                <Card title=t!("ui-import") about=t!("ui-import-formats")>
                    <div>
                        <button class="primary" on:click=|_| choose_files_to_import()>{t!("ui-choose-files")}</button>
                    </div>
                </Card>
                <Card title=t!("ui-export") about=t!("ui-export-about")>
                    <div class="line wrap">{EXPORT_EXTENSIONS.iter().map(format).collect_view()}</div>
                </Card>
                <Card title=t!("ui-round") about=t!("ui-round-about")>
                    <div><button on:click=|_| attempt(export_round())>{t!("ui-export-round")}</button></div>
                </Card>
            </div>
            <Card title=t!("ui-documents") attr:hidden=move || documents.read().is_empty()>
                <table>
                    <Headings titles=["ui-name", "ui-origin", "ui-licence", "ui-credit"] />
                    <tbody>{move || documents.get().into_iter().map(document_line).collect_view()}</tbody>
                </table>
            </Card>
        </Page>
    }
}

fn document_line(Document { uid, name, origin, licence, credit }: Document) -> impl IntoView {
    let list = move |_| {
        app().screen.set(EDITOR);
        editor().apply_filter(Filter { document: Some(uid), ..Filter::default() });
    };
    view! {
        <tr>
            <td>{name}</td><td>{origin}</td><td>{licence}</td><td>{credit}</td>
            <td class="actions"><button class="small" on:click=list>{t!("ui-show-rows")}</button></td>
        </tr>
    }
}

async fn export(extension: &str) -> Outcome {
    let name = app().about_untracked(|project| format!("{}.{extension}", project.name));
    let path = pick(t!("ui-export"), Picked::NewFile(name), &[extension]).await?;
    let report = app().job(Export { path }).await?;
    app().notices.tell(t!("ui-exported", rows = report.rows, untranslated = report.untranslated));
    Ok(())
}

async fn export_round() -> Outcome {
    let folder = pick(t!("ui-export-round"), Picked::Folder, &[]).await?;
    let round = app().job(ExportRound { folder }).await?;
    app().notices.tell(t!(
        "ui-round-exported",
        number = round.number,
        train = round.train,
        dev = round.dev,
        test = round.test
    ));
    Ok(())
}
