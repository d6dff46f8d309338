//! Cleaning, rounds and publishing.

use serde_json::Value;

use crate::laptop::{Laptop, column, in_repository, json_lines};
use crate::made_up;

fn rows(laptop: &Laptop, folder: &str, split: &str) -> Vec<Value> {
    json_lines(&laptop.read(&format!("{folder}/{split}.jsonl")))
}

fn all_rows(laptop: &Laptop, folder: &str) -> Vec<Value> {
    ["train", "dev", "test"].map(|split| rows(laptop, folder, split)).concat()
}

#[test]
fn cleaning_says_what_it_takes_out_and_a_row_can_be_put_back() {
    let laptop = Laptop::with_rows(&[]);
    let long = "आज सुबह गाँव के सब लोग नदी पार करके पहाड़ वाले मेले में नए बैल और बीज खरीदने गए थे";
    let pairs = [
        (long, "आज हवार गाम ना बधा लोक मेळा मा गया"),
        (long, "बीजो पाठ पण एज मूळ वाक्य नो से"),
        (&format!("{long} जी"), "त्रीजो पाठ जरा जुदा मूळ वाक्य नो से"),
        ("बहुत छोटा", "घणो नानो"),
        ("यह वाक्य दोनों ओर एक जैसा है", "यह वाक्य दोनों ओर एक जैसा है"),
        ("मुझे 98765 43210 पर फ़ोन कर लेना", "मने 98765 43210 पर फोन करी लेजो"),
        ("वह आदमी बड़ा उल्लू निकला था कल", "ते माणस मोटो घुवड नीकळ्यो काले तो"),
        ("कल हम सब खेत पर जाएँगे", "we will all go to the field"),
        ("कुएँ\u{200B} का  पानी मीठा और ठंडा है", "कुवा नो पाणि मीठो अने ठंडो से"),
    ];
    laptop.import(
        "a.tsv",
        &format!("hin\tbhb\n{}", pairs.map(|(source, target)| format!("{source}\t{target}\n")).concat()),
    );
    laptop.run(&["spelling", "add", "p.halma", "पाणी", "पाणि"]);
    laptop.write("words.txt", "उल्लू\n");
    let before = laptop.rows();
    laptop.run(&["clean", "p.halma", "--offensive", "words.txt"]);
    let steps =
        ["duplicate", "near-duplicate", "length", "untranslated", "personal", "offensive", "language", "spelling"];
    for (row, step) in (2..).zip(steps) {
        assert_eq!(column(&laptop.json(&["clean", "p.halma", "--step", step]), "row"), [row.to_string()], "{step}");
    }
    let report = laptop.json(&["round", "export", "p.halma", "one"]).remove(0);
    assert_eq!([&report["train"], &report["removed"], &report["held_back"]], [2, 7, 2]);
    assert_eq!(laptop.read("one/train.hin").lines().last(), Some("कुएँ का पानी मीठा और ठंडा है"));
    assert!(laptop.read("one/train.bhb").contains("पाणी") && laptop.rows() == before);

    assert_eq!(laptop.json(&["round", "export", "p.halma", "all", "--no-clean"])[0]["removed"], 2);
    laptop.run(&["clean", "p.halma", "--step", "personal", "--put-back", "6"]);
    assert_eq!(laptop.json(&["round", "export", "p.halma", "two"])[0]["train"], 3);
    laptop.confirm("6", "मने 91234 56789 पर फोन करी लेजो");
    assert_eq!(
        laptop.json(&["round", "export", "p.halma", "two"])[0]["held_back"],
        2,
        "nobody has looked at the new text"
    );
    assert!(laptop.fails(&["clean", "p.halma", "--off", "personal"]).contains("Personal data"));
}

#[test]
fn sources_are_cleaned_and_ranked_before_anyone_is_paid() {
    let known = "गाँव के कुएँ में मीठा पानी है";
    let laptop = Laptop::with_rows(&[known, "छोटा", "गाँव के घर में मीठा पानी है", "बच्चों को टीका समय पर लगवाना चाहिए"]);
    laptop.import("done.tsv", &format!("hin\tbhb\n{known}\tगाम ना कुवा मा मीठो पाणी से\n"));
    assert_eq!(laptop.json(&["clean", "p.halma", "--sources", "--skip"])[0]["skipped"], 2);
    assert_eq!(column(&laptop.json(&["next", "p.halma"]), "row"), ["4", "3"]);
    laptop.run(&["batch", "send", "p.halma", "b.halma", "--to", "Bina", "--count", "1", "--most-useful"]);
    assert_eq!(column(&laptop.json(&["list", "b.halma"]), "row"), ["4"]);
}

