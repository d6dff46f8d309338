//! Which pairs are trained on and which are held out. A pair keeps its place in every later round.

use std::collections::BTreeMap;

use halma_api::Id;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Dev and test each get one pair in this many, up to `MOST_HELD_OUT`.
const HELD_OUT_ONE_IN: usize = 20;
const MOST_HELD_OUT: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Train,
    Dev,
    Test,
}

impl Split {
    pub const ALL: [Self; 3] = [Self::Train, Self::Dev, Self::Test];

    pub fn file(self) -> &'static str {
        match self {
            Self::Train => "train.jsonl",
            Self::Dev => "dev.jsonl",
            Self::Test => "test.jsonl",
        }
    }
}

/// The marks that have been placed in each split.
pub type Placements = BTreeMap<Split, Vec<Id>>;

pub struct Candidate {
    /// What it is known by: its source's key, then its segment and those that it was made from. Whatever shares a
    /// mark shares a split, so neither a repeat, a re-import nor a cut leaks a test sentence into training.
    pub marks: Vec<Id>,
    pub domain: Option<String>,
    /// Translated with no draft, and so the fairest to test on.
    pub blind: bool,
}

struct Placer {
    /// `None` for a mark that has been in two splits, as when two laptops each exported a round.
    known: FxHashMap<Id, Option<Split>>,
    newly: Placements,
}

impl Placer {
    /// The outer `None`: not placed yet. The inner: tied to two splits, and so left out.
    fn placed(&self, candidate: &Candidate) -> Option<Option<Split>> {
        let splits = candidate.marks.iter().filter_map(|mark| self.known.get(mark).copied());
        splits.reduce(|one, other| one.filter(|_| one == other))
    }

    fn put(&mut self, candidate: &Candidate, split: Split) {
        for &mark in &candidate.marks {
            self.known.entry(mark).or_insert_with(|| {
                self.newly.entry(split).or_default().push(mark);
                Some(split)
            });
        }
    }
}

/// Each candidate's split, and what was placed for the first time.
pub fn place<'a>(
    candidates: &[Candidate],
    earlier: impl Iterator<Item = &'a Placements>,
) -> (Vec<Option<Split>>, Placements) {
    let mut placer = Placer { known: FxHashMap::default(), newly: Placements::new() };
    for (&split, marks) in earlier.flatten() {
        for &mark in marks {
            placer.known.entry(mark).and_modify(|was| *was = was.filter(|&was| was == split)).or_insert(Some(split));
        }
    }
    // By domain, and within one by a digest, which is as good as a shuffle and the same every time.
    let mut order: Vec<_> = (0..candidates.len()).collect();
    order.sort_by_key(|&index| (&candidates[index].domain, !candidates[index].blind, candidates[index].marks[0]));
    let held_out = MOST_HELD_OUT.min((candidates.len() + HELD_OUT_ONE_IN / 2) / HELD_OUT_ONE_IN);

    let mut splits = vec![None; candidates.len()];
    let (mut seen, mut taken) = (0, [0; 3]);
    for domain in order.chunk_by(|&one, &next| candidates[one].domain == candidates[next].domain) {
        seen += domain.len();
        let share = (held_out * seen + candidates.len() / 2) / candidates.len();
        let (old, new): (Vec<usize>, Vec<usize>) =
            domain.iter().partition(|&&index| placer.placed(&candidates[index]).is_some());
        for index in old.into_iter().chain(new) {
            let short = [Split::Test, Split::Dev].into_iter().find(|&split| taken[split as usize] < share);
            splits[index] = placer.placed(&candidates[index]).unwrap_or(short.or(Some(Split::Train)));
            if let Some(split) = splits[index] {
                placer.put(&candidates[index], split);
                taken[split as usize] += 1;
            }
        }
    }
    (splits, placer.newly)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn candidates(range: std::ops::Range<i64>) -> Vec<Candidate> {
        let domain = |number| Some(if number % 5 == 0 { "health" } else { "farming" }.to_owned());
        let scrambled = |number: i64| Id(number.wrapping_mul(0x5851_f42d_4c95_7f2d));
        range.map(|number| Candidate { marks: vec![scrambled(number)], domain: domain(number), blind: false }).collect()
    }

    #[test]
    fn each_domain_gives_its_share() {
        let all = candidates(0..1000);
        let (splits, _) = place(&all, [].into_iter());
        let count = |domain: &str, split| {
            all.iter()
                .zip(&splits)
                .filter(|(row, its)| row.domain.as_deref() == Some(domain) && **its == Some(split))
                .count()
        };
        assert_eq!(
            [count("health", Split::Test), count("farming", Split::Test), count("health", Split::Dev)],
            [10, 40, 10]
        );
    }

    #[test]
    fn a_pair_keeps_its_split_as_the_corpus_grows() {
        let (first, placed) = place(&candidates(0..100), [].into_iter());
        let (second, _) = place(&candidates(0..400), [&placed].into_iter());
        assert_eq!(first, second[..100]);
        assert_eq!(second.iter().filter(|&&split| split == Some(Split::Test)).count(), 20);
    }

    #[test]
    fn a_test_row_joined_with_a_trained_one_is_left_out() {
        let earlier = Placements::from([(Split::Train, vec![Id(1)]), (Split::Test, vec![Id(2)])]);
        let row =
            |marks: &[i64]| Candidate { marks: marks.iter().copied().map(Id).collect(), domain: None, blind: false };
        let (splits, _) = place(&[row(&[7, 1, 2]), row(&[8, 2])], [&earlier].into_iter());
        assert_eq!(splits, [None, Some(Split::Test)]);
    }
}
