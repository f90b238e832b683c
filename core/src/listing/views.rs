//! Borrowed views of a listing's kernels and instructions.

use std::fmt;
use std::ops::Range;

use super::names::demangle;
use super::{KernelData, Listing, Row, RowId};
use crate::arch::Arch;
use crate::isa::Isa;
use crate::isa::sass::{Control, SASS};

/// One kernel of a [`Listing`].
#[derive(Clone, Copy)]
pub struct Kernel<'a> {
    pub(crate) listing: &'a Listing,
    pub(crate) index: usize,
}

impl<'a> Kernel<'a> {
    /// The name as the dump gives it; bare lines have none.
    pub fn name(self) -> Option<&'a str> {
        self.data().name.as_deref()
    }

    /// The demangled name, for people.
    pub fn title(self) -> String {
        let Some(name) = self.name() else {
            return "(unnamed)".to_owned();
        };
        let demangled = self.data().demangled.get_or_init(|| demangle(name));
        demangled.as_deref().unwrap_or(name).to_owned()
    }

    /// The architecture, if the dump names it.
    pub fn arch(self) -> Option<Arch> {
        self.data().arch
    }

    /// The instructions, in the dump's order.
    pub fn instructions(
        self,
    ) -> impl ExactSizeIterator<Item = Instruction<'a>> + DoubleEndedIterator {
        (0..self.len()).map(move |index| self.instruction(index))
    }

    /// Its position in the listing, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The listing that holds it.
    pub fn listing(self) -> &'a Listing {
        self.listing
    }

    /// The [`id`](Instruction::id)s of its instructions.
    pub fn ids(self) -> Range<u32> {
        self.data().rows.clone()
    }

    /// The instruction at this offset, or at this address where the dump prints absolute ones.
    pub fn instruction_at(self, address: u64) -> Option<Instruction<'a>> {
        let offset = address.checked_sub(self.data().base).unwrap_or(address);
        self.instructions()
            .find(|line| line.offset() == Some(offset))
    }

    /// The fields and flags of its header by name, if it is from an AMD code object.
    pub fn header(self) -> impl Iterator<Item = (&'a str, i64)> {
        self.data()
            .header
            .iter()
            .map(|&(name, value)| (name, value))
    }

    pub(crate) fn data(self) -> &'a KernelData {
        &self.listing.kernels[self.index]
    }

    /// Whether this is its name, mangled or not, with or without the parameter list.
    pub(super) fn is_called(self, name: &str) -> bool {
        if self.name() == Some(name) {
            return true;
        }
        let title = self.title();
        let rest = title.strip_prefix(name);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('('))
    }

    /// Its architecture: the one that the dump names, or else the one that is assumed.
    pub fn effective_arch(self) -> Arch {
        match self.arch() {
            Some(arch) => arch,
            None if self.data().is_amd => self.listing.evidence.amd(),
            None => self.listing.inferred_arch(),
        }
    }

    pub(crate) fn isa(self) -> &'static dyn Isa {
        if self.data().is_amd {
            self.effective_arch().isa()
        } else {
            self.arch()
                .filter(|arch| !arch.is_amd())
                .map_or(&SASS, Arch::isa)
        }
    }

    pub(crate) fn len(self) -> usize {
        self.data().rows.len()
    }

    pub(crate) fn rows(self) -> &'a [Row] {
        let rows = &self.data().rows;
        &self.listing.rows[rows.start as usize..rows.end as usize]
    }

    /// Each row's mnemonic, or `u8::MAX` for that number and any higher. A scan reads these far faster than the rows.
    pub(crate) fn mnemonic_bytes(self) -> &'a [u8] {
        self.data().mnemonic_bytes.get_or_init(|| {
            let saturated = |row: &Row| u8::try_from(row.mnemonic).unwrap_or(u8::MAX);
            self.rows().iter().map(saturated).collect()
        })
    }

    /// The instruction with this [`index`](Instruction::index), which must be one of the kernel's.
    pub fn instruction(self, index: usize) -> Instruction<'a> {
        Instruction {
            kernel: self,
            index,
        }
    }
}

impl fmt::Debug for Kernel<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.title())
    }
}

/// One instruction of a [`Kernel`].
#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) index: usize,
}

impl<'a> Instruction<'a> {
    /// Guard, opcode, modifiers and operands, with white space folded.
    pub fn text(self) -> &'a str {
        self.kernel.listing.texts.get(self.row().text)
    }

    /// The kernel that holds it.
    pub fn kernel(self) -> Kernel<'a> {
        self.kernel
    }

    /// Its position in the kernel, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its distance in bytes from the kernel's start, if the dump has offsets.
    pub fn offset(self) -> Option<u64> {
        self.row().offset().map(u64::from)
    }

    /// Its control code, if the dump has them.
    pub fn control(self) -> Option<Control> {
        self.row().control()
    }

    /// Its opcode, without modifiers.
    pub fn opcode(self) -> &'a str {
        self.kernel.listing.texts.opcode(self.row().mnemonic)
    }

    /// Its bytes, where the listing was decoded from them.
    pub fn machine_code(self) -> Option<&'a [u8]> {
        let KernelData {
            code, code_ends, ..
        } = self.kernel.data();
        let end = *code_ends.get(self.index)?;
        let start = code_ends[..self.index].last().copied().unwrap_or(0);
        let bytes = &code[start as usize..end as usize];
        (!bytes.is_empty()).then_some(bytes)
    }

    /// Its position in the whole listing, from 0.
    pub fn id(self) -> RowId {
        self.kernel.data().rows.start + self.index as RowId
    }

    pub(crate) fn row(self) -> &'a Row {
        &self.kernel.listing.rows[self.id() as usize]
    }

    /// The labels that stand before it.
    pub fn labels(self) -> impl Iterator<Item = &'a str> {
        let labels = &self.kernel.data().labels;
        let first = labels.partition_point(|(index, _)| *index < self.index);
        labels[first..]
            .iter()
            .take_while(move |(index, _)| *index == self.index)
            .map(|(_, label)| label.as_str())
    }

    pub(crate) fn branch_targets(self) -> Option<&'a [String]> {
        let targets = &self.kernel.data().branch_targets;
        let found = targets.binary_search_by_key(&self.index, |targets| targets.position);
        Some(&targets[found.ok()?].labels)
    }

    /// How people refer to it: its offset, or else its position from 1.
    pub fn place(self) -> String {
        match self.offset() {
            Some(offset) => format!("{offset:04x}"),
            None => format!("#{}", self.index + 1),
        }
    }
}

impl fmt::Debug for Instruction<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}", self.place(), self.text())
    }
}
