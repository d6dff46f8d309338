//! This laptop's neural models, and which of them a project drafts with.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use halma_api::{
    AddModel, AdoptModel, Download, GetModels, Handle, InspectCheckpoint, MEMORY, Message, Model, Models, Project,
    RemoveModel, SetModelTag,
};
use halma_engine::{Error, ModelInfo, Progress, download};
use halma_store::{Digest, Topic};
use halma_text::Profile;
use parking_lot::Mutex;
use serde::{Deserialize, Serialize};

use crate::drafting::Route;
use crate::files::{self, InFile};
use crate::jobs::{Job, cancelled};
use crate::project::language;
use crate::session::Session;
use crate::{Result, Workbench};

const MODEL: &str = ".model";
const TAGS: &str = ".tags.json";
/// The folder of an adapter that Halma trained, kept to be trained further or sent on.
const ADAPTER: &str = ".adapter";
const MAX_NAME_CHARS: usize = 64;

/// The installed models: for each, a quantized file and the tags chosen for it.
pub struct Shelf {
    folder: PathBuf,
    /// The last one used, by digest.
    loaded: Mutex<Option<(String, Arc<halma_engine::Model>)>>,
}

/// The model that a project drafts with.
#[derive(Serialize, Deserialize)]
pub struct Adoption {
    pub name: String,
    pub digest: String,
}

impl Topic for Adoption {
    const NAME: &str = "model";
}

impl Session {
    pub fn adoption(&self) -> Result<Option<Adoption>> {
        self.read(|store| store.record(None, ""))
    }
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, loaded: Mutex::default() }
    }

    fn file(&self, name: &str, ending: &str) -> Result<PathBuf> {
        let is_fit = name.chars().count() <= MAX_NAME_CHARS
            && name.starts_with(char::is_alphanumeric)
            && name
                .chars()
                .all(|letter| !letter.is_ascii() || letter.is_ascii_alphanumeric() || "-_.+ ".contains(letter))
            && !name.eq_ignore_ascii_case(MEMORY);
        if !is_fit {
            return Err(Message::new("model-name-unfit").with("name", name).with("limit", MAX_NAME_CHARS));
        }
        Ok(self.folder.join(format!("{name}{ending}")))
    }

    fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let name = |file: fs::DirEntry| Some(file.file_name().to_str()?.strip_suffix(MODEL)?.to_owned());
        let mut names: Vec<_> = files.filter_map(name).collect();
        names.sort();
        names
    }

    fn existing(&self, name: &str) -> Result<PathBuf> {
        let path = self.file(name, MODEL).ok().filter(|path| path.is_file());
        path.ok_or_else(|| Message::new("no-such-model").with("name", name))
    }

    pub fn get(&self, name: &str) -> Result<Model> {
        let ModelInfo { digest, tags, bytes, .. } = ModelInfo::read(&self.existing(name)?).map_err(engine_problem)?;
        let path = self.file(name, TAGS)?;
        let chosen_tags = match path.exists().then(|| fs::read(&path)).transpose().in_file(&path)? {
            Some(json) => serde_json::from_slice(&json).map_err(halma_store::Error::from).in_file(&path)?,
            None => BTreeMap::new(),
        };
        Ok(Model { name: name.to_owned(), digest, bytes, tags, chosen_tags })
    }

    /// The very same weights, under whatever name this laptop has them.
    pub fn find(&self, adoption: &Adoption) -> Option<Model> {
        let same = |name: &String| self.get(name).ok().filter(|model| model.digest == adoption.digest);
        same(&adoption.name).or_else(|| self.names().iter().find_map(same))
    }

    pub fn check_free(&self, name: &str) -> Result<()> {
        self.file(name, MODEL)?;
        self.get(name).map_or(Ok(()), |_| Err(Message::new("model-exists").with("name", name)))
    }

    pub fn adapter_folder(&self, name: &str) -> Result<PathBuf> {
        self.file(name, ADAPTER)
    }

    /// The file to train on, and the adapter to go on from if the model has one and its base is still here.
    pub fn base_and_adapter(&self, model: &Model) -> Result<(PathBuf, Option<PathBuf>)> {
        let adapter = self.adapter_folder(&model.name)?;
        let digest = halma_engine::adapter_base(&adapter).map_err(engine_problem)?;
        match digest.and_then(|digest| self.find(&Adoption { name: String::new(), digest })) {
            Some(base) => Ok((self.existing(&base.name)?, Some(adapter))),
            None => Ok((self.existing(&model.name)?, None)),
        }
    }

    /// `from` is a checkpoint, or with an adapter a model's file.
    pub fn add(
        &self,
        name: &str,
        from: &Path,
        adapter: Option<&Path>,
        chosen_tags: BTreeMap<String, String>,
        job: &Job,
    ) -> Result<Model> {
        job.begin(Message::new("job-quantizing"));
        let (path, progress) =
            (self.file(name, MODEL)?, |progress: Progress| job.report(progress.done, progress.total));
        let add = || {
            // The model goes last, so that a power cut cannot leave one that quietly drafts under another tag.
            self.remove_companions(name)?;
            fs::create_dir_all(&self.folder).in_file(&self.folder)?;
            files::write_json(&self.file(name, TAGS)?, &chosen_tags)?;
            if let Some(adapter) = adapter.filter(|adapter| matches!(halma_engine::adapter_base(adapter), Ok(Some(_))))
            {
                halma_engine::copy_adapter(adapter, &self.adapter_folder(name)?).map_err(engine_problem)?;
            }
            halma_engine::quantize(from, adapter, &path, &progress, &job.cancel).map_err(engine_problem)
        };
        add().inspect_err(|_| _ = self.remove_companions(name))?;
        self.get(name)
    }

    fn remove_companions(&self, name: &str) -> Result<()> {
        _ = (fs::remove_file(self.file(name, TAGS)?), fs::remove_dir_all(self.adapter_folder(name)?));
        Ok(())
    }

    fn device(&self) -> String {
        self.loaded.lock().as_ref().map_or_else(halma_engine::default_device, |(_, weights)| weights.device())
    }

    pub fn load(&self, model: &Model) -> Result<Arc<halma_engine::Model>> {
        let mut loaded = self.loaded.lock();
        if let Some((_, weights)) = loaded.as_ref().filter(|(digest, _)| *digest == model.digest) {
            return Ok(weights.clone());
        }
        *loaded = None;
        let weights = Arc::new(halma_engine::Model::load(&self.existing(&model.name)?).map_err(engine_problem)?);
        *loaded = Some((model.digest.clone(), weights.clone()));
        Ok(weights)
    }
}

