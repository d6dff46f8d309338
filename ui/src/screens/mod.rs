//! The screens of an open project. To add one, write its component and give it a line in [`SCREENS`].

mod add_model;
mod effort;
mod endpoint;
mod evaluation;
mod export;
mod glossary;
mod guidelines;
mod import;
mod models;
mod new_project;
mod rating;
mod replay;
mod rounds;
mod rules;
mod start;
mod team;
mod term;
mod texts;

use leptos::prelude::*;

pub use import::{choose_files_to_import, take_dropped};
pub use start::Start;
pub use team::{HandingButtons, RestoreDialog, announce_arrival};
pub use term::{TermBadges, edit_term};

use crate::editor::EditorScreen;

pub struct Screen {
    /// The id of the message on its tab, which also names the screen in `App::screen`.
    pub title: &'static str,
    pub coordinators_only: bool,
    pub view: fn() -> AnyView,
}

pub const EDITOR: &str = "ui-translate";
/// The only screen of a rater's file, and of no other.
pub const RATING: &str = "ui-rating";
pub const EFFORT: &str = "ui-my-work";

pub const SCREENS: &[Screen] = &[
    Screen { title: EDITOR, coordinators_only: false, view: || EditorScreen().into_any() },
    Screen { title: "ui-guidelines", coordinators_only: false, view: || guidelines::Guidelines().into_any() },
    Screen { title: EFFORT, coordinators_only: false, view: || effort::Effort().into_any() },
    Screen { title: "ui-texts", coordinators_only: true, view: || texts::Texts().into_any() },
    Screen { title: "ui-team", coordinators_only: true, view: || team::TeamScreen().into_any() },
    Screen { title: "ui-glossary", coordinators_only: true, view: || glossary::Glossary().into_any() },
    Screen { title: "ui-rules", coordinators_only: true, view: || rules::Rules().into_any() },
    Screen { title: "ui-models", coordinators_only: true, view: || models::ModelsScreen().into_any() },
    Screen { title: "ui-rounds", coordinators_only: true, view: || rounds::RoundsScreen().into_any() },
    Screen { title: "ui-evaluation", coordinators_only: true, view: || evaluation::EvaluationScreen().into_any() },
    Screen { title: RATING, coordinators_only: false, view: || rating::RatingScreen().into_any() },
];
