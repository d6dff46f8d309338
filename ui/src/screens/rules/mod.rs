//! What the checks go by: how grave each is, the team's spellings, and the languages' profiles.

mod profiles;
mod spellings;
mod tuning;

use leptos::prelude::*;

use crate::frame::keyed;
use crate::widgets::{Page, Tabs};

const CHECKS: &str = "ui-checks";
const SPELLINGS: &str = "ui-spellings";
const PROFILES: &str = "ui-profiles";

#[component]
pub fn Rules() -> impl IntoView {
    let chosen = RwSignal::new(CHECKS);
    let content = |tab| match tab {
        SPELLINGS => spellings::Spellings().into_any(),
        PROFILES => profiles::Profiles().into_any(),
        _ => tuning::CheckTuning().into_any(),
    };
    view! {
        <Page title=t!("ui-rules") about=t!("ui-rules-about")>
            <Tabs tabs=vec![CHECKS, SPELLINGS, PROFILES] chosen />
            {keyed(move || chosen.get(), content)}
        </Page>
    }
}
