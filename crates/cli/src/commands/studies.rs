//! Human studies: the coordinator's side, and the rater's.

use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgGroup, Args, Subcommand};
use halma_api::{
    GetStudies, GetTasks, Message, Method, NewStudy, Preferred, Question, SaveAnswer, SendJudging, SentTasks, Task,
};
use halma_text::Span;
use halma_text::checks::Side;
use halma_text::mqm::{Category, MarkedError};

use super::evaluation::InTestSet;
use crate::context::{Context, InProject};

/// Human studies. A rater returns her file with `batch return`, and `merge` takes it in
#[derive(Subcommand)]
pub enum Study {
    /// Draw sentences from a test set, and write a file for each rater
    New {
        #[command(flatten)]
        project: InProject,
        name: String,
        /// The folder for the raters' files
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// MQM with direct assessment, or blind pairs
        #[arg(long, value_parser = either(&[("mqm", Method::Mqm), ("pairs", Method::Pairs)]))]
        method: Method,
        #[arg(long = "rater", value_name = "NAME", required = true)]
        raters: Vec<String>,
        /// [default: all that `compare` has outputs of]
        #[arg(long = "system", value_name = "NAME")]
        systems: Vec<String>,
        #[arg(long, value_name = "N", default_value_t = 100)]
        sentences: u32,
        #[command(flatten)]
        set: InTestSet,
    },
    /// Write a file in which a third person compares the back-translations that have come in
    Judge {
        #[command(flatten)]
        project: InProject,
        study: String,
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        #[arg(long = "to", value_name = "NAME")]
        judge: String,
    },
    /// Print each study's progress and results
    Results(InProject),
    /// List the tasks in a rater's file: number, whether it is done, kind, texts
    Tasks(InProject),
    Answer(Answer),
}

fn either<T: Copy + Send + Sync>(options: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    let names = PossibleValuesParser::new(options.iter().map(|its| its.0));
    names.try_map(|name| options.iter().find(|its| its.0 == name).map(|its| its.1).ok_or("not one of them"))
}

/// Answer a task in a rater's file
#[derive(Args)]
#[command(group = ArgGroup::new("answer").required(true), after_help = "Example:
  halma study answer asha.halma 3 --score 4 --error mistranslation:3:पानी --error omission:2:source:आज")]
pub struct Answer {
    #[command(flatten)]
    project: InProject,
    /// Its number in `study tasks`
    task: usize,
    /// The direct assessment, from 1 to 5
    #[arg(long, group = "answer")]
    score: Option<u8>,
    /// An error at the first place where these words stand. Severity is from 1 to 5
    #[arg(long = "error", value_name = "CATEGORY:SEVERITY:[source:]WORDS", requires = "score")]
    errors: Vec<String>,
    /// A back-translation
    #[arg(long, group = "answer")]
    text: Option<String>,
    /// The better of the two
    #[arg(long, group = "answer")]
    #[arg(value_parser = either(&[("first", Preferred::First), ("second", Preferred::Second), ("neither", Preferred::Neither)]))]
    prefer: Option<Preferred>,
}

fn marked(spelled: &str, question: &Question) -> Option<MarkedError> {
    let (Question::Mqm { source, text }, mut parts) = (question, spelled.splitn(3, ':')) else { return None };
    let (category, severity) = (Category::named(parts.next()?)?, parts.next().unwrap_or("0").parse().ok()?);
    let words = parts.next().unwrap_or_default();
    let in_source = words.strip_prefix("source:").or((category == Category::SourceError).then_some(words));
    let (side, within, words) = in_source.map_or((Side::Target, text, words), |words| (Side::Source, source, words));
    let start = within.find(words)?;
    let span = if words.is_empty() { Span::new(0, within.len()) } else { Span::new(start, start + words.len()) };
    Some(MarkedError { side, span, category, severity })
}

impl Answer {
    fn run(self, context: &Context) -> Result<()> {
        context.open(&self.project)?;
        let task = context.run(GetTasks)?.into_iter().nth(self.task.wrapping_sub(1));
        let Task { id, question, .. } = task.ok_or_else(|| Message::new("no-such-task").with("task", self.task))?;
        let error =
            |text: &String| marked(text, &question).ok_or_else(|| Message::new("mark-unreadable").with("text", text));
        let answer = match (self.text, self.prefer) {
            (Some(text), _) => halma_api::Answer::Text(text),
            (_, Some(choice)) => halma_api::Answer::Choice(choice),
            _ => halma_api::Answer::Marks {
                errors: self.errors.iter().map(error).collect::<Result<_, _>>()?,
                score: self.score,
            },
        };
        context.run(SaveAnswer { task: id, answer })?;
        Ok(())
    }
}

impl Study {
    pub fn run(self, context: &Context) -> Result<()> {
        let print = |its: &SentTasks| {
            context.out.result(its, &[&its.rater, &its.tasks.to_string(), &its.path.to_string_lossy()])
        };
        match self {
            Self::New { project, name, folder, method, raters, systems, sentences, set } => {
                context.open_to_read(&project)?;
                let request = NewStudy { name, method, set: set.into(), systems, sentences, raters, folder };
                context.run(request)?.iter().try_for_each(print)
            }
            Self::Judge { project, study, folder, judge } => {
                context.open_to_read(&project)?;
                print(&context.run(SendJudging { study, judge, folder })?)
            }
            Self::Results(project) => {
                context.open_to_read(&project)?;
                context.run(GetStudies)?.iter().try_for_each(|study| {
                    context
                        .out
                        .result(&serde_json::json!({ "study": study.name, "method": study.method }), &[&study.name])?;
                    context.out.tables(&study.tables)
                })
            }
            Self::Tasks(project) => {
                context.open_to_read(&project)?;
                (1_u32..).zip(context.run(GetTasks)?).try_for_each(|(number, task)| {
                    let texts: &[&str] = match &task.question {
                        Question::Mqm { source, text } => &["mqm", source, text],
                        Question::BackTranslate { text } => &["back-translate", text],
                        Question::Fluency { texts: [first, second] } => &["fluency", first, second],
                        Question::Accuracy { source, texts: [first, second] } => &["accuracy", source, first, second],
                    };
                    let value = serde_json::json!({ "task": number, "kind": texts[0], "texts": texts[1..], "answer": task.answer });
                    let state = if task.is_finished() { "done" } else { "open" };
                    context.out.result(&value, &[&[&number.to_string(), state], texts].concat())
                })
            }
            Self::Answer(answer) => answer.run(context),
        }
    }
}
