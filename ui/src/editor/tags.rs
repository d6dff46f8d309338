//! Keeping the open row's tags whole, and putting missing ones in.

use halma_text::Utf16Span;
use leptos::prelude::*;

use super::typing::target_box;
use super::{Editor, editor};
use crate::logic::keys::Action;
use crate::logic::tags::{around_tags, missing};

impl Editor {
    /// Moves the selection out of any tag, before `key` acts on it.
    pub(super) fn protect_tags(self, key: &str) {
        let (row, text) = (self.row.read_untracked(), self.text.read_untracked());
        let Some(row) = row.as_ref().filter(|row| halma_text::tags(&row.source).next().is_some()) else { return };
        let Some(field) = target_box().filter(|_| !self.visit.read_value().composing) else { return };
        let selection = Utf16Span { start: field.caret(), end: field.selection_end() }.to_utf8(&text);
        let wanted = around_tags(&row.source, &text, selection, key);
        if wanted != selection {
            let Utf16Span { start, end } = wanted.to_utf16(&text);
            field.select(start, end);
        }
    }

    fn missing_tags(self) -> Vec<String> {
        let (row, text) = (self.row.read(), self.text.read());
        row.iter().flat_map(|row| missing(&row.source, &text)).map(str::to_owned).collect()
    }

    pub(super) fn insert_next_tag(self) {
        untrack(|| self.missing_tags()).first().inspect(|tag| self.insert(tag));
    }
}

#[component]
pub fn MissingTags() -> impl IntoView {
    let editor = editor();
    let tags = Memo::new(move |_| editor.missing_tags());
    let button = move |tag: String| {
        let shown = tag.clone();
        // Keeping the focus where it is keeps the caret too.
        view! {
            <button class="small" on:mousedown=|event| event.prevent_default() on:click=move |_| editor.insert(&tag)>
                {shown}
            </button>
        }
    };
    view! {
        <div class="line wrap missing-tags" hidden=move || tags.read().is_empty()>
            <span class="note">{t!("ui-key-tag")} " " <kbd>{Action::NextTag.chord()}</kbd></span>
            {move || tags.get().into_iter().map(button).collect_view()}
        </div>
    }
}
