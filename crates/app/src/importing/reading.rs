//! A file, read and sorted, before anything is written.

use std::path::Path;

use halma_api::{Id, Import, ImportAs, ImportReport, Message, Status};
use halma_formats::{Contents, Exported, Format, Row};
use halma_store::NewRow;
use halma_text::{Layout, Profile, Spelling, Term, is_legacy_font};

use super::inputs::Input;
use crate::Result;
use crate::files::{self, InFile};
use crate::session::Session;

#[derive(Default)]
pub struct Reading {
    pub report: ImportReport,
    pub terms: Vec<Term>,
    pub spellings: Vec<Spelling>,
    pub rows: Vec<NewRow>,
    pub returned: Vec<Returned>,
    /// The file itself, if it can be given back translated.
    pub original: Option<Vec<u8>>,
}

/// A row of a file that this project exported.
pub struct Returned {
    pub uid: Id,
    pub exported: Exported,
    pub row: NewRow,
}

impl Reading {
    pub fn count(&self) -> usize {
        self.terms.len() + self.spellings.len() + self.rows.len() + self.returned.len()
    }

    fn take<T>(&mut self, Contents { items, skipped, notes, sheet }: Contents<T>) -> Vec<T> {
        (self.report.skipped, self.report.notes) = (skipped, notes);
        self.report.file.extend(sheet.map(|sheet| format!(" [{sheet}]")));
        items
    }
}

pub fn load(path: &Path) -> Result<(Format, Vec<u8>)> {
    let size = std::fs::metadata(path).in_file(path)?.len();
    let format =
        Format::of(&files::name_of(path)).and_then(|format| format.check_size(size).map(|()| format)).in_file(path)?;
    Ok((format, std::fs::read(path).in_file(path)?))
}

pub fn layout_of(request: &Import, index: usize) -> Layout {
    request.layouts.get(index).cloned().unwrap_or_default()
}

fn read_aligned(request: &Import, indices: &[Option<usize>]) -> Result<Contents<Row>> {
    let paths: Vec<_> = indices.iter().map(|index| index.map(|index| &request.paths[index])).collect();
    let names: Vec<_> = paths.iter().map(|path| path.map(|path| files::name_of(path)).unwrap_or_default()).collect();
    let lines =
        |path: &Path| halma_formats::read_lines(&files::read(path, halma_formats::limits::FILE_BYTES)?).in_file(path);
    let files =
        paths.iter().zip(&names).map(|(path, name)| path.map(|path| Ok((name.as_str(), lines(path)?))).transpose());
    let first = paths.iter().flatten().next().expect("a group has a file");
    let mut contents = halma_formats::side_by_side(files.collect::<Result<_>>()?).in_file(first)?;
    let others: Vec<_> = names.iter().skip(1).filter(|name| !name.is_empty()).map(String::as_str).collect();
    contents
        .notes
        .extend((!others.is_empty()).then(|| Message::new("import-aligned").with("files", others.join(", "))));
    Ok(contents)
}

impl Session {
    pub(super) fn read_input(&self, input: &Input, request: &Import) -> Result<Reading> {
        let (path, layout, languages) =
            (&request.paths[input.first()], layout_of(request, input.first()), self.languages());
        let mut reading = Reading::default();
        reading.report.file = files::name_of(path);
        let (contents, original) = match input {
            Input::Aligned(indices) => (read_aligned(request, indices)?, None),
            Input::File(_) => {
                let (format, bytes) = load(path)?;
                match request.import_as.or(format.is_glossary().then_some(ImportAs::Glossary)) {
                    Some(ImportAs::Glossary) => {
                        reading.terms = reading
                            .take(halma_formats::read_glossary(format, &bytes, &languages, &layout).in_file(path)?);
                        return Ok(reading);
                    }
                    Some(ImportAs::Lexicon) => {
                        reading.spellings = reading
                            .take(halma_formats::read_lexicon(format, &bytes, &languages[1], &layout).in_file(path)?);
                        return Ok(reading);
                    }
                    _ => (
                        halma_formats::read(format, &bytes, &languages, &layout).in_file(path)?,
                        format.is_document().then_some(bytes),
                    ),
                }
            }
        };
        let rows = reading.take(contents);
        let count = rows.len();
        self.read(|store| {
            store.reading(|| {
                rows.into_iter().try_for_each(|row| sort_row(store, row, request, &languages, &mut reading))
            })
        })?;
        reading.original = original.filter(|_| reading.rows.len() == count);
        Ok(reading)
    }
}

fn sort_row(
    store: &halma_store::Store,
    row: Row,
    request: &Import,
    languages: &[Profile],
    reading: &mut Reading,
) -> halma_store::Result<()> {
    let Row { line, id, domain, texts, status, extra, exported } = row;
    let is_legacy =
        |(text, language): (&Option<String>, _)| text.as_deref().is_some_and(|text| is_legacy_font(text, language));
    reading.report.legacy_rows += u32::from(texts.iter().zip(languages).any(is_legacy));
    let uid = exported.as_ref().and_then(|exported| exported.uid.parse().ok());
    let known = uid.map(|uid| store.has_segment(uid)).transpose()?.unwrap_or(false);
    // Another project's export says itself which of its rows were confirmed. Ours says only what they were when it left.
    let status = status.or(exported.as_ref().filter(|_| !known).and_then(|exported| Status::named(&exported.status)));
    let confirmed = match request.import_as {
        Some(kind) => kind == ImportAs::Pairs,
        None => !matches!(status, Some(Status::Editing | Status::Rejected)),
    };
    let (domain, reviewed) = (domain.or_else(|| request.domain.clone()), status == Some(Status::Reviewed));
    let row = NewRow { file_id: id, domain, extra, texts, confirmed, reviewed };
    match uid.zip(exported).filter(|_| known) {
        Some((uid, exported)) => reading.returned.push(Returned { uid, exported, row }),
        None if row.texts[0].is_some() => reading.rows.push(row),
        None => {
            reading.report.skipped += 1;
            reading
                .report
                .notes
                .extend((reading.report.skipped <= 100).then(|| Message::new("skipped-no-source").with("line", line)));
        }
    }
    Ok(())
}
