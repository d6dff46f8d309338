//! The list of rows. It holds what passed the filter when the filter was set, so a row does not vanish on being
//! confirmed. Imports, merges, splits and undoing apply the filter anew and send `Event::RowsChanged`.

use halma_text::checks::Finding;

use crate::{Filter, Id, Row};

crate::data! {
    /// A job, when it filters by finding.
    pub struct SetFilter(pub Filter);

    pub struct Listing {
        pub total: u32,
        /// Where to put the cursor: the last visited row if it is listed, else the first open row, else the first.
        pub cursor: Option<Placed>,
    }

    /// A row and its index in the list.
    pub struct Placed {
        pub index: u32,
        pub row: Row,
    }

    pub struct GetRows {
        pub offset: u32,
        pub limit: u32,
    }

    pub struct Page {
        pub total: u32,
        pub rows: Vec<Row>,
    }

    /// A row's index in the list.
    pub struct Locate {
        pub uid: Id,
    }

    /// The next listed row that is still open, going round at the end; never `after` itself.
    pub struct NextOpenRow {
        pub after: Id,
    }

    /// Rows as people name them, whatever the filter: `7`, `7.2`, `1-200,305` or a global id.
    pub struct FindRows(pub String);

    /// Checks every listed row; dismissed findings are left out. A job.
    pub struct CheckRows {
        /// Also check the drafts of rows that nobody has translated. Those with a warning are checked anyway.
        pub drafts: bool,
    }

    pub struct RowFindings {
        pub row: Row,
        pub findings: Vec<Finding>,
    }
}
