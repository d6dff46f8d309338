//! The editor's rules that need no page, so that they are tested natively.

pub mod effort;
pub mod geometry;
pub mod keys;
pub mod marks;
pub mod tags;
pub mod undo;
