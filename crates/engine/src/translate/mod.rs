//! Users' texts in, drafts out: cleaning, splitting, the guards against silent loss, and joining again.

mod draft;
mod plan;

use std::collections::HashMap;
use std::sync::atomic::AtomicBool;

use halma_text::Profile;

use crate::error::{Result, check_cancel};
use crate::model::Model;
use crate::search::Bias;

/// Greedy search: a translator on a slow laptop is waiting.
pub const DEFAULT_BEAMS: usize = 1;
pub const MAX_BEAMS: usize = 16;

#[derive(Clone)]
pub struct Options {
    /// Says where the source's sentences end.
    pub source: Profile,
    pub source_tag: String,
    pub target_tag: String,
    /// T5 has no tags, and is told its task in these words before each sentence.
    pub prefix: String,
    /// Drafts keep to the script in the target's tag, and to this ISO 15924 one if a borrowed tag names another.
    pub target_script: String,
    pub beams: usize,
    /// The most sentences translated at once, if not as many as suit the device.
    pub batch: Option<usize>,
}

impl Options {
    pub fn new(source: Profile, source_tag: &str, target_tag: &str) -> Self {
        let (source_tag, target_tag) = (source_tag.to_owned(), target_tag.to_owned());
        Self {
            source,
            source_tag,
            target_tag,
            prefix: String::new(),
            target_script: String::new(),
            beams: DEFAULT_BEAMS,
            batch: None,
        }
    }
}

/// One text to translate.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub source: &'a str,
    /// The translation's start. It may stop anywhere, even inside a word, and comes back exactly as it is.
    pub typed: &'a str,
    /// Called with each sentence of the source, just before that is translated.
    pub guide: Option<&'a dyn Fn(&str) -> Advice<'a>>,
}

/// What the caller knows about one sentence's translation.
#[derive(Default)]
pub struct Advice<'a> {
    /// Texts that may be near it, such as the memory's draft or the last one. They change only the speed.
    pub guesses: Vec<String>,
    /// Texts whose tokens it may use whatever their script, such as glossary terms.
    pub terms: Vec<String>,
    /// Steers it. The callback must not use the model to translate.
    pub bias: Option<Bias<'a>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Translation {
    pub text: String,
    /// A sentence reached its length limit or came out empty, so something may be missing.
    pub cut_short: bool,
    /// The draft repeats itself. Where the model was stuck, it was stopped and the repeats were cut.
    pub looped: bool,
    /// The source's letters that the model cannot read, each once, in order of appearance.
    pub unknown_letters: Vec<char>,
    /// At most one for each beam, all different. The first is `text`.
    pub candidates: Vec<Candidate>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Candidate {
    pub text: String,
    /// The mean log-probability of its tokens, bias included.
    pub score: f32,
    /// For each word of `text.split_whitespace()`, the model's own probability of it. Typed words have 1.
    pub confidences: Vec<f32>,
}

impl Model {
    /// Calls `emit` once for each text, with its index, as soon as all its sentences are translated. Texts are
    /// started in the order given.
    pub fn translate(
        &self,
        texts: &[&str],
        options: &Options,
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Translation),
    ) -> Result<()> {
        let requests: Vec<Request> = texts.iter().map(|&source| Request { source, ..Request::default() }).collect();
        self.translate_guided(&requests, options, cancel, emit)
    }

    /// [`translate`](Self::translate), from typed words and with the caller's advice.
    pub fn translate_guided(
        &self,
        requests: &[Request],
        options: &Options,
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Translation),
    ) -> Result<()> {
        let mut is_emitted = vec![false; requests.len()];
        self.on_best_device(&mut |network| {
            let mut search = self.search(network, options, cancel)?;
            let to_do: Vec<usize> = (0..requests.len()).filter(|&number| !is_emitted[number]).collect();
            let (mut to_do, mut drafts) = (to_do.into_iter(), HashMap::new());
            loop {
                check_cancel(cancel)?;
                let mut touched = Vec::new();
                if let Some(number) = search.has_room().then(|| to_do.next()).flatten() {
                    let (draft, jobs) = self.plan(&requests[number], options, &search.rules.shortlist, cancel)?;
                    jobs.into_iter().for_each(|(part, job)| search.add((number, part), job));
                    drafts.insert(number, draft);
                    touched.push(number);
                } else if search.is_idle() {
                    return Ok(());
                } else {
                    for ((number, part), found) in search.step()? {
                        drafts.entry(number).and_modify(|draft| draft.fill(part, &found, &self.tokenizer));
                        touched.push(number);
                    }
                }
                for number in touched {
                    if let Some(translation) = drafts.get(&number).and_then(draft::Draft::finished) {
                        drafts.remove(&number);
                        is_emitted[number] = true;
                        emit(number, translation);
                    }
                }
            }
        })
    }
}
