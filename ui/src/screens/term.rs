//! Adding or changing one glossary term.

use halma_api::{GetRenderings, RemoveTerm, SaveTerm};
use halma_text::{Term, folded};
use leptos::prelude::*;

use crate::bridge::{ask, send};
use crate::state::{app, fetched};
use crate::widgets::{Field, Form, Tick, entries};

/// A term that the glossary already has is opened as it stands there, with any new rendering added.
pub fn edit_term(offered: Term) {
    let known = app()
        .checker
        .read_untracked()
        .setup()
        .terms
        .iter()
        .find(|term| folded(&term.source) == folded(&offered.source))
        .cloned();
    let is_known = known.is_some();
    let mut term = known.unwrap_or(offered.clone());
    term.preferred
        .extend(offered.preferred.into_iter().filter(|word| !term.preferred.contains(word)).collect::<Vec<_>>());
    app().show(move || view! { <TermDialog term=term.clone() is_known /> });
}

#[component]
fn TermDialog(term: Term, is_known: bool) -> impl IntoView {
    let [preferred, forbidden, forms] =
        [&term.preferred, &term.forbidden, &term.forms].map(|list| RwSignal::new(list.join(", ")));
    let (source, note, is_name) =
        (RwSignal::new(term.source.clone()), RwSignal::new(term.note), RwSignal::new(term.is_name));
    let submit = move || {
        let [preferred, forbidden, forms] = [preferred, forbidden, forms].map(|list| entries(&list.read_untracked()));
        let (source, note, is_name) =
            (source.get_untracked().trim().to_owned(), note.get_untracked(), is_name.get_untracked());
        let renamed_from = Some(term.source.clone()).filter(|old| is_known && folded(old) != folded(&source));
        async move {
            send(SaveTerm(Term { source, preferred, forbidden, forms, is_name, unchecked: false, note })).await?;
            match renamed_from {
                Some(source) => send(RemoveTerm { source }).await,
                None => Ok(()),
            }
        }
    };
    let renderings = fetched(move || ask(GetRenderings { source: source.get() }));
    let offers = move || {
        let chosen = entries(&preferred.read());
        let others = renderings.get().unwrap_or_default().into_iter().filter(|word| !chosen.contains(word));
        let offer = |word: String| {
            let with_it = [&chosen[..], std::slice::from_ref(&word)].concat().join(", ");
            view! {
                <button type="button" class="word" on:click=move |_| preferred.set(with_it.clone())>{word}</button>
            }
        };
        let offers: Vec<_> = others.take(5).map(offer).collect();
        (!offers.is_empty()).then(
            || view! { <div class="line wrap"><span class="note">{t!("ui-team-has-written")}</span>{offers}</div> },
        )
    };
    view! {
        <Form title=t!(if is_known { "ui-edit-term" } else { "ui-add-term" }) action=t!("ui-save") submit>
            <div class="line">
                <Field label=t!("ui-term") name="source" value=source required=true />
                <Field label=t!("ui-preferred") name="preferred" value=preferred />
            </div>
            {offers}
            <div class="line">
                <Field label=t!("ui-forms") name="forms" value=forms />
                <Field label=t!("ui-forbidden") name="forbidden" value=forbidden />
            </div>
            <p class="note">{t!("ui-use-commas")}</p>
            <Field label=t!("ui-note") name="note" value=note />
            <Tick label=t!("ui-is-name") value=is_name />
        </Form>
    }
}

#[component]
pub fn TermBadges(is_name: bool, unchecked: bool) -> impl IntoView {
    view! {
        {is_name.then(|| view! { <span class="badge">{t!("ui-name")}</span> })}
        {unchecked.then(|| view! { <span class="badge" title=t!("ui-unchecked-about")>{t!("ui-unchecked")}</span> })}
    }
}
