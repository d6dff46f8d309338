//! Which model a project drafts with.

use halma_api::{AdoptModel, Handle, MEMORY, Project};
use halma_store::Topic;
use serde::{Deserialize, Serialize};

use crate::drafting::Route;
use crate::session::Session;
use crate::{Result, Workbench};

/// The model that a project drafts with.
#[derive(Serialize, Deserialize)]
pub struct Adoption {
    pub name: String,
    pub digest: String,
}

impl Topic for Adoption {
    const NAME: &str = "model";
}

/// The drafter before the last adoption, to go back to.
#[derive(Serialize, Deserialize)]
struct Earlier(String);

impl Topic for Earlier {
    const NAME: &str = "earlier-model";
}

impl Session {
    pub fn earlier_drafter(&self) -> Result<Option<String>> {
        Ok(self.read(|store| store.record::<Earlier>(None, ""))?.map(|earlier| earlier.0))
    }

    pub fn adoption(&self) -> Result<Option<Adoption>> {
        self.read(|store| store.record(None, ""))
    }
}

impl Handle<AdoptModel> for Workbench {
    fn handle(&self, AdoptModel { name }: AdoptModel) -> Result<Project> {
        let (session, shelf) = (self.session()?, &self.shared.models);
        let adoption = (name != MEMORY).then(|| {
            let (model, languages) = (shelf.get(&name)?, session.languages());
            let digest = model.digest.clone();
            Route::new(shelf, model, &languages).map(|_| Adoption { name, digest })
        });
        let adoption = adoption.transpose()?;
        let earlier = Earlier(session.adoption()?.map_or(MEMORY.to_owned(), |its| its.name));
        session
            .change(|change| Ok(change.put(None, "", adoption.as_ref())? && change.put(None, "", Some(&earlier))?))?;
        session.background.wake();
        session.describe()
    }
}
