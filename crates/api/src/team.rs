//! Batches out, returns in, and who holds what.

use std::path::PathBuf;

use crate::{Filter, Id, Message, Person, SignIn};

crate::data! {
    /// Which rows go to whom. They are shared out in order, evenly by words.
    #[derive(Default)]
    pub struct Handout {
        pub to: Vec<SignIn>,
        /// Exactly these rows, as `FindRows` names them, whoever holds them.
        pub rows: Option<String>,
        /// Narrows `rows`. Without those, it picks among the unfinished rows that nobody holds, or that its `holder` does.
        pub filter: Filter,
        /// The most rows in all. With 0, a batch only brings news of her earlier rows.
        pub count: Option<u32>,
        /// How many of the rows everyone translates, each for herself.
        pub overlap: u32,
        /// Leave the rows with whoever has them, and ask for a second, independent translation.
        pub independent: bool,
        /// No drafts and no matches, for unbiased references.
        pub blind: bool,
        /// Pick the rows that would teach most, and not the first ones.
        pub most_useful: bool,
    }

    pub enum Destination {
        File(PathBuf),
        /// Halma names the file.
        Folder(PathBuf),
    }

    /// What [`SendBatches`] would give each person.
    pub struct PlanBatches(pub Handout);

    pub struct Share {
        pub to: Person,
        pub rows: u32,
        pub words: u32,
        /// Among the rows, those that someone else holds and has not finished.
        pub reassigned: u32,
    }

    /// Writes one batch for each person. A job.
    pub struct SendBatches {
        pub handout: Handout,
        pub out: Destination,
    }

    pub struct SentBatch {
        pub share: Share,
        pub path: PathBuf,
        pub bytes: u64,
    }

    /// Writes all that no batch has acknowledged, so that the newest return alone is enough.
    pub struct ReturnWork(pub Destination);

    pub struct Returned {
        pub path: PathBuf,
        pub rows: u32,
        pub bytes: u64,
    }

    /// Merges returns, batches or whole projects: all of the files or none. A job.
    pub struct Merge {
        pub paths: Vec<PathBuf>,
        /// Only report what would come of it.
        pub preview: bool,
    }

    /// Makes a project at `path` from a batch or a whole project, and opens it. A job.
    pub struct CreateFrom {
        pub path: PathBuf,
        pub file: PathBuf,
    }

    #[derive(Default)]
    pub struct MergedFile {
        pub file: String,
        /// The names of those whose work it brought.
        pub authors: Vec<String>,
        pub is_repeat: bool,
        /// Rows that were not here before.
        pub rows: u32,
        /// Rows with new work, and rows with new reviews.
        pub edited: u32,
        pub reviewed: u32,
        pub terms: u32,
        pub comments: u32,
        /// From a rater's file.
        pub answers: u32,
        /// Rows newly in conflict, and rows newly flagged.
        pub conflicts: u32,
        pub flagged: u32,
    }

    /// What opening a file for sending led to. The window never edits such a file itself.
    pub enum Arrived {
        /// It was merged into this laptop's copy of its project.
        Batch(MergedFile),
        /// It waits for a [`Merge`].
        Return(PathBuf),
    }

    /// Sets aside what a merge brought, or takes it up again. Replies with the number of rows that changed.
    pub struct BackOut {
        pub merge: u32,
        pub backed_out: bool,
    }

    pub struct GetTeam;

    pub struct Team {
        pub members: Vec<Member>,
        /// Unfinished rows that nobody holds.
        pub unheld: u32,
        /// Newest first.
        pub merges: Vec<MergeEntry>,
    }

    pub struct Member {
        pub person: Person,
        /// Her other names.
        pub aliases: Vec<Person>,
        /// Oldest first; only those that still hold rows.
        pub batches: Vec<HeldBatch>,
        /// When work of hers was last merged; empty if never.
        pub last_heard: String,
    }

    pub struct HeldBatch {
        pub number: u32,
        /// Local time, as in `2027-01-31 14:05`.
        pub sent: String,
        pub days_ago: u32,
        pub blind: bool,
        pub rows: u32,
        /// Finished or skipped.
        pub back: u32,
        pub sent_back: u32,
    }

    pub struct MergeEntry {
        pub number: u32,
        pub time: String,
        pub files: Vec<MergedFile>,
        pub backed_out: bool,
    }

    /// Says that `alias` is another name of `person`; with `None`, that she is a person of her own after all.
    pub struct JoinPeople {
        pub alias: Id,
        pub person: Option<Id>,
    }
}

impl MergedFile {
    /// What it brought, in words.
    pub fn summary(&self) -> Vec<Message> {
        let counts = [
            ("merged-rows", self.rows),
            ("merged-edited", self.edited),
            ("merged-reviewed", self.reviewed),
            ("merged-terms", self.terms),
            ("merged-comments", self.comments),
            ("merged-answers", self.answers),
            ("merged-conflicts", self.conflicts),
            ("merged-flagged", self.flagged),
        ];
        let parts: Vec<_> = counts
            .iter()
            .filter(|(_, count)| *count > 0)
            .map(|&(id, count)| Message::new(id).with("count", count))
            .collect();
        if parts.is_empty() {
            vec![Message::new(if self.is_repeat { "merged-nothing" } else { "merged-settings" })]
        } else {
            parts
        }
    }
}
