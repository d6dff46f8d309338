use serde_json::Value;

use crate::laptop::{Laptop, column};

fn coordinator(rows: u32) -> Laptop {
    let laptop = Laptop::of("Coordinator");
    laptop.run(&["new", "p.halma", "--from", "hin", "--to", "bhb"]);
    let line = |row| format!("गाँव {row} में पानी है।\t{}\n", if row % 2 == 0 { "health" } else { "farming" });
    laptop.import("rows.tsv", &format!("hin\tdomain\n{}", (1..=rows).map(line).collect::<String>()));
    laptop
}

/// Sends a batch by stick to a new laptop.
fn translator(home: &Laptop, name: &str, selection: &[&str]) -> Laptop {
    let laptop = Laptop::of(name);
    send(home, &laptop, name, selection);
    laptop
}

fn send(home: &Laptop, to: &Laptop, name: &str, selection: &[&str]) -> Value {
    home.run(&[&["batch", "send", "p.halma", "batch.halma", "--to", name], selection].concat());
    to.write("renamed (1)", home.bytes("batch.halma"));
    to.json(&["merge", "p.halma", "renamed (1)"]).remove(0)
}

fn give_back(from: &Laptop, home: &Laptop) -> Value {
    from.run(&["batch", "return", "p.halma", "return.halma"]);
    home.write("return.halma", from.bytes("return.halma"));
    home.json(&["merge", "p.halma", "return.halma"]).remove(0)
}

#[test]
fn two_translators_meet_in_one_conflict_which_is_settled_and_reviewed() {
    let home = coordinator(4);
    home.run(&["term", "add", "p.halma", "पानी", "पाणी"]);
    home.run(&["draft", "p.halma"]);
    let (asha, bhima) = (translator(&home, "Asha", &["--rows", "1-2"]), translator(&home, "Bhima", &["--rows", "2-3"]));
    assert_eq!(
        (column(&bhima.rows(), "row"), &bhima.rows()[0]["draft"]),
        (vec!["2".into(), "3".into()], &"गाँव 2 में पाणी है।".into())
    );
    asha.confirm("1", "गाम 1 मा पाणी से।");
    asha.confirm("2", "गाम 2 में पाणी है।");
    asha.run(&["comment", "p.halma", "1", "ठीक है?"]);
    bhima.confirm("2", "गाँव 2 में पाणी से।");
    bhima.run(&["term", "add", "p.halma", "गाँव", "गाम"]);
    assert_eq!(give_back(&asha, &home)["comments"], 1);
    assert_eq!(column(&home.json(&["list", "p.halma", "--commented"]), "row"), ["1"]);
    let merged = give_back(&bhima, &home);
    assert_eq!(
        (&merged["conflicts"], &merged["terms"], &merged["authors"][0]),
        (&1.into(), &1.into(), &"Bhima".into())
    );

    assert_eq!(column(home.rows()[1]["versions"].as_array().unwrap(), "author"), ["Asha", "Bhima"]);
    assert_eq!(home.json(&["show", "p.halma", "2"])[1]["conflict"]["combined"], "गाम 2 में पाणी से।");
    assert_eq!(home.json(&["round", "export", "p.halma", "round", "--no-clean"])[0]["train"], 1);
    assert!(home.fails(&["edit", "p.halma", "2", "पाठ"]).contains("two versions"));
    home.run(&["resolve", "p.halma", "2", "गाम 2 मा पाणी से।"]);
    home.run(&["review", "p.halma", "1", "--correct", "गाम 1 मां पाणी से।"]);
    home.run(&["review", "p.halma", "2", "--reject", "--comment", "फिर देखिए"]);

    assert_eq!(send(&home, &asha, "Asha", &["--count", "1"])["reviewed"], 2);
    assert_eq!(column(&asha.rows(), "status"), ["reviewed", "rejected", "drafted"]);
    assert_eq!(asha.json(&["show", "p.halma", "1"])[2]["correction"]["before"], "गाम 1 मा पाणी से।");
}

