//! What every screen shares. It lives as long as the page, so a late reply never meets a disposed signal.

mod notices;
mod outbox;
mod preferences;
mod session;

use std::sync::Arc;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
use halma_api::{Call, Home, Message, Preferences, Progress, Project};
use halma_text::checks::{Checker, Setup};
use leptos::prelude::*;

pub use notices::{Notice, Notices};
pub use outbox::{Outbox, SaveState};

use crate::bridge::{Outcome, ask, spawn};
use crate::screens;

#[derive(Clone, Copy)]
pub struct App {
    pub home: RwSignal<Option<Home>>,
    pub preferences: RwSignal<Preferences>,
    /// The interface language in use.
    pub locale: RwSignal<String>,
    pub project: RwSignal<Option<Project>>,
    pub progress: RwSignal<Option<Progress>>,
    /// Holds the glossary, lexicon and vocabulary too.
    pub checker: RwSignal<Arc<Checker>>,
    /// The title id of one of [`screens::SCREENS`].
    pub screen: RwSignal<&'static str>,
    /// With a count of the dialogs shown so far, which tells one from the next.
    pub dialog: RwSignal<(u32, Option<ViewFn>)>,
    pub jobs: RwSignal<Vec<Job>>,
    /// The latest training in this project, finished or not.
    pub training: RwSignal<Option<Training>>,
    /// Drafters were run on the test set.
    pub tested: Trigger,
    pub notices: Notices,
    pub outbox: Outbox,
}

#[derive(Clone, PartialEq)]
pub struct Job {
    pub id: u32,
    pub title: Message,
    pub done: u64,
    pub total: u64,
}

#[derive(Clone)]
pub struct Training {
    pub job: u32,
    pub checks: Vec<halma_api::TrainingCheck>,
    pub seconds_left: Option<u64>,
}

pub fn app() -> App {
    thread_local! {
            static APP: App = App {
                home: RwSignal::default(),
                preferences: RwSignal::default(),
                locale: RwSignal::new("en".into()),
                project: RwSignal::default(),
                progress: RwSignal::default(),
                checker: RwSignal::new(Arc::new(Checker::new(Setup::default()))),
                screen: RwSignal::new(screens::EDITOR),
                dialog: RwSignal::default(),
                jobs: RwSignal::default(),
    training: RwSignal::default(),
     tested: Trigger::new(),
     notices: Notices::default(),
                outbox: Outbox::default(),
            };
        }
    APP.with(|app| *app)
}

impl App {
    /// Reads the open project reactively. A screen may be asked to draw once more as the project closes.
    pub fn about<T: Default>(self, read: impl FnOnce(&Project) -> T) -> T {
        self.project.with(|project| project.as_ref().map(read).unwrap_or_default())
    }

    pub fn about_untracked<T: Default>(self, read: impl FnOnce(&Project) -> T) -> T {
        untrack(|| self.about(read))
    }

    pub fn is_coordinator(self) -> bool {
        self.preferences.read().coordinator_view
    }

    pub fn is_rating(self) -> bool {
        self.about(|project| project.is_study)
    }

    pub fn running_training(self) -> Option<Training> {
        self.training.get().filter(|training| self.jobs.read().iter().any(|job| job.id == training.job))
    }

    pub fn show(self, dialog: impl Into<ViewFn>) {
        self.dialog.update(|shown| *shown = (shown.0 + 1, Some(dialog.into())));
    }

    pub fn close_dialog(self) {
        self.dialog.update(|shown| *shown = (shown.0 + 1, None));
    }

    /// Runs a long request once all typing is on disk. It stays out of the queue, so typing goes on being saved.
    pub async fn job<C: Call>(self, request: C) -> Outcome<C::Reply> {
        self.outbox.settle().await?;
        ask(request).await
    }
}

/// Runs a task, and tells her if it fails.
pub fn attempt<T: 'static>(task: impl Future<Output = Outcome<T>> + 'static) {
    fn run(task: LocalBoxFuture<'static, Option<Message>>) {
        spawn(task.map(|problem| problem.into_iter().for_each(|problem| app().notices.problem(problem))));
    }
    run(task.map(Result::err).boxed_local());
}

/// The reply to a request, asked again whenever a signal that `request` reads changes.
pub fn fetched<T, F>(request: impl Fn() -> F + 'static) -> Signal<Option<T>>
where
    T: Clone + Send + Sync + 'static,
    F: Future<Output = Outcome<T>> + 'static,
{
    let reply =
        LocalResource::new(move || request().map(|reply| reply.map_err(|problem| app().notices.problem(problem)).ok()));
    Signal::derive(move || reply.get().flatten())
}
