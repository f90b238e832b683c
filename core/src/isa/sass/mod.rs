//! NVIDIA's SASS.

mod control;
pub(crate) mod opcodes;
pub(crate) mod syntax;

pub use control::Control;
