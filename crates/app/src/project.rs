//! Creating, opening and describing a project, and its settings.

use std::path::Path;
use std::sync::Arc;

use halma_api::{
    AdoptedModel, CloseProject, Document, GetProject, Handle, Message, NewProject, OpenProject, Project,
    SaveGuidelines, SaveProfile, SaveTuning,
};
use halma_store::{Identity, Store, Topic, random_id};
use halma_text::{Profile, folded};
use serde::{Deserialize, Serialize};

use crate::files::{self, InFile};
use crate::session::Session;
use crate::{Result, Workbench};

#[derive(Serialize, Deserialize)]
struct Guidelines(String);

impl Topic for Guidelines {
    const NAME: &str = "guidelines";

    /// Two coordinators' pages are both kept, for one of them to tidy.
    fn combine(self, other: Self) -> Self {
        if self.0.contains(&other.0) { self } else { Self(format!("{}\n\n{}", self.0, other.0)) }
    }
}

/// A shipped profile by any of its names, or a plain one for anything shaped like a language code.
pub fn language(label: &str) -> Result<Profile> {
    let profile = Profile::of(label.trim());
    let code = &profile.code;
    let is_code = (2..=3).contains(&code.split(['-', '_']).next().unwrap_or_default().len())
        && code.len() <= 24
        && code.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_code { Ok(profile) } else { Err(Message::new("not-a-language").with("text", label)) }
}

impl Workbench {
    pub(crate) fn adopt_store(&self, store: Store) -> Result<Project> {
        let path = std::path::absolute(store.path()).in_file(store.path())?;
        let shown = if self.shared.attended { path.clone() } else { store.path().to_owned() };
        if self.session().is_ok_and(|open| files::is_same(&open.path, &path)) {
            self.close_project();
        }
        let claim = self.shared.attended.then(|| self.shared.home.claim(&path)).transpose()?;
        self.close_project();
        let session = Session::open(self.shared.clone(), shown, store, claim)?;
        *self.open.write() = Some(session.clone());
        if self.shared.attended {
            // A project must open even where the data folder cannot be written.
            _ = self.shared.home.remember_project(session.identity.id, &path);
        }
        session.describe()
    }

    /// Ask this before looking into a file: on Unix, closing any handle of it would drop SQLite's locks.
    pub(crate) fn session_at(&self, path: &Path) -> Option<Arc<Session>> {
        self.session().ok().filter(|session| files::is_same(&session.path, path))
    }

    /// An export to a mistyped name must not cost a team its project.
    pub(crate) fn refuse_to_replace_project(&self, path: &Path) -> Result<()> {
        if self.session_at(path).is_some() || halma_store::is_project_file(path) || halma_store::is_packed(path) {
            return Err(Message::new("would-replace-project")).in_file(path);
        }
        Ok(())
    }
}

impl Session {
    pub fn describe(&self) -> Result<Project> {
        let (languages, user) = (self.languages(), self.user.read().clone());
        let mut people = self.people()?.listed();
        people.extend(user.clone().filter(|user| !people.contains(user)));
        let last_user = self.shared.home.place(self.identity.id).user;
        let likely_user = people.iter().find(|person| Some(person.id) == last_user).cloned().or(self.addressee()?);
        let model = self.adoption()?.map(|adoption| {
            let installed = self.shared.models.find(&adoption).is_some();
            AdoptedModel { name: adoption.name, installed }
        });
        self.read(|store| {
            let mut documents = store.values::<Document>()?;
            documents.sort_by_cached_key(|document| folded(&document.name));
            Ok(Project {
                path: self.path.clone(),
                name: self.identity.name.clone(),
                source: languages[0].clone(),
                target: languages[1].clone(),
                others: languages[2..].to_vec(),
                people,
                user,
                likely_user,
                received: store.is_received()?,
                arrived: None,
                documents,
                domains: store.domains()?,
                guidelines: store.record::<Guidelines>(None, "")?.map(|page| page.0).unwrap_or_default(),
                model,
                is_sample: self.path == self.shared.sample_path(),
                is_study: crate::studies::is_study(store)?,
            })
        })
    }
}

pub fn create(NewProject { path, source, target, others }: &NewProject) -> Result<Store> {
    let languages = [source, target].into_iter().chain(others).map(|label| language(label));
    let languages = languages.collect::<Result<Vec<_>>>()?;
    let codes: Vec<_> = languages.iter().map(|profile| profile.code.clone()).collect();
    if let Some((_, code)) = codes.iter().enumerate().find(|(place, code)| codes[..*place].contains(code)) {
        return Err(Message::new("language-twice").with("language", code));
    }
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let (source, target, others) = (codes[0].clone(), codes[1].clone(), codes[2..].to_vec());
    let mut store = Store::create(path, &Identity { id: random_id(), name, source, target, others }).in_file(path)?;
    // A tag such as `sat_Olck` says more than its code does.
    for profile in languages.iter().filter(|profile| **profile != Profile::of(&profile.code)) {
        store.change(None, 0, |change| change.put(None, &profile.code, Some(profile))).in_file(path)?;
    }
    Ok(store)
}

impl Handle<NewProject> for Workbench {
    fn handle(&self, request: NewProject) -> Result<Project> {
        self.adopt_store(create(&request)?)
    }
}

impl Handle<OpenProject> for Workbench {
    fn handle(&self, OpenProject { path }: OpenProject) -> Result<Project> {
        if self.shared.attended && halma_store::is_packed(&path) {
            return self.receive(&path);
        }
        self.adopt_store(Store::open(&path).in_file(&path)?)
    }
}

impl Handle<GetProject> for Workbench {
    fn handle(&self, _: GetProject) -> Result<Project> {
        self.session()?.describe()
    }
}

impl Handle<CloseProject> for Workbench {
    fn handle(&self, _: CloseProject) -> Result<()> {
        self.close_project();
        Ok(())
    }
}

impl Handle<SaveGuidelines> for Workbench {
    fn handle(&self, SaveGuidelines(page): SaveGuidelines) -> Result<()> {
        self.session()?.change(|change| change.put(None, "", Some(&Guidelines(page))).map(drop))
    }
}

impl Handle<SaveTuning> for Workbench {
    fn handle(&self, SaveTuning(tuning): SaveTuning) -> Result<()> {
        let session = self.session()?;
        tuning.levels.keys().try_for_each(|check| crate::checking::require_check(check))?;
        session.change(|change| change.put(None, "", Some(&tuning)))?;
        session.setup_changed()
    }
}

impl Handle<SaveProfile> for Workbench {
    fn handle(&self, SaveProfile(profile): SaveProfile) -> Result<()> {
        let session = self.session()?;
        session.require_language(&profile.code)?;
        session.change(|change| change.put(None, &profile.code, Some(&profile)))?;
        session.setup_changed()
    }
}

impl Session {
    /// The code of one of the project's languages, by any of its names.
    pub fn require_language(&self, label: &str) -> Result<String> {
        let found = self.languages().iter().find(|profile| profile.answers_to(label)).map(|found| found.code.clone());
        let known = || self.identity.languages().collect::<Vec<_>>().join(", ");
        found.ok_or_else(|| Message::new("language-not-here").with("language", label).with("known", known()))
    }
}
