//! The library and the command line, used from outside. One binary, because each costs a link.

mod brute_force;
mod cli;
mod explaining;
mod forms;
mod instructions;
mod links;
mod notation;
mod questions;
mod reading;
mod sequences;
mod support;
mod workbench;
