//! A team that shares no network: batches out, returns in, review, and the count of everyone's work.

mod adapter;
mod dashboard;
mod merging;
mod queue;
mod receiving;
mod sending;
mod work;
mod workbook;

use std::path::{Path, PathBuf};

use halma_api::{Destination, Message};
use halma_store::{Cover, Parcel, is_project_file};

use crate::files::InFile;
use crate::session::Session;
use crate::{Result, files};

const MAX_NAME_PART: usize = 40;

/// A name from a received file must not lead out of its folder, nor be one that Windows refuses.
fn file_name_part(name: &str) -> String {
    let fit = |letter: char| if letter.is_control() || r#"/\:*?"<>|. "#.contains(letter) { '_' } else { letter };
    name.trim().chars().take(MAX_NAME_PART).map(fit).collect()
}

/// `stem.halma` in the folder, or else `stem-2.halma` and so on.
fn unused_path(folder: &Path, stem: &str) -> PathBuf {
    let numbered = (2..).map(|number| format!("{stem}-{number}.halma"));
    let mut paths = [format!("{stem}.halma")].into_iter().chain(numbered).map(|name| folder.join(name));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

impl Session {
    /// Where to write a file for sending. `about` goes into a name that Halma chooses.
    /// `may_replace` says which earlier file for sending it can take the place of.
    pub fn outgoing_path(
        &self,
        out: &Destination,
        about: &[&str],
        may_replace: impl Fn(&Cover) -> bool,
    ) -> Result<PathBuf> {
        let holds_other_work = |path| {
            Parcel::open(path).is_ok_and(|there| {
                *there.identity() != self.identity || !there.cover.is_some_and(|cover| may_replace(&cover))
            })
        };
        match out {
            Destination::Folder(folder) => {
                std::fs::create_dir_all(folder).in_file(folder)?;
                let parts = [self.identity.name.as_str()].into_iter().chain(about.iter().copied());
                Ok(unused_path(folder, &parts.map(file_name_part).collect::<Vec<_>>().join("-")))
            }
            Destination::File(path) if path.is_dir() => {
                self.outgoing_path(&Destination::Folder(path.clone()), about, may_replace)
            }
            Destination::File(path) if is_project_file(path) || files::is_same(path, &self.path) => {
                Err(Message::new("would-replace-project")).in_file(path)
            }
            Destination::File(path) if holds_other_work(path) => Err(Message::new("would-replace-work")).in_file(path),
            Destination::File(path) => Ok(path.clone()),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_received_name_stays_within_its_folder() {
        assert_eq!(super::file_name_part("../..\\C:स्वास्थ्य\n"), "______C_स्वास्थ्य");
    }
}