pub fn tag_for(model: &Model, language: &Profile) -> Result<String> {
    let wanted = model.chosen_tags.get(&language.code).cloned().unwrap_or_else(|| language.tag());
    let fitting: Vec<_> =
        model.tags.iter().filter(|tag| **tag == wanted || tag.starts_with(&format!("{wanted}_"))).collect();
    match fitting[..] {
        [only] => Ok(only.clone()),
        _ => Err(Message::new("model-lacks-language")
            .with("name", &model.name)
            .with("tag", wanted)
            .with("code", &language.code)),
    }
}

/// By language code. Each tag must be one that the model has.
fn checked_tags(chosen: BTreeMap<String, String>, known: &[String]) -> Result<BTreeMap<String, String>> {
    let checked = |(label, tag): (String, String)| match known.contains(&tag) {
        true => Ok((language(&label)?.code, tag)),
        false => Err(Message::new("model-lacks-tag").with("tag", tag)),
    };
    chosen.into_iter().map(checked).collect()
}

pub fn engine_problem(error: Error) -> Message {
    match error {
        Error::Cancelled => cancelled(),
        Error::MissingTag { tag } => Message::new("model-lacks-tag").with("tag", tag),
        Error::File { path, cause } => Message::new("in-file").with("file", &*path).with("cause", cause),
        Error::Download { url, cause } => Message::new("download-failed").with("url", url).with("cause", cause),
        Error::Checksum { url } => Message::new("download-damaged").with("url", url),
        other => Message::new("model-failed").with("cause", other.to_string()),
    }
}

