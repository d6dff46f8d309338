//! Translation metrics. Each is counts per segment plus a score from summed counts. No I/O.

mod chrf;
mod ter;

use std::iter::Sum;

pub use chrf::{ChrfCounts, chrf_plus_plus};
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
