//! The drawing beside the listing: block boundaries, loop brackets and branch arrows.

use std::cell::RefCell;
use std::ops::{Range, RangeInclusive};
use std::rc::Rc;

use sassmatch::{Branch, ControlFlow, Instruction, Kernel};
use serde::{Deserialize, Serialize};

use super::Bench;

const LOOP_LANES: usize = 3;
const ARROW_LANES: usize = 4;
const KERNELS_KEPT: usize = 8;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gutter {
    pub starts_block: bool,
    /// Outermost first.
    pub loops: Vec<Stroke>,
    /// The first is nearest the code.
    pub arrows: Vec<Stroke>,
}

/// What one lane shows in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stroke {
    Blank,
    Through,
    Top { is_target: bool },
    Bottom { is_target: bool },
    Point,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RegisterUse {
    pub instruction: u32,
    pub span: Range<usize>,
    pub is_write: bool,
}

/// A bracket or an arrow, over some of a kernel's rows.
#[derive(Clone)]
struct Span {
    rows: RangeInclusive<usize>,
    /// The row that an arrow points at.
    target: Option<usize>,
}

/// Spans that do not overlap, in order.
type Lane = Vec<Span>;

pub(super) struct Drawing {
    /// In order.
    block_starts: Vec<usize>,
    branches: Vec<Branch>,
    loops: Vec<Lane>,
    arrows: Vec<Lane>,
}

/// The drawings of the kernels last looked at.
#[derive(Default)]
pub(super) struct Drawings(RefCell<Vec<(usize, Rc<Drawing>)>>);

impl Drawings {
    pub fn of(&self, kernel: Kernel<'_>) -> Rc<Drawing> {
        let mut kept = self.0.borrow_mut();
        if let Some((_, drawing)) = kept.iter().find(|(index, _)| *index == kernel.index()) {
            return drawing.clone();
        }
        let drawing = Rc::new(Drawing::of(&ControlFlow::of(kernel)));
        kept.truncate(KERNELS_KEPT - 1);
        kept.insert(0, (kernel.index(), drawing.clone()));
        drawing
    }
}

impl Drawing {
    fn of(flow: &ControlFlow<'_>) -> Self {
        let brackets = flow.loops().map(|lines| Span {
            rows: lines.start..=lines.end - 1,
            target: None,
        });
        let mut drawn: Vec<Branch> = flow
            .branches()
            .filter(|each| each.from != each.to)
            .collect();
        // The shortest come first, and so lie nearest the code.
        drawn.sort_by_key(|branch| branch.from.abs_diff(branch.to));
        let arrows = drawn.into_iter().map(|Branch { from, to, .. }| Span {
            rows: from.min(to)..=from.max(to),
            target: Some(to),
        });
        Self {
            block_starts: flow.blocks().map(|block| block.lines.start).collect(),
            branches: flow.branches().collect(),
            loops: lanes(brackets, LOOP_LANES),
            arrows: lanes(arrows, ARROW_LANES),
        }
    }

    pub fn gutter(&self, index: usize) -> Gutter {
        let strokes = |lanes: &[Lane]| lanes.iter().map(|lane| stroke(lane, index)).collect();
        Gutter {
            starts_block: index > 0 && self.block_starts.binary_search(&index).is_ok(),
            loops: strokes(&self.loops),
            arrows: strokes(&self.arrows),
        }
    }

    /// The first instruction that the line may branch to.
    pub fn target(&self, line: Instruction<'_>) -> Option<u32> {
        let branches = &self.branches;
        let first = branches.partition_point(|branch| branch.from < line.index());
        let branch = branches.get(first)?;
        (branch.from == line.index()).then(|| line.kernel().instruction(branch.to).id())
    }
}

/// Each span takes the first lane with room. One that finds none is not drawn; its target is
/// still a link.
fn lanes(spans: impl Iterator<Item = Span>, most: usize) -> Vec<Lane> {
    let mut lanes = vec![Lane::new(); most];
    for span in spans {
        for lane in &mut lanes {
            let at = lane.partition_point(|other| other.rows.end() < span.rows.start());
            let next = lane.get(at);
            if next.is_none_or(|next| next.rows.start() > span.rows.end()) {
                lane.insert(at, span);
                break;
            }
        }
    }
    lanes.retain(|lane| !lane.is_empty());
    lanes
}

fn stroke(lane: &Lane, index: usize) -> Stroke {
    let span = lane.get(lane.partition_point(|span| *span.rows.end() < index));
    let Some(Span { rows, target }) = span.filter(|span| span.rows.contains(&index)) else {
        return Stroke::Blank;
    };
    let is_target = *target == Some(index);
    match (*rows.start() == index, *rows.end() == index) {
        (true, true) => Stroke::Point,
        (true, false) => Stroke::Top { is_target },
        (false, true) => Stroke::Bottom { is_target },
        (false, false) => Stroke::Through,
    }
}

impl Bench {
    /// Where the value of the register whose token starts at byte `at` is written and read.
    pub fn register_uses(&self, instruction: u32, at: usize) -> Vec<RegisterUse> {
        let Some(line) = self.listing().instruction(instruction) else {
            return Vec::new();
        };
        let uses = ControlFlow::of(line.kernel()).uses_of_value(line.index(), at);
        uses.into_iter()
            .map(|each| RegisterUse {
                instruction: each.line.id(),
                span: each.span,
                is_write: each.is_write,
            })
            .collect()
    }
}
