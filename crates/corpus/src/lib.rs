//! What can be known only from the corpus as a whole. No I/O.

mod bags;
mod cleaning;
mod near;
mod passages;
mod statistics;
mod teaching;

pub use bags::{Bags, cosine};
pub use cleaning::{Entry, Removal, Rewording, Setup, reword, sift};
pub use near::NearIndex;
pub use passages::Passages;
pub use statistics::{LENGTH_BANDS, Tally};
pub use teaching::{Lesson, Sentence, most_useful};
