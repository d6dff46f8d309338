//! Modal dialogs. `App::show` puts one up, and only one is up at a time.

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use leptos::html;
use leptos::prelude::*;

use super::{Field, Glyph, IconButton, focus};
use crate::bridge::{CANCELLED, Outcome, spawn};
use crate::frame::Jobs;
use crate::state::app;
use crate::words::say;

#[component]
pub fn Dialog(title: String, #[prop(optional)] wide: bool, children: Children) -> impl IntoView {
    let dialog = NodeRef::<html::Dialog>::new();
    dialog.on_load(|dialog| {
        // It can open only once it is in the page.
        queue_microtask(move || {
            dialog.show_modal().ok();
            focus(&["dialog [autofocus]", "dialog :is(input, textarea, select)", "dialog .primary"]);
        });
    });
    view! {
        <dialog node_ref=dialog class:wide=wide aria-label=title.clone() on:close=|_| app().close_dialog()>
            <div class="stack">
                <header class="line">
                    <h2 class="grow">{title.clone()}</h2>
                    <IconButton glyph=Glyph::CLOSE label=t!("ui-close") on:click=|_| app().close_dialog() />
                </header>
                {children()}
            </div>
        </dialog>
    }
}

/// A dialog that does something, and closes if that succeeds. If it fails, it says why and keeps what she entered.
#[component]
pub fn Form<F: Future<Output = Outcome> + 'static>(
    title: String,
    action: String,
    submit: impl Fn() -> F + Send + 'static,
    #[prop(optional)] wide: bool,
    children: Children,
) -> impl IntoView {
    form(title, action, Box::new(move || submit().boxed_local()), wide, children)
}

type Submit = Box<dyn Fn() -> LocalBoxFuture<'static, Outcome> + Send>;

fn form(title: String, action: String, submit: Submit, wide: bool, children: Children) -> impl IntoView {
    let (busy, problem) = (RwSignal::new(false), RwSignal::new(None));
    let shown = app().dialog.read_untracked().0;
    let submitted = move |event: web_sys::SubmitEvent| {
        event.prevent_default();
        busy.set(true);
        problem.set(None);
        spawn(submit().map(move |outcome| {
            let is_still_up = app().dialog.read_untracked().0 == shown;
            match outcome {
                Ok(()) if is_still_up => app().close_dialog(),
                Ok(()) => {}
                Err(message) if is_still_up => {
                    busy.set(false);
                    problem.set((message.id != CANCELLED).then(|| say(&message)));
                }
                Err(message) => app().notices.problem(message),
            }
        }));
    };
    view! {
        <Dialog title wide>
            <form class="stack" on:submit=submitted>
                {children()}
                {move || problem.get().map(|problem| view! { <p class="problem" role="alert">{problem}</p> })}
                <Show when=move || busy.get()><Jobs /></Show>
                <footer class="line end">
                    <button type="button" on:click=|_| app().close_dialog()>
                        {move || if busy.get() { t!("ui-close") } else { t!("ui-cancel") }}
                    </button>
                    <button class="primary" disabled=busy>{action}</button>
                </footer>
            </form>
        </Dialog>
    }
}

pub fn ask_for_text<F: Future<Output = Outcome> + 'static>(
    title: String,
    label: String,
    initial: String,
    lines: u32,
    save: impl Fn(String) -> F + Clone + Send + Sync + 'static,
) {
    app().show(move || {
        let (text, label, save) = (RwSignal::new(initial.clone()), label.clone(), save.clone());
        view! {
            <Form title=title.clone() action=t!("ui-save") submit=move || save(text.get_untracked())>
                <Field label name="text" value=text lines required=true />
            </Form>
        }
    });
}

pub fn confirm<F: Future<Output = Outcome> + 'static>(
    action: String,
    question: String,
    submit: impl Fn() -> F + Clone + Send + Sync + 'static,
) {
    app().show(move || {
        let question = question.clone();
        view! { <Form title=action.clone() action=action.clone() submit=submit.clone()><p>{question}</p></Form> }
    });
}
