//! Opens the window that tauri.conf.json describes.

use halma_api::shell::Signal;
use tauri::{App, DragDropEvent, Manager, WebviewWindowBuilder, Window, WindowEvent};

use crate::pipe::Pipe;

pub fn open(app: &App) -> tauri::Result<()> {
    let window = WebviewWindowBuilder::from_config(app, &app.config().app.windows[0])?
        // Reloading would drop what is not saved yet, and Ctrl+F is the editor's.
        .browser_accelerator_keys(false)
        .general_autofill_enabled(false)
        .on_navigation(|url| url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost"))
        .build()?;
    // wry turns this off, which hides what an input method has half typed.
    #[cfg(target_os = "linux")]
    window.with_webview(|webview| {
        use webkit2gtk::{InputMethodContextExt, WebViewExt};
        if let Some(input_method) = webview.inner().input_method_context() {
            input_method.set_enable_preedit(true);
        }
    })?;
    window.set_focus()
}

pub fn pass_on_drop(window: &Window, event: &WindowEvent) {
    if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event {
        window.state::<Pipe>().page.tell(&Signal::Dropped(paths.clone()));
    }
}
