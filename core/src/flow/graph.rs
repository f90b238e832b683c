//! A kernel's basic blocks, and the edges between them.

use std::ops::Range;

use foldhash::HashMap;

use super::targets::{Resolver, Targets};
use crate::isa::{Standalone, Transfer, TransferKind};
use crate::listing::Kernel;

/// A block's number, in the listing's order.
pub(crate) type BlockId = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Block {
    /// The positions of its instructions.
    pub rows: Range<usize>,
    /// Sorted. A call leads to the block after it; `Graph::jumps` has the callee.
    pub successors: Vec<BlockId>,
    pub predecessors: Vec<BlockId>,
}

/// A branch or a call whose target is in the kernel, from one position to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub from: usize,
    pub to: usize,
    pub kind: TransferKind,
    pub is_conditional: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub blocks: Vec<Block>,
    /// In the order of `from`.
    pub jumps: Vec<Jump>,
    /// Whether some branch's targets cannot be told from the listing.
    pub has_unknown_targets: bool,
    /// Whether some branch leads to an instruction that the listing does not hold.
    pub leaves_excerpt: bool,
    /// Whether some instruction calls or returns, be the other side in the listing or not.
    pub has_calls: bool,
    /// Whether some call's target is unknown, or outside the listing.
    pub calls_outside: bool,
    /// Sorted positions: the branches with such targets, the calls through a register, and the returns.
    pub(super) open_branches: Vec<u32>,
    pub(super) indirect_calls: Vec<u32>,
    pub(super) returns: Vec<usize>,
}

impl Graph {
    pub(super) fn of(kernel: Kernel<'_>) -> Self {
        let resolver = Resolver::new(kernel);
        let mut builder = Builder::default();
        // Few lines are branches. Decoding just those, apart, leaves the listing's cache empty.
        let isa = kernel.isa();
        let mut by_mnemonic = HashMap::default();
        for (position, row) in kernel.rows().iter().enumerate() {
            let line = kernel.instruction(position);
            let may_transfer = by_mnemonic.entry(row.mnemonic);
            if !*may_transfer.or_insert_with(|| isa.may_transfer(line.opcode())) {
                continue;
            }
            let alone = Standalone::new(isa, line.text());
            if let Some(transfer) = alone.decoded().transfer() {
                let targets = resolver.resolve(line, alone.decoded().destination());
                builder.add(position, transfer, targets);
            }
        }
        builder.finish(kernel.len())
    }

    pub fn block_of(&self, position: usize) -> BlockId {
        self.blocks
            .partition_point(|block| block.rows.end <= position)
    }

    /// The jumps of one instruction. An indirect branch has several.
    pub fn jumps_from(&self, position: usize) -> &[Jump] {
        let start = self.jumps.partition_point(|jump| jump.from < position);
        let end = self.jumps.partition_point(|jump| jump.from <= position);
        &self.jumps[start..end]
    }

    /// False only if no path can go where no edge leads.
    pub fn may_leak(&self) -> bool {
        !self.open_branches.is_empty() || !self.indirect_calls.is_empty()
    }

    /// What a user should know before trusting the graph.
    pub fn note(&self) -> Option<&'static str> {
        self.leaves_excerpt.then_some(
            "a branch leads outside this excerpt, so its blocks and loops are only those that can be seen",
        )
    }
}

/// Takes a kernel's transfers in the listing's order.
#[derive(Default)]
struct Builder {
    graph: Graph,
    block_starts: Vec<usize>,
    /// The positions after which the next instruction never runs. Sorted.
    dead_ends: Vec<usize>,
}

impl Builder {
    fn add(&mut self, from: usize, transfer: Transfer, targets: Targets) {
        let Transfer {
            kind,
            is_conditional,
            ..
        } = transfer;
        let graph = &mut self.graph;
        let is_open = targets.are_unknown || targets.some_lie_outside;
        match kind {
            TransferKind::Branch | TransferKind::Replay if is_open => {
                graph.has_unknown_targets |= targets.are_unknown;
                graph.leaves_excerpt |= targets.some_lie_outside;
                graph.open_branches.push(from as u32);
            }
            TransferKind::Call if is_open => {
                graph.calls_outside = true;
                if targets.are_unknown {
                    graph.indirect_calls.push(from as u32);
                }
            }
            TransferKind::Return => graph.returns.push(from),
            _ => {}
        }
        graph.has_calls |= matches!(kind, TransferKind::Call | TransferKind::Return);
        if !matches!(kind, TransferKind::Return | TransferKind::Exit) {
            let jumps = targets.positions.iter().map(|&to| Jump {
                from,
                to,
                kind,
                is_conditional,
            });
            graph.jumps.extend(jumps);
            self.block_starts.extend(&targets.positions);
        }
        // A call returns, so it ends its block only where it enters this kernel's own code.
        let is_call = kind == TransferKind::Call;
        if !is_call || !targets.positions.is_empty() {
            self.block_starts.push(from + 1);
        }
        if !is_call && !is_conditional {
            self.dead_ends.push(from);
        }
    }

    fn finish(mut self, kernel_length: usize) -> Graph {
        self.block_starts.extend([0, kernel_length]);
        self.block_starts.sort_unstable();
        self.block_starts.dedup();
        let blocks = self.block_starts.windows(2).map(|bounds| Block {
            rows: bounds[0]..bounds[1],
            ..Block::default()
        });
        self.graph.blocks = blocks.collect();
        for block in 0..self.graph.blocks.len() {
            let successors = self.successors_of(block);
            for &successor in &successors {
                self.graph.blocks[successor].predecessors.push(block);
            }
            self.graph.blocks[block].successors = successors;
        }
        self.graph
    }

    fn successors_of(&self, block: BlockId) -> Vec<BlockId> {
        let graph = &self.graph;
        let last = graph.blocks[block].rows.end - 1;
        let mut successors: Vec<BlockId> = graph
            .jumps_from(last)
            .iter()
            .filter(|jump| jump.kind != TransferKind::Call)
            .map(|jump| graph.block_of(jump.to))
            .collect();
        let falls_through = self.dead_ends.binary_search(&last).is_err();
        if falls_through && block + 1 < graph.blocks.len() {
            successors.push(block + 1);
        }
        successors.sort_unstable();
        successors.dedup();
        successors
    }
}
