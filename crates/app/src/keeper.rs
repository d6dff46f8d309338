//! The thread that looks after a project open in the window: it makes backups and notices other programs' changes.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;
use std::time::{Duration, Instant};

use halma_api::{Event, Message};
use halma_store::Store;

use crate::jobs::{cancelled, check_cancel};
use crate::session::Session;

const LOOK_EVERY: Duration = Duration::from_secs(1);
/// Late enough to leave the opening its speed.
const FIRST_BACKUP: Duration = Duration::from_secs(20);
const BACK_UP_EVERY: Duration = Duration::from_secs(15 * 60);

pub fn start(session: &Arc<Session>) {
    let (closing, mut seen) = (Arc::downgrade(session), session.read(Store::outside_changes).ok());
    thread::spawn(move || {
        let mut backup_due = Instant::now() + FIRST_BACKUP;
        loop {
            thread::sleep(LOOK_EVERY);
            let Some(session) = closing.upgrade().filter(|session| !session.background.closing.load(Relaxed)) else {
                return;
            };
            if let Ok(now) = session.read(Store::outside_changes)
                && seen.replace(now) != Some(now)
            {
                _ = session.everything_changed();
            }
            if Instant::now() >= backup_due {
                let outcome = session.back_up(&mut || check_cancel(&session.background.closing));
                if let Some(problem) = outcome.err().filter(|problem| *problem != cancelled()) {
                    session.shared.emit(Event::Notice(Message::new("backup-failed").with("cause", problem)));
                }
                backup_due = Instant::now() + BACK_UP_EVERY;
            }
        }
    });
}
