//! Everything that the window and the command line can ask of the app, and everything that it answers.
//!
//! A request is a struct that names its reply through [`Call`]. A failure is a [`Message`]. A request documented as
//! *a job* may take long: it sends [`Event::Job`] until it replies, and [`CancelJob`] makes it fail with the message
//! `cancelled`.

mod corpus;
mod drafting;
mod editing;
mod endpoints;
mod evaluation;
mod files;
mod home;
mod listing;
mod models;
mod oversight;
mod project;
mod reference;
mod rounds;
mod safety;
pub mod shell;
mod studies;
mod team;
mod training;

pub use corpus::*;
pub use drafting::*;
pub use editing::*;
pub use endpoints::*;
pub use evaluation::*;
pub use files::*;
pub use halma_text::Message;
pub use halma_text::corpus::*;
pub use home::*;
pub use listing::*;
pub use models::*;
pub use oversight::*;
pub use project::*;
pub use reference::*;
pub use rounds::*;
pub use safety::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use studies::*;
pub use team::*;
pub use training::*;

pub trait Call: Into<Request> {
    type Reply: Serialize + DeserializeOwned;
    const NAME: &str;
}

/// The app's side of a [`Call`].
pub trait Handle<C: Call> {
    fn handle(&self, request: C) -> Result<C::Reply, Message>;
}

/// Makes each item plain data that can cross the IPC.
macro_rules! data {
    ($($item:item)+) => {
        $(#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)] $item)+
    };
}
pub(crate) use data;

/// Turns a typed reply into what the transport carries.
pub trait Encode {
    type Output;
    fn encode(&self, reply: impl Serialize) -> Self::Output;
}

macro_rules! calls {
    ($($request:ident -> $reply:ty,)+) => {
        #[derive(Clone, Debug, Serialize, Deserialize)]
        pub enum Request {
            $($request(Box<$request>),)+
        }

        $(
            impl Call for $request {
                type Reply = $reply;
                const NAME: &str = stringify!($request);
            }

            impl From<$request> for Request {
                fn from(request: $request) -> Self {
                    Self::$request(Box::new(request))
                }
            }
        )+

        impl Request {
            pub fn name(&self) -> &'static str {
                match self {
                    $(Self::$request(_) => $request::NAME,)+
                }
            }

            /// Compiles only for an app that handles every request.
            pub fn dispatch<A, E: Encode>(self, app: &A, encoder: &E) -> Result<E::Output, Message>
            where
                A: $(Handle<$request> +)+,
            {
                match self {
                    $(Self::$request(request) => app.handle(*request).map(|reply| encoder.encode(reply)),)+
                }
            }
        }
    };
}

