//! The project file. Every fact in it is a revision that is never changed or deleted, and what a row says now is
//! derived from those. Two files therefore merge by set union.

mod ancestry;
mod change;
mod derive;
pub mod disk;
mod editing;
mod error;
mod exchange;
mod file;
mod history;
mod ids;
mod importing;
mod records;
mod reshaping;
mod revision;
mod rows;
mod search;
mod segment;
#[cfg(test)]
mod testing;

pub use change::Change;
pub use editing::{Edit, Stage};
pub use error::{Error, Result};
pub use exchange::{
    Arrival, Backup, Batch, Cover, Held, MAX_UNPACKED_BYTES, Merged, Outgoing, Parcel, Restored, copy_mark, is_packed,
    restore,
};
pub use file::{FORMAT_VERSION, Identity, Store, is_project_file};
pub use history::{History, Text};
pub use ids::{Digest, random_id};
pub use importing::{Edition, FileRow, Imported, NewRow};
pub use records::{Record, Topic};
pub use revision::{Detail, Revision};
pub use rows::{PairChange, RowTexts, source_key};
pub use search::Hit;
pub use segment::Segment;
