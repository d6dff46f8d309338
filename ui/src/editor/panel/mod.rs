//! Beside the row: what the team has already written, and what has happened here.

mod comments;
mod concordance;
mod history;
mod matches;
mod others;
mod terms;

use leptos::prelude::*;

use super::editor;
use crate::frame::{belongs_to_input_method, keyed};
use crate::widgets::Tabs;

pub const AIDS: &str = "ui-tab-aids";
pub const CONCORDANCE: &str = "ui-tab-concordance";
pub const COMMENTS: &str = "ui-tab-comments";
const HISTORY: &str = "ui-tab-history";

#[component]
pub fn Panel() -> impl IntoView {
    let editor = editor();
    let content = |tab| match tab {
        CONCORDANCE => concordance::Concordance().into_any(),
        COMMENTS => comments::Comments().into_any(),
        HISTORY => history::History().into_any(),
        _ => (others::OtherLanguages(), matches::Matches(), terms::Terms()).into_any(),
    };
    let back_to_the_row = move |event: web_sys::KeyboardEvent| {
        if event.key() == "Escape" && !belongs_to_input_method(&event) {
            editor.tab.set(AIDS);
            editor.focus();
        }
    };
    let has_comments = editor.detail(|details| !details.comments.is_empty());
    view! {
        <aside class="panel" class:has-comments=has_comments aria-label=t!("ui-panel") on:keydown=back_to_the_row>
            <Tabs tabs=vec![AIDS, CONCORDANCE, COMMENTS, HISTORY] chosen=editor.tab />
            <div class="stack" role="tabpanel">{keyed(move || editor.tab.get(), content)}</div>
        </aside>
    }
}
