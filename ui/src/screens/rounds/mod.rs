//! The loop from corpus to model and back, in the order in which a coordinator goes through it.

mod adoption;
mod cleaning;
mod corpus;
mod publishing;
mod training;

use leptos::prelude::*;

use crate::widgets::{Page, Part, parts};

const PARTS: [Part; 5] = [
    ("ui-corpus", || corpus::Corpus().into_any()),
    ("ui-next-rows", || corpus::Next().into_any()),
    ("ui-cleaning", || cleaning::CleaningPart().into_any()),
    ("ui-training", || training::Training().into_any()),
    ("ui-publish", || publishing::Publishing().into_any()),
];

#[component]
pub fn RoundsScreen() -> impl IntoView {
    view! { <Page title=t!("ui-rounds") about=t!("ui-rounds-about")>{parts(&PARTS)}</Page> }
}
