//! The row being translated. Its text box is one element for all rows, so moving on never loses the keyboard.

use leptos::prelude::*;
use leptos::{ev, html};

use super::completion::{CompletionKeys, Ghost};
use super::conflict::ConflictView;
use super::draft_words::Alternatives;
use super::findings::Findings;
use super::grid::status_mark;
use super::remarks::Remarks;
use super::tags::MissingTags;
use super::typing::now;
use super::{editor, source};
use crate::logic::keys::Action;
use crate::logic::marks::Mark;
use crate::state::app;
use crate::widgets::{Diff, Glyph, IconButton, Marked};
use crate::words::{language_tag, origin_name};

#[component]
pub fn OpenRow() -> impl IntoView {
    let editor = editor();
    let source = editor.watch(|row| row.source.clone());
    let terms = Memo::new(move |_| {
        let (checker, source) = (app().checker.get(), source.get());
        checker
            .terms_in(&source)
            .into_iter()
            .map(|(span, _)| Mark { range: span.range(), class: "term" })
            .collect::<Vec<_>>()
    });
    let marks = Memo::new(move |_| {
        let (found, explained) = (editor.found(&source.read()), editor.explained_mark(true));
        [terms.get(), found, explained, editor.underlines(|finding| finding.source_span)].concat()
    });
    let label = editor.watch(|row| row.label());
    let in_conflict = editor.watch(|row| row.status == halma_api::Status::Conflict);
    view! {
        <div class="open-row" aria-busy=move || editor.arriving.get().to_string()>
            <span class="number">{label}</span>
            <p id="source" class="text" lang=|| app().about(|project| language_tag(&project.source))>
                {move || view! { <Marked text=source.get() marks=marks.get() /> }}
            </p>
            // The focus never leaves the box, so a screen reader would not notice the new row.
            <p class="spoken" aria-live="polite">
                {move || format!("{}. {}", t!("ui-row", row = label.get()), source.get())}
            </p>
            <TargetBox label read_only=in_conflict />
            {move || editor.row.read().as_ref().map(status_mark)}
            <div class="below">
                <Remarks />
                <ConflictView />
                <DraftChanges />
                <MissingTags />
                <Findings />
                <Actions />
            </div>
        </div>
    }
}

#[component]
fn TargetBox(label: Memo<String>, read_only: Memo<bool>) -> impl IntoView {
    let (editor, field) = (editor(), NodeRef::<html::Textarea>::new());
    field.on_load(move |field| field.set_value(&editor.text.read_untracked()));
    // At first, and whenever a dialog closes; but not away from a field that she is typing in.
    Effect::new(move || {
        if field.get().is_some() && app().dialog.read().1.is_none() {
            queue_microtask(move || {
                if document().active_element().is_none_or(|active| active.matches("input, select") != Ok(true)) {
                    editor.focus();
                }
            });
        }
    });
    let pressed = move |event: ev::KeyboardEvent| {
        // While she extends a selection, moving its ends would lose which of them she holds.
        if !(event.shift_key() && matches!(event.key().as_str(), "Shift" | "ArrowLeft" | "ArrowRight")) {
            editor.protect_tags(&event.key());
        }
        if event.key().starts_with("Arrow") || matches!(event.key().as_str(), "Home" | "End" | "Escape") {
            editor.forget_offers();
        }
        let is_modifier = matches!(event.key().as_str(), "Control" | "Shift" | "Alt" | "AltGraph" | "Meta");
        let confirms = event.ctrl_key() && event.code().ends_with("Enter");
        if !is_modifier && !confirms {
            let mut visit = editor.visit.write_value();
            visit.meter.keystroke(now());
            visit.engaged |= !event.ctrl_key();
        }
    };
    // A translation has line breaks only if its source has.
    let refuse_line_break = move |event: ev::InputEvent| {
        let is_one_line = editor.row.read_untracked().as_ref().is_some_and(|row| !row.source.contains('\n'));
        if is_one_line && matches!(event.input_type().as_str(), "insertLineBreak" | "insertParagraph") {
            event.prevent_default();
        }
    };
    let unsure = editor.unsure_marks();
    // The copy behind the box gives it its height and its underlines. The space keeps a last empty line.
    let copy = move || {
        let text = editor.text.get();
        let underlines = editor.underlines(|finding| finding.target_span);
        let marks = [unsure.get(), editor.found(&text), editor.explained_mark(false), underlines].concat();
        view! { <Marked text marks /> }
    };
    view! {
        <div class="target-box text" lang=|| app().about(|project| language_tag(&project.target))>
            <div class="copy" aria-hidden="true">{copy}<Ghost />" "</div>
            <textarea
                node_ref=field
                id="target"
                spellcheck="false"
                data-phonetic
                readonly=read_only
                placeholder=move || if read_only.get() { t!("ui-settle-first") } else { t!("ui-type-here") }
                aria-label=move || t!("ui-translation-of", row = label.get())
                aria-describedby="source findings"
                on:input=move |event| editor.typed(event_target_value(&event))
                on:beforeinput=refuse_line_break
                on:keydown=pressed
                on:mousedown=move |_| editor.visit.write_value().engaged = true
                on:mouseup=move |_| editor.protect_tags("")
                on:compositionstart=move |_| editor.visit.write_value().composing = true
                on:compositionend=move |_| {
                    editor.visit.write_value().composing = false;
                    editor.complete();
                }
                on:click=move |_| editor.explain_word(false)
                on:blur=move |_| editor.completion.clear()
            ></textarea>
        </div>
    }
}

