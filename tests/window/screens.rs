//! The sample, and every screen in both languages and both colourings.

use serde_json::json;

use crate::harness::{Desktop, TRANSLATOR, Window};

/// What a screen reader could not name, what has no words in this language, and what sticks out of its place.
const FAULTS: &str = "const faults = [];
    for (const control of document.querySelectorAll('button, input, select, textarea')) {
        const label = control.matches('button') ? control : control.labels[0];
        if (!control.ariaLabel && !label?.textContent) faults.push(`unnamed: ${control.outerHTML}`);
    }
    faults.push(...document.body.innerHTML.match(/\\b(ui|check-name|word|note|why)-[a-z-]+|\\{\\$\\w+\\}/g) ?? []);
    for (const part of document.querySelectorAll('#app, nav, .filter-bar, .page, .panel, .panel > *, dialog')) {
        if (part.scrollWidth > part.clientWidth) faults.push(`too wide: ${part.tagName}.${part.className}`);
    }
    return faults";

#[test]
fn every_screen_is_whole_in_english_and_hindi() {
    let desktop = Desktop::new();
    let window = Window::open(&desktop, None);
    window.see(".ways");
    inspect(&window, "en-start");
    window.button("Try the sample");
    window.fill("[name=person]", TRANSLATOR);
    inspect(&window, "en-who");
    window.press("Enter");
    work_on_the_sample(&window);
    write_guidelines(&window);
    tour(&window, "en");

    window.button("Settings");
    window.select("[name=theme]", "Dark");
    window.button("Larger text");
    window.select("[name=locale]", "हिन्दी");
    window.see_text("dialog", "सेटिंग");
    inspect(&window, "hi-settings");
    window.press("Escape");
    window.see_no("dialog");
    tour(&window, "hi");
    window.click("[role=switch]");
    window.see_exactly("nav [role=tab]", &["अनुवाद", "निर्देश", "मेरा काम"]);
    window.tab("निर्देश");
    window.see_text(".guidelines", "Digits stay digits.");
    window.click(".project");
    window.see(".recent li");
    inspect(&window, "hi-start");
    a_team_adds_its_own_language(&window);
}

fn work_on_the_sample(window: &Window) {
    window.see_row("1");
    window.see_text(".sample-warning", "No speaker has checked");
    window.see_text("#target", "से।");
    window.go_to("3");
    window.press("ctrl+Enter");
    window.see_row("4");
    window.go_to("16");
    window.see(".match");
    window.go_to("2");
    window.see_text("#target", "120");
    window.fill("#target", &window.see("#target").replace("120", "210"));
    window.see("[data-check=number-changed]");
}

fn write_guidelines(window: &Window) {
    window.tab("Guidelines");
    window.fill("[name=guidelines]", "Digits stay digits.");
    window.button("Save");
    window.see_text(".page button:disabled", "Saved");
}

fn tour(window: &Window, locale: &str) {
    for screen in (1..=window.texts("nav [role=tab]").len()).rev() {
        window.click(&format!("nav [role=tab]:nth-child({screen})"));
        window.see(&format!("nav [aria-selected=true]:nth-child({screen})"));
        window.see("main :is(.card, .open-row)");
        inspect(window, &format!("{locale}-{screen}"));
        for part in (1..=window.texts("main [role=tab]").len()).rev() {
            window.click(&format!("main [role=tab]:nth-child({part})"));
            window.see(&format!("main [aria-selected=true]:nth-child({part})"));
            inspect(window, &format!("{locale}-{screen}-{part}"));
        }
    }
    window.button(if locale == "en" { "Guide" } else { "मार्गदर्शिका" });
    crate::harness::wait("the picture", || {
        window
            .run("return document.querySelector('.guide img')?.naturalWidth", json!(null))
            .as_u64()
            .filter(|&width| width > 0)
    });
    inspect(window, &format!("{locale}-guide"));
    window.press("Escape");
    window.see_no("dialog");
    for (name, keys) in [("shortcuts", "F1"), ("term", "ctrl+e"), ("replace", "ctrl+h"), ("source", "F2")] {
        window.press(keys);
        window.see("dialog[open]");
        inspect(window, &format!("{locale}-{name}"));
        window.press("Escape");
        window.see_no("dialog");
    }
}

fn a_team_adds_its_own_language(window: &Window) {
    window.click(".recent button");
    window.click_text(".people button", TRANSLATOR);
    window.button("सेटिंग");
    window.button("भाषा जोड़ें");
    window.choose("भाषा जोड़ें", &window.desktop.write("gu.ftl", "ui-translate = ભાષાંતર\n"));
    window.see_exactly("nav [role=tab]", &["ભાષાંતર", "Guidelines", "My work"]);
}

#[track_caller]
pub fn inspect(window: &Window, name: &str) {
    window.screenshot(name);
    assert_eq!(window.run(FAULTS, json!(null)), json!([]), "in {name}");
}

pub fn in_hindi(window: &Window) {
    window.button("Settings");
    window.select("[name=locale]", "हिन्दी");
    window.see_text("dialog", "सेटिंग");
    window.press("Escape");
    window.see_no("dialog");
}