/// A mistyped folder must not be sent to the hub as an id.
fn is_remote(from: &str) -> bool {
    let is_hub_id = from.split_once('/').is_some_and(|(owner, name)| {
        owner.starts_with(char::is_alphanumeric)
            && !name.is_empty()
            && !name.contains('/')
            && !Path::new(owner).exists()
    });
    from.starts_with("https://") || from.starts_with("http://") || is_hub_id && !from.contains([':', '\\'])
}

impl Handle<GetModels> for Workbench {
    fn handle(&self, _: GetModels) -> Result<Models> {
        let shelf = &self.shared.models;
        let readable = shelf.names().into_iter().filter_map(|name| {
            shelf.get(&name).map_err(|problem| self.shared.emit(halma_api::Event::Notice(problem))).ok()
        });
        let offer = |download::Entry { id, title, licence, licence_url, bytes, .. }| {
            let name = id.rsplit('/').next().unwrap_or_default().to_lowercase();
            Download { id, name, title, licence, licence_url, bytes }
        };
        let catalogue = download::catalogue().into_iter().map(offer).collect();
        Ok(Models { installed: readable.collect(), catalogue, device: shelf.device() })
    }
}

impl Handle<InspectCheckpoint> for Workbench {
    fn handle(&self, InspectCheckpoint { folder }: InspectCheckpoint) -> Result<Vec<String>> {
        halma_engine::checkpoint_tags(&folder).map_err(engine_problem)
    }
}

impl Handle<AddModel> for Workbench {
    fn handle(&self, AddModel { from, name, adapter, chosen_tags }: AddModel) -> Result<Model> {
        let shelf = &self.shared.models;
        shelf.check_free(&name)?;
        let base = shelf.get(&from).ok().filter(|_| adapter.is_some() && !Path::new(&from).is_dir());
        let job = self.shared.job(Message::new("job-quantizing"));
        let progress = |progress: Progress| job.report(progress.done, progress.total);
        let downloaded = is_remote(&from).then(|| {
            job.begin(Message::new("job-downloading"));
            let folder = self.shared.home.folder(format!("downloads/{}", Digest::new("download").text(&from).id()))?;
            download::fetch(&from, &folder, &progress, &job.cancel).map_err(engine_problem).map(|()| folder)
        });
        let downloaded = downloaded.transpose()?;
        let model = if let Some(mut base) = base {
            base.chosen_tags.extend(checked_tags(chosen_tags, &base.tags)?);
            shelf.add(&name, &shelf.existing(&from)?, adapter.as_deref(), base.chosen_tags, &job)?
        } else {
            let checkpoint = downloaded.as_deref().unwrap_or(Path::new(&from));
            fs::metadata(checkpoint).in_file(checkpoint)?;
            let tagged_by =
                adapter.as_deref().filter(|adapter| adapter.join("tokenizer.json").exists()).unwrap_or(checkpoint);
            let known = halma_engine::checkpoint_tags(tagged_by).map_err(engine_problem)?;
            shelf.add(&name, checkpoint, adapter.as_deref(), checked_tags(chosen_tags, &known)?, &job)?
        };
        downloaded.inspect(|folder| _ = fs::remove_dir_all(folder));
        self.session().iter().for_each(|session| session.background.wake());
        Ok(model)
    }
}

impl Handle<SetModelTag> for Workbench {
    fn handle(&self, SetModelTag { name, language: label, tag }: SetModelTag) -> Result<Model> {
        let shelf = &self.shared.models;
        let Model { mut chosen_tags, tags, .. } = shelf.get(&name)?;
        let code = language(&label)?.code;
        chosen_tags.remove(&code);
        chosen_tags.extend(tag.map(|tag| (code, tag)));
        files::write_json(&shelf.file(&name, TAGS)?, &checked_tags(chosen_tags, &tags)?)?;
        shelf.get(&name)
    }
}

impl Handle<RemoveModel> for Workbench {
    fn handle(&self, RemoveModel { name }: RemoveModel) -> Result<()> {
        let shelf = &self.shared.models;
        let path = shelf.existing(&name)?;
        // Windows will not remove a file that is mapped.
        *shelf.loaded.lock() = None;
        fs::remove_file(&path).in_file(&path)?;
        shelf.remove_companions(&name)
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
        session.change(|change| change.put(None, "", adoption.as_ref()))?;
        session.background.wake();
        session.describe()
    }
}
