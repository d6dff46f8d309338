//! Who is asked what.

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{
    Answer, Filter, Handle, Id, Message, Method, NewStudy, Person, Question, SendJudging, SentTasks, SignIn,
};
use halma_store::{Batch, Store, random_id};
use rustc_hash::FxHashSet;

use super::{Asked, Duty, Item, Plan};
use crate::editing::within_limit;
use crate::people::People;
use crate::session::Session;
use crate::{Result, Workbench};

/// One rater's tasks, before they are shuffled.
pub(super) struct Lot {
    pub rater: Person,
    pub tasks: Vec<(Duty, Question)>,
}

impl Lot {
    fn new(people: &People, name: &str) -> Result<Self> {
        Ok(Self { rater: people.main_name(people.identify(&SignIn::Named(name.to_owned()))?), tasks: Vec::new() })
    }

    fn ask(&mut self, item: usize, kind: Asked, is_system_first: bool, question: Question) {
        self.tasks.push((Duty { task: random_id(), item, kind, is_system_first }, question));
    }

    /// Shows the system's text and the person's in a random order.
    fn compare(
        &mut self,
        item: usize,
        kind: Asked,
        [system, person]: [&str; 2],
        question: impl Fn([String; 2]) -> Question,
    ) {
        let is_system_first = coin();
        let texts = if is_system_first { [system, person] } else { [person, system] };
        self.ask(item, kind, is_system_first, question(texts.map(str::to_owned)));
    }
}

fn coin() -> bool {
    random_id().0 < 0
}

impl Session {
    /// The rows that she was sent, to translate or in an earlier study.
    fn seen_by(&self, person: Id) -> Result<FxHashSet<Id>> {
        let mut seen = FxHashSet::from_iter(self.passing(&Filter { holder: Some(person), ..Filter::default() })?);
        for study in self.studies()? {
            let hers = study.raters.iter().filter(|(assignment, _)| assignment.rater.id == person);
            let duties = hers.flat_map(|(assignment, _)| &assignment.duties);
            seen.extend(duties.filter_map(|duty| Some(study.plan.items.get(duty.item)?.row)));
        }
        Ok(seen)
    }

    fn authors(&self, row: Id, people: &People) -> Result<BTreeSet<Id>> {
        self.read(|store| {
            let mut authors = BTreeSet::new();
            for uid in store.lineage(row)? {
                let texts = store.history(uid)?.revisions.into_iter().filter(|revision| revision.is_text());
                authors.extend(texts.filter_map(|text| text.author).map(|author| people.main_id(author)));
            }
            Ok(authors)
        })
    }
}

/// Two raters who have not seen the source each rate the pair, and each put one of its texts back into the source's
/// language. Returns false if there are no two such.
fn ask_of_two(lots: &mut [Lot], seen: &[FxHashSet<Id>], number: usize, item: &Item) -> bool {
    let is_fresh = |&at: &usize| !item.authors.contains(&lots[at].rater.id) && !seen[at].contains(&item.row);
    let mut fresh: Vec<_> = (0..lots.len()).filter(is_fresh).collect();
    fresh.sort_by_key(|&at| lots[at].tasks.len());
    let ([one, other, ..], has_system) = (&fresh[..], coin()) else { return false };
    for (at, has_system) in [(*one, has_system), (*other, !has_system)] {
        let text = if has_system { &item.text } else { &item.reference }.clone();
        if !text.trim().is_empty() {
            lots[at].ask(number, Asked::BackTranslation, has_system, Question::BackTranslate { text });
        }
        lots[at].compare(number, Asked::Fluency, [&item.text, &item.reference], |texts| Question::Fluency { texts });
    }
    true
}

