//! What the window's tests and its benchmark share.

mod desktop;
mod editor;
mod file_dialogs;
mod project;
mod window;

use std::thread;
use std::time::{Duration, Instant};

pub use desktop::Desktop;
pub use project::TRANSLATOR;
pub use window::Window;

/// Long enough for a busy build machine. Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

#[track_caller]
pub fn wait<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(start.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(50));
    }
}
