//! The desktop shell: one window, and a pipe between its page and the app.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod closing;
mod dialogs;
mod pipe;
mod window;

use tauri::{Manager, RunEvent};

/// The system's allocator keeps what a finished job has freed, and the window stays open all day.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> tauri::Result<()> {
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(pipe::Pipe::new())
        .manage(closing::Asked::default())
        .invoke_handler(tauri::generate_handler![pipe::attach, pipe::call, dialogs::pick, closing::answer_close])
        .on_window_event(closing::ask_first)
        .on_window_event(window::pass_on_drop)
        .setup(|app| Ok(window::open(app)?))
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if matches!(event, RunEvent::Exit) {
            app.state::<pipe::Pipe>().close();
        }
    });
    Ok(())
}
