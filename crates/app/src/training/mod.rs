//! Training an adapter on a round, and putting the result on the shelf.

mod project;
mod round;
mod run;

use std::collections::BTreeMap;
use std::fs;
use std::time::Duration;

use halma_api::{Event, Handle, Message, Model, Train, TrainReport};
use halma_engine::Options;
use halma_engine::training::{Intake, Pair, Recipe, Setup, Trainer};
use halma_store::Digest;
use halma_text::Profile;

use self::round::{Manifest, Rows};
use self::run::Run;
use crate::models::{engine_problem, tag_for};
use crate::project::language;
use crate::{Result, Workbench};

const EPOCHS: u32 = 10;
/// One night.
const MINUTES: u32 = 8 * 60;
const DEV_PAIRS: usize = 200;

impl Handle<Train> for Workbench {
    fn handle(&self, request: Train) -> Result<TrainReport> {
        let (shelf, job) = (&self.shared.models, self.shared.job(Message::new("job-training")));
        job.begin(Message::new("job-training"));
        shelf.check_free(&request.name)?;
        let (model, manifest) = (shelf.get(&request.model)?, Manifest::read(&request.round)?);
        if model.tags.is_empty() {
            return Err(Message::new("train-only-nllb").with("name", model.name));
        }
        let (base, start) = shelf.base_and_adapter(&model)?;
        let read = |name| Rows::read(&request.round.join(name)).map(|rows| rows.of_domain(request.domain.as_deref()));
        let (train, dev) = (read("train.jsonl")?, read("dev.jsonl")?);

        let (directions, source) = (manifest.directions(request.all_directions), language(&manifest.source)?);
        if let Some(domain) = request.domain.as_ref().filter(|_| train.pairs(directions[0]).next().is_none()) {
            return Err(Message::new("train-no-such-domain").with("domain", domain));
        }
        if manifest.is_changed(&request.round.join("train.jsonl"))? {
            self.shared.emit(Event::Notice(Message::new("round-changed").with("file", "train.jsonl")));
        }
        let (mut tags, mut related_tags) = (BTreeMap::new(), BTreeMap::new());
        for &code in directions.as_flattened() {
            let profile = language(code)?;
            let tag = tag_for(&model, &profile).unwrap_or_else(|_| profile.tag());
            if !model.tags.contains(&tag) {
                related_tags.insert(
                    tag.clone(),
                    request.related_tag.clone().map_or_else(|| related_tag(&model, &profile, &source), Ok)?,
                );
            }
            tags.insert(code, tag);
        }
        let pairs = directions.iter().flat_map(|&direction| {
            let [source_tag, target_tag] = direction.map(|code| tags[code].as_str());
            train.pairs(direction).map(move |[source, target]| Pair { source_tag, source, target_tag, target })
        });
        let (pairs, usual) = (pairs.collect::<Vec<_>>(), Recipe::default());
        let (learning_rate, batch) =
            (request.learning_rate.unwrap_or(usual.learning_rate), request.batch.unwrap_or(usual.batch));
        let recipe = Recipe { learning_rate, batch, ..usual };
        let setup = Setup { pairs: &pairs, related_tags: &related_tags, start: start.as_deref(), recipe: &recipe };
        let mut trainer = Trainer::new(&base, setup).map_err(engine_problem)?;
        notes(trainer.intake()).for_each(|note| self.shared.emit(Event::Note(note)));

        // A run goes on only from one with the same model, pairs and settings.
        let key = Digest::new("training").text(&model.digest).text(&format!("{recipe:?} {related_tags:?}"));
        let key = pairs
            .iter()
            .flat_map(|pair| [pair.source_tag, pair.source, pair.target_tag, pair.target])
            .fold(key, Digest::text);
        let (dev, [source_tag, target_tag]) =
            (dev.pairs(directions[0]).collect::<Vec<_>>(), directions[0].map(|code| &tags[code]));
        let run = Run {
            shared: &self.shared,
            job: &job,
            folder: self.shared.home.folder(format!("training/{}", key.id()))?,
            base: &base,
            dev: dev.iter().copied().step_by(dev.len().div_ceil(DEV_PAIRS).max(1)).collect(),
            options: Options {
                target_script: language(&manifest.target)?.script,
                ..Options::new(source, source_tag, target_tag)
            },
            epochs: request.epochs.unwrap_or(EPOCHS),
            budget: Duration::from_secs(60 * u64::from(request.minutes.unwrap_or(MINUTES))),
        };
        let checks = self.shared.behind_typing(|| run.train(&mut trainer))?;
        drop(trainer);
        let model = shelf.add(&request.name, &base, Some(&run.best_adapter()), model.chosen_tags, &job)?;
        _ = fs::remove_dir_all(&run.folder);
        self.session().iter().for_each(|session| session.forget_training_of(&request.name));
        Ok(TrainReport { adapter: shelf.adapter_folder(&model.name)?, model, checks })
    }
}

/// The tag of a language close to this one and in its script, or else the source's.
fn related_tag(model: &Model, new: &Profile, source: &Profile) -> Result<String> {
    let mut close = new.close_to.iter().map(Profile::of).filter(|other| other.script == new.script);
    close.find_map(|other| tag_for(model, &other).ok()).map_or_else(|| tag_for(model, source), Ok)
}

fn notes(Intake { pairs, too_long, new_letters, unknown_letters, device }: &Intake) -> impl Iterator<Item = Message> {
    let listing = |id, letters: &[char]| {
        let letters: Vec<_> = letters.iter().map(|letter| format!("“{letter}”")).collect();
        (!letters.is_empty()).then(|| Message::new(id).with("letters", letters.join(" ")))
    };
    let begun = Message::new("train-begun").with("pairs", *pairs).with("skipped", *too_long).with("device", device);
    [Some(begun), listing("train-new-letters", new_letters), listing("draft-unknown-letters", unknown_letters)]
        .into_iter()
        .flatten()
}
