//! Everyone's work, as a chart and a table.

use halma_api::shell::Picked;
use halma_api::{GetWork, Grouping, SaveWorkReport, Work, WorkLine};
use leptos::prelude::*;

use crate::bridge::{Outcome, pick};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice};
use crate::words::file_name;

/// More bars than this cannot be told apart; the table has the rest.
const MOST_BARS: usize = 31;

fn heading(name: &str) -> String {
    t!(&format!("work-{name}"))
}

#[component]
pub fn Reports() -> impl IntoView {
    let (by, charted, period) = (RwSignal::new(Grouping::Person), RwSignal::new(0), RwSignal::new(GetWork::default()));
    let lines = fetched(move || app().job(period.get()));
    let groupings: Vec<_> = Grouping::ALL.map(|grouping| (grouping, heading(grouping.name()))).into();
    let figures: Vec<_> = Work::FIGURES.map(heading).into_iter().enumerate().collect();
    let day_field = move |name: &'static str, set: fn(&mut GetWork, Option<String>)| {
        let changed =
            move |event| set(&mut period.write(), Some(event_target_value(&event)).filter(|day| !day.is_empty()));
        view! { <label class="field"><span>{t!(&format!("ui-{name}"))}</span><input type="date" name=name on:change=changed /></label> }
    };
    let content = move || {
        let totals = WorkLine::totals(&lines.get()?, &[by.get()]);
        let named = |(mut labels, work): (Vec<String>, Work)| {
            (labels.pop().filter(|label| !label.is_empty()).unwrap_or("–".into()), work)
        };
        let totals: Vec<_> = totals.into_iter().map(named).collect();
        Some(if totals.is_empty() {
            view! { <p class="quiet">{t!("ui-no-work")}</p> }.into_any()
        } else {
            (chart(&totals[totals.len().saturating_sub(MOST_BARS)..], charted.get()), table(&totals, by.get()))
                .into_any()
        })
    };
    view! {
        <div class="line bottom choices">
            <Choice label=t!("ui-add-up-by") name="by" options=groupings value=by choose=move |grouping| by.set(grouping) />
            <Choice label=t!("ui-charted") name="charted" options=figures value=charted choose=move |figure| charted.set(figure) />
            {day_field("since", |period, day| period.since = day)}
            {day_field("until", |period, day| period.until = day)}
            <span class="grow"></span>
            <button on:click=move |_| attempt(save(period.get_untracked()))>{t!("ui-save-xlsx")}</button>
        </div>
        <Card>{content}<p class="note">{t!("ui-reports-about")}</p></Card>
    }
}

fn shown(figure: Option<f64>) -> String {
    figure.map_or("–".into(), |figure| figure.to_string())
}

fn chart(totals: &[(String, Work)], figure: usize) -> AnyView {
    let value = |work: &Work| work.figures()[figure].unwrap_or(0.0);
    let most = totals.iter().map(|(_, work)| value(work)).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |(label, work): &(String, Work)| {
        view! {
            <li title=label.clone()>
                <span>{shown(work.figures()[figure])}</span>
                <div style:height=format!("{:.1}px", 130.0 * value(work) / most)></div>
                <span class="clip">{label.clone()}</span>
            </li>
        }
    };
    view! { <ul class="bars note" aria-hidden="true">{totals.iter().map(bar).collect_view()}</ul> }.into_any()
}

fn table(totals: &[(String, Work)], by: Grouping) -> AnyView {
    let headings =
        [by.name()].into_iter().chain(Work::FIGURES).map(|name| view! { <th>{heading(name)}</th> }).collect_view();
    let line = |label: String, work: &Work| view! { <tr><td>{label}</td>{work.figures().map(|figure| view! { <td>{shown(figure)}</td> })}</tr> };
    let mut all = Work::default();
    totals.iter().for_each(|(_, work)| all += *work);
    view! {
        <table class="figures">
            <thead><tr>{headings}</tr></thead>
            <tbody>{totals.iter().map(|(label, work)| line(label.clone(), work)).collect_view()}{line(heading("all"), &all)}</tbody>
        </table>
    }
    .into_any()
}

async fn save(period: GetWork) -> Outcome {
    let name = app().about_untracked(|project| format!("{}-work.xlsx", project.name));
    let path = pick(t!("ui-save-xlsx"), Picked::NewFile(name), &["xlsx"]).await?;
    app().job(SaveWorkReport { period, path: path.clone(), locale: app().locale.get_untracked() }).await?;
    app().notices.tell(t!("ui-file-written", file = file_name(&path)));
    Ok(())
}
