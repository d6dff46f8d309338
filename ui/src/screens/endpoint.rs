//! A language model behind a server: where it is, and what its prompt holds.

use halma_api::{Endpoint, Model, PreviewPrompt, SaveEndpoint};
use leptos::prelude::*;

use crate::bridge::{Outcome, ask, send};
use crate::editor::editor;
use crate::state::fetched;
use crate::widgets::{Dialog, Field, Form, Tick};
use crate::words::count;

/// With `None`, for a new one.
pub fn endpoint_form(model: Option<Model>) -> AnyView {
    let (is_new, Model { name, endpoint, .. }) = (model.is_none(), model.unwrap_or_default());
    let old = endpoint.unwrap_or_default();
    let [name, url, served, grammar, key] = [name, old.url, old.model, old.grammar, String::new()].map(RwSignal::new);
    let [examples, context, seconds] =
        [old.examples, old.context, old.seconds].map(|its| RwSignal::new(its.to_string()));
    let [nearest, dictionary, agreed, needs_consent] = [old.nearest, old.dictionary, false, false].map(RwSignal::new);
    // What she agreed to was another address.
    Effect::new(move || url.with(|_| agreed.set(false)));
    let request = move || -> Outcome<SaveEndpoint> {
        let number = |field: RwSignal<String>| count(&field.read()).map(Option::unwrap_or_default);
        let endpoint = Endpoint {
            url: url.read().trim().to_owned(),
            model: served.read().trim().to_owned(),
            context: number(context)?,
            seconds: number(seconds)?,
            examples: number(examples)?,
            nearest: nearest.get(),
            dictionary: dictionary.get(),
            grammar: grammar.get(),
        };
        let key = Some(key.get()).filter(|key| !key.is_empty());
        Ok(SaveEndpoint { name: name.read().trim().to_owned(), endpoint, key, agreed: agreed.get() })
    };
    let submit = move || {
        let request = untrack(request);
        async move {
            let reply = send(request?).await;
            needs_consent.try_set(reply.as_ref().is_err_and(|problem| problem.id == "endpoint-needs-consent"));
            reply.map(drop)
        }
    };
    view! {
        <Form title=t!("ui-endpoint") action=t!("ui-save") submit wide=true>
            <div class="line bottom">
                <Field label=t!("ui-name") name="name" value=name latin=true required=true attr:hidden=!is_new />
                <Field label=t!("ui-endpoint-url") name="url" value=url latin=true required=true />
                <Field label=t!("ui-served-as") name="served" value=served latin=true />
            </div>
            <div class="line bottom">
                <Field label=t!("ui-examples") name="examples" value=examples latin=true />
                <Field label=t!("ui-context") name="context" value=context latin=true />
                <Field label=t!("ui-wait-seconds") name="seconds" value=seconds latin=true />
                <label class="field"><span>{t!("ui-key")}</span><input type="password" autocomplete="off" bind:value=key /></label>
            </div>
            <div class="ticks">
                <Tick label=t!("ui-nearest-examples") value=nearest />
                <Tick label=t!("ui-with-dictionary") value=dictionary />
            </div>
            <Field label=t!("ui-grammar") name="grammar" value=grammar lines=3 />
            <div hidden=move || !needs_consent.get()><Tick label=t!("ui-agree-to-send") value=agreed /></div>
        </Form>
    }
    .into_any()
}

pub fn prompt_preview(model: String) -> AnyView {
    let source = RwSignal::new(editor().source());
    let turns = fetched(move || ask(PreviewPrompt { model: model.clone(), source: source.get() }));
    let turn = |(role, content)| view! { <dl><dt>{role}</dt><dd>{content}</dd></dl> };
    view! {
        <Dialog title=t!("ui-preview-prompt") wide=true>
            <Field label=t!("word-source") name="source" value=source />
            <div class="scrolls differences text small">{move || turns.get().into_iter().flatten().map(turn).collect_view()}</div>
        </Dialog>
    }
    .into_any()
}
