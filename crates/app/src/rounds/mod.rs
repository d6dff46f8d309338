//! A round: a numbered snapshot of the cleaned pairs, as files to train on or to publish.

mod card;
mod history;
mod origins;
mod snapshot;
mod splits;
mod writing;

use std::collections::BTreeMap;

use halma_api::{Event, ExportRound, Handle, Id, Message, RoundReport};
use halma_corpus::Tally;
use halma_store::{Digest, Topic};
use halma_text::cleaning::Step;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use self::snapshot::Snapshot;
use self::splits::Placements;
pub use self::splits::Split;
use crate::session::Session;
use crate::{Result, Workbench};

/// Keyed by a digest of its rows, so that exporting the same pairs again is the same round.
#[derive(Serialize, Deserialize)]
pub struct Round {
    pub number: u32,
    /// What this round placed for the first time.
    placed: Placements,
    /// The rows in each split.
    #[serde(default)]
    sizes: [u32; 3],
}

impl Topic for Round {
    const NAME: &str = "round";
}

/// A round's dev and test rows as they were, under the round's key.
#[derive(Serialize, Deserialize)]
pub struct HeldOut {
    pub round: u32,
    pub rows: Vec<HeldOutRow>,
    /// For each language, the shares of the test set's tokens and types that the training rows have.
    pub coverage: BTreeMap<String, [f64; 2]>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct HeldOutRow {
    pub uid: Id,
    pub split: Split,
    pub domain: String,
    /// For each of the project's languages; blank where there is none.
    pub texts: Vec<String>,
    /// The places of the languages in which nobody has read its text, and which are therefore no reference.
    #[serde(default)]
    pub by_machine: Vec<usize>,
    /// What its translation was post-edited from.
    pub drafter: Option<String>,
}

impl Topic for HeldOut {
    const NAME: &str = "held-out";
}

impl Session {
    /// The round's number: an earlier one's if that had the very same rows.
    fn record_round(&self, snapshot: &Snapshot) -> Result<u32> {
        let key = snapshot.rows().fold(Digest::new("round"), |digest, (split, line, texts)| {
            let digest = digest.number(split as i64).number(line.uid.0).text(&line.domain);
            texts.iter().fold(digest, |digest, text| digest.text(text))
        });
        let key = key.id().to_string();
        if let Some((_, number)) = snapshot.earlier.iter().find(|(its, _)| *its == key) {
            return Ok(*number);
        }
        let number = snapshot.earlier.iter().map(|(_, number)| number).max().unwrap_or(&0) + 1;
        let mut rows = Vec::new();
        for (split, line, texts) in snapshot.rows().filter(|(split, ..)| *split != Split::Train) {
            let drafter = self.read(|store| origins::drafter(store, line.uid))?;
            rows.push(HeldOutRow {
                uid: line.uid,
                split,
                domain: line.domain.clone(),
                texts: texts.to_vec(),
                by_machine: line.by_machine.clone(),
                drafter,
            });
        }
        let covered = |(place, code): (usize, &str)| {
            let [train, test] =
                [Split::Train, Split::Test].map(|split| Tally::from_iter(snapshot.of(split).map(|its| &*its.1[place])));
            (test.tokens > 0).then(|| (code.to_owned(), test.covered_by(&train)))
        };
        let coverage =
            Vec::from_iter(self.identity.languages().enumerate()).into_par_iter().filter_map(covered).collect();
        // Recorded before any file exists, so that no test row can be out there unknown to the project.
        self.change(|change| {
            change.put(
                None,
                &key,
                Some(&Round { number, placed: snapshot.placed.clone(), sizes: snapshot.sizes() }),
            )?;
            change.put(None, &key, Some(&HeldOut { round: number, rows, coverage }))
        })?;
        Ok(number)
    }
}

impl Handle<ExportRound> for Workbench {
    fn handle(&self, request: ExportRound) -> Result<RoundReport> {
        let (session, job) = (self.session()?, self.shared.job(Message::new("job-exporting")));
        writing::refuse_others_files(&request.folder, &session.identity)?;
        session.keep_working_copies()?;
        let settings = session.cleaning()?;
        let snapshot = session.snapshot(&settings, request.uncleaned, &job)?;
        let settings = if request.uncleaned { settings.least() } else { settings };
        let ([train, dev, test], removals) = (snapshot.sizes(), snapshot.removals());
        let count = |is_meant: fn(Step) -> bool| removals.iter().filter(|its| is_meant(*its.0)).map(|its| its.1).sum();
        let (removed, held_back) = (count(|_| true), count(Step::needs_a_look));
        if train + dev + test == 0 {
            return Err(Message::new(if removed == 0 { "round-no-pairs" } else { "round-all-removed" }));
        }
        let number = session.record_round(&snapshot)?;
        let notes = writing::Writer::new(&session, &request, &snapshot, &job)?.write(number, &settings)?;
        notes.into_iter().for_each(|note| self.shared.emit(Event::Note(note)));
        Ok(RoundReport { number, train, dev, test, removed, held_back })
    }
}
