//! Whether a file is a new edition of a document, and which of its rows is which. Position alone never decides.

use std::collections::VecDeque;

use halma_api::{Document, Id, Message};
use halma_store::{FileRow, NewRow, Result, Store, source_key};
use halma_text::diff::distance;
use halma_text::folded;
use rustc_hash::FxHashMap;

use super::log::Entry;

/// Rows looked at where looking at all would be slow.
const SAMPLE: usize = 100;
/// Words in a file's name that tell its edition, not its subject.
const EDITION_WORDS: [&str; 14] = [
    "v",
    "ver",
    "version",
    "rev",
    "revised",
    "new",
    "old",
    "final",
    "copy",
    "updated",
    "edited",
    "fixed",
    "corrected",
    "संशोधित",
];

/// A document, matched with a file's rows.
pub struct Earlier {
    pub document: Document,
    /// For each row of the file.
    pub matches: Vec<Option<Id>>,
    /// The document's rows that the file lacks.
    pub dropped: usize,
    /// Matched rows whose source is the same or nearly so.
    alike: usize,
    /// Those with the same id too.
    alike_by_id: usize,
}

fn source_of(row: &NewRow) -> &str {
    row.texts[0].as_deref().unwrap_or_default()
}

fn is_similar(one: &str, other: &str) -> bool {
    distance(one, other) * 2 <= distance("", one).max(distance("", other))
}

fn sample<T>(items: &[T]) -> impl Iterator<Item = &T> {
    items.iter().step_by(items.len().div_ceil(SAMPLE).max(1))
}

/// For each new row, the old one that it continues: by id and source, then by source, then by an id that is unique.
fn pair_up(old: &[FileRow], new: &[NewRow]) -> Vec<Option<usize>> {
    let (mut pairs, mut is_taken) = (vec![None; new.len()], vec![false; old.len()]);
    let old_keys: Vec<_> = old.iter().map(|row| source_key(&row.source)).collect();
    let new_keys: Vec<_> = new.iter().map(|row| source_key(source_of(row))).collect();
    for with_id in [true, false] {
        let mut waiting = FxHashMap::<_, VecDeque<usize>>::default();
        for index in (0..old.len()).filter(|&index| !is_taken[index]) {
            waiting
                .entry((old_keys[index], old[index].file_id.as_deref().filter(|_| with_id)))
                .or_default()
                .push_back(index);
        }
        for (index, pair) in pairs.iter_mut().enumerate().filter(|(_, pair)| pair.is_none()) {
            *pair = waiting
                .get_mut(&(new_keys[index], new[index].file_id.as_deref().filter(|_| with_id)))
                .and_then(VecDeque::pop_front);
            pair.inspect(|&taken| is_taken[taken] = true);
        }
    }

    // Where rows were renumbered, an id is only a position.
    let ids_moved =
        pairs.iter().zip(new).any(|(pair, row)| pair.is_some_and(|index| old[index].file_id != row.file_id));
    let (old_ids, new_ids) = (unique(old.iter().map(|row| &row.file_id)), unique(new.iter().map(|row| &row.file_id)));
    for (id, index) in new_ids {
        let Some(&earlier) = old_ids.get(id).filter(|&&earlier| !is_taken[earlier] && pairs[index].is_none()) else {
            continue;
        };
        if !ids_moved || is_similar(&old[earlier].source, source_of(&new[index])) {
            pairs[index] = Some(earlier);
        }
    }
    pairs
}

/// The place of each id that comes once.
fn unique<'a>(ids: impl Iterator<Item = &'a Option<String>>) -> FxHashMap<&'a str, usize> {
    let mut places = FxHashMap::<&str, Option<usize>>::default();
    for (index, id) in ids.enumerate().filter_map(|(index, id)| Some((index, id.as_deref()?))) {
        places.entry(id).and_modify(|place| *place = None).or_insert(Some(index));
    }
    places.into_iter().filter_map(|(id, place)| Some((id, place?))).collect()
}

impl Earlier {
    pub fn of(store: &Store, document: Id, rows: &[NewRow]) -> Result<Self> {
        let missing = || Message::new("no-such-document").with("name", document.to_string());
        let document: Document = store.record(None, &document.to_string())?.ok_or_else(missing)?;
        let old = store.file_rows(document.uid)?;
        let pairs = pair_up(&old, rows);
        let matched: Vec<_> = pairs.iter().zip(rows).filter_map(|(pair, row)| Some((&old[(*pair)?], row))).collect();
        let alike: Vec<_> = sample(&matched).filter(|(old, new)| is_similar(&old.source, source_of(new))).collect();
        let scaled = |count: usize| count * matched.len() / sample(&matched).count().max(1);
        Ok(Self {
            alike_by_id: scaled(
                alike.iter().filter(|(old, new)| old.file_id.is_some() && old.file_id == new.file_id).count(),
            ),
            alike: scaled(alike.len()),
            dropped: old.len() - matched.len(),
            matches: pairs.iter().map(|pair| pair.map(|index| old[index].uid)).collect(),
            document,
        })
    }

