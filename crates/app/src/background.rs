//! The one thread that works while the translator types: it learns, drafts ahead of her and remembers her place.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;

use halma_api::{Event, Id};
use parking_lot::{Condvar, Mutex};

use crate::Result;
use crate::jobs::cancelled;
use crate::session::Session;

#[derive(Default)]
pub struct Background {
    orders: Mutex<Orders>,
    woken: Condvar,
    pub closing: AtomicBool,
    /// Stops the drafting in hand, because the row that she is on needs the model more.
    pub interrupt: AtomicBool,
}

#[derive(Default)]
struct Orders {
    cursor: Option<Id>,
    has_news: bool,
}

impl Background {
    pub fn start(session: &Arc<Session>) {
        let session = session.clone();
        session.background.wake();
        thread::spawn(move || {
            let mut last_problem = None;
            while session.background.wait() {
                let problem = session.work_in_background().err().filter(|problem| *problem != cancelled());
                // The same fault would otherwise be announced at every row.
                if problem.is_some() && problem != last_problem {
                    problem.iter().for_each(|problem| session.shared.emit(Event::Notice(problem.clone())));
                    last_problem = problem;
                }
            }
        });
    }

    pub fn wake(&self) {
        self.orders.lock().has_news = true;
        self.woken.notify_one();
    }

    pub fn move_cursor(&self, row: Id, urgent: bool) {
        let mut orders = self.orders.lock();
        *orders = Orders { cursor: Some(row), has_news: true };
        self.interrupt.fetch_or(urgent, Relaxed);
        self.woken.notify_one();
    }

    pub fn cursor(&self) -> Option<Id> {
        self.orders.lock().cursor
    }

    /// Whether something happened since this round of work began.
    pub fn has_news(&self) -> bool {
        self.orders.lock().has_news
    }

    pub fn stop(&self) {
        self.closing.store(true, Relaxed);
        self.wake();
        self.interrupt.store(true, Relaxed);
    }

    /// False once the project is closing.
    fn wait(&self) -> bool {
        let mut orders = self.orders.lock();
        self.woken.wait_while(&mut orders, |orders| !orders.has_news);
        orders.has_news = false;
        self.interrupt.store(false, Relaxed);
        !self.closing.load(Relaxed)
    }
}

impl Session {
    fn work_in_background(&self) -> Result<()> {
        if let Some(row) = self.background.cursor() {
            // Her place is a convenience, and must not stop the drafting.
            _ = self
                .shared
                .home
                .update(|settings| settings.places.entry(self.identity.id).or_default().row = Some(row));
        }
        drop(self.memory.current(self)?);
        let window_has_spellings = self.spellings.is_ready(self)?;
        drop(self.spellings.current(self)?);
        if !window_has_spellings {
            self.shared.emit(Event::SetupChanged);
        }
        self.draft_around_cursor()?;
        self.rehearse(|| self.background.has_news());
        Ok(())
    }
}
