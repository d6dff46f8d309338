//! Find and replace across the listed rows, with a preview.

use halma_api::{Id, PreviewReplace, Replace, ReplacePreview, Replaced, Replacement};
use leptos::prelude::*;

use super::editor;
use crate::state::{app, fetched};
use crate::widgets::{Diff, Field, Form, Tick};

#[component]
pub fn ReplaceDialog() -> impl IntoView {
    let editor = editor();
    let find = RwSignal::new(editor.filter.get_untracked().text);
    let (replace, whole_words, except) = (RwSignal::new(String::new()), RwSignal::new(true), RwSignal::new(Vec::new()));
    let replacement = move || Replacement { find: find.get(), replace: replace.get(), whole_words: whole_words.get() };
    let preview = fetched(move || {
        let replacement = replacement();
        async move {
            if replacement.find.is_empty() { Ok(None) } else { app().job(PreviewReplace(replacement)).await.map(Some) }
        }
    });
    let submit = move || {
        let request = Replace { replacement: untrack(replacement), except: except.get_untracked() };
        async move {
            app().notices.tell(t!("ui-replaced", count = editor.change(request).await?));
            editor.reload();
            Ok(())
        }
    };
    let rows = move || {
        let ReplacePreview { total, rows } = preview.get().flatten()?;
        let count = if rows.len() < total as usize {
            t!("ui-replace-count-first", count = total, shown = rows.len())
        } else {
            t!("ui-replace-count", count = total)
        };
        Some(view! {
            <p class="note" role="status">{count}</p>
            <ul class="preview scrolls">{rows.into_iter().map(|row| preview_line(row, except)).collect_view()}</ul>
        })
    };
    view! {
        <Form title=t!("ui-find-replace") action=t!("ui-replace") submit wide=true>
            <div class="line">
                <Field label=t!("ui-find") name="old" value=find required=true />
                <Field label=t!("ui-replace-with") name="new" value=replace />
            </div>
            <div class="line">
                <Tick label=t!("ui-whole-words") value=whole_words />
                <span class="grow"></span>
                <span class="note">{t!("ui-replace-about")}</span>
            </div>
            {rows}
        </Form>
    }
}

fn preview_line(Replaced { uid, label, before, after, .. }: Replaced, except: RwSignal<Vec<Id>>) -> impl IntoView {
    let ticked = move |event| {
        except.write().retain(|&other| other != uid);
        if !event_target_checked(&event) {
            except.write().push(uid);
        }
    };
    view! {
        <li>
            <label class="line">
                <input type="checkbox" prop:checked=move || !except.read().contains(&uid) on:change=ticked />
                <span class="number">{label}</span>
                <span class="text small grow"><Diff old=before new=after /></span>
            </label>
        </li>
    }
}
