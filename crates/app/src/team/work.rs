//! Counting everyone's work. Teams pay by this, so a person's row counts once, whatever later happens to it.

use std::collections::BTreeMap;

use halma_api::{GetWork, Handle, Id, Kind, Message, Status, Work, WorkLine};
use halma_eval::TerCounts;
use halma_store::{History, Revision, Segment, Store};
use halma_text::{key, words};
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::people::People;
use crate::rounds::Round;
use crate::session::{PAGE, Session};
use crate::{Result, Workbench, clock};

/// Something that someone did in one row.
struct Deed {
    person: Id,
    time: i64,
    /// When this file came by it, which tells its round without trusting any clock.
    arrived: i64,
    work: Work,
}

struct Relative {
    made_from: Vec<Id>,
    words: u32,
}

struct Worked {
    uid: Id,
    domain: Option<String>,
    /// Itself and the rows that it was split, joined or copied from; empty if there are none.
    family: FxHashMap<Id, Relative>,
    deeds: Vec<Deed>,
}

fn deeds(history: &History, language: &str, people: &People) -> Vec<Deed> {
    let mut texts = history.in_order();
    texts.retain(|text| text.is_text() && text.key == language && !text.set_aside);
    let author = |text: &Revision| text.author.map(|id| people.main_id(id));
    // A text that she typed and a reviewer accepted is her translation, though she never confirmed it.
    let was_accepted = |text: &Revision| {
        let accepts = |review: &&Revision| {
            review.active && review.detail.status == Status::Reviewed && review.parents.contains(&text.uid)
        };
        text.detail.save > 0 && texts.iter().any(accepts)
    };
    let kind_of = |text: &Revision| if was_accepted(text) { Kind::Confirm } else { text.detail.kind };
    let is = |text: &Revision, kind| text.active && kind_of(text) == kind;
    let deed = |text: &Revision, work| Some(Deed { person: author(text)?, time: text.time, arrived: text.id, work });
    // A file copied mid-sentence holds an earlier autosave, whose time the later one includes.
    let is_last_save = |text: &Revision| {
        !texts.iter().any(|later| later.action == text.action && later.detail.save > text.detail.save)
    };

    let mut deeds = Vec::new();
    for (place, &text) in texts.iter().enumerate() {
        let mut work = Work {
            active_ms: if is_last_save(text) { text.detail.effort.active_ms.into() } else { 0 },
            ..Work::default()
        };
        let is_her_first = |kind| {
            is(text, kind) && !texts[..place].iter().any(|earlier| is(earlier, kind) && author(earlier) == author(text))
        };
        work.reviews = is_her_first(Kind::Review).into();
        if is_her_first(Kind::Confirm) {
            let source = text.detail.source.and_then(|uid| history.get(uid)).or(history.source());
            (work.sentences, work.words) = (1, source.map_or(0, |source| words(source.text()).count() as u32));
            let last =
                texts.iter().rfind(|later| is(later, Kind::Confirm) && author(later) == author(text)).unwrap_or(&text);
            if let Some(draft) = history.draft_before(last) {
                let counts = TerCounts::of(&key(draft.text()), &key(last.text()));
                (work.edits, work.edited_words) = (counts.edits as u32, counts.reference_words as u32);
            }
            let is_of_hers = |review: &Revision| {
                let translation =
                    history.before([review]).into_iter().find(|earlier| kind_of(earlier) == Kind::Confirm);
                is(review, Kind::Review) && translation.and_then(author) == author(text)
            };
            let reviews: Vec<_> = texts.iter().filter(|review| is_of_hers(review)).collect();
            work.sent_back = reviews.iter().any(|review| review.detail.status == Status::Rejected).into();
            if let Some(review) = reviews.last().filter(|review| review.detail.status == Status::Reviewed) {
                *if history.corrected_by(review).is_some() { &mut work.corrected } else { &mut work.accepted } = 1;
            }
        }
        deeds.extend(deed(text, work).filter(|deed| deed.work != Work::default()));
    }
    deeds
}

/// The share of a row's words that someone has not confirmed in any row that it was made from.
fn unconfirmed_share(
    uid: Id,
    family: &FxHashMap<Id, Relative>,
    has_confirmed: &dyn Fn(Id) -> bool,
    depth: usize,
) -> f64 {
    // A damaged file could make a row its own ancestor.
    let parents = family.get(&uid).filter(|_| depth < family.len()).map_or(&[][..], |row| &row.made_from);
    let words = |parent: &Id| family.get(parent).map_or(1.0, |row| f64::from(row.words.max(1)));
    let share = |&parent: &Id| {
        if has_confirmed(parent) { 0.0 } else { unconfirmed_share(parent, family, has_confirmed, depth + 1) }
    };
    let all: f64 = parents.iter().map(words).sum();
    if parents.is_empty() { 1.0 } else { parents.iter().map(|parent| words(parent) * share(parent)).sum::<f64>() / all }
}

