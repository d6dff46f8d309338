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
pub use merge::preview_merge;

use crate::frame::keyed;
use crate::widgets::{Page, Tabs};

const PARTS: [(&str, fn() -> AnyView); 4] = [
    ("ui-batches", || batches::Batches().into_any()),
    ("ui-review", || review::ReviewQueue().into_any()),
    ("ui-reports", || reports::Reports().into_any()),
    ("ui-backups", || backups::Backups().into_any()),
];

#[component]
pub fn TeamScreen() -> impl IntoView {
    let chosen = RwSignal::new(PARTS[0].0);
    let part = |title| PARTS.iter().find(|(its, _)| *its == title).map(|(_, view)| view()).into_any();
    view! {
        <Page title=t!("ui-team") about=t!("ui-team-about")>
            <Tabs tabs=PARTS.map(|(title, _)| title).to_vec() chosen />
            {keyed(move || chosen.get(), part)}
        </Page>
    }
}
