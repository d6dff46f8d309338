//! People's judgements of translations. Each rater gets a file of her own, and returns it like any batch.

use std::path::PathBuf;

use halma_text::mqm::MarkedError;
use halma_text::table::Table;

use crate::{Id, TestSet};

crate::data! {
    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Method {
        Mqm,
        Pairs,
    }

    /// Draws sentences from a test set, and writes a file for each rater.
    pub struct NewStudy {
        pub name: String,
        pub method: Method,
        pub set: TestSet,
        /// Empty for all that have outputs.
        pub systems: Vec<String>,
        pub sentences: u32,
        pub raters: Vec<String>,
        pub folder: PathBuf,
    }

    /// Writes a file in which someone compares the back-translations that have come in with their sources.
    pub struct SendJudging {
        pub study: String,
        pub judge: String,
        pub folder: PathBuf,
    }

    pub struct SentTasks {
        pub rater: String,
        pub tasks: u32,
        pub path: PathBuf,
    }

    pub struct GetStudies;

    pub struct Study {
        pub name: String,
        pub method: Method,
        /// The raters' progress first.
        pub tables: Vec<Table>,
    }

    /// Of a rater's file, in the order to do them.
    pub struct GetTasks;

    pub struct Task {
        pub id: Id,
        pub question: Question,
        pub answer: Option<Answer>,
    }

    #[serde(rename_all = "kebab-case")]
    pub enum Question {
        /// Takes [`Answer::Marks`].
        Mqm { source: String, text: String },
        /// Takes [`Answer::Text`].
        BackTranslate { text: String },
        /// Which reads better? Takes [`Answer::Choice`], as the next does.
        Fluency { texts: [String; 2] },
        /// Which is closer in meaning?
        Accuracy { source: String, texts: [String; 2] },
    }

    #[serde(rename_all = "kebab-case")]
    pub enum Answer {
        /// Finished once it has a score, from 1 to 5.
        Marks { errors: Vec<MarkedError>, score: Option<u8> },
        Text(String),
        Choice(Preferred),
    }

    #[derive(Copy, Eq)]
    #[serde(rename_all = "lowercase")]
    pub enum Preferred {
        First,
        Second,
        Neither,
    }

    /// Replies with the answer as it counts.
    pub struct SaveAnswer {
        pub task: Id,
        pub answer: Answer,
    }
}

impl Task {
    pub fn is_finished(&self) -> bool {
        self.answer.as_ref().is_some_and(Answer::is_finished)
    }
}

impl Answer {
    pub fn is_finished(&self) -> bool {
        match self {
            Self::Marks { score, .. } => score.is_some(),
            Self::Text(text) => !text.trim().is_empty(),
            Self::Choice(_) => true,
        }
    }
}
