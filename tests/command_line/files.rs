//! Files in and out: editions, returns, documents, Kruti Dev and undo.

use serde_json::Value;

use crate::laptop::{Laptop, column, in_repository};

/// Added, updated, repeated and skipped.
fn counts(report: &Value) -> [u64; 4] {
    ["added", "updated", "repeated", "skipped"].map(|name| report[name].as_u64().unwrap())
}

/// Each row as `source>target status`.
fn shown(laptop: &Laptop) -> Vec<String> {
    let rows = laptop.rows();
    let [sources, targets, statuses] = ["source", "target", "status"].map(|field| column(&rows, field));
    (0..rows.len()).map(|row| format!("{}>{} {}", sources[row], targets[row], statuses[row])).collect()
}

fn export(laptop: &Laptop, name: &str) -> Value {
    laptop.json(&["export", "p.halma", name]).remove(0)
}

#[test]
fn a_revised_file_updates_its_changed_rows_and_keeps_the_rest() {
    let laptop = Laptop::with_rows(&[]);
    let first = "id,hin\na,पानी लाओ।\nb,दूध लाओ।\nc,घर चलो।\nd,बीज दो।\n";
    laptop.import("farm.csv", first);
    (1..=3).for_each(|row| laptop.confirm(&row.to_string(), "क"));
    let before = shown(&laptop);
    let second = "id,hin\nc,घर चलो।\ne,खेत देखो।\nb,ताज़ा दूध लाओ।\na,पानी लाओ।\n";
    assert_eq!(counts(&laptop.import("farm v2.csv", second)), [1, 1, 2, 0]);
    let revised =
        ["पानी लाओ।>क confirmed", "ताज़ा दूध लाओ।>क editing", "घर चलो।>क confirmed", "खेत देखो।> new", "बीज दो।> new"];
    assert_eq!(shown(&laptop), revised);
    assert_eq!([first, second].map(|again| counts(&laptop.import("again.csv", again))), [[0, 0, 4, 0]; 2]);

    laptop.run(&["undo", "p.halma"]);
    assert_eq!(shown(&laptop), before);
    assert_eq!(counts(&laptop.import("farm v2.csv", second)), [1, 1, 2, 0]);
    assert_eq!(shown(&laptop), revised);
}

#[test]
fn sharing_a_name_ids_or_a_sentence_does_not_make_an_edition() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("train.csv", "id,hin,bhb\n1,पानी लाओ।,क\n2,घर चलो।,ख\n");
    assert_eq!(counts(&laptop.import("train.csv", "id,hin\n1,बकरी बीमार है\n2,स्कूल कब खुलेगा?\n")), [2, 0, 0, 0]);
    assert_eq!(counts(&laptop.import("bhima.csv", "id,hin,bhb\n1,पानी लाओ।,ग\n2,घर चलो।,घ\n")), [2, 0, 0, 0]);
    assert_eq!(counts(&laptop.import("text.txt", "पानी लाओ। घर चलो।")), [2, 0, 0, 0]);
}

#[test]
fn an_import_is_undone_later_with_its_editions_and_a_persons_work_stays() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("a.txt", "एक। दो। तीन।");
    laptop.import("a.txt", "एक। दो। तीन। चार।");
    laptop.import("b.txt", "पाँच।");
    laptop.confirm("2", "क");
    let imports = laptop.json(&["imports", "p.halma"]);
    assert_eq!(column(&imports, "file"), ["b.txt", "a.txt", "a.txt"]);
    assert_eq!(laptop.json(&["imports", "p.halma", "--undo", imports[2]["action"].as_str().unwrap()])[0]["removed"], 3);
    assert_eq!(shown(&laptop), ["दो।>क confirmed", "पाँच।> new"]);
    assert!(laptop.fails(&["imports", "p.halma", "--undo", "a.txt"]).contains("no such import"));
}

