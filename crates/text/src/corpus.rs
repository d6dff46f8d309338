//! The plain data that every layer, from the store to the window, uses to speak of rows.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::Message;

/// Names a segment, revision, document, person or action, the same on every laptop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Id(pub i64);

/// The leading letter keeps spreadsheets from reading an id as a number.
impl fmt::Display for Id {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "h{:016x}", self.0)
    }
}

impl FromStr for Id {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        let digits = text.strip_prefix(['h', 'H']).filter(|digits| digits.len() == 16);
        let number = digits.and_then(|digits| u64::from_str_radix(digits, 16).ok());
        number.map(|number| Self(number as i64)).ok_or_else(|| Message::new("not-an-id").with("text", text))
    }
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        id.to_string()
    }
}

impl TryFrom<String> for Id {
    type Error = Message;

    fn try_from(text: String) -> Result<Self, Message> {
        text.parse()
    }
}

macro_rules! named_enum {
    ($(#[$about:meta])* $enum:ident { $($(#[$note:meta])* $variant:ident = $name:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $enum {
            $($(#[$note])* #[serde(rename = $name)] $variant,)+
        }

        impl $enum {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// As files and the command line spell it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)+
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|value| value.name() == name)
            }
        }
    };
}

pub(crate) use named_enum;

named_enum! {
    /// In order of precedence: of two revisions with equal text, the later status here stands.
    Status {
        New = "new",
        Drafted = "drafted",
        Editing = "editing",
        Confirmed = "confirmed",
        Reviewed = "reviewed",
        Rejected = "rejected",
        Conflict = "conflict",
    }
}

impl Status {
    /// Whether a person stands behind the text, so that it may be learned from.
    pub fn is_done(self) -> bool {
        matches!(self, Self::Confirmed | Self::Reviewed)
    }
}

named_enum! {
    /// What made a revision.
    Kind {
        Import = "import",
        Draft = "draft",
        Edit = "edit",
        Confirm = "confirm",
        Review = "review",
        Resolve = "resolve",
    }
}

named_enum! {
    /// What happened to a row behind its translator's back. Her work is kept in each case.
    Flag {
        /// The source was corrected after it was translated. Confirming clears this.
        SourceChanged = "source-changed",
        /// The row was split or joined elsewhere while someone worked on it.
        Reshaped = "reshaped",
        /// Two people split or joined it differently, so its text stands in two sets of rows.
        ReshapedTwice = "reshaped-twice",
        /// The import, split or join that made the row was undone.
        Withdrawn = "withdrawn",
    }
}

impl Flag {
    /// Whether other rows stand in this one's place, so that it shows only until someone has looked at it.
    pub fn is_replaced(self) -> bool {
        matches!(self, Self::Reshaped | Self::ReshapedTwice)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub uid: Id,
    /// From 1, in the project that imported it.
    pub number: u32,
    /// Empty, or what tells apart rows that share a number: `.1` and `.2` after a split, `b` for a second translation.
    pub part: String,
    /// The id that the imported file gave it; not always unique.
    pub id: Option<String>,
    pub document: Id,
    pub domain: Option<String>,
    pub source: String,
    /// A person's text. `None` until someone has written or confirmed one, and during a conflict.
    pub target: Option<String>,
    /// The draft on offer or, once there is a target, the draft that it began from.
    pub draft: Option<Draft>,
    /// Confirmed texts in the project's other languages, by code.
    pub others: BTreeMap<String, String>,
    pub status: Status,
    pub flag: Option<Flag>,
    /// Why a translator passed over this source.
    pub skipped: Option<String>,
    /// To be translated with no draft and no matches, as an unbiased reference.
    pub blind: bool,
    /// The target's newest revisions: what an edit of this text descends from.
    pub heads: Vec<Id>,
}

impl Row {
    pub fn label(&self) -> String {
        format!("{}{}", self.number, self.part)
    }

    /// Whether a translator still has something to do here.
    pub fn is_open(&self) -> bool {
        !self.status.is_done() && self.skipped.is_none()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    pub origin: Origin,
    /// Why it needs a closer look than usual: the decoder looped, was cut short or met unknown letters.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<Message>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Origin {
    /// A confirmed row has the same source.
    Repeat,
    /// A confirmed row has a source this similar, from 0 to 100.
    Fuzzy(u8),
    /// Word by word, from confirmed pairs and the glossary.
    Words,
    Model {
        name: String,
        digest: String,
    },
    /// By a model and the memory in turn, by way of `text` in a third language.
    Pivot {
        name: String,
        digest: String,
        language: String,
        text: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Effort {
    /// Time spent on the row, without long pauses.
    pub active_ms: u32,
    pub keystrokes: u32,
}

impl std::ops::Add for Effort {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            active_ms: self.active_ms.saturating_add(other.active_ms),
            keystrokes: self.keystrokes.saturating_add(other.keystrokes),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Person {
    pub id: Id,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Document {
    pub uid: Id,
    pub name: String,
    /// Where the text comes from, in the importer's words.
    pub origin: String,
    pub licence: String,
    pub credit: String,
}

/// Which rows to list. Every part that is set must hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    /// Any of these; empty for all.
    pub statuses: Vec<Status>,
    pub document: Option<Id>,
    pub domain: Option<String>,
    /// Someone who wrote in the row.
    pub author: Option<Id>,
    /// Someone who was given the row in a batch, and has it still.
    pub holder: Option<Id>,
    /// In the source or the target, ignoring case, joiners and Unicode form.
    pub text: String,
    pub whole_words: bool,
    /// A check's name or family, or the empty string for any warning or error.
    pub finding: Option<String>,
    pub flagged: bool,
    pub skipped: bool,
    /// Rows where a reviewer changed the translator's text.
    pub corrected: bool,
    pub commented: bool,
}

/// How many rows have each status.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    /// Without the skipped rows.
    pub by_status: BTreeMap<Status, u32>,
    pub skipped: u32,
}

impl Counts {
    pub fn of(&self, status: Status) -> u32 {
        self.by_status.get(&status).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u32 {
        self.by_status.values().sum::<u32>() + self.skipped
    }

    pub fn done(&self) -> u32 {
        self.of(Status::Confirmed) + self.of(Status::Reviewed)
    }

    pub fn left(&self) -> u32 {
        self.total() - self.done() - self.skipped
    }
}
