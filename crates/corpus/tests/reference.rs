//! Cleaning and choosing, on human translations. Run with `--nocapture` to see the figures.

use halma_corpus::{Bags, Entry, NearIndex, Sentence, Setup, cosine, most_useful, reword, sift};
use halma_memory::Memory;
use halma_text::Profile;
use halma_text::checks::Checker;
use halma_text::cleaning::{Cleaning, Step};

type Pair = [String; 2];

fn lines(path: &str) -> Vec<String> {
    let path = format!("{}/../../../shared/data/{path}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap().lines().map(str::to_owned).collect()
}

fn bhilali(part: &str) -> Vec<Pair> {
    let pair = |line: &String| [1, 3].map(|column| line.split('\t').nth(column).unwrap().to_owned());
    lines(&format!("bhilali/{part}.tsv")).iter().skip(1).map(pair).collect()
}

fn news(target: &str) -> Vec<Pair> {
    let [sources, targets] = ["hin", target].map(|code| lines(&format!("ntrex/newstest2019-ref.{code}.txt")));
    sources.into_iter().zip(targets).map(Pair::from).collect()
}

fn removals(pairs: &[Pair], target: &str) -> Vec<Option<Step>> {
    let mut entries: Vec<_> = pairs.iter().map(|pair| Entry { texts: pair.to_vec(), ..Entry::default() }).collect();
    let (settings, checker) = (Cleaning::default(), Checker::new(Default::default()));
    let setup = Setup { settings: &settings, languages: &["hin", target].map(Profile::of), checker: &checker };
    reword(&mut entries, &setup);
    let bags = Bags::new(&Vec::from_iter(entries.iter().map(|entry| &entry.texts[..])));
    sift(&mut entries, &bags, &setup);
    entries.iter().map(|entry| entry.removals.last().map(|removal| removal.step)).collect()
}

#[test]
#[ignore = "reads ../shared"]
fn planted_faults_are_taken_out_and_sound_pairs_stay() {
    for (target, sound) in [("bhi", bhilali("train")), ("mar", news("mar")), ("guj", news("guj"))] {
        let mut pairs = sound.clone();
        for row in (0..pairs.len() - 50).step_by(40) {
            pairs[row][1] = sound[row + 7][1].clone();
            pairs[row + 1][1] = sound[row + 21][0].clone();
        }
        let found = removals(&pairs, target);
        let share = |rows: &dyn Fn(usize) -> bool| {
            let judged: Vec<_> =
                (0..pairs.len() - 50).filter(|&row| rows(row % 40) && found[row] != Some(Step::Length)).collect();
            let taken = judged.iter().filter(|&&row| matches!(found[row], Some(Step::Misaligned | Step::Language)));
            100.0 * taken.count() as f64 / judged.len() as f64
        };
        let [slipped, foreign, lost] = [share(&|row| row == 0), share(&|row| row == 1), share(&|row| row > 1)];
        println!("{target}: {slipped:.0}% of slipped pairs, {foreign:.0}% of Hindi targets, {lost:.1}% of sound pairs");
        assert!(slipped > 25.0 && foreign > 90.0 && lost < 1.5);
    }
}

#[test]
#[ignore = "reads ../shared"]
fn the_index_finds_every_near_duplicate() {
    let sources: Vec<_> = bhilali("train").into_iter().map(|[source, _]| source).take(2500).collect();
    let shortened = sources.iter().step_by(5).map(|text| text.split(' ').skip(1).collect::<Vec<_>>().join(" "));
    let texts: Vec<_> = sources.iter().cloned().chain(shortened).collect();
    let bags = Bags::new(&Vec::from_iter(texts.chunks(1)));
    let (mut index, mut near) = (NearIndex::new(0.95), 0);
    for (row, text) in texts.iter().enumerate() {
        let bag = &bags.row(row)[0];
        let is_near = (0..row).any(|earlier| cosine(bag, &bags.row(earlier)[0]) > 0.95);
        assert_eq!(index.find(bag).is_some(), is_near, "{text}");
        index.insert(row, bag);
        near += usize::from(is_near);
    }
    assert!(near > 400, "{near}");
}

/// The memory's chrF++ after learning the pool in this order, until the budget of source words is spent.
fn worth(order: impl Iterator<Item = usize>, pool: &[Pair], test: &[Pair], target: &str, budget: usize) -> f64 {
    let (mut memory, mut spent) = (Memory::new(&Profile::of("hin"), &Profile::of(target)), 0);
    let bought = order.take_while(|&row| {
        spent += pool[row][0].split_whitespace().count();
        spent <= budget
    });
    memory.learn_all(bought.map(|row| (row as u64, pool[row][0].clone(), pool[row][1].clone())).collect());
    while memory.rehearse() {}
    let drafts: Vec<_> =
        test.iter().map(|pair| memory.draft(&pair[0]).map(|draft| draft.text).unwrap_or_default()).collect();
    halma_eval::chrf_plus_plus(&drafts, &Vec::from_iter(test.iter().map(|pair| &pair[1])))
}

#[test]
#[ignore = "reads ../shared"]
fn chosen_rows_teach_more_than_random_ones() {
    let (bible, marathi) = (bhilali("train"), news("mar"));
    for (target, pool, test) in [("bhi", &bible[..], &bhilali("test")[..]), ("mar", &marathi[..1500], &marathi[1500..])]
    {
        let sentences: Vec<_> =
            pool.iter().map(|pair| Sentence { text: &pair[0], domain: "", is_taken: false }).collect();
        let chosen = most_useful(&sentences, 1500);
        for budget in [3000, 10_000] {
            let ours = worth(chosen.iter().map(|lesson| lesson.index), pool, test, target, budget);
            let random = [1009, 2003, 4001].map(|stride| {
                worth((1..=pool.len()).map(|step| step * stride % pool.len()), pool, test, target, budget)
            });
            println!("{target}, {budget} words: chosen {ours:.1}, random {random:.1?}");
            assert!(ours > random.iter().sum::<f64>() / 3.0);
        }
    }
}
