//! The app as its two front ends see it.

use std::path::PathBuf;
use std::sync::Arc;

use halma_api::{Call, Encode, Event, Handle, Message, Request};
use parking_lot::RwLock;
use serde::Serialize;

use crate::home::DataFolder;
use crate::jobs::Jobs;
use crate::models::Shelf;
use crate::session::Session;
use crate::{Result, log};

/// Every call blocks until it is done, and any thread may make one.
pub struct Workbench {
    pub(crate) shared: Arc<Shared>,
    pub(crate) open: RwLock<Option<Arc<Session>>>,
}

/// What outlives any one project.
pub(crate) struct Shared {
    pub home: DataFolder,
    pub models: Shelf,
    pub jobs: Jobs,
    /// A person is at the window, so work goes on in the background and her place is remembered.
    pub attended: bool,
    on_event: Box<dyn Fn(Event) + Send + Sync>,
}

impl Shared {
    pub fn emit(&self, event: Event) {
        if let Event::Notice(problem) = &event {
            self.note_problem("Background", problem);
        }
        (self.on_event)(event);
    }

    fn note_problem(&self, request: &str, problem: &Message) {
        log::write(&self.home.path, &format!("{request}: {}", log::ids(problem)));
    }
}

impl Workbench {
    /// For the window.
    pub fn new(on_event: impl Fn(Event) + Send + Sync + 'static) -> Result<Self> {
        Self::usual(true, on_event)
    }

    /// For the command line: it does what it is asked and nothing besides.
    pub fn unattended(on_event: impl Fn(Event) + Send + Sync + 'static) -> Result<Self> {
        Self::usual(false, on_event)
    }

    fn usual(attended: bool, on_event: impl Fn(Event) + Send + Sync + 'static) -> Result<Self> {
        let home = DataFolder::usual()?;
        log::note_panics(&home);
        Ok(Self::at(home, attended, on_event))
    }

    /// With its data folder at `home`.
    pub fn at(home: PathBuf, attended: bool, on_event: impl Fn(Event) + Send + Sync + 'static) -> Self {
        let (models, home) = (Shelf::new(home.join("models")), DataFolder::new(home));
        let shared = Shared { home, models, jobs: Jobs::default(), attended, on_event: Box::new(on_event) };
        Self { shared: Arc::new(shared), open: RwLock::default() }
    }

    pub fn run<C: Call>(&self, request: C) -> Result<C::Reply>
    where
        Self: Handle<C>,
    {
        self.handle(request).inspect_err(|problem| self.shared.note_problem(C::NAME, problem))
    }

    pub fn call(&self, request: Request) -> Result<serde_json::Value> {
        let name = request.name();
        request.dispatch(self, &Json).flatten().inspect_err(|problem| self.shared.note_problem(name, problem))
    }

    /// Whether there was a job to cancel.
    pub fn cancel_jobs(&self) -> bool {
        self.shared.jobs.cancel_all()
    }

    /// Cancels the jobs and closes the project.
    pub fn close(&self) {
        self.cancel_jobs();
        self.close_project();
    }

    pub(crate) fn close_project(&self) {
        let session = self.open.write().take();
        session.inspect(|session| session.close());
    }

    pub(crate) fn session(&self) -> Result<Arc<Session>> {
        self.open.read().clone().ok_or_else(|| Message::new("no-project-open"))
    }
}

impl Drop for Workbench {
    fn drop(&mut self) {
        self.close();
    }
}

struct Json;

impl Encode for Json {
    type Output = Result<serde_json::Value>;

    fn encode(&self, reply: impl Serialize) -> Self::Output {
        serde_json::to_value(reply).map_err(|cause| Message::new("reply-not-sent").with("cause", cause.to_string()))
    }
}
