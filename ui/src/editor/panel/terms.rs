//! The glossary's terms in this source, and those that the confirmed pairs suggest.

use halma_api::{ProposeTerms, ProposedTerm};
use halma_text::Term;
use leptos::prelude::*;

use crate::bridge::ask;
use crate::editor::editor;
use crate::screens::{TermBadges, edit_term};
use crate::state::{app, fetched};
use crate::widgets::{Glyph, IconButton};

#[component]
pub fn Terms() -> impl IntoView {
    let source = editor().watch(|row| row.source.clone());
    let terms = Memo::new(move |_| {
        let (checker, mut terms) = (app().checker.get(), Vec::new());
        for (_, term) in checker.terms_in(&source.read()) {
            if !terms.contains(term) {
                terms.push(term.clone());
            }
        }
        // What the team has agreed comes before what a model wrote.
        terms.sort_by_key(|term: &Term| term.unchecked);
        terms
    });
    let blind = editor().watch(|row| row.blind);
    let proposed = fetched(move || {
        terms.track();
        ask(ProposeTerms { within: Some(source.get()), limit: if blind.get() { 0 } else { 4 } })
    });
    let proposed = Memo::new(move |_| proposed.get().unwrap_or_default());
    let proposal = |ProposedTerm { term, .. }| entry(term, Glyph::PLUS, "ui-add-term");
    view! {
        <section class="terms">
            <h3>{t!("ui-glossary")}</h3>
            <ul>{move || terms.get().into_iter().map(|term| entry(term, Glyph::PEN, "ui-edit")).collect_view()}</ul>
            <p class="note" hidden=move || !terms.read().is_empty()>{t!("ui-no-terms")}</p>
        </section>
        <section class="proposals" hidden=move || proposed.read().is_empty()>
            <h3>{t!("ui-proposed-terms")}</h3>
            <ul>{move || proposed.get().into_iter().map(proposal).collect_view()}</ul>
        </section>
    }
}

fn entry(term: Term, glyph: Glyph, action: &str) -> impl IntoView + use<> {
    let rendering = |word: String| {
        let typed = word.clone();
        view! { <button class="word" title=t!("ui-insert") on:click=move |_| editor().insert(&typed)>{word}</button> }
    };
    let forbidden = |word| view! { <del title=t!("ui-forbidden")>{word}</del> };
    let edited = term.clone();
    view! {
        <li class="line">
            <div class="line wrap grow text small">
                <span>{term.source.clone()}</span>
                {term.preferred.clone().into_iter().map(rendering).collect_view()}
                {term.forbidden.clone().into_iter().map(forbidden).collect_view()}
                <TermBadges is_name=term.is_name unchecked=term.unchecked />
                <span class="note">{term.note}</span>
            </div>
            <IconButton glyph label=t!(action) on:click=move |_| edit_term(edited.clone()) />
        </li>
    }
}
