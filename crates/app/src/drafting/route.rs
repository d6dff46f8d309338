//! How a model and the memory share a translation: together, or one after the other by way of a third language.

use std::sync::atomic::AtomicBool;

use halma_api::{Draft, Model, Origin};
use halma_memory::Memory;
use halma_text::{Profile, with_tags_of, without_tags};

use super::memory::by_memory;
use super::neural::{Neural, Translated};
use crate::Result;
use crate::models::Shelf;

/// Lends a memory for a moment. Holding it while a model works would keep a confirm from being learned.
pub type Lender<'a> = &'a dyn Fn(&mut dyn FnMut(&Memory)) -> Result<()>;

/// A third language, close enough to one of the two for the memory to go between them.
#[derive(Clone, Copy, PartialEq)]
pub struct Bridge {
    /// The memory's source and target, as places in the list of languages.
    pub memory: [usize; 2],
    model: [usize; 2],
}

impl Bridge {
    /// `languages` are the source, the target, then the others.
    pub fn among(languages: &[Profile]) -> Option<Self> {
        let close_to = |end: usize| (2..languages.len()).find(|&other| languages[other].is_close_to(&languages[end]));
        let to_target = close_to(1).map(|other| Self { model: [0, other], memory: [other, 1] });
        let from_source = close_to(0).map(|other| Self { memory: [0, other], model: [other, 1] });
        to_target.or(from_source).filter(|_| !languages[0].is_close_to(&languages[1]))
    }

    pub fn is_model_first(self) -> bool {
        self.model[0] == 0
    }

    pub fn language(self) -> usize {
        self.memory[0].max(self.memory[1])
    }
}

pub struct Route<'a> {
    pub neural: Neural<'a>,
    /// With the third language's code.
    pub bridge: Option<(Bridge, String)>,
}

impl<'a> Route<'a> {
    /// Refuses a model that knows neither both languages nor a way round.
    pub fn new(shelf: &'a Shelf, model: Model, languages: &[Profile]) -> Result<Self> {
        let between = |[from, to]: [usize; 2]| Neural::new(shelf, model.clone(), &languages[from], &languages[to]);
        between([0, 1]).map(|neural| Self { neural, bridge: None }).or_else(|refusal| {
            let round = Bridge::among(languages).and_then(|bridge| Some((bridge, between(bridge.model).ok()?)));
            let (bridge, neural) = round.ok_or(refusal)?;
            Ok(Self { neural, bridge: Some((bridge, languages[bridge.language()].code.clone())) })
        })
    }

    /// Emits each source's draft, with the model's own translations if they are into the target. `lend` gives the
    /// memory of the bridge if there is one.
    pub fn draft(
        &self,
        lend: Lender,
        sources: &[&str],
        cancel: &AtomicBool,
        emit: &mut dyn FnMut(usize, Option<Draft>, Vec<String>),
    ) -> Result<()> {
        let from_memory = |source: &str, hints: &[String]| {
            let mut draft = None;
            lend(&mut |memory| draft = by_memory(memory, source, hints)).map(|()| draft)
        };
        let mut inputs = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            // A confirmed translation beats whatever the model would say.
            if self.bridge.is_none()
                && !self.is_prompted()
                && let Some(own) = from_memory(source, &[])?.filter(|own| own.origin == Origin::Repeat)
            {
                emit(index, Some(own), Vec::new());
                continue;
            }
            let input = match &self.bridge {
                Some((bridge, _)) if !bridge.is_model_first() => from_memory(source, &[])?.map(|draft| draft.text),
                _ => Some((*source).to_owned()),
            };
            match input {
                Some(input) => inputs.push((index, without_tags(&input).into_owned())),
                None => emit(index, None, Vec::new()),
            }
        }
        let texts: Vec<_> = inputs.iter().map(|(_, text)| text.as_str()).collect();
        let mut finish = |place: usize, Translated { draft, candidates }| {
            let (index, input) = &inputs[place];
            let (text, origin, hints) = match &self.bridge {
                None if draft.text.is_empty() && self.is_prompted() => {
                    emit(*index, Some(draft), Vec::new());
                    return Ok(());
                }
                // It has had the memory in its prompt.
                None if self.is_prompted() => (Some(draft.text), draft.origin, candidates),
                None => match from_memory(sources[*index], &candidates)? {
                    Some(own) if own.origin == Origin::Repeat => {
                        emit(*index, Some(own), candidates);
                        return Ok(());
                    }
                    own => (own.map(|own| own.text), draft.origin, candidates),
                },
                Some((bridge, language)) if bridge.is_model_first() => {
                    let text = from_memory(&draft.text, &[])?.map(|own| own.text);
                    (text, self.pivot(language, draft.text), Vec::new())
                }
                Some((_, language)) => (Some(draft.text), self.pivot(language, input.clone()), Vec::new()),
            };
            let text = text.map(|text| with_tags_of(sources[*index], &text));
            emit(*index, text.map(|text| Draft { text, origin, warnings: draft.warnings }), hints);
            Ok(())
        };
        let (mut outcome, steering) = (Ok(()), self.bridge.is_none().then_some(lend));
        self.neural.translate(&texts, "", steering, cancel, &mut |place, translated| {
            outcome = outcome.clone().and_then(|()| finish(place, translated));
        })?;
        outcome
    }

    pub fn is_prompted(&self) -> bool {
        self.neural.model.endpoint.is_some()
    }

    fn pivot(&self, language: &str, text: String) -> Origin {
        let Model { name, digest, .. } = self.neural.model.clone();
        Origin::Pivot { name, digest, language: language.to_owned(), text }
    }
}
