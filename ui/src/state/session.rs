//! Starting, entering and leaving a project, and what the app reports meanwhile.

use std::sync::Arc;

use halma_api::shell::Signal;
use halma_api::{Call, CloseProject, Event, GetCheckSetup, GetProgress, GetProject, OpenProject, Project};
use halma_text::checks::Checker;
use leptos::prelude::*;

use super::{App, Job, Training, attempt};
use crate::bridge::{Outcome, answer_close, ask, attach, send};
use crate::editor::editor;
use crate::frame::UnsavedDialog;
use crate::widgets::{leave_field, teach_typist};
use crate::{crash, screens};

impl App {
    pub async fn start(self) -> Outcome {
        let file = attach(move |signal| match signal {
            Signal::App(event) => self.hear(event),
            Signal::Dropped(paths) => screens::take_dropped(paths),
            Signal::CloseRequested => attempt(self.close_window()),
        });
        let file = file.await?;
        self.load_home().await?;
        self.load_first_locale().await?;
        if let Some(fault) = crash::last_fault() {
            return Err(fault);
        }
        if let Some(path) = file {
            attempt(self.enter(OpenProject { path }));
        }
        Ok(())
    }

    /// Opens a project, or changes who works in it.
    pub async fn enter(self, request: impl Call<Reply = Project>) -> Outcome {
        let project = self.job(request).await?;
        let signed_in = project.user.is_some();
        screens::announce_arrival(&project);
        editor().forget();
        self.training.set(None);
        self.screen.set(if project.is_study { screens::RATING } else { screens::EDITOR });
        self.project.set(Some(project));
        if signed_in {
            editor().apply_filter(Default::default());
            self.refresh_progress();
            self.refresh_setup();
        }
        Ok(())
    }

    pub async fn leave(self) -> Outcome {
        self.job(CloseProject).await?;
        self.project.set(None);
        self.progress.set(None);
        editor().forget();
        self.load_home().await
    }

    pub async fn refresh_project(self) -> Outcome {
        self.project.set(Some(send(GetProject).await?));
        Ok(())
    }

    pub fn refresh_progress(self) {
        attempt(async move { ask(GetProgress).await.map(|progress| self.progress.set(Some(progress))) });
    }

    fn refresh_setup(self) {
        attempt(async move { ask(GetCheckSetup).await.map(|setup| self.checker.set(Arc::new(Checker::new(setup)))) });
    }

    /// Counts a confirmed text's words without fetching the whole vocabulary again.
    pub fn learn_spellings(self, text: &str) {
        teach_typist(text);
        if let Some(checker) = Arc::get_mut(&mut self.checker.write_untracked()) {
            checker.vocabulary_mut().add(text);
        }
    }

    fn hear(self, event: Event) {
        let is_working = self.about_untracked(|project| project.user.is_some());
        match event {
            Event::Job { id, title, done, total } => self.jobs.update(|jobs| {
                jobs.retain(|job| job.id != id);
                jobs.push(Job { id, title, done, total });
                jobs.sort_by_key(|job| job.id);
            }),
            Event::JobEnded { id } => self.jobs.update(|jobs| jobs.retain(|job| job.id != id)),
            Event::Notice(message) => self.notices.problem(message),
            Event::Note(message) => self.notices.tell(crate::words::say(&message)),
            Event::Training { job, checks, seconds_left } => {
                self.training.set(Some(Training { job, checks, seconds_left }))
            }
            _ if !is_working => {}
            Event::Drafted(rows) => editor().drafted(rows),
            Event::RowsChanged => {
                editor().reload();
                attempt(self.refresh_project());
            }
            Event::SetupChanged => self.refresh_setup(),
        }
    }

    async fn close_window(self) -> Outcome {
        leave_field();
        let saved = self.outbox.settle().await;
        if saved.is_err() {
            self.show(UnsavedDialog);
        }
        answer_close(saved.is_ok()).await
    }
}
