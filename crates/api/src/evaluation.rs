//! Automatic scores: of plain files, and of drafters on a round's test set.

use std::path::PathBuf;

use halma_text::table::Table;

crate::data! {
    /// Scores files of a line for each line of the reference. Needs no project.
    pub struct Score {
        pub reference: PathBuf,
        pub files: Vec<PathBuf>,
        /// By name; empty for the usual ones.
        pub metrics: Vec<String>,
        /// For spBLEU: a `tokenizer.json`, its folder, or an installed model's name.
        pub tokenizer: Option<String>,
        /// Each line's own scores, in place of the intervals and the paired test.
        pub sentences: bool,
    }

    pub struct MetricScores {
        pub metric: String,
        pub signature: String,
        /// One for each file.
        pub files: Vec<FileScore>,
    }

    #[derive(Default)]
    pub struct FileScore {
        pub score: f64,
        pub margin: f64,
        /// Against the first file.
        pub p: Option<f64>,
        pub sentences: Vec<f64>,
    }

    /// One direction of a round's test set.
    #[derive(Default)]
    pub struct TestSet {
        /// `None` for the last.
        pub round: Option<u32>,
        /// Two of the project's languages; `None` for its own direction.
        pub direction: Option<[String; 2]>,
    }

    /// Has each drafter translate the test set, with a memory of the training pairs alone, and keeps the outputs. A job.
    #[derive(Default)]
    pub struct RunTest {
        pub set: TestSet,
        /// Models' names, or `memory`.
        pub drafters: Vec<String>,
        /// To and from the target in each language, where the drafter can.
        pub all_directions: bool,
        /// Models work without the memory.
        pub alone: bool,
        /// Also the memory of each single domain.
        pub by_domain: bool,
        /// A prompted model is tried with each variant of its prompt.
        pub prompt_variants: bool,
    }

    /// Writes the test set's sources, a line each, for an outside system to translate.
    pub struct ExportTestSources {
        pub set: TestSet,
        pub path: PathBuf,
    }

    /// Keeps an outside system's translations of those lines.
    pub struct ImportOutputs {
        pub set: TestSet,
        pub system: String,
        pub path: PathBuf,
    }

    /// A job.
    #[derive(Default)]
    pub struct GetComparison {
        pub round: Option<u32>,
        /// What the others are tested against; `None` for the project's drafter.
        pub baseline: Option<String>,
    }

    #[derive(Default)]
    pub struct Comparison {
        /// `None` before the first round.
        pub round: Option<u32>,
        /// Those with outputs in the project's direction, the baseline first.
        pub systems: Vec<String>,
        pub tables: Vec<Table>,
    }

    /// The test sentences on which two systems' chrF++ differ most.
    pub struct GetDifferences {
        pub set: TestSet,
        pub systems: [String; 2],
        pub limit: u32,
    }

    pub struct Difference {
        pub source: String,
        pub reference: String,
        pub texts: [String; 2],
        pub scores: [f64; 2],
    }

    /// Writes the corpus's, the comparison's and every study's tables as one HTML page, and as CSV files in a folder
    /// beside it. Replies with that folder. A job.
    pub struct SaveResults {
        pub path: PathBuf,
        pub round: Option<u32>,
        pub locale: String,
    }
}
