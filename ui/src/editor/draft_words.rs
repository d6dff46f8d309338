//! What the drafter can say of single words: which it doubts, where each came from, and what else it might be.

use halma_api::{DraftWord, ExplainDraft};
use halma_text::words;
use leptos::prelude::*;

use super::{Editor, editor};
use crate::bridge::ask;
use crate::logic::marks::Mark;
use crate::state::{attempt, fetched};
use crate::widgets::focus;

const MOST_ALTERNATIVES: usize = 4;

impl Editor {
    /// Marks the draft's doubtful words for as long as she leaves them standing.
    pub(super) fn unsure_marks(self) -> Memo<Vec<Mark>> {
        let unfinished = self.watch(|row| (!row.status.is_done()).then_some(row.uid));
        let request = Memo::new(move |_| {
            let uid = unfinished.get().filter(|_| !self.arriving.get())?;
            Some(ExplainDraft { uid, text: self.draft.get()?.text })
        });
        let unsure = fetched(move || {
            let request = request.get();
            async move {
                let Some(ExplainDraft { uid, text }) = request.clone() else { return Ok((None, Vec::new())) };
                let explained = ask(ExplainDraft { uid, text: text.clone() }).await?.into_iter();
                Ok((request, explained.filter(|word| word.unsure).map(|word| word.span.of(&text).to_owned()).collect()))
            }
        });
        Memo::new(move |_| {
            let Some((_, unsure)) = unsure.get().filter(|(about, _)| *about == request.get()) else {
                return Vec::new();
            };
            let text = self.text.read();
            let marked = words(&text).filter(|word| unsure.iter().any(|unsure: &String| unsure == word.of(&text)));
            marked.map(|word| Mark { range: word.range(), class: "unsure" }).collect()
        })
    }

    /// Explains the word at the caret. From the keyboard, its first alternative gets the focus.
    pub(super) fn explain_word(self, by_key: bool) {
        let (Some(uid), caret, text) = (self.uid(), self.caret(), self.text.get_untracked()) else { return };
        self.completion.clear();
        attempt(async move {
            let explained = ask(ExplainDraft { uid, text: text.clone() }).await?;
            let word = explained.into_iter().find(|word| word.span.touches(caret));
            if self.uid() == Some(uid) && *self.text.read_untracked() == text {
                self.explained.set(word.filter(|word| word.source.is_some() || !word.alternatives.is_empty()));
                if by_key {
                    request_animation_frame(|| focus(&[".aside .word"]));
                }
            }
            Ok(())
        });
    }

    /// The explained word in the source, or in the target.
    pub(super) fn explained_mark(self, in_source: bool) -> Vec<Mark> {
        let span =
            self.explained.read().as_ref().and_then(|word| if in_source { word.source } else { Some(word.span) });
        Vec::from_iter(span.map(|span| Mark { range: span.range(), class: "explained" }))
    }
}

#[component]
pub fn Alternatives() -> impl IntoView {
    let editor = editor();
    move || {
        let DraftWord { span, source, alternatives, .. } = editor.explained.get()?;
        let source = source.and_then(|span| Some(span.of(&editor.row.read_untracked().as_ref()?.source).to_owned()));
        let alternative = |word: String| {
            let mut text = editor.text.get_untracked();
            text.replace_range(span.snapped(&text).range(), &word);
            view! { <button class="word text small" on:click=move |_| editor.set_text(text.clone())>{word}</button> }
        };
        let none = alternatives.is_empty().then(|| t!("ui-no-alternatives"));
        Some(view! {
            {source.map(|source| view! { <span class="clip">{t!("ui-comes-from", word = source)}</span> })}
            {alternatives.into_iter().take(MOST_ALTERNATIVES).map(alternative).collect_view()}
            <span class="clip">{none}</span>
        })
    }
}
