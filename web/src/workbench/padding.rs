//! The `NOP`s that fill a kernel up to its alignment, which the listing folds into one row.

use sassmatch::{Instruction, Kernel, Listing};

/// How many instructions pad the kernel's end. Code that is all `NOP`s pads nothing.
pub(super) fn padding_of(kernel: Kernel<'_>) -> usize {
    let does_work = |line: Instruction<'_>| line.text() != "NOP";
    kernel.instructions().rev().position(does_work).unwrap_or(0)
}

/// For each kernel, how many instructions are folded away in it and in those before it.
#[derive(Default)]
pub(super) struct Padding(Vec<usize>);

impl Padding {
    /// Takes in the kernels that have arrived since the last call.
    pub fn follow(&mut self, listing: &Listing) {
        for kernel in listing.kernels().skip(self.0.len()) {
            // The first keeps its row.
            let folded = padding_of(kernel).saturating_sub(1);
            self.0.push(self.total() + folded);
        }
    }

    pub fn total(&self) -> usize {
        self.0.last().copied().unwrap_or(0)
    }

    pub fn before(&self, kernel: Kernel<'_>) -> usize {
        let previous = kernel.index().checked_sub(1);
        previous.map_or(0, |index| self.up_to(index))
    }

    pub fn within(&self, kernel: Kernel<'_>) -> usize {
        self.up_to(kernel.index()) - self.before(kernel)
    }

    fn up_to(&self, index: usize) -> usize {
        self.0.get(index).copied().unwrap_or(self.total())
    }
}
