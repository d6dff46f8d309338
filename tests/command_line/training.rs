//! From confirmed pairs to a model that has learned them.

use crate::laptop::{Laptop, column, in_repository};

/// With the model `tiny`, and a round into a language that it has no tag for. There the danda is written `?`.
fn with_round() -> Laptop {
    let laptop = Laptop::of("Asha");
    laptop.run(&["model", "add", &in_repository("models/tiny"), "--name", "tiny"]);
    laptop.run(&["new", "p.halma", "--from", "hin", "--to", "bhi"]);
    let words = ["गाँव", "खेत", "घर", "नदी", "पानी", "दाल", "गाय"];
    let rows = words.iter().flat_map(|one| words.map(|other| format!("{one} में {other} है।\t{one} मा {other} से?\n")));
    laptop.import("pairs.tsv", &format!("hin\tbhi\n{}", rows.collect::<String>()));
    laptop.run(&["round", "export", "p.halma", "round", "--no-clean"]);
    laptop
}

fn train<'a>(model: &'a str, name: &'a str, epochs: &'a str) -> [&'a str; 12] {
    ["train", "round", "--model", model, "--name", name, "--epochs", epochs, "--batch", "8", "--learning-rate", "0.002"]
}

#[test]
fn a_trained_adapter_drafts_here_and_on_a_laptop_with_only_the_base() {
    let laptop = with_round();
    laptop.run(&train("tiny", "first", "4"));
    let report = laptop.json(&train("first", "second", "1")).remove(0);
    assert!(report["checks"][0]["loss"].as_f64().unwrap() < 0.2, "{report}");

    let (other, adapter) = (Laptop::of("Bina"), report["adapter"].as_str().unwrap());
    other.run(&["model", "add", &in_repository("models/tiny"), "--name", "base"]);
    let added = other.json(&["model", "add", "base", "--adapter", adapter, "--name", "ours"]);
    assert_eq!(added[0]["digest"], report["model"]["digest"]);
    let draft = other.pipe(&["translate", "--model", "ours", "--from", "hin", "--to", "bhi"], "तालाब में पानी है।");
    assert_eq!(draft, "तालाब मा पानी से?\n");

    laptop.import("new.tsv", "hin\nतालाब में पानी है।\nनदी में दाल है।\n");
    laptop.run(&["model", "adopt", "p.halma", "second"]);
    laptop.run(&["batch", "send", "p.halma", "batch.halma", "--to", "Bina"]);
    let merge = |laptop_of_hers: &Laptop| {
        let output =
            laptop_of_hers.command(&["merge", "p.halma", laptop.path("batch.halma").to_str().unwrap()]).output();
        String::from_utf8(output.unwrap().stderr).unwrap()
    };
    let (with_base, without) = (Laptop::of("Bina"), Laptop::of("Bina"));
    with_base.run(&["model", "add", &in_repository("models/tiny"), "--name", "base"]);
    assert!(merge(&with_base).contains("now drafts with it") && merge(&without).contains("lacks the base"));
    assert_eq!(with_base.json(&["model", "list"])[1]["digest"], report["model"]["digest"]);
    assert_eq!(with_base.json(&["draft", "p.halma"])[0]["drafted"], 2);
    assert_eq!(without.rows()[0]["origin"]["model"]["name"], "second");
    assert_eq!(laptop.json(&["model", "adopt", "p.halma", "--back"])[0]["model"], "memory");

    assert!(other.fails(&["model", "add", "ours", "--adapter", adapter, "--name", "twice"]).contains("was trained on"));
    assert_eq!(column(&other.json(&["model", "list"]), "name"), ["base", "ours"]);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_goes_on() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let laptop = with_round();
    let mut child = laptop.command(&train("tiny", "new", "1000")).stderr(Stdio::piped()).spawn().unwrap();
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    notes.find(|note| note.starts_with("Epoch 1.0")).unwrap();
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert!(!child.wait().unwrap().success());
    let output = laptop.command(&train("tiny", "new", "2")).output().unwrap();
    assert!(output.status.success() && String::from_utf8_lossy(&output.stderr).contains("Going on from step"));
}

#[test]
fn a_damaged_round_is_refused_with_its_line() {
    let laptop = with_round();
    laptop.write("round/train.jsonl", "{\"hin\": \"घर\", \"bhi\": \"घर\"}\n{\"hin\"\n");
    assert!(laptop.fails(&train("tiny", "new", "1")).contains("train.jsonl: line 2"));
}
