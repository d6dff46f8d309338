//! Raters' files. Each is built from nothing, so that no trace of the project can be in it.

use std::path::Path;

use halma_api::{Destination, Id, Person, SentTasks};
use halma_store::{Identity, Outgoing, Store, random_id};

use super::planning::Lot;
use super::rating::Questions;
use super::{Assignment, Plan};
use crate::Result;
use crate::files::InFile;
use crate::session::Session;

fn write_file(
    id: Id,
    [source, target]: [String; 2],
    rater: &Person,
    questions: &Questions,
    path: &Path,
) -> halma_store::Result<Outgoing> {
    let (scratch, name) = (tempfile::tempdir()?, "study".to_owned());
    let mut store =
        Store::create(&scratch.path().join("study"), &Identity { id, name, source, target, others: vec![] })?;
    store.change(None, 0, |change| {
        change.introduce(rater)?;
        change.put(None, "", Some(questions))?;
        let batch = change.hand_out(rater.id, &[], &[], true)?;
        change.write_batch(&batch, &[rater.id], None, path, &mut || Ok(()))
    })
}

impl Session {
    pub(super) fn send_tasks(&self, study: &str, plan: &Plan, lots: Vec<Lot>, folder: &Path) -> Result<Vec<SentTasks>> {
        let (mut assignments, mut files) = (Vec::new(), Vec::new());
        for (number, Lot { rater, mut tasks }) in (1..).zip(lots) {
            // The ids are random, so this shuffles. Back-translations come first, before she has seen the other text.
            tasks.sort_by_key(|(duty, _)| (duty.kind, duty.task));
            let (duties, questions) = tasks.into_iter().map(|(duty, question)| (duty, (duty.task, question))).unzip();
            let about = ["study", &number.to_string(), &rater.name];
            let (id, path) = (random_id(), self.outgoing_path(&Destination::Folder(folder.into()), &about, |_| false)?);
            files.push(write_file(id, plan.codes.clone(), &rater, &Questions(questions), &path).in_file(&path)?);
            assignments.push((id, Assignment { study: study.to_owned(), rater, duties }));
        }
        // Unsigned, so that no undo can orphan a file that is out.
        self.change_unsigned(|change| {
            change.put(None, study, Some(plan))?;
            assignments.iter().try_for_each(|(id, assignment)| {
                change.introduce(&assignment.rater)?;
                change.put(None, &id.to_string(), Some(assignment)).map(drop)
            })
        })?;
        let place = |((_, assignment), file): ((Id, Assignment), Outgoing)| {
            let sent = SentTasks {
                rater: assignment.rater.name,
                tasks: assignment.duties.len() as u32,
                path: file.path.clone(),
            };
            file.put_in_place().in_file(&sent.path).map(|()| sent)
        };
        assignments.into_iter().zip(files).map(place).collect()
    }
}
