//! A kernel's blocks, branches and loops, and where its registers' values go.

use std::collections::HashSet;
use std::fmt;
use std::ops::Range;

use crate::flow::{Flow, SCOREBOARDS};
use crate::isa::{Purpose, Reg, TransferKind};
use crate::listing::{Instruction, Kernel};

/// How control moves through one kernel. Positions are those of [`Instruction::index`].
///
/// ```
/// # use sassmatch::{ControlFlow, Listing};
/// let listing: Listing = "/*0000*/ MOV R0, RZ\n/*0010*/ FADD R0, R0, R1\n/*0020*/ @P0 BRA 0x10\n/*0030*/ EXIT".parse()?;
/// let flow = ControlFlow::of(listing.kernel_at(0));
/// assert_eq!(flow.loops().collect::<Vec<_>>(), [1..3]);
/// # Ok::<(), sassmatch::Error>(())
/// ```
pub struct ControlFlow<'a> {
    kernel: Kernel<'a>,
    flow: Flow<'a>,
}

/// Instructions that are entered only at the first and left only at the last.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BasicBlock {
    /// Their positions.
    pub lines: Range<usize>,
    /// The blocks that may run next, numbered as in [`ControlFlow::blocks`].
    pub successors: Vec<usize>,
}

/// A branch or a call whose target is in the kernel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch {
    /// The position of the instruction.
    pub from: usize,
    /// The position of its target.
    pub to: usize,
    /// Whether it is a call.
    pub is_call: bool,
}

/// A cycle of the kernel's paths. A subroutine that it calls is inside it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loop {
    /// The position at which it is entered. Of several, the one that a search from the kernel's start meets first.
    pub header: usize,
    /// The positions from its first instruction to its last, subroutines aside. Other code may lie between them.
    pub lines: Range<usize>,
    /// The loop around it, numbered as in [`ControlFlow::loop_nest`].
    pub parent: Option<usize>,
    /// 1 for a loop that no other is around.
    pub depth: usize,
    /// Its blocks and its subroutines', but for those of nested loops. They are sorted, and numbered as in [`ControlFlow::blocks`].
    pub own_blocks: Vec<usize>,
}

/// A place where a register's value is written or read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RegisterUse<'a> {
    /// The instruction.
    pub line: Instruction<'a>,
    /// The bytes of its text that name the register. It is empty where the opcode implies one, such as `scc`.
    pub span: Range<usize>,
    /// Whether it writes the value, as opposed to reading it.
    pub is_write: bool,
}

/// One scoreboard that an instruction waits on.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wait<'a> {
    /// From 0 to 5.
    pub scoreboard: u8,
    /// How many of the newest setters may stay pending. It is 0 but for a `DEPBAR.LE`.
    pub spared: u8,
    /// What it may be waiting for, in the listing's order. Each one's [`Instruction::control`] says
    /// whether the scoreboard stands for writing its result or for reading its sources.
    pub setters: Vec<Instruction<'a>>,
}

impl<'a> ControlFlow<'a> {
    /// The flow of this kernel.
    pub fn of(kernel: Kernel<'a>) -> Self {
        Self {
            kernel,
            flow: Flow::of(kernel),
        }
    }

    /// The blocks, in the listing's order.
    pub fn blocks(&self) -> impl Iterator<Item = BasicBlock> {
        self.flow.graph().blocks.iter().map(|block| BasicBlock {
            lines: block.rows.clone(),
            successors: block.successors.clone(),
        })
    }

    /// The branches, in the listing's order. An indirect one comes once for each target.
    pub fn branches(&self) -> impl Iterator<Item = Branch> {
        self.flow.graph().jumps.iter().map(|jump| Branch {
            from: jump.from,
            to: jump.to,
            is_call: jump.kind == TransferKind::Call,
        })
    }

    /// For each loop, the positions from its first instruction to its last. A loop comes before those inside it.
    pub fn loops(&self) -> impl Iterator<Item = Range<usize>> {
        let mut seen = HashSet::new();
        let distinct =
            (self.flow.loops().all().iter()).filter(move |each| seen.insert(each.header));
        distinct.map(|each| each.extent.clone())
    }

    /// The loops with their nesting, the outermost first. A subroutine's loop comes once for each loop that calls it.
    pub fn loop_nest(&self) -> impl ExactSizeIterator<Item = Loop> {
        let blocks = &self.flow.graph().blocks;
        self.flow.loops().all().iter().map(|each| Loop {
            header: blocks[each.header].rows.start,
            lines: each.extent.clone(),
            parent: each.parent,
            depth: each.depth,
            own_blocks: each.own_blocks.clone(),
        })
    }

