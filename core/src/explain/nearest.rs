//! The instruction of a kernel that comes nearest to a step, found without explaining them all.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::align::{OTHER_OPCODE, RELATED_OPCODE};
use super::near_misses::distance;
use super::ranking::Remoteness;
use super::slips::Slip;
use super::{Goal, Problem, cost, problems};
use crate::listing::{Instruction, Kernel};
use crate::pattern::{Extent, Role, Slot};
use crate::plan::{Compiled, PlanKind, StepId, Test};
use crate::search::{Attempt, Env, Matcher, Obstacle, captures};

/// How many instructions of a range are compared with the failing step, to find the nearest.
const LINES_COMPARED: usize = 150;

/// The same, where each comparison follows paths.
const PATHS_COMPARED: usize = 20;

/// The instruction that comes closest to the failing step.
pub(crate) struct Nearest<'a> {
    pub line: Instruction<'a>,
    pub step: StepId,
    pub problems: Vec<Problem>,
}

impl Nearest<'_> {
    /// The lower, the likelier that this is the instruction that was meant.
    fn rank(&self) -> (Remoteness, u32) {
        (Remoteness::of(&self.problems), cost(&self.problems))
    }
}

/// Having no nearest instruction comes last.
pub(super) fn rank_of(nearest: Option<&Nearest<'_>>) -> impl Ord + use<> {
    (nearest.is_none(), nearest.map(Nearest::rank))
}

pub(super) fn nearest<'a>(
    compiled: &Compiled,
    kernel: Kernel<'a>,
    attempt: &Attempt,
) -> Option<Nearest<'a>> {
    let (step, within) = wanted_step(compiled, kernel, &attempt.obstacle)?;
    nearest_within(compiled, step, kernel, within, &attempt.env)
}

/// The step that some instruction should have matched, and where that instruction would be.
pub(super) fn wanted_step(
    compiled: &Compiled,
    kernel: Kernel<'_>,
    obstacle: &Obstacle,
) -> Option<(StepId, Range<usize>)> {
    match obstacle {
        Obstacle::Step { step, at } => Some((*step, *at..kernel.len().min(at + 1))),
        Obstacle::Absent { step, within } => Some((*step, within.clone())),
        Obstacle::Offenders { must, offenders } => Some((*must, offenders[0]..offenders[0] + 1)),
        Obstacle::Count {
            field,
            bounds,
            found,
        } if found.len() < *bounds.start() => {
            let mut counted = (0..compiled.steps.len())
                .filter(|&step| compiled.steps[step].field.starts_with(field));
            // Where a sequence is counted, nothing tells which of its steps is at fault.
            let only = counted.next().filter(|_| counted.next().is_none())?;
            Some((only, 0..kernel.len()))
        }
        _ => None,
    }
}

/// For a matcher of one instruction: the line of the kernel that comes closest without matching.
pub(crate) fn nearest_miss<'a>(matcher: &Matcher, kernel: Kernel<'a>) -> Option<Instruction<'a>> {
    let compiled = matcher.compile(matcher.arch_for(kernel)).ok()?;
    let PlanKind::One(step) = compiled.plan.kind else {
        return None;
    };
    nearest_within(&compiled, step, kernel, 0..kernel.len(), &Env::default())
        .map(|nearest| nearest.line)
}

fn nearest_within<'a>(
    compiled: &Compiled,
    step: StepId,
    kernel: Kernel<'a>,
    within: Range<usize>,
    env: &Env,
) -> Option<Nearest<'a>> {
    let test = &compiled.steps[step].test;
    let compare = |line| {
        let goal = Goal {
            env: Some(env),
            ..Goal::of(line)
        };
        let problems = problems(test, &goal);
        Nearest {
            line,
            step,
            problems,
        }
    };
    let lines = within.map(|index| kernel.instruction(index));
    // Following paths is slow, and one line that fails only on them is as near as any other.
    let fits_text = |line: &Instruction<'_>| captures(test, line.text(), None).is_some();
    if test.follows_paths() {
        let mut fitting = lines
            .clone()
            .filter(fits_text)
            .take(PATHS_COMPARED)
            .map(compare);
        if let Some(nearest) = fitting.find(|nearest| !nearest.problems.is_empty()) {
            return Some(nearest);
        }
    }
    worth_comparing(test, lines)
        .filter(|line| !test.follows_paths() || !fits_text(line))
        .map(compare)
        .filter(|nearest| !nearest.problems.is_empty())
        .min_by_key(|nearest| (nearest.rank(), nearest.line.index()))
}

/// The lines with the nearest opcodes. A line comes before the others if it is the first with its
/// modifiers or has an operand that differs by a slip, so that common lines do not crowd it out.
fn worth_comparing<'a>(
    test: &Test,
    lines: impl ExactSizeIterator<Item = Instruction<'a>>,
) -> impl Iterator<Item = Instruction<'a>> {
    // A step that had to match at one place is compared with that line, however unlike they are.
    let is_one_line = lines.len() == 1;
    let (mut distances, mut seen) = (HashMap::default(), HashSet::default());
    let mut related = Vec::new();
    let spelled_out = spelled_out_operands(test);
    for line in lines {
        let known = distances.entry(line.opcode());
        let distance = *known.or_insert_with(|| distance(test, line.opcode()));
        if is_one_line || distance < OTHER_OPCODE {
            let mnemonic = line.text().split(' ').find(|word| !word.starts_with('@'));
            let is_repeat = !seen.insert(mnemonic) && !has_slip(line, &spelled_out);
            related.push(((distance / RELATED_OPCODE, is_repeat), line));
        }
    }
    related.sort_by_key(|(order, _)| *order);
    related.truncate(LINES_COMPARED);
    related.into_iter().map(|(_, line)| line)
}

/// The slots of operands that the user wrote, other than by a wildcard or a variable.
fn spelled_out_operands(test: &Test) -> Vec<&Slot> {
    let forms = test.patterns().into_iter().flat_map(|each| &each.forms);
    let is_spelled_out = |slot: &&Slot| {
        let written = slot.written.as_deref();
        slot.role == Role::Operand
            && written.is_some_and(|it| !it.is_empty() && !it.contains(['*', '$']))
    };
    forms
        .flat_map(|form| &form.slots)
        .filter(is_spelled_out)
        .collect()
}

fn has_slip(line: Instruction<'_>, slots: &[&Slot]) -> bool {
    slots.iter().any(|slot| {
        let mut operands = line.decoded().operands();
        operands.any(|operand| {
            let token = &line.text()[operand.span];
            Slip::of(slot, token).is_some() && !slot.accepts(token, Extent::Whole)
        })
    })
}
