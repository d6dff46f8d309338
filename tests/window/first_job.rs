//! From an empty computer to a training round, with a power cut on the way.

use std::fs;
use std::path::Path;

use crate::harness::{Desktop, TRANSLATOR, Window};

const TEXT: &str = "रामू के पास 25 बकरियाँ हैं। कुएँ में पानी कम है। सब लोग खेत में काम करते हैं।";
const CONFIRMED: &str = "रामू नी पाहे 25 बकरी से।";
const UNFINISHED: &str = "कुआ मा पाणी";

#[test]
fn work_goes_from_import_to_a_round_and_survives_a_kill() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, None);
    create_and_import(&window);
    adopt_the_tiny_model(&window);
    correct_a_draft(&window);
    window.kill();

    let window = Window::open(&desktop, None);
    window.click_text(".recent button", "Village");
    window.click_text(".people button", TRANSLATOR);
    window.see_row("2");
    window.see_target(UNFINISHED);
    window.see(".open-row [data-status=editing]");
    window.see_text(".row:has([data-status=confirmed]) .target", CONFIRMED);
    export(&window);
}

fn create_and_import(window: &Window) {
    window.button("New project");
    window.see("dialog[open] input:focus");
    window.screenshot("new-project");
    window.answer("Village");
    window.fill("[name=person]", TRANSLATOR);
    window.button("Begin");
    window.see(".empty");
    window.screenshot("empty");
    window.button("Import");
    window.cancel_file_dialog("Import");
    window.button("Import");
    window.choose("Import", &window.desktop.write("village.txt", TEXT));
    window.see_text("dialog", "village.txt");
    window.screenshot("import");
    window.click("dialog .primary");
    window.see_exactly("#source", &["रामू के पास 25 बकरियाँ हैं।"]);
    window.see_text(".status-bar", "0 of 3 done");
}

fn adopt_the_tiny_model(window: &Window) {
    window.tab("Models");
    window.button("Download");
    window.see_text("dialog .licence", "NC");
    window.screenshot("licence");
    window.button("Cancel");
    window.button("Choose a folder");
    window.choose("Choose a folder", &Path::new(env!("CARGO_MANIFEST_DIR")).join("models/tiny"));
    window.see_exactly("dialog [name=name]", &["tiny"]);
    window.screenshot("add-model");
    window.click("dialog .primary");
    window.see_no("dialog");
    window.click_text(".model button", "Use this");
    window.see_text(".model", "In use");
    window.screenshot("model-in-use");
    window.tab("Translate");
}

fn correct_a_draft(window: &Window) {
    window.see_text(".origin", "model tiny");
    assert_ne!(window.see("#target"), "");
    window.fill("#target", &CONFIRMED.replace("25", "26"));
    window.see_text(".changes ins", "26");
    window.see(".changes del");
    let warning = window.see("[data-check=number-changed]");
    assert!(warning.contains("25") && warning.contains("26"), "{warning}");
    window.see_text(".copy .is-error", "26");
    window.press("F8");
    window.see_target(CONFIRMED);
    window.see_no("[data-check=number-changed]");
    window.press("ctrl+Enter");
    window.see_row("2");
    window.fill("#target", UNFINISHED);
    window.see_target(UNFINISHED);
    window.see_saved();
}

fn export(window: &Window) {
    let (round, table) = (window.desktop.path("round"), window.desktop.path("village.csv"));
    fs::create_dir(&round).unwrap();
    window.tab("Rounds");
    window.part("Training");
    window.button("Export a round");
    window.choose("Export a round", &round);
    window.see_text(".notice", "Round 1");
    let pairs = ["train", "dev", "test"].map(|part| fs::read_to_string(round.join(format!("{part}.jsonl"))).unwrap());
    assert_eq!(pairs.concat().lines().count(), 1);
    assert!(pairs.concat().contains(CONFIRMED));
    assert!(round.join("manifest.json").exists());

    window.tab("Texts");
    window.button("CSV");
    window.choose("Export", &table);
    window.see_text(".notice", "Rows exported: 3");
    assert!(fs::read_to_string(table).unwrap().contains(CONFIRMED));
}
