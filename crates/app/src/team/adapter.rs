//! The project's adapter travels in each batch, since it is small and the model that it makes is not.

use std::collections::BTreeMap;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use halma_api::{Event, Message};
use halma_engine::ADAPTER_FILES;
use halma_store::Parcel;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::files::InFile;
use crate::models::Adoption;
use crate::session::Session;

#[derive(Serialize, Deserialize)]
struct Travelling {
    /// Of the model that it makes, and of the one that it needs.
    digest: String,
    base: String,
    chosen_tags: BTreeMap<String, String>,
    /// Each of [`ADAPTER_FILES`], in Base64.
    files: Vec<String>,
}

impl Session {
    /// `None` unless the project's model was trained by Halma.
    pub(super) fn adapter_to_send(&self) -> Result<Option<serde_json::Value>> {
        let shelf = &self.shared.models;
        let Some(model) = self.adoption()?.and_then(|adoption| shelf.find(&adoption)) else { return Ok(None) };
        let folder = shelf.adapter_folder(&model.name)?;
        let Ok(Some(base)) = halma_engine::adapter_base(&folder) else { return Ok(None) };
        let read = |name| fs::read(folder.join(name)).map(|bytes| BASE64_STANDARD.encode(bytes)).in_file(&folder);
        let files = ADAPTER_FILES.iter().map(read).collect::<Result<_>>()?;
        Ok(serde_json::to_value(Travelling { digest: model.digest, base, chosen_tags: model.chosen_tags, files }).ok())
    }

    /// The rows are in by now, and no trouble with the model may hide that.
    pub(super) fn take_adapter(&self, parcel: &Parcel) {
        match self.install_adapter(parcel) {
            Ok(note) => note.into_iter().for_each(|note| self.shared.emit(Event::Note(note))),
            Err(cause) => self.shared.emit(Event::Notice(Message::new("adapter-not-added").with("cause", cause))),
        }
        self.background.wake();
    }

    fn install_adapter(&self, parcel: &Parcel) -> Result<Option<Message>> {
        let shelf = &self.shared.models;
        let Some(wanted) = self.adoption()?.filter(|adoption| shelf.find(adoption).is_none()) else { return Ok(None) };
        let sent = parcel.enclosure::<Travelling>().in_file(&self.path)?.filter(|sent| sent.digest == wanted.digest);
        let Some(sent) = sent else { return Ok(None) };
        let Some(base) = shelf.find(&Adoption { name: String::new(), digest: sent.base }) else {
            return Ok(Some(Message::new("adapter-lacks-base").with("name", wanted.name)));
        };
        let folder = tempfile::tempdir_in(&self.shared.home.path).in_file(&self.shared.home.path)?;
        for (name, text) in ADAPTER_FILES.iter().zip(sent.files) {
            let bytes = BASE64_STANDARD.decode(text).map_err(std::io::Error::other);
            bytes.and_then(|bytes| fs::write(folder.path().join(name), bytes)).in_file(folder.path())?;
        }
        let names = [wanted.name.clone()].into_iter().chain((1..).map(|number| format!("received-{number}")));
        let name = names.into_iter().find(|name| shelf.check_free(name).is_ok()).unwrap_or_default();
        let job = self.shared.job(Message::new("job-quantizing"));
        shelf.add(&name, &shelf.existing(&base.name)?, Some(folder.path()), sent.chosen_tags, &job)?;
        Ok(Some(Message::new("adapter-added").with("name", name)))
    }
}