calls! {
    GetHome -> Home,
    SavePreferences -> (),
    GetInterfaceText -> String,
    AddInterfaceLanguage -> InterfaceLanguage,
    ExportInterfaceText -> (),
    CancelJob -> (),

    NewProject -> Project,
    OpenProject -> Project,
    OpenSample -> Project,
    GetProject -> Project,
    CloseProject -> (),
    SignIn -> Project,
    SaveGuidelines -> (),
    SaveTuning -> (),
    SaveProfile -> (),
    GetProgress -> Progress,
    GetEffort -> Vec<EffortDay>,

    SetFilter -> Listing,
    GetRows -> Page,
    Locate -> Option<u32>,
    NextOpenRow -> Option<Placed>,
    FindRows -> Vec<Row>,
    CheckRows -> Vec<RowFindings>,

    Visit -> Row,
    GetDetails -> Details,
    GetHistory -> Vec<HistoryEntry>,
    Save -> Row,
    SaveOther -> Row,
    Resolve -> Row,
    Review -> u32,
    FixSource -> Row,
    Split -> Row,
    Join -> Row,
    ClearReshaped -> (),
    Skip -> Row,
    AddComment -> (),
    Dismiss -> (),
    PreviewReplace -> ReplacePreview,
    Replace -> u32,
    Undo -> Option<Undone>,
    Redo -> Option<Undone>,

    GetCheckSetup -> halma_text::checks::Setup,
    GetMatches -> Vec<Match>,
    Search -> Vec<Match>,
    SaveTerm -> (),
    RemoveTerm -> (),
    ProposeTerms -> Vec<ProposedTerm>,
    GetRenderings -> Vec<String>,
    SaveSpelling -> (),
    RemoveSpelling -> (),

    Import -> Vec<ImportReport>,
    PreviewImport -> Vec<FilePreview>,
    GetTexts -> Texts,
    UndoImport -> ImportUndone,
    PreviewConversion -> Conversions,
    Convert -> u32,
    Export -> ExportReport,

    PlanBatches -> Vec<Share>,
    SendBatches -> Vec<SentBatch>,
    ReturnWork -> Returned,
    Merge -> Vec<MergedFile>,
    CreateFrom -> Project,
    BackOut -> u32,
    GetTeam -> Team,
    JoinPeople -> (),
    GetReviewQueue -> ReviewQueue,
    GetWork -> Vec<WorkLine>,
    SaveWorkReport -> (),

    GetBackups -> Vec<Backup>,
    BackUp -> Backup,
    Restore -> Restored,
    CheckIntegrity -> u32,

    GetModels -> Models,
    InspectCheckpoint -> Vec<String>,
    AddModel -> Model,
    SetModelTag -> Model,
    RemoveModel -> (),
    AdoptModel -> Project,
    DraftAll -> DraftReport,
    Complete -> Option<String>,
    ExplainDraft -> Vec<DraftWord>,
    FillLanguage -> Vec<Filled>,
    Replay -> Replayed,
    ReplayProject -> Vec<ReplayPoint>,
    Translate -> Vec<Draft>,
    SaveEndpoint -> Model,
    PreviewPrompt -> Vec<(String, String)>,
    SetModelPrefix -> Model,
    SaveModel -> (),

    GetCorpus -> Vec<halma_text::table::Table>,
    GetCleaning -> halma_text::cleaning::Cleaning,
    SaveCleaning -> (),
    PreviewCleaning -> Cleaned,
    PutBack -> (),
    SkipUnclean -> u32,
    ProposeSpellings -> Vec<ProposedSpelling>,
    RankRows -> Vec<RankedRow>,
    SaveDocument -> (),
    SampleColumn -> ColumnSample,
    AcceptColumn -> (),

    ExportRound -> RoundReport,
    GetRounds -> Rounds,
    Train -> TrainReport,
    TrainNewRound -> TrainReport,

    Score -> Vec<MetricScores>,
    RunTest -> (),
    ExportTestSources -> u32,
    ImportOutputs -> (),
    GetComparison -> Comparison,
    GetDifferences -> Vec<Difference>,
    SaveResults -> std::path::PathBuf,

    NewStudy -> Vec<SentTasks>,
    SendJudging -> SentTasks,
    GetStudies -> Vec<Study>,
    GetTasks -> Vec<Task>,
    SaveAnswer -> Answer,
}

data! {
    pub enum Event {
        /// A job began or advanced. `total` is 0 while it is unknown.
        Job { id: u32, title: Message, done: u64, total: u64 },
        JobEnded { id: u32 },
        /// These rows have new drafts. Text that someone is typing must not be replaced by them.
        Drafted(Vec<Row>),
        /// Many rows changed, came or went: fetch the visible ones and the progress again.
        RowsChanged,
        /// The glossary, lexicon, tuning, profiles or vocabulary changed: fetch the check setup again.
        SetupChanged,
        /// Something went wrong, and the work goes on without it.
        Notice(Message),
        /// News that is no problem.
        Note(Message),
        /// How far the training that is this job has come.
        Training { job: u32, checks: Vec<TrainingCheck>, seconds_left: Option<u64> },
    }

    pub struct CancelJob {
        pub id: u32,
    }
}
