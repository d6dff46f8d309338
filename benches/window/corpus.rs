//! Made-up Devanagari sentences with the word frequencies, lengths and near-repeats of a real corpus.

const CONSONANTS: &str = "कखगघचछजटडतथदधनपफबभमयरलवशसह";
const SIGNS: [&str; 9] = ["", "", "ा", "ि", "ी", "ु", "े", "ो", "ं"];
const DISTINCT_WORDS: f64 = 60_000.0;

/// Source and target. The target renders two words in three differently.
pub fn pairs(count: usize) -> Vec<(String, String)> {
    let mut random = fastrand::Rng::with_seed(1);
    let mut sentences: Vec<Vec<u64>> = Vec::new();
    // Ranks spread evenly on a log scale follow Zipf's law.
    let rank = |random: &mut fastrand::Rng| DISTINCT_WORDS.powf(random.f64()) as u64;
    for index in 0..count {
        let mut ranks: Vec<_> = (0..random.usize(6..=32)).map(|_| rank(&mut random)).collect();
        if index % 5 == 4 {
            ranks.clone_from(&sentences[random.usize(..index)]);
            ranks[2] = rank(&mut random);
        }
        sentences.push(ranks);
    }
    let text = |ranks: &[u64], is_target: bool| {
        let words: Vec<_> = ranks.iter().map(|&rank| word(rank, is_target && !rank.is_multiple_of(3))).collect();
        words.join(" ") + "।"
    };
    sentences.iter().map(|ranks| (text(ranks, false), text(ranks, true))).collect()
}

/// Common words are short.
fn word(rank: u64, translated: bool) -> String {
    let (mut random, consonants) =
        (fastrand::Rng::with_seed(rank * 2 + u64::from(translated)), Vec::from_iter(CONSONANTS.chars()));
    let syllable =
        |_| format!("{}{}", consonants[random.usize(..consonants.len())], SIGNS[random.usize(..SIGNS.len())]);
    (0..=rank.ilog10().min(3)).map(syllable).collect()
}
