//! Rows from files. Their ids derive from the file's content, so that two laptops importing it agree.

use halma_text::corpus::{Document, Draft, Id, Kind, Status};
use halma_text::key;

use crate::ancestry::uids;
use crate::ids::Digest;
use crate::{Change, Detail, Result, Revision, Segment, Store};

#[derive(Default)]
pub struct NewRow {
    pub file_id: Option<String>,
    pub domain: Option<String>,
    pub extra: Vec<(String, String)>,
    /// One for each of the project's languages, the source first.
    pub texts: Vec<Option<String>>,
    /// Whether its target counts as a person's confirmed work.
    pub confirmed: bool,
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
}

impl Store {
    /// The revisions that a table must name for its cells to come back as edits of them.
    pub fn exported_revisions(&self, segment: Id) -> Result<Vec<Id>> {
        let history = self.history(segment)?;
        // A conflict is exported with no text, so what is typed there is one more version.
        let texts = self.identity.languages().map(|language| history.text(language));
        Ok(texts.filter(|text| text.status != Status::Conflict).flat_map(|text| uids(&text.heads)).collect())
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
        self.settle()?;
        let last: Option<u32> =
            self.first("SELECT max(number) FROM rows WHERE listed", [], |row| row.get(0))?.flatten();
        let first_number = last.unwrap_or(0) + 1;
        let revived = !self.set_retracted(document.uid, false)?.is_empty();
        let own_action = std::mem::replace(&mut self.action, document.uid);
        if self.record::<Document>(None, &document.uid.to_string())?.is_none() {
            self.put(None, &document.uid.to_string(), Some(document))?;
        }
        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        for (index, row) in (0_u32..).zip(rows) {
            let place = [first_number, document.uid.0 as u32, index].map(u32::to_be_bytes).concat();
            let segment = Segment {
                uid: Digest::new("segment").number(document.uid.0).number(index.into()).id(),
                document: document.uid,
                number: first_number + index,
                place,
                file_id: row.file_id,
                domain: row.domain,
                extra: row.extra,
                ..Segment::default()
            };
            let known = self.find_scope(segment.uid)?;
            let scope = known.map_or_else(|| self.insert_segment(&segment), Ok)?;
            let comes_back = revived && !self.is_listed(segment.uid)?;
            if comes_back {
                // Another import may have taken its old number.
                let sql = "UPDATE segments SET number = ?, place = ?, domain = ? WHERE id = ?";
                self.execute(sql, (segment.number, &segment.place, &segment.domain, scope.id))?;
            }

            let (mut source, mut changed) = (None, false);
            for (column, (language, text)) in languages.iter().zip(&row.texts).enumerate() {
                let Some(text) = text else { continue };
                let status = if column == 1 && !row.confirmed { Status::Editing } else { Status::Confirmed };
                let detail = Detail { source, ..Detail::new(Kind::Import, status) };
                let revision = Revision::of_text(language, text, detail, Vec::new(), document.uid);
                // A row that someone has worked on since must not meet its own beginning as a rival.
                if known.is_some() && column == 1 && self.has_moved_on(segment.uid, language, status)? {
                    continue;
                }
                let (uid, added) = self.append(scope, revision)?;
                source = source.or(Some(uid));
                changed |= added;
            }
            each(match known {
                Some(_) if !comes_back && changed => Imported::Updated,
                Some(_) if !comes_back => Imported::Repeated,
                _ => Imported::Added,
            })?;
            if self.touched.len() >= 4096 && !revived {
                self.settle()?;
            }
        }
        self.action = own_action;
        Ok(())
    }

    fn has_moved_on(&self, segment: Id, language: &str, status: Status) -> Result<bool> {
        let history = self.history(segment)?;
        Ok(history.heads(language).iter().any(|head| head.detail.kind != Kind::Import || head.detail.status >= status))
    }

    /// Takes back a row of a table that Halma exported. Its changed cells descend from the `exported` revisions.
    pub fn import_returned(
        &mut self,
        segment: Id,
        row: &NewRow,
        exported: &[Id],
        draft: Option<&Draft>,
    ) -> Result<Imported> {
        let history = self.history(segment)?;
        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        let (mut source, mut outcome) = (None, Imported::Repeated);
        for (column, (language, text)) in languages.iter().zip(&row.texts).enumerate() {
            let Some(text) = text else { continue };
            let base: Vec<_> = history.texts(language).filter(|old| exported.contains(&old.uid)).collect();
            let mut parents = uids(&base);
            let reads_the_same = |old: &&Revision| key(old.text().trim()) == key(text.trim());
            // The exported text itself, or this same change from an earlier import of the table.
            let follows_base = |old: &&Revision| parents.iter().all(|parent| old.parents.contains(parent));
            let earlier = history.texts(language).filter(|old| old.active && !old.is_draft()).filter(follows_base);
            let uid = match base.iter().copied().chain(earlier).find(reads_the_same) {
                Some(same) => same.uid,
                None => {
                    let confirmed = column != 1 || row.confirmed;
                    let (kind, status) =
                        if confirmed { (Kind::Confirm, Status::Confirmed) } else { (Kind::Edit, Status::Editing) };
                    let mut detail = Detail { source, ..Detail::new(kind, status) };
                    if let Some(draft) = draft.filter(|_| column == 1 && base.is_empty()) {
                        parents.push(self.keep_draft(&history, draft)?);
                        detail.distance = Some(halma_text::diff::distance(&draft.text, text));
                    }
                    outcome = Imported::Updated;
                    self.append_signed(history.scope, Revision::of_text(language, text, detail, parents, self.action))?
                }
            };
            source = source.or(Some(uid));
        }
        Ok(outcome)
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

    #[test]
    fn a_returned_table_adds_only_its_changed_cells() {
        let mut project = Sandbox::with_sources(&["एक"]);
        project.save(ASHA, 1, "पहला", Stage::Leaving);
        let uid = project.at(1).uid;
        let exported = project.exported_revisions(uid).unwrap();
        let bring_back = |project: &mut Sandbox, target: &str| {
            let row =
                NewRow {
                    texts: vec![Some("एक".into()), Some(target.into())], confirmed: true, ..NewRow::default()
                };
            let outcome = project.by(ASHA, |change| change.import_returned(uid, &row, &exported, None));
            (outcome, project.at(1).status)
        };
        assert_eq!(bring_back(&mut project, "पहला"), (Imported::Repeated, Status::Editing));
        assert_eq!(bring_back(&mut project, "बाहर से"), (Imported::Updated, Status::Confirmed));
        assert_eq!(bring_back(&mut project, "बाहर से"), (Imported::Repeated, Status::Confirmed));
        assert_eq!(bring_back(&mut project, "और कहीं से"), (Imported::Updated, Status::Conflict));
    }
}
