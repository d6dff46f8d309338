//! Files in. An import is all or nothing, and one step to undo.

use halma_api::{Document, Handle, Id, Import, ImportAs, ImportReport, Message, Status};
use halma_formats::{Exported, MAX_FILE_BYTES};
use halma_store::{Change, Imported, NewRow, Topic};
use halma_text::{Term, folded, is_legacy_font};

use crate::files::{self, InFile};
use crate::jobs::Job;
use crate::session::Session;
use crate::undo::Step;
use crate::{Result, Workbench};

const MOST_NOTES: usize = 100;

/// A file, read and sorted, before anything is written.
#[derive(Default)]
struct Reading {
    report: ImportReport,
    terms: Vec<Term>,
    rows: Vec<NewRow>,
    /// Rows of a table that this project exported.
    returned: Vec<(Id, Exported, NewRow)>,
}

impl Session {
    fn read_file(&self, path: &std::path::Path, request: &Import) -> Result<Reading> {
        let (name, bytes, languages) = (files::name_of(path), files::read(path, MAX_FILE_BYTES)?, self.languages());
        let mut reading =
            Reading { report: ImportReport { file: name.clone(), ..Default::default() }, ..Default::default() };
        if request.import_as == Some(ImportAs::Glossary) {
            reading.terms = halma_formats::read_glossary(&name, &bytes, &languages[0], &languages[1]).in_file(path)?;
            return Ok(reading);
        }
        let mut legacy = 0_u32;
        for row in halma_formats::read(&name, &bytes, &languages).in_file(path)? {
            let halma_formats::Row { line, id, domain, texts, extra, exported, .. } = row;
            let Some(source) = &texts[0] else {
                reading.report.skipped += 1;
                if reading.report.notes.len() < MOST_NOTES {
                    reading.report.notes.push(Message::new("import-no-source").with("line", line));
                }
                continue;
            };
            legacy += u32::from(is_legacy_font(source, &languages[0]));
            let (domain, confirmed) = (domain.or(request.domain.clone()), request.import_as != Some(ImportAs::Source));
            let mut row = NewRow { file_id: id, domain, extra, texts, confirmed };
            let uid = exported.as_ref().and_then(|exported| exported.uid.trim().parse().ok());
            match (uid, exported) {
                (Some(uid), Some(exported)) if self.read(|store| store.has_segment(uid))? => {
                    reading.returned.push((uid, exported, row));
                }
                (_, exported) => {
                    // Another project's export says itself which of its rows were confirmed.
                    let status = exported.and_then(|exported| Status::named(exported.status.trim()));
                    row.confirmed &= !matches!(status, Some(Status::Editing | Status::Rejected));
                    reading.rows.push(row);
                }
            }
        }
        if reading.rows.is_empty() && reading.returned.is_empty() {
            return Err(Message::new("import-no-rows")).in_file(path);
        }
        reading.report.notes.extend((legacy > 0).then(|| Message::new("import-legacy-font").with("rows", legacy)));
        Ok(reading)
    }
}

/// Returns the report and, if rows were added, their document.
fn store(
    change: &mut Change,
    reading: Reading,
    request: &Import,
    job: &Job,
) -> halma_store::Result<(ImportReport, Option<Id>)> {
    let Reading { mut report, terms, rows, returned } = reading;
    let (name, total, mut done) = (report.file.clone(), terms.len() + rows.len() + returned.len(), 0);
    let mut count = |outcome| {
        match outcome {
            Imported::Added => report.added += 1,
            Imported::Updated => report.updated += 1,
            Imported::Repeated => report.repeated += 1,
        }
        done += 1;
        Ok(job.advance(done, total)?)
    };
    for term in terms {
        let key = folded(&term.source);
        let known = change.record::<Term>(None, &key)?;
        let is_known = known.is_some();
        let joined = known.into_iter().chain([term]).reduce(Topic::combine);
        count(match change.put(None, &key, joined.as_ref())? {
            false => Imported::Repeated,
            true if is_known => Imported::Updated,
            true => Imported::Added,
        })?;
    }
    for (uid, exported, row) in returned {
        let revisions: Vec<Id> = exported.revision.split_whitespace().filter_map(|id| id.parse().ok()).collect();
        let draft = change.row(uid)?.draft.filter(|draft| draft.text == exported.draft);
        count(change.import_returned(uid, &row, &revisions, draft.as_ref())?)?;
    }
    let uid = NewRow::document_uid(&rows);
    if !rows.is_empty() {
        let Import { origin, licence, credit, .. } = request.clone();
        change.import(&Document { uid, name, origin, licence, credit }, rows, count)?;
    }
    let added = report.added > 0 && request.import_as != Some(ImportAs::Glossary);
    Ok((report, added.then_some(uid)))
}

impl Handle<Import> for Workbench {
    fn handle(&self, request: Import) -> Result<Vec<ImportReport>> {
        let session = self.session()?;
        let job = self.shared.job(Message::new("job-importing"));
        let readings =
            request.paths.iter().map(|path| job.advance(0, 0).and_then(|()| session.read_file(path, &request)));
        let readings = readings.collect::<Result<Vec<_>>>()?;
        let (reports, actions) = session.change(|change| {
            change.keep_working_copies()?;
            let (mut reports, mut actions) = (Vec::new(), Vec::new());
            for reading in readings {
                let (report, document) = store(change, reading, &request, &job)?;
                reports.push(report);
                actions.extend(document);
            }
            actions.extend(change.acted.then_some(change.action));
            Ok((reports, actions))
        })?;
        session.push_step(Step { name: "step-import", actions });
        session.setup_changed()?;
        session.rows_changed().map(|()| reports)
    }
}
