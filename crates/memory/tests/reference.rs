//! Drafts against human translations. Run with `--nocapture` to see the scores.

use halma_eval::chrf_plus_plus;
use halma_memory::Memory;
use halma_text::Profile;

fn lines(path: &str) -> Vec<String> {
    let path = format!("{}/../../../shared/data/{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

fn bhilali(part: &str) -> Vec<(String, String)> {
    let pair =
        |line: &String| line.split('\t').nth(1).zip(line.split('\t').nth(3)).map(|(hin, bhi)| (hin.into(), bhi.into()));
    lines(&format!("bhilali/{part}.tsv")).iter().skip(1).filter_map(pair).collect()
}

/// Drafts each row before learning it, and returns by how much chrF++ beats a copy of the source.
fn gain(target: &str, seed: &[(String, String)], rows: &[(String, String)]) -> f64 {
    let mut memory = Memory::new(&Profile::of("hin"), &Profile::of(target));
    memory.learn_all((0..).zip(seed).map(|(id, pair)| (id, pair.0.clone(), pair.1.clone())).collect());
    let mut drafts = Vec::new();
    for (id, (source, target)) in (seed.len() as u64..).zip(rows) {
        drafts.push(memory.draft(source).map(|draft| draft.text).unwrap_or_default());
        memory.learn(id, source, target);
    }
    let (sources, references): (Vec<_>, Vec<_>) = rows.iter().cloned().unzip();
    let (drafted, copied) = (chrf_plus_plus(&drafts, &references), chrf_plus_plus(&sources, &references));
    println!("{target}, seeded with {}: drafts {drafted:.1}, copied source {copied:.1}", seed.len());
    drafted - copied
}

#[test]
#[ignore = "reads ../shared"]
fn bhilali_drafts_beat_copying_the_source() {
    let (train, test) = (bhilali("train"), bhilali("test"));
    assert!(gain("bhi", &train[..500], &test) > 10.0);
    assert!(gain("bhi", &train, &test) > 14.0);
}

#[test]
#[ignore = "reads ../shared"]
fn marathi_drafts_beat_copying_the_source() {
    let [hindi, marathi] = ["hin", "mar"].map(|code| lines(&format!("ntrex/newstest2019-ref.{code}.txt")));
    let pairs: Vec<_> = hindi.into_iter().zip(marathi).collect();
    assert!(gain("mar", &pairs[..1500], &pairs[1500..]) > 3.0);
}