#[test]
fn a_batch_can_be_worked_in_directly_and_sent_back_whole() {
    let home = coordinator(3);
    home.run(&["batch", "send", "p.halma", "a.halma", "--to", "Asha", "--rows", "3"]);
    home.run(&["edit", "a.halma", "3", "पाठ", "--confirm", "--user", "Asha"]);
    assert!(home.fails(&["batch", "send", "p.halma", "a.halma", "--to", "Asha"]).contains("would destroy"));
    let before = home.bytes("p.halma");
    assert_eq!(home.json(&["merge", "p.halma", "a.halma", "--preview"])[0]["edited"], 1);
    home.write("cut.halma", &home.bytes("a.halma")[..9000]);
    assert!(home.fails(&["merge", "p.halma", "a.halma", "cut.halma"]).contains("cut.halma: the file is damaged"));
    assert!(home.bytes("p.halma") == before);

    home.run(&["merge", "p.halma", "a.halma"]);
    assert_eq!(home.rows()[2]["target"], "पाठ");
    home.run(&["merge", "p.halma", "--back-out"]);
    assert_eq!(home.rows()[2]["status"], "new");
    home.run(&["merge", "p.halma", "--take-up", "1"]);
    assert_eq!(home.json(&["team", "p.halma"])[0]["batches"][0]["back"], 1);
}

#[test]
fn rows_are_shared_evenly_with_an_overlap_and_unfinished_ones_reassigned() {
    let home = coordinator(12);
    let sent = home.json(&[
        "batch",
        "send",
        "p.halma",
        "out",
        "--to",
        "Asha",
        "--to",
        "Bhima",
        "--domain",
        "health",
        "--overlap",
        "2",
    ]);
    assert_eq!(column(&sent, "rows"), ["4", "4"]);
    let rows = |batch: &Value| column(&home.json(&["list", batch["file"].as_str().unwrap()]), "row");
    assert_eq!([rows(&sent[0]), rows(&sent[1])], [["2", "4", "6", "8"], ["2", "8", "10", "12"]]);
    assert!(
        home.fails(&["batch", "send", "p.halma", "c.halma", "--to", "Champa", "--domain", "health"])
            .contains("No row fits")
    );
    let again = home.json(&["batch", "send", "p.halma", "c.halma", "--to", "Champa", "--holder", "Asha"]);
    assert_eq!((rows(&again[0]), &again[0]["reassigned"]), (rows(&sent[0]), &4.into()));
}

#[test]
fn a_blind_batch_has_no_drafts_and_gets_none() {
    let home = coordinator(2);
    home.confirm("1", "गाम 1 मा पाणी से।");
    home.run(&["draft", "p.halma"]);
    let asha = translator(&home, "Asha", &["--blind"]);
    asha.run(&["draft", "p.halma"]);
    assert_eq!(
        (column(&asha.rows(), "status"), column(&asha.rows(), "draft")),
        (vec!["new".into()], vec![String::new()])
    );
}

#[test]
fn the_queue_puts_findings_and_unchanged_drafts_first() {
    let home = coordinator(4);
    home.confirm("1", "गाम 1 मा पाणी से।");
    home.run(&["draft", "p.halma"]);
    home.confirm("3", home.rows()[2]["draft"].as_str().unwrap());
    home.confirm("4", "गाम 9 मा पाणी से।");
    assert_eq!(column(&home.json(&["queue", "p.halma"]), "row"), ["4", "3", "1"]);
    assert_eq!(home.json(&["queue", "p.halma", "--sample", "2"]).len(), 2);
}

#[test]
fn a_persons_row_counts_once_through_repeats_splits_and_a_second_name() {
    let home = coordinator(3);
    let asha = translator(&home, "Asha", &[]);
    asha.confirm("1", "पहला");
    asha.confirm("1", "दूसरा");
    asha.confirm("2", "तीसरा");
    give_back(&asha, &home);
    home.run(&["review", "p.halma", "1", "--reject"]);
    home.run(&["round", "export", "p.halma", "round", "--no-clean"]);
    send(&home, &asha, "Asha", &["--count", "0"]);
    asha.run(&["split", "p.halma", "2", "में"]);
    ["1", "2.1", "2.2", "3"]
        .iter()
        .for_each(|row| _ = asha.run(&["edit", "p.halma", row, "चौथा", "--confirm", "--user", "आशा"]));
    give_back(&asha, &home);
    assert_eq!(give_back(&asha, &home)["is_repeat"], true);
    home.run(&["team", "p.halma", "--join", "आशा", "Asha"]);

    let by_person = home.json(&["report", "p.halma"]);
    assert_eq!(column(&by_person, "person"), ["Asha", "Coordinator"]);
    assert_eq!(["sentences", "words", "sent_back"].map(|figure| by_person[0][figure].as_u64().unwrap()), [3, 15, 1]);
    assert_eq!(column(&home.json(&["report", "p.halma", "--by", "round"]), "sentences"), ["2", "1"]);
    assert!(home.json(&["report", "p.halma", "--until", "2001-01-01"]).is_empty());
    home.run(&["report", "p.halma", "work.xlsx", "--locale", "hi"]);
    assert!(home.bytes("work.xlsx").windows(16).any(|name| name == b"xl/charts/chart4"));
}

