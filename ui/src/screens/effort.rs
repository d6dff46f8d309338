//! Her own work, day by day.

use halma_api::{EffortDay, GetEffort};
use leptos::prelude::*;

use crate::state::{app, fetched};
use crate::widgets::{Card, Headings, Page};
use crate::words::duration;

type Measure = (&'static str, fn(&EffortDay) -> String);

const MEASURES: [Measure; 5] = [
    ("ui-rows-confirmed", |day| day.rows.to_string()),
    ("ui-words", |day| day.words.to_string()),
    ("ui-active-time", |day| duration(day.active_ms)),
    ("ui-keystrokes", |day| day.keystrokes.to_string()),
    ("ui-draft-changed", |day| {
        (day.edits * 100).checked_div(day.graphemes).map_or("–".into(), |share| format!("{share}%"))
    }),
];

#[component]
pub fn Effort() -> impl IntoView {
    let days = fetched(|| app().job(GetEffort));
    let content = move || {
        let days = days.get()?;
        let Some(latest) = days.first() else {
            return Some(view! { <Card><p class="quiet">{t!("ui-no-effort")}</p></Card> }.into_any());
        };
        let tiles = MEASURES.map(|(title, measure)| {
            view! {
                <div class="card tile"><b>{measure(latest)}</b><span class="quiet">{t!(title)}</span></div>
            }
        });
        let most = days.iter().map(|day| day.rows).max().unwrap_or(0).max(1);
        let line = |day: &EffortDay| {
            let cells = MEASURES.map(|(_, measure)| view! { <td>{measure(day)}</td> });
            view! {
                <tr>
                    <td>{day.day.clone()}</td>
                    {cells}
                    <td><progress max=most value=day.rows aria-hidden="true" /></td>
                </tr>
            }
        };
        let lines = days.iter().map(line).collect_view();
        let titles: Vec<_> = ["ui-day"].into_iter().chain(MEASURES.map(|(title, _)| title)).collect();
        let latest = t!("ui-latest-day", day = &latest.day);
        Some(
            view! {
                <h3>{latest}</h3>
                <div class="cards">{tiles}</div>
                <Card><table><Headings titles /><tbody>{lines}</tbody></table></Card>
            }
            .into_any(),
        )
    };
    view! { <Page title=t!("ui-my-work") about=t!("ui-my-work-about")>{content}</Page> }
}
