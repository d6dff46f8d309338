//! New tags and letters. They take the rows of tokens that nobody needs, so the table keeps its size and an adapter
//! stays small.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};
use unicode_script::UnicodeScript;

use super::{Pieces, Tokenizer};

/// By token id.
pub type Renames = BTreeMap<u32, NewToken>;

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum NewToken {
    Tag(String),
    Letter(char),
}

impl Tokenizer {
    /// Best first: spare rows and `<mask>`, then from the rarest on, lone letters of scripts that `used` lacks.
    pub fn spare_tokens(&self, used: &BTreeSet<char>) -> Vec<u32> {
        let merged: HashSet<u32> = self.pieces.merges.iter().flat_map(|&[left, right, ..]| [left, right]).collect();
        let scripts: HashSet<_> = used.iter().chain(&['a', '.', '\u{300}']).map(UnicodeScript::script).collect();
        let is_foreign = |&id: &u32| {
            let mut letters = self.pieces.piece(id).chars();
            letters.next().is_some_and(|letter| !scripts.contains(&letter.script()))
                && letters.next().is_none()
                && !merged.contains(&id)
        };
        let ids = (0..self.pieces.len() as u32).rev();
        ids.clone()
            .filter(|&id| ["", "<mask>"].contains(&self.pieces.piece(id)))
            .chain(ids.filter(is_foreign))
            .collect()
    }

    /// Gives tokens new texts and leaves their rows where they are. Fails with an id that cannot be given away.
    pub fn rename(&mut self, renames: &Renames) -> Result<(), u32> {
        if renames.is_empty() {
            return Ok(());
        }
        let is_needed = |id: &u32| *id as usize >= self.pieces.len() || *id <= self.settings.unknown;
        if let Some(&id) = renames.keys().find(|id| is_needed(id)) {
            return Err(id);
        }
        let mut texts: Vec<String> = (0..self.pieces.len() as u32).map(|id| self.pieces.piece(id).to_owned()).collect();
        let mut sorted = std::mem::take(&mut self.pieces.sorted);
        sorted.retain(|id| !renames.contains_key(id));
        self.settings.tags.retain(|_, id| !renames.contains_key(id));
        for (&id, token) in renames {
            texts[id as usize] = match token {
                NewToken::Tag(tag) => {
                    self.settings.tags.insert(tag.clone(), id);
                    tag.clone()
                }
                NewToken::Letter(letter) => {
                    sorted.push(id);
                    letter.to_string()
                }
            };
        }
        self.pieces = Pieces::new(&texts, sorted, std::mem::take(&mut self.pieces.merges));
        Ok(())
    }
}
