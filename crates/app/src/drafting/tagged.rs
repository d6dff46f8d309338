//! Every draft has exactly its source's tags, whatever its drafter makes of them.

use std::sync::atomic::AtomicBool;

use halma_api::Draft;
use halma_text::{tags, with_tags_of, without_tags};

use super::Drafter;
use crate::Result;

pub struct KeepingTags<D> {
    drafter: D,
    reads_tags: bool,
}

impl<D> KeepingTags<D> {
    /// For a model, which would translate them.
    pub fn hidden_from(drafter: D) -> Self {
        Self { drafter, reads_tags: false }
    }

    pub fn shown_to(drafter: D) -> Self {
        Self { drafter, reads_tags: true }
    }
}

fn sorted_tags(text: &str) -> Vec<&str> {
    let mut found: Vec<_> = tags(text).map(|tag| tag.of(text)).collect();
    found.sort_unstable();
    found
}

impl<D: Drafter> Drafter for KeepingTags<D> {
    fn draft(&self, sources: &[&str], cancel: &AtomicBool, emit: &mut dyn FnMut(usize, Option<Draft>)) -> Result<()> {
        let shown: Vec<_> =
            sources.iter().map(|&source| if self.reads_tags { source.into() } else { without_tags(source) }).collect();
        self.drafter.draft(&shown.iter().map(AsRef::as_ref).collect::<Vec<_>>(), cancel, &mut |index, mut draft| {
            if let Some(draft) = draft.as_mut().filter(|draft| sorted_tags(&draft.text) != sorted_tags(sources[index]))
            {
                draft.text = with_tags_of(sources[index], &without_tags(&draft.text));
            }
            emit(index, draft);
        })
    }

    fn made(&self, draft: &Draft) -> bool {
        self.drafter.made(draft)
    }

    fn is_instant(&self) -> bool {
        self.drafter.is_instant()
    }
}
