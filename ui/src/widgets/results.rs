//! A table of results, with its chart drawn behind the figures.

use halma_text::table::{Cell, Chart, Table};
use leptos::prelude::*;

use super::Card;
use crate::words::say;

pub fn result_table(table: &Table) -> AnyView {
    let figures = Vec::from_iter((0..table.headings.len()).map(|column| table.has_figures(column)));
    let heading = |(cell, &is_figure): (&Cell, _)| view! { <th class:figure=is_figure>{cell.shown(say)}</th> };
    let line = |(row, cells): (usize, &Vec<Cell>)| {
        let cell = |(column, cell): (usize, &Cell)| {
            let (fill, is_figure, is_heat) = (table.fill(row, column), figures[column], table.chart == Chart::Heat);
            let class = fill.map(|_| if is_heat { "heat" } else { "bar" });
            let fill = fill.map(|fill| format!("{fill:.3}"));
            view! { <td class=class class:figure=is_figure style:--fill=fill>{cell.shown(say)}</td> }
        };
        view! { <tr>{cells.iter().enumerate().map(cell).collect_view()}</tr> }
    };
    let headings = table.headings.iter().zip(&figures).map(heading).collect_view();
    let lines = table.rows.iter().enumerate().map(line).collect_view();
    let notes = table.notes.iter().map(|note| view! { <p class="note">{say(note)}</p> }).collect_view();
    view! {
        <div class="results" data-table=table.name.clone()>
            <table><thead><tr>{headings}</tr></thead><tbody>{lines}</tbody></table>
            {notes}
        </div>
    }
    .into_any()
}

pub fn result_cards(tables: &[Table]) -> AnyView {
    let card = |table: &Table| {
        let content = result_table(table);
        view! { <Card title=say(&table.title)>{content}</Card> }
    };
    tables.iter().map(card).collect_view().into_any()
}