/// Counts each imported sentence, and its words, once for a person, however it was split, joined or copied.
fn count_once(rows: &mut [Worked]) {
    let confirms = |row: &Worked| {
        row.deeds.iter().filter(|deed| deed.work.sentences > 0).map(|deed| (row.uid, deed.person)).collect::<Vec<_>>()
    };
    let confirmed: FxHashSet<(Id, Id)> = rows.iter().flat_map(confirms).collect();
    let mut counted = confirmed.clone();
    rows.sort_by_key(|row| row.deeds.iter().map(|deed| deed.arrived).min());
    for Worked { uid, family, deeds, .. } in rows.iter_mut().filter(|row| !row.family.is_empty()) {
        for Deed { person, work, .. } in deeds.iter_mut().filter(|deed| deed.work.sentences > 0) {
            let share = unconfirmed_share(*uid, family, &|row| confirmed.contains(&(row, *person)), 0);
            work.words = (f64::from(work.words) * share).round() as u32;
            let imported = family.iter().filter(|(_, row)| row.made_from.is_empty());
            work.sentences = imported.filter(|&(&row, _)| counted.insert((row, *person))).count() as u32;
        }
    }
}

fn family(store: &Store, segment: &Segment) -> halma_store::Result<FxHashMap<Id, Relative>> {
    let mut family = FxHashMap::default();
    for uid in if segment.made_from.is_empty() { Vec::new() } else { store.lineage(segment.uid)? } {
        let relative = if store.has_segment(uid)? {
            let words = store.history(uid)?.source().map_or(0, |source| words(source.text()).count() as u32);
            Relative { made_from: store.segment(uid)?.made_from, words }
        } else {
            Relative { made_from: Vec::new(), words: 0 }
        };
        family.insert(uid, relative);
    }
    Ok(family)
}

fn checked_day(day: Option<String>) -> Result<Option<String>> {
    let parse =
        |day: String| day.trim().parse::<jiff::civil::Date>().map_err(|_| Message::new("not-a-day").with("text", day));
    Ok(day.map(parse).transpose()?.map(|date| date.to_string()))
}

impl Session {
    fn worked_rows(&self, people: &People) -> Result<Vec<Worked>> {
        let (job, uids) = (self.shared.job(Message::new("job-counting")), self.read(Store::worked_in)?);
        let mut rows = Vec::new();
        for page in uids.chunks(PAGE) {
            job.advance(rows.len(), uids.len())?;
            let read = |store: &Store, uid| {
                let segment = store.segment(uid)?;
                let family = family(store, &segment)?;
                Ok((segment, family, store.history(uid)?))
            };
            let page: Vec<_> =
                self.read(|store| store.reading(|| page.iter().map(|&uid| read(store, uid)).collect()))?;
            rows.par_extend(page.into_par_iter().map(|(Segment { uid, domain, .. }, family, history)| Worked {
                uid,
                domain,
                family,
                deeds: deeds(&history, &self.identity.target, people),
            }));
        }
        count_once(&mut rows);
        Ok(rows)
    }
}

impl Handle<GetWork> for Workbench {
    fn handle(&self, GetWork { since, until }: GetWork) -> Result<Vec<WorkLine>> {
        let (session, since, until) = (self.session()?, checked_day(since)?, checked_day(until)?);
        let (people, rounds) = (session.people()?, session.read(|store| store.records::<Round>(None))?);
        let mut lines = BTreeMap::<_, Work>::new();
        for Worked { domain, deeds, .. } in session.worked_rows(&people)? {
            for Deed { person, time, arrived, work } in deeds {
                let day = clock::day(time);
                let exported_before =
                    rounds.iter().filter(|round| round.arrived < arrived).map(|round| round.value.number);
                if since.as_ref().is_none_or(|since| *since <= day) && until.as_ref().is_none_or(|until| day <= *until)
                {
                    *lines.entry((person, day, domain.clone(), exported_before.max().unwrap_or(0) + 1)).or_default() +=
                        work;
                }
            }
        }
        let line = |((person, day, domain, round), work): ((Id, String, Option<String>, u32), Work)| WorkLine {
            person: people.distinct_name(person),
            day,
            domain: domain.unwrap_or_default(),
            round,
            work,
        };
        Ok(lines.into_iter().map(line).collect())
    }
}
