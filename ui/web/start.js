import start from "./halma_ui.js";

start({ module_or_path: "halma_ui_bg.wasm" });
