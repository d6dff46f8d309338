//! One file as it would be read. For a table she can pick the sheet and say what each column is.

use std::collections::BTreeMap;

use halma_api::{FilePreview, Message};
use halma_text::{Argument, Layout, PreviewColumn, TablePreview};
use leptos::prelude::*;

use crate::state::app;
use crate::widgets::Choice;
use crate::words::{language_name, say};

#[component]
pub fn FileCard(file: FilePreview, layouts: RwSignal<Vec<Layout>>) -> impl IntoView {
    let FilePreview { index, file, table, problem, count, sample, revises, is_returned } = file;
    let change = Callback::new(move |layout: Layout| layouts.write()[index] = layout);
    let badge = revises
        .map(|document| t!("ui-import-revises", document = document))
        .or(is_returned.then(|| t!("ui-import-returned")));
    // Where several sheets would do, the one in view is the one to import.
    if let Some(sheet) =
        table.as_ref().and_then(|table| table.sheet.clone()).filter(|_| asks_for_sheet(problem.as_ref()))
    {
        queue_microtask(move || _ = layouts.try_update(|layouts| layouts[index].sheet = Some(sheet)));
    }
    let body = match table {
        Some(table) => view! { <Columns table layout=layouts.read_untracked()[index].clone() change /> }.into_any(),
        None => lines(sample.into_iter().map(Vec::from).collect(), |body| view! { <table>{body}</table> }.into_any()),
    };
    view! {
        <section class="stack">
            <div class="line">
                <p class="files grow">{file}</p>
                {badge.map(|badge| view! { <span class="badge warning">{badge}</span> })}
                {problem.is_none().then(|| view! { <span class="badge good">{t!("ui-import-count", count = count)}</span> })}
            </div>
            {problem.map(|problem| view! { <p class="problem">{say(&problem)}</p> })}
            {body}
        </section>
    }
}

fn asks_for_sheet(problem: Option<&Message>) -> bool {
    let causes = problem.into_iter().flat_map(|problem| &problem.arguments);
    causes.into_iter().any(|(_, cause)| matches!(cause, Argument::Message(cause) if cause.id == "format-which-sheet"))
}

fn lines(rows: Vec<Vec<String>>, table: impl FnOnce(AnyView) -> AnyView) -> AnyView {
    let line = |cells: Vec<String>| view! { <tr>{cells.into_iter().map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> };
    let body = view! { <tbody>{rows.into_iter().map(line).collect_view()}</tbody> };
    view! { <div class="sample">{table(body.into_any())}</div> }.into_any()
}

/// What a column can be, as a key of [`Layout::columns`], with its words.
fn roles() -> Vec<(Option<String>, String)> {
    let languages: Vec<_> = app().about_untracked(|project| {
        let all = [&project.source, &project.target].into_iter().chain(&project.others);
        all.map(|language| (Some(language.code.clone()), language_name(language))).collect()
    });
    let others = [(Some("id"), "ui-column-id"), (Some("domain"), "ui-domain"), (None, "ui-column-other")];
    languages.into_iter().chain(others.map(|(role, words)| (role.map(str::to_owned), t!(words)))).collect()
}

/// Every role as she now sees it, but for one column's. A role that is left with no column stays so.
fn choosing(columns: &[PreviewColumn], address: &str, role: Option<String>) -> BTreeMap<String, String> {
    let shown = columns.iter().filter_map(|column| {
        let kept = if column.address == address { String::new() } else { column.address.clone() };
        Some((column.role.clone()?, kept))
    });
    shown.chain(role.map(|role| (role, address.to_owned()))).collect()
}

#[component]
fn Columns(table: TablePreview, layout: Layout, change: Callback<Layout>) -> impl IntoView {
    let TablePreview { sheets, sheet, columns, mut rows } = table;
    // Choosing anything also settles which sheet it is.
    let layout = StoredValue::new(Layout { sheet: sheet.clone(), ..layout });
    rows.iter_mut().for_each(|cells| cells.resize(columns.len(), String::new()));
    let all = StoredValue::new(columns.clone());
    let heading = move |PreviewColumn { heading, address, role }| {
        let label = t!("ui-column-is", column = if heading.is_empty() { &address } else { &heading });
        let choose = move |role| {
            let mut layout = layout.get_value();
            layout.columns.extend(choosing(&all.read_value(), &address, role));
            change.run(layout);
        };
        view! { <th><Choice label name="role" options=roles() value=Signal::stored(role) choose bare=true />{heading}</th> }
    };
    let headings = columns.into_iter().map(heading).collect_view();
    let sheet_choice = (sheets.len() > 1).then(|| {
        let options: Vec<_> = sheets.into_iter().map(|name| (Some(name.clone()), name)).collect();
        let choose = move |sheet| change.run(Layout { sheet, ..Layout::default() });
        view! { <Choice label=t!("ui-sheet") name="sheet" options value=Signal::stored(sheet) choose /> }
    });
    let toggle = move |event| {
        change.run(Layout { no_header: !event_target_checked(&event), columns: BTreeMap::new(), ..layout.get_value() })
    };
    view! {
        <div class="line bottom">
            {sheet_choice}
            <label class="tick grow">
                <input type="checkbox" name="header" checked=!layout.read_value().no_header on:change=toggle />
                {t!("ui-has-header")}
            </label>
        </div>
        {lines(rows, |body| view! { <table><thead><tr>{headings}</tr></thead>{body}</table> }.into_any())}
    }
}
