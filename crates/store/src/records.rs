//! Facts other than texts: terms, comments, people, settings. Each key's value is its newest revision by ancestry.

use halma_text::corpus::{Document, Id};
use halma_text::{Profile, Spelling, Term};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::ancestry::{newest, uids};
use crate::{Change, Result, Revision, Store};

pub trait Topic: Serialize + DeserializeOwned {
    /// Part of the file format.
    const NAME: &str;

    /// Joins two values that were written apart from each other. They come in the same order on every laptop.
    #[must_use]
    fn combine(self, _other: Self) -> Self {
        self
    }
}

pub struct Record<T> {
    pub key: String,
    pub value: T,
    pub author: Option<Id>,
    pub time: i64,
    /// As `Revision::id`.
    pub arrived: i64,
}

/// The value of one key. A value outlives a removal that was made without seeing it.
pub(crate) fn standing<T: Topic>(all: &[Revision], mut revisions: Vec<&Revision>) -> Result<Option<Record<T>>> {
    revisions.retain(|revision| revision.active);
    let mut record: Option<Record<T>> = None;
    for head in newest(all, revisions) {
        let Some(body) = &head.body else { continue };
        let value = serde_json::from_str(body)?;
        record = Some(match record {
            Some(first) => Record { value: first.value.combine(value), ..first },
            None => Record { key: head.key.clone(), value, author: head.author, time: head.time, arrived: head.id },
        });
    }
    Ok(record)
}

fn by_key<T: Topic>(sorted: &[Revision]) -> Result<Vec<Record<T>>> {
    let keys = sorted.chunk_by(|one, next| one.key == next.key);
    keys.filter_map(|revisions| standing(revisions, revisions.iter().collect()).transpose()).collect()
}

impl Store {
    /// Of one segment, or with `None` of the project; by key.
    pub fn records<T: Topic>(&self, segment: Option<Id>) -> Result<Vec<Record<T>>> {
        let all = self.revisions("segment = ? AND topic = ? ORDER BY key", (self.scope(segment)?.id, T::NAME))?;
        by_key(&all)
    }

    /// The project's records whose keys start so.
    pub fn records_under<T: Topic>(&self, start: &str) -> Result<Vec<Record<T>>> {
        by_key(&self.revisions("segment = 0 AND topic = ? AND instr(key, ?) = 1 ORDER BY key", (T::NAME, start))?)
    }

    pub fn values<T: Topic>(&self) -> Result<Vec<T>> {
        Ok(self.records(None)?.into_iter().map(|record| record.value).collect())
    }

    pub fn record<T: Topic>(&self, segment: Option<Id>, key: &str) -> Result<Option<T>> {
        let all = self.revisions_of(self.scope(segment)?.id, T::NAME, key)?;
        Ok(standing(&all, all.iter().collect())?.map(|record| record.value))
    }

    pub(crate) fn revisions_of(&self, segment: i64, topic: &str, key: &str) -> Result<Vec<Revision>> {
        self.revisions("segment = ? AND topic = ? AND key = ?", (segment, topic, key))
    }
}

impl Change<'_> {
    /// Sets a key, or with `None` removes it. False if that changes nothing.
    pub fn put<T: Topic>(&mut self, segment: Option<Id>, key: &str, value: Option<&T>) -> Result<bool> {
        let scope = self.scope(segment)?;
        let body = value.map(serde_json::to_string).transpose()?;
        let all = self.revisions_of(scope.id, T::NAME, key)?;
        let heads = newest(&all, all.iter().filter(|revision| revision.active).collect());
        if heads.iter().all(|head| head.body == body) && (body.is_none() || !heads.is_empty()) {
            return Ok(false);
        }
        let (topic, key) = (T::NAME.to_owned(), key.to_owned());
        self.append_signed(scope, Revision { topic, key, parents: uids(&heads), body, ..Revision::default() })?;
        Ok(true)
    }
}

fn add_missing(list: &mut Vec<String>, more: Vec<String>) {
    let missing: Vec<_> = more.into_iter().filter(|entry| !list.contains(entry)).collect();
    list.extend(missing);
}

impl Topic for Term {
    const NAME: &str = "term";

    fn combine(mut self, other: Self) -> Self {
        match (self.unchecked, other.unchecked) {
            (true, false) => return other,
            (false, true) => return self,
            _ => {}
        }
        add_missing(&mut self.preferred, other.preferred);
        add_missing(&mut self.forbidden, other.forbidden);
        add_missing(&mut self.forms, other.forms);
        self.is_name |= other.is_name;
        if !self.note.contains(&other.note) {
            self.note = format!("{}\n{}", self.note, other.note).trim().to_owned();
        }
        self
    }
}

impl Topic for Spelling {
    const NAME: &str = "spelling";

    fn combine(mut self, other: Self) -> Self {
        add_missing(&mut self.variants, other.variants);
        self
    }
}

impl Topic for Profile {
    const NAME: &str = "profile";
}

impl Topic for halma_text::checks::Tuning {
    const NAME: &str = "tuning";
}

impl Topic for halma_text::corpus::Person {
    const NAME: &str = "person";
}

impl Topic for halma_text::cleaning::Cleaning {
    const NAME: &str = "cleaning";

    fn combine(mut self, other: Self) -> Self {
        add_missing(&mut self.offensive, other.offensive);
        self
    }
}

impl Topic for Document {
    const NAME: &str = "document";
}

/// Why a segment is passed over.
#[derive(Serialize, Deserialize)]
pub(crate) struct Skip(pub String);

impl Topic for Skip {
    const NAME: &str = "skip";
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{ASHA, Sandbox};

    #[test]
    fn a_key_holds_its_last_value_until_removed() {
        let mut project = Sandbox::with_sources(&[]);
        let term =
            |rendering: &str| Term { source: "घर".into(), preferred: vec![rendering.into()], ..Term::default() };
        let mut put = |value: Option<Term>| {
            let changed = project.by(ASHA, |change| change.put(None, "घर", value.as_ref()));
            (changed, project.values::<Term>().unwrap())
        };
        assert_eq!(put(None), (false, vec![]));
        assert_eq!(put(Some(term("मकान"))), (true, vec![term("मकान")]));
        assert_eq!(put(Some(term("मकान"))), (false, vec![term("मकान")]));
        assert_eq!(put(Some(term("गृह"))), (true, vec![term("गृह")]));
        assert_eq!(put(None), (true, vec![]));
    }
}
