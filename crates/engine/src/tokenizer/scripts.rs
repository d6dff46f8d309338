//! Orders the rows of the token table by script, so that those a target language can need lie together.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use unicode_script::{Script, UnicodeScript};

use crate::cpu::BLOCK_ROWS;

/// Digits, punctuation and single Latin letters, with which any abbreviation can be spelled.
const ANY_SCRIPT: &str = "any";
const MIXED: &str = "mixed";
/// Control tokens, tags and spare rows.
const NEVER_SAID: &str = "never";
const FILLER: u32 = u32::MAX;

#[derive(Deserialize, Serialize)]
pub struct RowOrder {
    /// The rows of each ISO 15924 script and of the three groups above. Each group starts a block.
    groups: BTreeMap<String, Range<usize>>,
    /// The token in each row.
    #[serde(skip)]
    pub tokens: Vec<u32>,
}

impl RowOrder {
    /// Takes each token's text, or `None` if a translation must not contain it. The end and `<unk>` come as "".
    pub fn new<'a>(pieces: impl Iterator<Item = Option<&'a str>>) -> Self {
        let mut members: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
        for (id, piece) in (0..).zip(pieces) {
            members.entry(piece.map_or(NEVER_SAID, group)).or_default().push(id);
        }
        let (mut groups, mut tokens) = (BTreeMap::new(), Vec::new());
        for (name, ids) in members {
            groups.insert(name.to_owned(), tokens.len()..tokens.len() + ids.len());
            tokens.extend(ids);
            tokens.resize(tokens.len().next_multiple_of(BLOCK_ROWS), FILLER);
        }
        Self { groups, tokens }
    }

    /// The rows that text in these scripts can need. With no script, or one that Unicode does not name (Japanese and
    /// Chinese are mixtures), that is every row that may be said.
    pub fn rows(&self, scripts: &[&str]) -> Vec<Range<usize>> {
        let is_open = scripts.is_empty() || scripts.iter().any(|script| Script::from_short_name(script).is_none());
        let is_needed = |name: &str| name != NEVER_SAID && (is_open || name == ANY_SCRIPT || scripts.contains(&name));
        self.groups.iter().filter(|(name, _)| is_needed(name)).map(|(_, rows)| rows.clone()).collect()
    }

    /// The row of each token, or `None` unless the groups fit and each of `count` tokens has one.
    pub fn row_of_each(&self, count: usize) -> Option<Vec<u32>> {
        let mut rows = vec![FILLER; count];
        for group in self.groups.values() {
            let tokens = self.tokens.get(group.clone()).filter(|_| group.start.is_multiple_of(BLOCK_ROWS))?;
            for (row, &token) in group.clone().zip(tokens) {
                *rows.get_mut(token as usize)? = row as u32;
            }
        }
        (!rows.contains(&FILLER)).then_some(rows)
    }
}

fn group(piece: &str) -> &'static str {
    let scripts = piece.chars().map(|letter| letter.script());
    let scripts: Vec<Script> = scripts.filter(|script| !matches!(script, Script::Common | Script::Inherited)).collect();
    match scripts[..] {
        [] => ANY_SCRIPT,
        [Script::Latin] if piece.trim_start_matches(super::WORD_START).len() == 1 => ANY_SCRIPT,
        [first, ..] if scripts.iter().all(|&script| script == first) => first.short_name(),
        _ => MIXED,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_target_gets_its_script_and_what_all_scripts_share() {
        let pieces = ["", "▁है", "।", "▁the", "▁A", "25", "૨", "aक", "क़,", "<pad>"];
        let order = RowOrder::new(pieces.iter().map(|&piece| (piece != "<pad>").then_some(piece)));
        let said = |scripts: &[&str]| {
            let mut ids: Vec<u32> = order.rows(scripts).into_iter().flatten().map(|row| order.tokens[row]).collect();
            ids.sort_unstable();
            ids
        };
        assert_eq!(said(&["Deva"]), [0, 1, 2, 4, 5, 8]);
        assert_eq!(said(&["Gujr", "Latn"]), [0, 2, 3, 4, 5, 6]);
        assert_eq!(said(&["Jpan"]), (0..9).collect::<Vec<_>>());
        assert!(order.row_of_each(10).is_some() && order.row_of_each(11).is_none());
    }
}
