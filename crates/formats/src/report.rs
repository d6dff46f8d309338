//! Tables of results as one HTML page that needs no other file and runs no script, and as CSV.

use std::io::Write;

use halma_text::table::{Cell, Chart, Table};
use halma_text::{Catalog, Message};
use quick_xml::escape::escape;

use crate::Format;
use crate::table::write_cells;

const STYLE: &str = "body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; color: #23282a; \
    font: 15px/1.6 'Noto Sans', 'Segoe UI', 'Noto Sans Devanagari', 'Nirmala UI', sans-serif; print-color-adjust: exact }
h2 { margin-top: 2.5rem; border-bottom: 2px solid #176b5d } p { margin: .2rem 0; color: #626a6b; font-size: .85rem }
table { width: 100%; margin-bottom: .4rem; border-collapse: collapse } tbody tr { border-top: 1px solid #e0dcd1 }
th, td { padding: .3rem .6rem; text-align: start } th { font-weight: 400; color: #626a6b }
.figure { text-align: end; font-variant-numeric: tabular-nums; white-space: nowrap }
.bar { width: 30%; background: linear-gradient(#a9d6c9, #a9d6c9) left / calc(var(--fill) * 100%) 60% no-repeat }
.heat { background: rgb(23 107 93 / calc(var(--fill) * .45)) }";

pub struct Section {
    pub title: String,
    pub tables: Vec<Table>,
}

fn element(tag: &str, attributes: &str, text: &str) -> String {
    format!("<{tag}{attributes}>{}</{tag}>", escape(text))
}

fn table_html(table: &Table, catalog: &Catalog) -> String {
    let say = |message: &Message| catalog.format(message);
    let class = |column: usize| if table.has_figures(column) { "figure" } else { "" };
    let heading =
        |(column, cell): (usize, &Cell)| element("th", &format!(" class='{}'", class(column)), &cell.shown(say));
    let chart = if table.chart == Chart::Heat { "heat" } else { "bar" };
    let line = |(row, cells): (usize, &Vec<Cell>)| {
        let cell = |(column, cell): (usize, &Cell)| {
            let attributes = match table.fill(row, column) {
                Some(fill) => format!(" class='figure {chart}' style='--fill: {fill:.3}'"),
                None => format!(" class='{}'", class(column)),
            };
            element("td", &attributes, &cell.shown(say))
        };
        format!("<tr>{}</tr>\n", cells.iter().enumerate().map(cell).collect::<String>())
    };
    format!(
        "{}\n<table><thead><tr>{}</tr></thead>\n<tbody>{}</tbody></table>\n{}\n",
        element("h3", "", &say(&table.title)),
        table.headings.iter().enumerate().map(heading).collect::<String>(),
        table.rows.iter().enumerate().map(line).collect::<String>(),
        table.notes.iter().map(|note| element("p", "", &say(note))).collect::<String>(),
    )
}

pub fn page(title: &str, locale: &str, sections: &[Section], catalog: &Catalog) -> String {
    let section = |Section { title, tables }: &Section| {
        let tables = tables.iter().filter(|table| !table.rows.is_empty());
        element("h2", "", title) + &tables.map(|table| table_html(table, catalog)).collect::<String>()
    };
    format!(
        "<!doctype html>\n<html lang='{}'><meta charset='utf-8'>{}\n<style>{STYLE}</style>\n{}\n{}</html>\n",
        escape(locale),
        element("title", "", title),
        element("h1", "", title),
        sections.iter().map(section).collect::<String>(),
    )
}

pub fn write_csv(out: &mut dyn Write, table: &Table) -> Result<(), Message> {
    let (names, rows) = table.flat();
    write_cells(Format::Csv, out, &Vec::from_iter(names.iter().map(|name| (name.as_str(), 0))), |sink| {
        let mut rows = rows.iter().map(|row| Vec::from_iter(row.iter().map(Cell::plain)));
        rows.try_for_each(|cells| sink(&Vec::from_iter(cells.iter().map(String::as_str))))
    })
}
