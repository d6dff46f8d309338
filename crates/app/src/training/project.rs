//! Training from the window, where nobody has a round's folder or retypes a command after a power cut.

use std::fs;
use std::path::PathBuf;

use halma_api::{ExportRound, Handle, Train, TrainNewRound, TrainReport};

use crate::session::Session;
use crate::{Result, Workbench, files};

const REQUEST: &str = "request.json";

impl Session {
    fn training_round(&self) -> PathBuf {
        self.shared.home.path.join(format!("rounds/{}", self.identity.id))
    }

    fn last_training(&self) -> Option<Train> {
        serde_json::from_slice(&fs::read(self.training_round().join(REQUEST)).ok()?).ok()
    }

    pub(super) fn forget_training_of(&self, name: &str) {
        if self.last_training().is_some_and(|request| request.name == name) {
            _ = fs::remove_file(self.training_round().join(REQUEST));
        }
    }

    pub fn unfinished_training(&self) -> Option<Train> {
        let request = self.last_training()?;
        let shelf = &self.shared.models;
        (shelf.check_free(&request.name).is_ok() && shelf.get(&request.model).is_ok()).then_some(request)
    }
}

impl Handle<TrainNewRound> for Workbench {
    fn handle(&self, TrainNewRound(request): TrainNewRound) -> Result<TrainReport> {
        self.shared.models.check_free(&request.name)?;
        let round = self.session()?.training_round();
        self.handle(ExportRound { folder: round.clone(), ..ExportRound::default() })?;
        let request = Train { round, ..request };
        files::write_json(&request.round.join(REQUEST), &request)?;
        self.handle(request)
    }
}
