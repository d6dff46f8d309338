//! The list of rows that passed the filter.

use halma_api::{
    Filter, FindRows, GetRows, Handle, Id, Listing, Locate, Message, NextOpenRow, Page, Placed, Row, SetFilter,
};
use halma_store::Store;
use halma_text::{find, folded, western_digits};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::session::Session;
use crate::{Result, Workbench};

#[derive(Default)]
pub struct View {
    filter: Filter,
    pub uids: Vec<Id>,
    places: FxHashMap<Id, u32>,
}

impl View {
    pub fn index_of(&self, uid: Id) -> Option<u32> {
        self.places.get(&uid).copied()
    }
}

impl Session {
    pub fn listed(&self) -> Vec<Id> {
        self.view.read().uids.clone()
    }

    pub fn list_again(&self) -> Result<()> {
        self.list(None)
    }

    fn list(&self, new_filter: Option<Filter>) -> Result<()> {
        // A slow listing must not bring an old filter back.
        let _turn = self.listing.lock();
        let filter = new_filter.unwrap_or_else(|| self.view.read().filter.clone());
        let uids = self.passing(&filter)?;
        let places = uids.iter().copied().zip(0..).collect();
        *self.view.write() = View { filter, uids, places };
        Ok(())
    }

    /// The rows that pass a filter, in order.
    pub fn passing(&self, filter: &Filter) -> Result<Vec<Id>> {
        let people = self.people()?;
        let mut uids = self.read(|store| store.list_with_aliases(filter, |person| people.ids_of(person)))?;
        if !filter.text.trim().is_empty() {
            let found = self.containing(filter.text.trim(), filter.whole_words)?;
            uids.retain(|uid| found.contains(uid));
        }
        match &filter.finding {
            Some(check) => self.with_finding(&uids, check),
            None => Ok(uids),
        }
    }

    /// The rows whose source or target has this text.
    pub fn containing(&self, text: &str, whole_words: bool) -> Result<FxHashSet<Id>> {
        let (job, needle) = (self.shared.job(Message::new("job-finding")), folded(text));
        // `find` maps every cluster back to the stored text, so it is kept for the likely rows.
        let has = |stored: &str| folded(stored).contains(&needle) && !find(stored, text, whole_words).is_empty();
        let (mut found, mut after) = (FxHashSet::default(), 0);
        loop {
            job.advance(0, 0)?;
            let page = self.read(|store| store.texts_after(after, 8192))?;
            let Some(last) = page.last() else { return Ok(found) };
            after = last.position;
            found.par_extend(page.par_iter().filter(|row| has(&row.source) || has(&row.target)).map(|row| row.uid));
        }
    }

    fn placed(&self, uid: Option<Id>) -> Result<Option<Placed>> {
        let found = uid.and_then(|uid| Some((uid, self.view.read().index_of(uid)?)));
        found.map(|(uid, index)| Ok(Placed { index, row: self.row(uid)? })).transpose()
    }

    fn next_open(&self, after: Option<Id>) -> Result<Option<Id>> {
        let view = self.view.read();
        let wanted = |uid| Some(uid) != after && view.places.contains_key(&uid);
        self.read(|store| match store.next_open(after, wanted)? {
            None if after.is_some() => store.next_open(None, wanted),
            found => Ok(found),
        })
    }

    /// Rows as people name them: `7`, `7.2`, `1-200,305` or a global id.
    pub fn named_rows(&self, names: &str) -> Result<Vec<Id>> {
        let mut uids = Vec::new();
        for name in names.split(',').map(str::trim) {
            let found = self.read(|store| rows_named(store, name))?;
            if found.is_empty() {
                return Err(Message::new("no-such-row").with("row", name));
            }
            uids.extend(found);
        }
        let mut seen = FxHashSet::default();
        uids.retain(|&uid| seen.insert(uid));
        Ok(uids)
    }
}

fn rows_named(store: &Store, name: &str) -> halma_store::Result<Vec<Id>> {
    if let Ok(uid) = name.parse() {
        return Ok(Vec::from_iter(store.is_listed(uid)?.then_some(uid)));
    }
    let name = western_digits(name);
    let number = |digits: &str| digits.trim().parse().map_err(|_| Message::new("not-a-row").with("text", &name));
    if let Some((first, last)) = name.split_once(['-', '–']) {
        return Ok(store.numbered(number(first)?, number(last)?)?.into_iter().map(|(uid, _)| uid).collect());
    }
    let (digits, part) = name.split_at(name.find(|letter: char| !letter.is_ascii_digit()).unwrap_or(name.len()));
    let mut rows = store.numbered(number(digits)?, number(digits)?)?;
    let has_exact = rows.iter().any(|(_, its)| its == part);
    rows.retain(|(_, its)| if has_exact { its == part } else { its.starts_with(part) });
    Ok(rows.into_iter().map(|(uid, _)| uid).collect())
}

impl Handle<SetFilter> for Workbench {
    fn handle(&self, SetFilter(filter): SetFilter) -> Result<Listing> {
        let session = self.session()?;
        session.list(Some(filter))?;
        let last_visited = session.background.cursor().or_else(|| self.shared.home.place(session.identity.id).row);
        let mut cursor = session.placed(last_visited)?;
        if cursor.is_none() {
            let first = session.view.read().uids.first().copied();
            cursor = session.placed(session.next_open(None)?.or(first))?;
        }
        Ok(Listing { total: session.view.read().uids.len() as u32, cursor })
    }
}

impl Handle<GetRows> for Workbench {
    fn handle(&self, GetRows { offset, limit }: GetRows) -> Result<Page> {
        let session = self.session()?;
        let view = session.view.read();
        let uids: Vec<_> = view.uids.iter().skip(offset as usize).take(limit as usize).copied().collect();
        Ok(Page { total: view.uids.len() as u32, rows: session.read(|store| store.rows(&uids))? })
    }
}

impl Handle<Locate> for Workbench {
    fn handle(&self, Locate { uid }: Locate) -> Result<Option<u32>> {
        Ok(self.session()?.view.read().index_of(uid))
    }
}

impl Handle<NextOpenRow> for Workbench {
    fn handle(&self, NextOpenRow { after }: NextOpenRow) -> Result<Option<Placed>> {
        let session = self.session()?;
        session.placed(session.next_open(Some(after))?)
    }
}

impl Handle<FindRows> for Workbench {
    fn handle(&self, FindRows(names): FindRows) -> Result<Vec<Row>> {
        let session = self.session()?;
        let uids = session.named_rows(&names)?;
        session.read(|store| store.rows(&uids))
    }
}
