use crate::laptop::{Laptop, column};

#[test]
fn search_tells_vowel_signs_apart_and_matches_come_best_first() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("pairs.tsv", "hin\tbhb\nकाम\tअ\nकौम\tआ\nकीमा\tइ\nगाँव में पानी कम है।\tई\nगाँव में पानी है।\tउ\n");
    assert_eq!(column(&laptop.json(&["search", "p.halma", "काम"]), "row"), ["1"]);
    assert_eq!(laptop.run(&["search", "p.halma", "\"काम* OR NEAR("]), "");
    let matches = laptop.json(&["match", "p.halma", "गाँव में पानी है।"]);
    assert_eq!((column(&matches, "row"), &matches[0]["score"]), (vec!["5".into(), "4".into()], &100.into()));
}

#[test]
fn confirming_fills_the_repeats_as_drafts() {
    let laptop = Laptop::with_rows(&["पानी लाओ", "दूध लाओ", "पानी  लाओ"]);
    laptop.confirm("1", "पाणी लाव");
    assert_eq!(column(&laptop.rows(), "draft"), ["", "", "पाणी लाव"]);
}

#[test]
fn a_replace_is_previewed_made_and_undone_as_one_step() {
    let laptop = Laptop::with_rows(&["एक", "दो", "तीन"]);
    let before = ["पानी लाओ", "पानीपत चलो", "ठंडा पानी"];
    ["1", "2", "3"].into_iter().zip(before).for_each(|(row, text)| laptop.confirm(row, text));
    assert_eq!(column(&laptop.json(&["replace", "p.halma", "पानी", "जल", "--preview"]), "label"), ["1", "3"]);
    laptop.run(&["replace", "p.halma", "पानी", "जल"]);
    assert_eq!(column(&laptop.rows(), "target"), ["जल लाओ", "पानीपत चलो", "ठंडा जल"]);
    assert_eq!(column(&laptop.rows(), "status"), ["confirmed"; 3]);
    laptop.run(&["undo", "p.halma"]);
    assert_eq!(column(&laptop.rows(), "target"), before);
    laptop.run(&["redo", "p.halma"]);
    assert_eq!(column(&laptop.json(&["list", "p.halma", "--text", "जल"]), "row"), ["1", "3"]);
}

#[test]
fn an_earlier_revision_can_be_restored() {
    let laptop = Laptop::with_rows(&["पानी लाओ"]);
    laptop.confirm("1", "पहला");
    laptop.confirm("1", "दूसरा");
    let history = laptop.json(&["history", "p.halma", "1"]);
    assert_eq!(column(&history, "text"), ["दूसरा", "पहला", "पानी लाओ"]);
    assert_eq!(column(&history, "author"), ["Asha", "Asha", "rows.tsv"]);
    let row = laptop.json(&["restore", "p.halma", "1", history[1]["id"].as_str().unwrap()]);
    assert_eq!((&row[0]["target"], &row[0]["status"]), (&"पहला".into(), &"editing".into()));
    assert_eq!(laptop.json(&["effort", "p.halma"])[0]["rows"], 1);
}

#[test]
fn sources_are_corrected_split_joined_and_skipped() {
    let laptop = Laptop::with_rows(&["पानी लाओ और बैठो", "दुध लाओ", "ऽऽऽ"]);
    laptop.confirm("2", "दूध लाव");
    let fixed = laptop.json(&["source", "p.halma", "2", "दूध लाओ"]).remove(0);
    assert_eq!((&fixed["status"], &fixed["flag"]), (&"editing".into(), &"source-changed".into()));
    laptop.run(&["split", "p.halma", "1", "और"]);
    assert!(laptop.fails(&["edit", "p.halma", "1", "पाठ"]).contains("1.2"));
    laptop.run(&["join", "p.halma", "1.2"]);
    laptop.run(&["skip", "p.halma", "३", "no words"]);
    assert_eq!(column(&laptop.rows(), "source"), ["पानी लाओ", "और बैठो दूध लाओ", "ऽऽऽ"]);
    assert_eq!(laptop.json(&["status", "p.halma"])[0]["left"], 2);
}

#[test]
fn findings_follow_the_glossary_and_can_be_dismissed_or_tuned() {
    let laptop = Laptop::with_rows(&["पक्\u{200D}का घर बनाओ।", "वहाँ 25 बैल खड़े हैं।"]);
    laptop.run(&["term", "add", "p.halma", "पक्का", "पाको", "--forbid", "मजबूत"]);
    laptop.confirm("1", "मजबूत घर बणावो।");
    laptop.confirm("2", "त्यां 26 बळद उबा से।");
    let checks = || column(&laptop.json(&["check", "p.halma"]), "check");
    assert_eq!(checks(), ["term-forbidden", "number-changed"]);
    assert_eq!(column(&laptop.json(&["list", "p.halma", "--finding", "number"]), "row"), ["2"]);
    laptop.run(&["dismiss", "p.halma", "1", "term"]);
    assert_eq!(checks(), ["number-changed"]);
    laptop.run(&["tune", "p.halma", "number", "off"]);
    assert_eq!(checks(), [""; 0]);
}

#[test]
fn users_text_cannot_break_a_line_or_command_the_terminal() {
    let laptop = Laptop::with_rows(&["पानी लाओ"]);
    laptop.confirm("1", "-a\tb\n\u{1b}[2J");
    assert_eq!(laptop.run(&["list", "p.halma"]), "1\tconfirmed\tपानी लाओ\t-a b  [2J\n");
    assert_eq!(laptop.rows()[0]["target"], "-a\tb\n\u{1b}[2J");
}
