//! Which revisions came after which. Only parents say so: clocks never decide.

use halma_text::corpus::Id;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Revision;

/// Everything that `from` descends from within `all`, nearest first.
pub(crate) fn ancestors<'a, 'b>(
    all: &'a [Revision],
    from: impl IntoIterator<Item = &'b Revision>,
) -> Vec<&'a Revision> {
    let mut queue: Vec<Id> = from.into_iter().flat_map(|revision| revision.parents.iter().copied()).collect();
    if queue.is_empty() {
        return Vec::new();
    }
    let mut unvisited: FxHashMap<Id, &Revision> = all.iter().map(|revision| (revision.uid, revision)).collect();
    let mut found = Vec::new();
    let mut next = 0;
    while let Some(uid) = queue.get(next) {
        if let Some(revision) = unvisited.remove(uid) {
            queue.extend(&revision.parents);
            found.push(revision);
        }
        next += 1;
    }
    found
}

/// The candidates that no other candidate came after, in an order that is the same on every laptop.
pub(crate) fn newest<'a>(all: &[Revision], mut candidates: Vec<&'a Revision>) -> Vec<&'a Revision> {
    if candidates.len() < 2 {
        return candidates;
    }
    let older: FxHashSet<Id> = ancestors(all, candidates.iter().copied()).iter().map(|older| older.uid).collect();
    let mut last_saves = FxHashMap::<Id, u32>::default();
    for revision in &candidates {
        let last = last_saves.entry(revision.action).or_default();
        *last = revision.detail.save.max(*last);
    }
    candidates
        .retain(|revision| !older.contains(&revision.uid) && revision.detail.save == last_saves[&revision.action]);
    candidates.sort_by_key(|revision| revision.uid);
    candidates
}

pub(crate) fn uids(revisions: &[&Revision]) -> Vec<Id> {
    revisions.iter().map(|revision| revision.uid).collect()
}
