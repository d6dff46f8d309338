//! Times the memory at 110,000 pairs, and its fuzzy matching beside RapidFuzz.
//!
//! `cargo bench -p halma-memory --bench fuzzy [-- SOURCE.txt TARGET.txt]` takes two line-aligned files, by default
//! NTREX's Hindi and Gujarati. `PYTHON` names an interpreter that has `rapidfuzz`.

use std::fmt::Write;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use halma_memory::Memory;
use halma_text::{Profile, key};
use rustc_hash::FxBuildHasher;

const PAIRS: usize = 110_000;
const NEAR_IDENTICAL: u64 = 120_000;
const QUERIES: usize = 300;
const MIN_SCORE: u8 = 70;
const LIMIT: usize = 5;

fn main() -> Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let given: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let usual = |code| PathBuf::from(format!("../shared/data/ntrex/newstest2019-ref.{code}.txt"));
    let paths = match &given[..] {
        [source, target] => [source.into(), target.into()],
        _ => [usual("hin"), usual("guj")],
    };
    let [sources, targets] =
        paths.map(|path| std::fs::read_to_string(root.join(&path)).with_context(|| path.display().to_string()));
    let (sources, targets) = (sources?, targets?);
    let mut text = Splicer::new(&sources, &targets);

    let pairs: Vec<_> =
        (0..PAIRS as u64).map(|id| (id, text.pair())).map(|(id, [source, target])| (id, source, target)).collect();
    let stored: Vec<String> = pairs.iter().map(|pair| pair.1.clone()).collect();
    let folder = tempfile::tempdir()?;
    std::fs::write(folder.path().join("keys.txt"), stored.iter().map(|source| key(source) + "\n").collect::<String>())?;
    // Half the queries have a close match. The others mostly have none, which is the slow case.
    let queries: Vec<String> = (0..QUERIES)
        .map(|number| if number % 2 == 0 { text.edited(&stored) } else { text.pair()[0].clone() })
        .collect();
    drop(stored);
    let mut memory = load(pairs);
    let mut results = String::new();
    for query in &queries {
        let start = Instant::now();
        let found = memory.matches(query, MIN_SCORE, LIMIT);
        let best = found.first().map_or(0, |best| best.score);
        writeln!(results, "{}\t{best}\t{}", start.elapsed().as_secs_f64() * 1e3, key(query))?;
    }
    report("match at 50 and over", &queries, |query| drop(memory.matches(query, 50, LIMIT)));
    report("draft", &queries, |query| drop(memory.draft(query)));
    let begun = |query: &String| memory.draft(query).map(|draft| draft.text.chars().take(30).collect::<String>());
    let begun: Vec<_> = queries.iter().filter_map(|query| Some((query, begun(query)? + " ક"))).collect();
    report("complete", &begun, |(query, typed)| drop(memory.sentence(query, &[]).complete(typed, &[])));
    let confirmed: Vec<_> = (0..QUERIES as u64).map(|id| (id, text.pair())).collect();
    report("learn", &confirmed, |(id, [source, target])| memory.learn(*id, source, target));
    report("rehearse", &confirmed, |_| _ = memory.rehearse());
    if let Ok(status) = std::fs::read_to_string("/proc/self/status") {
        status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|line| println!("{line}"));
    }
    drop(memory);

    println!("\nnear-identical units");
    let unit = |number: u64| format!("गाँव {number} में पानी है।");
    let memory = load((0..NEAR_IDENTICAL).map(|id| (id, unit(id), format!("गाम {id} मा पाणी से।"))).collect());
    let units: Vec<_> = (0..QUERIES as u64).map(|number| unit(number * 797)).collect();
    report("match", &units, |query| drop(memory.matches(query, MIN_SCORE, LIMIT)));
    report("draft", &units, |query| drop(memory.draft(query)));

    std::fs::write(folder.path().join("results.tsv"), results)?;
    let mut peer = Command::new(std::env::var_os("PYTHON").unwrap_or("python3".into()));
    peer.arg(root.join("benches/fuzzy_peer.py")).arg(folder.path()).args([MIN_SCORE.to_string(), LIMIT.to_string()]);
    ensure!(peer.status().context("running Python")?.success(), "the comparison with RapidFuzz failed");
    Ok(())
}

fn load(pairs: Vec<(u64, String, String)>) -> Memory {
    let mut memory = Memory::new(&Profile::of("hin"), &Profile::of("guj"));
    let start = Instant::now();
    memory.learn_all(pairs);
    println!("{} pairs loaded in {:.2?}", memory.len(), start.elapsed());
    memory
}

fn report<T>(name: &str, inputs: &[T], mut work: impl FnMut(&T)) {
    let time = |input| {
        let start = Instant::now();
        work(input);
        start.elapsed()
    };
    let mut times: Vec<_> = inputs.iter().map(time).collect();
    times.sort();
    println!("{name}: median {:.2?}, p95 {:.2?}", times[times.len() / 2], times[times.len() * 95 / 100]);
}

/// Makes any number of different pairs from real ones, each from the start, the middle and the end of three.
struct Splicer<'a> {
    pairs: Vec<[Vec<&'a str>; 2]>,
    draws: u64,
}

impl<'a> Splicer<'a> {
    fn new(sources: &'a str, targets: &'a str) -> Self {
        let words = |line: &'a str| line.split_whitespace().collect();
        Self {
            pairs: sources.lines().zip(targets.lines()).map(|(one, other)| [words(one), words(other)]).collect(),
            draws: 0,
        }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.draws += 1;
        FxBuildHasher.hash_one(FxBuildHasher.hash_one(self.draws)) as usize % limit
    }

    fn pair(&mut self) -> [String; 2] {
        let picks = [(); 3].map(|()| self.below(self.pairs.len()));
        [0, 1].map(|side| {
            let thirds = picks.iter().enumerate().flat_map(|(third, &pick)| {
                let words = &self.pairs[pick][side];
                &words[words.len() * third / 3..words.len() * (third + 1) / 3]
            });
            thirds.copied().collect::<Vec<_>>().join(" ")
        })
    }

    /// One of `sentences` with about a word in six replaced.
    fn edited(&mut self, sentences: &[String]) -> String {
        let other = self.pair()[0].clone();
        let mut spare = other.split(' ');
        let words = sentences[self.below(sentences.len())].split(' ');
        words
            .map(|word| if self.below(6) == 0 { spare.next().unwrap_or(word) } else { word })
            .collect::<Vec<_>>()
            .join(" ")
    }
}
