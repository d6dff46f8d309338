//! What each cleaning step takes out and why, and the team's say in it.

use halma_api::{
    CleanedRow, CleanedStep, GetCleaning, PreviewCleaning, ProposeSpellings, ProposedSpelling, PutBack, SaveCleaning,
    SaveSpelling, SkipUnclean,
};
use halma_text::cleaning::{Cleaning, Step};
use halma_text::{Spelling, folded};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, send};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Choice, Diff, Field, Form, Tick, confirm, entries};
use crate::words::{count, say};

const SHOWN: u32 = 100;

#[component]
pub fn CleaningPart() -> impl IntoView {
    let (sources, open, changed) = (RwSignal::new(false), RwSignal::new(None), Trigger::new());
    let settings = fetched(move || {
        changed.track();
        ask(GetCleaning)
    });
    let cleaned = fetched(move || {
        changed.track();
        app().job(PreviewCleaning { sources: sources.get(), limit: SHOWN })
    });
    let step = move |CleanedStep { step, count, rows }| {
        let is_off = move || settings.get().is_some_and(|its| !its.runs(step));
        let rows = move || (open.get() == Some(step)).then(|| step_rows(step, count, rows.clone(), changed));
        let toggle = move |_| open.update(|open| *open = (*open != Some(step)).then_some(step));
        let class = if count > 0 && step.needs_a_look() { "badge warning" } else { "badge" };
        view! {
            <li data-step=step.name()>
                <button class="item plain" aria-expanded=move || (open.get() == Some(step)).to_string() on:click=toggle>
                    <span class="line">
                        <span class="grow">{say(&step.title())}</span>
                        <span class=class>{move || if is_off() { t!("ui-step-off") } else { count.to_string() }}</span>
                    </span>
                </button>
                {rows}
            </li>
        }
    };
    let skip = move |_| {
        confirm(t!("ui-skip-unclean"), t!("ui-skip-unclean-question"), move || async move {
            let rows = app().job(SkipUnclean { locale: app().locale.get_untracked() }).await?;
            app().notices.tell(t!("unclean-skipped", rows = rows));
            changed.notify();
            Ok(())
        });
    };
    let edit = move |_| {
        settings.get_untracked().into_iter().for_each(|its| app().show(move || settings_form(its.clone(), changed)))
    };
    let options = vec![(false, t!("ui-clean-pairs")), (true, t!("ui-clean-sources"))];
    view! {
        <Card title=t!("ui-cleaning") about=t!("ui-cleaning-about")>
            <div class="line choices">
                <Choice label=t!("ui-cleaning") name="what" options value=sources choose=move |its| sources.set(its) bare=true />
                <b class="grow kept">{move || cleaned.get().map(|its| t!("cleaning-keeps", kept = its.kept, rows = its.rows))}</b>
                <button hidden=move || !sources.get() on:click=skip>{t!("ui-skip-unclean")}</button>
                <button on:click=edit>{t!("ui-cleaning-settings")}</button>
            </div>
            <ul class="steps">{move || cleaned.get().into_iter().flat_map(|its| its.steps).map(step).collect_view()}</ul>
        </Card>
    }
}

fn step_rows(step: Step, count: u32, rows: Vec<CleanedRow>, changed: Trigger) -> AnyView {
    let line = |CleanedRow { uid, label, texts: [old, new], why, is_put_back }| {
        let overrule = move |_| {
            let reply = send(PutBack { uids: vec![uid], step, put_back: !is_put_back });
            attempt(async move { reply.await.map(|()| changed.notify()) });
        };
        let texts = match step.rewords() {
            true => view! { <Diff old new /> }.into_any(),
            false => view! { <p>{old}</p><p>{new}</p> }.into_any(),
        };
        let action = t!(if is_put_back { "ui-take-out" } else { "ui-put-back" });
        view! {
            <tr class:quiet=is_put_back>
                <td class="quiet actions">{label}</td>
                <td class="text small">{texts}</td>
                <td class="note why">{why.as_ref().map(say)}</td>
                <td class="actions"><button class="small" hidden=!step.can_put_back() on:click=overrule>{action}</button></td>
            </tr>
        }
    };
    view! {
        <table><tbody>{rows.into_iter().map(line).collect_view()}</tbody></table>
        <p class="note" hidden=count <= SHOWN>{t!("ui-first-of", shown = SHOWN, total = count)}</p>
        {(step == Step::Spelling).then(|| proposals(changed))}
    }
    .into_any()
}

fn proposals(changed: Trigger) -> AnyView {
    let proposed = fetched(|| ask(ProposeSpellings { limit: 30 }));
    let line = move |ProposedSpelling { variant, variant_count, preferred, preferred_count }| {
        let words = format!("{variant} ({variant_count}) → {preferred} ({preferred_count})");
        let add = move |_| {
            let checker = app().checker.get_untracked();
            let known = checker.setup().spellings.iter().find(|its| folded(&its.preferred) == folded(&preferred));
            let mut entry = known.cloned().unwrap_or(Spelling { preferred: preferred.clone(), variants: Vec::new() });
            entry.variants.push(variant.clone());
            let reply = send(SaveSpelling(entry));
            attempt(async move { reply.await.map(|()| changed.notify()) });
        };
        view! { <button class="word text small" on:click=add>{words}</button> }
    };
    view! {
        <p class="note" hidden=move || proposed.get().is_none_or(|its| its.is_empty())>{t!("ui-likely-variants")}</p>
        <div class="line wrap">{move || proposed.get().into_iter().flatten().map(line).collect_view()}</div>
    }
    .into_any()
}

fn settings_form(old: Cleaning, changed: Trigger) -> AnyView {
    let numbers = [old.min_words, old.max_words, old.similarity].map(|number| RwSignal::new(number.to_string()));
    let offensive = RwSignal::new(old.offensive.join(", "));
    let steps = Vec::from_iter(
        Step::ALL.iter().filter(|step| step.is_optional()).map(|&step| (step, RwSignal::new(old.runs(step)))),
    );
    let ticks = steps.iter().map(|&(step, value)| view! { <Tick label=say(&step.title()) value /> }).collect_view();
    let read = move || -> Outcome<Cleaning> {
        let [min_words, max_words, similarity] = numbers.map(|field| count(&field.read_untracked()));
        Ok(Cleaning {
            off: steps.iter().filter(|(_, runs)| !runs.get_untracked()).map(|(step, _)| *step).collect(),
            min_words: min_words?.unwrap_or(old.min_words),
            max_words: max_words?.unwrap_or(old.max_words),
            similarity: similarity?.unwrap_or(old.similarity),
            offensive: entries(&offensive.read_untracked().replace('\n', ",")),
        })
    };
    let submit = move || {
        let settings = read();
        async move { send(SaveCleaning(settings?)).await.map(|()| changed.notify()) }
    };
    view! {
        <Form title=t!("ui-cleaning-settings") action=t!("ui-save") submit wide=true>
            <div class="line bottom">
                <Field label=t!("ui-min-words") name="min-words" value=numbers[0] latin=true />
                <Field label=t!("ui-max-words") name="max-words" value=numbers[1] latin=true />
                <Field label=t!("ui-similarity") name="similarity" value=numbers[2] latin=true />
            </div>
            <div class="ticks">{ticks}</div>
            <Field label=t!("ui-offensive-words") name="offensive" value=offensive lines=3 />
        </Form>
    }
    .into_any()
}
