//! Scores, comparisons and human studies.

use serde_json::Value;

use crate::laptop::{Laptop, column, in_repository};
use crate::made_up;

const SYSTEM: &str = "<secret-system>";

fn table(rows: &[Value], name: &str) -> Vec<Value> {
    rows.iter().filter(|row| row["table"] == name).cloned().collect()
}

/// With a round of 10 test rows, the memory's outputs, and those of a system that gets only the first word.
fn compared() -> Laptop {
    let laptop = Laptop::with_rows(&[]);
    laptop.import("pairs.tsv", &made_up::table(0..200));
    laptop.run(&["round", "export", "p.halma", "round"]);
    laptop.run(&["compare", "p.halma", "--sources", "sources.txt"]);
    let first_words = laptop
        .read("sources.txt")
        .lines()
        .map(|line| format!("{}नो\n", line.split(' ').next().unwrap()))
        .collect::<String>();
    laptop.write("outputs.txt", first_words);
    laptop.run(&["compare", "p.halma", "memory", "--by-domain", "--import", &format!("{SYSTEM}=outputs.txt")]);
    laptop
}

/// The expected values are sacreBLEU 2.6's.
#[test]
fn plain_files_are_scored_with_their_empty_lines() {
    let laptop = Laptop::of("Asha");
    laptop.write("ref.txt", "the cat sat on the mat\n\nit rained all day\n");
    laptop.write("one.txt", "\u{FEFF}the cat sat on a mat\r\nextra\r\n\r\n");
    let scored =
        laptop.json(&["score", "--ref", "ref.txt", "one.txt", "ref.txt", "--tokenizer", &in_repository("models/tiny")]);
    let shown =
        |row: &Value| ["chrf++", "bleu", "ter"].map(|metric| format!("{:.2}", row[metric].as_f64().unwrap())).join(" ");
    assert_eq!([shown(&scored[0]), shown(&scored[1])], ["41.84 33.68 60.00", "100.00 100.00 0.00"]);
    assert!(scored[0]["p"].is_null() && scored[1]["p"].is_number() && scored[0]["spbleu"].is_number());
    let lines = laptop.json(&["score", "--ref", "ref.txt", "one.txt", "--sentences", "--metric", "hter"]);
    assert_eq!(column(&lines, "hter")[1..], ["100.0", "100.0"]);
    laptop.write("short.txt", "one line");
    assert!(laptop.fails(&["score", "--ref", "ref.txt", "short.txt"]).contains("short.txt: it has 1 lines"));
}

#[test]
fn drafters_are_compared_without_seeing_the_test_pairs() {
    let laptop = compared();
    let rows = laptop.json(&["compare", "p.halma"]);
    let scores = table(&rows, "scores-hin-bhb");
    assert_eq!(column(&scores, "system"), ["memory", SYSTEM]);
    assert!(scores[0]["chrf++"].as_f64() > Some(80.0) && scores[1]["chrf++_p"].as_f64() < Some(0.01));
    assert_eq!(column(&table(&rows, "transfer-hin-bhb"), "trained_on"), ["farming", "health"]);
    assert_eq!(table(&rows, "coverage")[0]["tokens"], 100.0);
    assert_eq!(laptop.json(&["compare", "p.halma", "--differences", "memory", SYSTEM]).len(), 10);

    // Were the test pair or its second copy in the memory, this would be drafted word for word.
    let source = laptop.read("sources.txt").lines().next().unwrap().to_owned();
    laptop.import("copy.tsv", &format!("hin\tbhb\n{source}\tगुप्त शब्द जे कोई ना जाणे से\n"));
    let outputs = laptop.run(&["compare", "p.halma", "memory", "--differences", "memory", SYSTEM]);
    assert!(!outputs.contains("गुप्त"));
}

/// Everything in a file for sending.
fn contents(laptop: &Laptop, file: &str) -> String {
    String::from_utf8_lossy(&zstd::decode_all(&laptop.bytes(file)[..]).unwrap()).into_owned()
}

/// Returns each rater's file.
fn begin(laptop: &Laptop, method: &str, raters: &[&str]) -> Vec<String> {
    let raters = Vec::from_iter(raters.iter().flat_map(|name| ["--rater", name]));
    column(
        &laptop.json(
            &[&["study", "new", "p.halma", method, method, "--method", method, "--sentences", "4"], &raters[..]]
                .concat(),
        ),
        "path",
    )
}