#[test]
fn backing_out_never_takes_what_the_project_was_made_with() {
    let home = coordinator(4);
    let asha = translator(&home, "Asha", &["--rows", "1-3"]);
    send(&home, &asha, "Asha", &["--rows", "4"]);
    asha.run(&["merge", "p.halma", "--back-out"]);
    assert_eq!(column(&asha.rows(), "row"), ["1", "2", "3"]);
}

#[test]
fn work_that_the_coordinator_acknowledged_and_then_lost_comes_back() {
    let home = coordinator(3);
    let asha = translator(&home, "Asha", &["--rows", "1"]);
    home.run(&["backup", "make", "p.halma"]);
    asha.confirm("1", "पाठ");
    give_back(&asha, &home);
    send(&home, &asha, "Asha", &["--rows", "2"]);
    std::fs::remove_file(home.path("p.halma")).unwrap();
    assert_eq!(home.json(&["backup", "restore", "p.halma"])[0]["met_damage"], true);
    send(&home, &asha, "Asha", &["--rows", "3"]);
    give_back(&asha, &home);
    assert_eq!(home.rows()[0]["target"], "पाठ");
}

#[test]
fn what_was_backed_out_stays_so_through_a_restore_and_can_be_taken_up() {
    let home = coordinator(1);
    let asha = translator(&home, "Asha", &[]);
    asha.confirm("1", "पाठ");
    give_back(&asha, &home);
    home.run(&["backup", "make", "p.halma"]);
    home.run(&["merge", "p.halma", "--back-out"]);
    home.run(&["backup", "restore", "p.halma"]);
    assert!(home.rows()[0]["target"].is_null());
    home.run(&["merge", "p.halma", "--take-up", "1"]);
    assert_eq!(home.rows()[0]["target"], "पाठ");
}

#[test]
fn a_received_return_is_never_written_over() {
    let home = coordinator(2);
    give_back(&translator(&home, "Asha", &["--rows", "1"]), &home);
    assert!(home.fails(&["batch", "send", "p.halma", "return.halma", "--to", "Bhima"]).contains("holds other work"));
    assert!(home.fails(&["merge", "return.halma", "batch.halma"]).contains("not a project"));
    assert!(home.fails(&["undo", "p.halma"]).contains("cannot be undone"));
}

#[test]
fn a_second_translation_follows_its_source_and_never_sees_the_first() {
    let home = coordinator(2);
    let bhima = translator(&home, "Bhima", &["--rows", "1", "--independent"]);
    home.run(&["source", "p.halma", "1", "गाँव में दूध है।"]);
    home.confirm("1", "उसका पाठ");
    send(&home, &bhima, "Bhima", &["--count", "0"]);
    assert_eq!((&bhima.rows()[0]["source"], &bhima.rows()[0]["draft"]), (&"गाँव में दूध है।".into(), &Value::Null));
    assert_eq!(home.json(&["batch", "send", "p.halma", "c.halma", "--to", "Champa", "--rows", "1-2"])[0]["rows"], 2);
    assert_eq!(home.json(&["join", "p.halma", "1"])[0]["source"], "गाँव में दूध है। गाँव 2 में पानी है।");
}

#[test]
fn rows_reshaped_in_two_ways_or_changed_under_their_translator_are_flagged_and_not_waved_through() {
    let home = coordinator(4);
    let asha = translator(&home, "Asha", &[]);
    home.run(&["join", "p.halma", "1"]);
    home.run(&["source", "p.halma", "4", "गाँव में पानी नहीं है।"]);
    asha.run(&["join", "p.halma", "2"]);
    ["2", "4"].iter().for_each(|row| asha.confirm(row, "पाठ"));
    give_back(&asha, &home);
    assert_eq!(column(&home.json(&["list", "p.halma", "--flagged"]), "flag"), ["reshaped-twice", "source-changed"]);
    assert_eq!(home.json(&["review", "p.halma", "1-4", "--accept"])[0]["rows"], 1);
}

#[test]
fn cutting_and_joining_rows_neither_adds_to_pay_nor_takes_from_it() {
    let home = coordinator(3);
    home.confirm("1", "पाठ");
    ["1", "3"].iter().for_each(|row| _ = home.run(&["split", "p.halma", row, "में"]));
    home.run(&["join", "p.halma", "1.2"]);
    ["1.1", "1.2", "3.1", "3.2"].iter().for_each(|row| home.confirm(row, "और पाठ"));
    let work = home.json(&["report", "p.halma"]).remove(0);
    assert_eq!((&work["sentences"], &work["words"]), (&3.into(), &15.into()));
}
