//! Reads, quantizes and runs NLLB and T5 translation models. It knows nothing of projects.
//!
//! [`quantize`] turns a Hugging Face checkpoint into one model file, [`Model::load`] maps that file, and
//! [`Model::translate`] drafts with it.

mod adapt;
pub mod chat;
mod checkpoint;
mod clean;
mod config;
mod cpu;
mod device;
pub mod download;
mod error;
mod http;
mod model;
mod model_file;
mod network;
mod quantize;
mod random;
mod repetition;
mod search;
mod subwords;
mod t5;
mod tokenizer;
pub mod training;
mod translate;

pub use checkpoint::{ADAPTER_FILES, adapter_base, copy_adapter};
pub use cpu::give_way;
pub use device::default_device;
pub use error::{Error, Result};
pub use model::Model;
pub use model_file::{ModelInfo, verify};
pub use quantize::quantize;
pub use search::Bias;
pub use subwords::Subwords;
pub use tokenizer::checkpoint_tags;
pub use translate::{Advice, Candidate, DEFAULT_BEAMS, MAX_BEAMS, Options, Request, Translation};

/// How far a long call has come: bytes of a download, values of a checkpoint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}
