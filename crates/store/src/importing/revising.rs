//! A later edition of a file that was imported before. Its changes are revisions like any other, so they merge.

use halma_text::corpus::{Id, Kind};

use super::reads_as;
use crate::ancestry::{newest, uids};
use crate::revision::TEXT;
use crate::{Change, Detail, Digest, Imported, NewRow, Result, Revision, Segment, Store, source_key};

/// The length of the place that a first import gives.
const PLACE_BYTES: usize = 12;
/// A row's parts and its second translations extend its place by a lower byte than this.
const AFTER_ITS_OWN: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Edition {
    pub document: Id,
    /// [`NewRow::document_uid`] of its rows.
    pub content: Id,
    /// From 1. The first import is edition 0.
    pub number: u32,
}

impl Edition {
    /// The same on every laptop that imports the same editions.
    pub fn action(self) -> Id {
        Digest::new("edition").number(self.document.0).number(self.content.0).number(self.number.into()).id()
    }

    /// Just after `neighbour`, and so before what earlier editions put there.
    fn place_after(self, neighbour: &[u8], index: usize) -> Vec<u8> {
        let order = [u32::MAX - self.number, self.action().0 as u32, index as u32].map(u32::to_be_bytes).concat();
        [neighbour, &[AFTER_ITS_OWN], &order].concat()
    }
}

/// A row as its file last had it, whatever people have made of it since.
pub struct FileRow {
    pub uid: Id,
    pub file_id: Option<String>,
    pub source: String,
}

impl Store {
    /// In order.
    pub fn file_rows(&self, document: Id) -> Result<Vec<FileRow>> {
        let sql = format!(
            "SELECT segments.uid, file_id, body, max(revisions.id) FROM segments CROSS JOIN revisions ON segment = segments.id
             WHERE document = ? AND length(made_from) = 0 AND topic = '{TEXT}' AND key = ? AND detail ->> 'kind' = '{}' AND {}
             GROUP BY segments.id ORDER BY place",
            Kind::Import.name(),
            Revision::IS_ACTIVE,
        );
        self.all(&sql, (document.0, &self.identity.source), |row| {
            Ok(FileRow { uid: Id(row.get(0)?), file_id: row.get(1)?, source: row.get(2)? })
        })
    }

    /// Some of the documents that have a row with this source.
    pub fn documents_with(&self, source: &str) -> Result<Vec<Id>> {
        let sql = "SELECT DISTINCT document FROM (SELECT segment FROM rows WHERE listed AND source_key = ? LIMIT 20)
                   JOIN segments ON id = segment";
        self.ids(sql, [source_key(source).0])
    }
}

impl Change<'_> {
    /// `matches` has, for each row, the segment that it is a new wording of. A row without one is added after the row
    /// before it. `each` is as for [`Self::import`].
    pub fn revise(
        &mut self,
        edition: Edition,
        rows: Vec<NewRow>,
        matches: &[Option<Id>],
        mut each: impl FnMut(Imported) -> Result<()>,
    ) -> Result<()> {
        let (action, document, mut number) = (edition.action(), edition.document, self.next_number()?);
        let revived = self.first("SELECT 1 FROM retracted WHERE action = ?", [action.0], |_| Ok(()))?.is_some();
        let first = self.first("SELECT min(place) FROM segments WHERE document = ?", [document.0], |row| row.get(0))?;
        let mut neighbour = place_before(first.flatten().unwrap_or_default());
        self.under(action, |change| {
            for (index, (row, matched)) in rows.into_iter().zip(matches).enumerate() {
                if let Some(uid) = *matched {
                    neighbour = change.segment(uid)?.place;
                    each(change.update_row(uid, &row)?)?;
                    continue;
                }
                let (uid, place) = (NewRow::segment_uid(action, index), edition.place_after(&neighbour, index));
                each(change.add_row(Segment { uid, document, number, place, ..Segment::default() }, row, revived)?)?;
                number += 1;
            }
            Ok(())
        })?;
        // Last, so that the rows were compared with what the project showed.
        self.set_retracted(action, false).map(drop)
    }

    /// A cell counts as changed only if neither the file had it so before nor a person wrote it so.
    fn update_row(&mut self, segment: Id, row: &NewRow) -> Result<Imported> {
        let history = self.history(segment)?;
        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        let (mut source, mut outcome) = (history.source().map(|source| source.uid), Imported::Repeated);
        for (column, (language, text)) in languages.iter().zip(&row.texts).enumerate() {
            let Some(text) = text else { continue };
            let known = history.texts(language).filter(|known| known.active && !known.is_draft());
            let (imported, written): (Vec<_>, Vec<_>) = known.partition(|known| known.detail.kind == Kind::Import);
            let imported = newest(&history.revisions, imported);
            if imported.iter().chain(&written).any(|known| reads_as(known, text)) {
                continue;
            }
            // The file has the last word on a source. A translator's text it has never seen, so that is a conflict.
            let mut parents = history.heads(language);
            parents.retain(|head| column == 0 || head.author.is_none());
            let parents = uids(if parents.is_empty() { &imported } else { &parents });
            let detail =
                Detail { source: source.filter(|_| column > 0), ..Detail::new(Kind::Import, row.status_of(column)) };
            let (uid, _) =
                self.append(history.scope, Revision::of_text(language, text, detail, parents, self.action))?;
            source = if column == 0 { Some(uid) } else { source };
            outcome = Imported::Updated;
        }
        Ok(outcome)
    }
}

