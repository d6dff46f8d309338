//! Ghost text, alternatives, unsure words and the replay chart. The targets are made up, and are no real language.

use std::fmt::Write;

use crate::harness::{Desktop, Window};

const PEOPLE: [&str; 6] = ["रामू", "सीता", "मोहन", "गीता", "कालू", "राधा"];
const THINGS: [(&str, &str); 5] =
    [("चावल", "सोकला"), ("पानी", "पाणी"), ("पानी", "जल"), ("बीज", "बिया"), ("आटा", "लोट")];

#[test]
fn the_drafter_finishes_her_sentence_and_explains_its_words() {
    let mut table = "hin\tbhb\nरामू सुबह चावल और पानी लाता है।\t\nसीता दूरबीन और आटा लाता है।\t\n".to_owned();
    for (person, (source, target)) in PEOPLE.iter().flat_map(|person| THINGS.map(|thing| (person, thing))) {
        writeln!(table, "{person} सुबह दूध और {source} लाता है।\t{person} हवार दूध अने {target} लावे से।").unwrap();
    }
    let desktop = Desktop::new();
    let window = Window::resume(&desktop, &desktop.project(&table));
    window.see_text("#target", "हवार सोकला");
    keys_take_a_word_and_the_rest(&window);
    a_word_has_a_source_and_alternatives(&window);

    window.press("ctrl+Enter");
    window.see_row("2");
    window.see_text(".copy .unsure", "दूरबीन");
    assert!(!window.texts(".copy .unsure").contains(&"अने".to_owned()));

    window.tab("Models");
    window.button("Measure");
    window.see(".chart");
    assert_eq!(window.texts(".chart polyline").len(), 3);
    assert!(window.see(".tile:first-child b").parse::<u32>().unwrap() > 60);
    window.screenshot("replay");
}

fn keys_take_a_word_and_the_rest(window: &Window) {
    window.fill("#target", "रामू ");
    window.see_text(".copy .ghost", "हवार सोकला अने");
    window.screenshot("ghost");
    window.press("Tab");
    window.see_target("रामू हवार ");
    window.type_text("सोकला अने पा");
    window.see_exactly(".copy .ghost", &["णी लावे से।"]);
    window.press("shift+Enter");
    window.see_target("रामू हवार सोकला अने पाणी लावे से।");
    window.see_exactly(".copy .ghost", &[""]);
}

fn a_word_has_a_source_and_alternatives(window: &Window) {
    window.click("#target");
    window.run("target.setSelectionRange(input, input)", "रामू हवार सोकला अने पा".encode_utf16().count().into());
    window.press("ctrl+j");
    window.see_exactly("#source .explained", &["पानी"]);
    window.see_text(".aside .word:focus", "जल");
    window.screenshot("alternatives");
    window.press("Enter");
    window.see_target("रामू हवार सोकला अने जल लावे से।");
}
