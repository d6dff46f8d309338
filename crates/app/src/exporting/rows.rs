//! The rows as a new file, which can go to someone without Halma and come back.

use std::sync::mpsc::sync_channel;

use halma_api::{Export, ExportReport, Id, Message, Row};
use halma_formats::{Exported, Format, Heading};
use halma_store::{Error, Store};

use super::Noted;
use crate::jobs::Job;
use crate::session::{PAGE, Session};
use crate::{Result, files};

fn file_row(store: &Store, heading: &Heading, line: usize, mut row: Row) -> halma_store::Result<halma_formats::Row> {
    let revisions: Vec<_> = store.exported_revisions(&row)?.iter().map(ToString::to_string).collect();
    let others: Vec<_> = store.identity.others.iter().map(|code| row.others.remove(code)).collect();
    Ok(halma_formats::Row {
        line,
        extra: if heading.extra_columns.is_empty() { Vec::new() } else { store.segment(row.uid)?.extra },
        exported: Some(Exported {
            uid: row.uid.to_string(),
            revision: revisions.join(" "),
            status: row.status.name().to_owned(),
            draft: row.draft.map(|draft| draft.text).unwrap_or_default(),
        }),
        texts: [Some(row.source), row.target].into_iter().chain(others).collect(),
        status: Some(row.status),
        id: row.id,
        domain: row.domain,
    })
}

impl Session {
    /// Each row's `line` is its place among `uids`, counted from `first`.
    fn file_rows(&self, heading: &Heading, uids: &[Id], first: usize) -> Result<Vec<halma_formats::Row>> {
        self.read(|store| {
            store.reading(|| {
                store
                    .rows(uids)?
                    .into_iter()
                    .zip(first..)
                    .map(|(row, line)| file_row(store, heading, line, row))
                    .collect()
            })
        })
    }

    pub(super) fn export_rows(&self, request: &Export, format: Format, job: &Job) -> Result<ExportReport> {
        let uids = self.passing(&request.filter)?;
        let heading = Heading {
            name: self.identity.name.clone(),
            languages: self.identity.languages().map(str::to_owned).collect(),
            extra_columns: self.read(Store::extra_columns)?,
            xliff_2: request.xliff_2,
        };
        let (mut untranslated, mut held_back, mut stopped) = (0, 0, None);
        let (sender, pages) = sync_channel(2);
        let read = || {
            let sender = sender;
            let mut pages = uids.chunks(PAGE).zip((0..).step_by(PAGE));
            pages.try_for_each(|(page, done)| {
                sender.send(job.advance(done, uids.len()).and_then(|()| self.file_rows(&heading, page, done))).ok()
            })
        };
        let rows = pages.into_iter().flat_map(|page| match page {
            Ok(rows) => rows.into_iter().map(Ok).collect(),
            Err(cause) => vec![Err(stopped.insert(cause).clone())],
        });
        let rows = rows.inspect(|row| match row {
            Ok(row) if row.texts[1].is_none() => untranslated += 1,
            Ok(row) => {
                held_back += u32::from(format == Format::Tmx && !row.status.is_some_and(|status| status.is_done()))
            }
            Err(_) => {}
        });
        // Reading the project and writing the file take about as long as each other.
        let written = std::thread::scope(|scope| {
            scope.spawn(read);
            files::write(&request.path, |out| halma_formats::write(format, out, &heading, rows).map_err(Error::File))
        });
        // A cancel, or a fault in the project, is not the fault of the file being written.
        let lines = stopped.map_or(written, Err)?;

        let mut flawed = Noted::default();
        for line in lines {
            let label = self.row(uids[line])?.label();
            flawed.add(|| label);
        }
        let held_back = (held_back > 0).then(|| Message::new("export-held-back").with("count", held_back));
        let notes = [held_back, flawed.note("export-characters")].into_iter().flatten().collect();
        Ok(ExportReport { rows: uids.len() as u32, untranslated, notes })
    }

    /// One language, a row on each line.
    pub(super) fn export_lines(&self, request: &Export, language: usize, job: &Job) -> Result<ExportReport> {
        let (uids, mut untranslated) = (self.passing(&request.filter)?, 0);
        files::write(&request.path, |out| {
            let mut text = String::new();
            self.each_page(&uids, job, |rows| {
                for mut row in rows {
                    let cell = match language {
                        0 => Some(row.source),
                        1 => row.target,
                        other => row.others.remove(&self.identity.others[other - 2]),
                    };
                    untranslated += u32::from(cell.is_none());
                    text.extend([cell.unwrap_or_default().replace(['\r', '\n'], " ").as_str(), "\n"]);
                }
                Ok(())
            })?;
            Ok(out.write_all(text.as_bytes())?)
        })?;
        Ok(ExportReport { rows: uids.len() as u32, untranslated, notes: Vec::new() })
    }
}
