//! Find and replace in people's translations.

use halma_api::{Handle, Kind, Message, PreviewReplace, Replace, ReplacePreview, Replaced, Replacement, Row, Status};
use halma_text::find;

use crate::editing::within_limit;
use crate::session::Session;
use crate::{Result, Workbench};

const PREVIEWED: usize = 200;

fn replaced(row: &Row, replacement: &Replacement) -> Option<Replaced> {
    let before = row.target.as_ref().filter(|_| row.status != Status::Conflict)?;
    let found = find(before, &replacement.find, replacement.whole_words);
    let mut after = before.clone();
    found.iter().rev().for_each(|span| after.replace_range(span.range(), &replacement.replace));
    let is_change = after != *before && !after.trim().is_empty();
    is_change.then(|| Replaced { uid: row.uid, label: row.label(), before: before.clone(), found, after })
}

impl Session {
    fn replacements(&self, replacement: &Replacement) -> Result<Vec<Replaced>> {
        let mut all = Vec::new();
        if replacement.find.is_empty() {
            return Ok(all);
        }
        let (likely, mut uids) = (self.containing(&replacement.find, replacement.whole_words)?, self.listed());
        uids.retain(|uid| likely.contains(uid));
        self.each_page(&uids, &self.shared.job(Message::new("job-finding")), |rows| {
            all.extend(rows.iter().filter_map(|row| replaced(row, replacement)));
            Ok(())
        })?;
        Ok(all)
    }
}

impl Handle<PreviewReplace> for Workbench {
    fn handle(&self, PreviewReplace(replacement): PreviewReplace) -> Result<ReplacePreview> {
        let mut rows = self.session()?.replacements(&replacement)?;
        let total = rows.len() as u32;
        rows.truncate(PREVIEWED);
        Ok(ReplacePreview { total, rows })
    }
}

impl Handle<Replace> for Workbench {
    fn handle(&self, Replace { replacement, except }: Replace) -> Result<u32> {
        let session = self.session()?;
        let found = session.replacements(&replacement)?;
        let job = self.shared.job(Message::new("job-replacing"));
        let count = session.step("step-replace", |change| {
            let mut count = 0;
            for (done, Replaced { uid, .. }) in found.iter().enumerate().filter(|(_, row)| !except.contains(&row.uid)) {
                job.advance(done, found.len())?;
                // Read again, in case it was saved since.
                let row = change.row(*uid)?;
                let Some(Replaced { after, .. }) = replaced(&row, &replacement) else { continue };
                within_limit(&after)?;
                // No reviewer has seen the new text. As an edit, it is not counted as anyone's translation.
                let status = if row.status == Status::Reviewed { Status::Confirmed } else { row.status };
                change.write(row.uid, &session.identity.target, &after, Kind::Edit, status)?;
                count += 1;
            }
            Ok(count)
        })?;
        session.rows_changed().map(|()| count)
    }
}
