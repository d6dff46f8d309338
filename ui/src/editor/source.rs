//! Mending the source: a typo, a wrong sentence break, or a sentence that is past mending.

use halma_api::{FixSource, Join, Row, Skip, Split};
use halma_text::Utf16Span;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use super::editor;
use crate::bridge::Outcome;
use crate::state::{app, attempt};
use crate::widgets::{Field, Form, TextField, ask_for_text};

pub fn edit(row: Row) {
    app().show(move || view! { <SourceDialog row=row.clone() /> });
}

#[component]
fn SourceDialog(row: Row) -> impl IntoView {
    let (editor, uid) = (editor(), row.uid);
    let (text, stored) = (RwSignal::new(row.source.clone()), StoredValue::new(row.source.clone()));
    let save = move || {
        let (text, before) = (text.get_untracked(), stored.get_value());
        async move {
            if text != before {
                editor.show_changed(editor.change(FixSource { uid, text: text.clone() }).await?);
                stored.try_set_value(text);
            }
            Outcome::Ok(())
        }
    };
    // A correction made in the box is saved first, since the cursor's place is counted in it.
    let reshape = move |at: Option<usize>| {
        let saved = save();
        attempt(async move {
            saved.await?;
            editor.show_changed(match at {
                Some(at) => editor.change(Split { uid, at }).await?,
                None => editor.change(Join { uid }).await?,
            });
            app().close_dialog();
            Ok(())
        });
    };
    let split = move |_| {
        let field = document().query_selector("dialog textarea").ok().flatten();
        let caret = field.map_or(0, |field| field.unchecked_into::<TextField>().caret());
        reshape(Some(Utf16Span { start: caret, end: caret }.to_utf8(&text.read_untracked()).start));
    };
    view! {
        <Form title=t!("ui-source-of", row = row.label()) action=t!("ui-save") submit=save wide=true>
            <div class="text"><Field label=t!("ui-source-about") name="source" value=text lines=3 required=true /></div>
            <div class="line">
                <button type="button" on:click=split>{t!("ui-split")}</button>
                <button type="button" on:click=move |_| reshape(None)>{t!("ui-join")}</button>
            </div>
        </Form>
    }
}

pub fn skip() {
    let editor = editor();
    let Some(uid) = editor.uid() else { return };
    ask_for_text(t!("ui-skip"), t!("ui-skip-reason"), String::new(), 1, move |reason| async move {
        editor.refresh(editor.change(Skip { uid, reason: Some(reason) }).await?);
        app().refresh_progress();
        editor.go_to_next_open();
        Ok(())
    });
}
