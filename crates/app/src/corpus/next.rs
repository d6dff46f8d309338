//! What to translate next.

use halma_api::{Filter, Handle, Id, Message, RankRows, RankedRow};
use halma_corpus::{Sentence, most_useful};
use halma_store::Store;
use rustc_hash::FxHashSet;

use crate::session::Session;
use crate::{Result, Workbench};

impl Session {
    /// The best of `offered`, given what is translated or in someone's hands.
    pub fn most_useful(&self, offered: &[Id], count: usize) -> Result<Vec<RankedRow>> {
        let job = self.shared.job(Message::new("job-ranking"));
        let (offered, unheld) = (FxHashSet::from_iter(offered), FxHashSet::from_iter(self.read(Store::unheld)?));
        let mut uids = self.passing(&Filter::default())?;
        uids.retain(|uid| offered.contains(uid) || !unheld.contains(uid));
        let mut rows = Vec::new();
        self.each_page(&uids, &job, |page| {
            rows.extend(page.into_iter().filter(|row| row.skipped.is_none()).map(|row| RankedRow {
                uid: row.uid,
                label: row.label(),
                domain: row.domain.unwrap_or_default(),
                source: row.source,
                new_words: Vec::new(),
            }));
            Ok(())
        })?;
        let sentences = rows.iter().map(|row| Sentence {
            text: &row.source,
            domain: &row.domain,
            is_taken: !offered.contains(&row.uid),
        });
        let lessons = most_useful(&sentences.collect::<Vec<_>>(), count).into_iter();
        Ok(lessons.map(|lesson| RankedRow { new_words: lesson.new_words, ..rows[lesson.index].clone() }).collect())
    }
}

impl Handle<RankRows> for Workbench {
    fn handle(&self, RankRows { count }: RankRows) -> Result<Vec<RankedRow>> {
        let session = self.session()?;
        session.most_useful(&session.read(Store::unheld)?, count as usize)
    }
}
