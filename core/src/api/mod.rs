//! The library's face: building a matcher in Rust, and reading what it found.

mod build;
mod matches;

pub use build::OptionValue;
pub use matches::{InstructionMatch, KernelMatches, Match, Matches};
