//! The guideline checks over stored rows. The window runs the same checker on the row being typed.

use halma_api::{CheckRows, Dismiss, GetCheckSetup, Handle, Id, Message, Row, RowFindings};
use halma_store::{Store, Topic};
use halma_text::Vocabulary;
use halma_text::checks::{Checker, NAMES, Pair, Setup, Severity, belongs_to};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use crate::jobs::Job;
use crate::session::Session;
use crate::{Result, Workbench};

/// Keyed by the finding that someone waved away.
#[derive(Serialize, Deserialize)]
struct Dismissal {}

impl Topic for Dismissal {
    const NAME: &str = "dismissal";
}

pub fn dismissed(store: &Store, row: Id) -> halma_store::Result<Vec<String>> {
    Ok(store.records::<Dismissal>(Some(row))?.into_iter().map(|record| record.key).collect())
}

pub fn require_check(name_or_family: &str) -> Result<()> {
    let is_known = NAMES.iter().any(|check| belongs_to(check, name_or_family));
    if is_known { Ok(()) } else { Err(Message::new("no-such-check").with("name", name_or_family)) }
}

/// A person's text. A draft is rough by nature, so it is checked only on request or if its drafter doubted it.
fn text_to_check(row: &Row, drafts: bool) -> &str {
    let draft = row.draft.as_ref().filter(|draft| drafts || !draft.warnings.is_empty());
    row.target.as_ref().or(draft.map(|draft| &draft.text)).map_or("", String::as_str)
}

impl Session {
    pub fn check_setup(&self, vocabulary: Vocabulary) -> Result<Setup> {
        let languages = self.languages();
        self.read(|store| {
            Ok(Setup {
                source: languages[0].clone(),
                target: languages[1].clone(),
                terms: store.values()?,
                spellings: store.values()?,
                tuning: store.record(None, "")?.unwrap_or_default(),
                vocabulary,
            })
        })
    }

    /// Hands over every row with its findings, if any, less the dismissed ones.
    pub fn check(&self, uids: &[Id], drafts: bool, job: &Job, mut each: impl FnMut(RowFindings)) -> Result<()> {
        let vocabulary = self.spellings.current(self)?.vocabulary.clone();
        let checker = Checker::new(self.check_setup(vocabulary)?);
        self.each_page(uids, job, |rows| {
            let others = self.read(|store| {
                let of = |row: &Row| if row.target.is_some() { store.other_targets(row) } else { Ok(Vec::new()) };
                store.reading(|| rows.iter().map(of).collect::<halma_store::Result<Vec<_>>>())
            })?;
            let check = |(row, other_targets): (Row, &Vec<String>)| {
                let findings =
                    checker.check(Pair { source: &row.source, target: text_to_check(&row, drafts), other_targets });
                RowFindings { row, findings }
            };
            let mut checked: Vec<_> = rows.into_par_iter().zip(&others).map(check).collect();
            self.read(|store| {
                store.reading(|| {
                    for RowFindings { row, findings } in checked.iter_mut().filter(|row| !row.findings.is_empty()) {
                        let dismissed = dismissed(store, row.uid)?;
                        findings.retain(|finding| {
                            !dismissed.contains(&finding.key(&row.source, text_to_check(row, drafts)))
                        });
                    }
                    Ok(())
                })
            })?;
            checked.into_iter().for_each(&mut each);
            Ok(())
        })
    }

    /// `wanted` is a check's name or family, or empty for any warning or error.
    pub fn with_finding(&self, uids: &[Id], wanted: &str) -> Result<Vec<Id>> {
        if !wanted.is_empty() {
            require_check(wanted)?;
        }
        let mut found = Vec::new();
        self.check(uids, false, &self.shared.job(Message::new("job-checking")), |RowFindings { row, findings }| {
            let is_wanted = findings.iter().any(|finding| match wanted {
                "" => finding.severity >= Severity::Warning,
                wanted => belongs_to(&finding.check, wanted),
            });
            found.extend(is_wanted.then_some(row.uid));
        })?;
        Ok(found)
    }
}

impl Handle<GetCheckSetup> for Workbench {
    fn handle(&self, _: GetCheckSetup) -> Result<Setup> {
        let session = self.session()?;
        // The window hears when the background has it.
        let vocabulary = session.spellings.if_ready(&session)?.map(|spellings| spellings.vocabulary.clone());
        session.check_setup(vocabulary.unwrap_or_default())
    }
}

impl Handle<CheckRows> for Workbench {
    fn handle(&self, CheckRows { drafts }: CheckRows) -> Result<Vec<RowFindings>> {
        let (session, mut found) = (self.session()?, Vec::new());
        session.check(&session.listed(), drafts, &self.shared.job(Message::new("job-checking")), |checked| {
            found.extend((!checked.findings.is_empty()).then_some(checked));
        })?;
        Ok(found)
    }
}

impl Handle<Dismiss> for Workbench {
    fn handle(&self, Dismiss { uid, key, dismissed }: Dismiss) -> Result<()> {
        self.session()?.change(|change| change.put(Some(uid), &key, dismissed.then_some(&Dismissal {})).map(drop))
    }
}
