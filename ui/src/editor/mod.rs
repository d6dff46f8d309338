//! The translator's screen: a list of rows, of which one is open, and what helps with that one beside it.

mod actions;
mod completion;
mod conflict;
mod draft_words;
mod filter_bar;
mod findings;
mod grid;
mod list;
mod open_row;
mod panel;
mod remarks;
mod replace;
mod source;
mod tags;
mod typing;

use std::collections::HashMap;

use halma_api::{Details, Draft, DraftWord, Filter, Id, Match, Row};
use halma_text::checks::Finding;
use leptos::prelude::*;

pub use filter_bar::Scope;
pub use findings::look_of;

use crate::logic::effort::Meter;
use crate::logic::undo::TextHistory;
use crate::state::app;

/// It outlives the screen, so that she comes back to the same row and filter.
#[derive(Clone, Copy)]
pub struct Editor {
    pub filter: RwSignal<Filter>,
    /// How many rows are listed; `None` until that is known.
    total: RwSignal<Option<u32>>,
    /// The listed rows near the screen and near the cursor, by index.
    loaded: RwSignal<HashMap<u32, Row>>,
    /// The open row's index.
    index: RwSignal<u32>,
    /// The open row, as the app last told of it.
    row: RwSignal<Option<Row>>,
    /// What the text box holds. The box leads: this follows it, and is never bound back to it.
    text: RwSignal<String>,
    /// The draft that the text began from.
    draft: RwSignal<Option<Draft>>,
    details: RwSignal<Option<Details>>,
    matches: RwSignal<Option<Vec<Match>>>,
    /// Gravest first, each with whether it was dismissed.
    findings: Memo<Vec<(Finding, bool)>>,
    completion: completion::Completion,
    /// The word of the text that she asked about.
    explained: RwSignal<Option<DraftWord>>,
    /// From a key until a pause or a command.
    is_typing: RwSignal<bool>,
    /// From moving to a row until the app has caught up with the move.
    arriving: RwSignal<bool>,
    visit: StoredValue<Visit>,
    /// The title id of the side panel's tab.
    tab: RwSignal<&'static str>,
    concordance: RwSignal<String>,
}

/// What is forgotten on leaving a row.
#[derive(Default)]
struct Visit {
    /// The revisions that the text descends from.
    seen: Vec<Id>,
    /// She has put a key or the pointer to the text, so a newer draft must not replace it.
    engaged: bool,
    composing: bool,
    /// Ends `Editor::is_typing`.
    pause: Option<TimeoutHandle>,
    history: TextHistory,
    meter: Meter,
}

pub fn editor() -> Editor {
    thread_local! {
               static EDITOR: Editor = Editor {
                   filter: RwSignal::default(),
                   total: RwSignal::default(),
                   loaded: RwSignal::default(),
                   index: RwSignal::default(),
                   row: RwSignal::default(),
                   text: RwSignal::default(),
                   draft: RwSignal::default(),
                   details: RwSignal::default(),
                   matches: RwSignal::default(),
                   findings: Memo::new(|before| editor().check(before.map_or(&[], Vec::as_slice))),
        completion: Default::default(),
    explained: RwSignal::default(),
    is_typing: RwSignal::default(),
                   arriving: RwSignal::default(),
                   visit: StoredValue::default(),
                   tab: RwSignal::new(panel::AIDS),
                   concordance: RwSignal::default(),
               };
           }
    EDITOR.with(|editor| *editor)
}

impl Editor {
    /// Drops all that belongs to one project or one person.
    pub fn forget(self) {
        self.filter.set(Filter::default());
        self.total.set(None);
        self.loaded.set(HashMap::new());
        self.row.set(None);
        self.concordance.set(String::new());
    }

    fn uid(self) -> Option<Id> {
        self.row.read_untracked().as_ref().map(|row| row.uid)
    }

    /// Follows one part of the open row.
    fn watch<T: Default + PartialEq + Send + Sync + 'static>(self, part: fn(&Row) -> T) -> Memo<T> {
        Memo::new(move |_| self.row.read().as_ref().map(part).unwrap_or_default())
    }

    fn detail<T: Default + PartialEq + Send + Sync + 'static>(self, part: fn(&Details) -> T) -> Memo<T> {
        Memo::new(move |_| self.details.read().as_ref().map(part).unwrap_or_default())
    }
}

#[component]
pub fn EditorScreen() -> impl IntoView {
    on_cleanup(|| app().outbox.leave_row());
    let is_sample = app().about_untracked(|project| project.is_sample);
    view! {
        <filter_bar::FilterBar />
        <main class="editor">
            <div class="sheet">
                <grid::Grid />
                {is_sample.then(|| view! { <p class="sample-warning note">{t!("ui-sample-warning")}</p> })}
            </div>
            <panel::Panel attr:hidden=|| editor().total.get() == Some(0) />
        </main>
    }
}
