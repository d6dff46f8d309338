//! An installed model, set up for two languages.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Handle, Message, Model, Origin, Translate};
use halma_engine::{Advice, Options, Request, Translation};
use halma_text::Profile;

use super::prompted::Prompted;
use super::route::Lender;
use super::steering::advice;
use crate::models::{Shelf, engine_problem, tag_for};
use crate::project::language;
use crate::{Result, Workbench};

pub struct Neural<'a> {
    shelf: &'a Shelf,
    pub model: Model,
    options: Options,
    prompted: Option<Prompted>,
}

pub struct Translated {
    pub draft: Draft,
    /// The draft's text first.
    pub candidates: Vec<String>,
}

impl<'a> Neural<'a> {
    /// Refuses a model that lacks either language. The weights are loaded at the first draft.
    pub fn new(shelf: &'a Shelf, model: Model, source: &Profile, target: &Profile) -> Result<Self> {
        let tag = |language| if model.tags.is_empty() { Ok(String::new()) } else { tag_for(&model, language) };
        let prefix =
            model.prefix.as_deref().unwrap_or_default().replace("{from}", &source.code).replace("{to}", &target.code);
        let usual = Options::new(source.clone(), &tag(source)?, &tag(target)?);
        let (key, languages) = (shelf.key(&model.name)?, [source.clone(), target.clone()]);
        let prompted = model.endpoint.clone().map(|endpoint| Prompted { endpoint, key, languages });
        Ok(Self { shelf, model, options: Options { prefix, target_script: target.script.clone(), ..usual }, prompted })
    }

    fn origin(&self) -> Origin {
        Origin::Model { name: self.model.name.clone(), digest: self.model.version() }
    }

    /// Each translation starts with `typed`. The memory from `steering` makes the team's words likelier.
    pub fn translate(
        &self,
        sources: &[&str],
        typed: &str,
        steering: Option<Lender>,
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Translated),
    ) -> Result<()> {
        if let Some(prompted) = &self.prompted {
            return prompted.translate(sources, steering, cancel, &mut |index, (text, warnings)| {
                emit(
                    index,
                    Translated {
                        candidates: vec![text.clone()],
                        draft: Draft { text, origin: self.origin(), warnings },
                    },
                );
            });
        }
        let weights = self.shelf.load(&self.model)?;
        let guide = |sentence: &str| {
            let mut given = Advice::default();
            // A memory that cannot be had is reported when the draft is finished.
            _ = steering.map(|lend| lend(&mut |memory| given = advice(&weights, memory, sentence)));
            given
        };
        let requests: Vec<_> = sources.iter().map(|source| Request { source, typed, guide: Some(&guide) }).collect();
        let mut emit = |index, translation| emit(index, self.translated(translation));
        weights.translate_guided(&requests, &self.options, cancel, &mut emit).map_err(engine_problem)
    }

    fn translated(
        &self,
        Translation { text, cut_short, looped, unknown_letters, candidates }: Translation,
    ) -> Translated {
        let letters: Vec<_> = unknown_letters.iter().map(char::to_string).collect();
        let warnings = [
            cut_short.then(|| Message::new("draft-cut-short")),
            looped.then(|| Message::new("draft-looped")),
            (!letters.is_empty()).then(|| Message::new("draft-unknown-letters").with("letters", letters.join(" "))),
        ];
        Translated {
            draft: Draft { text, origin: self.origin(), warnings: warnings.into_iter().flatten().collect() },
            candidates: candidates.into_iter().map(|candidate| candidate.text).collect(),
        }
    }
}

impl Handle<Translate> for Workbench {
    fn handle(&self, Translate { model, source, target, beams, batch, lines }: Translate) -> Result<Vec<Draft>> {
        let shelf = &self.shared.models;
        let mut neural = Neural::new(shelf, shelf.get(&model)?, &language(&source)?, &language(&target)?)?;
        neural.options.beams = beams.unwrap_or(neural.options.beams);
        neural.options.batch = batch;
        let job = self.shared.job(Message::new("job-drafting"));
        let sources: Vec<_> = lines.iter().map(String::as_str).collect();
        let (mut drafts, mut done) = (vec![None; lines.len()], 0);
        neural.translate(&sources, "", None, &job.cancel, &mut |index, translated| {
            (drafts[index], done) = (Some(translated.draft), done + 1);
            job.report(done, lines.len() as u64);
        })?;
        Ok(drafts.into_iter().flatten().collect())
    }
}
