//! Drives the real window on a virtual screen. Starting it is slow, so each test is one long sitting.

#![cfg(target_os = "linux")]

mod across_rows;
mod beside_the_row;
mod completion;
mod files;
mod first_job;
mod harness;
#[path = "../made_up.rs"]
mod made_up;
#[path = "../mock_server.rs"]
mod mock_server;
mod rounds;
mod screens;
mod studies;
mod team;
mod typing;
