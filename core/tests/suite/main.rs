//! The library and the command line, used from outside. One binary, because each costs a link.

mod brute_force;
mod checks;
mod cli;
mod explaining;
mod forms;
mod fuzzing;
mod instructions;
mod limits;
mod links;
mod notation;
mod questions;
mod reading;
mod reports;
mod sequences;
mod support;
mod workbench;
