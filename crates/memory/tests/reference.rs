//! Drafts against human translations. Run with `--nocapture` to see the scores.

use halma_eval::{TerCounts, chrf_plus_plus};
use halma_memory::Memory;
use halma_text::{Profile, words};

fn lines(path: &str) -> Vec<String> {
    let path = format!("{}/../../../shared/data/{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

fn bhilali(part: &str) -> Vec<(String, String)> {
    let pair =
        |line: &String| line.split('\t').nth(1).zip(line.split('\t').nth(3)).map(|(hin, bhi)| (hin.into(), bhi.into()));
    lines(&format!("bhilali/{part}.tsv")).iter().skip(1).filter_map(pair).collect()
}

/// Drafts each row before learning it, and returns chrF++. Checks the drafts' length and their unsure words.
fn replay(target: &str, seed: &[(String, String)], rows: &[(String, String)]) -> f64 {
    let mut memory = Memory::new(&Profile::of("hin"), &Profile::of(target));
    memory.learn_all((0..).zip(seed).map(|(id, pair)| (id, pair.0.clone(), pair.1.clone())).collect());
    // For sure and for unsure words: how many the translation has, and how many there are.
    let (mut drafts, mut kept) = (Vec::new(), [[0.0; 2]; 2]);
    for (id, (source, target)) in (seed.len() as u64..).zip(rows) {
        while memory.rehearse() {}
        let sentence = memory.sentence(source, &[]);
        let draft = sentence.draft().map(|draft| draft.text).unwrap_or_default();
        for word in sentence.explain(&draft) {
            let [right, all] = &mut kept[usize::from(word.is_unsure)];
            *right += f64::from(words(target).any(|own| own.of(target) == word.span.of(&draft)));
            *all += 1.0;
        }
        memory.learn(id, source, target);
        memory.learn_correction(id, &draft);
        drafts.push(draft);
    }
    let (sources, references): (Vec<_>, Vec<_>) = rows.iter().cloned().unzip();
    let (drafted, copied) = (chrf_plus_plus(&drafts, &references), chrf_plus_plus(&sources, &references));
    let length = drafts.concat().chars().count() as f64 / references.concat().chars().count() as f64;
    let [sure, unsure] = kept.map(|[right, all]| 100.0 * right / all);
    println!(
        "{target}, seeded with {}: chrF++ {drafted:.1} (copied source {copied:.1}), length {length:.2}; \
         right: {sure:.0}% of sure words, {unsure:.0}% of unsure",
        seed.len()
    );
    assert!((0.9..=1.1).contains(&length) && sure > 1.5 * unsure);
    drafted
}

#[test]
#[ignore = "reads ../shared"]
fn bhilali_drafts_reach_their_targets() {
    let (train, test) = (bhilali("train"), bhilali("test"));
    assert!(replay("bhi", &train[..500], &test) >= 36.0);
    assert!(replay("bhi", &train, &test) >= 39.0);
}

#[test]
#[ignore = "reads ../shared"]
fn marathi_drafts_gain_from_a_seed() {
    let [hindi, marathi] = ["hin", "mar"].map(|code| lines(&format!("ntrex/newstest2019-ref.{code}.txt")));
    let pairs: Vec<_> = hindi.into_iter().zip(marathi).collect();
    assert!(replay("mar", &pairs[..1500], &pairs[1500..]) > replay("mar", &[], &pairs[1500..]) + 2.0);
}

#[test]
#[ignore = "reads ../shared"]
fn rows_far_from_the_newest_pairs_are_not_padded() {
    let (train, dev) = (bhilali("train"), bhilali("dev"));
    for (rows, stride) in [(2000, 2), (5000, 5)] {
        let mut memory = Memory::new(&Profile::of("hin"), &Profile::of("bhi"));
        let seed = train[..rows].iter().step_by(stride);
        memory.learn_all((0..).zip(seed).map(|(id, pair)| (id, pair.0.clone(), pair.1.clone())).collect());
        while memory.rehearse() {}
        let (sources, references): (Vec<_>, Vec<_>) = dev.iter().cloned().unzip();
        let drafts = Vec::from_iter(sources.iter().map(|source| memory.draft(source).unwrap().text));
        let length = drafts.concat().chars().count() as f64 / references.concat().chars().count() as f64;
        let edits: TerCounts = drafts.iter().zip(&references).map(|(draft, own)| TerCounts::of(draft, own)).sum();
        let score = chrf_plus_plus(&drafts, &references);
        println!("every {stride} of {rows}: chrF++ {score:.1}, TER {:.1}, length {length:.2}", edits.score());
        assert!(length <= 1.1 && edits.score() < 90.0);
    }
}