    /// Whether most of the rows that both translate are translated differently: someone else's work on the same text.
    fn is_rival(&self, store: &Store, rows: &[NewRow]) -> Result<bool> {
        let translated: Vec<_> =
            self.matches.iter().zip(rows).filter_map(|(uid, row)| uid.zip(row.texts[1].as_deref())).collect();
        let mut balance = 0;
        for &(uid, target) in sample(&translated) {
            balance += store.row(uid)?.target.map_or(0, |known| if folded(&known) == folded(target) { -1 } else { 1 });
        }
        Ok(balance > 0)
    }
}

/// A file's name without its edition: `Health v2 (final).xlsx` is about `health`. The extension stays.
fn subject(name: &str) -> Vec<String> {
    let name = folded(name);
    let words = name.split(|letter: char| letter.is_ascii() && !letter.is_ascii_alphabetic());
    words.filter(|word| !word.is_empty() && !EDITION_WORDS.contains(word)).map(str::to_owned).collect()
}

/// Unrelated files often share a name, ids from 1, or some sentences. So it takes two of these signs together.
pub fn likeliest(store: &Store, name: &str, rows: &[NewRow], log: &[Entry]) -> Result<Option<Earlier>> {
    let documents: Vec<Document> = store.values()?;
    if documents.is_empty() {
        return Ok(None);
    }
    let mut votes = FxHashMap::<Id, usize>::default();
    for row in sample(rows) {
        store.documents_with(source_of(row))?.into_iter().for_each(|document| *votes.entry(document).or_default() += 1);
    }
    let mut best: Option<(bool, Earlier)> = None;
    for Document { uid, name: first_name, .. } in documents {
        let later_names = log.iter().filter(|entry| entry.document == Some(uid)).map(|entry| &entry.file);
        let names: Vec<_> = later_names.chain([&first_name]).collect();
        let has_name = names.iter().any(|known| folded(known) == folded(name));
        let has_subject = names.iter().any(|known| subject(known) == subject(name));
        let shares_many = votes.get(&uid).is_some_and(|votes| votes * 4 >= sample(rows).count());
        if !has_name && !shares_many {
            continue;
        }
        let earlier = Earlier::of(store, uid, rows)?;
        let old_count = earlier.dropped + earlier.matches.iter().flatten().count();
        let (fewer, more) = (old_count.min(rows.len()), old_count.max(rows.len()));
        let is_edition = if has_name {
            earlier.alike > 0 && earlier.alike * 3 >= fewer
        } else {
            let alike = if has_subject { earlier.alike } else { earlier.alike_by_id };
            alike * 2 >= more && (has_subject && earlier.alike_by_id > 0 || !earlier.is_rival(store, rows)?)
        };
        if is_edition && best.as_ref().is_none_or(|(named, best)| (has_name, earlier.alike) > (*named, best.alike)) {
            best = Some((has_name, earlier));
        }
    }
    Ok(best.map(|(_, earlier)| earlier))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Rows are `id:source`, or a source alone.
    fn paired(old: &[&str], new: &[&str]) -> Vec<Option<usize>> {
        let parts = |row: &str| {
            row.split_once(':').map_or((None, row.to_owned()), |(id, source)| (Some(id.to_owned()), source.to_owned()))
        };
        let old: Vec<_> =
            old.iter().map(|row| parts(row)).map(|(file_id, source)| FileRow { uid: Id(0), file_id, source }).collect();
        let new = new.iter().map(|row| parts(row)).map(|(file_id, source)| NewRow {
            file_id,
            texts: vec![Some(source)],
            ..NewRow::default()
        });
        pair_up(&old, &new.collect::<Vec<_>>())
    }

    #[test]
    fn without_ids_only_the_source_matches() {
        assert_eq!(paired(&["yes", "water", "yes"], &["fire", "yes", "yes", "yes"]), [None, Some(0), Some(2), None]);
    }

    #[test]
    fn an_id_matches_a_changed_source_only_if_it_is_unique() {
        assert_eq!(
            paired(&["a:water", "b:fire", "b:wind"], &["b:wind", "b:earth", "a:milk"]),
            [Some(2), None, Some(0)]
        );
    }

    #[test]
    fn renumbered_ids_are_not_trusted() {
        let old = ["1:water", "2:fire", "3:the north wind"];
        assert_eq!(paired(&old, &["1:fire", "2:water", "3:earth"]), [Some(1), Some(0), None]);
        assert_eq!(paired(&old, &["1:fire", "2:water", "3:the south wind"]), [Some(1), Some(0), Some(2)]);
    }

    #[test]
    fn a_name_is_compared_without_its_edition() {
        assert_eq!(subject("Health v2 (final).xlsx"), subject("health.xlsx"));
        assert_ne!(subject("सेहत.xlsx"), subject("खेती.xlsx"));
    }
}
