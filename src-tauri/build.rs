//! Compiles `ui` to WebAssembly and hands the page to Tauri, so that plain `cargo build` builds everything.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

const WASM_TARGET: &str = "wasm32-unknown-unknown";
const INPUTS: [&str; 7] =
    ["ui", "crates/api", "crates/text", "assets", "Cargo.lock", "docs/translator.en.md", "docs/translator.hi.md"];
const PICTURES: [&str; 3] = ["assets/icons/icon.svg", "docs/images/editor.png", "docs/images/editor.hi.png"];

fn main() -> Result<()> {
    for input in INPUTS.iter().chain(&PICTURES) {
        println!("cargo:rerun-if-changed={input}");
    }
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let page = out.join("page");
    if page.exists() {
        fs::remove_dir_all(&page)?;
    }
    fs::create_dir(&page)?;
    for file in fs::read_dir("ui/web")? {
        let file = file?;
        fs::copy(file.path(), page.join(file.file_name()))?;
    }
    for picture in PICTURES.map(Path::new) {
        fs::copy(picture, page.join(picture.file_name().unwrap_or_default()))?;
    }
    // Clippy makes no program, so it needs no WebAssembly.
    if env::var_os("CLIPPY_ARGS").is_none() {
        let wasm = compile_ui(&out)?;
        wasm_bindgen_cli_support::Bindgen::new().input_path(wasm).web(true)?.typescript(false).generate(&page)?;
    }
    // Tauri would take an absolute Windows path for a URL, but not one inside a list.
    println!("cargo:rustc-env=TAURI_CONFIG={}", serde_json::json!({ "build": { "frontendDist": [page] } }));
    // The page gets no capability. Without a pattern, Tauri watches a folder that is not there, and always rebuilds.
    tauri_build::try_build(tauri_build::Attributes::new().capabilities_path_pattern("src-tauri/capabilities/*"))
}

fn compile_ui(out: &Path) -> Result<PathBuf> {
    let (profile, folder) = if env::var("PROFILE")? == "release" { ("ui", "ui") } else { ("dev", "debug") };
    // The running cargo holds the lock on its own folder. OUT_DIR is TARGET/PROFILE/build/PACKAGE/HASH/out.
    let target = out.ancestors().nth(4).unwrap_or(out).join("ui");
    let status = Command::new(env::var("CARGO")?)
        .args(["build", "--package", "halma-ui", "--target", WASM_TARGET, "--profile", profile, "--target-dir"])
        .arg(&target)
        // Type-erased views compile several times faster.
        .env("CARGO_ENCODED_RUSTFLAGS", "--cfg=erase_components")
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the interface did not compile. It needs `rustup target add {WASM_TARGET}`");
    Ok(target.join(WASM_TARGET).join(folder).join("halma_ui.wasm"))
}
