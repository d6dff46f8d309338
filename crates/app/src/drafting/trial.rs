//! Drafters at work on a test set, with a memory of their own that holds only the pairs they are given.

use std::collections::BTreeMap;

use halma_api::{Draft, Message, Model};
use halma_memory::Memory;
use halma_text::{Profile, Term};
use rayon::prelude::*;

use super::learning::lesson;
use super::memory::by_memory;
use super::route::Route;
use crate::Result;
use crate::jobs::{Job, check_cancel};
use crate::models::Shelf;

pub struct Trial<'a> {
    pub shelf: &'a Shelf,
    pub job: &'a Job<'a>,
    /// From, to, then the others.
    pub languages: Vec<Profile>,
    /// A text for each of those languages.
    pub pairs: Vec<Vec<&'a str>>,
    pub terms: Vec<Term>,
    /// By the languages that they go between.
    pub memories: BTreeMap<[usize; 2], Memory>,
    /// The first of each kind that drafts had, and how many of that kind.
    pub warnings: Vec<(Message, usize)>,
}

impl Trial<'_> {
    pub fn can_draft(&self, model: &Model) -> Result<()> {
        Route::new(self.shelf, model.clone(), &self.languages).map(drop)
    }

    fn learn(&mut self, [from, to]: [usize; 2]) -> Result<()> {
        if !self.memories.contains_key(&[from, to]) {
            let mut memory = Memory::new(&self.languages[from], &self.languages[to]);
            memory.set_terms(if [from, to] == [0, 1] { &self.terms } else { &[] });
            let pairs =
                (0..).zip(&self.pairs).map(|(id, texts)| lesson(id, Some((texts[from].into(), texts[to].into()))));
            memory.learn_all(pairs.collect());
            while memory.rehearse() {
                check_cancel(&self.job.cancel)?;
            }
            self.memories.insert([from, to], memory);
        }
        Ok(())
    }

    /// By the memory if there is no model. A source of which nothing is known gets an empty text.
    pub fn drafts(&mut self, model: Option<Model>, alone: bool, sources: &[&str]) -> Result<Vec<String>> {
        let Some(model) = model else {
            self.learn([0, 1])?;
            let memory = &self.memories[&[0, 1]];
            let draft = |source: &&str| by_memory(memory, source, &[]).map(|draft| draft.text).unwrap_or_default();
            return Ok(sources.par_iter().map(draft).collect());
        };
        let (job, mut texts, mut done) = (self.job, vec![None::<Draft>; sources.len()], 0);
        let mut keep = |index: usize, text| {
            (texts[index], done) = (text, done + 1);
            job.report(done, sources.len() as u64);
        };
        let route = Route::new(self.shelf, model, &self.languages)?;
        if alone && route.bridge.is_none() && !route.is_prompted() {
            route.neural.translate(sources, "", None, &job.cancel, &mut |index, made| keep(index, Some(made.draft)))?;
        } else {
            let between = route.bridge.as_ref().map_or([0, 1], |(bridge, _)| bridge.memory);
            self.learn(between)?;
            let lend = |work: &mut dyn FnMut(&Memory)| {
                work(&self.memories[&between]);
                Ok(())
            };
            route.draft(&lend, sources, &job.cancel, &mut |index, draft, _| keep(index, draft))?;
        }
        for warning in texts.iter().flatten().flat_map(|draft| &draft.warnings) {
            match self.warnings.iter_mut().find(|(first, _)| first.id == warning.id) {
                Some((_, count)) => *count += 1,
                None => self.warnings.push((warning.clone(), 1)),
            }
        }
        Ok(texts.into_iter().map(|draft| draft.map(|draft| draft.text).unwrap_or_default()).collect())
    }
}
