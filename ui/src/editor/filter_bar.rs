//! Which rows are listed, and the commands that reach across rows.

use std::time::Duration;

use halma_api::{Filter, Id, Status};
use halma_text::checks::NAMES;
use leptos::prelude::*;

use super::editor;
use crate::frame::belongs_to_input_method;
use crate::logic::keys::Action;
use crate::state::app;
use crate::widgets::{Choice, Glyph, IconButton, Input};
use crate::words::{check_name, status_name};

const TYPING_PAUSE: Duration = Duration::from_millis(350);

/// The part of a filter that says how far rows have come.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    All,
    Left,
    Only(Status),
    Skipped,
    Flagged,
    Corrected,
    Commented,
}

impl Scope {
    pub fn applied_to(self, filter: Filter) -> Filter {
        let statuses = match self {
            Self::Left => Status::ALL.iter().copied().filter(|status| !status.is_done()).collect(),
            Self::Only(status) => vec![status],
            _ => Vec::new(),
        };
        let (skipped, flagged, corrected) = (self == Self::Skipped, self == Self::Flagged, self == Self::Corrected);
        Filter { statuses, skipped, flagged, corrected, commented: self == Self::Commented, ..filter }
    }

    fn named() -> Vec<(Self, String)> {
        let statuses = Status::ALL.iter().map(|&status| (Self::Only(status), status_name(status)));
        let others = [
            (Self::Skipped, t!("ui-status-skipped")),
            (Self::Flagged, t!("ui-scope-flagged")),
            (Self::Corrected, t!("ui-scope-corrected")),
            (Self::Commented, t!("ui-scope-commented")),
        ];
        [(Self::All, t!("ui-scope-all")), (Self::Left, t!("ui-scope-left"))]
            .into_iter()
            .chain(statuses)
            .chain(others)
            .collect()
    }

    fn of(filter: &Filter) -> Self {
        Self::named()
            .into_iter()
            .map(|(scope, _)| scope)
            .find(|scope| scope.applied_to(filter.clone()) == *filter)
            .unwrap_or(Self::All)
    }
}

#[component]
pub fn FilterBar() -> impl IntoView {
    let (app, editor) = (app(), editor());
    let scope = Signal::derive(move || Scope::of(&editor.filter.read()));
    let choose_scope = move |scope: Scope| editor.apply_filter(scope.applied_to(editor.filter.get_untracked()));
    let documents = move || {
        app.about(|project| project.documents.iter().map(|document| (document.uid, document.name.clone())).collect())
    };
    let domains =
        move || app.about(|project| project.domains.iter().map(|domain| (domain.clone(), domain.clone())).collect());
    let authors =
        move || app.about(|project| project.people.iter().map(|person| (person.id, person.name.clone())).collect());
    let findings = || {
        let each = NAMES.iter().map(|&name| (name.to_owned(), check_name(name)));
        [(String::new(), t!("ui-any-warning"))].into_iter().chain(each).collect()
    };
    let button = move |glyph, label: &str, action| {
        view! { <IconButton glyph label=t!(label) action on:click=move |_| editor.perform(action, false) /> }
    };
    let toggle_phonetic = move |_| {
        app.prefer(|chosen| chosen.phonetic_typing ^= true);
        editor.focus();
    };
    view! {
        <div class="filter-bar line" role="search">
            <FindBox />
            <Choice
                label=t!("ui-status")
                name="status"
                options=Scope::named()
                value=scope
                choose=choose_scope
                bare=true
            />
            {part::<Id>("ui-all-documents", "document", documents, |filter| &mut filter.document)}
            {part::<String>("ui-all-domains", "domain", domains, |filter| &mut filter.domain)}
            {part::<Id>("ui-all-authors", "author", authors, |filter| &mut filter.author)}
            {part::<String>("ui-all-findings", "finding", findings, |filter| &mut filter.finding)}
            <Show when=move || *editor.filter.read() != Filter::default()>
                <span class="badge good" role="status">
                    {move || t!("ui-listed", count = editor.total.get().unwrap_or(0))}
                </span>
                <IconButton
                    glyph=Glyph::CLOSE
                    label=t!("ui-clear-filter")
                    on:click=move |_| editor.apply_filter(Filter::default())
                />
            </Show>
            <div class="line end tools">
                {button(Glyph::HASH, "ui-go-to", Action::GoTo)}
                {button(Glyph::SWAP, "ui-find-replace", Action::Replace)}
                {button(Glyph::BACK, "ui-undo", Action::Undo)}
                {button(Glyph::FORWARD, "ui-redo", Action::Redo)}
                <button
                    class="plain"
                    aria-label=t!("ui-phonetic")
                    title=format!("{} ({})", t!("ui-phonetic"), Action::Phonetic.chord())
                    aria-pressed=move || app.preferences.read().phonetic_typing.to_string()
                    on:click=toggle_phonetic
                >
                    "a → अ"
                </button>
            </div>
        </div>
    }
}

/// A part of the filter that is one of some values, or any. It is hidden while there are none.
fn part<T: Clone + PartialEq + Send + Sync + 'static>(
    any: &'static str,
    name: &'static str,
    values: impl Fn() -> Vec<(T, String)> + Send + Sync + 'static,
    part: fn(&mut Filter) -> &mut Option<T>,
) -> impl IntoView {
    let options = Memo::new(move |_| {
        let some = values().into_iter().map(|(value, name)| (Some(value), name));
        [(None, t!(any))].into_iter().chain(some).collect::<Vec<_>>()
    });
    let value = Signal::derive(move || part(&mut editor().filter.get()).take());
    let choose = move |value: Option<T>| {
        let mut filter = editor().filter.get_untracked();
        *part(&mut filter) = value;
        editor().apply_filter(filter);
    };
    view! { <Choice label=t!(any) name options value choose bare=true attr:hidden=move || options.read().len() == 1 /> }
}

#[component]
fn FindBox() -> impl IntoView {
    let (editor, text) = (editor(), RwSignal::new(String::new()));
    let applied = Memo::new(move |_| editor.filter.read().text.clone());
    Effect::new(move || text.set(applied.get()));
    let apply = move || {
        let filter = editor.filter.get_untracked();
        if let Some(text) = text.try_get_untracked().filter(|text| *text != filter.text) {
            editor.apply_filter(Filter { text, ..filter });
        }
    };
    let timer = StoredValue::new(None::<TimeoutHandle>);
    let typed = move |_| {
        timer.get_value().inspect(TimeoutHandle::clear);
        timer.set_value(set_timeout_with_handle(apply, TYPING_PAUSE).ok());
    };
    let pressed = move |event: web_sys::KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | "Escape") && !belongs_to_input_method(&event) {
            event.prevent_default();
            apply();
            editor.focus();
        }
    };
    let hint = format!("{} ({})", t!("ui-find"), Action::Find.chord());
    view! {
        <Input
            value=text
            attr:name="find"
            attr:placeholder=hint
            attr:aria-label=t!("ui-find")
            on:input=typed
            on:keydown=pressed
        />
    }
}
