//! Work that travels between copies of a project: batches, returns and backups, and their merge.

mod arrivals;
mod backup;
mod holding;
mod lent;
mod merge;
mod packing;
mod parcel;
#[cfg(test)]
mod replicas;
mod send;
#[cfg(test)]
mod tests;

pub use arrivals::Arrival;
pub use backup::{Backup, Restored, restore};
pub(crate) use holding::{Audience, Holding};
pub use holding::{Batch, Held, copy_mark};
pub(crate) use lent::LENT_ROWID;
pub use merge::Merged;
pub use packing::{MAX_UNPACKED_BYTES, is_packed};
pub(crate) use parcel::COVER;
pub use parcel::{Cover, Parcel};
pub use send::Outgoing;
