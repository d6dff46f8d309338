//! An imported text, Word or XLIFF file, given back with its translations. A draft is never one.

use std::path::Path;

use halma_api::{Export, ExportReport, Filter, Flag, Id, Message, Row, Status};
use halma_formats::{Flaw, Format, Translation};
use halma_text::folded;
use rustc_hash::FxHashMap;

use super::Noted;
use crate::Result;
use crate::files::{self, InFile};
use crate::importing::log::{self, Original};
use crate::jobs::Job;
use crate::session::Session;

/// Rows that stand for the same sentences of the file. Splitting and joining make that more than one of each.
#[derive(Default)]
struct Passage {
    /// Places in the file.
    sentences: Vec<usize>,
    /// Each with the first sentence that it came from.
    rows: Vec<(usize, Row)>,
}

impl Passage {
    /// An untranslated part of a sentence stays in the source language.
    fn fill(&self, translations: &mut [Option<Translation>]) {
        if self.rows.iter().all(|(_, row)| translation_of(row).is_none()) {
            return;
        }
        let status_of = |row: &Row| if translation_of(row).is_some() { row.status } else { Status::Editing };
        let status = self.rows.iter().map(|(_, row)| status_of(row)).min_by_key(|&status| (status.is_done(), status));
        for &sentence in &self.sentences {
            let parts = self.rows.iter().filter(|(first, _)| *first == sentence);
            let text = parts.map(|(_, row)| translation_of(row).unwrap_or(&row.source)).collect::<Vec<_>>().join(" ");
            translations[sentence] = status.map(|status| Translation { text, status });
        }
    }
}

fn translation_of(row: &Row) -> Option<&str> {
    row.target.as_deref().filter(|target| !target.trim().is_empty())
}

impl Session {
    /// The file of this format that the export is of: the one of the same name, or else the latest of the one document.
    pub(super) fn original_for(&self, request: &Export, format: Format) -> Result<Option<(Id, Original)>> {
        let document = request.filter.document;
        if request.fresh || request.filter != (Filter { document, ..Filter::default() }) {
            return Ok(None);
        }
        let mut kept = self.read(log::entries)?;
        kept.retain(|entry| {
            entry.is_kept
                && Format::of(&entry.file) == Ok(format)
                && document.is_none_or(|uid| entry.document == Some(uid))
        });
        let name = folded(&files::name_of(&request.path));
        if kept.iter().any(|entry| folded(&entry.file) == name) {
            kept.retain(|entry| folded(&entry.file) == name);
        }
        let Some(latest) = kept.last() else { return Ok(None) };
        if kept.iter().any(|entry| entry.document != latest.document) {
            let names: Vec<_> = kept.iter().take(20).map(|entry| entry.file.as_str()).collect();
            return Err(Message::new("export-which-document").with("documents", names.join(", ")))
                .in_file(&request.path);
        }
        Ok(latest.document.zip(self.read(|store| Original::of(store, latest))?))
    }

    fn passages(&self, document: Id, segments: &[Id], job: &Job) -> Result<Vec<Passage>> {
        let places: FxHashMap<Id, usize> = segments.iter().copied().zip(0..).collect();
        let mut passages: Vec<Passage> = Vec::new();
        self.each_page(&self.passing(&Filter { document: Some(document), ..Filter::default() })?, job, |rows| {
            let is_second_translation = |row: &Row| row.part.contains(char::is_alphabetic);
            for row in rows.into_iter().filter(|row| row.flag != Some(Flag::Reshaped) && !is_second_translation(row)) {
                let lineage = if places.contains_key(&row.uid) {
                    vec![row.uid]
                } else {
                    self.read(|store| store.lineage(row.uid))?
                };
                let sentences: Vec<usize> = lineage.iter().filter_map(|uid| places.get(uid).copied()).collect();
                // A row of an earlier edition.
                let Some(&first) = sentences.iter().min() else { continue };
                let continued =
                    passages.pop_if(|last| last.sentences.iter().any(|sentence| sentences.contains(sentence)));
                let mut passage = continued.unwrap_or_default();
                passage.sentences.extend(sentences);
                passage.rows.push((first, row));
                passages.push(passage);
            }
            Ok(())
        })?;
        Ok(passages)
    }

    pub(super) fn export_document(
        &self,
        path: &Path,
        format: Format,
        (document, original): (Id, Original),
        job: &Job,
    ) -> Result<ExportReport> {
        let passages = self.passages(document, &original.segments, job)?;
        let mut translations = vec![None; original.segments.len()];
        passages.iter().for_each(|passage| passage.fill(&mut translations));
        let mut languages = self.languages().to_vec();
        languages[0] = original.source.clone();
        let translated =
            halma_formats::translate(format, &original.bytes()?, &languages, &translations).in_file(path)?;
        job.advance(0, 0)?;
        files::write(path, |out| Ok(out.write_all(&translated.bytes)?))?;

        let mut noted: [Noted; 4] = Default::default();
        let rows = || passages.iter().flat_map(|passage| &passage.rows);
        for (sentence, row) in rows() {
            let flaws = &translated.flaws[translated.flaws.partition_point(|flaw| flaw.0 < *sentence)..];
            let has = |wanted| flaws.iter().take_while(|flaw| flaw.0 == *sentence).any(|flaw| flaw.1 == wanted);
            let is_translated = translation_of(row).is_some();
            let kinds =
                [!is_translated, is_translated && !row.status.is_done(), has(Flaw::Tags), has(Flaw::Characters)];
            noted
                .iter_mut()
                .zip(kinds)
                .filter(|(_, applies)| *applies)
                .for_each(|(noted, _)| noted.add(|| row.label()));
        }
        let ids = ["export-untranslated", "export-unconfirmed", "export-tags", "export-characters"];
        let notes = noted.iter().zip(ids).filter_map(|(noted, id)| noted.note(id)).collect();
        Ok(ExportReport { rows: rows().count() as u32, untranslated: noted[0].count, notes })
    }
}
