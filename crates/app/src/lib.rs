//! The use cases. [`Workbench`] answers every request of `halma_api`, each in the module of its subject.

mod background;
mod backups;
mod checking;
mod clock;
mod converting;
mod corpus;
mod details;
mod drafting;
mod editing;
mod effort;
mod evaluation;
mod exporting;
mod files;
mod following;
mod home;
mod importing;
mod jobs;
mod keeper;
mod listing;
mod log;
mod models;
mod people;
mod project;
mod reference;
mod replace;
mod review;
mod rounds;
mod sample;
mod session;
mod studies;
mod team;
mod training;
mod undo;
mod workbench;

pub use files::read_text;
pub use workbench::Workbench;

type Result<T> = std::result::Result<T, halma_api::Message>;
