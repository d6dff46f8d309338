//! The whole glossary, and what the confirmed pairs suggest adding to it.

use halma_api::{ExportContent, ImportAs, ProposeTerms, ProposedTerm, RemoveTerm};
use halma_text::{Term, folded};
use leptos::prelude::*;

use super::export::export_words;
use super::import::choose_files;
use super::{TermBadges, edit_term};
use crate::bridge::{ask, send};
use crate::state::{app, fetched};
use crate::widgets::{Card, Glyph, Headings, IconButton, Input, Page, confirm};

/// A longer list is reached by searching.
pub const MOST_LISTED: usize = 100;

#[component]
pub fn Glossary() -> impl IntoView {
    let search = RwSignal::new(String::new());
    let found = Memo::new(move |_| {
        let (checker, needle) = (app().checker.get(), folded(&search.read()));
        let has_it =
            |term: &&Term| [&term.source].into_iter().chain(&term.preferred).any(|word| folded(word).contains(&needle));
        let terms: Vec<_> = checker.setup().terms.iter().filter(has_it).collect();
        (terms.len(), terms.into_iter().take(MOST_LISTED).cloned().collect::<Vec<_>>())
    });
    let proposed = fetched(|| {
        app().checker.track();
        ask(ProposeTerms { within: None, limit: 24 })
    });
    let proposed = Memo::new(move |_| proposed.get().unwrap_or_default());
    view! {
        <Page title=t!("ui-glossary") about=t!("ui-glossary-about")>
            <Card
                title=t!("ui-proposed-terms")
                about=t!("ui-proposed-about")
                attr:hidden=move || proposed.read().is_empty()
            >
                <div class="line wrap">{move || proposed.get().into_iter().map(proposal).collect_view()}</div>
            </Card>
            <Card>
                <div class="line">
                    <Input
                        value=search
                        attr:name="search"
                        attr:aria-label=t!("ui-find")
                        attr:placeholder=t!("ui-find")
                    />
                    <span class="grow note">
                        {move || t!("ui-showing", shown = found.read().1.len(), total = found.read().0)}
                    </span>
                    <button on:click=|_| choose_files(Some(ImportAs::Glossary))>{t!("ui-import")}</button>
                    <button on:click=|_| export_words(ExportContent::Glossary)>{t!("ui-export")}</button>
                    <button class="primary" on:click=|_| edit_term(Term::default())>{t!("ui-add-term")}</button>
                </div>
                <table hidden=move || found.read().0 == 0>
                    <Headings titles=["ui-term", "ui-preferred", "ui-forbidden", "ui-note"] />
                    <tbody>{move || found.get().1.into_iter().map(term_line).collect_view()}</tbody>
                </table>
            </Card>
        </Page>
    }
}

fn proposal(ProposedTerm { term, pairs }: ProposedTerm) -> impl IntoView {
    let words = format!("{} → {}", term.source, term.preferred.join(", "));
    view! {
        <button class="word" title=t!("ui-seen-in", count = pairs) on:click=move |_| edit_term(term.clone())>
            {words}
        </button>
    }
}

fn term_line(term: Term) -> impl IntoView {
    let (edited, source) = (term.clone(), term.source.clone());
    let remove = move |_| {
        let request = RemoveTerm { source: source.clone() };
        confirm(t!("ui-remove"), t!("ui-remove-question", name = &source), move || send(request.clone()));
    };
    view! {
        <tr>
            <td class="text small">{term.source}</td>
            <td class="text small">{term.preferred.join(", ")}</td>
            <td class="text small">{term.forbidden.join(", ")}</td>
            <td><div class="line"><TermBadges is_name=term.is_name unchecked=term.unchecked />{term.note}</div></td>
            <td class="actions">
                <IconButton glyph=Glyph::PEN label=t!("ui-edit") on:click=move |_| edit_term(edited.clone()) />
                <IconButton glyph=Glyph::TRASH label=t!("ui-remove") on:click=remove />
            </td>
        </tr>
    }
}
