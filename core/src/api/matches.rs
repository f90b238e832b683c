//! What a matcher found, borrowed from the listing.

use std::fmt;

use crate::diagnostic::Error;
use crate::listing::{Instruction, Kernel, Listing};
use crate::pattern::{self, Capture};
use crate::search::{self, KernelResult, Search};
use crate::{Matcher, Operand};

impl Matcher {
    /// Searches every kernel.
    ///
    /// # Errors
    /// If the matcher has no meaning for a kernel's architecture.
    pub fn find<'a>(&self, listing: &'a Listing) -> Result<Matches<'a>, Error> {
        Ok(Matches { listing, search: Search::whole(self.clone(), listing)? })
    }
}

/// The result of [`Matcher::find`].
pub struct Matches<'a> {
    pub(crate) listing: &'a Listing,
    pub(crate) search: Search,
}

impl Matches<'_> {
    /// The number of matches in all kernels.
    pub fn count(&self) -> usize {
        self.search.count()
    }

    /// Every match, in the listing's order.
    pub fn iter(&self) -> impl Iterator<Item = Match<'_>> {
        self.kernels().flat_map(KernelMatches::iter)
    }

    /// The result for each kernel, with or without a match.
    pub fn kernels(&self) -> impl Iterator<Item = KernelMatches<'_>> {
        self.listing.kernels().map(|kernel| self.of(kernel))
    }

    /// The result for one kernel of the listing that was searched.
    ///
    /// # Panics
    /// If the kernel is another listing's.
    pub fn of<'k>(&'k self, kernel: Kernel<'k>) -> KernelMatches<'k> {
        assert!(std::ptr::eq(kernel.listing, self.listing), "the kernel belongs to another listing");
        KernelMatches { kernel, search: &self.search }
    }

    /// What to know about the result, such as an architecture that had to be inferred.
    pub fn notes(&self) -> Vec<String> {
        self.search.matcher.arch_warning(self.listing).into_iter().chain(self.search.notes(self.listing)).collect()
    }
}

impl fmt::Debug for Matches<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

/// The matches in one kernel.
#[derive(Clone, Copy)]
pub struct KernelMatches<'a> {
    pub(crate) kernel: Kernel<'a>,
    pub(crate) search: &'a Search,
}

impl<'a> KernelMatches<'a> {
    /// The kernel.
    pub fn kernel(self) -> Kernel<'a> {
        self.kernel
    }

    /// The number of matches.
    pub fn count(self) -> usize {
        self.result().hits.len()
    }

    /// The matches, in the listing's order.
    pub fn iter(self) -> impl Iterator<Item = Match<'a>> {
        (0..self.count()).map(move |number| Match { within: self, number })
    }

    pub(crate) fn result(self) -> &'a KernelResult {
        &self.search.results[self.kernel.index]
    }

    /// The match that holds the instruction at this position.
    pub(crate) fn holding(self, index: usize) -> Option<Match<'a>> {
        let number = self.result().hits.binary_search(&(index as u32)).ok()?;
        Some(Match { within: self, number })
    }
}

impl fmt::Debug for KernelMatches<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.iter()).finish()
    }
}

/// One match.
#[derive(Clone, Copy)]
pub struct Match<'a> {
    within: KernelMatches<'a>,
    pub(crate) number: usize,
}

impl<'a> Match<'a> {
    /// The kernel that holds it.
    pub fn kernel(self) -> Kernel<'a> {
        self.within.kernel
    }

    /// Its instructions: one for an instruction matcher, and any number for a sequence or a count.
    pub fn instructions(self) -> impl Iterator<Item = InstructionMatch<'a>> {
        let instruction = self.kernel().instruction(self.within.result().hits[self.number] as usize);
        let captures = self
            .within
            .search
            .compiled(self.kernel())
            .and_then(|compiled| search::captures(&compiled.test, instruction.text()));
        std::iter::once(InstructionMatch { instruction, captures: captures.unwrap_or_default() })
    }

    /// Its instructions, without the work of capturing.
    pub(crate) fn lines(self) -> impl Iterator<Item = Instruction<'a>> {
        std::iter::once(self.kernel().instruction(self.within.result().hits[self.number] as usize))
    }
}

impl fmt::Debug for Match<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.instructions().map(|each| each.instruction)).finish()
    }
}

/// An instruction, taken apart by the matcher that found it.
#[derive(Clone, Debug)]
pub struct InstructionMatch<'a> {
    instruction: Instruction<'a>,
    pub(crate) captures: Vec<Capture>,
}

impl<'a> InstructionMatch<'a> {
    /// The instruction itself.
    pub fn instruction(&self) -> Instruction<'a> {
        self.instruction
    }

    /// Every text that a group of the regex captured, in order.
    pub fn captures(&self, group: &str) -> Vec<&'a str> {
        let own = self.captures.iter().filter(|capture| &*capture.group == group);
        own.map(|capture| &self.instruction.text()[capture.span.clone()]).collect()
    }

    /// The guard, such as `@!P0`.
    pub fn predicate(&self) -> Option<&'a str> {
        self.captures(pattern::GUARD).first().copied()
    }

    /// The opcode, such as `LDG`.
    pub fn opcode(&self) -> &'a str {
        self.captures(pattern::OPCODE).first().copied().unwrap_or_default()
    }

    /// The modifiers, without their dots.
    pub fn modifiers(&self) -> Vec<&'a str> {
        self.captures(pattern::MODIFIERS)
    }

    /// The operands, as printed.
    pub fn operands(&self) -> Vec<&'a str> {
        self.captures(pattern::OPERANDS)
    }

    /// One operand, taken apart.
    pub fn operand(&self, index: usize) -> Option<Operand<'a>> {
        self.operands().get(index).copied().map(Operand::parse)
    }
}
