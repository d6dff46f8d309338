//! Rows from files. Their ids derive from the file's content, so that two laptops importing it agree.

mod converting;
mod returning;
mod revising;

use halma_text::corpus::{Document, Id, Kind, Status};
use halma_text::key;

use crate::derive::RUN;
use crate::ids::Digest;
use crate::{Change, Detail, Result, Revision, Segment, Store};
pub use revising::{Edition, FileRow};

#[derive(Default)]
pub struct NewRow {
    pub file_id: Option<String>,
    pub domain: Option<String>,
    pub extra: Vec<(String, String)>,
    /// One for each of the project's languages, the source first.
    pub texts: Vec<Option<String>>,
    /// Whether its target counts as a person's confirmed work.
    pub confirmed: bool,
    /// Whether, confirmed, it has also been reviewed.
    pub reviewed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Imported {
    Added,
    Updated,
    Repeated,
}

impl NewRow {
    /// The uid of the document that has these rows, however its file was named or encoded.
    pub fn document_uid(rows: &[Self]) -> Id {
        let with_row = |digest: Digest, row: &Self| {
            let texts = row.texts.iter().map(Option::as_deref);
            texts.fold(digest.optional(row.file_id.as_deref()), Digest::optional)
        };
        rows.iter().fold(Digest::new("document"), with_row).id()
    }

    /// The uid of the segment that a file's row becomes, when it is imported under this action.
    pub fn segment_uid(action: Id, index: usize) -> Id {
        Digest::new("segment").number(action.0).number(index as i64).id()
    }

    fn status_of(&self, column: usize) -> Status {
        match column {
            1 if !self.confirmed => Status::Editing,
            1 if self.reviewed => Status::Reviewed,
            _ => Status::Confirmed,
        }
    }
}

fn reads_as(revision: &Revision, text: &str) -> bool {
    revision.text() == text || key(revision.text().trim()) == key(text.trim())
}

impl Store {
    /// For each document, how many rows it has listed and how many of those are done.
    pub fn document_counts(&self) -> Result<Vec<(Id, u32, u32)>> {
        let sql = "SELECT document, count(*), sum(status IN ('confirmed', 'reviewed')) FROM rows JOIN segments ON id = segment
                   WHERE +listed GROUP BY document";
        self.all(sql, [], |row| Ok((Id(row.get(0)?), row.get(1)?, row.get(2)?)))
    }

    pub fn domains(&self) -> Result<Vec<String>> {
        // Hops from one value to the next in the index, where DISTINCT would read it all.
        let sql = "WITH RECURSIVE found (domain) AS (
                       SELECT min(domain) FROM segments WHERE domain NOT NULL
                       UNION ALL
                       SELECT (SELECT min(domain) FROM segments WHERE domain > found.domain) FROM found WHERE domain NOT NULL
                   ) SELECT domain FROM found WHERE domain NOT NULL";
        self.all(sql, [], |row| row.get(0))
    }
}

