//! A line chart of one measure, drawn in the page's own colours.

use leptos::prelude::*;

const WIDTH: f64 = 280.0;
const HEIGHT: f64 = 150.0;
/// Room for the axes' numbers.
const LEFT: f64 = 30.0;
const BOTTOM: f64 = 22.0;
const EDGE: f64 = 8.0;

/// Both axes start at zero, and the upright one ends at an even number of steps.
#[component]
pub fn Chart(title: String, points: Vec<(u32, f64)>, #[prop(default = 50.0)] step: f64) -> impl IntoView {
    let last = points.iter().map(|&(x, _)| x).max().unwrap_or(0).max(1);
    let highest = points.iter().map(|&(_, y)| (y / step / 2.0).ceil()).fold(1.0, f64::max) * 2.0 * step;
    let across = |x: u32| LEFT + f64::from(x) / f64::from(last) * (WIDTH - LEFT - EDGE);
    let up = |y: f64| EDGE + (1.0 - y / highest) * (HEIGHT - BOTTOM - EDGE);
    let rules = [0.0, highest / 2.0, highest].map(|y| {
        view! {
            <line x1=LEFT x2=WIDTH - EDGE y1=up(y) y2=up(y) />
            <text x=LEFT - 6.0 y=up(y) + 4.0>{y}</text>
        }
    });
    let ticks = [0, last / 2, last].map(|x| view! { <text x=across(x) + 4.0 y=HEIGHT - 4.0>{x}</text> });
    let line: Vec<_> = points.iter().map(|&(x, y)| format!("{:.1},{:.1}", across(x), up(y))).collect();
    let dots = points.iter().map(|&(x, y)| view! { <circle cx=across(x) cy=up(y) r="2.5" /> }).collect_view();
    let spoken: Vec<_> = points.iter().map(|(x, y)| format!("{x}: {y:.0}")).collect();
    view! {
        <svg
            class="chart"
            viewBox=format!("0 0 {WIDTH} {HEIGHT}")
            role="img"
            aria-label=format!("{title}. {}", spoken.join(", "))
        >
            {rules}
            {ticks}
            <polyline points=line.join(" ") />
            {dots}
        </svg>
    }
}
