//! Halma's screens. All but `logic` needs a page, and so is compiled only to WebAssembly.

pub mod logic;

#[cfg(target_arch = "wasm32")]
#[macro_use]
mod words;
#[cfg(target_arch = "wasm32")]
mod bridge;
#[cfg(target_arch = "wasm32")]
mod crash;
#[cfg(target_arch = "wasm32")]
mod editor;
#[cfg(target_arch = "wasm32")]
mod frame;
#[cfg(target_arch = "wasm32")]
mod screens;
#[cfg(target_arch = "wasm32")]
mod state;
#[cfg(target_arch = "wasm32")]
mod widgets;

#[cfg(target_arch = "wasm32")]
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    crash::restart_on_panic();
    // Made before any component, so that none owns the state and disposes of it.
    let app = state::app();
    editor::editor();
    bridge::spawn(async move {
        let started = app.start().await;
        leptos::mount::mount_to_body(frame::Frame);
        started.unwrap_or_else(|problem| app.notices.problem(problem));
    });
}
