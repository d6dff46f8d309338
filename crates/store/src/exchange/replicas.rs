//! Many copies work and swap files at random, with repeats and wrong clocks. All must end up the same, losing nothing.

use std::collections::BTreeSet;
use std::path::PathBuf;

use halma_text::Term;
use halma_text::corpus::{Effort, Id, Kind, Row, Status};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

use crate::testing::Sandbox;
use crate::{Change, Edit, Error, Result, Stage};

const REPLICAS: usize = 5;
const TEXTS: [&str; 4] = ["अ आ", "अ इ", "उ आ", ""];

#[derive(Clone, Debug)]
enum Act {
    Save(Stage),
    Review(Status),
    Resolve,
    FixSource,
    Split,
    Join,
    Term,
    Undo,
    Send,
    Return,
    CopyFile,
    Merge,
    BackOut,
}

#[derive(Clone, Debug)]
struct Move {
    act: Act,
    replica: usize,
    pick: Index,
    text: &'static str,
    clock: i32,
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let stage = prop::sample::select(vec![Stage::Typing, Stage::Leaving, Stage::Confirmed]);
    let rare = vec![Act::FixSource, Act::Split, Act::Join, Act::Term, Act::Undo, Act::BackOut, Act::Resolve];
    let act = prop_oneof![
        6 => stage.prop_map(Act::Save),
        2 => prop::sample::select(vec![Status::Reviewed, Status::Rejected]).prop_map(Act::Review),
        5 => prop::sample::select(rare),
        3 => prop::sample::select(vec![Act::Send, Act::Return, Act::CopyFile]),
        5 => Just(Act::Merge),
    ];
    let parts = (act, 0..REPLICAS, any::<Index>(), prop::sample::select(&TEXTS[..]), any::<i32>());
    prop::collection::vec(
        parts.prop_map(|(act, replica, pick, text, clock)| Move { act, replica, pick, text, clock }),
        20..90,
    )
}

fn work(change: &mut Change, Move { act, text, .. }: &Move, row: &Row) -> Result<()> {
    match *act {
        Act::Save(stage) => {
            change.save(row.uid, &Edit { text, stage, seen: &row.heads, draft: None, effort: Effort::default() })
        }
        Act::Review(status) => {
            change.write(row.uid, "bhb", row.target.as_deref().unwrap_or(text), Kind::Review, status)
        }
        Act::Resolve => change.write(row.uid, "bhb", text, Kind::Resolve, Status::Confirmed),
        Act::FixSource => {
            change.write(row.uid, "hin", &format!("{} {text}", row.source), Kind::Edit, Status::Confirmed)
        }
        Act::Split => change.split(row.uid, row.source.find(' ').unwrap_or(0)).map(drop),
        Act::Join => change.join(row.uid).map(drop),
        Act::Term => {
            change.put(None, "पानी", Some(&Term { preferred: vec![text.to_string()], ..Term::default() })).map(drop)
        }
        Act::Undo => match change.last_action(change.author.unwrap())? {
            Some(action) => change.set_retracted(action, true).map(drop),
            None => Ok(()),
        },
        Act::BackOut => match change.arrivals()?.first() {
            Some(last) => change.set_backed_out(last.number, !last.backed_out).map(drop),
            None => Ok(()),
        },
        Act::Send | Act::Return | Act::CopyFile | Act::Merge => unreachable!("these are no work on a row"),
    }
}

fn revisions(replica: &Sandbox, condition: &str) -> BTreeSet<Id> {
    replica.ids(&format!("SELECT uid FROM revisions WHERE {condition}"), []).unwrap().into_iter().collect()
}

fn person(replica: usize) -> Id {
    Id(100 + replica as i64)
}

fn play(moves: &[Move]) {
    let mut replicas = vec![Sandbox::with_sources(&["क ख ग", "घ च छ", "ज झ ट", "ठ ड ढ"])];
    let mut files: Vec<PathBuf> = Vec::new();
    for replica in 1..REPLICAS {
        let rows = replicas[0].uids(&[replica as u32 % 3 + 1, replica as u32 % 3 + 2]);
        files.push(replicas[0].send(person(replica), &rows, &[]));
        replicas.push(Sandbox::from_batch(&files[replica - 1]));
    }
    let mut ever_saved = BTreeSet::new();
    for next in moves {
        let rows = replicas[if matches!(next.act, Act::Send) { 0 } else { next.replica }].all_rows();
        let (row, replica) = ((!rows.is_empty()).then(|| next.pick.get(&rows)), &mut replicas[next.replica]);
        match (&next.act, row) {
            (Act::Send, row) => {
                files.push(replicas[0].send(person(next.replica), &Vec::from_iter(row.map(|row| row.uid)), &[]))
            }
            (Act::Return, _) => files.push(replica.give_back()),
            (Act::CopyFile, _) => {
                files.push(replica.spare_path());
                std::fs::copy(replica.path(), &files[files.len() - 1]).unwrap();
            }
            (Act::Merge, _) => drop(replica.merge(next.pick.get::<PathBuf>(&files))),
            (_, None) => {}
            (_, Some(row)) => {
                match replica.change(Some(person(next.replica)), next.clock.into(), |change| work(change, next, row)) {
                    Ok(()) | Err(Error::Refused(_)) => {}
                    Err(fault) => panic!("{fault:?}"),
                }
            }
        }
        ever_saved.extend(revisions(&replicas[next.replica], "NOT working"));
    }

    for replica in &mut replicas {
        for arrival in replica.arrivals().unwrap().iter().filter(|arrival| arrival.backed_out) {
            replica.by(person(0), |change| change.set_backed_out(arrival.number, false));
        }
    }
    // Each translator's newest return alone must bring home all that she has.
    let (home, translators) = replicas.split_first_mut().unwrap();
    for translator in translators.iter_mut() {
        home.merge(&translator.give_back());
    }
    assert!(revisions(home, "NOT set_aside").is_superset(&ever_saved));
    for translator in translators {
        translator.merge(home.path());
        assert_eq!(revisions(translator, "NOT set_aside"), revisions(home, "1"));
        assert_eq!(translator.all_rows(), home.all_rows());
        assert_eq!(translator.counts().unwrap(), home.counts().unwrap());
        assert_eq!(translator.values::<Term>().unwrap(), home.values::<Term>().unwrap());
    }
    // What was derived step by step equals what is derived at once.
    assert_eq!(Sandbox::from_batch(home.path()).all_rows(), home.all_rows());
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(4), failure_persistence: None, max_shrink_iters: 300, ..ProptestConfig::default() })]

    #[test]
    fn all_copies_converge_and_keep_every_revision(moves in moves()) {
        play(&moves);
    }
}
