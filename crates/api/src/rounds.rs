//! Rounds: snapshots to train on and to publish.

use std::path::PathBuf;

use halma_text::table::Table;

use crate::Train;

crate::data! {
    /// Cleans the confirmed pairs, splits them, and writes them with a manifest, a data card and the recipe. A job.
    #[derive(Default)]
    pub struct ExportRound {
        pub folder: PathBuf,
        /// Say who translated each row.
        pub names: bool,
        /// Run only the cleaning steps that cannot be turned off.
        pub uncleaned: bool,
        /// Give each row its document's licence and credit, and each text its origin.
        pub publish: bool,
    }

    pub struct RoundReport {
        pub number: u32,
        pub train: u32,
        pub dev: u32,
        pub test: u32,
        pub removed: u32,
        /// Among those, the rows that wait for a person's look.
        pub held_back: u32,
    }

    /// A job.
    pub struct GetRounds;

    pub struct Rounds {
        /// Each round's sizes, and the effort of the work that went into it.
        pub table: Table,
        /// The drafter before the last adoption.
        pub earlier_drafter: Option<String>,
        /// A [`TrainNewRound`] that was stopped. Sending this goes on with it.
        pub unfinished: Option<Train>,
    }

    /// Exports a round to the data folder, in place of the request's `round`, and trains on it. A job.
    pub struct TrainNewRound(pub Train);
}

impl RoundReport {
    pub fn summary(&self) -> crate::Message {
        let sizes = crate::Message::new("round-exported").with("number", self.number).with("train", self.train);
        sizes.with("dev", self.dev).with("test", self.test).with("removed", self.removed).with("held", self.held_back)
    }
}
