//! Filters, replacing, repeats, and mending sources.

use crate::harness::{Desktop, TRANSLATOR, Window};

const TABLE: &str = "eng\thin\tdomain
The water is cold.\tजल ठंडा है।\thome
Boil the water.\tजल उबालो।\thealth
Bring 25 goats.\t26 बकरियाँ लाओ।\tfarm
Come tomorrow.\t\thome
Sit down. Eat now.\t\thome
Come tomorrow.\t\thome
xx%%yy\t\thome
The feild is wet.\t\tfarm
";

#[test]
fn many_rows_are_found_and_changed_together() {
    let desktop = Desktop::new();
    let window = Window::resume(&desktop, &desktop.project(TABLE));
    a_repeat_is_filled_in(&window);
    filter(&window);
    replace_and_undo(&window);
    split_and_join(&window);
    fix_and_skip(&window);
}

fn a_repeat_is_filled_in(window: &Window) {
    window.see_row("4");
    window.fill("#target", "कल आना।");
    window.press("ctrl+Enter");
    window.see_row("5");
    window.see_text(".row[aria-posinset='6'] .target", "कल आना।");
    window.see_text(".status-bar", "4 of 8 done");
}

fn filter(window: &Window) {
    let lists = |mut labels: Vec<&str>| {
        window.see_text(".filter-bar [role=status]", &format!("{} row", labels.len()));
        labels.sort_unstable();
        crate::harness::wait(&format!("rows {labels:?}"), || {
            let mut listed = window.texts(".rows .number");
            listed.sort_unstable();
            (listed == labels).then_some(())
        });
        window.button("Show all rows");
        window.see_no(".filter-bar [role=status]");
    };
    window.select("[name=status]", "Left to do");
    lists(vec!["5", "6", "7", "8"]);
    window.select("[name=domain]", "farm");
    lists(vec!["3", "8"]);
    window.select("[name=author]", TRANSLATOR);
    lists(vec!["4"]);
    window.select("[name=finding]", "Any warning");
    lists(vec!["3"]);
    window.select("[name=document]", "village.tsv");
    window.press("ctrl+f");
    window.type_text("WATER");
    window.see_text(".row .found", "water");
    window.screenshot("filter");
    lists(vec!["1", "2"]);
}

fn replace_and_undo(window: &Window) {
    window.go_to("5");
    window.press("ctrl+h");
    window.fill("dialog [name=old]", "जल");
    window.fill("dialog [name=new]", "पानी");
    window.see_exactly(".preview ins", &["पानी", "पानी"]);
    window.screenshot("replace");
    window.click("dialog .primary");
    window.see_text(".notice", "Rows changed: 2");
    window.go_to("1");
    window.see_target("पानी ठंडा है।");
    window.see_text(".row .target", "पानी उबालो।");
    window.press("ctrl+z");
    window.see_text(".notice", "Undone");
    window.see_text("#target, .row .target", "जल ठंडा है।");
    window.see_text("#target, .row .target", "जल उबालो।");
}

fn split_and_join(window: &Window) {
    window.go_to("5");
    window.press("F2");
    window.see("dialog textarea:focus");
    window.press("End");
    "Eat now.".chars().for_each(|_| window.press("Left"));
    window.screenshot("source");
    window.button("Split");
    window.see_row("5.1");
    window.see_text(".row .source", "Eat now.");
    window.see_no("dialog");
    window.press("F2");
    window.button("Join");
    window.see_exactly("#source", &["Sit down. Eat now."]);
    window.see_no("dialog");
}

fn fix_and_skip(window: &Window) {
    window.go_to("7");
    window.button("Skip this row");
    window.answer("Not a sentence");
    window.see_row("8");
    window.see(".row [aria-label=Skipped]");
    window.press("F2");
    window.fill("dialog textarea", "The field is wet.");
    window.click("dialog .primary");
    window.see_exactly("#source", &["The field is wet."]);
    window.see_text(".status-bar", "4 of 7 done");
}