/// A place such that whatever extends it comes just before `first`.
fn place_before(mut first: Vec<u8>) -> Vec<u8> {
    first.resize(PLACE_BYTES, 0);
    let number = first.iter().fold(0_u128, |number, &byte| number << 8 | u128::from(byte));
    number.saturating_sub(1).to_be_bytes()[16 - PLACE_BYTES..].to_vec()
}

#[cfg(test)]
mod tests {
    use halma_text::corpus::{Flag, Status};

    use super::*;
    use crate::Stage;
    use crate::testing::{ASHA, Sandbox};

    /// Each row is the number of the row that it matches, or 0, then its source and target.
    fn revise(project: &mut Sandbox, number: u32, rows: &[(u32, &str, Option<&str>)]) -> Id {
        let matches: Vec<_> = rows.iter().map(|row| (row.0 > 0).then(|| project.at(row.0).uid)).collect();
        let new = |&(_, source, target): &(u32, &str, Option<&str>)| NewRow {
            texts: vec![Some(source.into()), target.map(Into::into)],
            confirmed: true,
            ..NewRow::default()
        };
        let rows: Vec<_> = rows.iter().map(new).collect();
        let edition = Edition { document: project.at(1).document, content: NewRow::document_uid(&rows), number };
        project.by(ASHA, |change| change.revise(edition, rows, &matches, |_| Ok(())));
        edition.action()
    }

    fn shown(project: &Sandbox) -> Vec<String> {
        project.all_rows().iter().map(|row| format!("{} {}", row.label(), row.source)).collect()
    }

    #[test]
    fn new_rows_stand_where_the_file_has_them() {
        let mut project = Sandbox::with_sources(&["ख ख", "च"]);
        project.import(&["अगला"]);
        revise(
            &mut project,
            1,
            &[(0, "क", None), (1, "ख ख", None), (0, "घ", None), (0, "ङ", None), (2, "च", None), (0, "छ", None)],
        );
        revise(&mut project, 2, &[(0, "अ", None), (1, "ख ख", None), (0, "ग", None), (5, "घ", None)]);
        let uid = project.at(1).uid;
        project.by(ASHA, |change| change.split(uid, "ख".len()));
        assert_eq!(shown(&project), ["8 अ", "4 क", "1.1 ख", "1.2 ख", "9 ग", "5 घ", "6 ङ", "2 च", "7 छ", "3 अगला"]);
    }

    #[test]
    fn a_changed_source_unconfirms_and_a_changed_target_never_replaces_a_persons() {
        let mut project = Sandbox::with_sources(&["एक", "दो", "तीन"]);
        (1..=3).for_each(|number| project.save(ASHA, number, "मेरा", Stage::Confirmed));
        let rows = [(1, "एक ही", None), (2, "दो", Some("उनका")), (3, "तीन", Some("मेरा")), (0, "चार", None)];
        let action = revise(&mut project, 1, &rows);
        let states =
            |project: &Sandbox| project.all_rows().iter().map(|row| (row.status, row.flag)).collect::<Vec<_>>();
        let revised = [
            (Status::Editing, Some(Flag::SourceChanged)),
            (Status::Conflict, None),
            (Status::Confirmed, None),
            (Status::New, None),
        ];
        assert_eq!(states(&project), revised);
        project.by(ASHA, |change| change.set_retracted(action, true));
        assert_eq!((states(&project), project.at(1).source), (vec![(Status::Confirmed, None); 3], "एक".into()));
        revise(&mut project, 1, &rows);
        assert_eq!(states(&project), revised);
    }

    #[test]
    fn a_source_that_someone_fixed_stays_fixed_while_the_file_has_it_as_before() {
        let mut project = Sandbox::with_sources(&["पानी लओ"]);
        let row = project.at(1);
        project.by(ASHA, |change| change.write(row.uid, "hin", "पानी लाओ", Kind::Edit, Status::Confirmed));
        assert_eq!(project.file_rows(row.document).unwrap()[0].source, "पानी लओ");
        revise(&mut project, 1, &[(1, "पानी लओ", Some("क"))]);
        assert_eq!((project.at(1).source.as_str(), project.at(1).status), ("पानी लाओ", Status::Confirmed));
    }
}
