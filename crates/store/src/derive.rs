//! Keeps the derived tables (`rows`, `counts`, `words`) equal to what the revisions say.

use std::collections::BTreeMap;

use halma_text::corpus::{Flag, Id, Status};
use halma_text::key;

use crate::ancestry::uids;
use crate::exchange::{Audience, Holding};
use crate::ids::{Digest, pack};
use crate::records::Skip;
use crate::reshaping::Reshaping;
use crate::rows::source_key;
use crate::segment::Scope;
use crate::{Change, History, Identity, Result, Revision};

/// Segments derived before their words are indexed. FTS5 writes out what it has gathered whenever another statement
/// opens a savepoint, so it is fed in runs.
pub(crate) const RUN: usize = 16_384;

/// What a row was before this change.
#[derive(Default)]
struct Before {
    tally: Option<String>,
    indexed: i64,
    pair: Option<(i64, i64)>,
    pair_serial: i64,
}

struct Derived<'a> {
    listed: bool,
    /// Only because it is not this translator's business.
    hidden: bool,
    holding: Option<Holding>,
    status: Status,
    flag: Option<Flag>,
    skipped: Option<String>,
    corrected: bool,
    source: Option<&'a Revision>,
    target: Option<&'a Revision>,
    kept_draft: Option<&'a Revision>,
    others: BTreeMap<&'a str, &'a str>,
    heads: Vec<Id>,
}

impl<'a> Derived<'a> {
    fn new(history: &'a History, identity: &'a Identity, audience: &Audience, has_draft: bool) -> Result<Self> {
        let holding = history.record::<Holding>()?;
        let is_blind = holding.is_some_and(|holding| holding.blind);
        let has_draft = has_draft && !is_blind;
        let target = history.text(&identity.target);
        let others: Vec<_> = identity.others.iter().map(|code| (code.as_str(), history.text(code))).collect();
        let in_conflict = history.text(&identity.source).status == Status::Conflict
            || others.iter().any(|(_, text)| text.status == Status::Conflict);
        let kept_draft = match target.versions.first() {
            Some(version) => history.draft_before(version),
            None if has_draft || is_blind => None,
            None => history
                .texts(&identity.target)
                .filter(|text| text.is_draft() && !text.set_aside)
                .max_by_key(|draft| draft.uid),
        };
        let (listed, flag) = match history.record::<Reshaping>()? {
            Some(reshaping) if reshaping.has_rivals => (true, Some(Flag::ReshapedTwice)),
            Some(reshaping) => (reshaping.missed_work(history, identity), Some(Flag::Reshaped)),
            None if history.is_withdrawn() => (history.has_persons_work(), Some(Flag::Withdrawn)),
            None => (true, target.stale.then_some(Flag::SourceChanged)),
        };
        // A working copy is overwritten, so an edit descends from what the copy descends from.
        let heads = match target.heads.iter().find(|head| head.working) {
            Some(working) => {
                working.parents.iter().copied().chain(uids(&target.heads)).filter(|&uid| uid != working.uid).collect()
            }
            None => uids(&target.heads),
        };
        let done = others.iter().filter(|(_, text)| text.status.is_done());
        let (exists, is_shown) =
            (listed && history.source().is_some(), audience.shows(history, holding, &identity.target));
        Ok(Self {
            listed: exists && is_shown,
            hidden: exists && !is_shown,
            holding,
            status: match target.status {
                _ if in_conflict => Status::Conflict,
                Status::New if has_draft || kept_draft.is_some() => Status::Drafted,
                status => status,
            },
            flag,
            skipped: history.record::<Skip>()?.map(|skip| skip.0),
            corrected: target.agreed().is_some_and(|text| history.corrected_by(text).is_some()),
            source: history.source(),
            target: target.agreed(),
            kept_draft,
            others: done.filter_map(|(code, text)| Some((*code, text.agreed()?.text()))).collect(),
            heads,
        })
    }

    fn tally(&self) -> Option<&'static str> {
        self.listed.then(|| if self.skipped.is_some() { "skipped" } else { self.status.name() })
    }

    fn pair(&self) -> Option<(i64, i64)> {
        let sound = (self.listed || self.hidden)
            && self.status.is_done()
            && self.skipped.is_none()
            && !self.flag.is_some_and(Flag::is_replaced);
        sound.then_some((self.source?.id, self.target?.id))
    }

    /// Source, target and other languages, as the concordance finds them.
    fn searchable(&self) -> Option<[String; 3]> {
        let text = |revision: Option<&Revision>| key(revision.map_or("", Revision::text));
        let others = || key(&self.others.values().copied().collect::<Vec<_>>().join("\n"));
        self.listed.then(|| [text(self.source), text(self.target), others()])
    }
}

