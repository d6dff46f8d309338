//! Drafts from a language model behind an endpoint.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use halma_api::{Endpoint, Handle, Message, PreviewPrompt};
use halma_engine::Error;
use halma_engine::chat::Server;
use halma_text::Profile;

use super::chatter::without_chatter;
use super::prompt::{Material, prompt};
use super::route::Lender;
use crate::editing::within_limit;
use crate::models::engine_problem;
use crate::{Result, Workbench};

/// A server that fails this often in a row is down, and the rest of a project need not wait for it row by row.
const MOST_FAILURES: usize = 3;
/// The prompt's size is only estimated. A server that finds it too long gets this many smaller ones.
const RETRIES: usize = 2;

pub struct Prompted {
    pub endpoint: Endpoint,
    pub key: Option<String>,
    pub languages: [Profile; 2],
}

/// A text with its warnings, or a blank one with the reason.
type Outcome = (String, Vec<Message>);

impl Prompted {
    pub fn translate(
        &self,
        sources: &[&str],
        lend: Option<Lender>,
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Outcome),
    ) -> Result<()> {
        let mut failures = 0;
        for (index, source) in sources.iter().enumerate() {
            let mut material = Material::default();
            lend.map_or(Ok(()), |lend| lend(&mut |memory| material = Material::from(memory, source, &self.endpoint)))?;
            match self.ask(source, &material, cancel) {
                Ok(outcome) => {
                    failures = 0;
                    emit(index, outcome);
                }
                Err(Error::Download { url, cause }) => {
                    let reason = Message::new("endpoint-failed").with("url", url).with("cause", cause);
                    failures += 1;
                    if failures == MOST_FAILURES {
                        return Err(reason);
                    }
                    emit(index, (String::new(), vec![reason]));
                }
                Err(other) => return Err(engine_problem(other)),
            }
        }
        Ok(())
    }

    fn ask(&self, source: &str, material: &Material, cancel: &AtomicBool) -> halma_engine::Result<Outcome> {
        if !source.contains(char::is_alphabetic) {
            return Ok((source.to_owned(), Vec::new()));
        }
        let Endpoint { url, model, seconds, context, grammar, .. } = &self.endpoint;
        let server = Server { url, model, key: self.key.as_deref(), patience: Duration::from_secs((*seconds).into()) };
        let mut tries = 0;
        let (answer, is_trimmed) = loop {
            let prompt = match prompt(&self.languages, source, material, grammar, *context as usize >> tries) {
                Ok(prompt) => prompt,
                Err(reason) => return Ok((String::new(), vec![reason])),
            };
            match server.ask(&prompt.turns, prompt.answer_tokens, cancel) {
                Err(Error::Download { cause, .. }) if tries < RETRIES && cause.contains("context") => tries += 1,
                answer => break (answer?, prompt.is_trimmed),
            }
        };
        let (text, has_more) = without_chatter(&answer.text, source, &self.languages);
        let warnings = [
            (text.is_empty(), "endpoint-no-translation"),
            (!text.is_empty() && answer.is_cut_short, "draft-cut-short"),
            (has_more, "draft-chatter"),
            (!text.is_empty() && is_trimmed, "prompt-trimmed"),
        ];
        Ok((text, warnings.into_iter().filter(|its| its.0).map(|its| Message::new(its.1)).collect()))
    }
}

impl Handle<PreviewPrompt> for Workbench {
    fn handle(&self, PreviewPrompt { model, source }: PreviewPrompt) -> Result<Vec<(String, String)>> {
        within_limit(&source)?;
        let (session, endpoint) = (self.session()?, self.shared.models.get(&model)?.endpoint);
        let endpoint = endpoint.ok_or_else(|| Message::new("not-prompted").with("name", model))?;
        let (material, languages) =
            (Material::from(&*session.memory.current(&session)?, &source, &endpoint), session.languages());
        let languages = [languages[0].clone(), languages[1].clone()];
        let turns = prompt(&languages, &source, &material, &endpoint.grammar, endpoint.context as usize)?.turns;
        Ok(turns.into_iter().map(|turn| (turn.role.to_owned(), turn.content)).collect())
    }
}
