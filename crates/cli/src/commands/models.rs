//! Models, and drafting a project.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Subcommand};
use halma_api::{
    AddModel, AdoptModel, DraftAll, GetModels, GetRounds, Message, RemoveModel, SaveModel, SetModelPrefix, SetModelTag,
};
use serde_json::json;

use crate::context::{Context, InProject};

/// Such a build says after each job where it ran.
pub const USES_GPU: bool = cfg!(any(feature = "cuda", feature = "metal"));

pub fn note_device(context: &Context) -> Result<()> {
    context.out.note(&Message::new("models-device").with("device", context.run(GetModels)?.device));
    Ok(())
}

/// Draft every row that has no human text
#[derive(Args)]
pub struct Draft {
    #[command(flatten)]
    project: InProject,
    /// A model's name, or `memory` [default: the project's]
    #[arg(long, value_name = "NAME")]
    model: Option<String>,
}

impl Draft {
    pub fn run(self, context: &Context) -> Result<()> {
        let has_model = context.open_to_read(&self.project)?.model.is_some();
        let by_memory = self.model.as_ref().map_or(!has_model, |name| name == halma_api::MEMORY);
        let report = context.run(DraftAll { model: self.model })?;
        let note = Message::new("cli-drafted").with("drafted", report.drafted).with("doubtful", report.doubtful);
        context.out.report(&report, &note.with("undrafted", report.undrafted))?;
        if !by_memory && USES_GPU {
            note_device(context)?;
        }
        if by_memory && report.drafted == 0 && report.undrafted > 0 {
            context.out.note(&Message::new("cli-nothing-learned"));
        }
        Ok(())
    }
}

/// This computer's neural models
#[derive(Subcommand)]
pub enum Model {
    /// Quantize a checkpoint, once, downloading it first if it is not a folder
    Add {
        /// A Hugging Face checkpoint, or a file from `model save`; with --adapter, also the name of an installed model
        #[arg(value_name = "DIR|HUB_ID|URL")]
        from: String,
        #[arg(long)]
        name: String,
        /// A PEFT adapter to merge into it
        #[arg(long, value_name = "DIR")]
        adapter: Option<PathBuf>,
        /// The tag under which the model knows a language, such as bhi=bgc_Deva
        #[arg(long = "tag", value_name = "LANGUAGE=TAG", value_parser = language_and_tag)]
        tags: Vec<(String, String)>,
        /// For T5: the words before each source [default: "translate {from} to {to}:", with the codes]
        #[arg(long, value_name = "TEXT")]
        prefix: Option<String>,
    },
    Endpoint(Box<super::endpoints::Endpoint>),
    /// Write a quantized model as a file, for a USB stick
    Save {
        name: String,
        file: PathBuf,
    },
    /// Change the words that a T5 model gets before each source
    Prefix {
        name: String,
        prefix: String,
    },
    /// List the installed models: name, megabytes, digest
    List,
    /// Make a model, or `memory`, a project's drafter
    Adopt {
        #[command(flatten)]
        project: InProject,
        #[arg(required_unless_present = "back")]
        name: Option<String>,
        /// Go back to the drafter before the last adoption
        #[arg(long, conflicts_with = "name")]
        back: bool,
        /// Redraft the untouched rows now
        #[arg(long)]
        redraft: bool,
    },
    /// Say under which tag a model knows a language; an empty tag goes back to the default
    Tag {
        name: String,
        #[arg(value_name = "LANGUAGE=TAG", value_parser = language_and_tag)]
        tag: (String, String),
    },
    /// Remove a model from this computer
    Remove {
        name: String,
    },
}

fn language_and_tag(text: &str) -> Result<(String, String), &'static str> {
    let (language, tag) = text.split_once('=').ok_or("write it as bhi=bgc_Deva")?;
    Ok((language.trim().to_owned(), tag.trim().to_owned()))
}

impl Model {
    pub fn run(self, context: &Context) -> Result<()> {
        let print = |model: &halma_api::Model| {
            let size = model
                .endpoint
                .as_ref()
                .map_or(format!("{} MB", model.bytes.div_ceil(1_000_000)), |its| its.url.clone());
            context.out.result(model, &[&model.name, &size, &model.digest])
        };
        match self {
            Self::Endpoint(endpoint) => print(&endpoint.save(context)?),
            Self::Save { name, file } => Ok(context.run(SaveModel { name, path: file })?),
            Self::Prefix { name, prefix } => print(&context.run(SetModelPrefix { name, prefix })?),
            Self::Add { from, name, adapter, tags, prefix } => {
                for offer in context.run(GetModels)?.catalogue {
                    if from.to_lowercase().contains(&offer.id.to_lowercase()) {
                        let licence =
                            Message::new("cli-licence").with("title", offer.title).with("licence", offer.licence);
                        context.out.note(&licence.with("url", offer.licence_url));
                    }
                }
                let model = context.run(AddModel {
                    from,
                    name: name.clone(),
                    adapter,
                    chosen_tags: tags.into_iter().collect(),
                })?;
                let Some(prefix) = prefix else { return print(&model) };
                let prefixed = context.run(SetModelPrefix { name: name.clone(), prefix });
                print(&prefixed.inspect_err(|_| _ = context.run(RemoveModel { name }))?)
            }
            Self::List => {
                note_device(context)?;
                context.run(GetModels)?.installed.iter().try_for_each(print)
            }
            Self::Adopt { project, name, redraft, .. } => {
                context.open(&project)?;
                let name = if name.is_some() { name } else { context.run(GetRounds)?.earlier_drafter };
                let name = name.ok_or_else(|| Message::new("nothing-adopted"))?;
                context.run(AdoptModel { name: name.clone() })?;
                if redraft {
                    context.run(DraftAll { model: None })?;
                }
                context.out.report(&json!({ "model": name }), &Message::new("cli-adopted").with("name", &name))
            }
            Self::Tag { name, tag: (language, tag) } => {
                print(&context.run(SetModelTag { name, language, tag: Some(tag).filter(|tag| !tag.is_empty()) })?)
            }
            Self::Remove { name } => Ok(context.run(RemoveModel { name })?),
        }
    }
}
