//! Writing a segment's texts.

use halma_text::corpus::{Draft, Effort, Id, Kind, Status};
use halma_text::diff::distance;

use crate::ancestry::{newest, uids};
use crate::records::Skip;
use crate::{Change, Detail, Error, History, Result, Revision, Store};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Typing,
    Leaving,
    Confirmed,
}

/// What a translator did to a row's target.
pub struct Edit<'a> {
    pub text: &'a str,
    pub stage: Stage,
    /// The heads of the text that she began from.
    pub seen: &'a [Id],
    pub draft: Option<&'a Draft>,
    /// Since the last edit of this row.
    pub effort: Effort,
}

impl Store {
    pub fn has_working_copies(&self) -> Result<bool> {
        Ok(self.first("SELECT 1 FROM revisions WHERE working", [], |_| Ok(()))?.is_some())
    }
}

impl Change<'_> {
    pub fn save(&mut self, segment: Id, edit: &Edit) -> Result<()> {
        let confirming = edit.stage == Stage::Confirmed;
        if confirming && edit.text.trim().is_empty() {
            return Err(Error::refused("empty-text"));
        }
        let language = self.identity.target.clone();
        let mut history = self.history(segment)?;
        let mut detail = Detail { effort: edit.effort, save: 1, ..Detail::default() };
        let mut seen = edit.seen.to_vec();
        if let Some(index) = history.revisions.iter().position(|revision| revision.working) {
            if history.revisions[index].author == self.author {
                let copy = history.revisions.remove(index);
                self.execute("DELETE FROM revisions WHERE id = ?", [copy.id])?;
                self.touch(history.scope);
                (detail.effort, detail.save) = (detail.effort + copy.detail.effort, copy.detail.save + 1);
                self.action = copy.action;
                seen.extend(copy.parents);
            } else {
                self.keep_working_copies()?;
            }
        }

        let now = history.text(&language);
        let unchanged = match now.versions[..] {
            [] => edit.text.trim().is_empty() && edit.draft.is_none(),
            [only] => only.text() == edit.text && (!confirming || now.status.is_done()),
            _ => false,
        };
        if unchanged {
            return Ok(());
        }

        // She knows her own earlier work, even if the window's idea of the heads is older than it.
        let is_known = |text: &&Revision| seen.contains(&text.uid) || text.active && text.author == self.author;
        let known = history.texts(&language).filter(|text| !text.is_draft()).filter(is_known).collect();
        let before = newest(&history.revisions, known);
        let mut parents = uids(&before);
        let mut draft = before.iter().find_map(|text| history.draft_before(text)).map(Revision::text);
        if let Some(shown) = edit.draft.filter(|_| before.iter().all(|text| text.is_blank())) {
            parents.insert(0, self.keep_draft(&history, shown)?);
            draft = Some(&shown.text);
        } else if let Some(kept) = seen.iter().find_map(|&uid| history.get(uid).filter(|text| text.is_draft())) {
            parents.extend(draft.is_none().then_some(kept.uid));
            draft = draft.or(Some(kept.text()));
        }

        detail.source = history.source().map(|source| source.uid);
        detail.distance = draft.map(|draft| distance(draft, edit.text));
        if confirming {
            (detail.kind, detail.status) = (Kind::Confirm, Status::Confirmed);
        }
        let revision = Revision::of_text(&language, edit.text, detail, parents, self.action);
        self.append_signed(history.scope, Revision { working: edit.stage == Stage::Typing, ..revision })?;
        Ok(())
    }

    /// Turns a replaceable draft into a revision, which no undo takes back.
    pub(crate) fn keep_draft(&mut self, history: &History, draft: &Draft) -> Result<Id> {
        let (origin, warnings) = (Some(draft.origin.clone()), draft.warnings.clone());
        let detail = Detail { origin, warnings, ..Detail::new(Kind::Draft, Status::Drafted) };
        let revision = Revision::of_text(&self.identity.target, &draft.text, detail, Vec::new(), Id::default());
        self.execute("DELETE FROM drafts WHERE segment = ?", [history.scope.id])?;
        Ok(self.append(history.scope, revision)?.0)
    }

    /// Turns every working copy into a revision, as it stands.
    pub fn keep_working_copies(&mut self) -> Result<()> {
        let scopes = self.scopes("id IN (SELECT segment FROM revisions WHERE working)", [])?;
        self.touched.extend(scopes);
        self.execute("UPDATE revisions SET working = 0 WHERE working", [])?;
        Ok(())
    }

    /// A new text in any language, which follows all that the segment has in that language.
    pub fn write(&mut self, segment: Id, language: &str, text: &str, kind: Kind, status: Status) -> Result<()> {
        if text.trim().is_empty() {
            return Err(Error::refused("empty-text"));
        }
        self.keep_working_copies()?;
        let history = self.history(segment)?;
        let source = history.source().filter(|_| language != self.identity.source).map(|source| source.uid);
        let detail = Detail { source, ..Detail::new(kind, status) };
        let revision = Revision::of_text(language, text, detail, uids(&history.heads(language)), self.action);
        self.append_signed(history.scope, revision)?;
        Ok(())
    }

    /// Offers a draft, or with `None` withdraws the one on offer. False if a person's text is there, or that draft.
    pub fn offer_draft(&mut self, segment: Id, draft: Option<&Draft>) -> Result<bool> {
        let scope = self.scope(segment)?;
        let changed = match draft {
            Some(draft) => self.execute(
                "INSERT INTO drafts SELECT segment, ?2 FROM rows WHERE segment = ?1 AND status IN ('new', 'drafted') AND NOT blind
                 ON CONFLICT DO UPDATE SET draft = ?2 WHERE draft != ?2",
                (scope.id, serde_json::to_string(draft)?),
            )?,
            None => self.execute("DELETE FROM drafts WHERE segment = ?", [scope.id])?,
        };
        if changed > 0 {
            self.touch(scope);
        }
        Ok(changed > 0)
    }

    pub fn skip(&mut self, segment: Id, reason: Option<String>) -> Result<()> {
        self.put(Some(segment), "", reason.map(Skip).as_ref())?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use halma_text::corpus::Flag;

    use super::*;
    use crate::testing::{ASHA, BHIMA, Sandbox, draft};

    fn kinds(project: &Sandbox) -> Vec<Kind> {
        let history = project.history(project.at(1).uid).unwrap();
        let mut kinds: Vec<_> = history.texts("bhb").map(|text| text.detail.kind).collect();
        kinds.sort();
        kinds
    }

    #[test]
    fn autosaves_overwrite_one_copy_and_a_confirm_sums_their_effort() {
        let mut project = Sandbox::with_sources(&["पानी लाओ।"]);
        project.offer(1, "पानी लो");
        for text in ["पानी ल", "", "पानी ला"] {
            project.save(ASHA, 1, text, Stage::Typing);
            let row = Store::open(project.path()).unwrap().row(project.at(1).uid).unwrap();
            assert_eq!((row.target.as_deref(), row.status), (Some(text), Status::Editing));
        }
        assert_eq!(kinds(&project), [Kind::Draft, Kind::Edit]);
        project.save(ASHA, 1, "पानी लाओ", Stage::Confirmed);
        assert_eq!(kinds(&project), [Kind::Draft, Kind::Confirm]);
        let history = project.history(project.at(1).uid).unwrap();
        let detail = &history.text("bhb").agreed().unwrap().detail;
        assert_eq!((detail.effort.keystrokes, detail.distance), (4, Some(2)));
    }

    #[test]
    fn the_draft_she_saw_is_kept_and_no_draft_replaces_her_text() {
        let mut project = Sandbox::with_sources(&["पानी लाओ।"]);
        project.offer(1, "पहला");
        project.offer(1, "दूसरा");
        project.save(ASHA, 1, "मेरा", Stage::Leaving);
        project.offer(1, "तीसरा");
        let row = project.at(1);
        assert_eq!((row.target.as_deref(), row.draft), (Some("मेरा"), Some(draft("दूसरा"))));
    }

    #[test]
    fn typing_and_taking_it_back_leaves_a_reviewed_row_reviewed() {
        let mut project = Sandbox::with_sources(&["पानी लाओ।"]);
        let uid = project.at(1).uid;
        project.by(BHIMA, |change| change.write(uid, "bhb", "ठीक", Kind::Review, Status::Reviewed));
        project.save(ASHA, 1, "ठीकक", Stage::Typing);
        assert_eq!(project.at(1).status, Status::Editing);
        project.save(ASHA, 1, "ठीक", Stage::Confirmed);
        assert_eq!((project.at(1).status, kinds(&project)), (Status::Reviewed, vec![Kind::Review]));
    }

    #[test]
    fn an_edit_that_did_not_see_another_is_a_conflict_not_a_loss() {
        let mut project = Sandbox::with_sources(&["पानी लाओ।"]);
        let stale = project.at(1);
        let edit =
            |text| Edit { text, stage: Stage::Confirmed, seen: &stale.heads, draft: None, effort: Effort::default() };
        project.by(ASHA, |change| change.save(stale.uid, &edit("एक")));
        project.by(ASHA, |change| change.save(stale.uid, &edit("दो")));
        assert_eq!(project.at(1).target.as_deref(), Some("दो"));
        project.by(BHIMA, |change| change.save(stale.uid, &edit("तीन")));
        assert_eq!((project.at(1).status, project.pairs().unwrap()), (Status::Conflict, vec![]));
        project.save(BHIMA, 1, "चार", Stage::Confirmed);
        assert_eq!(project.at(1).status, Status::Confirmed);
    }

    #[test]
    fn a_changed_source_unconfirms_until_the_change_is_undone() {
        let mut project = Sandbox::with_sources(&["पानी लओ।"]);
        let uid = project.at(1).uid;
        project.save(ASHA, 1, "पानी", Stage::Confirmed);
        let fix = project.by(BHIMA, |change| {
            change.write(uid, "hin", "पानी लाओ।", Kind::Edit, Status::Confirmed)?;
            Ok(change.action)
        });
        assert_eq!((project.at(1).status, project.at(1).flag), (Status::Editing, Some(Flag::SourceChanged)));
        assert!(project.pair_changes(0, 9).unwrap()[0].pair.is_none());
        project.by(BHIMA, |change| change.set_retracted(fix, true));
        assert_eq!((project.at(1).status, project.at(1).flag), (Status::Confirmed, None));
        project.by(BHIMA, |change| change.set_retracted(fix, false));
        project.save(ASHA, 1, "पानी", Stage::Confirmed);
        assert_eq!((project.at(1).source.as_str(), project.counts().unwrap().done()), ("पानी लाओ।", 1));
    }

    #[test]
    fn an_emptied_row_is_open_to_drafts_again() {
        let mut project = Sandbox::with_sources(&["पानी लाओ।"]);
        project.offer(1, "पहला");
        project.save(ASHA, 1, "", Stage::Leaving);
        assert_eq!((project.at(1).status, project.at(1).target), (Status::Drafted, None));
        project.offer(1, "दूसरा");
        project.save(ASHA, 1, "दूसरा", Stage::Confirmed);
        assert_eq!(project.at(1).draft, Some(draft("दूसरा")));
    }
}
