//! Backups: of the open project, and from the start screen of one that no longer opens.

use std::path::PathBuf;

use halma_api::shell::Picked;
use halma_api::{BackUp, Backup, CheckIntegrity, GetBackups, GetProject, Restore};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, pick};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Dialog, confirm};
use crate::words::{file_name, file_size, say};

#[component]
pub fn Backups() -> impl IntoView {
    let made = Trigger::new();
    let back_up = move |_| attempt(async move { app().job(BackUp).await.map(|_| made.notify()) });
    let check = |_| {
        attempt(async {
            app().job(CheckIntegrity).await.map(|count| app().notices.tell(t!("file-sound", revisions = count)))
        });
    };
    let path = app().about_untracked(|project| project.path.clone());
    view! {
        <Card title=t!("ui-backups") about=t!("ui-backups-about")>
            <p class="note files">{path.display().to_string()}</p>
            <div class="line">
                <button on:click=back_up>{t!("ui-back-up-now")}</button>
                <button on:click=check>{t!("ui-check-file")}</button>
            </div>
            {list(Some(path), made)}
        </Card>
    }
}

#[component]
pub fn RestoreDialog() -> impl IntoView {
    let rescue =
        |_| attempt(async { restore(pick(t!("ui-rescue-file"), Picked::File, &["halma"]).await?, None).await });
    view! {
        <Dialog title=t!("ui-restore-backup") wide=true>
            <p class="quiet">{t!("ui-backups-about")}</p>
            <div class="scrolls">{list(None, Trigger::new())}</div>
            <div><button on:click=rescue>{t!("ui-rescue-file")}</button></div>
        </Dialog>
    }
}

fn list(project: Option<PathBuf>, changed: Trigger) -> AnyView {
    let of_all = project.is_none();
    let backups = fetched(move || {
        changed.track();
        ask(GetBackups { project: project.clone() })
    });
    let line = move |Backup { file, project, time, bytes }| {
        let (name, place) = (file_name(&project), project.display().to_string());
        let (backup, offered) = (file.clone(), name.clone());
        let in_place = move |_| {
            let (project, file) = (project.clone(), file.clone());
            confirm(t!("ui-restore-backup"), t!("ui-restore-question"), move || {
                restore(project.clone(), Some(file.clone()))
            });
        };
        let elsewhere = move |_| {
            let (backup, path) =
                (backup.clone(), pick(t!("ui-restore-as"), Picked::NewFile(offered.clone()), &["halma"]));
            attempt(async move { restore(path.await?, Some(backup)).await });
        };
        view! {
            <tr>
                <td hidden=!of_all title=place><b>{name}</b></td>
                <td>{time}</td>
                <td class="note">{file_size(bytes)}</td>
                <td class="actions">
                    <button class="plain small" on:click=elsewhere>{t!("ui-restore-as")}</button>
                    <button class="small" on:click=in_place>{t!("ui-restore-this")}</button>
                </td>
            </tr>
        }
    };
    let none =
        move || backups.get().filter(Vec::is_empty).map(|_| view! { <p class="quiet">{t!("ui-no-backups")}</p> });
    view! { <table class="backups"><tbody>{move || backups.get().into_iter().flatten().map(line).collect_view()}</tbody></table>{none} }
        .into_any()
}

async fn restore(project: PathBuf, backup: Option<PathBuf>) -> Outcome {
    let restored = app().job(Restore { project, backup }).await;
    // Even a restore that fails closes the project and opens it again.
    if restored.is_ok() || app().project.read_untracked().is_some() {
        app().enter(GetProject).await?;
    }
    let notes: Vec<_> = restored?.notes.iter().map(say).collect();
    app().show(move || {
        let notes = notes.iter().map(|note| view! { <p>{note.clone()}</p> }).collect_view();
        view! { <Dialog title=t!("ui-restore-backup")>{notes}</Dialog> }
    });
    Ok(())
}
