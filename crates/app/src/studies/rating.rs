//! Answering in a rater's file, and taking the answers out of one.

use std::collections::BTreeMap;

use halma_api::{Answer, GetTasks, Handle, Id, MergedFile, Message, Question, SaveAnswer, Task};
use halma_store::{Change, Store, Topic};
use halma_text::checks::Side;
use halma_text::mqm::{self, MarkedError, VERY_HIGH};
use serde::{Deserialize, Serialize};

use super::{Assignment, Returned, Versioned};
use crate::editing::within_limit;
use crate::{Result, Workbench};

/// A project that has these is a rater's.
#[derive(Serialize, Deserialize)]
pub struct Questions(pub Vec<(Id, Question)>);

impl Topic for Questions {
    const NAME: &str = "questions";
}

pub fn is_study(store: &Store) -> halma_store::Result<bool> {
    Ok(store.record::<Questions>(None, "")?.is_some())
}

fn questions(store: &Store) -> halma_store::Result<Vec<(Id, Question)>> {
    Ok(store.record::<Questions>(None, "")?.ok_or_else(|| Message::new("not-a-study"))?.0)
}

fn answers(store: &Store) -> halma_store::Result<BTreeMap<Id, Versioned>> {
    Ok(store.records(None)?.into_iter().filter_map(|its| Some((its.key.parse().ok()?, its.value))).collect())
}

/// The answer as it counts, if it is one to this question.
fn checked(question: &Question, answer: Answer) -> Result<Answer> {
    match (question, answer) {
        (Question::Mqm { source, text }, Answer::Marks { errors, score }) => {
            let fitted = |error: MarkedError| {
                let within = if error.side == Side::Source { source } else { text };
                let severity = if error.category.has_severity() { error.severity } else { 0 };
                let is_weighed = !error.category.has_severity() || (1..=VERY_HIGH).contains(&severity);
                if !error.category.fits(error.side) {
                    return Err(Message::new("mark-wrong-side").with("category", error.category.title()));
                }
                let error = MarkedError { span: error.span.snapped(within), severity, ..error };
                is_weighed.then_some(error).ok_or_else(|| Message::new("answer-out-of-scale"))
            };
            if score.is_some_and(|score| !(1..=5).contains(&score)) {
                return Err(Message::new("answer-out-of-scale"));
            }
            Ok(Answer::Marks { errors: mqm::counted(errors.into_iter().map(fitted).collect::<Result<_>>()?), score })
        }
        (Question::BackTranslate { .. }, Answer::Text(text)) => within_limit(&text).map(|()| Answer::Text(text)),
        (Question::Fluency { .. } | Question::Accuracy { .. }, choice @ Answer::Choice(_)) => Ok(choice),
        _ => Err(Message::new("answer-unfit")),
    }
}

impl Handle<GetTasks> for Workbench {
    fn handle(&self, _: GetTasks) -> Result<Vec<Task>> {
        let (questions, mut answers) = self.session()?.read(|store| Ok((questions(store)?, answers(store)?)))?;
        let task = |(id, question)| Task { id, question, answer: answers.remove(&id).map(|its| its.answer) };
        Ok(questions.into_iter().map(task).collect())
    }
}

impl Handle<SaveAnswer> for Workbench {
    fn handle(&self, SaveAnswer { task, answer }: SaveAnswer) -> Result<Answer> {
        self.session()?.change(|change| {
            let (key, question) = (task.to_string(), questions(change)?.into_iter().find(|(id, _)| *id == task));
            let answer = checked(&question.ok_or_else(|| Message::new("no-such-task").with("task", &key))?.1, answer)?;
            let earlier = change
                .record::<Versioned>(None, &key)?
                .into_iter()
                .flat_map(|last| last.earlier.into_iter().chain([last.save]));
            change.put(
                None,
                &key,
                Some(&Versioned { save: halma_store::random_id(), earlier: earlier.collect(), answer: answer.clone() }),
            )?;
            Ok(answer)
        })
    }
}

/// Whether a file with this project id is one that was sent to a rater from here.
pub fn is_raters_file(store: &Store, id: Id) -> halma_store::Result<bool> {
    Ok(store.record::<Assignment>(None, &id.to_string())?.is_some())
}

pub fn take_answers(change: &mut Change, file: String, hers: &Store) -> halma_store::Result<MergedFile> {
    let key = hers.identity.id.to_string();
    let assignment = change.record::<Assignment>(None, &key)?.ok_or_else(|| Message::new("not-a-study"))?;
    let (before, mut brought) = (change.record::<Returned>(None, &key)?.unwrap_or_default(), answers(hers)?);
    brought.retain(|task, new| {
        assignment.duties.iter().any(|duty| duty.task == *task)
            && before.0.get(task).is_none_or(|old| !old.follows(new))
    });
    let answers = brought.len() as u32;
    change.put(None, &key, Some(&before.combine(Returned(brought))))?;
    Ok(MergedFile {
        file,
        authors: vec![assignment.rater.name],
        is_repeat: answers == 0,
        answers,
        ..MergedFile::default()
    })
}