impl Change<'_> {
    /// Derives the touched rows, after which reading them shows this change. Committing does it too.
    pub fn settle(&mut self) -> Result<()> {
        if self.touched.is_empty() {
            return Ok(());
        }
        let touched: Vec<Scope> = std::mem::take(&mut self.touched).into_iter().collect();
        let mut pair_serial = self.pair_serial()?;
        let audience = Audience(self.audience()?);
        let mut tallies = BTreeMap::<String, i64>::new();
        for run in touched.chunks(RUN) {
            let mut to_index = Vec::new();
            for &scope in run {
                let (before, history, has_draft) = match self.fresh.remove(&scope.id) {
                    Some(revisions) => (Before::default(), self.history_of(scope, revisions), false),
                    None => {
                        let draft = self.first("SELECT 1 FROM drafts WHERE segment = ?", [scope.id], |_| Ok(()))?;
                        (self.before(scope)?, self.history_at(scope)?, draft.is_some())
                    }
                };
                let derived = Derived::new(&history, &self.identity, &audience, has_draft)?;

                for (tally, step) in [(before.tally.as_deref(), -1), (derived.tally(), 1)] {
                    tally.inspect(|&tally| *tallies.entry(tally.to_owned()).or_default() += step);
                }
                let serial = if derived.pair() == before.pair {
                    before.pair_serial
                } else {
                    pair_serial += 1;
                    pair_serial
                };
                let words = derived.searchable();
                let indexed = words.as_ref().map_or(0, |words| {
                    words.iter().fold(Digest::new("words"), |digest, text| digest.text(text)).id().0
                });
                self.write_row(scope, &derived, indexed, serial)?;
                if indexed != before.indexed {
                    to_index.push((scope.id, before.indexed != 0, words));
                }
            }
            for (id, was_indexed, words) in to_index {
                self.index_words(id, was_indexed, words)?;
            }
        }
        for (tally, step) in tallies.into_iter().filter(|(_, step)| *step != 0) {
            self.execute(
                "INSERT INTO counts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET count = count + ?2",
                (tally, step),
            )?;
        }
        Ok(())
    }

    fn before(&self, scope: Scope) -> Result<Before> {
        let sql = "SELECT CASE WHEN NOT listed THEN NULL WHEN skipped NOT NULL THEN 'skipped' ELSE status END,
                          indexed, is_pair, source, target, pair_serial
                   FROM rows WHERE segment = ?";
        let before = self.first(sql, [scope.id], |row| {
            let pair = if row.get(2)? { Some((row.get(3)?, row.get(4)?)) } else { None };
            Ok(Before { tally: row.get(0)?, indexed: row.get(1)?, pair, pair_serial: row.get(5)? })
        })?;
        Ok(before.unwrap_or_default())
    }

    fn write_row(&self, scope: Scope, row: &Derived, indexed: i64, pair_serial: i64) -> Result<()> {
        let id = |revision: Option<&Revision>| revision.map(|revision| revision.id);
        let (number, place): (u32, Vec<u8>) = self
            .first("SELECT number, place FROM segments WHERE id = ?", [scope.id], |row| row.try_into())?
            .unwrap_or_default();
        self.execute(
            "REPLACE INTO rows VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            rusqlite::params![
                scope.id,
                scope.uid.0,
                number,
                place,
                row.listed,
                row.status.name(),
                row.listed && !row.status.is_done() && row.skipped.is_none(),
                row.flag.map(Flag::name),
                row.skipped,
                row.holding.is_some_and(|holding| holding.blind),
                row.holding.map(|holding| holding.person.0),
                row.holding.map(|holding| holding.batch.0),
                row.corrected,
                id(row.source),
                id(row.target),
                id(row.kept_draft),
                serde_json::to_string(&row.others)?,
                pack(&row.heads),
                source_key(row.source.map_or("", Revision::text)).0,
                row.pair().is_some(),
                indexed,
                pair_serial,
            ],
        )?;
        Ok(())
    }
}
