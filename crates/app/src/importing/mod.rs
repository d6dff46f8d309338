//! Files in. An import is all or nothing, and one step to undo.

mod inputs;
pub mod log;
mod matching;
mod preview;
mod reading;

use halma_api::{Document, Handle, Id, Import, ImportReport, Message, Person, Revises, SignIn};
use halma_store::{Change, Edition, Imported, NewRow, Store, Topic, random_id};
use halma_text::{Profile, folded};

use crate::jobs::Job;
use crate::undo::Step;
use crate::{Result, Workbench};
use log::{Entry, Original};
use matching::Earlier;
use reading::{Reading, Returned};

/// What a file's rows are to the project.
enum Plan {
    /// A document of their own: new, or this very one again.
    Document,
    /// A later edition that has been imported already.
    Repeat(Entry),
    Revise(Edition, Earlier),
}

fn plan(store: &Store, name: &str, rows: &[NewRow], content: Id, revises: Revises) -> halma_store::Result<Plan> {
    let log = log::entries(store)?;
    let last_edition =
        |document| log.iter().filter(move |entry| entry.document == Some(document)).max_by_key(|entry| entry.edition);
    let repeat = log.iter().find(|entry| entry.content == content && entry.edition > 0);
    let earlier = match revises {
        Revises::Document(document) => match last_edition(document).filter(|last| last.content == content) {
            Some(last) => return Ok(Plan::Repeat(last.clone())),
            None => Some(Earlier::of(store, document, rows)?),
        },
        _ if store.record::<Document>(None, &content.to_string())?.is_some() => None,
        Revises::Nothing => None,
        Revises::Likeliest => match repeat {
            Some(entry) => return Ok(Plan::Repeat(entry.clone())),
            None => matching::likeliest(store, name, rows, &log)?,
        },
    };
    Ok(earlier.map_or(Plan::Document, |earlier| {
        let document = earlier.document.uid;
        Plan::Revise(
            Edition { document, content, number: last_edition(document).map_or(0, |last| last.edition) + 1 },
            earlier,
        )
    }))
}

/// Writes one file, under one action.
struct Writer<'a> {
    request: &'a Import,
    editor: Option<&'a Person>,
    source: &'a Profile,
    job: &'a Job<'a>,
    report: ImportReport,
    total: usize,
}

