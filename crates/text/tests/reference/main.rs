//! Measurements on public data in ../shared.

mod corpora;
mod faults;
mod kruti_dev;
mod phonetic;
mod trust;
