//! A model's drafts in one of the project's other languages, for a person to review.

use halma_api::{FillLanguage, Filled, Filter, Handle, Id, Message, Status};
use halma_store::{Store, Topic};
use halma_text::{is_legacy_font, with_tags_of, without_tags};
use serde::{Deserialize, Serialize};

use super::neural::Neural;
use crate::{Result, Workbench};

/// Stored together, which is the most that a power cut can cost.
const AT_ONCE: usize = 32;

/// Kept apart from people's texts, so that it never conflicts with one and is never learned from.
#[derive(Serialize, Deserialize)]
pub struct OtherDraft {
    pub text: String,
    /// The source that it translates, and the model's digest.
    source: String,
    pub model: String,
}

impl Topic for OtherDraft {
    const NAME: &str = "other-draft";
}

/// A model's draft of a row in another language, unless the source has changed since.
pub fn other_draft(store: &Store, uid: Id, language: &str) -> halma_store::Result<Option<OtherDraft>> {
    let Some(draft) = store.record::<OtherDraft>(Some(uid), language)? else { return Ok(None) };
    Ok((draft.source == store.row(uid)?.source).then_some(draft))
}

impl Handle<FillLanguage> for Workbench {
    fn handle(&self, FillLanguage { language, model }: FillLanguage) -> Result<Vec<Filled>> {
        let session = &*self.session()?;
        let (code, languages) = (session.require_language(&language)?, session.languages());
        let into = languages[2..].iter().find(|other| other.code == code);
        let into = into.ok_or_else(|| Message::new("fill-not-other").with("code", &code))?;
        let model = session.model(model.as_deref())?.ok_or_else(|| Message::new("fill-needs-model"))?;
        let neural = Neural::new(&self.shared.models, model, &languages[0], into)?;
        let job = self.shared.job(Message::new("job-drafting"));
        let (uids, mut filled) = (session.passing(&Filter::default())?, Vec::new());
        for (page, done) in uids.chunks(AT_ONCE).zip((0..).step_by(AT_ONCE)) {
            job.advance(done, uids.len())?;
            let mut rows = Vec::new();
            session.read(|store| {
                for row in store.rows(page)? {
                    let is_empty = store.history(row.uid)?.text(&code).status == Status::New
                        && other_draft(store, row.uid, &code)?.is_none();
                    let is_fit = row.skipped.is_none() && !is_legacy_font(&row.source, &languages[0]);
                    rows.extend((is_empty && is_fit).then_some(row));
                }
                Ok(())
            })?;
            let sources: Vec<_> = rows.iter().map(|row| without_tags(&row.source)).collect();
            let mut texts = vec![String::new(); rows.len()];
            neural.translate(
                &Vec::from_iter(sources.iter().map(|source| &**source)),
                "",
                None,
                &job.cancel,
                &mut |index, made| {
                    texts[index] = with_tags_of(&rows[index].source, &made.draft.text);
                },
            )?;
            session.change_unsigned(|change| {
                for (row, text) in rows.iter().zip(texts).filter(|(_, text)| !text.trim().is_empty()) {
                    let draft = OtherDraft { text, source: row.source.clone(), model: neural.model.digest.clone() };
                    change.put(Some(row.uid), &code, Some(&draft))?;
                    filled.push(Filled { label: row.label(), text: draft.text });
                }
                Ok(())
            })?;
        }
        Ok(filled)
    }
}