#[component]
fn DraftChanges() -> impl IntoView {
    let editor = editor();
    let in_conflict = editor.watch(|row| row.status == halma_api::Status::Conflict);
    let draft = Memo::new(move |_| editor.draft.get().map(|draft| draft.text).filter(|_| !in_conflict.get()));
    let is_changed = Memo::new(move |_| draft.read().as_ref().is_some_and(|draft| *draft != *editor.text.read()));
    view! {
        <Show when=move || is_changed.get()>
            <div class="changes">
                <span class="note">{t!("ui-your-changes")}</span>
                <p class="text small">
                    {move || view! { <Diff old=draft.get().unwrap_or_default() new=editor.text.get() /> }}
                </p>
            </div>
        </Show>
    }
}

#[component]
fn Actions() -> impl IntoView {
    let editor = editor();
    let button = move |glyph, label: &str, action| {
        // Keeping the focus where it is keeps the selection too.
        view! {
            <IconButton
                glyph
                label=t!(label)
                action
                on:mousedown=|event| event.prevent_default()
                on:click=move |_| editor.perform(action, false)
            />
        }
    };
    let domain = editor.watch(|row| row.domain.clone());
    let origin = Memo::new(move |_| editor.draft.read().as_ref().map(|draft| origin_name(&draft.origin)));
    // These share one place, so that no row moves as they come and go.
    let showing = Memo::new(move |_| (editor.explained.read().is_some(), editor.offered().is_some()));
    let aside = move || match showing.get() {
        (true, _) => Alternatives().into_any(),
        (_, true) => CompletionKeys().into_any(),
        _ => view! { <span class="clip origin">{origin}</span> }.into_any(),
    };
    view! {
        <div class="line actions">
            {button(Glyph::COPY, "ui-copy-source", Action::CopySource)}
            {button(Glyph::BOOK, "ui-add-term", Action::AddTerm)}
            {button(Glyph::CUT, "ui-edit-source", Action::EditSource)}
            <IconButton glyph=Glyph::SKIP label=t!("ui-skip") on:click=|_| source::skip() />
            {move || domain.get().map(|domain| view! { <span class="badge">{domain}</span> })}
            <div class="grow line end note aside">{aside}</div>
            <button class="primary" on:click=move |_| editor.perform(Action::Confirm, false)>
                {t!("ui-confirm")}
                <kbd>{Action::Confirm.chord()}</kbd>
            </button>
        </div>
    }
}
