//! A rater's whole window: one task at a time. Every answer is saved as it is given.

mod marking;

use std::time::Duration;

use halma_api::{Answer, GetTasks, Preferred, Question, SaveAnswer, Task};
use leptos::ev;
use leptos::prelude::*;

use crate::bridge::{ask, send};
use crate::frame::{belongs_to_input_method, keyed};
use crate::state::{app, attempt, fetched};
use crate::widgets::{Card, Input, focus};

/// The most typing that a power cut can cost.
const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(Clone, Copy)]
struct Rating {
    tasks: RwSignal<Vec<Task>>,
    at: RwSignal<usize>,
}

impl Rating {
    fn answer(self) -> Option<Answer> {
        self.tasks.read().get(self.at.get_untracked())?.answer.clone()
    }

    /// It shows at once, and is taken back if the disk refuses it.
    fn save(self, at: usize, answer: Answer) {
        let Some((task, before)) =
            self.tasks.try_update(|tasks| (tasks[at].id, tasks[at].answer.replace(answer.clone())))
        else {
            return;
        };
        let reply = send(SaveAnswer { task, answer });
        attempt(
            async move { reply.await.inspect_err(|_| _ = self.tasks.try_update(|tasks| tasks[at].answer = before)) },
        );
    }

    /// Past the last task, to the first that is still open.
    fn advance(self) {
        crate::widgets::leave_field();
        let (tasks, next) = (self.tasks.get_untracked(), self.at.get_untracked() + 1);
        self.at.set(if next < tasks.len() {
            next
        } else {
            tasks.iter().position(|task| !task.is_finished()).unwrap_or(next)
        });
    }
}

/// Calls `act` with each key's place on the keyboard, whatever the layout, until it says that it used one.
fn on_keys(act: impl Fn(&str) -> bool + 'static) {
    let listener = window_event_listener(ev::keydown, move |event| {
        let is_plain = !event.ctrl_key() && !event.meta_key() && !event.alt_key() && !event.repeat();
        if is_plain && app().dialog.read_untracked().1.is_none() && act(&event.code().replace("Numpad", "Digit")) {
            event.prevent_default();
        }
    });
    on_cleanup(move || listener.remove());
}

#[component]
pub fn RatingScreen() -> impl IntoView {
    let tasks = fetched(|| ask(GetTasks));
    move || tasks.get().map(|tasks| untrack(|| sitting(tasks)))
}

fn sitting(tasks: Vec<Task>) -> AnyView {
    let (total, first) = (tasks.len(), tasks.iter().position(|task| !task.is_finished()).unwrap_or(tasks.len()));
    let rating @ Rating { tasks, at } = Rating { tasks: RwSignal::new(tasks), at: RwSignal::new(first) };
    let done = move || tasks.read().iter().filter(|task| task.is_finished()).count();
    let listener = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Enter" && event.ctrl_key() && !belongs_to_input_method(&event) && at.get_untracked() < total
        {
            rating.advance();
        }
    });
    on_cleanup(move || listener.remove());
    let task = move |at: usize| {
        let question = tasks.read_untracked().get(at).map(|task| task.question.clone());
        match question {
            Some(Question::Mqm { source, text }) => marking::marking(rating, source, text),
            Some(Question::BackTranslate { text }) => back_translation(rating, text),
            Some(Question::Fluency { texts }) => choice(rating, "ui-fluency-question", None, texts),
            Some(Question::Accuracy { source, texts }) => choice(rating, "ui-accuracy-question", Some(source), texts),
            None => view! { <Card title=t!("ui-all-answered") about=t!("ui-all-answered-about")>""</Card> }.into_any(),
        }
    };
    view! {
        <main class="page rating">
            <div class="stack">
                <header class="line">
                    <h1 class="grow">{move || t!("ui-task-of", number = total.min(at.get() + 1), total = total)}</h1>
                    <span class="quiet answered">{move || t!("ui-answered", count = done())}</span>
                    <progress max=total value=done aria-hidden="true" />
                    <button disabled=move || at.get() == 0 on:click=move |_| at.update(|at| *at -= 1)>{t!("ui-previous-task")}</button>
                    <button class="primary" disabled=move || at.get() == total on:click=move |_| rating.advance()>
                        {t!("ui-next-task")}<kbd>"Ctrl+Enter"</kbd>
                    </button>
                </header>
                {keyed(move || at.get(), task)}
            </div>
        </main>
    }
    .into_any()
}

fn back_translation(rating: Rating, text: String) -> AnyView {
    let (at, saved) = (rating.at.get_untracked(), rating.answer());
    let typed = RwSignal::new(if let Some(Answer::Text(text)) = saved { text } else { String::new() });
    let save = move || {
        let Some(text) = typed.try_get_untracked() else { return };
        if rating.tasks.read_untracked()[at].answer.clone().unwrap_or(Answer::Text(String::new()))
            != Answer::Text(text.clone())
        {
            rating.save(at, Answer::Text(text));
        }
    };
    let timer = set_interval_with_handle(save, SAVE_EVERY).ok();
    on_cleanup(move || timer.iter().for_each(IntervalHandle::clear));
    request_animation_frame(|| focus(&[".rating textarea"]));
    let title = t!("ui-back-translate", language = app().about(|project| crate::words::language_name(&project.source)));
    view! {
        <Card title=title.clone() about=t!("ui-back-translate-about")>
            <p class="text">{text}</p>
            <Input value=typed lines=3 attr:class="text" attr:name="back" attr:aria-label=title on:blur=move |_| save() />
        </Card>
    }
    .into_any()
}

fn choice(rating: Rating, question: &'static str, source: Option<String>, [first, second]: [String; 2]) -> AnyView {
    let options = [(Preferred::First, first), (Preferred::Second, second), (Preferred::Neither, t!("ui-neither"))];
    let (at, all) = (rating.at.get_untracked(), options.each_ref().map(|option| option.0));
    let choose = move |choice| {
        rating.save(at, Answer::Choice(choice));
        rating.advance();
    };
    on_keys(move |code| {
        (1..).zip(all).find(|(key, _)| code == format!("Digit{key}")).map(|(_, choice)| choose(choice)).is_some()
    });
    let option = |(key, (choice, text)): (u8, (Preferred, String))| {
        let is_chosen = move || (rating.answer() == Some(Answer::Choice(choice))).to_string();
        view! {
            <button class="item option" aria-pressed=is_chosen on:click=move |_| choose(choice)>
                <kbd>{key}</kbd>" "<span class="text">{text}</span>
            </button>
        }
    };
    let options = (1..).zip(options).map(option).collect_view();
    view! { <Card title=t!(question)>{source.map(|text| view! { <p class="text licence">{text}</p> })} {options}</Card> }.into_any()
}
