//! Adding, setting up and removing this laptop's models.

mod adoption;
mod endpoints;
mod shelf;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use halma_api::{
    AddModel, Download, GetModels, Handle, InspectCheckpoint, Message, Model, Models, RemoveModel, SaveModel,
    SetModelPrefix, SetModelTag,
};
use halma_engine::{Error, Progress, download};
use halma_store::Digest;
use halma_text::Profile;

pub use self::adoption::Adoption;
pub use self::shelf::Shelf;
use self::shelf::{PREFIX, TAGS};
use crate::editing::within_limit;
use crate::files::{self, InFile};
use crate::jobs::cancelled;
use crate::project::language;
use crate::{Result, Workbench};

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
        } else if adapter.is_none() && Path::new(&from).is_file() {
            shelf.add_saved(&name, Path::new(&from), chosen_tags, &job)?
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
        self.shared.models.remove(&name)
    }
}

impl Handle<SetModelPrefix> for Workbench {
    fn handle(&self, SetModelPrefix { name, prefix }: SetModelPrefix) -> Result<Model> {
        let shelf = &self.shared.models;
        within_limit(&prefix)?;
        shelf.get(&name)?.prefix.ok_or_else(|| Message::new("model-takes-no-prefix").with("name", &name))?;
        files::write_json(&shelf.file(&name, PREFIX)?, &prefix)?;
        shelf.get(&name)
    }
}

impl Handle<SaveModel> for Workbench {
    fn handle(&self, SaveModel { name, path }: SaveModel) -> Result<()> {
        self.refuse_to_replace_project(&path)?;
        self.shared.models.save(&name, &path, &self.shared.job(Message::new("job-copying")))
    }
}
