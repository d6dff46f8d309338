use crate::laptop::{Laptop, column, json_lines};

#[test]
fn the_memory_drafts_from_confirmed_pairs_and_only_those_are_trained_on() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("seed.csv", "Hindi,Bhili\nगाँव में पानी है।,गाम मा पाणी से।\nघर में दूध है।,घर मा दूध से।\n");
    laptop.import("text.txt", "खेत में पानी है। घर में दूध है।\nखेत में 25 बैल हैं।");
    laptop.run(&["draft", "p.halma"]);
    let rows = laptop.rows();
    assert_eq!(column(&rows, "status"), ["confirmed", "confirmed", "drafted", "drafted", "drafted"]);
    assert_eq!(column(&rows, "draft")[2..4], ["खेत मा पाणी से।", "घर मा दूध से।"]);
    assert!(rows[2]["target"].is_null());

    laptop.run(&["edit", "p.halma", "5", "खेत मा 26 बळद से।"]);
    laptop.confirm("3", "खेतर मा पाणी से।");
    let findings = laptop.json(&["check", "p.halma"]);
    assert_eq!(
        (column(&findings, "row"), column(&findings, "check")),
        (vec!["5".into()], vec!["number-changed".into()])
    );
    assert_eq!(laptop.rows()[2]["draft"], "खेत मा पाणी से।", "the draft that she saw is kept");

    laptop.run(&["round", "export", "p.halma", "round", "--no-clean"]);
    let train = json_lines(&laptop.read("round/train.jsonl"));
    assert_eq!(column(&train, "bhb"), ["गाम मा पाणी से।", "घर मा दूध से।", "खेतर मा पाणी से।"]);
    let manifest: serde_json::Value = serde_json::from_str(&laptop.read("round/manifest.json")).unwrap();
    assert_eq!((&manifest["round"], &manifest["files"]["train.jsonl"]["rows"]), (&1.into(), &3.into()));
}

#[test]
fn a_test_row_stays_held_out_through_a_split_and_a_second_import() {
    let laptop = Laptop::with_rows(&[]);
    laptop.run(&["clean", "p.halma", "--off", "length,misaligned"]);
    let pairs = |range: std::ops::Range<u32>| {
        range.map(|n| format!("गाँव {n} में पानी है, घर {n} में दूध\tपाठ {n}\n")).collect::<String>()
    };
    laptop.import("first.tsv", &format!("hin\tbhb\n{}", pairs(0..40)));
    assert_eq!(laptop.json(&["round", "export", "p.halma", "one"])[0]["test"], 2);
    assert_eq!(laptop.json(&["round", "export", "p.halma", "again"])[0]["number"], 1);
    let test = json_lines(&laptop.read("one/test.jsonl"));

    let part = laptop.json(&["split", "p.halma", test[0]["uid"].as_str().unwrap(), "घर"]).remove(0);
    laptop.confirm(part["uid"].as_str().unwrap(), "आधा पाठ");
    laptop.import("second.tsv", &format!("hin\tbhb\n{}", pairs(0..200)));
    assert_eq!(laptop.json(&["round", "export", "p.halma", "two"])[0]["number"], 2);
    let held_out = column(&json_lines(&laptop.read("two/test.jsonl")), "bhb");
    let trained = column(&json_lines(&laptop.read("two/train.jsonl")), "bhb");
    for text in column(&test, "bhb").into_iter().chain(["आधा पाठ".to_owned()]) {
        assert!(held_out.contains(&text) && !trained.contains(&text), "{text}");
    }
}

#[test]
fn an_exported_table_comes_back_as_edits() {
    let laptop = Laptop::with_rows(&["पानी लाओ", "दूध लाओ"]);
    laptop.confirm("1", "=5 किलो");
    laptop.confirm("2", "दूध दो");
    laptop.run(&["export", "p.halma", "out.csv"]);
    let report = laptop.import("back.csv", &laptop.read("out.csv").replace("दूध दो", "दूध लो"));
    assert_eq!((&report["updated"], &report["repeated"]), (&1.into(), &1.into()));
    assert_eq!(column(&laptop.rows(), "target"), ["=5 किलो", "दूध लो"]);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let laptop = Laptop::with_rows(&["पानी लाओ"]);
    laptop.write("good.txt", "दूध लाओ।");
    laptop.write("bad.csv", b"hin,bhb\na,b\n\xff,c\n");
    laptop.write("other.halma", "no database");
    let before = laptop.bytes("p.halma");
    for (arguments, expected) in [
        (&["new", "p.halma", "--from", "hin", "--to", "bhb"][..], "p.halma: a file of this name"),
        (&["new", "q.halma", "--from", "hin", "--to", "Hindi"], "hin is given twice"),
        (&["import", "p.halma", "good.txt", "bad.csv"], "bad.csv: line 3"),
        (&["import", "p.halma", "absent.csv"], "absent.csv: the file"),
        (&["list", "other.halma"], "other.halma: this is not a Halma file"),
        (&["edit", "p.halma", "9", "पाठ"], "p.halma: There is no row 9"),
        (&["edit", "p.halma", "1", " ", "--confirm", "--user", "Someone new"], "empty"),
        (&["review", "p.halma", "1", "--accept"], "nothing to review"),
        (&["export", "p.halma", "p.halma"], "would destroy it"),
        (&["round", "export", "p.halma", "round"], "No pair is confirmed"),
        (&["draft", "p.halma", "--model", "absent"], "no model named"),
        (&["edit", "p.halma", "9", "पाठ", "--locale", "hi"], "पंक्ति 9 नहीं है"),
    ] {
        let message = laptop.fails(arguments);
        assert!(message.contains(expected), "{arguments:?}: {message}");
    }
    assert!(laptop.bytes("p.halma") == before && !laptop.path("q.halma").exists() && !laptop.path("round").exists());
}