impl Writer<'_> {
    fn count(&mut self, outcome: Imported) -> halma_store::Result<()> {
        let ImportReport { added, updated, repeated, .. } = &mut self.report;
        let done = *added + *updated + *repeated;
        *match outcome {
            Imported::Added => added,
            Imported::Updated => updated,
            Imported::Repeated => repeated,
        } += 1;
        if done % 256 == 0 { Ok(self.job.advance(done as usize, self.total)?) } else { Ok(()) }
    }

    fn write(mut self, change: &mut Change, reading: Reading) -> halma_store::Result<ImportReport> {
        let Reading { terms, spellings, rows, returned, original, .. } = reading;
        let mut entry = Entry { action: random_id(), file: self.report.file.clone(), ..Entry::default() };
        let segments = if rows.is_empty() { None } else { self.write_rows(change, rows, &mut entry)? };
        change.under(entry.action, |change| {
            terms.into_iter().try_for_each(|term| self.join(change, &folded(&term.source), term))?;
            spellings.into_iter().try_for_each(|spelling| self.join(change, &folded(&spelling.preferred), spelling))?;
            match self.editor.filter(|_| !returned.is_empty()) {
                Some(editor) => {
                    change.introduce(editor)?;
                    change.on_behalf_of(editor.id, |change| self.take_back(change, returned))?;
                }
                None => self.take_back(change, returned)?,
            }
            if let Some(((bytes, segments), document)) = original.zip(segments).zip(entry.document) {
                entry.is_kept = Original::new(&bytes, self.source, segments).keep(change, document, &entry.file)?;
            }
            (entry.added, entry.updated, self.report.document) =
                (self.report.added, self.report.updated, entry.document);
            if entry.added + entry.updated > 0 || entry.is_kept || entry.edition > 0 {
                self.report.action = Some(entry.action);
                entry.add(change)?;
            }
            Ok(())
        })?;
        Ok(self.report)
    }

    /// Returns the segment of each row, where that is known.
    fn write_rows(
        &mut self,
        change: &mut Change,
        rows: Vec<NewRow>,
        entry: &mut Entry,
    ) -> halma_store::Result<Option<Vec<Id>>> {
        change.settle()?;
        let (content, count) = (NewRow::document_uid(&rows), rows.len());
        entry.content = content;
        match plan(change, &entry.file, &rows, content, self.request.revises)? {
            Plan::Document => {
                let Import { origin, licence, credit, .. } = self.request.clone();
                let document = Document { uid: content, name: entry.file.clone(), origin, licence, credit };
                (entry.action, entry.document) = (content, Some(content));
                change.import(&document, rows, |outcome| self.count(outcome))?;
                Ok(Some((0..count).map(|index| NewRow::segment_uid(content, index)).collect()))
            }
            Plan::Repeat(earlier) => {
                entry.document = earlier.document;
                self.report.repeated += count as u32;
                Ok(None)
            }
            Plan::Revise(edition, earlier) => {
                (entry.action, entry.document, entry.edition) =
                    (edition.action(), Some(edition.document), edition.number);
                change.revise(edition, rows, &earlier.matches, |outcome| self.count(outcome))?;
                self.report.notes.push(Message::new("import-revises").with("document", earlier.document.name));
                self.report.notes.extend(
                    (earlier.dropped > 0).then(|| Message::new("import-dropped").with("rows", earlier.dropped)),
                );
                let segment = |(index, matched): (usize, Option<Id>)| {
                    matched.unwrap_or_else(|| NewRow::segment_uid(entry.action, index))
                };
                Ok(Some(earlier.matches.into_iter().enumerate().map(segment).collect()))
            }
        }
    }

    fn take_back(&mut self, change: &mut Change, returned: Vec<Returned>) -> halma_store::Result<()> {
        for Returned { uid, exported, row } in returned {
            let revisions: Vec<Id> = exported.revision.split_whitespace().filter_map(|id| id.parse().ok()).collect();
            let draft = change.row(uid)?.draft.filter(|draft| draft.text == exported.draft);
            self.count(change.import_returned(uid, &row, &revisions, draft.as_ref())?)?;
        }
        Ok(())
    }

    /// Adds to what the project has under the key, and takes nothing away.
    fn join<T: Topic>(&mut self, change: &mut Change, key: &str, new: T) -> halma_store::Result<()> {
        let known = change.record::<T>(None, key)?;
        let is_known = known.is_some();
        let joined = known.into_iter().chain([new]).reduce(Topic::combine);
        self.count(match change.put(None, key, joined.as_ref())? {
            false => Imported::Repeated,
            true if is_known => Imported::Updated,
            true => Imported::Added,
        })
    }
}

impl Handle<Import> for Workbench {
    fn handle(&self, request: Import) -> Result<Vec<ImportReport>> {
        let session = self.session()?;
        let (job, languages) = (self.shared.job(Message::new("job-importing")), session.languages());
        let editor =
            request.edited_by.clone().map(|name| session.people()?.identify(&SignIn::Named(name))).transpose()?;
        let read = |input: inputs::Input| job.advance(0, 0).and_then(|()| session.read_input(&input, &request));
        let readings = inputs::of(&request, &languages)?.into_iter().map(read).collect::<Result<Vec<_>>>()?;
        let reports: Vec<ImportReport> = session.change(|change| {
            change.keep_working_copies()?;
            let write = |mut reading: Reading| {
                let (report, total) = (std::mem::take(&mut reading.report), reading.count());
                Writer { request: &request, editor: editor.as_ref(), source: &languages[0], job: &job, report, total }
                    .write(change, reading)
            };
            readings.into_iter().map(write).collect()
        })?;
        session.push_step(Step {
            name: "step-import",
            actions: reports.iter().filter_map(|report| report.action).collect(),
        });
        session.everything_changed().map(|()| reports)
    }
}
