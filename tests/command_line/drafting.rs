//! Drafts that learn, completion and replay. Target texts are made up; the tiny model copies, swapping a few words.

use crate::laptop::{Laptop, column, in_repository};

const PAIRS: &str = "hin\tbhb\teng
किसान खेत में है।\tकरसाण खेतर मा से।\tone
कुएँ में पानी है।\tकुवा मा पाणी से।\ttwo
बैल और किसान\tबळद अने करसाण\tthree
";

fn with_pairs(sources: &[&str]) -> Laptop {
    let laptop = Laptop::with_rows(sources);
    laptop.import("pairs.tsv", PAIRS);
    laptop
}

fn drafts(laptop: &Laptop) -> Vec<String> {
    laptop.run(&["draft", "p.halma"]);
    column(&laptop.json(&["list", "p.halma", "--status", "drafted"]), "draft")
}

fn add_model(laptop: &Laptop) {
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
}

#[test]
fn one_correction_outweighs_many_pairs_in_the_next_row() {
    let laptop = with_pairs(&["खेत में पानी है।", "बैल और <b>पानी</b>"]);
    let many: String = (0..40).map(|number| format!("कुएँ {number} में पानी है।\tकुवा {number} मा पाणी से।\n")).collect();
    laptop.import("many.tsv", &format!("hin\tbhb\n{many}"));
    assert_eq!(drafts(&laptop), ["खेतर मा पाणी से।", "बळद अने <b>पाणी</b>"]);
    laptop.confirm("1", "खेतर मा जळ से।");
    assert_eq!(drafts(&laptop), ["बळद अने <b>जळ</b>"]);
}

#[test]
fn a_correction_reaches_a_models_draft_too() {
    let laptop = Laptop::with_rows(&["खेत में पानी है।", "घर में पानी है।"]);
    add_model(&laptop);
    laptop.run(&["model", "adopt", "p.halma", "tiny"]);
    assert_eq!(drafts(&laptop), ["खेत मा पानी से।", "घर मा पानी से।"]);
    laptop.confirm("1", "खेत मा पाणी से।");
    assert_eq!(drafts(&laptop), ["घर मा पाणी से।"]);
    assert_eq!(laptop.run(&["complete", "p.halma", "2", "घर म"]), "घर मा पाणी से।\n");
}

#[test]
fn a_row_is_completed_and_explained() {
    let laptop = with_pairs(&["रामू और बैल"]);
    // More than the window would wait for.
    laptop.import(
        "many.tsv",
        &format!("hin\tbhb\n{}", String::from_iter((0..60).map(|n| format!("दाल {n}\tदाळ {n}\n")))),
    );
    assert_eq!(laptop.run(&["complete", "p.halma", "1", "रामू अ"]), "रामू अने बळद\n");
    drafts(&laptop);
    let words = laptop.json(&["explain", "p.halma", "1"]);
    assert_eq!([column(&words, "source"), column(&words, "unsure")], [["रामू", "और", "बैल"], ["true", "false", "false"]]);
}

#[test]
fn replay_drafts_each_row_before_learning_it() {
    let laptop = with_pairs(&[]);
    laptop.write("new.tsv", "hin\tbhb\nसूरज\tदाड़ो\nसूरज\tदाड़ो\nबैल और पानी\tबळद अने पाणी\n");
    let arguments = ["replay", "new.tsv", "--from", "hin", "--to", "bhb", "--seed", "pairs.tsv"];
    assert_eq!(laptop.run(&arguments), "\nदाड़ो\nबळद अने पाणी\n");
    let notes = String::from_utf8(laptop.command(&arguments).output().unwrap().stderr).unwrap();
    assert!(notes.lines().last().unwrap().contains("TER 20.00, length 77.3%"), "{notes}");
    assert!(laptop.fails(&["replay", "new.tsv", "--from", "hin", "--to", "eng"]).contains("new.tsv"));
    assert_eq!(column(&laptop.json(&["growth", "p.halma"]), "pairs"), ["1", "2", "3"]);
}

/// The tiny model has no tag for Bhilali, and copies English to Hindi, so the English here is Hindi.
#[test]
fn a_model_that_lacks_a_language_goes_by_way_of_hindi() {
    let laptop = Laptop::of("Asha");
    add_model(&laptop);
    laptop.write("pairs.tsv", PAIRS.replace("bhb", "bhi"));
    for (from, to, source, expected) in
        [("eng", "bhi", "पानी और खेत", "पाणी अने खेतर"), ("bhi", "eng", "पाणी अने खेतर", "पानी और खेत")]
    {
        laptop.write("rows.tsv", format!("{from}\n{source}\n"));
        laptop.run(&["new", &format!("{from}.halma"), "--from", from, "--to", to, "--also", "hin"]);
        let project = format!("{from}.halma");
        laptop.run(&["import", &project, "rows.tsv", "pairs.tsv"]);
        laptop.run(&["draft", &project, "--model", "tiny"]);
        assert_eq!(laptop.json(&["list", &project])[0]["draft"], expected);
        assert!(laptop.run(&["show", &project, "1", "--json"]).contains("pivot"));
    }
}

#[test]
fn the_english_column_is_filled_for_review() {
    let laptop = with_pairs(&["घर में पानी है।"]);
    assert!(laptop.fails(&["fill", "p.halma", "eng"]).contains("needs a model"));
    add_model(&laptop);
    assert_eq!(laptop.run(&["fill", "p.halma", "eng", "--model", "tiny"]), "1\tघर में पानी है।\n");
    assert_eq!(laptop.run(&["fill", "p.halma", "eng", "--model", "tiny"]), "");
    assert!(laptop.run(&["show", "p.halma", "1", "--json"]).contains(r#""status":"drafted""#));
}
