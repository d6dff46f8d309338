//! Turning a check up, down or off for the project.

use halma_api::SaveTuning;
use halma_text::checks::{NAMES, Severity, Tuning};
use leptos::prelude::*;

use crate::bridge::send;
use crate::state::{app, attempt};
use crate::widgets::{Card, Choice};
use crate::words::check_name;

/// `None` leaves the check as it comes; `Some(None)` turns it off.
type Level = Option<Option<Severity>>;

#[component]
pub fn CheckTuning() -> impl IntoView {
    let tuning = RwSignal::new(Tuning::default());
    Effect::new(move || tuning.set(app().checker.read().setup().tuning.clone()));
    view! {
        <Card>
            <div class="settings">{NAMES.iter().map(|check| level(check, tuning)).collect_view()}</div>
        </Card>
        <Card title=t!("ui-thresholds")>
            <div class="settings">
                {threshold("ui-shortest", tuning, |tuning| &mut tuning.shortest_percent)}
                {threshold("ui-longest", tuning, |tuning| &mut tuning.longest_percent)}
                {threshold("ui-same-words", tuning, |tuning| &mut tuning.same_words)}
                {threshold("ui-common-word", tuning, |tuning| &mut tuning.common_word)}
            </div>
        </Card>
    }
}

fn level(check: &'static str, tuning: RwSignal<Tuning>) -> impl IntoView {
    let options: Vec<(Level, _)> = vec![
        (None, t!("ui-level-usual")),
        (Some(Some(Severity::Error)), t!("ui-level-error")),
        (Some(Some(Severity::Warning)), t!("ui-level-warning")),
        (Some(Some(Severity::Hint)), t!("ui-level-hint")),
        (Some(None), t!("ui-level-off")),
    ];
    let value = Signal::derive(move || tuning.read().levels.get(check).copied());
    let choose = move |level: Level| {
        match level {
            Some(level) => tuning.write().levels.insert(check.to_owned(), level),
            None => tuning.write().levels.remove(check),
        };
        attempt(send(SaveTuning(tuning.get_untracked())));
    };
    view! { <Choice label=check_name(check) name=check options value choose /> }
}

fn threshold(label: &'static str, tuning: RwSignal<Tuning>, part: fn(&mut Tuning) -> &mut u32) -> impl IntoView {
    let changed = move |event| match event_target_value(&event).parse() {
        Ok(number) => {
            *part(&mut tuning.write()) = number;
            attempt(send(SaveTuning(tuning.get_untracked())));
        }
        Err(_) => {
            event_target::<web_sys::HtmlInputElement>(&event).report_validity();
        }
    };
    view! {
        <label class="field">
            <span>{t!(label)}</span>
            <input
                type="number"
                min="0"
                max="10000" required
                prop:value=move || *part(&mut tuning.get())
                on:change=changed
            />
        </label>
    }
}