impl Change<'_> {
    /// Adds a document's rows after the last row, under the document's uid as their action. `each` hears of every row
    /// and may stop the import by failing.
    pub fn import(
        &mut self,
        document: &Document,
        rows: Vec<NewRow>,
        mut each: impl FnMut(Imported) -> Result<()>,
    ) -> Result<()> {
        let first_number = self.next_number()?;
        let revived = !self.set_retracted(document.uid, false)?.is_empty();
        self.under(document.uid, |change| {
            if change.record::<Document>(None, &document.uid.to_string())?.is_none() {
                change.put(None, &document.uid.to_string(), Some(document))?;
            }
            for (index, row) in (0_u32..).zip(rows) {
                let place = [first_number, document.uid.0 as u32, index].map(u32::to_be_bytes).concat();
                let uid = NewRow::segment_uid(document.uid, index as usize);
                let segment =
                    Segment { uid, document: document.uid, number: first_number + index, place, ..Segment::default() };
                each(change.add_row(segment, row, revived)?)?;
                if change.touched.len() >= RUN && !revived {
                    change.settle()?;
                }
            }
            Ok(())
        })
    }

    fn next_number(&mut self) -> Result<u32> {
        self.settle()?;
        let last = self.first("SELECT max(number) FROM rows WHERE listed", [], |row| row.get::<_, Option<u32>>(0))?;
        Ok(last.flatten().unwrap_or(0) + 1)
    }

    /// `segment` says where it goes. `revived`: this very import was made before, and undone.
    fn add_row(&mut self, segment: Segment, mut row: NewRow, revived: bool) -> Result<Imported> {
        let (file_id, domain, extra) = (row.file_id.take(), row.domain.take(), std::mem::take(&mut row.extra));
        let segment = Segment { file_id, domain, extra, ..segment };
        let known = self.find_scope(segment.uid)?;
        let scope = known.map_or_else(|| self.insert_segment(&segment), Ok)?;
        if known.is_none() && !revived {
            self.fresh.insert(scope.id, Vec::new());
        }
        let comes_back = revived && !self.is_listed(segment.uid)?;
        if comes_back {
            // Another import may have taken its old number.
            let sql = "UPDATE segments SET number = ?, place = ?, domain = ? WHERE id = ?";
            self.execute(sql, (segment.number, &segment.place, &segment.domain, scope.id))?;
        }

        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        let (mut source, mut changed) = (None, false);
        for (column, (language, text)) in languages.iter().zip(&row.texts).enumerate() {
            let Some(text) = text else { continue };
            let status = row.status_of(column);
            // A row that someone has worked on since must not meet its own beginning as a rival.
            if known.is_some() && column == 1 && self.has_moved_on(segment.uid, language, status)? {
                continue;
            }
            let detail = Detail { source, ..Detail::new(Kind::Import, status) };
            let (uid, added) =
                self.append(scope, Revision::of_text(language, text, detail, Vec::new(), self.action))?;
            source = source.or(Some(uid));
            changed |= added;
        }
        Ok(match known {
            Some(_) if !comes_back && changed => Imported::Updated,
            Some(_) if !comes_back => Imported::Repeated,
            _ => Imported::Added,
        })
    }

    fn has_moved_on(&self, segment: Id, language: &str, status: Status) -> Result<bool> {
        let history = self.history(segment)?;
        Ok(history.heads(language).iter().any(|head| head.detail.kind != Kind::Import || head.detail.status >= status))
    }
}

#[cfg(test)]
mod tests {
    use halma_text::corpus::{Filter, Flag};

    use super::*;
    use crate::Stage;
    use crate::testing::{ASHA, Sandbox};

    #[test]
    fn independent_imports_agree_and_a_repeat_adds_nothing() {
        let sources = ["एक", "दो", "एक"];
        let (mut project, other) = (Sandbox::with_sources(&sources), Sandbox::with_sources(&sources));
        assert_eq!(project.all_rows(), other.all_rows());
        assert_eq!(project.import(&sources).1, [Imported::Repeated; 3]);
        assert_eq!(project.counts().unwrap().total(), 3);
    }

    #[test]
    fn undoing_an_import_keeps_a_persons_work_flagged() {
        let mut project = Sandbox::with_sources(&[]);
        let (document, _) = project.import(&["एक", "दो"]);
        project.save(ASHA, 1, "मेरा", Stage::Confirmed);
        project.by(ASHA, |change| change.set_retracted(document, true));
        let left: Vec<_> = project.all_rows().into_iter().map(|row| (row.target, row.flag)).collect();
        assert_eq!(left, [(Some("मेरा".into()), Some(Flag::Withdrawn))]);

        project.import(&["तीन"]);
        assert_eq!(project.import(&["एक", "दो"]).1, [Imported::Repeated, Imported::Added]);
        let labels: Vec<_> = project.all_rows().iter().map(|row| format!("{} {}", row.number, row.source)).collect();
        assert_eq!(labels, ["1 एक", "2 तीन", "4 दो"]);
        assert_eq!(project.list(&Filter { flagged: true, ..Filter::default() }).unwrap(), []);
    }
}
