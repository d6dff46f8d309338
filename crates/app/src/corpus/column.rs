//! Accepting a column of a model's drafts on the strength of a reviewed sample.

use std::collections::{BTreeMap, BTreeSet};

use halma_api::{AcceptColumn, ColumnSample, Filter, Handle, Id, Message, SampleColumn, SampledRow};
use halma_store::{Digest, Store, Topic};
use serde::{Deserialize, Serialize};

use crate::drafting::other_draft;
use crate::session::Session;
use crate::{Result, Workbench};

const SAMPLE_ROWS: usize = 100;

/// Keyed by language.
#[derive(Serialize, Deserialize)]
pub struct AcceptedColumn {
    /// The digests of the models whose drafts were in the sample. Another model's are not accepted.
    models: BTreeSet<String>,
    pub reviewed: usize,
    pub chrf: f64,
}

impl Topic for AcceptedColumn {
    const NAME: &str = "accepted-column";
}

impl AcceptedColumn {
    pub fn text(&self, store: &Store, uid: Id, language: &str) -> halma_store::Result<Option<String>> {
        let draft = other_draft(store, uid, language)?;
        Ok(draft.filter(|draft| self.models.contains(&draft.model)).map(|draft| draft.text))
    }
}

impl Session {
    pub fn accepted_columns(&self) -> Result<BTreeMap<String, AcceptedColumn>> {
        Ok(self.read(|store| store.records(None))?.into_iter().map(|record| (record.key, record.value)).collect())
    }

    fn sample_column(&self, code: &str) -> Result<(ColumnSample, BTreeSet<String>)> {
        let (mut uids, mut rows, mut models) = (self.passing(&Filter::default())?, Vec::new(), BTreeSet::new());
        uids.sort_by_cached_key(|uid| Digest::new("sample").number(uid.0).id());
        for uid in uids {
            if let Some(draft) = self.read(|store| other_draft(store, uid, code))? {
                let mut row = self.row(uid)?;
                let (label, reviewed) = (row.label(), row.others.remove(code));
                rows.push(SampledRow { uid, label, source: row.source, machine: draft.text, reviewed });
                models.insert(draft.model);
            }
            if rows.len() == SAMPLE_ROWS {
                break;
            }
        }
        let pairs = rows.iter().filter_map(|row| Some((&row.machine, row.reviewed.as_ref()?)));
        let (drafts, reviewed): (Vec<_>, Vec<_>) = pairs.unzip();
        let chrf = (!drafts.is_empty()).then(|| halma_eval::chrf_plus_plus(&drafts, &reviewed));
        Ok((ColumnSample { rows, chrf, is_accepted: self.accepted_columns()?.contains_key(code) }, models))
    }
}

impl Handle<SampleColumn> for Workbench {
    fn handle(&self, SampleColumn { language }: SampleColumn) -> Result<ColumnSample> {
        let session = self.session()?;
        Ok(session.sample_column(&session.require_language(&language)?)?.0)
    }
}

impl Handle<AcceptColumn> for Workbench {
    fn handle(&self, AcceptColumn { language, accepted }: AcceptColumn) -> Result<()> {
        let session = self.session()?;
        let code = session.require_language(&language)?;
        let (ColumnSample { rows, chrf, .. }, models) = session.sample_column(&code)?;
        let waiting = rows.iter().filter(|row| row.reviewed.is_none()).count();
        if accepted && (rows.is_empty() || waiting > 0) {
            let problem = Message::new(if rows.is_empty() { "column-empty" } else { "column-unreviewed" });
            return Err(problem.with("count", waiting));
        }
        let column = AcceptedColumn { models, reviewed: rows.len(), chrf: chrf.unwrap_or_default() };
        session.change(|change| change.put(None, &code, accepted.then_some(&column)).map(drop))
    }
}
