//! Prompted models. Their addresses and keys are in the data folder alone: a project knows only a name and a random
//! digest, so no file that arrives can make this laptop call anywhere.

use std::fs;
use std::io::Write;

use halma_api::{Endpoint, Handle, Message, Model, SaveEndpoint};
use halma_engine::chat::is_local;
use halma_store::random_id;
use serde::{Deserialize, Serialize};

use super::shelf::{ENDPOINT, Shelf};
use crate::files::InFile;
use crate::{Result, Workbench};

const MAX_EXAMPLES: u32 = 1000;
const MAX_GRAMMAR_BYTES: usize = 4 << 20;
const LEAST_CONTEXT: u32 = 256;

#[derive(Serialize, Deserialize)]
struct Saved {
    digest: String,
    endpoint: Endpoint,
    key: Option<String>,
}

impl Shelf {
    fn saved_endpoint(&self, name: &str) -> Result<Option<Saved>> {
        let Some(path) = self.file(name, ENDPOINT).ok().filter(|path| path.is_file()) else { return Ok(None) };
        // Not the parser's own words, which may quote the key.
        serde_json::from_slice(&fs::read(&path).in_file(&path)?)
            .map_err(|_| Message::new("endpoint-damaged"))
            .in_file(&path)
    }

    pub(super) fn prompted(&self, name: &str) -> Result<Option<Model>> {
        let model = |its: Saved| Model {
            name: name.into(),
            digest: its.digest,
            endpoint: Some(its.endpoint),
            ..Model::default()
        };
        Ok(self.saved_endpoint(name)?.map(model))
    }

    pub fn key(&self, name: &str) -> Result<Option<String>> {
        Ok(self.saved_endpoint(name)?.and_then(|saved| saved.key))
    }
}

impl Handle<SaveEndpoint> for Workbench {
    fn handle(&self, SaveEndpoint { name, endpoint, key, agreed }: SaveEndpoint) -> Result<Model> {
        let shelf = &self.shared.models;
        let (before, path) = (shelf.saved_endpoint(&name)?, shelf.file(&name, ENDPOINT)?);
        if before.is_none() {
            shelf.check_free(&name)?;
        }
        let Endpoint { context, seconds, examples, .. } = endpoint;
        if context < LEAST_CONTEXT
            || seconds == 0
            || examples > MAX_EXAMPLES
            || endpoint.grammar.len() > MAX_GRAMMAR_BYTES
        {
            let limits = Message::new("endpoint-settings-unfit").with("context", LEAST_CONTEXT);
            return Err(limits.with("examples", MAX_EXAMPLES).with("megabytes", MAX_GRAMMAR_BYTES >> 20));
        }
        let is_local = is_local(&endpoint.url).ok_or_else(|| Message::new("endpoint-url-unfit"))?;
        let same_place = before.as_ref().filter(|before| before.endpoint.url == endpoint.url);
        if !is_local && !agreed && same_place.is_none() {
            return Err(Message::new("endpoint-needs-consent").with("url", endpoint.url));
        }
        let key =
            key.or_else(|| same_place?.key.clone()).map(|key| key.trim().to_owned()).filter(|key| !key.is_empty());
        let saved = Saved { digest: before.map_or_else(|| random_id().to_string(), |its| its.digest), endpoint, key };
        // A temporary file is made readable by its owner alone.
        let write = || -> std::io::Result<()> {
            let mut file =
                tempfile::NamedTempFile::new_in(self.shared.home.folder("models").map_err(std::io::Error::other)?)?;
            file.write_all(&serde_json::to_vec_pretty(&saved)?)?;
            halma_store::disk::replace(file, &path)
        };
        write().in_file(&path)?;
        self.session().iter().for_each(|session| session.background.wake());
        shelf.get(&name)
    }
}
