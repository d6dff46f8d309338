//! What must be right before the corpus goes out: licences, credits, and columns that a model filled.

use halma_api::{AcceptColumn, Document, ExportRound, SampleColumn, SampledRow, SaveDocument, SaveOther};
use halma_text::Profile;
use leptos::prelude::*;

use super::training::export_round;
use crate::bridge::{ask, send};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Field, Form, Glyph, Headings, IconButton, Input, Tick};
use crate::words::{language_name, say};

#[component]
pub fn Publishing() -> impl IntoView {
    let names = RwSignal::new(false);
    let publish = move |_| {
        attempt(export_round(ExportRound { publish: true, names: names.get_untracked(), ..ExportRound::default() }))
    };
    let documents = || app().about(|project| project.documents.clone()).into_iter().map(document_line).collect_view();
    view! {
        <Card title=t!("ui-publish") about=t!("ui-publish-about")>
            <div class="line">
                <button class="primary" on:click=publish>{t!("ui-publish-corpus")}</button>
                <Tick label=t!("ui-with-names") value=names />
            </div>
            <table class="documents">
                <Headings titles=["ui-name", "ui-origin", "ui-licence", "ui-credit"] />
                <tbody>{documents}</tbody>
            </table>
        </Card>
        {app().about_untracked(|project| project.others.clone()).into_iter().map(machine_column).collect_view()}
    }
}

fn document_line(document: Document) -> AnyView {
    let Document { name, origin, licence, credit, .. } = document.clone();
    let edit = move |_| {
        let document = document.clone();
        app().show(move || document_form(document.clone()));
    };
    let missing = licence.is_empty().then(|| view! { <span class="badge warning">{t!("ui-none")}</span> });
    view! {
        <tr>
            <td>{name}</td><td>{origin}</td><td>{licence}{missing}</td><td>{credit}</td>
            <td class="actions"><IconButton glyph=Glyph::PEN label=t!("ui-edit") on:click=edit /></td>
        </tr>
    }
    .into_any()
}

fn document_form(Document { uid, name, origin, licence, credit }: Document) -> AnyView {
    let fields = [origin, licence, credit].map(RwSignal::new);
    let submit = move || {
        let [origin, licence, credit] = fields.map(|field| field.get_untracked());
        send(SaveDocument(Document { uid, name: String::new(), origin, licence, credit }))
    };
    view! {
        <Form title=name action=t!("ui-save") submit>
            <Field label=t!("ui-origin") name="origin" value=fields[0] />
            <Field label=t!("ui-licence") name="licence" value=fields[1] latin=true />
            <Field label=t!("ui-credit") name="credit" value=fields[2] />
        </Form>
    }
    .into_any()
}

/// Shows one unreviewed row of the sample at a time, and nothing if no model has filled the column.
fn machine_column(language: Profile) -> AnyView {
    let (code, changed) = (StoredValue::new(language.code.clone()), Trigger::new());
    let sample = fetched(move || {
        changed.track();
        ask(SampleColumn { language: code.get_value() })
    });
    let review = move |SampledRow { uid, source, machine, .. }| {
        let text = RwSignal::new(machine);
        let confirm = move |event: web_sys::SubmitEvent| {
            event.prevent_default();
            let reply = send(SaveOther { uid, language: code.get_value(), text: text.get_untracked() });
            attempt(async move { reply.await.map(|_| changed.notify()) });
        };
        view! {
            <form class="stack" on:submit=confirm>
                <p class="text small">{source}</p>
                <Input value=text lines=2 attr:class="text small" attr:name="sampled" attr:aria-label=t!("ui-review") />
                <div><button class="primary">{t!("ui-confirm-sampled")}</button></div>
            </form>
        }
    };
    let title = t!("ui-machine-column", language = language_name(&language));
    let card = move || {
        let sample = sample.get().filter(|its| !its.rows.is_empty())?;
        let (summary, accepted) = (say(&sample.summary()), !sample.is_accepted);
        let waiting = sample.rows.into_iter().find(|row| row.reviewed.is_none());
        let (is_blocked, waiting) = (accepted && waiting.is_some(), waiting.map(review));
        let decide = move |_| {
            let reply = send(AcceptColumn { language: code.get_value(), accepted });
            attempt(async move { reply.await.map(|()| changed.notify()) });
        };
        Some(view! {
            <Card title=title.clone() about=t!("ui-machine-column-about")>
                {waiting}
                <div class="line">
                    <span class="grow">{summary}</span>
                    <button disabled=is_blocked on:click=decide>{t!(if accepted { "ui-accept-column" } else { "ui-withdraw-column" })}</button>
                </div>
            </Card>
        })
    };
    card.into_any()
}
