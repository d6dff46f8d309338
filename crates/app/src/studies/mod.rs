//! Human studies. A rater's file is a project of its own, which holds her questions and nothing else. What each
//! question is about stays with the coordinator.

mod planning;
mod rating;
mod results;
mod sending;

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{Answer, Id, Message, Method, Person};
use halma_store::Topic;
use serde::{Deserialize, Serialize};

pub use self::rating::{is_raters_file, is_study, take_answers};
use crate::Result;
use crate::session::Session;

/// Keyed by a random id.
#[derive(Serialize, Deserialize)]
struct Plan {
    name: String,
    method: Method,
    codes: [String; 2],
    items: Vec<Item>,
}

impl Topic for Plan {
    const NAME: &str = "study";
}

/// One system's translation of one sentence.
#[derive(Serialize, Deserialize)]
struct Item {
    row: Id,
    source: String,
    reference: String,
    system: String,
    text: String,
    /// Who wrote in the row.
    authors: BTreeSet<Id>,
}

/// One rater's file, keyed by its project's id.
#[derive(Serialize, Deserialize)]
struct Assignment {
    study: String,
    rater: Person,
    duties: Vec<Duty>,
}

impl Topic for Assignment {
    const NAME: &str = "assignment";
}

/// What a task really asks.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Duty {
    task: Id,
    item: usize,
    kind: Asked,
    /// Whether the system's text is the first of the two, or the only one.
    is_system_first: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Asked {
    Mqm,
    BackTranslation,
    Fluency,
    Accuracy,
}

/// An answer with the random ids of the saves that led to it. They, and no clock, tell an old copy from a new answer.
#[derive(Clone, Serialize, Deserialize)]
struct Versioned {
    save: Id,
    earlier: BTreeSet<Id>,
    answer: Answer,
}

impl Versioned {
    fn follows(&self, other: &Self) -> bool {
        self.save == other.save || self.earlier.contains(&other.save)
    }
}

impl Topic for Versioned {
    const NAME: &str = "answer";
}

/// All that has come back from one assignment, under its key.
#[derive(Default, Serialize, Deserialize)]
struct Returned(BTreeMap<Id, Versioned>);

impl Topic for Returned {
    const NAME: &str = "answers";

    /// Of answers given in two copies of her file, the one that came in last stands.
    fn combine(mut self, other: Self) -> Self {
        for (task, mut theirs) in other.0 {
            let ours = self.0.get(&task);
            if !ours.is_some_and(|ours| ours.follows(&theirs)) {
                theirs.earlier.extend(ours.into_iter().flat_map(|ours| ours.earlier.iter().chain([&ours.save])));
                self.0.insert(task, theirs);
            }
        }
        self
    }
}

struct Underway {
    key: String,
    plan: Plan,
    raters: Vec<(Assignment, Returned)>,
}

impl Underway {
    /// The finished answers of one kind, each with its rater.
    fn answers(&self, kind: Asked) -> impl Iterator<Item = (Id, Duty, &Answer)> {
        self.raters.iter().flat_map(move |(assignment, returned)| {
            let duties =
                assignment.duties.iter().filter(move |duty| duty.kind == kind && duty.item < self.plan.items.len());
            let answered =
                duties.filter_map(|duty| Some((assignment.rater.id, *duty, &returned.0.get(&duty.task)?.answer)));
            answered.filter(|(.., answer)| answer.is_finished())
        })
    }
}

impl Session {
    /// Oldest first.
    fn studies(&self) -> Result<Vec<Underway>> {
        self.read(|store| {
            let mut plans = store.records::<Plan>(None)?;
            plans.sort_by_key(|plan| plan.arrived);
            let mut studies =
                Vec::from_iter(plans.into_iter().map(|its| Underway { key: its.key, plan: its.value, raters: vec![] }));
            let mut assignments = store.records::<Assignment>(None)?;
            assignments.sort_by_key(|assignment| assignment.arrived);
            for assignment in assignments {
                if let Some(study) = studies.iter_mut().find(|study| study.key == assignment.value.study) {
                    study.raters.push((assignment.value, store.record(None, &assignment.key)?.unwrap_or_default()));
                }
            }
            Ok(studies)
        })
    }

    fn study(&self, name: &str) -> Result<Underway> {
        let found = self.studies()?.into_iter().find(|study| study.plan.name == name.trim());
        found.ok_or_else(|| Message::new("no-such-study").with("name", name))
    }
}
