//! How a person tells Halma to read a table, and what she sees while choosing.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// What is not given here is found from the headings.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// By name, or by number from 1.
    pub sheet: Option<String>,
    /// The first row is text like the rest.
    pub no_header: bool,
    /// By a language's code, `id` or `domain`: a heading, a letter or a number from 1. Empty for no column.
    pub columns: BTreeMap<String, String>,
}

/// The top of a table, as a [`Layout`] reads it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TablePreview {
    /// Empty unless the file is a workbook.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub columns: Vec<PreviewColumn>,
    pub rows: Vec<Vec<String>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PreviewColumn {
    pub heading: String,
    /// What names this column, and no other, in [`Layout::columns`].
    pub address: String,
    /// A key of [`Layout::columns`].
    pub role: Option<String>,
}
