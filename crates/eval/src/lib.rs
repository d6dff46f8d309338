//! Translation metrics, their significance, and the statistics of human judgements. No I/O.
//!
//! Each metric is counts per segment plus a score from summed counts.

mod bleu;
mod bootstrap;
mod chrf;
mod grams;
pub mod judgements;
mod metric;
mod ter;

use std::iter::Sum;

pub use bootstrap::{Estimate, RESAMPLES, estimates};
pub use chrf::{ChrfCounts, chrf_plus_plus};
pub use metric::{Counts, Metric};
pub use ter::{TerCounts, ter};

fn total<Counts: Sum>(
    hypotheses: &[impl AsRef<str>],
    references: &[impl AsRef<str>],
    count: impl Fn(&str, &str) -> Counts,
) -> Counts {
    assert_eq!(hypotheses.len(), references.len(), "each hypothesis needs one reference");
    hypotheses.iter().zip(references).map(|(one, other)| count(one.as_ref(), other.as_ref())).sum()
}

/// What Python's `str.split` cuts at: white space and the four ASCII separators.
fn is_space(character: char) -> bool {
    character.is_whitespace() || ('\u{1C}'..='\u{1F}').contains(&character)
}

fn spaced(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_space).filter(|word| !word.is_empty())
}
