//! The models in the data folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use halma_api::{MEMORY, Message, Model};
use halma_engine::{ModelInfo, Progress, Subwords};
use parking_lot::Mutex;

use super::{Adoption, engine_problem};
use crate::Result;
use crate::files::{self, InFile};
use crate::jobs::Job;

const MODEL: &str = ".model";
pub const TAGS: &str = ".tags.json";
pub const PREFIX: &str = ".prefix.json";
/// In place of all the others, for a prompted model.
pub const ENDPOINT: &str = ".endpoint";
/// The folder of an adapter that Halma trained, kept to be trained further or sent on.
const ADAPTER: &str = ".adapter";
/// What the round's recipe trains T5 with.
const USUAL_PREFIX: &str = "translate {from} to {to}:";
const MAX_NAME_CHARS: usize = 64;

/// The installed models: for each, a quantized file and the tags chosen for it.
pub struct Shelf {
    folder: PathBuf,
    /// The last one used, by digest.
    loaded: Mutex<Option<(String, Arc<halma_engine::Model>)>>,
}

impl Shelf {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, loaded: Mutex::default() }
    }

    pub(super) fn file(&self, name: &str, ending: &str) -> Result<PathBuf> {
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

    pub(super) fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let name = |file: fs::DirEntry| {
            [MODEL, ENDPOINT]
                .iter()
                .find_map(|ending| Some(file.file_name().to_str()?.strip_suffix(ending)?.to_owned()))
        };
        let mut names: Vec<_> = files.filter_map(name).collect();
        names.sort();
        names
    }

    pub fn existing(&self, name: &str) -> Result<PathBuf> {
        let path = self.file(name, MODEL).ok().filter(|path| path.is_file());
        path.ok_or_else(|| Message::new("no-such-model").with("name", name))
    }

    pub fn get(&self, name: &str) -> Result<Model> {
        if let Some(model) = self.prompted(name)? {
            return Ok(model);
        }
        let ModelInfo { digest, tags, bytes, .. } = ModelInfo::read(&self.existing(name)?).map_err(engine_problem)?;
        let chosen_tags = setting(&self.file(name, TAGS)?)?.unwrap_or_default();
        let prefix = tags.is_empty().then_some(setting(&self.file(name, PREFIX)?)?.unwrap_or(USUAL_PREFIX.to_owned()));
        Ok(Model { name: name.to_owned(), digest, bytes, tags, chosen_tags, prefix, endpoint: None })
    }

    /// The tokenizers of the installed NLLB models with their names, from the largest.
    pub fn all_subwords(&self) -> impl Iterator<Item = (String, Subwords)> {
        let mut models = Vec::from_iter(
            self.names().iter().filter_map(|name| self.get(name).ok()).filter(|model| !model.tags.is_empty()),
        );
        models.sort_by_key(|model| std::cmp::Reverse(model.bytes >> 20));
        models
            .into_iter()
            .filter_map(|Model { name, .. }| Some((name.clone(), Subwords::open(&self.existing(&name).ok()?).ok()?)))
    }

    /// The very same weights, under whatever name this laptop has them.
    pub fn find(&self, adoption: &Adoption) -> Option<Model> {
        let same = |name: &String| self.get(name).ok().filter(|model| model.digest == adoption.digest);
        same(&adoption.name).or_else(|| self.names().iter().find_map(same))
    }

    pub fn check_free(&self, name: &str) -> Result<()> {
        // A model that cannot be read may still have its adapter.
        let is_taken = self.file(name, MODEL)?.exists() || self.file(name, ENDPOINT)?.exists();
        if is_taken { Err(Message::new("model-exists").with("name", name)) } else { Ok(()) }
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

    /// With its tags or prefix in a small file beside it, if it has any of its own.
    pub(super) fn save(&self, name: &str, path: &Path, job: &Job) -> Result<()> {
        let (file, model) = (self.existing(name)?, self.get(name)?);
        copy(&file, path, job)?;
        // Another model may have been saved under this name.
        _ = [TAGS, PREFIX].map(|ending| fs::remove_file(beside(path, ending)));
        model.prefix.iter().try_for_each(|prefix| files::write_json(&beside(path, PREFIX), prefix))?;
        if model.chosen_tags.is_empty() { Ok(()) } else { files::write_json(&beside(path, TAGS), &model.chosen_tags) }
    }

    pub(super) fn add_saved(
        &self,
        name: &str,
        path: &Path,
        tags: BTreeMap<String, String>,
        job: &Job,
    ) -> Result<Model> {
        job.begin(Message::new("job-copying"));
        // Sticks are where files get damaged.
        halma_engine::verify(path).map_err(engine_problem)?;
        let mut chosen: BTreeMap<_, _> = setting(&beside(path, TAGS))?.unwrap_or_default();
        chosen.extend(tags);
        let chosen = super::checked_tags(chosen, &ModelInfo::read(path).map_err(engine_problem)?.tags)?;
        let prefix = setting::<String>(&beside(path, PREFIX))?;
        self.remove_companions(name)?;
        fs::create_dir_all(&self.folder).in_file(&self.folder)?;
        files::write_json(&self.file(name, TAGS)?, &chosen)?;
        prefix.iter().try_for_each(|prefix| files::write_json(&self.file(name, PREFIX)?, prefix))?;
        copy(path, &self.file(name, MODEL)?, job)?;
        self.get(name)
    }

    pub(super) fn remove(&self, name: &str) -> Result<()> {
        let path =
            self.file(name, ENDPOINT).ok().filter(|path| path.is_file()).map_or_else(|| self.existing(name), Ok)?;
        // Windows will not remove a file that is mapped.
        *self.loaded.lock() = None;
        fs::remove_file(&path).in_file(&path)?;
        self.remove_companions(name)
    }

    fn remove_companions(&self, name: &str) -> Result<()> {
        _ = (
            fs::remove_file(self.file(name, TAGS)?),
            fs::remove_file(self.file(name, PREFIX)?),
            fs::remove_dir_all(self.adapter_folder(name)?),
        );
        Ok(())
    }

    pub(super) fn device(&self) -> String {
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

fn setting<T: serde::de::DeserializeOwned>(path: &Path) -> Result<Option<T>> {
    let json = path.exists().then(|| fs::read(path)).transpose().in_file(path)?;
    json.map(|json| serde_json::from_slice(&json)).transpose().map_err(halma_store::Error::from).in_file(path)
}

/// Beside a saved model's file.
fn beside(path: &Path, ending: &str) -> PathBuf {
    if path.extension().is_some_and(|own| own == &MODEL[1..]) {
        path.with_extension(&ending[1..])
    } else {
        path.with_added_extension(&ending[1..])
    }
}

fn copy(from: &Path, to: &Path, job: &Job) -> Result<()> {
    let mut file = fs::File::open(from).in_file(from)?;
    let (total, mut done) = (file.metadata().in_file(from)?.len(), 0);
    files::write(to, |out| {
        loop {
            job.advance(done as usize, total as usize)?;
            match std::io::copy(&mut std::io::Read::take(&mut file, 16 << 20), out)? {
                0 => return Ok(()),
                bytes => done += bytes,
            }
        }
    })
}
