//! What one segment's revisions say now. A pure function of the set, so every copy that holds the set agrees.

use halma_text::corpus::{Id, Kind, Status};
use halma_text::key;

use crate::ancestry::{ancestors, newest};
use crate::records::{Topic, standing};
use crate::revision::TEXT;
use crate::segment::Scope;
use crate::{Result, Revision, Store};

pub struct History {
    pub revisions: Vec<Revision>,
    source_language: String,
    pub(crate) scope: Scope,
}

/// A segment's state in one language.
pub struct Text<'a> {
    /// People's newest revisions. Drafts are never among them.
    pub heads: Vec<&'a Revision>,
    /// For each different text among the heads, the head that speaks for it. Two or more are a conflict.
    pub versions: Vec<&'a Revision>,
    /// Of `versions`; `New` if there is none.
    pub status: Status,
    /// It translates an earlier wording of the source.
    pub stale: bool,
}

impl<'a> Text<'a> {
    /// The text, unless there is none or people disagree.
    pub fn agreed(&self) -> Option<&'a Revision> {
        (self.versions.len() == 1).then(|| self.versions[0])
    }
}

impl Store {
    pub fn history(&self, segment: Id) -> Result<History> {
        self.history_at(self.scope(segment)?)
    }

    pub(crate) fn history_at(&self, scope: Scope) -> Result<History> {
        Ok(self.history_of(scope, self.revisions("segment = ?", [scope.id])?))
    }

    pub(crate) fn history_of(&self, scope: Scope, revisions: Vec<Revision>) -> History {
        History { revisions, source_language: self.identity.source.clone(), scope }
    }
}

impl History {
    /// Every revision of one language's text, undone or not, drafts too.
    pub fn texts<'a>(&'a self, language: &str) -> impl Iterator<Item = &'a Revision> {
        self.revisions.iter().filter(move |revision| revision.topic == TEXT && revision.key == language)
    }

    pub fn get(&self, uid: Id) -> Option<&Revision> {
        self.revisions.iter().find(|revision| revision.uid == uid)
    }

    pub fn heads(&self, language: &str) -> Vec<&Revision> {
        newest(&self.revisions, self.texts(language).filter(|text| text.active && !text.is_draft()).collect())
    }

    /// The source to show: one of the versions if people disagree, and what it was if the row is withdrawn.
    pub fn source(&self) -> Option<&Revision> {
        let active = self.heads(&self.source_language).first().copied();
        active.or_else(|| newest(&self.revisions, self.texts(&self.source_language).collect()).first().copied())
    }

    pub fn text(&self, language: &str) -> Text<'_> {
        let heads = self.heads(language);
        let source = self.source();
        let is_stale = |head: &Revision| match (head.detail.source, source) {
            (Some(then), Some(now)) if then != now.uid => {
                self.get(then).is_some_and(|then| key(then.text()) != key(now.text()))
            }
            _ => false,
        };
        let status_of = |head: &Revision| match head.detail.status {
            status if status.is_done() && is_stale(head) => Status::Editing,
            status => status,
        };

        // A text that someone emptied and left is no text; while she is still typing, it is hers.
        let mut versions: Vec<&Revision> =
            heads.iter().copied().filter(|head| head.working || !head.is_blank()).collect();
        if versions.len() > 1 {
            versions.sort_by_cached_key(|head| (key(head.text().trim()), std::cmp::Reverse(status_of(head)), head.uid));
            versions.dedup_by_key(|head| key(head.text().trim()));
        }
        let (status, stale) = match versions[..] {
            [] => (Status::New, false),
            [only] => (status_of(only), is_stale(only)),
            _ => (Status::Conflict, false),
        };
        Text { heads, versions, status, stale }
    }

    /// Oldest first. Clocks order only what ancestry does not.
    pub fn in_order(&self) -> Vec<&Revision> {
        let mut revisions: Vec<_> = self.revisions.iter().collect();
        revisions.sort_by_cached_key(|&revision| {
            let earlier = self.before([revision]);
            let time = earlier.iter().map(|earlier| earlier.time).fold(revision.time, i64::max);
            (time, earlier.len(), revision.id)
        });
        revisions
    }

    /// Nearest first.
    pub fn before<'a>(&self, revisions: impl IntoIterator<Item = &'a Revision>) -> Vec<&Revision> {
        ancestors(&self.revisions, revisions)
    }

    /// The draft that a text began from.
    pub fn draft_before(&self, revision: &Revision) -> Option<&Revision> {
        self.before([revision]).into_iter().find(|older| older.is_draft())
    }

    /// The text that a reviewer replaced to make this one.
    pub fn corrected_by(&self, revision: &Revision) -> Option<&Revision> {
        if revision.detail.kind != Kind::Review {
            return None;
        }
        let reviewed = self.before([revision]).into_iter().find(|older| older.detail.kind != Kind::Review)?;
        (key(reviewed.text()) != key(revision.text())).then_some(reviewed)
    }

    /// The newest text, or draft, that all of these began from.
    pub fn common_ancestor(&self, versions: &[&Revision]) -> Option<&Revision> {
        let mut common = self.before([*versions.first()?]);
        for &version in &versions[1..] {
            let theirs = self.before([version]);
            common.retain(|older| theirs.iter().any(|their| their.uid == older.uid));
        }
        newest(&self.revisions, common).first().copied()
    }

    /// The import, split or join that made the segment was undone.
    pub fn is_withdrawn(&self) -> bool {
        !self.texts(&self.source_language).any(|text| text.active && text.parents.is_empty())
    }

    pub fn has_persons_work(&self) -> bool {
        self.revisions.iter().any(|text| text.is_text() && text.active && text.author.is_some() && !text.is_blank())
    }

    /// The segment's one record of a topic.
    pub fn record<T: Topic>(&self) -> Result<Option<T>> {
        let revisions: Vec<_> = self.revisions.iter().filter(|revision| revision.topic == T::NAME).collect();
        Ok(standing::<T>(&self.revisions, revisions)?.map(|record| record.value))
    }
}
