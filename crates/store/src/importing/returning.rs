//! Rows that went out in a file and come back with someone's edits.

use halma_text::corpus::{Draft, Id, Kind, Row, Status};

use super::reads_as;
use crate::ancestry::uids;
use crate::revision::TEXT;
use crate::{Change, Detail, Imported, NewRow, Result, Revision, Store};

impl Store {
    /// The revisions that a table must name for its cells to come back as edits of them.
    ///
    /// Working copies must have been kept before `row` was read.
    pub fn exported_revisions(&self, row: &Row) -> Result<Vec<Id>> {
        // Nearly every source was written once, and then the index alone answers.
        let sql = "SELECT uid FROM revisions WHERE segment = (SELECT id FROM segments WHERE uid = ?) AND topic = ? AND key != ?";
        let written = self.ids(sql, (row.uid.0, TEXT, &self.identity.target))?;
        if written.len() == 1 + row.others.len() && row.status != Status::Conflict {
            return Ok([&written[..], &row.heads].concat());
        }
        let history = self.history(row.uid)?;
        // A conflict is exported with no text, so what is typed there is one more version.
        let texts = self.identity.languages().map(|language| history.text(language));
        Ok(texts.filter(|text| text.status != Status::Conflict).flat_map(|text| uids(&text.heads)).collect())
    }
}

impl Change<'_> {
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
            let reads_the_same = |old: &&Revision| reads_as(old, text);
            // The exported text itself, or this same change from an earlier import of the table.
            let follows_base = |old: &&Revision| parents.iter().all(|parent| old.parents.contains(parent));
            let earlier = history.texts(language).filter(|old| old.active && !old.is_draft()).filter(follows_base);
            let uid = match base.iter().copied().chain(earlier).find(reads_the_same) {
                Some(same) => same.uid,
                None => {
                    let confirmed = row.status_of(column).is_done();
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
    use super::*;
    use crate::Stage;
    use crate::testing::{ASHA, Sandbox};

    #[test]
    fn a_returned_table_adds_only_its_changed_cells() {
        let mut project = Sandbox::with_sources(&["एक"]);
        project.save(ASHA, 1, "पहला", Stage::Leaving);
        let uid = project.at(1).uid;
        let exported = project.exported_revisions(&project.at(1)).unwrap();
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