    /// Whether every branch's targets are known, and in the listing. If not, loops may be missing.
    pub fn is_complete(&self) -> bool {
        self.flow.routes().leaks.is_empty()
    }

    /// By position: the registers that are live as the instruction starts, and those that it writes.
    ///
    /// A register is live where some path reads it before an unguarded write. A wide operand is listed
    /// register by register. `None` unless the flow [is complete](Self::is_complete).
    ///
    /// ```
    /// let listing: sassmatch::Listing = "MOV R0, R4 ;\nSTS.64 [R0], R2 ;\nEXIT ;".parse()?;
    /// let flow = sassmatch::ControlFlow::of(listing.kernel_at(0));
    /// assert_eq!(flow.live_registers().unwrap().next().unwrap(), ["R0", "R2", "R3", "R4"]);
    /// assert_eq!(flow.live_counts().unwrap(), [4, 3, 0]);
    /// # Ok::<(), sassmatch::Error>(())
    /// ```
    pub fn live_registers(&self) -> Option<impl Iterator<Item = Vec<String>>> {
        let isa = self.kernel.isa();
        let of_block = move |block| {
            let mut sets = Vec::new();
            self.flow
                .for_each_live_set(block, |_, live| sets.push(live.clone()));
            sets.into_iter().rev().map(move |live| {
                let names = live.ones().map(|index| isa.register_name(index as Reg));
                names.collect()
            })
        };
        let blocks = 0..self.flow.graph().blocks.len();
        self.is_complete().then(|| blocks.flat_map(of_block))
    }

    /// By position: how many of those are a thread's general registers.
    pub fn live_counts(&self) -> Option<&[u16]> {
        self.is_complete().then(|| self.flow.live_counts())
    }

    /// What to know about it, such as a branch that leaves an excerpt.
    pub fn note(&self) -> Option<&'static str> {
        self.flow.graph().note()
    }

    /// The writes and reads of the value that an instruction names at this byte of its text.
    ///
    /// # Panics
    /// If the kernel has no instruction at `position`.
    pub fn uses_of_value(&self, position: usize, byte: usize) -> Vec<RegisterUse<'a>> {
        let decoded = self.kernel.instruction(position).decoded();
        // A guard's token starts before its predicate's name.
        let is_at_guard = byte == 0 && decoded.guard().is_some();
        let accesses = decoded.accesses().iter().copied();
        let named = accesses.filter(|access| {
            access.span().contains(&byte) || is_at_guard && access.purpose == Purpose::Guard
        });
        // `PR` and an accumulator each stand for several accesses.
        let uses = named.flat_map(|access| self.flow.value_uses(position, access));
        let mut uses: Vec<_> = uses
            .map(|(position, access)| (position, access.span(), access.is_write()))
            .collect();
        uses.sort_by_key(|(position, span, is_write)| (*position, span.start, *is_write));
        uses.dedup();
        let each = uses
            .into_iter()
            .map(|(position, span, is_write)| RegisterUse {
                line: self.kernel.instruction(position),
                span,
                is_write,
            });
        each.collect()
    }

    /// The scoreboards that an instruction waits on, by its control code or as a `DEPBAR`.
    ///
    /// A setter is listed if some path, through loops and calls, leads from it to this wait with no
    /// earlier wait that sees it finish. Some may be missing unless the flow [is complete](Self::is_complete).
    /// A listing without control codes has no waits.
    ///
    /// ```
    /// let listing: sassmatch::Listing = "
    ///     [B------:R-:W2:-:S01] /*0000*/ LDG.E R0, [R2.64] ;
    ///     [B--2---:R-:W-:-:S01] /*0010*/ FADD R0, R0, R0 ;".parse()?;
    /// let waits = sassmatch::ControlFlow::of(listing.kernel_at(0)).waits(1);
    /// assert_eq!((waits[0].scoreboard, waits[0].setters[0].opcode()), (2, "LDG"));
    /// # Ok::<(), sassmatch::Error>(())
    /// ```
    ///
    /// # Panics
    /// If the kernel has no instruction at `position`.
    pub fn waits(&self, position: usize) -> Vec<Wait<'a>> {
        let wait_on = |scoreboard| {
            let spared = self.flow.wait_on(scoreboard, position)?;
            let setters = self.flow.setters(scoreboard, position, spared).into_iter();
            Some(Wait {
                scoreboard,
                spared,
                setters: setters.map(|at| self.kernel.instruction(at)).collect(),
            })
        };
        (0..SCOREBOARDS).filter_map(wait_on).collect()
    }

    /// The block that holds the instruction at this position, numbered as in [`Self::blocks`].
    pub fn block_of(&self, position: usize) -> usize {
        self.flow.graph().block_of(position)
    }
}

impl fmt::Debug for ControlFlow<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.blocks()).finish()
    }
}
