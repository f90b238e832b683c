//! Which of the kernels that a sequence fails in to explain first.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::align::RELATED_OPCODE;
use super::near_misses::distance;
use super::nearest::{rank_of, wanted_step};
use super::sequence::{Failure, failure};
use crate::arch::Arch;
use crate::listing::Kernel;
use crate::plan::{StepId, Test};
use crate::search::{self, Obstacle, Search};

/// How many kernels that got equally far are explained, to find the likeliest cause among them.
const KERNELS_COMPARED: usize = 24;

/// How near a kernel comes to a match, by what is cheap to tell. The fields are compared in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Standing {
    hits: Reverse<usize>,
    /// 0 if the kernel has the failing step's opcode.
    opcode: u32,
    /// Whether a step that had to stand in one place stands nowhere else either.
    is_nowhere: bool,
}

/// The distance of each opcode from each step, since kernels have most opcodes in common.
type Distances<'a> = HashMap<(Arch, StepId, &'a str), u32>;

/// The failures of kernels that have no match: those that got furthest first, and among them those
/// with the nearest miss.
pub(crate) fn likeliest_failures<'a, 's>(
    search: &'s Search,
    kernels: impl Iterator<Item = Kernel<'a>>,
) -> impl Iterator<Item = Failure<'a>> {
    let mut distances = Distances::default();
    let mut failing: Vec<(Standing, Kernel<'a>)> = kernels
        .filter_map(|kernel| Some((standing(search, kernel, &mut distances)?, kernel)))
        .collect();
    failing.sort_by_key(|(standing, _)| *standing);
    let best = failing.first().map(|(standing, _)| *standing);
    let tied = failing.partition_point(|(standing, _)| Some(*standing) == best);

    let mut failures = failing
        .into_iter()
        .filter_map(|(_, kernel)| failure(&search.matcher, kernel));
    let mut leading: Vec<_> = failures.by_ref().take(tied.min(KERNELS_COMPARED)).collect();
    leading.sort_by_key(|failure| rank_of(failure.nearest.as_ref()));
    leading.into_iter().chain(failures)
}

/// `None` if the kernel matches, or if the matcher is about one instruction.
fn standing<'a>(
    search: &Search,
    kernel: Kernel<'a>,
    distances: &mut Distances<'a>,
) -> Option<Standing> {
    let compiled = search.compiled(kernel)?;
    if compiled.single_test().is_some() {
        return None;
    }
    let (result, attempts) = search::traced(compiled, kernel);
    let first = attempts.first();
    let wanted = first.and_then(|attempt| wanted_step(compiled, kernel, &attempt.obstacle));
    let opcode = wanted.and_then(|(step, _)| {
        let arch = search.matcher.arch_for(kernel);
        let each = kernel.instructions().map(|line| {
            let known = distances.entry((arch, step, line.opcode()));
            *known.or_insert_with(|| distance(&compiled.steps[step].test, line.opcode()))
        });
        each.min()
    });
    let is_nowhere = first.is_some_and(|attempt| match attempt.obstacle {
        Obstacle::Step { step, .. } => !has_text_for(&compiled.steps[step].test, kernel),
        _ => false,
    });
    (result.count() == 0).then(|| Standing {
        hits: Reverse(first.map_or(0, |attempt| attempt.hits.len())),
        opcode: opcode.unwrap_or(0) / RELATED_OPCODE,
        is_nowhere,
    })
}

fn has_text_for(test: &Test, kernel: Kernel<'_>) -> bool {
    test.patterns().into_iter().any(|pattern| {
        let mut lines = kernel.instructions();
        lines.any(|line| pattern.program().accepts(line.text()))
    })
}
