//! Rows typed in Kruti Dev, turned into Unicode after a look at the result.

use halma_api::{Conversion, Conversions, Convert, Filter, Handle, Id, Message, PreviewConversion, Row};
use halma_store::random_id;
use halma_text::{Profile, from_kruti_dev, is_legacy_font, without_tags};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::jobs::Job;
use crate::session::Session;
use crate::{Result, Workbench};

/// A longer text in Kruti Dev is recognised by itself.
const DOUBTFUL_WORDS: usize = 4;

/// A text in one language, with no Devanagari where there should be.
struct Suspect {
    language: usize,
    text: String,
    is_sure: bool,
}

fn suspect(language: usize, text: String, profile: &Profile) -> Option<Suspect> {
    let (is_sure, words) = (is_legacy_font(&text, profile), without_tags(&text));
    let may_be = profile.script == "Deva"
        && words.contains(|letter: char| letter.is_ascii_alphabetic())
        && !words.contains(|letter| ('\u{900}'..='\u{97F}').contains(&letter))
        && !words.contains("://")
        && words.split_whitespace().count() <= DOUBTFUL_WORDS;
    (is_sure || may_be).then_some(Suspect { language, text, is_sure })
}

impl Session {
    /// Each row, with its texts to convert.
    fn typed_in_kruti_dev(&self, document: Option<Id>, job: &Job) -> Result<Vec<(Row, Vec<Suspect>)>> {
        self.keep_working_copies()?;
        let (languages, uids) = (self.languages(), self.passing(&Filter { document, ..Filter::default() })?);
        // By document and language: how many more of its texts are surely Kruti Dev than surely not.
        let (mut found, mut leads) = (Vec::new(), FxHashMap::<_, i32>::default());
        self.each_page(&uids, job, |rows| {
            for row in rows {
                let others = self.identity.others.iter().map(|code| row.others.get(code).cloned());
                let texts = [Some(row.source.clone()), row.target.clone()].into_iter().chain(others).enumerate();
                let mut suspects = Vec::new();
                for (language, text) in texts.filter_map(|(language, text)| Some((language, text?))) {
                    let suspect = suspect(language, text, &languages[language]);
                    *leads.entry((row.document, language)).or_default() +=
                        suspect.as_ref().map_or(-1, |suspect| suspect.is_sure.into());
                    suspects.extend(suspect);
                }
                found.extend((!suspects.is_empty()).then_some((row, suspects)));
            }
            Ok(())
        })?;
        found.retain_mut(|(row, suspects)| {
            suspects.retain(|suspect| suspect.is_sure || leads[&(row.document, suspect.language)] > 0);
            !suspects.is_empty()
        });
        Ok(found)
    }
}

impl Handle<PreviewConversion> for Workbench {
    fn handle(&self, PreviewConversion { document, limit }: PreviewConversion) -> Result<Conversions> {
        let mut found = self.session()?.typed_in_kruti_dev(document, &self.shared.job(Message::new("job-finding")))?;
        let is_sure = |suspects: &[Suspect]| suspects.iter().any(|suspect| suspect.is_sure);
        found.sort_by_key(|(_, suspects)| is_sure(suspects));
        let conversion = |(row, suspects): &(Row, Vec<Suspect>)| Conversion {
            uid: row.uid,
            label: row.label(),
            texts: suspects.iter().map(|suspect| [suspect.text.clone(), from_kruti_dev(&suspect.text)]).collect(),
            is_doubtful: !is_sure(suspects),
        };
        Ok(Conversions { total: found.len() as u32, rows: found.iter().take(limit as usize).map(conversion).collect() })
    }
}

impl Handle<Convert> for Workbench {
    fn handle(&self, Convert { document, except }: Convert) -> Result<u32> {
        let session = self.session()?;
        let (job, except) = (self.shared.job(Message::new("job-converting")), FxHashSet::from_iter(except));
        let mut found = session.typed_in_kruti_dev(document, &job)?;
        found.retain(|(row, _)| !except.contains(&row.uid));
        let (count, languages) = (found.len(), session.languages().len());
        session.step("step-convert", |change| {
            for (done, (row, suspects)) in found.iter().enumerate() {
                job.advance(done, count)?;
                let mut texts = vec![None; languages];
                suspects.iter().for_each(|suspect| texts[suspect.language] = Some(from_kruti_dev(&suspect.text)));
                change.respell(row.uid, &texts)?;
            }
            change.put(None, &random_id().to_string(), (count > 0).then_some(&Converted { rows: count }))
        })?;
        session.rows_changed().map(|()| count as u32)
    }
}

/// Says who converted, since the new texts keep the authors of the old.
#[derive(serde::Serialize, serde::Deserialize)]
struct Converted {
    rows: usize,
}

impl halma_store::Topic for Converted {
    const NAME: &str = "conversion";
}
