//! Which rows a reviewer should read first.

use std::collections::BTreeMap;

use halma_api::{Filter, GetReviewQueue, Handle, Id, Message, QueuedRow, ReviewQueue, RowFindings, Status};
use halma_store::{Digest, History, Store};
use halma_text::checks::Severity;
use halma_text::words;
use rustc_hash::FxHashSet;

use crate::session::{PAGE, Session};
use crate::{Result, Workbench};

/// Nobody reads a source and its draft faster than this.
const READING_MS_PER_WORD: u32 = 400;
const LEAST_READING_MS: u32 = 3000;
/// A translation this many times longer or shorter than the team's usual is unusual.
const UNUSUAL_LENGTH: f64 = 1.5;
/// Shorter sources vary too much in length to say anything.
const TELLING_LETTERS: usize = 20;

struct Waiting {
    uid: Id,
    translator: Option<Id>,
    domain: Option<String>,
    /// The time spent, if the draft was confirmed as it came.
    unchanged_ms: Option<u32>,
}

fn waiting(store: &Store, uid: Id, history: &History) -> halma_store::Result<Waiting> {
    let text = history.text(&store.identity.target).agreed();
    let spent =
        history.texts(&store.identity.target).fold(0_u32, |sum, text| sum.saturating_add(text.detail.effort.active_ms));
    Ok(Waiting {
        uid,
        translator: text.and_then(|text| text.author),
        domain: store.segment(uid)?.domain,
        unchanged_ms: text.filter(|text| text.detail.distance == Some(0)).map(|_| spent),
    })
}

/// In proportion from each translator's work in each domain, and as far as `size` allows one from each.
fn stratified(rows: Vec<Waiting>, size: usize) -> Vec<Waiting> {
    let mut strata = BTreeMap::<_, Vec<_>>::new();
    rows.into_iter().for_each(|row| strata.entry((row.translator, row.domain.clone())).or_default().push(row));
    let mut ranked = Vec::new();
    for mut rows in strata.into_values() {
        rows.sort_by_cached_key(|row| Digest::new("sample").number(row.uid.0).id());
        let count = rows.len() as f64;
        ranked.extend(rows.into_iter().zip(0..).map(|(row, rank)| (f64::from(rank) / count, -count, row)));
    }
    ranked.sort_by(|one, other| one.0.total_cmp(&other.0).then(one.1.total_cmp(&other.1)));
    ranked.into_iter().take(size).map(|(.., row)| row).collect()
}

/// The logarithm of the translation's length over the source's.
fn stretch(checked: &RowFindings) -> Option<f64> {
    let (source, target) = (checked.row.source.chars().count(), checked.row.target.as_ref()?.chars().count());
    (source >= TELLING_LETTERS).then(|| (target.max(1) as f64 / source as f64).ln())
}

fn risk(checked: &RowFindings, unchanged_ms: Option<u32>, usual_stretch: f64) -> (f64, Vec<Message>) {
    let weight = |severity| match severity {
        Severity::Error => 4.0,
        Severity::Warning => 2.0,
        Severity::Hint => 0.2,
    };
    let (mut risk, mut doubts) =
        (checked.findings.iter().map(|finding| weight(finding.severity)).sum::<f64>(), Vec::new());
    if let Some(spent) = unchanged_ms {
        let is_hasty = spent < LEAST_READING_MS.max(READING_MS_PER_WORD * words(&checked.row.source).count() as u32);
        risk += if is_hasty { 3.0 } else { 0.5 };
        doubts.push(match spent {
            1.. if is_hasty => Message::new("doubt-hasty").with("seconds", spent.div_ceil(1000)),
            _ => Message::new("doubt-unchanged"),
        });
    }
    if let Some(off) = stretch(checked).map(|stretch| stretch - usual_stretch) {
        risk += off.abs();
        if off.abs() > UNUSUAL_LENGTH.ln() {
            risk += 1.0;
            doubts.push(Message::new("doubt-length").with("percent", (100.0 * off.exp()).round() as u32));
        }
    }
    (risk, doubts)
}

impl Session {
    fn waiting_for_review(&self, filter: Filter, job: &crate::jobs::Job) -> Result<Vec<Waiting>> {
        let worked_in: FxHashSet<_> = self.read(Store::worked_in)?.into_iter().collect();
        let mut uids = self.passing(&Filter { statuses: vec![Status::Confirmed], ..filter })?;
        let flagged: FxHashSet<_> = self.passing(&Filter { flagged: true, ..Filter::default() })?.into_iter().collect();
        uids.retain(|uid| worked_in.contains(uid) && !flagged.contains(uid));
        let mut all = Vec::new();
        for page in uids.chunks(PAGE) {
            job.advance(all.len(), uids.len())?;
            let read = |store: &Store| page.iter().map(|&uid| waiting(store, uid, &store.history(uid)?)).collect();
            all.extend(self.read::<Vec<_>>(|store| store.reading(|| read(store)))?);
        }
        Ok(all)
    }
}

impl Handle<GetReviewQueue> for Workbench {
    fn handle(&self, GetReviewQueue { filter, sample, limit }: GetReviewQueue) -> Result<ReviewQueue> {
        let session = self.session()?;
        let (job, people) = (self.shared.job(Message::new("job-checking")), session.people()?);
        let mut rows = session.waiting_for_review(filter, &job)?;
        let waiting = rows.len() as u32;
        if let Some(size) = sample {
            rows = stratified(rows, size as usize);
        }
        let mut checked = Vec::new();
        session.check(&rows.iter().map(|row| row.uid).collect::<Vec<_>>(), false, &job, |row| checked.push(row))?;
        let mut stretches: Vec<_> = checked.iter().filter_map(stretch).collect();
        stretches.sort_by(f64::total_cmp);
        let usual_stretch = stretches.get(stretches.len() / 2).copied().unwrap_or(0.0);
        let queued = |(waiting, checked): (Waiting, RowFindings)| {
            let ((risk, doubts), RowFindings { row, findings }) =
                (risk(&checked, waiting.unchanged_ms, usual_stretch), checked);
            (risk, QueuedRow { row, translator: people.name(waiting.translator), findings, doubts })
        };
        let mut queue: Vec<_> = rows.into_iter().zip(checked).map(queued).collect();
        queue.sort_by(|one, other| other.0.total_cmp(&one.0));
        Ok(ReviewQueue { waiting, rows: queue.into_iter().take(limit as usize).map(|(_, row)| row).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_is_in_proportion_and_leaves_nobody_out() {
        let translator = |row| {
            Some(Id(if row < 2 {
                1
            } else if row < 302 {
                2
            } else {
                3
            }))
        };
        let rows = (0..1202).map(|row| Waiting {
            uid: Id(row),
            translator: translator(row),
            domain: None,
            unchanged_ms: None,
        });
        let sample = stratified(rows.collect(), 41);
        assert_eq!([1, 2, 3].map(|id| sample.iter().filter(|row| row.translator == Some(Id(id))).count()), [1, 10, 30]);
    }
}
