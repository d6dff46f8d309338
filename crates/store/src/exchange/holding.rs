//! Who holds which rows, and which rows a translator's copy shows.

use std::collections::BTreeSet;

use halma_text::corpus::{Id, Kind, Status};
use serde::{Deserialize, Serialize};

use crate::ids::{Digest, listed};
use crate::{Change, Detail, History, Result, Revision, Segment, Store, Topic};

const AUDIENCE: &str = "audience";
/// Sorts a second translation after the parts that its row may be split into.
const AFTER_PARTS: u8 = 128;

/// The letter in a row's part that marks a second translation; empty for the first.
pub fn copy_mark(part: &str) -> String {
    part.chars().filter(char::is_ascii_alphabetic).collect()
}

/// One hand-off. Its id is also the action of its holdings.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Batch {
    pub id: Id,
    pub number: u32,
    pub to: Id,
    pub blind: bool,
}

impl Topic for Batch {
    const NAME: &str = "batch";
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Holding {
    pub person: Id,
    pub batch: Id,
    pub blind: bool,
}

impl Topic for Holding {
    const NAME: &str = "holding";
}

/// How one batch's rows stand, without those since given to someone else.
#[derive(Default)]
pub struct Held {
    pub rows: u32,
    pub open: u32,
    pub sent_back: u32,
}

/// The batches that a copy has received, and their addressees. `None` in a coordinator's, which shows every row.
pub(crate) struct Audience(pub Option<BTreeSet<Id>>);

impl Audience {
    /// A batch also carries news of its addressee's earlier rows. Those show only where they are her business.
    pub fn shows(&self, history: &History, holding: Option<Holding>, target: &str) -> bool {
        let (Some(audience), Some(holding)) = (&self.0, holding) else { return true };
        let was_received = |revision: &Revision| {
            revision.topic == Holding::NAME
                && serde_json::from_str::<Holding>(revision.text()).is_ok_and(|then| audience.contains(&then.batch))
        };
        let was_sent_back = |revision: &Revision| revision.detail.status == Status::Rejected;
        let is_not_the_holders = |text: &Revision| {
            text.active
                && text.detail.kind != Kind::Review
                && text.author.is_some_and(|author| author != holding.person)
        };
        audience.contains(&holding.batch)
            || audience.contains(&holding.person) && history.revisions.iter().any(was_sent_back)
            || history.texts(target).any(is_not_the_holders) && history.revisions.iter().any(was_received)
    }
}

impl Store {
    pub(crate) fn audience(&self) -> Result<Option<BTreeSet<Id>>> {
        Ok(self.about(AUDIENCE)?.flatten())
    }

    pub(crate) fn set_audience(&self, audience: Option<&BTreeSet<Id>>) -> Result<()> {
        self.set_about(AUDIENCE, &audience)
    }

    /// Whether this copy began as a batch.
    pub fn is_received(&self) -> Result<bool> {
        Ok(self.audience()?.is_some())
    }

    pub fn held(&self, batch: Id) -> Result<Held> {
        let sql = "SELECT count(*), total(open), total(status = 'rejected') FROM rows WHERE listed AND batch = ?";
        let (rows, open, sent_back): (u32, f64, f64) =
            self.first(sql, [batch.0], |row| row.try_into())?.unwrap_or_default();
        Ok(Held { rows, open: open as u32, sent_back: sent_back as u32 })
    }

    /// In order.
    pub fn open_rows(&self) -> Result<Vec<Id>> {
        self.ids("SELECT uid FROM rows WHERE open ORDER BY place, uid", [])
    }

    /// The open rows that anyone but these people holds.
    pub fn held_by_others(&self, people: &[Id]) -> Result<Vec<Id>> {
        self.ids(
            &format!("SELECT uid FROM rows WHERE batch NOT NULL AND open AND holder NOT IN ({})", listed(people)),
            [],
        )
    }

    /// The open rows that nobody holds, in order.
    pub fn unheld(&self) -> Result<Vec<Id>> {
        self.ids("SELECT uid FROM rows WHERE open AND batch IS NULL ORDER BY place, uid", [])
    }
}

impl Change<'_> {
    /// Gives rows to someone, taking them from whoever held them.
    pub fn hand_out(&mut self, to: Id, rows: &[Id], copied: &[Id], blind: bool) -> Result<Batch> {
        self.for_good(|change| {
            let number = change.values::<Batch>()?.iter().map(|batch| batch.number).max().unwrap_or(0) + 1;
            let batch = Batch { id: change.action, number, to, blind };
            change.put(None, &batch.id.to_string(), Some(&batch))?;
            let copies = copied.iter().map(|&row| change.copy_for(row, to)).collect::<Result<Vec<_>>>()?;
            for &row in rows.iter().chain(&copies) {
                change.put(Some(row), "", Some(&Holding { person: to, batch: batch.id, blind }))?;
            }
            change.settle()?;
            Ok(batch)
        })
    }

    /// A row of its own for a second, independent translation: 7 gets 7b, then 7c.
    fn copy_for(&mut self, row: Id, person: Id) -> Result<Id> {
        let uid = Digest::new("copy").number(row.0).number(person.0).id();
        if self.has_segment(uid)? {
            return Ok(uid);
        }
        self.settle()?;
        let (old, history) = (self.segment(row)?, self.history(row)?);
        let taken = self.numbered(old.number, old.number)?;
        let part = |letter: u8| format!("{}{}", old.part, letter as char);
        let letter = (b'b'..b'z').find(|&letter| taken.iter().all(|(_, its)| *its != part(letter))).unwrap_or(b'z');
        let place = [&old.place[..], &[AFTER_PARTS + letter]].concat();
        let scope =
            self.insert_segment(&Segment { uid, part: part(letter), place, made_from: vec![row], ..old.clone() })?;
        let mut source = None;
        for language in self.identity.languages().map(str::to_owned).collect::<Vec<_>>() {
            let text = history.text(&language).agreed().filter(|_| language != self.identity.target);
            let Some(text) = text.or(history.source().filter(|_| source.is_none())) else { continue };
            let detail = Detail { source, ..Detail::new(Kind::Import, text.detail.status) };
            // Under the document's action, so that undoing its import takes the copy too.
            let (uid, _) =
                self.append(scope, Revision::of_text(&language, text.text(), detail, Vec::new(), old.document))?;
            source = source.or(Some(uid));
        }
        self.offer_draft_of(row, scope)?;
        Ok(uid)
    }

    fn offer_draft_of(&mut self, row: Id, to: crate::segment::Scope) -> Result<()> {
        let sql =
            "INSERT INTO drafts SELECT ?, draft FROM drafts WHERE segment = (SELECT id FROM segments WHERE uid = ?)";
        self.execute(sql, [to.id, row.0]).map(drop)
    }
}
