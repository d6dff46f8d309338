//! What the checks go by: how grave each is, the team's spellings, and the languages' profiles.

mod profiles;
mod spellings;
mod tuning;

use leptos::prelude::*;

use crate::widgets::{Page, Part, parts};

const PARTS: [Part; 3] = [
    ("ui-checks", || tuning::CheckTuning().into_any()),
    ("ui-spellings", || spellings::Spellings().into_any()),
    ("ui-profiles", || profiles::Profiles().into_any()),
];

#[component]
pub fn Rules() -> impl IntoView {
    view! { <Page title=t!("ui-rules") about=t!("ui-rules-about")>{parts(&PARTS)}</Page> }
}
