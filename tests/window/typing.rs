//! Typing is never disturbed and never lost, whatever types it.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde_json::json;

use crate::harness::{Desktop, Window};

const TABLE: &str = "eng\thin
The well is deep.\tकुआँ गहरा है।
Bring water.\t
Bring 25 goats.\t
Come tomorrow.\t
";

#[test]
fn every_way_of_typing_works_and_unconfirmed_text_stays() {
    let desktop = Desktop::new();
    let project = desktop.project(TABLE);
    let window = Window::resume(&desktop, &project);
    window.see_row("2");
    the_enter_that_ends_a_composition_does_nothing_else(&window);
    half_typed_text_outlasts_a_save_and_a_check(&window);
    phonetic_typing_offers_the_teams_spelling(&window);
    undo_takes_back_a_command(&window);
    inscript_runs_shortcuts_and_types_altgr(&window);

    text_that_the_disk_refuses_is_saved_later(&window, &project);

    let still_there = |window: &Window| {
        window.see_row("2");
        window.see_target("पानी लाओ");
        window.see(".open-row [data-status=editing]");
    };
    window.fill("#target", "पानी लाओ");
    window.press("ctrl+e");
    window.fill("dialog [name=preferred]", "पानी");
    window.fill("dialog [name=source]", "water");
    window.press("Enter");
    window.see_text(".terms", "water");
    still_there(&window);
    window.press("ctrl+Down");
    window.see_row("3");
    window.see_text(".row .target", "पानी लाओ");
    window.press("ctrl+Up");
    still_there(&window);
    window.close();
    still_there(&Window::resume(&desktop, &project));
}

fn the_enter_that_ends_a_composition_does_nothing_else(window: &Window) {
    window.fill("#target", "");
    let script = "const box = document.getElementById('target');
        box.dispatchEvent(new CompositionEvent('compositionstart', { bubbles: true }));
        document.execCommand('insertText', false, 'पानी');
        box.dispatchEvent(new CompositionEvent('compositionend', { bubbles: true, data: 'पानी' }));
        for (const ctrlKey of [false, true]) {
            const enter = { key: 'Enter', code: 'Enter', keyCode: 229, isComposing: false, ctrlKey, bubbles: true };
            box.dispatchEvent(new KeyboardEvent('keydown', enter));
        }";
    window.run(script, json!(null));
    window.press("Enter");
    window.see(".open-row [data-status=editing]");
    window.see_target("पानी");
    window.see_row("2");
}

/// GTK has an input method of its own: Ctrl+Shift+U, a letter's code, and Enter.
fn half_typed_text_outlasts_a_save_and_a_check(window: &Window) {
    let caret = || window.run("return document.getElementById('target').selectionStart", json!(null));
    window.fill("#target", "7 नी");
    window.press("Left");
    window.desktop.xdotool(&["key", "ctrl+shift+u", "9", "2"]);
    window.see_target("7 u92नी");
    let before = caret();
    window.see("[data-check=number-added]");
    window.see_saved();
    assert_eq!((window.see("#target"), caret()), ("7 u92नी".to_owned(), before));
    window.desktop.xdotool(&["key", "a", "Return"]);
    window.see_target("7 पनी");
    window.see_row("2");
}

fn phonetic_typing_offers_the_teams_spelling(window: &Window) {
    window.fill("#target", "");
    window.press("ctrl+g");
    window.see("[aria-pressed=true]");
    window.type_text("pani");
    window.see_text(".candidates li", "पानी");
    window.screenshot("phonetic");
    window.press("Escape");
    window.type_text(" gahra hai|");
    window.see_target("pani गहरा है।");
    window.press("ctrl+g");
}

fn undo_takes_back_a_command(window: &Window) {
    let typed = window.see("#target");
    window.press("ctrl+Insert");
    window.see_target("Bring water.");
    window.see("[data-check=untranslated]");
    window.press("ctrl+z");
    window.see_target(&typed);
    window.press("ctrl+y");
    window.see_target("Bring water.");
}

fn inscript_runs_shortcuts_and_types_altgr(window: &Window) {
    // X's numbers for the keys marked K and right Alt.
    let (k, alt_gr) = ("45", "108");
    let use_layout = |layout| assert!(window.desktop.command("setxkbmap").arg(layout).status().unwrap().success());
    window.fill("#target", "");
    use_layout("in");
    window.desktop.xdotool(&["key", k, "keydown", alt_gr, "key", k, "keyup", alt_gr]);
    window.see_target("क\u{958}");
    window.see_no("[name=concordance]");
    window.desktop.xdotool(&["keydown", "Control_L", "key", k, "keyup", "Control_L"]);
    window.see("[name=concordance]:focus");
    window.see_target("क\u{958}");
    use_layout("us");
    window.press("Escape");
}

/// As when the USB stick that holds the project is pulled out and put back.
fn text_that_the_disk_refuses_is_saved_later(window: &Window, project: &Path) {
    window.see_saved();
    fs::rename(project, project.with_extension("away")).unwrap();
    window.fill("#target", "जल लाओ");
    window.see_text(".unsaved", "not saved");
    window.ask_to_close();
    window.see_exactly("dialog textarea", &["जल लाओ"]);
    window.screenshot("unsaved");
    window.button("Keep open");
    fs::rename(project.with_extension("away"), project).unwrap();
    window.see_saved();
    window.see_no(".unsaved");
}

#[test]
fn a_huge_memory_of_near_identical_rows_gives_matches_while_she_types() {
    let mut table = "hin\tbhb\nगाँव 119999 में पानी नहीं है।\t\nगाँव 77777 में पानी है।\t\n".to_owned();
    (1..=120_000).for_each(|number| writeln!(table, "गाँव {number} में पानी है।\tगाम {number} मा पाणी से।").unwrap());
    let desktop = Desktop::new();
    let window = Window::resume(&desktop, &desktop.project(&table));
    // The first draft may land in the empty box between selecting all and the first key.
    crate::harness::wait("her word alone in the box", || {
        window.fill("#target", "गाम");
        (window.texts("#target") == ["गाम"]).then_some(())
    });
    window.see_text(".match:first-child", "गाम 119999 मा पाणी से।");
    window.see_target("गाम");
    window.press("ctrl+Down");
    window.see_text(".match:first-child", "100%");
    window.see_target("गाम 77777 मा पाणी से।");
    window.go_to("120002");
    assert!(window.texts(".row").len() < 20);
}
