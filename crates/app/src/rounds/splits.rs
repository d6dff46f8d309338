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

    pub fn name(self) -> &'static str {
        match self {
            Self::Train => "train",
            Self::Dev => "dev",
            Self::Test => "test",
        }
    }
}

/// The marks that have been placed in each split.
pub type Placements = BTreeMap<Split, Vec<Id>>;

pub struct Candidate<'a> {
    /// What it is known by: its source's key, then its segment and those that it was made from. Whatever shares a
    /// mark shares a split, so neither a repeat, a re-import nor a cut leaks a test sentence into training.
    pub marks: &'a [Id],
    pub domain: &'a str,
    /// Translated with no draft, and so the fairest to test on.
    pub blind: bool,
}

pub struct Placer {
    /// `None` for a mark that has been in two splits, as when two laptops each exported a round.
    known: FxHashMap<Id, Option<Split>>,
    newly: Placements,
}

impl Placer {
    /// The outer `None`: not placed yet. The inner: tied to two splits, and so left out.
    pub fn placed(&self, marks: &[Id]) -> Option<Option<Split>> {
        let splits = marks.iter().filter_map(|mark| self.known.get(mark).copied());
        splits.reduce(|one, other| one.filter(|_| one == other))
    }

    pub fn trained(&self) -> impl Iterator<Item = Id> {
        self.known.iter().filter(|(_, split)| **split == Some(Split::Train)).map(|(mark, _)| *mark)
    }

    fn put(&mut self, candidate: &Candidate, split: Split) {
        for &mark in candidate.marks {
            self.known.entry(mark).or_insert_with(|| {
                self.newly.entry(split).or_default().push(mark);
                Some(split)
            });
        }
    }

    pub fn after<'a>(earlier: impl Iterator<Item = &'a Placements>) -> Self {
        let mut known = FxHashMap::<_, Option<_>>::default();
        for (&split, marks) in earlier.flatten() {
            for &mark in marks {
                known.entry(mark).and_modify(|was| *was = was.filter(|&was| was == split)).or_insert(Some(split));
            }
        }
        Self { known, newly: Placements::new() }
    }

    /// Each candidate's split, and what was placed for the first time.
    pub fn place(
        mut self,
        candidates: &[Candidate],
        may_hold_out: impl Fn(usize) -> bool,
    ) -> (Vec<Option<Split>>, Placements) {
        // By domain, and within one by a digest, which is as good as a shuffle and the same every time.
        let mut order: Vec<_> = (0..candidates.len()).collect();
        order.sort_by_key(|&index| (candidates[index].domain, !candidates[index].blind, candidates[index].marks[0]));
        let held_out = MOST_HELD_OUT.min((candidates.len() + HELD_OUT_ONE_IN / 2) / HELD_OUT_ONE_IN);
        let mut splits = vec![None; candidates.len()];
        let (mut seen, mut taken) = (0, [0; 3]);
        for domain in order.chunk_by(|&one, &next| candidates[one].domain == candidates[next].domain) {
            seen += domain.len();
            let share = (held_out * seen + candidates.len() / 2) / candidates.len();
            let (old, new): (Vec<usize>, Vec<usize>) =
                domain.iter().partition(|&&index| self.placed(candidates[index].marks).is_some());
            for index in old.into_iter().chain(new) {
                let short = || [Split::Test, Split::Dev].into_iter().find(|&split| taken[split as usize] < share);
                let fresh = || Some(short().filter(|_| may_hold_out(index)).unwrap_or(Split::Train));
                splits[index] = self.placed(candidates[index].marks).unwrap_or_else(fresh);
                if let Some(split) = splits[index] {
                    self.put(&candidates[index], split);
                    taken[split as usize] += 1;
                }
            }
        }
        (splits, self.newly)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every fifth is of another domain.
    fn place(count: i64, earlier: &Placements) -> (Vec<Option<Split>>, Placements) {
        let marks = Vec::from_iter((0..count).map(|number| [Id(number.wrapping_mul(0x5851_f42d_4c95_7f2d))]));
        let domains = ["health", "farming", "farming", "farming", "farming"].into_iter().cycle();
        let candidates = marks.iter().zip(domains).map(|(marks, domain)| Candidate { marks, domain, blind: false });
        Placer::after([earlier].into_iter()).place(&Vec::from_iter(candidates), |_| true)
    }

    fn count<'a>(splits: impl Iterator<Item = &'a Option<Split>>, split: Split) -> usize {
        splits.filter(|its| **its == Some(split)).count()
    }

    #[test]
    fn each_domain_gives_its_share() {
        let (splits, _) = place(1000, &Placements::new());
        let health = || splits.iter().step_by(5);
        assert_eq!(
            [count(health(), Split::Test), count(health(), Split::Dev), count(splits.iter(), Split::Test)],
            [10, 10, 50]
        );
    }

    #[test]
    fn a_pair_keeps_its_split_as_the_corpus_grows() {
        let (first, placed) = place(100, &Placements::new());
        let (second, _) = place(400, &placed);
        assert_eq!((&first[..], count(second.iter(), Split::Test)), (&second[..100], 20));
    }

    #[test]
    fn a_test_row_joined_with_a_trained_one_is_left_out() {
        let earlier = Placements::from([(Split::Train, vec![Id(1)]), (Split::Test, vec![Id(2)])]);
        let rows =
            [&[Id(7), Id(1), Id(2)][..], &[Id(8), Id(2)]].map(|marks| Candidate { marks, domain: "", blind: false });
        assert_eq!(Placer::after([&earlier].into_iter()).place(&rows, |_| true).0, [None, Some(Split::Test)]);
    }
}
