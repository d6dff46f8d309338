//! Small parts that screens are made of. Users' text reaches the page only as text nodes.

mod chart;
mod dialog;
mod field;
mod icon;
mod page;
mod phonetic;
mod results;
mod text;

pub use chart::Chart;
pub use dialog::{Dialog, Form, ask_for_text, confirm};
pub use field::{Choice, Field, Input, PathField, TextField, Tick, entries, focus, leave_field, ticked, ticks};
pub use icon::{Glyph, Icon, IconButton};
pub use page::{Card, Headings, Page, Part, Tabs, parts};
pub use phonetic::{Phonetic, teach_typist};
pub use results::{result_cards, result_table};
pub use text::{Diff, Marked, found_marks};
