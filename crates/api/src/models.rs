//! This laptop's neural models, and drafting.

use std::collections::BTreeMap;
use std::path::PathBuf;

/// The name of the built-in drafter, wherever a model is named.
pub const MEMORY: &str = "memory";

crate::data! {
    pub struct GetModels;

    pub struct Models {
        pub installed: Vec<Model>,
        pub catalogue: Vec<Download>,
        /// What drafts run on, such as `GPU (CUDA)`.
        pub device: String,
    }

    #[derive(Default)]
    pub struct Model {
        pub name: String,
        pub digest: String,
        pub bytes: u64,
        /// The language tags that it knows, such as `hin_Deva`.
        pub tags: Vec<String>,
        /// The tag to use for a language code, where that is not the code and its script.
        pub chosen_tags: BTreeMap<String, String>,
        /// For T5, which has no tags: the words before each source. `{from}` and `{to}` stand for the codes.
        pub prefix: Option<String>,
        /// For a prompted model, which has no weights here.
        pub endpoint: Option<crate::Endpoint>,
    }

    pub struct SetModelPrefix {
        pub name: String,
        pub prefix: String,
    }

    /// Writes a quantized model as one file, which [`AddModel`] takes on another laptop. A job.
    pub struct SaveModel {
        pub name: String,
        pub path: PathBuf,
    }

    pub struct Download {
        /// For [`AddModel::from`].
        pub id: String,
        /// A fitting [`AddModel::name`].
        pub name: String,
        pub title: String,
        /// To be shown, and agreed to, before the download.
        pub licence: String,
        pub licence_url: String,
        pub bytes: u64,
    }

    /// The language tags of a checkpoint folder, to choose among before adding it.
    pub struct InspectCheckpoint {
        pub folder: PathBuf,
    }

    /// Downloads if need be, going on from where an earlier try stopped, and quantizes. A job.
    pub struct AddModel {
        /// A checkpoint folder, a hub id, a URL or a saved model's file. With an adapter, also an installed model's name.
        pub from: String,
        pub name: String,
        pub adapter: Option<PathBuf>,
        pub chosen_tags: BTreeMap<String, String>,
    }

    /// Says which of a model's tags stands for a language; `None` goes back to the default.
    pub struct SetModelTag {
        pub name: String,
        pub language: String,
        pub tag: Option<String>,
    }

    pub struct RemoveModel {
        pub name: String,
    }

    /// Makes a model, or [`MEMORY`], the project's drafter. A model that lacks one of its languages is refused.
    pub struct AdoptModel {
        pub name: String,
    }

    /// Drafts every row that has no human text. A job; what was drafted before a cancel stays.
    pub struct DraftAll {
        /// `None` for the project's.
        pub model: Option<String>,
    }

    #[derive(Default)]
    pub struct DraftReport {
        pub drafted: u32,
        /// Among those, drafts with a warning.
        pub doubtful: u32,
        /// Rows of which the drafter knew nothing, or which must not be drafted.
        pub undrafted: u32,
        /// Among those, rows for which a prompted model failed. Each is announced with its reason.
        pub failed: u32,
    }

    /// One draft for each line, from the model alone; needs no project. A job.
    pub struct Translate {
        pub model: String,
        pub source: String,
        pub target: String,
        pub beams: Option<usize>,
        pub batch: Option<usize>,
        pub lines: Vec<String>,
    }
}
