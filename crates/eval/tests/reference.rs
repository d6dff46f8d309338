//! TER against published values and against sacreBLEU 2.6.

use halma_eval::TerCounts;

fn lines(path: &str) -> Vec<String> {
    let path = format!("{}/../../../shared/{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn hter_equals_the_published_values() {
    let [drafts, edited, published] = ["mt", "pe", "hter"].map(|kind| lines(&format!("data/mlqe-pe/ne-en/dev.{kind}")));
    assert_eq!(published.len(), 1000);
    for ((draft, edited), published) in drafts.iter().zip(&edited).zip(&published) {
        let hter = (TerCounts::of(draft, edited).score() / 100.0).min(1.0);
        assert!((hter - published.parse::<f64>().unwrap()).abs() < 1e-5, "{draft}: {hter}");
    }
}

#[test]
#[ignore = "reads ../shared"]
fn edits_equal_sacrebleus_on_rough_and_on_long_drafts() {
    let drafts = lines("models/reference/tuned.txt");
    let rows = lines("data/bhilali/test.tsv");
    let references: Vec<_> = rows[1..].iter().map(|row| row.split('\t').nth(3).unwrap().to_owned()).collect();
    let edits = |rows: usize, joined: usize| -> usize {
        let pairs = drafts[..rows].chunks(joined).zip(references.chunks(joined));
        pairs.map(|(draft, reference)| TerCounts::of(&draft.join(" "), &reference.join(" ")).edits).sum()
    };
    assert_eq!((edits(999, 1), edits(50, 5)), (21_409, 963));
}
