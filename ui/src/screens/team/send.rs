//! Choosing who gets which rows.

use halma_api::shell::Picked;
use halma_api::{Destination, Filter, Handout, Id, Message, PlanBatches, SendBatches, Share, SignIn};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, pick};
use crate::editor::editor;
use crate::state::{app, fetched};
use crate::widgets::{Choice, Field, Form, Tick, entries};
use crate::words::{count, file_name, say};

/// About a week's work for one translator.
const USUAL_ROWS: &str = "200";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    NewRows,
    MostUseful,
    /// The rows that this person has not finished.
    Reassign(Id),
    /// No new rows: only what has become of this person's.
    News(Id),
}

#[derive(Clone, Copy)]
struct Order {
    purpose: Purpose,
    ticked: StoredValue<Vec<(Id, RwSignal<bool>)>>,
    newcomers: RwSignal<String>,
    filter: RwSignal<Filter>,
    as_in_editor: RwSignal<bool>,
    numbers: RwSignal<String>,
    most: RwSignal<String>,
    overlap: RwSignal<String>,
    blind: RwSignal<bool>,
    most_useful: RwSignal<bool>,
}

impl Order {
    fn handout(self) -> Outcome<Handout> {
        if let Purpose::News(person) = self.purpose {
            return Ok(Handout { to: vec![SignIn::Known(person)], count: Some(0), ..Handout::default() });
        }
        let known =
            self.ticked.get_value().into_iter().filter(|(_, ticked)| ticked.get()).map(|(id, _)| SignIn::Known(id));
        let mut filter = if self.as_in_editor.get() { editor().filter.get() } else { self.filter.get() };
        if let Purpose::Reassign(holder) = self.purpose {
            filter.holder = Some(holder);
        }
        let rows = Some(self.numbers.get()).filter(|numbers| !numbers.trim().is_empty());
        Ok(Handout {
            to: known.chain(entries(&self.newcomers.read()).into_iter().map(SignIn::Named)).collect(),
            count: count(&self.most.read())?.filter(|_| rows.is_none()),
            overlap: count(&self.overlap.read())?.unwrap_or(0),
            blind: self.blind.get(),
            most_useful: self.most_useful.get(),
            independent: false,
            rows,
            filter,
        })
    }

    async fn send(self) -> Outcome {
        let handout = untrack(|| self.handout())?;
        ask(PlanBatches(handout.clone())).await?;
        let out = Destination::Folder(pick(t!("ui-batch-folder"), Picked::Folder, &[]).await?);
        let sent = app().job(SendBatches { handout, out }).await?;
        let names: Vec<_> = sent.iter().map(|batch| file_name(&batch.path)).collect();
        app().notices.tell(t!("ui-batches-written", files = names.join(", ")));
        Ok(())
    }
}

#[component]
pub fn SendDialog(purpose: Purpose) -> impl IntoView {
    let people = app().about_untracked(|project| project.people.clone());
    let name_of =
        |id| people.iter().find(|person| person.id == id).map(|person| person.name.clone()).unwrap_or_default();
    let title = match purpose {
        Purpose::NewRows | Purpose::MostUseful => t!("ui-send-rows"),
        Purpose::Reassign(id) => t!("ui-reassign-from", name = name_of(id)),
        Purpose::News(id) => t!("ui-send-news-to", name = name_of(id)),
    };
    let offered = people.into_iter().filter(|person| purpose != Purpose::Reassign(person.id));
    let ticks: Vec<_> = offered.map(|person| (person, RwSignal::new(false))).collect();
    let order = Order {
        purpose,
        ticked: StoredValue::new(ticks.iter().map(|(person, ticked)| (person.id, *ticked)).collect()),
        newcomers: RwSignal::default(),
        filter: RwSignal::default(),
        as_in_editor: RwSignal::default(),
        numbers: RwSignal::default(),
        most: RwSignal::new(if matches!(purpose, Purpose::NewRows | Purpose::MostUseful) {
            USUAL_ROWS.into()
        } else {
            String::new()
        }),
        overlap: RwSignal::default(),
        blind: RwSignal::default(),
        most_useful: RwSignal::new(purpose == Purpose::MostUseful),
    };
    let is_news = matches!(purpose, Purpose::News(_));
    let body = move || {
        if is_news {
            return view! { <p>{t!("ui-send-news-about")}</p> }.into_any();
        }
        let ticks = ticks.into_iter().map(|(person, value)| view! { <Tick label=person.name value /> }).collect_view();
        view! {
            <h3>{t!("ui-to-whom")}</h3>
            <div class="line wrap addressees">{ticks}</div>
            <Field label=t!("ui-new-translators") name="newcomers" value=order.newcomers />
            <h3>{t!("ui-which-rows")}</h3>
            {rows_choice(order)}
            {plan(order)}
        }
        .into_any()
    };
    view! { <Form title action=t!("ui-write-batches") submit=move || order.send() wide=!is_news>{body()}</Form> }
}

fn rows_choice(Order { filter, as_in_editor, numbers, most, overlap, blind, most_useful, .. }: Order) -> AnyView {
    let (documents, domains) = app().about_untracked(|project| (project.documents.clone(), project.domains.clone()));
    let documents = documents.into_iter().map(|document| (Some(document.uid), document.name));
    let documents: Vec<_> = [(None, t!("ui-any"))].into_iter().chain(documents).collect();
    let domains: Vec<_> =
        [(None, t!("ui-any"))].into_iter().chain(domains.into_iter().map(|name| (Some(name.clone()), name))).collect();
    let has_editor_filter = editor().filter.get_untracked() != Filter::default();
    view! {
        <div class="line" hidden=as_in_editor>
            <Choice
                label=t!("ui-of-document")
                name="document"
                options=documents
                value=Signal::derive(move || filter.read().document)
                choose=move |document| filter.write().document = document
            />
            <Choice
                label=t!("work-domain")
                name="domain"
                options=domains
                value=Signal::derive(move || filter.read().domain.clone())
                choose=move |domain| filter.write().domain = domain
            />
        </div>
        <div hidden=!has_editor_filter><Tick label=t!("ui-as-in-editor") value=as_in_editor /></div>
        <div class="line bottom">
            <Field label=t!("ui-most-rows") name="count" value=most latin=true />
            <Field label=t!("ui-row-numbers") name="rows" value=numbers latin=true />
            <Field label=t!("ui-overlap") name="overlap" value=overlap latin=true />
        </div>
        <div class="ticks">
            <Tick label=t!("ui-most-useful") value=most_useful />
            <Tick label=t!("ui-blind-batch") value=blind />
        </div>
    }
    .into_any()
}

/// Who would get how much, kept up to date as the choices change.
fn plan(order: Order) -> AnyView {
    let shares = fetched(move || {
        let handout = order.handout();
        async move { Ok::<_, Message>(async { ask(PlanBatches(handout?)).await }.await) }
    });
    let share = |Share { to, rows, words, reassigned }| {
        view! {
            <li>
                <b>{to.name}</b>" · "{t!("share-size", rows = rows, words = words)}
                <p class="note" hidden=reassigned == 0>{t!("share-reassigned", rows = reassigned)}</p>
            </li>
        }
    };
    let shown = move || match shares.get()? {
        Ok(shares) => Some(shares.into_iter().map(share).collect_view().into_any()),
        Err(problem) => Some(view! { <li class="quiet">{say(&problem)}</li> }.into_any()),
    };
    view! { <ul class="licence shares" aria-live="polite">{shown}</ul> }.into_any()
}
