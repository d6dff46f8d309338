//! How long a translator waits in the real window, in a large project, while a model drafts behind her.
//!
//! `cargo bench --bench window [-- CHECKPOINT [ROWS]]`. The checkpoint defaults to models/tiny.

#[cfg(target_os = "linux")]
#[path = "window/corpus.rs"]
mod corpus;
#[cfg(target_os = "linux")]
#[path = "../tests/window/harness/mod.rs"]
#[allow(dead_code, unused_imports, reason = "the tests use the rest")]
mod harness;
#[cfg(target_os = "linux")]
#[path = "window/sitting.rs"]
mod sitting;

fn main() {
    #[cfg(target_os = "linux")]
    sitting::run();
}
