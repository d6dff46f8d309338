//! Shows the notices.

use leptos::html;
use leptos::prelude::*;

use crate::state::{Notice, app};
use crate::widgets::{Glyph, IconButton};

#[component]
pub fn NoticeList() -> impl IntoView {
    let (list, notices) = (NodeRef::<html::Div>::new(), app().notices);
    Effect::new(move || list.get().iter().for_each(|list| raise(list, !notices.0.read().is_empty())));
    view! {
        <div node_ref=list class="notices" popover="manual">
            <For each=move || notices.0.get() key=Clone::clone children=notice />
        </div>
    }
}

fn notice(notice: Notice) -> impl IntoView {
    let Notice { text, is_problem } = notice.clone();
    view! {
        <div class="notice line" class:problem=is_problem role="alert">
            <span class="grow">{text}</span>
            <IconButton glyph=Glyph::CLOSE label=t!("ui-close") on:click=move |_| app().notices.remove(&notice) />
        </div>
    }
}

/// Shows a popover above everything, an open dialog included, or hides it.
pub fn raise(popover: &web_sys::HtmlElement, shown: bool) {
    popover.hide_popover().ok();
    if shown {
        popover.show_popover().ok();
    }
}
