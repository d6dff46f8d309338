//! The translator's guide, from the manual's own page. That page keeps to headings, pictures and plain paragraphs.

use leptos::prelude::*;

use crate::state::app;
use crate::widgets::Dialog;

const ENGLISH: &str = include_str!("../../../docs/translator.en.md");
const HINDI: &str = include_str!("../../../docs/translator.hi.md");

fn block(text: &'static str) -> AnyView {
    let picture = text.strip_prefix("![").and_then(|rest| rest.strip_suffix(')')?.split_once("](images/"));
    match (text.strip_prefix("## "), picture) {
        (Some(heading), _) => view! { <h3>{heading}</h3> }.into_any(),
        (_, Some((words, file))) => view! { <img src=file alt=words /> }.into_any(),
        _ => view! { <p>{text}</p> }.into_any(),
    }
}

#[component]
pub fn Guide() -> impl IntoView {
    let mut blocks = if app().locale.get_untracked() == "hi" { HINDI } else { ENGLISH }.trim().split("\n\n");
    let title = blocks.next().unwrap_or_default().trim_start_matches("# ").to_owned();
    view! { <Dialog title wide=true><div class="stack guide">{blocks.map(block).collect_view()}</div></Dialog> }
}
