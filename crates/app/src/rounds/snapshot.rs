//! The confirmed pairs as a round would have them: cleaned, split, and with no held-out text left in training.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use halma_api::Id;
use halma_corpus::{Bags, NearIndex, Passages, Removal};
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
/// A further language's text of fewer words may be a placeholder that every row has.
const LEAST_TELLING_WORDS: usize = 4;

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

/// Some rows' texts in every language, since a round is trained on in every direction.
struct Known<'a> {
    texts: &'a [&'a [String]],
    bags: &'a Bags,
    near: NearIndex<'a>,
    passages: Passages,
}

impl<'a> Known<'a> {
    fn new(texts: &'a [&'a [String]], bags: &'a Bags, rows: impl Iterator<Item = usize>, settings: &Cleaning) -> Self {
        let (mut near, mut passages) =
            (NearIndex::new(f64::from(settings.similarity.min(LEAKING)) / 100.0), Passages::default());
        for row in rows {
            let telling =
                bags.row(row).iter().enumerate().filter(|(place, bag)| *place < 2 || bag.len() >= LEAST_TELLING_WORDS);
            telling.for_each(|(_, bag)| near.insert(row, bag));
            texts[row].iter().for_each(|text| passages.insert(text));
        }
        Self { texts, bags, near, passages }
    }

    fn has(&self, row: usize) -> bool {
        self.bags.row(row).iter().any(|bag| self.near.find(bag).is_some())
            || self.texts[row].iter().any(|text| self.passages.overlaps(text))
    }
}

impl Session {
    /// The pairs, each with the marks by which it keeps its split.
    fn marked_pairs(&self, job: &Job) -> Result<(Sheet, Vec<Vec<Id>>)> {
        let (made, mut marks) = (FxHashSet::from_iter(self.read(Store::made_from_others)?), Vec::new());
        let sheet = self.sheet(&self.read(Store::pairs)?, job, |row| {
            let lineage =
                if made.contains(&row.uid) { self.read(|store| store.lineage(row.uid))? } else { vec![row.uid] };
            marks.push([vec![source_key(&row.source)], lineage].concat());
            Ok(())
        })?;
        Ok((sheet, marks))
    }

    /// The last confirmed texts of the rows among these marks, even if they have been undone.
    fn former_pairs(&self, marks: impl Iterator<Item = Id>) -> Result<Vec<Vec<String>>> {
        let mut former = Vec::new();
        for uid in marks {
            let Some(history) = self.read(|store| store.has_segment(uid)?.then(|| store.history(uid)).transpose())?
            else {
                continue;
            };
            let text = |(place, code)| {
                let done = history.texts(code).filter(|text| place == 0 || text.detail.status.is_done());
                done.max_by_key(|text| text.id).map(|text| text.text().to_owned()).unwrap_or_default()
            };
            former.push(self.identity.languages().enumerate().map(text).collect());
        }
        Ok(former)
    }

    /// If `uncleaned`, the optional steps take nothing out, and only keep a row from being held out.
    pub fn snapshot(&self, settings: &Cleaning, uncleaned: bool, job: &Job) -> Result<Snapshot> {
        let (mut sheet, marks) = self.marked_pairs(job)?;
        let (rounds, held_out) = self.read(|store| Ok((store.records::<Round>(None)?, store.values::<HeldOut>()?)))?;
        let (placer, count) = (Placer::after(rounds.iter().map(|round| &round.value.placed)), marks.len());
        let held_out = || {
            held_out
                .iter()
                .flat_map(|round| &round.rows)
                .filter(|row| row.texts.len() == 2 + self.identity.others.len())
        };
        let (settled, mut trained) = (FxHashSet::from_iter(held_out().map(|row| row.uid)), Vec::new());
        for (row, entry) in sheet.entries.iter_mut().enumerate() {
            entry.is_settled = settled.contains(&sheet.lines[row].uid);
            entry.put_back.extend(Step::ALL.iter().filter(|step| uncleaned && step.is_optional()));
            if placer.placed(&marks[row]) == Some(Some(Split::Train)) {
                entry.rank = 0;
                trained.push(row);
            }
        }
        // After the pairs come the texts that were held out, and then those that were trained on and are gone.
        let current = FxHashSet::from_iter(marks.iter().flat_map(|marks| &marks[..2]));
        let gone = self.former_pairs(placer.trained().filter(|mark| !current.contains(mark)))?;
        let mut old_texts = Vec::from_iter(FxHashSet::from_iter(held_out().map(|row| &row.texts[..])));
        let once_held_out = count..count + old_texts.len();
        old_texts.extend(gone.iter().map(Vec::as_slice));
        let bags = self.clean(&mut sheet.entries, &old_texts, settings, job)?;
        let texts = Vec::from_iter(sheet.entries.iter().map(|entry| &entry.texts[..]).chain(old_texts));

        let kept: Vec<_> = (0..count).filter(|&row| sheet.entries[row].is_kept()).collect();
        let candidate = |&row: &usize| {
            let line = &sheet.lines[row];
            Candidate { marks: &marks[row], domain: &line.domain, blind: line.blind }
        };
        let (chosen, placed) = {
            let used =
                LazyCell::new(|| Known::new(&texts, &bags, trained.into_iter().chain(count..texts.len()), settings));
            let may_hold_out = |at: usize| sheet.entries[kept[at]].removals.is_empty() && !used.has(kept[at]);
            placer.place(&Vec::from_iter(kept.iter().map(candidate)), may_hold_out)
        };
        let mut splits = vec![None; count];
        kept.iter().zip(chosen).for_each(|(&row, split)| splits[row] = split);

        let now_held_out = (0..count).filter(|&row| splits[row].is_some_and(|split| split != Split::Train));
        let held_out = Known::new(&texts, &bags, now_held_out.chain(once_held_out), settings);
        let leaks = |&row: &usize| splits[row].is_none_or(|split| split == Split::Train && held_out.has(row));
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
