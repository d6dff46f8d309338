//! What an import would do, for a person to look at first.

use halma_api::{FilePreview, Handle, Import, ImportAs, Message, PreviewImport};
use halma_store::NewRow;

use super::inputs::{self, Input};
use super::reading::{Reading, layout_of, load};
use super::{Plan, plan};
use crate::session::Session;
use crate::{Result, Workbench, files};

const SAMPLE_ROWS: usize = 4;

fn sample(reading: &Reading) -> Vec<[String; 2]> {
    let rows = reading.rows.iter().chain(reading.returned.iter().map(|returned| &returned.row));
    let rows = rows.map(|row| [0, 1].map(|language| row.texts[language].clone().unwrap_or_default()));
    let terms = reading.terms.iter().map(|term| [term.source.clone(), term.preferred.join("; ")]);
    let spellings = reading.spellings.iter().map(|spelling| [spelling.preferred.clone(), spelling.variants.join("; ")]);
    rows.chain(terms).chain(spellings).take(SAMPLE_ROWS).collect()
}

impl Session {
    fn preview(&self, input: &Input, request: &Import) -> Result<FilePreview> {
        let (index, path) = (input.first(), &request.paths[input.first()]);
        let mut preview = FilePreview { index, file: files::name_of(path), ..FilePreview::default() };
        let languages = self.languages();
        if let (Input::File(_), false) = (input, request.import_as == Some(ImportAs::Lexicon)) {
            let languages = if request.import_as == Some(ImportAs::Glossary) { &languages[..2] } else { &languages };
            // Whatever stops this stops the reading too, which says why.
            let table = load(path).and_then(|(format, bytes)| {
                halma_formats::preview(format, &bytes, languages, &layout_of(request, index))
            });
            preview.table = table.ok().flatten();
        }
        let reading = match self.read_input(input, request) {
            Ok(reading) => reading,
            Err(problem) => return Ok(FilePreview { problem: Some(problem), ..preview }),
        };
        if !reading.rows.is_empty() {
            let content = NewRow::document_uid(&reading.rows);
            if let Plan::Revise(_, earlier) =
                self.read(|store| plan(store, &reading.report.file, &reading.rows, content, request.revises))?
            {
                preview.revises = Some(earlier.document.name);
            }
        }
        Ok(FilePreview {
            count: reading.count() as u32,
            sample: sample(&reading),
            is_returned: !reading.returned.is_empty(),
            ..preview
        })
    }
}

impl Handle<PreviewImport> for Workbench {
    fn handle(&self, PreviewImport(request): PreviewImport) -> Result<Vec<FilePreview>> {
        let session = self.session()?;
        let job = self.shared.job(Message::new("job-reading"));
        let inputs = inputs::of(&request, &session.languages())?;
        let preview = |(done, input)| job.advance(done, inputs.len()).and_then(|()| session.preview(input, &request));
        inputs.iter().enumerate().map(preview).collect()
    }
}
