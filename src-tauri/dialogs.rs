//! The system's file dialogs.

use halma_api::shell::{Pick, Picked};
use tauri::Window;
use tauri_plugin_dialog::DialogExt;

#[tauri::command]
pub async fn pick(window: Window, request: String) -> Result<String, String> {
    crate::pipe::answer(request, move |Pick { title, what, extensions }| {
        let mut dialog = window.dialog().file().set_parent(&window).set_title(title);
        if !extensions.is_empty() {
            let extensions: Vec<_> = extensions.iter().map(String::as_str).collect();
            dialog = dialog.add_filter(extensions.join(", "), &extensions);
        }
        let chosen = match what {
            Picked::File => Vec::from_iter(dialog.blocking_pick_file()),
            Picked::Files => dialog.blocking_pick_files().unwrap_or_default(),
            Picked::Folder => Vec::from_iter(dialog.blocking_pick_folder()),
            Picked::NewFile(name) => Vec::from_iter(dialog.set_file_name(name).blocking_save_file()),
        };
        Ok(chosen.into_iter().filter_map(|file| file.into_path().ok()).collect::<Vec<_>>())
    })
    .await
}
