//! Matches, look-ups, terms, warnings, comments and history.

use serde_json::json;

use crate::harness::{Desktop, TRANSLATOR, Window};

const TABLE: &str = "eng\thin\tmar
The well in the village is dry.\tगाँव का कुआँ सूखा है।\t
The well in the village is deep.\t\tगावातील विहीर खोल आहे.
Bring 25 goats.\t\t
";

#[test]
fn the_teams_work_helps_with_a_row() {
    let desktop = Desktop::new();
    let window = Window::resume(&desktop, &desktop.project(TABLE));
    window.see_row("2");
    window.see_text(".other-language", "गावातील विहीर खोल आहे.");
    take_a_match(&window);
    look_up_a_word(&window);
    a_new_term_is_checked(&window);
    comment(&window);
    compare_and_restore(&window);
    dismiss_and_tune(&window);

    window.tab("My work");
    let tiles = window.see(".tile:first-child b");
    assert_eq!(tiles, "1");
    assert!(window.see(".tile:nth-child(4) b").parse::<u32>().unwrap() > 20);
}

fn take_a_match(window: &Window) {
    window.see_text(".match ins", "deep");
    window.fill("#target", "कुआँ");
    window.press("ctrl+1");
    window.see_target("गाँव का कुआँ सूखा है।");
}

fn look_up_a_word(window: &Window) {
    select_in_source(window, "well");
    window.press("ctrl+k");
    window.see_exactly("[name=concordance]:focus", &["well"]);
    window.see_text(".hit", "गाँव का कुआँ सूखा है।");
    window.see_text(".hit .found", "well");
    window.screenshot("concordance");
    window.press("Escape");
    window.see("#target:focus");
}

fn a_new_term_is_checked(window: &Window) {
    select_in_source(window, "deep");
    window.press("ctrl+e");
    window.see_exactly("dialog [name=source]", &["deep"]);
    window.fill("dialog [name=preferred]", "गहरा");
    window.fill("dialog [name=forbidden]", "सूखा");
    window.screenshot("term");
    window.press("Enter");
    window.see_text(".terms", "गहरा");
    window.see_text("[data-check=term-forbidden]", "सूखा");
    window.see("#target:focus");
    window.screenshot("forbidden");
    window.press("F8");
    window.see_target("गाँव का कुआँ गहरा है।");
    window.see_no("[data-check^=term]");
}

fn comment(window: &Window) {
    window.press("ctrl+m");
    window.see("[name=comment]:focus");
    window.type_text("<b>Is it ours?</b>");
    window.press("Enter");
    window.see_text(".comment", TRANSLATOR);
    window.see_text(".comment", "<b>Is it ours?</b>");
    window.screenshot("comment");
}

fn compare_and_restore(window: &Window) {
    for text in ["गाँव का कुआँ गहरा है।", "हमारा कुआँ गहरा है।", "हमारा कुआँ बहुत गहरा है।"]
    {
        window.fill("#target", text);
        window.press("ctrl+Enter");
        window.see_row("3");
        window.press("ctrl+Up");
        window.see_row("2");
    }
    window.tab("History");
    let added = || window.texts(".revision:first-child ins").concat();
    window.see_text(".revision:first-child ins", "बहुत");
    assert!(!added().contains("हमारा"));
    window.click_text(".revision:nth-child(3) button", "Compare");
    window.see_text(".revision:first-child ins", "हमारा");
    window.screenshot("history");
    window.click_text(".revision:nth-child(3) button", "Restore");
    window.see_target("गाँव का कुआँ गहरा है।");
    window.press("ctrl+Enter");
    window.see_row("3");
}

fn dismiss_and_tune(window: &Window) {
    window.fill("#target", "२६ बकरियाँ लाओ।");
    window.see("[data-check=number-changed].is-error");
    window.press("shift+F8");
    window.see_no("[data-check=number-changed]");
    window.press("ctrl+Up");
    window.see_row("2");
    window.press("ctrl+Down");
    window.button("Bring back 1");
    window.see("[data-check=number-changed]");
    window.tab("Checks");
    window.select("[name=number-changed]", "Hint");
    window.tab("Translate");
    window.see("[data-check=number-changed].is-hint");
}

/// As a double click would.
fn select_in_source(window: &Window, word: &str) {
    let script = "document.activeElement.blur();
        const runs = [...document.querySelectorAll('#source span')];
        const text = runs.find(run => run.textContent.includes(input)).firstChild;
        const start = text.data.indexOf(input);
        getSelection().setBaseAndExtent(text, start, text, start + input.length)";
    window.run(script, json!(word));
}
