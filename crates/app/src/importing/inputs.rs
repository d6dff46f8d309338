//! Which of an import's files stand alone, and which are one text in several languages.

use std::collections::BTreeMap;

use halma_api::{Import, ImportAs, Message};
use halma_formats::{Format, language_in_name};
use halma_text::Profile;

use crate::{Result, files};

/// Files are given by their place among the import's paths.
pub enum Input {
    File(usize),
    /// One for each language, where there is one.
    Aligned(Vec<Option<usize>>),
}

impl Input {
    pub fn first(&self) -> usize {
        match self {
            Self::File(index) => *index,
            Self::Aligned(files) => files.iter().flatten().next().copied().unwrap_or_default(),
        }
    }
}

pub fn of(request: &Import, languages: &[Profile]) -> Result<Vec<Input>> {
    let names: Vec<String> = request.paths.iter().map(|path| files::name_of(path)).collect();
    let is_rows = !matches!(request.import_as, Some(ImportAs::Glossary | ImportAs::Lexicon));
    let tagged = |name| {
        language_in_name(name, languages).filter(|_| is_rows && matches!(Format::of(name), Ok(Format::Text) | Err(_)))
    };
    let tags: Vec<_> = names.iter().map(|name| tagged(name)).collect();
    if request.aligned && tags.contains(&None) {
        if names.len() > languages.len() {
            return Err(Message::new("import-too-many-aligned").with("languages", languages.len()));
        }
        return Ok(vec![Input::Aligned(
            (0..languages.len()).map(|index| (index < names.len()).then_some(index)).collect(),
        )]);
    }

    // Where a language comes twice there are several texts, and the rest of the name tells which is which.
    let is_several =
        (0..languages.len()).any(|language| tags.iter().flatten().filter(|tag| tag.0 == language).count() > 1);
    let (mut inputs, mut groups) = (Vec::new(), BTreeMap::new());
    for (index, tag) in tags.iter().enumerate() {
        let slot = tag.map(|(language, stem)| {
            let text = is_several.then(|| (request.paths[index].parent(), stem));
            &mut groups.entry(text).or_insert_with(|| vec![None; languages.len()])[language]
        });
        match slot {
            Some(slot @ None) => *slot = Some(index),
            _ => inputs.push(Input::File(index)),
        }
    }
    inputs.extend(groups.into_values().map(|group| match group.iter().flatten().collect::<Vec<_>>()[..] {
        [&only] if !request.aligned && Format::of(&names[only]).is_ok() => Input::File(only),
        _ => Input::Aligned(group),
    }));
    inputs.sort_by_key(Input::first);
    Ok(inputs)
}
