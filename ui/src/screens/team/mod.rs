//! The coordinator's dealings with the team, and the translator's two buttons for them.

mod backups;
mod batches;
mod handing;
mod merge;
mod reports;
mod review;
mod send;

use leptos::prelude::*;

pub use backups::RestoreDialog;
pub use handing::{HandingButtons, announce_arrival};
pub use merge::{choose_files_to_merge, preview_merge};
pub use send::{Purpose, SendDialog};

use crate::widgets::{Page, Part, parts};

const PARTS: [Part; 4] = [
    ("ui-batches", || batches::Batches().into_any()),
    ("ui-review", || review::ReviewQueue().into_any()),
    ("ui-reports", || reports::Reports().into_any()),
    ("ui-backups", || backups::Backups().into_any()),
];

#[component]
pub fn TeamScreen() -> impl IntoView {
    view! { <Page title=t!("ui-team") about=t!("ui-team-about")>{parts(&PARTS)}</Page> }
}
