//! Drives the real window on a virtual screen. Starting it is slow, so each test is one long sitting.

#![cfg(target_os = "linux")]

mod across_rows;
mod beside_the_row;
mod completion;
mod files;
mod first_job;
mod harness;
mod screens;
mod team;
mod typing;
