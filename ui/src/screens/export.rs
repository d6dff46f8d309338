//! Taking files out.

use halma_api::shell::Picked;
use halma_api::{Export, ExportContent, Filter, Id};
use leptos::prelude::*;

use crate::bridge::pick;
use crate::state::{app, attempt};
use crate::widgets::Dialog;
use crate::words::say;

pub fn export_rows(extension: &str) {
    save(
        app().about_untracked(|project| format!("{}.{extension}", project.name)),
        &[],
        Export { fresh: true, ..Export::default() },
    );
}

pub fn export_words(content: ExportContent) {
    let kind = if content == ExportContent::Glossary { "glossary" } else { "spellings" };
    save(
        app().about_untracked(|project| format!("{} {kind}.xlsx", project.name)),
        &["csv"],
        Export { content, ..Export::default() },
    );
}

/// The offered name has the target's code in it, so that it does not replace the original.
pub fn export_translated(document: Id, original: &str) {
    let (stem, extension) = original.rsplit_once('.').unwrap_or((original, ""));
    let name = app().about_untracked(|project| format!("{stem} ({}).{extension}", project.target.code));
    save(name, &[], Export { filter: Filter { document: Some(document), ..Filter::default() }, ..Export::default() });
}

fn save(name: String, other_extensions: &'static [&'static str], request: Export) {
    attempt(async move {
        let extensions: Vec<_> = name.rsplit('.').take(1).chain(other_extensions.iter().copied()).collect();
        let path = pick(t!("ui-export"), Picked::NewFile(name.clone()), &extensions).await?;
        let id = if request.content == ExportContent::Rows { "ui-exported" } else { "ui-exported-words" };
        let report = app().job(Export { path, ..request }).await?;
        let summary = t!(id, rows = report.rows, untranslated = report.untranslated);
        if report.notes.is_empty() {
            app().notices.tell(summary);
        } else {
            app().show(move || {
                let (summary, notes) = (
                    summary.clone(),
                    report.notes.iter().map(|note| view! { <p class="note">{say(note)}</p> }).collect_view(),
                );
                view! { <Dialog title=t!("ui-export-report")><p>{summary}</p>{notes}</Dialog> }
            });
        }
        Ok(())
    });
}
