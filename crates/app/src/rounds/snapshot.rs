//! The confirmed pairs as a round would have them: cleaned, split, and with no held-out text left in training.

use std::collections::BTreeMap;

use halma_corpus::{Bags, NearIndex, Removal};
use halma_store::{Store, source_key};
use halma_text::Message;
use halma_text::cleaning::{Cleaning, Step};
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::splits::{Candidate, Placements, Placer, Split};
use super::{HeldOut, Round};
use crate::Result;
use crate::corpus::{Line, Sheet};
use crate::jobs::Job;
use crate::session::Session;

/// However the project cleans, a text this near a held-out one is never trained on.
const LEAKING: u32 = 95;

pub struct Snapshot {
    pub sheet: Sheet,
    /// `None` for a row that is left out.
    pub splits: Vec<Option<Split>>,
    pub(super) placed: Placements,
    /// The earlier rounds' keys and numbers.
    pub(super) earlier: Vec<(String, u32)>,
}

impl Snapshot {
    pub fn rows(&self) -> impl Iterator<Item = (Split, &Line, &[String])> {
        let rows = self.splits.iter().zip(&self.sheet.lines).zip(&self.sheet.entries);
        rows.filter_map(|((split, line), entry)| Some(((*split)?, line, &entry.texts[..])))
    }

    pub fn of(&self, split: Split) -> impl Iterator<Item = (&Line, &[String])> {
        self.rows().filter(move |row| row.0 == split).map(|(_, line, texts)| (line, texts))
    }

    pub fn sizes(&self) -> [u32; 3] {
        Split::ALL.map(|split| self.of(split).count() as u32)
    }

    pub fn removals(&self) -> BTreeMap<Step, u32> {
        let (mut counts, removed) = (BTreeMap::new(), self.sheet.entries.iter().filter(|entry| !entry.is_kept()));
        removed.filter_map(|entry| entry.removals.last()).for_each(|last| *counts.entry(last.step).or_default() += 1);
        counts
    }
}

/// Of these rows' texts in every language, since a round is trained on in every direction.
struct Texts<'a>(&'a Bags, NearIndex<'a>);

impl<'a> Texts<'a> {
    fn new(bags: &'a Bags, rows: impl Iterator<Item = usize>, settings: &Cleaning) -> Self {
        let mut index = NearIndex::new(f64::from(settings.similarity.min(LEAKING)) / 100.0);
        rows.for_each(|row| bags.row(row).iter().for_each(|bag| index.insert(row, bag)));
        Self(bags, index)
    }

    fn is_near(&self, row: usize) -> bool {
        self.0.row(row).iter().any(|bag| self.1.find(bag).is_some())
    }
}

impl Session {
    pub fn snapshot(&self, settings: &Cleaning, job: &Job) -> Result<Snapshot> {
        let (uids, mut marks) = (self.read(Store::pairs)?, Vec::new());
        let made = FxHashSet::from_iter(self.read(Store::made_from_others)?);
        let mut sheet = self.sheet(&uids, job, |row| {
            let lineage =
                if made.contains(&row.uid) { self.read(|store| store.lineage(row.uid))? } else { vec![row.uid] };
            marks.push([vec![source_key(&row.source)], lineage].concat());
            Ok(())
        })?;
        let (rounds, held_out) = self.read(|store| Ok((store.records::<Round>(None)?, store.values::<HeldOut>()?)))?;
        let placer = Placer::after(rounds.iter().map(|round| &round.value.placed));
        let held_out = || held_out.iter().flat_map(|round| &round.rows);
        let (settled, mut trained) = (FxHashSet::from_iter(held_out().map(|row| row.uid)), Vec::new());
        for (row, entry) in sheet.entries.iter_mut().enumerate() {
            entry.is_settled = settled.contains(&sheet.lines[row].uid);
            if placer.placed(&marks[row]) == Some(Some(Split::Train)) {
                entry.rank = 0;
                trained.push(row);
            }
        }
        let old_texts =
            held_out().map(|row| &row.texts[..]).filter(|texts| texts.len() == 2 + self.identity.others.len());
        let old_texts = Vec::from_iter(FxHashSet::from_iter(old_texts));
        let bags = self.clean(&mut sheet.entries, &old_texts, settings, job)?;

        let kept: Vec<_> = (0..uids.len()).filter(|&row| sheet.entries[row].is_kept()).collect();
        let candidate = |&row: &usize| {
            let line = &sheet.lines[row];
            Candidate { marks: &marks[row], domain: &line.domain, blind: line.blind }
        };
        let used = Texts::new(&bags, trained.into_iter().chain(uids.len()..uids.len() + old_texts.len()), settings);
        let (chosen, placed) = placer.place(&Vec::from_iter(kept.iter().map(candidate)), |at| !used.is_near(kept[at]));
        let mut splits = vec![None; uids.len()];
        kept.iter().zip(chosen).for_each(|(&row, split)| splits[row] = split);

        let is_held_out =
            |&row: &usize| splits.get(row).is_none_or(|split| split.is_some_and(|its| its != Split::Train));
        let held_out = Texts::new(&bags, (0..uids.len() + old_texts.len()).filter(is_held_out), settings);
        let leaks = |&row: &usize| splits[row].is_none_or(|split| split == Split::Train && held_out.is_near(row));
        for row in kept.into_par_iter().filter(leaks).collect::<Vec<_>>() {
            splits[row] = None;
            sheet.entries[row].removals.push(Removal {
                step: Step::HeldOut,
                why: Message::new("why-held-out"),
                like: None,
            });
        }
        let earlier = rounds.into_iter().map(|round| (round.key, round.value.number)).collect();
        Ok(Snapshot { sheet, splits, placed, earlier })
    }
}
