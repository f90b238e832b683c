//! What instruction text means.

mod parts;
pub(crate) mod sass;

pub(crate) use parts::{Parts, opcode_of};

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
