//! The real `halma`, run as a script would. Targets are Hindi or made-up spellings, and no speaker's Bhili.

mod drafting;
mod editing;
mod evaluation;
mod files;
mod hostile;
mod laptop;
#[path = "../made_up.rs"]
mod made_up;
mod main_job;
#[path = "../mock_server.rs"]
mod mock_server;
mod models;
mod other_drafters;
mod rounds;
mod safety;
mod team;
mod training;