#[test]
fn every_format_comes_back_unchanged_and_an_edit_is_its_editors() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("a.csv", "id,hin,bhb,eng,page\n007,पाँच किलो,=5 किलो,five,3\n1-2,दूध दो,,milk,\n");
    laptop.run(&["draft", "p.halma"]);
    for name in ["out.csv", "out.tsv", "out.xlsx", "out.jsonl", "out.tmx", "out.xlf"] {
        assert_eq!(export(&laptop, name)["untranslated"], 1);
        assert_eq!(counts(&laptop.json(&["import", "p.halma", name])[0]), [0, 0, 2, 0], "{name}");
        let other = Laptop::with_rows(&[]);
        other.write(name, laptop.bytes(name));
        other.run(&["import", "p.halma", name]);
        assert_eq!(
            (shown(&other), column(&other.rows(), "id")),
            (vec!["पाँच किलो>=5 किलो confirmed".into(), "दूध दो> new".into()], vec!["007".into(), "1-2".into()])
        );
    }
    laptop.write("out.jsonl", laptop.read("out.jsonl").replace("\"bhb\":null", "\"bhb\":\"क\""));
    assert_eq!(counts(&laptop.json(&["import", "p.halma", "out.jsonl", "--edited-by", "Bhima"])[0]), [0, 1, 1, 0]);
    assert_eq!(column(&laptop.json(&["list", "p.halma", "--author", "Bhima"]), "target"), ["क"]);
    laptop.run(&["undo", "p.halma"]);
    assert_eq!(column(&laptop.rows(), "target"), ["=5 किलो", ""]);
}

#[test]
fn a_text_comes_back_translated_through_splits_joins_and_editions() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("a.txt", "एक दो।\n\nतीन। चार। पाँच।\n");
    laptop.run(&["split", "p.halma", "1", "दो"]);
    laptop.run(&["join", "p.halma", "2"]);
    laptop.confirm("1.1", "One");
    laptop.run(&["edit", "p.halma", "2", "Three, four."]);
    let report = export(&laptop, "out.txt");
    assert_eq!(laptop.read("out.txt"), "One दो।\n\nThree, four. पाँच।\n");
    assert_eq!(
        (&report["untranslated"], &report["notes"][0]),
        (&2.into(), &"Untranslated, and left as they were (2): rows 1.2, 4".into())
    );

    laptop.import("a.txt", "शीर्षक\nएक दो। तीन। चार।\n");
    export(&laptop, "out.txt");
    assert_eq!(laptop.read("out.txt"), "शीर्षक\nOne दो। Three, four.\n");
    laptop.import("b.txt", "छह।");
    assert!(laptop.fails(&["export", "p.halma", "out.txt"]).contains("--document"));
    laptop.run(&["export", "p.halma", "out.txt", "--document", "b.txt"]);
    assert_eq!(laptop.read("out.txt"), "छह।");
}

#[test]
fn an_xliff_tag_survives_drafting_and_goes_back_as_a_real_one() {
    let laptop = Laptop::with_rows(&[]);
    let file = |target| {
        format!(
            "<xliff version=\"1.2\"><file source-language=\"hi\" target-language=\"bhb\"><body><trans-unit id=\"1\"><source>घर में <x id=\"1\" ctype=\"image\"/> दूध है।</source>{target}<note>छोटा रखें</note></trans-unit></body></file></xliff>"
        )
    };
    laptop.import("seed.csv", "hin,bhb\nघर में दूध है।,घर मा दूध से।\n");
    laptop.import("a.xlf", &file(""));
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
    for model in ["memory", "tiny"] {
        laptop.run(&["draft", "p.halma", "--model", model]);
        assert_eq!(column(&laptop.rows(), "draft")[1].matches("<x id=\"1\"/>").count(), 1, "{model}");
    }
    assert!(laptop.run(&["show", "p.halma", "2"]).contains("छोटा रखें"));
    laptop.confirm("2", "दूध से।");
    assert!(column(&laptop.json(&["check", "p.halma"]), "check").contains(&"tag-missing".into()));
    laptop.confirm("2", "<x id=\"1\"/> दूध से।");
    export(&laptop, "out.xlf");
    assert_eq!(
        laptop.read("out.xlf"),
        file("<target state=\"translated\"><x id=\"1\" ctype=\"image\"/> दूध से।</target>")
    );
    assert_eq!(counts(&laptop.import("a.xlf", &laptop.read("out.xlf"))), [0, 0, 1, 0]);
}

