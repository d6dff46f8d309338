//! How a project adjusts the checks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Severity;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    /// By a check's name or its family's: another severity, or `None` for off.
    pub levels: BTreeMap<String, Option<Severity>>,
    /// A translation under this percentage of its expected length may have lost something.
    pub shortest_percent: u32,
    /// A translation over this percentage of its expected length may have gained something.
    pub longest_percent: u32,
    /// Between close languages, a sentence of up to this many words may read the same in both.
    pub same_words: u32,
    /// A word that the team has written this often is common enough to have near-misses.
    pub common_word: u32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { levels: BTreeMap::new(), shortest_percent: 75, longest_percent: 170, same_words: 5, common_word: 20 }
    }
}

impl Tuning {
    /// The severity that a finding gets in this project; `None` if its check is off.
    pub fn level(&self, check: &str, usual: Severity) -> Option<Severity> {
        let family = check.split('-').next().unwrap_or(check);
        self.levels.get(check).or(self.levels.get(family)).copied().unwrap_or(Some(usual))
    }
}