impl Handle<NewStudy> for Workbench {
    fn handle(
        &self,
        NewStudy { name, method, set, systems, sentences, raters, folder }: NewStudy,
    ) -> Result<Vec<SentTasks>> {
        let (session, name) = (self.session()?, name.trim().to_owned());
        within_limit(&name)?;
        if name.is_empty() || session.study(&name).is_ok() {
            return Err(Message::new("study-name-taken").with("name", name));
        }
        let (test, people) = (session.test(&set)?, session.people()?);
        let (systems, sources, references) = (session.outputs(&test, &systems)?, test.sources(), test.references());
        let mut lots = raters.iter().map(|name| Lot::new(&people, name)).collect::<Result<Vec<_>>>()?;
        let mut named = BTreeSet::new();
        lots.retain(|lot| named.insert(lot.rater.id));
        let seen = lots.iter().map(|lot| session.seen_by(lot.rater.id)).collect::<Result<Vec<_>>>()?;
        let (mut order, mut items, mut drawn) = (Vec::from_iter(0..test.rows.len()), Vec::new(), 0);
        order.sort_by_cached_key(|_| random_id());
        for at in order {
            if drawn == sentences as usize {
                break;
            }
            let (row, authors) = (test.rows[at].uid, session.authors(test.rows[at].uid, &people)?);
            let item = |system: usize| Item {
                row,
                source: sources[at].to_owned(),
                reference: references[at].to_owned(),
                system: systems[system].system.clone(),
                text: systems[system].texts[at].clone(),
                authors: authors.clone(),
            };
            if method == Method::Mqm {
                items.extend((0..systems.len()).map(item));
            } else {
                // One system for each sentence: a text that came up twice would be known for the person's.
                let item = item(drawn % systems.len());
                if !ask_of_two(&mut lots, &seen, items.len(), &item) {
                    continue;
                }
                items.push(item);
            }
            drawn += 1;
        }
        for (number, Item { source, text, .. }) in items.iter().enumerate().filter(|_| method == Method::Mqm) {
            let question = Question::Mqm { source: source.clone(), text: text.clone() };
            lots.iter_mut().for_each(|lot| lot.ask(number, Asked::Mqm, true, question.clone()));
        }
        lots.retain(|lot| !lot.tasks.is_empty());
        if lots.is_empty() {
            return Err(Message::new(if method == Method::Pairs { "study-needs-two" } else { "study-needs-raters" }));
        }
        if method == Method::Pairs {
            let batches = session.read(Store::values::<Batch>)?;
            let lent = lots.iter().filter(|lot| batches.iter().any(|batch| people.main_id(batch.to) == lot.rater.id));
            let imported = items.iter().filter(|item| item.authors.is_empty()).count();
            let notes = lent.map(|lot| Message::new("study-has-memory").with("name", &lot.rater.name));
            let notes =
                notes.chain((imported > 0).then(|| Message::new("study-unknown-translators").with("count", imported)));
            notes.for_each(|note| self.shared.emit(halma_api::Event::Notice(note)));
        }
        session.send_tasks(
            &random_id().to_string(),
            &Plan { name, method, codes: test.codes.clone(), items },
            lots,
            &folder,
        )
    }
}

impl Handle<SendJudging> for Workbench {
    fn handle(&self, SendJudging { study, judge, folder }: SendJudging) -> Result<SentTasks> {
        let session = self.session()?;
        let (study, mut lot) = (session.study(&study)?, Lot::new(&session.people()?, &judge)?);
        // She must not know either text, from rating it or from an earlier file.
        let hers = study.raters.iter().filter(|(assignment, _)| assignment.rater.id == lot.rater.id);
        let known = BTreeSet::from_iter(hers.flat_map(|(assignment, _)| &assignment.duties).map(|duty| duty.item));
        let mut back = BTreeMap::new();
        for (_, duty, answer) in study.answers(Asked::BackTranslation) {
            if let Answer::Text(text) = answer {
                back.insert((duty.item, duty.is_system_first), text.as_str());
            }
        }
        for (number, item) in study.plan.items.iter().enumerate() {
            let of_system = back.get(&(number, true)).copied().or(item.text.trim().is_empty().then_some(""));
            if let Some((system, person)) = of_system.zip(back.get(&(number, false)))
                && !known.contains(&number)
                && !item.authors.contains(&lot.rater.id)
            {
                let question = |texts| Question::Accuracy { source: item.source.clone(), texts };
                lot.compare(number, Asked::Accuracy, [system, person], question);
            }
        }
        if lot.tasks.is_empty() {
            return Err(Message::new("nothing-to-judge").with("name", judge));
        }
        Ok(session.send_tasks(&study.key, &study.plan, vec![lot], &folder)?.remove(0))
    }
}
