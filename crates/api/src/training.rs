//! Training an adapter on this computer.

use std::path::PathBuf;

use crate::Model;

crate::data! {
    /// Trains on a round and adds the best adapter, merged into its base, as a new model. A job. After a cancel or a
    /// power cut, the same request goes on from the last saved step. Each check is announced as a note.
    #[derive(Default)]
    pub struct Train {
        /// As [`ExportRound`](crate::ExportRound) wrote it.
        pub round: PathBuf,
        /// If this was trained here too, its adapter is trained further.
        pub model: String,
        pub name: String,
        pub epochs: Option<u32>,
        /// The time budget, summed over all sittings.
        pub minutes: Option<u32>,
        /// To and from the target in each of the round's languages, and not only the project's direction.
        pub all_directions: bool,
        /// Only the pairs of this domain.
        pub domain: Option<String>,
        /// The tag that a tag which the model lacks starts from.
        pub related_tag: Option<String>,
        pub learning_rate: Option<f64>,
        /// Pairs in one update.
        pub batch: Option<usize>,
    }

    pub struct TrainReport {
        pub model: Model,
        /// The folder of the PEFT adapter.
        pub adapter: PathBuf,
        pub checks: Vec<TrainingCheck>,
    }

    pub struct TrainingCheck {
        pub step: u32,
        pub epoch: f64,
        /// The mean since the check before.
        pub loss: f64,
        /// `None` if the round has no dev pairs.
        pub dev_chrf: Option<f64>,
    }
}
