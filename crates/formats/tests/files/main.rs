//! Files as people save them, through the crate's public functions.

mod docx;
mod glossaries;
mod limits;
mod support;
mod tables;
mod text;
mod tmx;
mod workbooks;
mod xliff;
