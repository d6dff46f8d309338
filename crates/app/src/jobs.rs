//! Long work that reports its progress and can be cancelled.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::{Duration, Instant};

use halma_api::{CancelJob, Event, Handle, Message};
use parking_lot::Mutex;

use crate::workbench::Shared;
use crate::{Result, Workbench};

/// Also the time before the first report, so that quick work flashes no progress bar.
const REPORT_EVERY: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Jobs {
    last_id: AtomicU32,
    running: Mutex<BTreeMap<u32, Arc<AtomicBool>>>,
}

impl Jobs {
    /// Whether any job was running that had not been cancelled before.
    pub fn cancel_all(&self) -> bool {
        self.running.lock().values().filter(|cancel| !cancel.swap(true, Ordering::Relaxed)).count() > 0
    }
}

/// Ends when dropped.
pub struct Job<'a> {
    shared: &'a Shared,
    pub id: u32,
    title: Mutex<Message>,
    reported: Mutex<Instant>,
    pub cancel: Arc<AtomicBool>,
}

impl Shared {
    /// Does a model's long work at a low priority, so that on two cores it does not slow her typing.
    pub fn behind_typing<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        if !self.attended {
            return work();
        }
        let lowly = || {
            halma_engine::give_way();
            work()
        };
        std::thread::scope(|scope| scope.spawn(lowly).join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    pub fn job(&self, title: Message) -> Job<'_> {
        let (id, cancel) = (self.jobs.last_id.fetch_add(1, Ordering::Relaxed), Arc::<AtomicBool>::default());
        self.jobs.running.lock().insert(id, cancel.clone());
        Job { shared: self, id, title: Mutex::new(title), reported: Mutex::new(Instant::now()), cancel }
    }
}

impl Job<'_> {
    /// Begins a part of the work whose length is not known yet, and shows it at once.
    pub fn begin(&self, title: Message) {
        *self.title.lock() = title.clone();
        self.shared.emit(Event::Job { id: self.id, title, done: 0, total: 0 });
    }

    pub fn report(&self, done: u64, total: u64) {
        let mut reported = self.reported.lock();
        if reported.elapsed() >= REPORT_EVERY {
            *reported = Instant::now();
            self.shared.emit(Event::Job { id: self.id, title: self.title.lock().clone(), done, total });
        }
    }

    /// Reports, and fails if the job was cancelled.
    pub fn advance(&self, done: usize, total: usize) -> Result<()> {
        self.report(done as u64, total as u64);
        check_cancel(&self.cancel)
    }
}

impl Drop for Job<'_> {
    fn drop(&mut self) {
        self.shared.jobs.running.lock().remove(&self.id);
        self.shared.emit(Event::JobEnded { id: self.id });
    }
}

pub fn cancelled() -> Message {
    Message::new("cancelled")
}

pub fn check_cancel(cancel: &AtomicBool) -> Result<()> {
    if cancel.load(Ordering::Relaxed) { Err(cancelled()) } else { Ok(()) }
}

impl Handle<CancelJob> for Workbench {
    fn handle(&self, CancelJob { id }: CancelJob) -> Result<()> {
        self.shared.jobs.running.lock().get(&id).inspect(|cancel| cancel.store(true, Ordering::Relaxed));
        Ok(())
    }
}
