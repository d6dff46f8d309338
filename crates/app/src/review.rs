//! A second person's word on a row: accepting it, sending it back, or settling its conflict.

use halma_api::{Event, Handle, Kind, Message, Resolve, Review, Row, Status};

use crate::details::{add_comment, language_in_conflict};
use crate::editing::within_limit;
use crate::{Result, Workbench};

impl Handle<Review> for Workbench {
    fn handle(&self, Review { uids, accept, correction, comment }: Review) -> Result<u32> {
        let session = self.session()?;
        correction.iter().try_for_each(|text| within_limit(text))?;
        if correction.is_some() && uids.len() != 1 {
            return Err(Message::new("correction-of-one-row"));
        }
        let status = if accept { Status::Reviewed } else { Status::Rejected };
        let reviewed = session.step("step-review", |change| {
            let rows = change.rows(&uids)?;
            // Accepting many rows at once must not wave through one whose source has changed.
            let is_fit = |row: &&Row| {
                row.status != Status::Conflict && row.flag.is_none_or(|flag| rows.len() == 1 && !flag.is_replaced())
            };
            let translated: Vec<_> =
                rows.iter().filter(is_fit).filter_map(|row| Some((row, row.target.as_ref()?))).collect();
            let mut unfit = rows.iter().filter(|row| !is_fit(row)).map(|row| {
                Message::new(if row.status == Status::Conflict { "row-in-conflict" } else { "row-flagged" })
                    .with("row", row.label())
            });
            if translated.is_empty() {
                return Err(unfit.next().unwrap_or_else(|| Message::new("nothing-to-review")).into());
            }
            unfit.for_each(|note| self.shared.emit(Event::Notice(note)));
            for &(row, target) in &translated {
                let text = correction.as_ref().unwrap_or(target);
                if row.status != status || text != target {
                    change.write(row.uid, &session.identity.target, text, Kind::Review, status)?;
                }
                if let Some(comment) = comment.as_ref().filter(|comment| !comment.trim().is_empty()) {
                    add_comment(change, row.uid, comment)?;
                }
            }
            Ok(translated.len() as u32)
        })?;
        session.background.wake();
        Ok(reviewed)
    }
}

impl Handle<Resolve> for Workbench {
    fn handle(&self, Resolve { uid, text }: Resolve) -> Result<Row> {
        within_limit(&text)?;
        let session = self.session()?;
        session.step_on_row("step-resolve", |change| {
            let Some(language) = language_in_conflict(&change.history(uid)?, &session.identity) else {
                return Err(Message::new("no-conflict").with("row", change.row(uid)?.label()).into());
            };
            change.write(uid, language, &text, Kind::Resolve, Status::Confirmed)?;
            Ok(uid)
        })
    }
}
