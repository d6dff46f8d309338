//! Drafts from an installed model.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Handle, Message, Model, Origin, Translate};
use halma_engine::{DEFAULT_BATCH, DEFAULT_BEAMS, Options, Translation};
use halma_text::Profile;

use super::Drafter;
use crate::models::{Shelf, engine_problem, tag_for};
use crate::project::language;
use crate::{Result, Workbench};

pub struct NeuralDrafter<'a> {
    shelf: &'a Shelf,
    model: Model,
    options: Options,
}

impl<'a> NeuralDrafter<'a> {
    /// Refuses a model that lacks either language. The weights are loaded at the first draft.
    pub fn new(shelf: &'a Shelf, model: Model, source: &Profile, target: &Profile) -> Result<Self> {
        let (source_tag, target_tag) = (tag_for(&model, source)?, tag_for(&model, target)?);
        let options = Options {
            source: source.clone(),
            source_tag,
            target_tag,
            target_script: target.script.clone(),
            beams: DEFAULT_BEAMS,
            batch: DEFAULT_BATCH,
        };
        Ok(Self { shelf, model, options })
    }

    fn as_draft(&self, Translation { text, cut_short, looped, unknown_letters, .. }: Translation) -> Draft {
        let letters: Vec<_> = unknown_letters.iter().map(char::to_string).collect();
        let warnings = [
            cut_short.then(|| Message::new("draft-cut-short")),
            looped.then(|| Message::new("draft-looped")),
            (!letters.is_empty()).then(|| Message::new("draft-unknown-letters").with("letters", letters.join(" "))),
        ];
        let origin = Origin::Model { name: self.model.name.clone(), digest: self.model.digest.clone() };
        Draft { text, origin, warnings: warnings.into_iter().flatten().collect() }
    }
}

impl Drafter for NeuralDrafter<'_> {
    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: &mut dyn FnMut(usize, Option<Draft>)) -> Result<()> {
        let mut emit = |index, translation| emit(index, Some(self.as_draft(translation)));
        self.shelf.load(&self.model)?.translate(sources, &self.options, cancel, &mut emit).map_err(engine_problem)
    }

    fn made(&self, draft: &Draft) -> bool {
        matches!(&draft.origin, Origin::Model { digest, .. } if *digest == self.model.digest)
    }

    fn is_instant(&self) -> bool {
        false
    }
}

impl Handle<Translate> for Workbench {
    fn handle(&self, Translate { model, source, target, beams, batch, lines }: Translate) -> Result<Vec<Draft>> {
        let shelf = &self.shared.models;
        let mut drafter = NeuralDrafter::new(shelf, shelf.get(&model)?, &language(&source)?, &language(&target)?)?;
        drafter.options.beams = beams.unwrap_or(drafter.options.beams);
        drafter.options.batch = batch.unwrap_or(drafter.options.batch);
        let job = self.shared.job(Message::new("job-drafting"));
        let sources: Vec<_> = lines.iter().map(String::as_str).collect();
        let (mut drafts, mut done) = (vec![None; lines.len()], 0);
        drafter.draft(&sources, &job.cancel, &mut |index, draft| {
            (drafts[index], done) = (draft, done + 1);
            job.report(done, lines.len() as u64);
        })?;
        Ok(drafts.into_iter().flatten().collect())
    }
}
