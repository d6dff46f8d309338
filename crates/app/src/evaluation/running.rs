//! Getting systems' outputs for a test set: from Halma's drafters, or from files.

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{Event, ExportTestSources, Handle, ImportOutputs, MEMORY, Message, Model, RunTest};
use halma_store::Store;

use super::scoring::read_aligned;
use super::{ALONE, Outputs, Test};
use crate::drafting::Trial;
use crate::editing::within_limit;
use crate::rounds::Split;
use crate::{Result, Workbench, files};

impl Workbench {
    /// Each with the name under which its outputs are kept. `None` is the memory.
    fn systems(&self, request: &RunTest) -> Result<Vec<(String, Option<Model>)>> {
        let mut systems = Vec::new();
        for name in &request.drafters {
            let model = (name != MEMORY).then(|| self.shared.models.get(name)).transpose()?;
            match model {
                Some(model) if model.endpoint.is_some() && request.prompt_variants => {
                    systems.extend(
                        model
                            .prompt_variants()
                            .into_iter()
                            .map(|(variant, model)| (format!("{name} {variant}"), Some(model))),
                    );
                }
                Some(model) if request.alone && model.endpoint.is_none() => {
                    systems.push((format!("{name}{ALONE}"), Some(model)))
                }
                model => systems.push((name.clone(), model)),
            }
        }
        Ok(systems)
    }
}

impl Handle<RunTest> for Workbench {
    fn handle(&self, request: RunTest) -> Result<()> {
        let (session, job) = (self.session()?, self.shared.job(Message::new("job-testing")));
        let (systems, mut tests) = (self.systems(&request)?, vec![session.test(&request.set)?]);
        if request.all_directions {
            tests = session.all_tests(&session.held_out(request.set.round)?);
            tests.retain(|test| test.places.contains(&1));
        }
        // Its training rows hold nothing that any round has held out, nor anything near that.
        let (snapshot, languages) = (session.snapshot(&session.cleaning()?.least(), false, &job)?, session.languages());
        let terms = session.read(Store::values)?;
        let trial = |test: &Test, domain: Option<&str>| {
            let order = Vec::from_iter(
                test.places.into_iter().chain((0..languages.len()).filter(|at| !test.places.contains(at))),
            );
            let rows = snapshot.of(Split::Train).filter(|(line, _)| domain.is_none_or(|domain| domain == line.domain));
            Trial {
                shelf: &self.shared.models,
                job: &job,
                languages: order.iter().map(|&at| languages[at].clone()).collect(),
                pairs: rows.map(|(_, texts)| order.iter().map(|&at| texts[at].as_str()).collect()).collect(),
                terms: if test.places == [0, 1] { Vec::clone(&terms) } else { Vec::new() },
                memories: BTreeMap::new(),
                warnings: Vec::new(),
            }
        };
        for test in &tests {
            let (mut whole, sources) = (trial(test, None), test.sources());
            // A refusal must come before any system's kept outputs are replaced.
            let mut models = systems.iter().filter_map(|(_, model)| model.as_ref().filter(|_| !request.all_directions));
            models.try_for_each(|model| whole.can_draft(model))?;
            for (system, model) in systems.iter().cloned() {
                match model.as_ref().map_or(Ok(()), |model| whole.can_draft(model)) {
                    Err(refusal) if request.all_directions => self.shared.emit(Event::Note(refusal)),
                    able => {
                        job.begin(Message::new("job-testing-system").with("name", &system));
                        let digest = model.as_ref().map(Model::version);
                        let texts = able.and_then(|()| whole.drafts(model, request.alone, &sources))?;
                        let (pairs, warnings) = (Some(whole.pairs.len()), std::mem::take(&mut whole.warnings));
                        session.keep_outputs(
                            test,
                            &Outputs { system, trained_on: None, texts, digest, pairs, warnings },
                        )?;
                    }
                }
            }
            drop(whole);
            for domain in BTreeSet::from_iter(test.rows.iter().filter(|_| request.by_domain).map(|row| &row.domain)) {
                let texts = trial(test, Some(domain)).drafts(None, false, &sources)?;
                session.keep_outputs(
                    test,
                    &Outputs { system: MEMORY.into(), trained_on: Some(domain.clone()), texts, ..Outputs::default() },
                )?;
            }
        }
        Ok(())
    }
}

impl Handle<ExportTestSources> for Workbench {
    fn handle(&self, ExportTestSources { set, path }: ExportTestSources) -> Result<u32> {
        self.refuse_to_replace_project(&path)?;
        let test = self.session()?.test(&set)?;
        files::write(&path, |out| {
            Ok(out.write_all(test.sources().into_iter().map(files::line).collect::<String>().as_bytes())?)
        })?;
        Ok(test.rows.len() as u32)
    }
}

impl Handle<ImportOutputs> for Workbench {
    fn handle(&self, ImportOutputs { set, system, path }: ImportOutputs) -> Result<()> {
        let (session, system) = (self.session()?, system.trim().to_owned());
        within_limit(&system)?;
        let test = session.test(&set)?;
        let was_run = session.all_outputs(&test)?.iter().any(|its| its.system == system && its.pairs.is_some());
        if system.is_empty() || system == MEMORY || was_run || self.shared.models.get(&system).is_ok() {
            return Err(Message::new("system-name-taken").with("name", system));
        }
        session.keep_outputs(
            &test,
            &Outputs { system, texts: read_aligned(&path, test.rows.len())?, ..Outputs::default() },
        )
    }
}
