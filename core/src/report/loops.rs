//! A kernel's loops at a glance: how they nest, what they are made of, and the registers they need.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::mix::{Mix, Tally, Traffic};
use crate::api::{ControlFlow, Loop};
use crate::isa::Execution;
use crate::listing::Kernel;

/// One loop. Positions are those of [`Instruction::index`](crate::Instruction::index).
///
/// Its figures include the loops nested in it and the subroutines that it calls. They count each
/// instruction once, however often it runs, and leave out `@!PT` lines.
///
/// ```
/// use sassmatch::report::LoopSummary;
///
/// let code = "top:\nLDG.E.64 R4, [R2.64]\nFADD R0, R4, R5\n@P0 BRA top\nEXIT";
/// let listing: sassmatch::Listing = code.parse()?;
/// let only = &LoopSummary::of(listing.kernel_at(0))[0];
/// assert_eq!((only.instructions, only.mix.fp32, only.bytes.global.loaded), (3, 1, 8));
/// # Ok::<(), sassmatch::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LoopSummary {
    /// Its place in [`ControlFlow::loop_nest`].
    pub number: usize,
    /// The [`number`](Self::number) of the loop around it.
    pub parent: Option<usize>,
    /// 1 for a loop that no other is around.
    pub depth: usize,
    /// The position at which it is entered.
    pub header: usize,
    /// The position of its first instruction, subroutines aside.
    pub first: usize,
    /// The position of its last.
    pub last: usize,
    /// Where its last instruction was compiled from. That is the branch back, which the loop's own statement makes.
    pub source: Option<SourceLine>,
    /// How many instructions it has.
    pub instructions: usize,
    /// Those by kind.
    pub mix: Mix,
    /// The bytes that they move.
    pub bytes: Traffic,
    /// The most general registers that are live in it. `None` unless the flow [is complete](ControlFlow::is_complete).
    pub most_live: Option<usize>,
    /// The sum of its instructions' [samples](crate::Figures::samples), if the dump is a profile.
    pub samples: Option<u64>,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct SourceLine {
    /// The file, as the dump names it.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
}

impl LoopSummary {
    /// A kernel's loops as a tree is read: each before those nested in it, and siblings in the listing's order.
    pub fn of(kernel: Kernel<'_>) -> Vec<Self> {
        let flow = ControlFlow::of(kernel);
        let nest: Vec<Loop> = flow.loop_nest().collect();
        if nest.is_empty() {
            return Vec::new();
        }
        let order = tree_order(&nest);
        let contents = contents_of_loops(kernel, &flow, &nest, &order);
        let has_samples = kernel.samples().is_some();
        let summary = |number: usize| {
            let (each, Contents { tally, most_live }) = (&nest[number], contents[number]);
            let last = each.lines.end - 1;
            let source = kernel.instruction(last).source();
            Self {
                number,
                parent: each.parent,
                depth: each.depth,
                header: each.header,
                first: each.lines.start,
                last,
                source: source.map(|(file, line)| SourceLine {
                    file: file.to_owned(),
                    line,
                }),
                instructions: tally.instructions,
                mix: tally.mix,
                bytes: tally.bytes,
                most_live: most_live.map(usize::from),
                samples: has_samples.then_some(tally.samples as u64),
            }
        };
        order.into_iter().map(summary).collect()
    }

    /// Why a kernel may have loops that are not shown, or other figures.
    pub fn doubts(kernel: Kernel<'_>) -> Vec<&'static str> {
        let mut doubts = Vec::new();
        if !ControlFlow::of(kernel).is_complete() {
            doubts.push("a branch's targets are unknown or outside the listing, so loops may be missing and live registers are unknown");
        }
        if kernel.gaps().len() > 0 {
            doubts
                .push("not all of this kernel was read, so loops may be missing and figures wrong");
        }
        doubts
    }
}

fn tree_order(nest: &[Loop]) -> Vec<usize> {
    let mut last_first: Vec<usize> = (0..nest.len()).collect();
    last_first.sort_by_key(|&number| std::cmp::Reverse(nest[number].lines.start));
    let mut children = vec![Vec::new(); nest.len()];
    let mut pending = Vec::new();
    for number in last_first {
        match nest[number].parent {
            Some(parent) => children[parent].push(number),
            None => pending.push(number),
        }
    }
    let mut order = Vec::with_capacity(nest.len());
    while let Some(number) = pending.pop() {
        order.push(number);
        pending.append(&mut children[number]);
    }
    order
}

/// What a block or a loop holds.
#[derive(Clone, Copy, Default)]
struct Contents {
    tally: Tally,
    most_live: Option<u16>,
}

impl Contents {
    fn of(kernel: Kernel<'_>, lines: Range<usize>, live: Option<&[u16]>) -> Self {
        let mut contents = Self::default();
        let lines = lines.map(|position| kernel.instruction(position));
        for line in lines.filter(|line| line.execution() != Execution::Never) {
            contents.tally.count(line.outline());
            let samples = line.samples().unwrap_or(0).try_into().unwrap_or(usize::MAX);
            contents.tally.samples = contents.tally.samples.saturating_add(samples);
            contents.most_live = contents.most_live.max(live.map(|live| live[line.index()]));
        }
        contents
    }

    fn add(&mut self, other: Self) {
        self.tally.add(other.tally);
        self.most_live = self.most_live.max(other.most_live);
    }
}

/// By loop. Each passes its sum to its parent, so a deep nest takes no longer than a flat one.
///
/// A subroutine's block may be in several loops. The innermost loop around two of them would then
/// get it twice, so that loop takes it off once.
fn contents_of_loops(
    kernel: Kernel<'_>,
    flow: &ControlFlow<'_>,
    nest: &[Loop],
    order: &[usize],
) -> Vec<Contents> {
    let of_block = |lines| Contents::of(kernel, lines, flow.live_counts());
    let blocks: Vec<Contents> = flow.blocks().map(|block| of_block(block.lines)).collect();
    let mut contents = vec![Contents::default(); nest.len()];
    let mut repeated = vec![Tally::default(); nest.len()];
    // A turn is a place in `order`.
    let mut last_turn_of_block = vec![None; blocks.len()];
    let mut turns_around = Vec::new();
    for (turn, &number) in order.iter().enumerate() {
        turns_around.truncate(nest[number].depth - 1);
        turns_around.push(turn);
        for &block in &nest[number].own_blocks {
            contents[number].add(blocks[block]);
            let Some(earlier) = last_turn_of_block[block].replace(turn) else {
                continue;
            };
            let around_both = turns_around.partition_point(|&outer| outer <= earlier);
            if let Some(&innermost) = turns_around[..around_both].last() {
                repeated[order[innermost]].add(blocks[block].tally);
            }
        }
    }
    for &number in order.iter().rev() {
        contents[number].tally.subtract(repeated[number]);
        if let Some(parent) = nest[number].parent {
            let inner = contents[number];
            contents[parent].add(inner);
        }
    }
    contents
}
