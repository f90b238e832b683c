//! What instruction text means. [`Decoded`] is the model, and an [`Isa`] fills it in.

pub(crate) mod amd;
mod batch;
mod decoded;
pub mod gcn3;
mod lexemes;
mod meaning;
mod operand;
mod outline;
mod parts;
pub(crate) mod sass;

pub(crate) use batch::{Batch, Standalone};
pub(crate) use decoded::{Decoded, Execution, Guard};
pub use lexemes::TokenKind;
pub(crate) use meaning::{
    Destination, Direction, Family, MemoryAccess, Space, Transfer, TransferKind, Work,
};
pub(crate) use operand::{Access, Operand, OperandKind, Purpose, integer};
pub(crate) use outline::Outline;
pub(crate) use parts::{Parts, mnemonic_of, opcode_of};

use self::meaning::Meaning;
use self::parts::Split;
use crate::arch::Arch;
use crate::diagnostic::Span;

/// A register of any file, numbered so that neighbours in a file are neighbours here.
pub(crate) type Reg = u16;

/// One more than the highest `Reg`.
pub(crate) const REGISTERS: usize = 2048;

/// The numbers that each register file takes. A thread's general registers are the first file.
pub(crate) const FILE_SIZE: Reg = 256;

/// Everything that differs between instruction sets.
pub(crate) trait Isa: Sync {
    /// The register that a name stands for. `RZ` and `PT` are constants, and stand for none.
    fn register(&self, name: &str) -> Option<Reg>;
    fn register_name(&self, register: Reg) -> String;
    /// A regex for one whole register name or number.
    fn value_pattern(&self) -> &'static str;
    /// What the instruction does. The registers that it uses are appended to `accesses`.
    fn decode(&self, instruction: &Split<'_>, accesses: &mut Vec<Access>) -> Meaning;
    /// False only if no instruction with this opcode has a [`Transfer`].
    fn may_transfer(&self, opcode: &str) -> bool;
    fn operand_kind(&self, operand: &str) -> OperandKind;
    /// The place that a branch's operand names, unless it holds the place in a register.
    fn destination<'a>(&self, operand: &'a str) -> Option<Destination<'a>>;
    /// See [`Decoded::stack_slot`].
    fn stack_slot(&self, instruction: Decoded<'_>) -> Option<i64>;
}

impl Arch {
    pub(crate) fn isa(self) -> &'static dyn Isa {
        if self.has_architected_scratch() {
            &amd::Amd::WithArchitectedScratch
        } else if self.is_amd() {
            &amd::Amd::WithStackBuffer
        } else if self.has_short_texel_handles() {
            &sass::SASS_WITH_SHORT_TEXEL_HANDLES
        } else {
            &sass::SASS
        }
    }
}

/// The family of an opcode of either instruction set. Only AMD's are in lower case.
pub(crate) fn family_of(opcode: &str) -> Family {
    if opcode.starts_with(|first: char| first.is_ascii_uppercase()) {
        sass::opcodes::describe(opcode).family
    } else {
        amd::opcodes::describe(opcode).family
    }
}

pub(crate) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}

/// The runs of letters, digits and underscores within a span.
pub(crate) fn words(text: &str, within: Span) -> impl Iterator<Item = Span> {
    let mut start = within.start;
    let runs = text.as_bytes()[within]
        .split(|&byte| !is_word_byte(byte))
        .map(move |word| {
            let span = start..start + word.len();
            start = span.end + 1;
            span
        });
    runs.filter(|span| !span.is_empty())
}
