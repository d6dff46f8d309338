//! The window closes only once the page has saved what was typed.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use halma_api::shell::Signal;
use tauri::{Manager, Window, WindowEvent};

use crate::pipe::Pipe;

/// A page that has been silent for this long is stuck, and closing again closes.
const PATIENCE: Duration = Duration::from_secs(5);

/// When the page was asked, if it has not answered.
#[derive(Default)]
pub struct Asked(Mutex<Option<Instant>>);

pub fn ask_first(window: &Window, event: &WindowEvent) {
    let WindowEvent::CloseRequested { api, .. } = event else { return };
    let asked = window.state::<Asked>();
    let waiting = asked.0.lock().is_ok_and(|mut asked| asked.get_or_insert_with(Instant::now).elapsed() < PATIENCE);
    if waiting && window.state::<Pipe>().page.tell(&Signal::CloseRequested) {
        api.prevent_close();
    }
}

#[tauri::command]
pub async fn answer_close(window: Window, request: String) -> Result<String, String> {
    crate::pipe::answer(request, move |may_close: bool| {
        if may_close {
            window.app_handle().exit(0);
        } else if let Ok(mut asked) = window.state::<Asked>().0.lock() {
            *asked = None;
        }
        Ok(())
    })
    .await
}
