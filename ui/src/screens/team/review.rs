//! Reviewing, one row at a time.

use halma_api::{Filter, GetDetails, GetReviewQueue, Id, Message, QueuedRow, Review};
use leptos::ev;
use leptos::prelude::*;

use crate::bridge::{ask, send};
use crate::frame::{belongs_to_input_method, keyed};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice, Diff, Field, Icon, Input, focus};
use crate::words::{language_tag, say};
use halma_text::checks::Severity;

const AT_ONCE: u32 = 500;
const SAMPLES: [u32; 4] = [20, 50, 100, 500];

#[component]
pub fn ReviewQueue() -> impl IntoView {
    let (sample, author, again) = (RwSignal::new(None::<u32>), RwSignal::new(None::<Id>), Trigger::new());
    let (rows, place) = (RwSignal::new(None::<Vec<QueuedRow>>), RwSignal::new(0));
    let queue = fetched(move || {
        again.track();
        let filter = Filter { author: author.get(), ..Filter::default() };
        app().job(GetReviewQueue { filter, sample: sample.get(), limit: AT_ONCE })
    });
    let drawn = RwSignal::new(0_u32);
    Effect::new(move || {
        rows.set(queue.get().map(|queue| queue.rows));
        place.set(0);
        *drawn.write() += 1;
    });
    let samples = SAMPLES.map(|size| (Some(size), t!("ui-sample-of", count = size)));
    let orders: Vec<_> = [(None, t!("ui-riskiest-first"))].into_iter().chain(samples).collect();
    let people = app()
        .about_untracked(|project| project.people.clone())
        .into_iter()
        .map(|person| (Some(person.id), person.name));
    let people: Vec<_> = [(None, t!("ui-everyone"))].into_iter().chain(people).collect();
    let standing = move || {
        let count = rows.read().as_ref().map(Vec::len).filter(|&count| place.get() < count)?;
        Some(t!("ui-review-place", place = place.get() + 1, count = count, waiting = queue.get()?.waiting))
    };
    let card = move |(_, at): (u32, usize)| match rows.get().map(|rows| rows.get(at).cloned()) {
        None => view! { <Card><p class="quiet">{t!("job-checking")}"…"</p></Card> }.into_any(),
        Some(Some(queued)) => review_card(queued, place),
        Some(None) => view! {
            <Card>
                <p class="quiet reviewed">{t!(if at == 0 { "ui-nothing-waits" } else { "ui-queue-done" })}</p>
                <div hidden=at == 0><button on:click=move |_| again.notify()>{t!("ui-draw-again")}</button></div>
            </Card>
        }
        .into_any(),
    };
    view! {
        <div class="line bottom choices">
            <Choice label=t!("ui-review-order") name="order" options=orders value=sample choose=move |size| sample.set(size) />
            <Choice label=t!("ui-whose-work") name="author" options=people value=author choose=move |id| author.set(id) />
            <span class="grow"></span>
            <span class="note">{standing}</span>
        </div>
        {keyed(move || (drawn.get(), place.get()), card)}
    }
}

fn review_card(QueuedRow { row, translator, findings, doubts }: QueuedRow, place: RwSignal<usize>) -> AnyView {
    let (uid, at, hers) = (row.uid, place.get_untracked(), StoredValue::new(row.target.clone().unwrap_or_default()));
    let (text, comment) = (RwSignal::new(hers.get_value()), RwSignal::new(String::new()));
    let is_corrected = move || *text.read() != *hers.read_value();
    let judge = move |accept: bool| {
        let (correction, comment) = (untrack(is_corrected).then(|| text.get_untracked()), comment.get_untracked());
        if !accept && correction.is_none() && comment.trim().is_empty() {
            focus(&["[name=remark]"]);
            return app().notices.problem(Message::new("ui-say-why"));
        }
        let reply = send(Review { uids: vec![uid], accept, correction, comment: Some(comment) });
        attempt(async move {
            reply.await?;
            place.try_set(at + 1);
            app().refresh_progress();
            Ok(())
        });
    };
    let pressed = move |event: ev::KeyboardEvent| {
        if event.ctrl_key() && event.code().ends_with("Enter") && !event.repeat() && !belongs_to_input_method(&event) {
            event.prevent_default();
            judge(!event.shift_key());
        }
    };
    let reason = |(severity, text): (Severity, String)| {
        let (class, glyph) = crate::editor::look_of(severity);
        view! { <li class=format!("finding line {class}")><Icon glyph /><span>{text}</span></li> }
    };
    let findings = findings.iter().map(|finding| (finding.severity, say(&finding.message)));
    let reasons = findings.chain(doubts.iter().map(|doubt| (Severity::Hint, say(doubt)))).map(reason).collect_view();
    let details = fetched(move || ask(GetDetails { uid }));
    let comments = move || {
        let comments = details.get()?.comments.into_iter();
        Some(comments.map(|its| view! { <li class="remark"><b>{its.author}": "</b>{its.text}</li> }).collect_view())
    };
    let from_draft = row.draft.clone().filter(|draft| Some(&draft.text) != row.target.as_ref()).map(|draft| {
        view! {
            <div class="changes">
                <span class="note">{t!("ui-her-changes")}</span>
                <p class="text small"><Diff old=draft.text new=hers.get_value() /></p>
            </div>
        }
    });
    let correction = move || {
        is_corrected().then(|| {
            view! {
                <div class="changes">
                    <span class="note">{t!("ui-your-changes")}</span>
                    <p class="text small"><Diff old=hers.get_value() new=text.get() /></p>
                </div>
            }
        })
    };
    let (source, target) =
        app().about_untracked(|project| (language_tag(&project.source), language_tag(&project.target)));
    let about = [Some(t!("ui-row-by", row = row.label(), name = translator)), row.domain]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>();
    request_animation_frame(|| focus(&["[name=reviewed]"]));
    view! {
        <section class="card stack review" on:keydown=pressed>
            <h3>{about.join(" · ")}</h3>
            <p class="text" lang=source>{row.source}</p>
            <Input value=text lines=2 attr:name="reviewed" attr:class="text" attr:lang=target attr:aria-label=t!("ui-text") />
            {from_draft}
            {correction}
            <ul class="stack reasons">{reasons}{comments}</ul>
            <Field label=t!("ui-comment-for-her") name="remark" value=comment />
            <footer class="line">
                <button class="plain" on:click=move |_| place.set(at + 1)>{t!("ui-pass-over")}</button>
                <span class="grow"></span>
                <button on:click=move |_| judge(false)>{t!("ui-send-back")}<kbd>"Ctrl+Shift+Enter"</kbd></button>
                <button class="primary" on:click=move |_| judge(true)>
                    {move || t!(if is_corrected() { "ui-save-correction" } else { "ui-accept" })}
                    <kbd>"Ctrl+Enter"</kbd>
                </button>
            </footer>
        </section>
    }
    .into_any()
}
