//! Who works in a project.

use std::collections::BTreeMap;

use halma_api::{Handle, Id, Message, Person, Project, SignIn};
use halma_store::{Digest, Store, random_id};
use halma_text::folded;

use crate::session::Session;
use crate::undo::Steps;
use crate::{Result, Workbench};

const MAX_NAME_CHARS: usize = 100;

pub struct People(BTreeMap<Id, Person>);

impl People {
    pub fn listed(&self) -> Vec<Person> {
        let mut people: Vec<_> = self.0.values().cloned().collect();
        people.sort_by_cached_key(|person| folded(&person.name));
        people
    }

    pub fn get(&self, id: Id) -> Result<Person> {
        self.0.get(&id).cloned().ok_or_else(|| Message::new("no-such-person").with("name", id.to_string()))
    }

    /// Empty for what nobody signed.
    pub fn name(&self, id: Option<Id>) -> String {
        id.and_then(|id| self.0.get(&id)).map(|person| person.name.clone()).unwrap_or_default()
    }

    /// The person of this name or id. Someone new gets an id from her name, so that scripts on two laptops agree.
    pub fn named(&self, name: &str) -> Result<Person> {
        if let Ok(id) = name.parse() {
            return self.get(id);
        }
        let wanted = folded(name);
        let found: Vec<_> = self.0.values().filter(|person| folded(&person.name) == wanted).collect();
        match found[..] {
            [] => new_person(Digest::new("person").text(&wanted).id(), name),
            [only] => Ok(only.clone()),
            _ => {
                let ids: Vec<_> = found.iter().map(|person| person.id.to_string()).collect();
                Err(Message::new("name-shared").with("name", name).with("ids", ids.join(", ")))
            }
        }
    }
}

pub fn new_person(id: Id, name: &str) -> Result<Person> {
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() || name.chars().count() > MAX_NAME_CHARS {
        return Err(Message::new("name-length").with("limit", MAX_NAME_CHARS));
    }
    Ok(Person { id, name })
}

impl Session {
    pub fn people(&self) -> Result<People> {
        let people: Vec<Person> = self.read(Store::values)?;
        Ok(People(people.into_iter().map(|person| (person.id, person)).collect()))
    }
}

impl Handle<SignIn> for Workbench {
    fn handle(&self, request: SignIn) -> Result<Project> {
        let session = self.session()?;
        let person = match request {
            SignIn::Known(id) if session.user.read().as_ref().is_some_and(|user| user.id == id) => {
                return session.describe();
            }
            SignIn::Known(id) => session.people()?.get(id)?,
            SignIn::New(name) => new_person(random_id(), &name)?,
            SignIn::Named(name) => session.people()?.named(&name)?,
        };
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
