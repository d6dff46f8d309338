//! Files out: the rows as a new file, an imported document with its translations, or the team's word lists.

mod document;
mod rows;

use std::path::Path;

use halma_api::{Export, ExportContent, ExportReport, Handle, Message};
use halma_formats::{Format, language_in_name};
use halma_store::{Error, Store};
use halma_text::{Spelling, Term};

use crate::files::{self, InFile};
use crate::session::Session;
use crate::{Result, Workbench};

const ROWS_NAMED: usize = 50;

/// Rows that have something in common, for the report.
#[derive(Default)]
struct Noted {
    count: u32,
    labels: Vec<String>,
}

impl Noted {
    fn add(&mut self, label: impl FnOnce() -> String) {
        self.count += 1;
        self.labels.extend((self.labels.len() < ROWS_NAMED).then(label));
    }

    fn note(&self, id: &str) -> Option<Message> {
        let more = if self.count as usize > self.labels.len() { ", …" } else { "" };
        (self.count > 0).then(|| Message::new(id).with("count", self.count).with("rows", self.labels.join(", ") + more))
    }
}

impl Session {
    fn export_words(&self, path: &Path, content: ExportContent) -> Result<ExportReport> {
        let format = Format::of(&files::name_of(path)).in_file(path)?;
        let count = if content == ExportContent::Glossary {
            let (terms, codes) = (self.read(Store::values::<Term>)?, [&*self.identity.source, &self.identity.target]);
            files::write(path, |out| halma_formats::write_glossary(format, out, codes, &terms).map_err(Error::File))?;
            terms.len()
        } else {
            let spellings = self.read(Store::values::<Spelling>)?;
            files::write(path, |out| halma_formats::write_lexicon(format, out, &spellings).map_err(Error::File))?;
            spellings.len()
        };
        Ok(ExportReport { rows: count as u32, ..ExportReport::default() })
    }
}

impl Handle<Export> for Workbench {
    fn handle(&self, request: Export) -> Result<ExportReport> {
        let (session, path) = (self.session()?, &request.path);
        self.refuse_to_replace_project(path)?;
        session.keep_working_copies()?;
        if request.content != ExportContent::Rows {
            return session.export_words(path, request.content);
        }
        let (job, name) = (self.shared.job(Message::new("job-exporting")), files::name_of(path));
        let language = language_in_name(&name, &session.languages()).map(|(language, _)| language);
        let format = match (Format::of(&name), language) {
            (Err(_), Some(language)) => return session.export_lines(&request, language, &job),
            (format, _) => format.in_file(path)?,
        };
        match session.original_for(&request, format)? {
            Some(original) => session.export_document(path, format, original, &job),
            None if format == Format::Text => session.export_lines(&request, language.unwrap_or(1), &job),
            None if format == Format::Docx => Err(Message::new("export-no-original")).in_file(path),
            None => session.export_rows(&request, format, &job),
        }
    }
}
