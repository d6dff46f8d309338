//! The real `halma`, run as a script would. Targets are Hindi or made-up spellings, and no speaker's Bhili.

mod drafting;
mod editing;
mod files;
mod laptop;
mod main_job;
mod models;
mod safety;
mod team;
mod training;
