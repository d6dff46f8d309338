//! Backups, and checking a project's file.

use std::path::PathBuf;

use crate::{Message, Project};

crate::data! {
    /// Newest first. Needs no open project, since a damaged one does not open.
    pub struct GetBackups {
        /// `None` for those of every project on this laptop.
        pub project: Option<PathBuf>,
    }

    pub struct Backup {
        pub file: PathBuf,
        /// Where its project was.
        pub project: PathBuf,
        /// Local time, as in `2027-01-31 14:05`.
        pub time: String,
        pub bytes: u64,
    }

    /// Backs up the open project now, as the window does by itself every quarter of an hour. A job.
    pub struct BackUp;

    /// Rebuilds a project from a backup and all that is still readable in its file, and opens it. A job.
    pub struct Restore {
        pub project: PathBuf,
        /// `None` for its newest sound backup or, if it has none, the file alone.
        pub backup: Option<PathBuf>,
    }

    pub struct Restored {
        pub project: Project,
        pub rows: u32,
        /// Revisions that the backup lacked and were saved from the old file.
        pub salvaged: u32,
        /// The old file was gone or not all readable, so work newer than the backup may be missing.
        pub met_damage: bool,
        /// All this in words, with which backup was used and where the old file is.
        pub notes: Vec<Message>,
    }

    /// Fails if the open project's file is damaged, and otherwise counts its revisions. A job.
    pub struct CheckIntegrity;
}
