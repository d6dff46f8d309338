//! The coordinator's view of the work: what to review, and what each person has done.

use std::path::PathBuf;

use halma_text::checks::Finding;

use crate::{Filter, Message, Row};

crate::data! {
    /// People's confirmed rows that nobody has reviewed, riskiest first. A job.
    #[derive(Default)]
    pub struct GetReviewQueue {
        pub filter: Filter,
        /// Instead draw this many at random, in proportion from each translator's work in each domain.
        pub sample: Option<u32>,
        pub limit: u32,
    }

    pub struct ReviewQueue {
        /// Before `sample` and `limit`.
        pub waiting: u32,
        pub rows: Vec<QueuedRow>,
    }

    pub struct QueuedRow {
        pub row: Row,
        pub translator: String,
        pub findings: Vec<Finding>,
        /// What else makes it risky.
        pub doubts: Vec<Message>,
    }

    #[derive(Copy, Eq, PartialOrd, Ord)]
    #[serde(rename_all = "lowercase")]
    pub enum Grouping {
        Person,
        Day,
        Domain,
        Round,
    }

    /// Everyone's work, with a line for each person, day, domain and round together. A job.
    #[derive(Default)]
    pub struct GetWork {
        /// The first and last day, as in `2027-01-31`.
        pub since: Option<String>,
        pub until: Option<String>,
    }

    #[derive(Default)]
    pub struct WorkLine {
        pub person: String,
        pub day: String,
        pub domain: String,
        /// The round that the work went into, or will.
        pub round: u32,
        pub work: Work,
    }

    #[derive(Copy, Default)]
    pub struct Work {
        /// Each row counts once for a person, on the day when she first confirmed it.
        pub sentences: u32,
        pub words: u32,
        pub active_ms: u64,
        /// For HTER, over the rows that had a draft.
        pub edits: u32,
        pub edited_words: u32,
        /// What reviewers made of those rows.
        pub accepted: u32,
        pub corrected: u32,
        pub sent_back: u32,
        /// Other people's rows that she reviewed.
        pub reviews: u32,
    }

    /// Writes [`GetWork`] as a workbook with a sheet and a chart for each grouping. A job.
    pub struct SaveWorkReport {
        pub period: GetWork,
        pub path: PathBuf,
        /// The language of the headings.
        pub locale: String,
    }
}

impl Grouping {
    pub const ALL: [Self; 4] = [Self::Person, Self::Day, Self::Domain, Self::Round];

    pub fn name(self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Day => "day",
            Self::Domain => "domain",
            Self::Round => "round",
        }
    }
}

impl WorkLine {
    /// Adds up the lines that agree in these groupings, and gives each sum its labels.
    pub fn totals(lines: &[Self], by: &[Grouping]) -> Vec<(Vec<String>, Work)> {
        let mut totals = std::collections::BTreeMap::<Vec<(u32, String)>, Work>::new();
        for line in lines {
            let label = |grouping: &Grouping| match grouping {
                Grouping::Person => (0, line.person.clone()),
                Grouping::Day => (0, line.day.clone()),
                Grouping::Domain => (0, line.domain.clone()),
                Grouping::Round => (line.round, line.round.to_string()),
            };
            *totals.entry(by.iter().map(label).collect()).or_default() += line.work;
        }
        totals.into_iter().map(|(labels, work)| (labels.into_iter().map(|label| label.1).collect(), work)).collect()
    }
}

impl Work {
    /// The names of [`Self::figures`]. Each one's heading is the message `work-<name>`.
    pub const FIGURES: [&str; 8] =
        ["sentences", "words", "hours", "hter", "accepted", "corrected", "sent_back", "reviews"];

    /// HTER is in percent, and `None` where no row had a draft.
    pub fn figures(&self) -> [Option<f64>; 8] {
        let rounded = |value: f64| (value * 100.0).round() / 100.0;
        let hter =
            (self.edited_words > 0).then(|| rounded(100.0 * f64::from(self.edits) / f64::from(self.edited_words)));
        let [sentences, words, accepted, corrected, sent_back, reviews] =
            [self.sentences, self.words, self.accepted, self.corrected, self.sent_back, self.reviews]
                .map(|count| Some(count.into()));
        [
            sentences,
            words,
            Some(rounded(self.active_ms as f64 / 3_600_000.0)),
            hter,
            accepted,
            corrected,
            sent_back,
            reviews,
        ]
    }
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.sentences += more.sentences;
        self.words += more.words;
        self.active_ms += more.active_ms;
        self.edits += more.edits;
        self.edited_words += more.edited_words;
        self.accepted += more.accepted;
        self.corrected += more.corrected;
        self.sent_back += more.sent_back;
        self.reviews += more.reviews;
    }
}
