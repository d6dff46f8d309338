//! Translation metrics. Each is counts per segment plus a score from summed counts. No I/O.

mod chrf;

pub use chrf::{ChrfCounts, chrf_plus_plus};
