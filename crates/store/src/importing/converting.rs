//! Respelling a row without changing what it says, as when Kruti Dev becomes Unicode.

use halma_text::corpus::{Id, Kind};

use crate::ancestry::uids;
use crate::{Change, Detail, Result, Revision};

impl Change<'_> {
    /// `texts` has, for each language, its new spelling if it has one. Every translation keeps its status.
    ///
    /// What a file gave stays unsigned, so that undoing its import still takes the row away.
    pub fn respell(&mut self, segment: Id, texts: &[Option<String>]) -> Result<()> {
        let history = self.history(segment)?;
        let languages: Vec<String> = self.identity.languages().map(str::to_owned).collect();
        let mut new_source = None;
        for (column, (language, respelled)) in languages.iter().zip(texts).enumerate() {
            let now = history.text(language);
            let Some(old) = now.agreed().filter(|_| respelled.is_some() || new_source.is_some() && !now.stale) else {
                continue;
            };
            let source = new_source.filter(|_| !now.stale).or(old.detail.source);
            let detail = Detail { source, ..Detail::new(Kind::Edit, old.detail.status) };
            let revision = Revision::of_text(
                language,
                respelled.as_deref().unwrap_or(old.text()),
                detail,
                uids(&now.heads),
                self.action,
            );
            let (uid, _) = self.append(history.scope, Revision { author: old.author, time: self.time, ..revision })?;
            new_source = if column == 0 { Some(uid) } else { new_source };
        }
        Ok(())
    }
}
