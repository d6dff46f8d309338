//! What she should know about the open row before she works on it.

use halma_api::{ClearReshaped, Flag, Skip, Status};
use leptos::prelude::*;

use super::editor;
use crate::state::attempt;
use crate::widgets::{Diff, Glyph, Icon};
use crate::words::say;

#[component]
pub fn Remarks() -> impl IntoView {
    let editor = editor();
    let state = editor.watch(|row| (row.skipped.clone(), row.flag, row.blind, row.status == Status::Rejected));
    let last_comment = editor.detail(|details| details.comments.last().cloned());
    let correction = editor.detail(|details| details.correction.clone());
    let is_untouched = editor.watch(|row| row.target.is_none());
    let doubts = Memo::new(move |_| editor.draft.get().filter(|_| is_untouched.get()).map(|draft| draft.warnings));

    let take_up = move |_| {
        let Some(uid) = editor.uid() else { return };
        attempt(async move { editor.change(Skip { uid, reason: None }).await.map(|row| editor.show_changed(row)) });
    };
    let put_away = move |_| {
        let Some(uid) = editor.uid() else { return };
        attempt(async move { editor.change(ClearReshaped { uid }).await.map(|()| editor.reload()) });
    };
    move || {
        let (skipped, flag, blind, sent_back) = state.get();
        let skipped = skipped.map(|reason| {
            remark(
                t!("ui-skipped-because", reason = reason),
                view! { <button class="small" on:click=take_up>{t!("ui-take-up")}</button> },
            )
        });
        let flag = flag.map(|flag| match flag {
            Flag::SourceChanged => remark(t!("ui-flag-source-changed"), ()),
            Flag::Withdrawn => remark(t!("ui-flag-withdrawn"), ()),
            Flag::Reshaped | Flag::ReshapedTwice => remark(
                t!(if flag == Flag::Reshaped { "ui-flag-reshaped" } else { "ui-flag-reshaped-twice" }),
                view! { <button class="small" on:click=put_away>{t!("ui-put-away")}</button> },
            ),
        });
        let sent_back = sent_back.then(|| match last_comment.get() {
            Some(comment) => remark(t!("ui-sent-back-with", name = comment.author, comment = comment.text), ()),
            None => remark(t!("ui-sent-back"), ()),
        });
        let correction = correction.get().map(|correction| {
            view! {
                <div class="changes correction">
                    <span class="note">{t!("ui-corrected-by", name = correction.reviewer)}</span>
                    <p class="text small"><Diff old=correction.before new=correction.after /></p>
                </div>
            }
        });
        let doubts = doubts.get().unwrap_or_default().iter().map(|doubt| remark(say(doubt), ())).collect_view();
        (skipped, flag, sent_back, blind.then(|| remark(t!("ui-blind"), ())), doubts, correction)
    }
}

fn remark(words: String, action: impl IntoView + 'static) -> AnyView {
    let action = action.into_any();
    view! { <p class="remark line"><Icon glyph=Glyph::INFO /><span class="grow">{words}</span>{action}</p> }.into_any()
}
