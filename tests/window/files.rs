//! An unclear table, an XLIFF file with a tag, and Kruti Dev: in, out and undone.

use std::fs;

use crate::harness::{Desktop, Window};

const TAG: &str = "<x id=\"1\"/>";

fn xliff(target: &str) -> String {
    let unit = format!(
        "<trans-unit id=\"1\"><source>किसान को <x id=\"1\" ctype=\"lb\"/> बीज दो</source>{target}<note>छोटा रखें</note></trans-unit>"
    );
    format!(
        "<xliff version=\"1.2\"><file source-language=\"hi\" target-language=\"bhb\"><body>{unit}</body></file></xliff>"
    )
}

#[test]
fn files_come_in_after_a_preview_and_go_back_translated() {
    let desktop = Desktop::new();
    let window = Window::resume(&desktop, &desktop.project("hin\tbhb\nपानी लाओ।\tपाणी लाव।\n"));
    pick_columns(&window);
    convert_kruti_dev(&window);
    translate_around_a_tag(&window);
    undo_an_import(&window);
}

fn offer(window: &Window, name: &str, content: &str) {
    window.tab("Texts");
    window.button("Choose files");
    window.choose("Import", &window.desktop.write(name, content));
    window.see_text("dialog .files", name);
}

fn pick_columns(window: &Window) {
    offer(window, "farm.csv", "No,Text,Ours,Page\n1,खेत में काम है।,खेतर मा काम से।,4\n2,बीज कहाँ हैं?,,4\n");
    window.see_text("dialog .problem", "no column is headed");
    window.screenshot("import-unclear");
    window.select("dialog th:nth-child(2) select", "Hindi");
    window.see_no("dialog .problem");
    window.select("dialog th:nth-child(3) select", "Bhili");
    window.see_text("dialog .badge", "2");
    window.screenshot("import-columns");
    window.click("dialog .primary");
    window.see_text(".documents tr", "1 of 2");
}

fn convert_kruti_dev(window: &Window) {
    offer(window, "order.txt", "izLrkouk\nHkkjr ,d ns'k gSA ;g esjk ?kj gSA\nIndex");
    window.click("dialog .primary");
    window.see_text("dialog", "Kruti Dev");
    window.screenshot("import-report");
    window.click("dialog .primary");
    window.see_text("dialog td", "भारत एक देश है।");
    window.click_text("dialog .tick", "7");
    window.screenshot("kruti-dev");
    window.click("dialog .primary");
    window.see_text(".notice", "Kruti Dev: 3");
}

fn translate_around_a_tag(window: &Window) {
    offer(window, "seeds.xlf", &xliff(&format!("<target>{TAG} बीज लो</target>")));
    window.click("dialog .primary");
    window.see_no("dialog");
    window.tab("Translate");
    window.go_to("8");
    window.see_exactly("#source .tag", &[TAG]);
    window.press("ctrl+Home");
    window.press("Delete");
    window.see_target(" बीज लो");
    window.see("[data-check=tag-missing]");
    window.screenshot("tag-missing");
    window.press("ctrl+t");
    window.press("Left");
    window.type_text("अब ");
    window.see_target(&format!("अब {TAG} बीज लो"));
    window.screenshot("tag");
    window.press("ctrl+Enter");

    let out = window.desktop.path("out.xlf");
    window.tab("Texts");
    window.click_text(".documents tr:has([data-name='seeds.xlf']) button", "Save translated");
    window.choose("Export", &out);
    window.see_text(".notice", "Rows exported: 1");
    let target = "<target state=\"translated\">अब <x id=\"1\" ctype=\"lb\"/> बीज लो</target>";
    assert_eq!(fs::read_to_string(out).unwrap(), xliff(target));
}

fn undo_an_import(window: &Window) {
    window.screenshot("texts");
    window.click(".imports tr:has([data-name='order.txt']) button");
    window.click("dialog .primary");
    window.see_text(".notice", "Rows removed: 4");
    window.see_no("[data-name='order.txt']");
}
