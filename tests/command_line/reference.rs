//! The main job on real text with a trained model.

mod laptop;

use laptop::{Laptop, column, in_repository, json_lines};

#[test]
#[ignore = "reads ../shared"]
fn bhilali_goes_from_import_to_a_round() {
    let table = std::fs::read_to_string(in_repository("../shared/data/bhilali/test.tsv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|line| line.split('\t').collect()).collect();
    let laptop = Laptop::of("Asha");
    laptop.run(&["new", "p.halma", "--from", "hin", "--to", "bhi", "--also", "eng"]);
    let sources: String = rows[..60].iter().map(|row| format!("{}\t{}\n", row[0], row[1])).collect();
    laptop.import("source.tsv", &format!("id\thin\n{sources}"));
    laptop.run(&["model", "add", &in_repository("../shared/models/small-tuned"), "--name", "tuned"]);
    laptop.run(&["draft", "p.halma", "--model", "tuned"]);

    let drafts = column(&laptop.rows(), "draft");
    let references: Vec<_> = rows[..60].iter().map(|row| row[3]).collect();
    let score = halma_eval::chrf_plus_plus(&drafts.iter().map(String::as_str).collect::<Vec<_>>(), &references);
    assert!(score > 27.0, "chrF++ {score}");

    laptop.confirm("1", references[0]);
    assert_eq!(laptop.import("pairs.tsv", &table)["added"], rows.len());
    laptop.run(&["round", "export", "p.halma", "round", "--no-clean"]);
    let exported = ["train", "dev", "test"].map(|split| json_lines(&laptop.read(&format!("round/{split}.jsonl"))));
    let mut texts = column(&exported.concat(), "bhi");
    let mut expected: Vec<_> = rows.iter().map(|row| row[3]).chain([references[0]]).collect();
    texts.sort();
    expected.sort_unstable();
    assert_eq!(texts, expected);
}
