//! Prompted language models.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use halma_api::{GetModels, Message, PreviewPrompt, SaveEndpoint};
use serde_json::json;

use crate::context::{Context, InRow};

const MAX_GRAMMAR_BYTES: u64 = 4 << 20;

/// Add a language model behind an OpenAI-compatible server, or change one's settings
#[derive(Args)]
#[command(
    after_help = "Example:\n  halma model endpoint gemma --url http://localhost:11434/v1 --served-as gemma3 --examples 10"
)]
pub struct Endpoint {
    name: String,
    /// [default: http://localhost:8080/v1]
    #[arg(long)]
    url: Option<String>,
    /// The model's name on that server
    #[arg(long, value_name = "NAME")]
    served_as: Option<String>,
    /// The environment variable that holds the server's key
    #[arg(long, value_name = "VARIABLE")]
    key_from: Option<String>,
    /// Agree that project text goes to an address beyond this machine
    #[arg(long)]
    agree_to_send: bool,
    /// Example pairs in the prompt [default: 5]
    #[arg(long, value_name = "N")]
    examples: Option<u32>,
    /// Whether they are the pairs most like the sentence, and not random ones [default: true]
    #[arg(long, value_name = "BOOL")]
    nearest: Option<bool>,
    /// Whether the prompt has the glossary's entries for the sentence [default: true]
    #[arg(long, value_name = "BOOL")]
    dictionary: Option<bool>,
    /// A text about the language, for the prompt
    #[arg(long, value_name = "FILE")]
    grammar: Option<PathBuf>,
    #[arg(long, conflicts_with = "grammar")]
    no_grammar: bool,
    /// The tokens that the server has room for [default: 4096]
    #[arg(long, value_name = "N")]
    context: Option<u32>,
    /// The longest wait for one answer [default: 300]
    #[arg(long, value_name = "N")]
    seconds: Option<u32>,
}

impl Endpoint {
    pub fn save(self, context: &Context) -> Result<halma_api::Model> {
        let installed = context.run(GetModels)?.installed.into_iter().find(|model| model.name == self.name);
        let old = installed.and_then(|model| model.endpoint).unwrap_or_default();
        let grammar = self.grammar.map(|path| halma_app::read_text(&path, MAX_GRAMMAR_BYTES)).transpose()?;
        let key = self
            .key_from
            .map(|name| std::env::var(&name).map_err(|_| Message::new("cli-no-variable").with("name", name)));
        let endpoint = halma_api::Endpoint {
            url: self.url.unwrap_or(old.url),
            model: self.served_as.unwrap_or(old.model),
            context: self.context.unwrap_or(old.context),
            seconds: self.seconds.unwrap_or(old.seconds),
            examples: self.examples.unwrap_or(old.examples),
            nearest: self.nearest.unwrap_or(old.nearest),
            dictionary: self.dictionary.unwrap_or(old.dictionary),
            grammar: if self.no_grammar { String::new() } else { grammar.unwrap_or(old.grammar) },
        };
        Ok(context.run(SaveEndpoint {
            name: self.name,
            endpoint,
            key: key.transpose()?,
            agreed: self.agree_to_send,
        })?)
    }
}

/// Print what a prompted model would be sent for a row, and send nothing
#[derive(Args)]
pub struct Prompt {
    #[command(flatten)]
    row: InRow,
    #[arg(long, value_name = "NAME")]
    model: String,
}

impl Prompt {
    pub fn run(self, context: &Context) -> Result<()> {
        let source = context.open_row(&self.row)?.source;
        let turns = context.run(PreviewPrompt { model: self.model, source })?;
        turns.iter().try_for_each(|(role, content)| {
            context.out.result(&json!({ "role": role, "content": content }), &[role, content])
        })
    }
}
