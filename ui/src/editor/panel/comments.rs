//! What people have said about the row.

use halma_api::{AddComment, Comment};
use leptos::prelude::*;

use crate::bridge::{ask, in_turn};
use crate::editor::editor;
use crate::state::attempt;
use crate::widgets::Field;

#[component]
pub fn Comments() -> impl IntoView {
    let (editor, text) = (editor(), RwSignal::new(String::new()));
    let comments = editor.detail(|details| details.comments.clone());
    let add = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        let Some(uid) = editor.uid() else { return };
        let request = AddComment { uid, text: text.get_untracked() };
        attempt(in_turn(async move {
            ask(request).await?;
            text.try_set(String::new());
            editor.focus();
            editor.load_details().await
        }));
    };
    let entry = |Comment { author, time, text }| {
        view! {
            <li class="comment entry">
                <p class="line note"><b class="grow">{author}</b>{time}</p>
                <p class="text small">{text}</p>
            </li>
        }
    };
    view! {
        <ul hidden=move || comments.read().is_empty()>
            {move || comments.get().into_iter().map(entry).collect_view()}
        </ul>
        <form class="line bottom" on:submit=add>
            <Field label=t!("ui-write-comment") name="comment" value=text required=true />
            <button>{t!("ui-add")}</button>
        </form>
    }
}
