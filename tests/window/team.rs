//! A coordinator and two translators, each on a laptop of their own.

use std::fs;
use std::path::{Path, PathBuf};

use halma_api::{Handle, OpenProject};

use crate::harness::{Desktop, TRANSLATOR, Window};
use crate::screens::inspect;

const TABLE: &str =
    "hin\tbhb\nघर में दूध है।\tघर मा दूध से।\nगाँव में 12 घर हैं।\t\nखेत में पानी है।\t\nकुएँ में पानी है।\t\nनदी में पानी है।\t\n";

#[test]
fn work_goes_out_comes_back_and_is_reviewed() {
    let (office, ashas, bhimas) = (Desktop::new(), Desktop::new(), Desktop::new());
    let project = office.project(TABLE);
    let coordinator = Window::resume(&office, &project);
    coordinator.tab("Team");
    let first = send(&coordinator, "Asha Didi", "2-3", "first");
    let second = send(&coordinator, "Bhima", "3-4", "second");

    let sent = fs::read(&first).unwrap();
    let asha = receive(&ashas, &first, "Asha Didi");
    translate(&asha, "2", "गाम मा 21 घर से।");
    translate(&asha, "3", "खेतर मा पानी से।");
    let hers = give_back(&asha);
    assert!(fs::read(&first).unwrap() == sent, "the received file is never edited");
    let bhima = receive(&bhimas, &second, "Bhima");
    translate(&bhima, "3", "खेत मा पाणी से।");
    translate(&bhima, "4", "कुवा मा पाणी से।");
    let his = give_back(&bhima);
    drop(bhima);

    merge(&coordinator, &his, "2 rows edited");
    merge(&coordinator, &hers, "1 conflict");
    coordinator.see_text(".members", "1 of 1 back");
    inspect(&coordinator, "team-batches");
    coordinator.click_text(".status-bar button", "to settle");
    coordinator.see_text(".conflict", "Bhima");
    inspect(&coordinator, "team-conflict");
    coordinator.click(".conflict li:last-child button");
    coordinator.see_exactly("#target", &["खेतर मा पाणी से।"]);

    review(&coordinator);
    coordinator.part("Batches");
    coordinator.click_text(".members tr:nth-child(1) button", "Send reviews");
    let news = write_batch(&coordinator, "news");
    asha.button("Open a batch");
    asha.choose("Open a batch", &news);
    asha.click_text(".people button", "Asha Didi");
    asha.see(".open-row[aria-busy=false] #target:focus");
    asha.go_to("2");
    asha.see_text(".correction ins", "12");
    asha.go_to("3");
    asha.see_text(".remark", "Look again");
    inspect(&asha, "team-sent-back");
    drop(asha);

    let refusal = office.workbench().handle(OpenProject { path: project.clone() }).unwrap_err();
    assert!(refusal.to_string().contains("another Halma window"), "{refusal}");
    report_and_restore(&coordinator);
}

fn send(window: &Window, name: &str, rows: &str, folder: &str) -> PathBuf {
    window.button("Send rows");
    window.fill("[name=newcomers]", name);
    window.fill("[name=rows]", rows);
    window.see_text(".shares", "2 rows");
    inspect(window, "team-send");
    write_batch(window, folder)
}

fn write_batch(window: &Window, folder: &str) -> PathBuf {
    let folder = window.desktop.path(folder);
    fs::create_dir(&folder).unwrap();
    window.button("Write the files");
    window.choose("Where to put the batches", &folder);
    window.see_no("dialog");
    fs::read_dir(folder).unwrap().next().unwrap().unwrap().path()
}

/// As a double click on the batch does.
fn receive<'a>(laptop: &'a Desktop, batch: &Path, name: &str) -> Window<'a> {
    let window = Window::open(laptop, Some(batch));
    window.click_text(".people .primary", name);
    window.see_text(".status-bar", "0 of 2");
    window.see(".open-row[aria-busy=false] #target:focus");
    window
}

fn translate(window: &Window, row: &str, text: &str) {
    window.go_to(row);
    window.see_text("#target", "मा");
    window.fill("#target", text);
    window.press("ctrl+Enter");
    window.see(".save-state.saved");
}

fn give_back(window: &Window) -> PathBuf {
    let path = window.desktop.path("return.halma");
    window.button("Return my work");
    window.choose("Return my work", &path);
    window.see_text(".notice", "Rows in it: 2");
    inspect(window, "team-translator");
    path
}

fn merge(window: &Window, file: &Path, preview: &str) {
    window.button("Choose files to merge");
    window.choose("Choose files to merge", file);
    window.see_text("dialog", preview);
    inspect(window, "team-merge");
    window.button("Merge");
    window.see_text(".merges", preview);
}

fn review(window: &Window) {
    window.tab("Team");
    window.part("Review");
    window.see_text(".review h3", "Row 2, by Asha Didi");
    window.fill("[name=reviewed]", "गाम मा 12 घर से।");
    inspect(window, "team-review");
    window.press("ctrl+Enter");
    window.see_text(".review h3", &format!("Row 3, by {TRANSLATOR}"));
    window.fill("[name=remark]", "Look again");
    window.button("Send back");
    window.see_text(".review h3", "Row 4");
    window.button("Accept");
    window.see(".reviewed");
}

fn report_and_restore(window: &Window) {
    window.part("Reports");
    window.see_exactly(".figures td:nth-child(2)", &["2", "2", "0", "4"]);
    inspect(window, "team-reports");
    window.part("Backups");
    window.button("Back up now");
    window.click_text(".backups button", "Restore");
    window.click("dialog .primary");
    window.see_text("dialog", "The project is restored");
    window.press("Escape");
    window.click_text(".people button", TRANSLATOR);
    window.see_text(".status-bar", "3 of 5");
}
