//! Two people wrote different texts for the open row, and someone must choose.

use halma_api::{Conflict, Resolve};
use leptos::prelude::*;

use super::editor;
use crate::bridge::Outcome;
use crate::state::{app, attempt};
use crate::widgets::{Diff, ask_for_text};

#[component]
pub fn ConflictView() -> impl IntoView {
    let conflict = editor().detail(|details| details.conflict.clone());
    move || {
        let Conflict { language, ancestor, versions, combined } = conflict.get()?;
        let start = combined.clone().or(versions.first().map(|version| version.text.clone())).unwrap_or_default();
        let write = move |_| ask_for_text(t!("ui-write-another"), t!("ui-text"), start.clone(), 4, resolve);
        let base = ancestor.or(versions.first().map(|version| version.text.clone())).unwrap_or_default();
        let offers = versions.into_iter().map(|version| (crate::words::say(&version.byline()), version.text));
        let offers = offers.chain(combined.map(|text| (t!("ui-both-changes"), text))).map(|(who, text)| {
            let chosen = text.clone();
            view! {
                <li class="changes">
                    <span class="note">{who}</span>
                    <p class="text small grow"><Diff old=base.clone() new=text /></p>
                    <button class="small" on:click=move |_| attempt(resolve(chosen.clone()))>
                        {t!("ui-take-this")}
                    </button>
                </li>
            }
        });
        let in_source = app().about_untracked(|project| project.source.code == language);
        Some(view! {
            <section class="conflict">
                <div class="line">
                    <h3 class="grow">{t!(if in_source { "ui-conflict-in-source" } else { "ui-conflict" })}</h3>
                    <button class="small" on:click=write>{t!("ui-write-another")}</button>
                </div>
                <ul>{offers.collect_view()}</ul>
            </section>
        })
    }
}

async fn resolve(text: String) -> Outcome {
    let Some(uid) = editor().uid() else { return Ok(()) };
    editor().change(Resolve { uid, text }).await.map(|row| editor().show_changed(row))
}
