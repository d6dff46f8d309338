//! The commands, one subject a module. Each turns its arguments into requests and prints the replies.

mod checking;
mod corpus;
mod drafting;
mod editing;
mod endpoints;
mod evaluation;
mod exporting;
mod importing;
mod models;
mod oversight;
mod project;
mod reading;
mod rounds;
mod safety;
mod studies;
mod team;
mod train;
mod translate;
mod words;

use anyhow::Result;
use clap::Subcommand;

use crate::context::Context;

/// Declares commands from their argument types, each of which has `run(self, &Context)`.
macro_rules! commands {
    ($enum:ident { $($(#[$setting:meta])* $name:ident($arguments:ty),)+ }) => {
        #[derive(Subcommand)]
        pub enum $enum {
            $($(#[$setting])* $name($arguments),)+
        }

        impl $enum {
            pub fn run(self, context: &Context) -> Result<()> {
                match self {
                    $(Self::$name(arguments) => arguments.run(context),)+
                }
            }
        }
    };
}

commands!(Command {
    New(project::New),
    Import(importing::Import),
    Imports(importing::Imports),
    Convert(importing::Convert),
    Draft(models::Draft),
    Complete(drafting::Complete),
    Explain(drafting::Explain),
    Fill(drafting::Fill),
    Replay(drafting::Replay),
    Growth(drafting::Growth),
    List(reading::List),
    Show(reading::Show),
    Status(project::Status),
    Edit(editing::Edit),
    Review(editing::Review),
    Resolve(editing::Resolve),
    Comment(editing::Comment),
    Skip(editing::Skip),
    Source(editing::Source),
    Split(editing::Split),
    Join(editing::Join),
    Replace(editing::Replace),
    History(reading::History),
    Restore(editing::Restore),
    Undo(editing::Undo),
    Redo(editing::Redo),
    Check(checking::Check),
    Dismiss(checking::Dismiss),
    Tune(checking::Tune),
    Search(reading::Search),
    Match(reading::Match),
    #[command(subcommand)]
    Term(words::Term),
    #[command(subcommand)]
    Spelling(words::Spelling),
    Type(words::Type),
    Guidelines(project::Guidelines),
    Language(project::Language),
    Effort(project::Effort),
    #[command(subcommand)]
    Batch(team::Batch),
    Merge(team::Merge),
    Team(team::Team),
    Queue(oversight::Queue),
    Report(oversight::Report),
    #[command(subcommand)]
    Backup(safety::Backup),
    Verify(safety::Verify),
    Export(exporting::Export),
    #[command(subcommand)]
    Round(rounds::Round),
    #[command(subcommand)]
    Model(models::Model),
    Translate(translate::Translate),
    Prompt(endpoints::Prompt),
    Train(train::Train),
    Corpus(corpus::Corpus),
    Clean(corpus::Clean),
    Next(corpus::Next),
    Document(corpus::Document),
    Column(corpus::Column),
    Score(evaluation::Score),
    Compare(evaluation::Compare),
    #[command(subcommand)]
    Study(studies::Study),
    Results(evaluation::Results),
    Completions(Completions),
});

/// Print a script that makes a shell complete halma's commands
#[derive(clap::Args)]
#[command(after_help = "Example:\n  source <(halma completions bash)")]
pub struct Completions {
    shell: clap_complete::Shell,
}

impl Completions {
    fn run(self, context: &Context) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut <crate::Cli as clap::CommandFactory>::command(), "halma", &mut script);
        context.out.line(String::from_utf8(script)?.trim_end())
    }
}
