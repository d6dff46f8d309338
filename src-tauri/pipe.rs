//! Requests go to the app and events to the page. Both travel as JSON text, which the page parses in Rust.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use halma_api::shell::Signal;
use halma_api::{Message, Request};
use halma_app::Workbench;
use tauri::ipc::Channel;
use tauri::{AppHandle, Manager, State};

pub struct Pipe {
    /// If the app cannot start, the page shows why.
    workbench: Result<Workbench, Message>,
    pub page: Page,
}

#[derive(Clone, Default)]
pub struct Page(Arc<Mutex<Option<Channel<String>>>>);

impl Page {
    /// Whether a page was there to tell.
    pub fn tell(&self, signal: &Signal) -> bool {
        let channel = self.0.lock().ok().and_then(|channel| channel.clone());
        channel.zip(serde_json::to_string(signal).ok()).is_some_and(|(channel, json)| channel.send(json).is_ok())
    }
}

impl Pipe {
    pub fn new() -> Self {
        let page = Page::default();
        let listener = page.clone();
        let workbench = Workbench::new(move |event| {
            listener.tell(&Signal::App(event));
        });
        Self { workbench, page }
    }

    pub fn close(&self) {
        if let Ok(workbench) = &self.workbench {
            workbench.close();
        }
    }
}

/// The page is ready for signals. Replies with the file that Halma was started on.
#[tauri::command]
pub fn attach(pipe: State<Pipe>, request: Channel<String>) -> String {
    if let Ok(mut channel) = pipe.page.0.lock() {
        *channel = Some(request);
    }
    let file = std::env::args_os().nth(1).map(PathBuf::from);
    serde_json::to_string(&file).unwrap_or_default()
}

#[tauri::command]
pub async fn call(app: AppHandle, request: String) -> Result<String, String> {
    answer(request, move |request: Request| app.state::<Pipe>().workbench.as_ref().map_err(Clone::clone)?.call(request))
        .await
}

/// Does the work off the main thread, where it may block. Even a panic comes back as a message.
pub async fn answer<Q: serde::de::DeserializeOwned, A: serde::Serialize>(
    request: String,
    work: impl FnOnce(Q) -> Result<A, Message> + Send + 'static,
) -> Result<String, String> {
    let reply = tauri::async_runtime::spawn_blocking(move || {
        serde_json::to_string(&work(serde_json::from_str(&request).map_err(fault)?)?).map_err(fault)
    });
    reply.await.map_err(fault).flatten().map_err(|message| serde_json::to_string(&message).unwrap_or_default())
}

fn fault(cause: impl ToString) -> Message {
    Message::new("ui-fault").with("cause", cause.to_string())
}
