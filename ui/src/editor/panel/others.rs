//! The row in the project's other languages.

use halma_api::{OtherText, SaveOther, Status};
use halma_text::Profile;
use leptos::prelude::*;

use crate::editor::editor;
use crate::state::app;
use crate::widgets::{Glyph, IconButton, ask_for_text};
use crate::words::{language_name, language_tag};

#[component]
pub fn OtherLanguages() -> impl IntoView {
    app().about_untracked(|project| project.others.clone()).into_iter().map(language).collect_view()
}

fn language(profile: Profile) -> impl IntoView {
    let (editor, name, code) =
        (editor(), StoredValue::new(language_name(&profile)), StoredValue::new(profile.code.clone()));
    let text = Memo::new(move |_| {
        let (details, row, code) = (editor.details.read(), editor.row.read(), code.get_value());
        let any = details.iter().flat_map(|details| &details.others).find(|other| other.language == code);
        any.map(|other| &other.text).or(row.as_ref().and_then(|row| row.others.get(&code))).cloned().unwrap_or_default()
    });
    let is_draft = move || {
        let is_it = |other: &OtherText| other.language == *code.read_value() && other.status == Status::Drafted;
        editor.details.read().iter().flat_map(|details| &details.others).any(is_it)
    };
    let edit = move |_| {
        let (Some(uid), language) = (editor.uid(), code.get_value()) else { return };
        ask_for_text(name.get_value(), t!("ui-text"), text.get_untracked(), 4, move |text| {
            let request = SaveOther { uid, language: language.clone(), text };
            async move { editor.change(request).await.map(|row| editor.show_changed(row)) }
        });
    };
    view! {
        <section class="other-language">
            <div class="line">
                <h3 class="grow">{name.get_value()}</h3>
                <IconButton glyph=Glyph::PEN label=t!("ui-edit") on:click=edit />
            </div>
            <p class="text small" lang=language_tag(&profile)>{text}</p>
            <p class="note" hidden=move || !is_draft()>{t!("ui-other-is-draft")}</p>
        </section>
    }
}
