//! Users' text with differences or marks.

use halma_text::diff::{Piece, diff};
use leptos::prelude::*;

use crate::logic::marks::{Mark, runs};

#[component]
pub fn Diff(old: String, new: String) -> impl IntoView {
    let piece = |piece| match piece {
        Piece::Same(text) => text.into_any(),
        Piece::Removed(text) => view! { <del>{text}</del> }.into_any(),
        Piece::Added(text) => view! { <ins>{text}</ins> }.into_any(),
    };
    diff(&old, &new).into_iter().map(piece).collect_view()
}

#[component]
pub fn Marked(text: String, marks: Vec<Mark>) -> impl IntoView {
    let tags = halma_text::tags(&text).map(|tag| Mark { range: tag.range(), class: "tag" });
    let marks: Vec<_> = marks.into_iter().chain(tags).collect();
    runs(&text, &marks)
        .into_iter()
        .map(|(run, class)| view! { <span class=class>{run.to_owned()}</span> })
        .collect_view()
}

pub fn found_marks(text: &str, needle: &str, whole_words: bool) -> Vec<Mark> {
    let found = if needle.trim().is_empty() { Vec::new() } else { halma_text::find(text, needle.trim(), whole_words) };
    found.into_iter().map(|span| Mark { range: span.range(), class: "found" }).collect()
}
