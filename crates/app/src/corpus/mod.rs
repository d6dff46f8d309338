//! The corpus as a whole.

mod cleaning;
mod column;
mod next;
mod statistics;

pub use cleaning::{Line, Sheet};
pub use column::AcceptedColumn;
use halma_api::{Document, Handle, Message, SaveDocument};

use crate::editing::within_limit;
use crate::{Result, Workbench};

impl Handle<SaveDocument> for Workbench {
    fn handle(&self, SaveDocument(new): SaveDocument) -> Result<()> {
        [&new.origin, &new.licence, &new.credit].into_iter().try_for_each(|text| within_limit(text))?;
        let (session, key) = (self.session()?, new.uid.to_string());
        let old = session.read(|store| store.record::<Document>(None, &key))?;
        let name = old.ok_or_else(|| Message::new("no-such-document").with("name", &key))?.name;
        session.change(|change| change.put(None, &key, Some(&Document { name, ..new })))?;
        session.rows_changed()
    }
}