/// Answers every task, and merges the return.
fn rate(laptop: &Laptop, file: &str, answer: impl Fn(&str, &[String]) -> Vec<String>) {
    for task in laptop.json(&["study", "tasks", file]) {
        let texts: Vec<String> = serde_json::from_value(task["texts"].clone()).unwrap();
        let (number, answer) = (task["task"].to_string(), answer(task["kind"].as_str().unwrap(), &texts));
        laptop.run(&[vec!["study", "answer", file, &number], answer.iter().map(String::as_str).collect()].concat());
    }
    let returned = format!("{file}.return");
    laptop.run(&["batch", "return", file, &returned]);
    assert!(laptop.json(&["merge", "p.halma", &returned])[0]["answers"].as_u64() > Some(0));
    assert_eq!(laptop.json(&["merge", "p.halma", &returned])[0]["is_repeat"], true);
}

#[test]
fn an_mqm_study_hides_the_systems_and_ends_in_a_report() {
    let laptop = compared();
    for file in begin(&laptop, "mqm", &["Bina", "Chandu"]) {
        let inside = contents(&laptop, &file);
        assert!(["secret", "memory", "Asha"].iter().all(|word| !inside.contains(word)));
        assert!(column(&laptop.rows(), "uid").iter().all(|uid| !inside.contains(uid)));
        assert!(laptop.fails(&["study", "answer", &file, "1", "--score", "6"]).contains("from 1 to 5"));
        rate(&laptop, &file, |_, texts| {
            let omitted = format!("omission:4:source:{}", texts[0].split_once(' ').unwrap().1);
            let answer =
                if texts[1].contains(' ') { vec!["--score", "5"] } else { vec!["--score", "1", "--error", &omitted] };
            answer.into_iter().map(str::to_owned).collect()
        });
    }
    let results = laptop.json(&["study", "results", "p.halma"]);
    assert_eq!(column(&table(&results, "mqm"), "mqm"), ["21.0", "25.0"]);
    assert_eq!(table(&results, "errors")[1][SYSTEM], 4.0);
    assert_eq!(table(&results, "agreement")[0]["direct_kappa"], 1.0);
    assert!(table(&results, "correlation")[0]["mqm_pearson"].as_f64() > Some(0.9));

    laptop.run(&["results", "p.halma", "results.html"]);
    let page = laptop.read("results.html");
    assert!(
        page.contains("&lt;secret-system&gt;")
            && [SYSTEM, "Bina", "http", "<script"].iter().all(|text| !page.contains(text))
    );
    assert!(laptop.read("results-tables/study-1-mqm.csv").contains("memory,8,25.00,5.00"));
    laptop.run(&["batch", "send", "p.halma", "b.halma", "--to", "Bina", "--count", "0"]);
    assert!(!contents(&laptop, "b.halma").contains("secret"));
}

#[test]
fn blind_pairs_hide_the_source_and_pass_over_its_translator() {
    let laptop = compared();
    for uid in column(&crate::laptop::json_lines(&laptop.read("round/test.jsonl")), "uid") {
        laptop.confirm(&uid, "आशा नो पोतानो पाठ");
    }
    let refusal =
        laptop.fails(&["study", "new", "p.halma", "x", "x", "--method", "pairs", "--rater", "Asha", "--rater", "Bina"]);
    assert!(refusal.contains("two raters"));
    let longer = |texts: &[String]| match texts[texts.len() - 2].len().cmp(&texts[texts.len() - 1].len()) {
        std::cmp::Ordering::Greater => "first",
        std::cmp::Ordering::Less => "second",
        std::cmp::Ordering::Equal => "neither",
    };
    let answer = |kind: &str, texts: &[String]| match kind {
        "back-translate" => vec!["--text".to_owned(), texts[0].replace("नो", "जी")],
        _ => vec!["--prefer".to_owned(), longer(texts).to_owned()],
    };
    let files = begin(&laptop, "pairs", &["Asha", "Bina", "Chandu"]);
    assert_eq!(files.len(), 2);
    for file in &files {
        let inside = contents(&laptop, file);
        assert!(laptop.read("sources.txt").lines().chain(["secret", "memory"]).all(|text| !inside.contains(text)));
        rate(&laptop, file, answer);
    }
    assert!(
        laptop.fails(&["study", "judge", "p.halma", "pairs", "judging", "--to", "Bina"]).contains("nothing for Bina")
    );
    let judging = laptop.json(&["study", "judge", "p.halma", "pairs", "judging", "--to", "Dev"]).remove(0);
    rate(&laptop, judging["path"].as_str().unwrap(), answer);
    let found = table(&laptop.json(&["study", "results", "p.halma"]), "indiscernible");
    assert_eq!(
        ["fluency", "accuracy", "fluency_pairs"].map(|name| column(&found, name)),
        [["50.0", "100.0"], ["50.0", "100.0"], ["2", "2"]]
    );
}