#[test]
fn a_control_character_is_reported_by_its_row() {
    let laptop = Laptop::with_rows(&["एक", "दो"]);
    laptop.confirm("2", "क\u{1}");
    for name in ["out.tmx", "out.xlf"] {
        assert!(export(&laptop, name)["notes"][0].as_str().unwrap().ends_with("rows 2"));
    }
}

#[test]
fn kruti_dev_is_held_back_then_converted_after_a_preview() {
    let laptop = Laptop::with_rows(&[]);
    let report = laptop.import("a.tsv", "hin\tbhb\nHkkjr ,d ns'k gSA\tक\n;g esjk ?kj gSA\t\njke\t\nIndex\t\n");
    assert!(report["notes"][0].as_str().unwrap().contains("halma convert"));
    let before = shown(&laptop);
    assert_eq!(column(&laptop.json(&["convert", "p.halma"]), "after")[2..], ["भारत एक देश है।", "यह मेरा घर है।"]);
    assert_eq!(shown(&laptop), before);
    laptop.run(&["convert", "p.halma", "--apply", "--except", "4"]);
    assert_eq!(shown(&laptop), ["भारत एक देश है।>क confirmed", "यह मेरा घर है।> new", "राम> new", "Index> new"]);
    laptop.run(&["undo", "p.halma"]);
    assert_eq!(shown(&laptop), before);

    laptop.run(&["import", "p.halma", "a.tsv", "--kruti-dev"]);
    assert_eq!(column(&laptop.rows(), "source")[0], "भारत एक देश है।");
    laptop.run(&["imports", "p.halma", "--undo", "a.tsv"]);
    assert_eq!(shown(&laptop), [""; 0]);
}

#[test]
fn files_named_after_languages_are_read_line_by_line() {
    let laptop = Laptop::with_rows(&[]);
    [("a.hi", "एक। दो।\nतीन\n"), ("a.bhb.txt", "क\nख\n"), ("one.txt", "चार"), ("two.txt", "ग\nघ")]
        .into_iter()
        .for_each(|(name, text)| laptop.write(name, text));
    laptop.run(&["import", "p.halma", "a.bhb.txt", "a.hi"]);
    assert_eq!(shown(&laptop), ["एक। दो।>क confirmed", "तीन>ख confirmed"]);
    assert!(
        laptop
            .fails(&["import", "p.halma", "one.txt", "two.txt", "--aligned"])
            .contains("one.txt: it has 1 lines, but two.txt has 2")
    );
    export(&laptop, "out.bhb");
    assert_eq!(laptop.read("out.bhb"), "क\nख\n");
}

#[test]
fn an_unclear_table_names_the_option_to_give() {
    let laptop = Laptop::with_rows(&[]);
    laptop.write("a.csv", "Text,Ours\nपानी,क\n");
    assert!(laptop.fails(&["import", "p.halma", "a.csv"]).contains("--column hin=HEADING"));
    let import = ["import", "p.halma", "a.csv", "--column", "hin=Text", "--column", "bhb=B"];
    assert_eq!((laptop.run(&[&import[..], &["--preview"]].concat()), laptop.rows().len()), ("पानी\tक\n".into(), 0));
    laptop.run(&import);
    assert_eq!(shown(&laptop), ["पानी>क confirmed"]);
}

#[test]
fn the_glossary_and_the_lexicon_go_out_and_come_in() {
    let (laptop, other) = (Laptop::with_rows(&[]), Laptop::with_rows(&[]));
    for (kind, table) in [("glossary", "घर\tक\n"), ("lexicon", "पाणी\tपानी\n")] {
        laptop.write("words.txt", table);
        laptop.run(&["import", "p.halma", "words.txt", "--as", kind]);
        laptop.run(&["export", "p.halma", "words.xlsx", &format!("--{kind}")]);
        other.write("words.xlsx", laptop.bytes("words.xlsx"));
        let import = || counts(&other.json(&["import", "p.halma", "words.xlsx", "--as", kind])[0]);
        assert_eq!([import(), import()], [[1, 0, 0, 0], [0, 0, 1, 0]]);
    }
}
