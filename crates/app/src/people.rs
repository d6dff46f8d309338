//! Who works in a project. Someone who was entered twice has two ids, which a coordinator can join.

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{Handle, Id, JoinPeople, Message, Person, Project, SignIn};
use halma_store::{Digest, Store, Topic, random_id};
use halma_text::folded;
use serde::{Deserialize, Serialize};

use crate::session::Session;
use crate::undo::Steps;
use crate::{Result, Workbench};

const MAX_NAME_CHARS: usize = 100;

/// Keyed by a person, it names the one that she is the same as.
#[derive(Serialize, Deserialize)]
struct Alias(Id);

impl Topic for Alias {
    const NAME: &str = "alias";
}

pub struct People {
    all: BTreeMap<Id, Person>,
    aliases: BTreeMap<Id, Id>,
}

impl People {
    pub fn of(store: &Store) -> halma_store::Result<Self> {
        let aliases = store
            .records::<Alias>(None)?
            .into_iter()
            .filter_map(|alias| Some((alias.key.parse().ok()?, alias.value.0)));
        let all = store.values::<Person>()?.into_iter().map(|person| (person.id, person));
        Ok(Self { all: all.collect(), aliases: aliases.collect() })
    }

    /// Each person once, under her main name.
    pub fn listed(&self) -> Vec<Person> {
        let mut people: Vec<_> =
            self.all.values().filter(|person| self.main_id(person.id) == person.id).cloned().collect();
        people.sort_by_cached_key(|person| folded(&person.name));
        people
    }

    pub fn main_id(&self, id: Id) -> Id {
        let mut chain = vec![id];
        while let Some(&next) = self.aliases.get(&chain[chain.len() - 1]) {
            // Two laptops may have joined the same names in opposite directions.
            if let Some(start) = chain.iter().position(|&seen| seen == next) {
                return chain[start..].iter().copied().min().unwrap_or(next);
            }
            chain.push(next);
        }
        chain[chain.len() - 1]
    }

    pub fn main_name(&self, person: Person) -> Person {
        self.get(self.main_id(person.id)).unwrap_or(person)
    }

    /// Every id that a person goes by.
    pub fn ids_of(&self, id: Id) -> Vec<Id> {
        let main = self.main_id(id);
        let aliases = self.aliases.keys().copied().filter(|&alias| alias != main && self.main_id(alias) == main);
        [main].into_iter().chain(aliases).collect()
    }

    pub fn get(&self, id: Id) -> Result<Person> {
        self.all.get(&id).cloned().ok_or_else(|| Message::new("no-such-person").with("name", id.to_string()))
    }

    /// Empty for what nobody signed.
    pub fn name(&self, id: Option<Id>) -> String {
        id.and_then(|id| self.all.get(&self.main_id(id))).map(|person| person.name.clone()).unwrap_or_default()
    }

    /// Her name, with her id if someone else has the same.
    pub fn distinct_name(&self, id: Id) -> String {
        let name = self.name(Some(id));
        if self.called(&name).len() == 1 { name } else { format!("{name} ({id})") }
    }

    /// The main ids of those who go by this name.
    fn called(&self, name: &str) -> BTreeSet<Id> {
        let wanted = folded(name);
        self.all
            .values()
            .filter(|person| folded(&person.name) == wanted)
            .map(|person| self.main_id(person.id))
            .collect()
    }

    pub fn identify(&self, who: &SignIn) -> Result<Person> {
        let name = match who {
            SignIn::Known(id) => return self.get(*id),
            SignIn::New(name) => return new_person(random_id(), name),
            SignIn::Named(name) => name,
        };
        let found: Vec<_> = name.parse().map_or_else(|_| self.called(name).into_iter().collect(), |id| vec![id]);
        match found[..] {
            // Her id comes from her name, so that scripts on two laptops agree.
            [] => new_person(Digest::new("person").text(&folded(name)).id(), name),
            [only] => self.get(only),
            _ => {
                let ids: Vec<_> = found.iter().map(Id::to_string).collect();
                Err(Message::new("name-shared").with("name", name).with("ids", ids.join(", ")))
            }
        }
    }
}

fn new_person(id: Id, name: &str) -> Result<Person> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS {
        return Err(Message::new("name-length").with("limit", MAX_NAME_CHARS));
    }
    Ok(Person { id, name })
}

impl Session {
    pub fn people(&self) -> Result<People> {
        self.read(People::of)
    }

    /// To whom the newest batch here was sent.
    pub fn addressee(&self) -> Result<Option<Person>> {
        let people = self.people()?;
        Ok(self.read(Store::addressee)?.and_then(|id| people.get(people.main_id(id)).ok()))
    }
}

impl Handle<JoinPeople> for Workbench {
    fn handle(&self, JoinPeople { alias, person }: JoinPeople) -> Result<()> {
        let session = self.session()?;
        let people = session.people()?;
        people.get(alias)?;
        let main = person.map(|person| people.get(people.main_id(person))).transpose()?.map(|main| main.id);
        if main == Some(alias) {
            return Err(Message::new("already-one-person"));
        }
        session.change(|change| change.put(None, &alias.to_string(), main.map(Alias).as_ref()).map(drop))
    }
}

impl Handle<SignIn> for Workbench {
    fn handle(&self, request: SignIn) -> Result<Project> {
        let session = self.session()?;
        if session.user.read().as_ref().is_some_and(|user| request == SignIn::Known(user.id)) {
            return session.describe();
        }
        let person = session.people()?.identify(&request)?;
        let id = person.id;
        *session.user.write() = Some(person);
        // Nobody undoes another person's steps.
        *session.steps.lock() = Steps::default();
        if self.shared.attended {
            // A project on a read-only stick can still be read; the first save says what is wrong.
            _ = session.change(|_| Ok(()));
            _ = self
                .shared
                .home
                .update(|settings| settings.places.entry(session.identity.id).or_default().user = Some(id));
        }
        session.describe()
    }
}