#[test]
fn nothing_near_a_held_out_row_is_trained_on_and_nothing_near_a_trained_one_is_held_out() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("first.tsv", &made_up::table(0..100));
    laptop.run(&["round", "export", "p.halma", "one"]);
    // Each comes again with a new source and its old translation in another order.
    let again = all_rows(&laptop, "one").into_iter().zip(1000..).map(|(row, number)| {
        let turned = Vec::from_iter(row["bhb"].as_str().unwrap().split(' ').rev()).join(" ");
        format!("{}\t{turned}\n", made_up::pair(number)[0])
    });
    laptop.import("second.tsv", &format!("hin\tbhb\n{}", again.collect::<String>()));
    laptop.run(&["round", "export", "p.halma", "two", "--no-clean"]);
    for split in ["dev", "test"] {
        assert_eq!(rows(&laptop, "one", split), rows(&laptop, "two", split));
    }
    assert_eq!(rows(&laptop, "two", "train").len(), 2 * 90);
    assert_eq!(column(&laptop.json(&["round", "list", "p.halma"]), "train"), ["90", "180"]);

    let corpus = laptop.json(&["corpus", "p.halma"]);
    assert_eq!((&corpus[0]["domain"], &corpus[0]["sentences"]), (&"all".into(), &200.into()));
    let farming = corpus.iter().find(|row| row["table"] == "divergence-hin" && row["domain"] == "farming").unwrap();
    assert!(farming["farming"] == 0.0 && farming["health"].as_f64().unwrap() > 0.0);
}

#[test]
fn splits_hold_through_an_undone_import_and_rows_cut_otherwise() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("first.tsv", &made_up::table(0..100));
    laptop.run(&["round", "export", "p.halma", "one"]);
    laptop.run(&["imports", "p.halma", "--undo", "first.tsv"]);
    let row = |pair: [String; 2]| pair.join("\t") + "\n";
    let joined = all_rows(&laptop, "one").into_iter().zip(1000..).map(|(old, number)| {
        let new = made_up::pair(number);
        row([("hin", &new[0]), ("bhb", &new[1])].map(|(code, more)| format!("{} {more}", old[code].as_str().unwrap())))
    });
    laptop.import(
        "second.tsv",
        &format!("hin\tbhb\n{}", joined.chain((200..300).map(made_up::pair).map(row)).collect::<String>()),
    );
    laptop.run(&["round", "export", "p.halma", "two"]);
    for (then, now) in [("test", "train"), ("train", "test"), ("train", "dev")] {
        let now = laptop.read(&format!("two/{now}.bhb"));
        assert!(!now.is_empty() && laptop.read(&format!("one/{then}.bhb")).lines().all(|text| !now.contains(text)));
    }
}

#[test]
fn a_published_corpus_tells_each_texts_origin_and_no_name() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("seed.tsv", &made_up::table(0..1));
    let [second, third] = [1, 2].map(made_up::pair);
    laptop.import("new.tsv", &format!("hin\n{}\n{}\n", second[0], third[0]));
    laptop.confirm("2", &second[1]);
    laptop.run(&["draft", "p.halma"]);
    laptop.confirm("3", &third[1]);
    laptop.run(&["document", "p.halma", "new.tsv", "--licence", "CC BY 4.0", "--credit", "<b>The | council</b>"]);
    laptop.run(&["round", "publish", "p.halma", "out"]);
    let published = all_rows(&laptop, "out");
    assert_eq!(column(&published, "bhb_origin"), ["imported", "translated", "post-edited"]);
    assert_eq!(column(&published, "licence"), ["", "CC BY 4.0", "CC BY 4.0"]);
    assert!(laptop.read("out/README.md").contains(r"\<b\>The \| council"));
    assert!(
        std::fs::read_dir(laptop.path("out"))
            .unwrap()
            .all(|file| !std::fs::read_to_string(file.unwrap().path()).unwrap().contains("Asha"))
    );
    laptop.run(&["round", "publish", "p.halma", "out", "--names"]);
    assert_eq!(all_rows(&laptop, "out")[1]["translator"], "Asha");

    laptop.write("train.hin", "My own text");
    assert!(laptop.fails(&["round", "export", "p.halma", "."]).contains("train.hin"));
}

#[test]
fn a_machine_column_goes_in_on_a_reviewed_sample_and_stays_marked() {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("seed.tsv", &made_up::table(0..104));
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny", "--tag", "eng=bhb_Deva"]);
    laptop.run(&["fill", "p.halma", "eng", "--model", "tiny"]);
    assert!(laptop.fails(&["column", "p.halma", "eng", "--accept"]).contains("100"));
    for row in column(&laptop.json(&["column", "p.halma", "eng"]), "label") {
        laptop.run(&["edit", "p.halma", &row, &format!("Sentence {row}"), "--language", "eng", "--confirm"]);
    }
    laptop.run(&["column", "p.halma", "eng", "--accept"]);
    laptop.run(&["round", "export", "p.halma", "out", "--no-clean"]);
    let origins = column(&all_rows(&laptop, "out"), "eng_origin");
    assert!(
        origins.contains(&"machine".into()) && origins.iter().filter(|origin| *origin == "post-edited").count() > 90
    );
}
