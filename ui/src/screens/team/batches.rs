//! Who holds what, since when, and what is back.

use halma_api::{Filter, GetTeam, HeldBatch, Id, JoinPeople, Member, Person, Team};
use leptos::prelude::*;

use super::merge::{choose_files_to_merge, merge_line};
use super::send::{Purpose, SendDialog};
use crate::bridge::{Outcome, ask, send};
use crate::editor::editor;
use crate::screens::EDITOR;
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice, Form, Glyph, Headings, IconButton};

#[component]
pub fn Batches() -> impl IntoView {
    // Sending, merging and joining names each refresh the project.
    let team = fetched(|| {
        app().project.track();
        ask(GetTeam)
    });
    let team = Memo::new(move |_| team.get());
    let unheld = move || team.get().map(|team| t!("ui-unheld", rows = team.unheld));
    let tables = move || {
        let Team { members, merges, .. } = team.get()?;
        let (has_merges, merges) = (!merges.is_empty(), merges.into_iter().map(merge_line).collect_view());
        Some(view! {
            <Card title=t!("ui-who-holds")>
                <table class="members">
                    <Headings titles=["ui-name", "ui-batches", "ui-last-heard"] />
                    <tbody>{members.into_iter().map(member_line).collect_view()}</tbody>
                </table>
            </Card>
            <Card title=t!("ui-merges") attr:hidden=!has_merges><table class="merges"><tbody>{merges}</tbody></table></Card>
        })
    };
    view! {
        <div class="cards">
            <Card title=t!("ui-send") about=t!("ui-send-about")>
                <div class="line">
                    <button class="primary" on:click=|_| offer(Purpose::NewRows)>{t!("ui-send-rows")}</button>
                    <span class="note">{unheld}</span>
                </div>
            </Card>
            <Card title=t!("ui-merge") about=t!("ui-merge-about")>
                <div><button on:click=|_| attempt(choose_files_to_merge())>{t!("ui-merge-files")}</button></div>
            </Card>
        </div>
        {tables}
    }
}

fn offer(purpose: Purpose) {
    app().show(move || view! { <SendDialog purpose /> });
}

fn member_line(Member { person, aliases, batches, last_heard }: Member) -> AnyView {
    let (id, holds, is_behind) = (person.id, !batches.is_empty(), batches.iter().any(|batch| batch.back < batch.rows));
    let list = move |_| {
        app().screen.set(EDITOR);
        editor().apply_filter(Filter { holder: Some(id), ..Filter::default() });
    };
    let alias = |alias: Person| {
        view! {
            <p class="note line">
                {t!("ui-also-called", name = alias.name)}
                <button class="plain small" on:click=move |_| attempt(join(alias.id, None))>{t!("ui-separate")}</button>
            </p>
        }
    };
    let name = person.name.clone();
    let same_as = move |_| {
        let person = person.clone();
        app().show(move || view! { <JoinDialog alias=person.clone() /> });
    };
    let is_alone = app().about_untracked(|project| project.people.len() < 2);
    view! {
        <tr>
            <td><b>{name}</b>{aliases.into_iter().map(alias).collect_view()}</td>
            <td><ul>{batches.into_iter().map(batch_line).collect_view()}</ul></td>
            <td class="note">{last_heard}</td>
            <td class="actions">
                <div class="line end">
                    <button class="small" hidden=!holds on:click=list>{t!("ui-show-rows")}</button>
                    <button class="small" hidden=!holds on:click=move |_| offer(Purpose::News(id))>{t!("ui-send-news")}</button>
                    <button class="small" hidden=!is_behind on:click=move |_| offer(Purpose::Reassign(id))>{t!("ui-reassign")}</button>
                    <IconButton glyph=Glyph::SWAP label=t!("ui-same-person") attr:hidden=is_alone on:click=same_as />
                </div>
            </td>
        </tr>
    }
    .into_any()
}

fn batch_line(HeldBatch { number, sent, days_ago, blind, rows, back, sent_back }: HeldBatch) -> AnyView {
    view! {
        <li class="line wrap">
            <progress max=rows value=back aria-hidden="true" />
            <span>{t!("ui-rows-back", back = back, rows = rows)}</span>
            <span class="note" title=sent>{t!("ui-batch-sent", number = number, days = days_ago)}</span>
            <span class="badge" hidden=!blind>{t!("ui-no-drafts")}</span>
            <span class="badge warning" hidden=sent_back == 0>{t!("ui-count-sent-back", count = sent_back)}</span>
        </li>
    }
    .into_any()
}

async fn join(alias: Id, person: Option<Id>) -> Outcome {
    send(JoinPeople { alias, person }).await?;
    app().refresh_project().await
}

#[component]
fn JoinDialog(alias: Person) -> impl IntoView {
    let people = app().about_untracked(|project| project.people.clone());
    let others: Vec<_> =
        people.into_iter().filter(|other| other.id != alias.id).map(|other| (Some(other.id), other.name)).collect();
    let main = RwSignal::new(others.first().and_then(|(id, _)| *id));
    view! {
        <Form title=t!("ui-same-person") action=t!("ui-join-names") submit=move || join(alias.id, main.get_untracked())>
            <p>{t!("ui-same-person-about", name = alias.name)}</p>
            <Choice label=t!("ui-name") name="main" options=others value=main choose=move |id| main.set(id) />
        </Form>
    }
}
