//! The team's spelling lexicon.

use halma_api::{ExportContent, ImportAs, RemoveSpelling, SaveSpelling};
use halma_text::{Spelling, folded};
use leptos::prelude::*;

use crate::bridge::send;
use crate::screens::export::export_words;
use crate::screens::glossary::MOST_LISTED;
use crate::screens::import::choose_files;
use crate::state::{app, attempt};
use crate::widgets::{Card, Field, Glyph, IconButton, entries};

#[component]
pub fn Spellings() -> impl IntoView {
    let (preferred, variants) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let save = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let spelling = Spelling {
            preferred: preferred.get_untracked().trim().to_owned(),
            variants: entries(&variants.read_untracked()),
        };
        let reply = send(SaveSpelling(spelling));
        attempt(async move { reply.await.map(|()| [preferred, variants].map(|field| field.try_set(String::new()))) });
    };
    // The first box searches too, which shows her an entry before she would replace it.
    let found = Memo::new(move |_| {
        let (checker, needle) = (app().checker.get(), folded(&preferred.read()));
        let found: Vec<_> =
            checker.setup().spellings.iter().filter(|entry| folded(&entry.preferred).contains(&needle)).collect();
        (found.len(), found.into_iter().take(MOST_LISTED).cloned().collect::<Vec<_>>())
    });
    let line = move |entry: Spelling| {
        let (word, others) = (entry.preferred.clone(), entry.variants.join(", "));
        let request = RemoveSpelling { preferred: word.clone() };
        let edit = move |_| {
            variants.set(entry.variants.join(", "));
            preferred.set(entry.preferred.clone());
        };
        view! {
            <tr>
                <td class="text small">{word}</td>
                <td class="text small quiet">{others}</td>
                <td class="actions">
                    <IconButton glyph=Glyph::PEN label=t!("ui-edit") on:click=edit />
                    <IconButton
                        glyph=Glyph::TRASH
                        label=t!("ui-remove")
                        on:click=move |_| attempt(send(request.clone()))
                    />
                </td>
            </tr>
        }
    };
    view! {
        <Card>
            <p class="quiet">{t!("ui-spellings-about")}</p>
            <form class="line bottom" on:submit=save>
                <Field label=t!("ui-right-spelling") name="preferred" value=preferred required=true />
                <Field label=t!("ui-other-spellings") name="variants" value=variants />
                <button class="primary">{t!("ui-save")}</button>
            </form>
            <table><tbody>{move || found.get().1.into_iter().map(line).collect_view()}</tbody></table>
            <p class="note" hidden=move || found.read().0 <= MOST_LISTED>
                {move || t!("ui-showing", shown = MOST_LISTED, total = found.read().0)}
            </p>
            <div class="line">
                <button on:click=|_| choose_files(Some(ImportAs::Lexicon))>{t!("ui-import")}</button>
                <button on:click=|_| export_words(ExportContent::Lexicon)>{t!("ui-export")}</button>
            </div>
        </Card>
    }
}
