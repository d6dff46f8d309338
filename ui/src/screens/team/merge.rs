//! Merging files after a preview, and backing a merge out.

use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{BackOut, Merge, MergeEntry, MergedFile};
use leptos::prelude::*;

use crate::bridge::{Outcome, pick_all};
use crate::state::app;
use crate::widgets::{Form, confirm};
use crate::words::say;

pub async fn choose_files_to_merge() -> Outcome {
    // Chat apps rename files, so any name will do.
    let paths = pick_all(t!("ui-merge-files"), Picked::Files, &[]).await?;
    if paths.is_empty() { Ok(()) } else { preview_merge(paths).await }
}

pub async fn preview_merge(paths: Vec<PathBuf>) -> Outcome {
    let files = app().job(Merge { paths: paths.clone(), preview: true }).await?;
    app().show(move || {
        let (paths, lines) = (paths.clone(), files.iter().map(file_line).collect_view());
        view! {
            <Form title=t!("ui-merge-preview") action=t!("ui-merge") submit=move || merge(paths.clone()) wide=true>
                <ul class="scrolls models arrivals">{lines}</ul>
                <p class="note">{t!("ui-merge-preview-about")}</p>
            </Form>
        }
    });
    Ok(())
}

async fn merge(paths: Vec<PathBuf>) -> Outcome {
    let files = app().job(Merge { paths, preview: false }).await?;
    let conflicts: u32 = files.iter().map(|file| file.conflicts).sum();
    app().notices.tell(if conflicts > 0 { t!("ui-merged-with-conflicts", count = conflicts) } else { t!("ui-merged") });
    Ok(())
}

pub fn summary(file: &MergedFile) -> String {
    file.summary().iter().map(say).collect::<Vec<_>>().join(", ")
}

fn file_line(file: &MergedFile) -> AnyView {
    view! {
        <li class="line">
            <div class="grow"><b>{file.authors.join(", ")}</b><p class="note clip">{file.file.clone()}</p></div>
            <span class:problem={file.conflicts > 0}>{summary(file)}</span>
        </li>
    }
    .into_any()
}

pub fn merge_line(MergeEntry { number, time, files, backed_out }: MergeEntry) -> AnyView {
    let (action, question) =
        if backed_out { ("ui-take-up-merge", "ui-take-up-question") } else { ("ui-back-out", "ui-back-out-question") };
    let ask = move |_| {
        confirm(t!(action), t!(question), move || async move {
            let rows = app().job(BackOut { merge: number, backed_out: !backed_out }).await?;
            app().notices.tell(t!("cli-rows-changed", rows = rows));
            Ok(())
        });
    };
    view! {
        <tr class:quiet=backed_out>
            <td class="note actions">{time}</td>
            <td><ul class="arrivals">{files.iter().map(file_line).collect_view()}</ul></td>
            <td class="actions"><button class="small" on:click=ask>{t!(action)}</button></td>
        </tr>
    }
    .into_any()
}
