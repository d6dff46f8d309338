//! Mends a close match: its translation stays as written, but for the words whose source has changed.

use std::ops::Range;

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::Drafter;
use super::search::Search;
use super::spell::Page;
use crate::align::{links_from, sure_link};
use crate::corpus::Slot;
use crate::lexicon::{Kind, Token};

/// A target word goes with a changed source word that it is linked to more strongly than this.
const LEAST_STRENGTH: f32 = 0.25;

/// What becomes of one token of the match's translation.
#[derive(Clone, Default)]
struct Edit {
    is_removed: bool,
    /// New text in its place or, if it stays, before it; with whether a space parts that from what precedes it.
    inserted: Vec<(String, bool)>,
}

impl Drafter<'_> {
    /// `None` if the result would have other numbers than the source, or go against the glossary.
    pub fn mend(&self, slot: Slot) -> Option<String> {
        let corpus = &self.memory.corpus;
        let (pair, links) = (corpus.pair(slot), self.memory.links(slot));
        let tokens = corpus.target.lexicon.read(&pair.target_text);
        let keeps_wording = |range: Range<usize>| self.tokens[range].iter().any(|token| token.kind == Kind::Letters);
        let mut edits = vec![Edit::default(); tokens.len() + 1];
        let mut shares_wording = false;
        for change in capture_diff_slices(Algorithm::Myers, &pair.source, &self.words) {
            let (tag, old, new) = change.as_tag_tuple();
            if tag == DiffTag::Equal {
                shares_wording |= keeps_wording(new);
                continue;
            }
            let mut removed = Vec::new();
            for from in old.clone() {
                let own = links_from(links, from).iter().filter(|link| link.strength() > LEAST_STRENGTH);
                if own.clone().next().is_none() && corpus.source.lexicon.kind(pair.source[from]) == Kind::Number {
                    return None;
                }
                removed.extend(own.map(|link| link.to()));
            }
            removed.iter().for_each(|&place| edits[place].is_removed = true);
            let after_previous = || (0..old.start).rev().find_map(|from| sure_link(links, from)).map_or(0, |to| to + 1);
            let at_the_end = (old.end == pair.source.len()).then_some(tokens.len());
            let place = removed.iter().copied().min().or(at_the_end).unwrap_or_else(after_previous);
            let open: Vec<_> = new.clone().collect();
            let path = Search::run(self, &open, pair.target.get(..place)?, super::EFFORT).best();
            let text = self.spell(if place == 0 { self.blank_page() } else { Page::continuing(String::new()) }, &path);
            if !text.is_empty() {
                let is_spaced = !self.tokens[new.start].kind.is_mark() || !self.space_before(new.start).is_empty();
                edits[place].inserted.push((text, is_spaced));
            }
        }
        let text = apply(&pair.target_text, &tokens, &edits);
        let words: Vec<_> = self.wording.read(&text).iter().map(|token| token.word).collect();
        (shares_wording && self.follows_terms(&words)).then_some(text)
    }
}

fn apply(original: &str, tokens: &[Token], edits: &[Edit]) -> String {
    const OPENERS: [char; 6] = ['(', '[', '“', '‘', '-', ' '];
    let mut text = String::new();
    let mut append = |piece: &str, space: &str, is_new: bool| {
        if !(text.is_empty() || is_new && text.ends_with(OPENERS)) {
            text.push_str(space);
        }
        text.push_str(piece);
    };
    let mut previous_end = 0;
    for (place, edit) in edits.iter().enumerate() {
        for (piece, is_spaced) in &edit.inserted {
            append(piece, if *is_spaced { " " } else { "" }, true);
        }
        let Some(token) = tokens.get(place) else { break };
        let space = &original[previous_end..token.span.start];
        previous_end = token.span.end;
        let has_new_neighbour = !edit.inserted.is_empty() || (place > 0 && edits[place - 1].is_removed);
        if !edit.is_removed {
            let space = if has_new_neighbour && !token.kind.is_mark() { " " } else { space };
            append(token.span.of(original), space, has_new_neighbour);
        }
    }
    text
}
