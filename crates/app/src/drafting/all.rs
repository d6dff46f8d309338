//! Drafting the whole project as one job.

use std::time::{Duration, Instant};

use halma_api::{Draft, DraftAll, DraftReport, Filter, Handle, Id, Message, Status};

use crate::session::{PAGE, Session};
use crate::{Result, Workbench};

/// The most of a model's work that a power cut can cost.
const STORE_EVERY: Duration = Duration::from_secs(5);

/// Drafts on their way to the disk.
struct Pending<'a> {
    session: &'a Session,
    drafts: Vec<(Id, Option<Draft>)>,
    stored: Instant,
    report: DraftReport,
    outcome: Result<()>,
}

impl Pending<'_> {
    fn add(&mut self, uid: Id, draft: Option<Draft>) {
        let draft = draft.filter(|draft| !draft.text.trim().is_empty());
        self.count(draft.as_ref());
        self.drafts.push((uid, draft));
        if self.stored.elapsed() >= STORE_EVERY {
            self.store();
        }
    }

    fn count(&mut self, draft: Option<&Draft>) {
        self.report.drafted += u32::from(draft.is_some());
        self.report.doubtful += u32::from(draft.is_some_and(|draft| !draft.warnings.is_empty()));
        self.report.undrafted += u32::from(draft.is_none());
    }

    fn store(&mut self) {
        // A few pages at a time, so that a translator's save gets its turn in between.
        for drafts in std::mem::take(&mut self.drafts).chunks(4 * PAGE) {
            if self.outcome.is_ok() {
                self.outcome = self.session.store_drafts(drafts).and_then(|uids| self.session.announce_drafts(&uids));
            }
        }
        self.stored = Instant::now();
    }
}

impl Handle<DraftAll> for Workbench {
    fn handle(&self, DraftAll { model }: DraftAll) -> Result<DraftReport> {
        let session = &*self.session()?;
        if let Some(adoption) = session.adoption()?.filter(|_| model.is_none())
            && self.shared.models.find(&adoption).is_none()
        {
            return Err(Message::new("project-model-missing").with("name", adoption.name));
        }
        let uids = session.passing(&Filter { statuses: vec![Status::New, Status::Drafted], ..Filter::default() })?;
        self.shared.behind_typing(|| session.draft_rows(&uids, model.as_deref()))
    }
}

impl Session {
    /// With the named drafter, or else the project's.
    pub fn draft_rows(&self, uids: &[Id], model: Option<&str>) -> Result<DraftReport> {
        let (drafter, job) = (self.drafter(model)?, self.shared.job(Message::new("job-drafting")));
        if !uids.is_empty() {
            job.begin(Message::new("job-drafting"));
            drafter.prepare()?;
            self.rehearse(|| job.advance(0, uids.len()).is_err());
        }
        let (stored, report) = (Instant::now(), DraftReport::default());
        let mut pending = Pending { session: self, drafts: Vec::new(), stored, report, outcome: Ok(()) };
        let outcome = self.each_page(uids, &job, |rows| {
            let mut asked = Vec::new();
            for row in &rows {
                if !self.wants_draft(row) {
                    pending.count(None);
                } else if let Some(repeat) = self.repeat_of(row)? {
                    pending.add(row.uid, Some(repeat));
                } else if !drafter.is_instant() && row.draft.as_ref().is_some_and(|draft| drafter.keeps(draft)) {
                    pending.add(row.uid, self.reworked(row)?);
                } else {
                    asked.push(row);
                }
            }
            let sources: Vec<_> = asked.iter().map(|row| row.source.as_str()).collect();
            drafter.draft(&sources, &job.cancel, &mut |index, draft| {
                // A drafter that knows nothing of a row leaves it the draft that it has.
                match draft {
                    None => pending.count(None),
                    _ if self.has_failed(asked[index], draft.as_ref()) => {
                        pending.count(None);
                        pending.report.failed += 1;
                    }
                    draft => pending.add(asked[index].uid, draft),
                }
                job.report((pending.report.drafted + pending.report.undrafted).into(), uids.len() as u64);
            })?;
            pending.outcome.clone()
        });
        pending.store();
        outcome.and(pending.outcome).map(|()| pending.report)
    }
}
