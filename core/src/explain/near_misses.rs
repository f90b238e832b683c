//! The instructions that almost match, grouped by cause. Each distinct text is explained once.

use foldhash::HashMap;

use super::align::{OTHER_OPCODE, RELATED_OPCODE, opcode_distance};
use super::ranking::Remoteness;
use super::{Goal, Problem, cost, noun, paths, problems, wording};
use crate::arch::Arch;
use crate::diagnostic::counted;
use crate::listing::{Instruction, Kernel, Listing, RowId, TextId};
use crate::pattern::{Pattern, Role};
use crate::plan::{Compiled, Test};
use crate::search::{Inquiry, Search};

/// Work is counted in rows looked at. This much makes one step.
const STEP_WORK: usize = 100_000;
/// The work of explaining a near miss, and of finding that a text is none.
const EXPLANATION_WORK: usize = 500;
const DISMISSAL_WORK: usize = 50;
/// That of following paths through one row.
const PATH_WORK: usize = 20;

/// What the instructions of one group have in common.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Reason {
    /// Such as `load`.
    noun: &'static str,
    /// Each problem's cause, such as `is 64 bits`.
    causes: Vec<String>,
}

/// The instructions that miss for one reason.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    reason: Reason,
    /// These two are those of its first instruction.
    remoteness: Remoteness,
    cost: u32,
    pub rows: Vec<RowId>,
}

impl Group {
    /// `312 loads are 64 bits`
    pub fn sentence(&self) -> String {
        let Reason { noun, causes } = &self.reason;
        let causes: Vec<String> = match self.rows.len() {
            1 => causes.clone(),
            _ => causes.iter().map(|cause| wording::plural(cause)).collect(),
        };
        format!(
            "{} {}",
            counted(self.rows.len(), noun),
            causes.join(" and ")
        )
    }
}

/// A grouping in progress. It follows a finished search.
#[derive(Debug, Default)]
pub(crate) struct NearMisses {
    groups: Vec<Group>,
    /// Positions in `groups`.
    by_reason: HashMap<Reason, usize>,
    /// The group of each text seen so far; `None` for one that is no near miss.
    by_text: HashMap<(Arch, TextId), Option<usize>>,
    /// Each opcode's distance from the wanted one, by its number, once it is known.
    distances: HashMap<Arch, Vec<Option<u32>>>,
    next_row: RowId,
    /// Set for a second pass, when nothing has the right opcode.
    takes_related_opcodes: bool,
}

/// The problems of a line that is near enough to point out unasked.
pub(crate) fn near_miss(
    test: &Test,
    text: &str,
    arch: Arch,
    takes_related_opcodes: bool,
) -> Option<Vec<Problem>> {
    let found = problems(test, &Goal::of_text(text, arch));
    let is_near = (1..too_far(takes_related_opcodes)).contains(&cost(&found));
    is_near.then_some(found)
}

/// The least cost that is no longer a near miss.
fn too_far(takes_related_opcodes: bool) -> u32 {
    if takes_related_opcodes {
        OTHER_OPCODE
    } else {
        RELATED_OPCODE
    }
}

impl NearMisses {
    pub fn takes_related_opcodes(&self) -> bool {
        self.takes_related_opcodes
    }

    pub fn is_done(&self, listing: &Listing) -> bool {
        self.next_row as usize >= listing.instruction_count()
    }

    /// The groups nearest to what was meant first. Size only decides between equals.
    pub fn ranked(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.iter().collect();
        groups.sort_by_key(|group| {
            (
                group.remoteness,
                std::cmp::Reverse(group.rows.len()),
                group.cost,
            )
        });
        groups
    }

    /// Groups the whole listing at once.
    pub fn whole(search: &Search, listing: &Listing) -> Self {
        let mut grouping = Self::default();
        while !grouping.is_done(listing) {
            grouping.step(search, listing);
        }
        grouping
    }

    /// Groups for a few milliseconds.
    pub fn step(&mut self, search: &Search, listing: &Listing) {
        let mut work = 0;
        while work < STEP_WORK
            && let Some(first) = listing.instruction(self.next_row)
        {
            match search
                .compiled(first.kernel)
                .and_then(Compiled::single_test)
            {
                Some(test) => {
                    let arch = search.matcher.arch_for(first.kernel);
                    if first.index() == 0 && test.follows_paths() {
                        work += self.group_by_paths(first.kernel, test, search);
                    }
                    let budget = STEP_WORK.saturating_sub(work);
                    work += self.group_from(first, test, arch, listing, budget);
                }
                None => self.next_row = first.kernel.data().rows.end,
            }
        }
        let found_nothing = self.is_done(listing) && self.groups.is_empty() && search.count() == 0;
        if found_nothing && !self.takes_related_opcodes {
            *self = Self {
                takes_related_opcodes: true,
                ..Self::default()
            };
        }
    }

    /// Groups the lines of a kernel whose text fits, and that fail on its paths. Returns the work done.
    fn group_by_paths(&mut self, kernel: Kernel<'_>, test: &Test, search: &Search) -> usize {
        let result = &search.results[kernel.index];
        if result.undecided.is_some() {
            return 0;
        }
        Inquiry::of(kernel, |inquiry| {
            for line in kernel.instructions() {
                if result.holding(line.index()).is_none()
                    && let Some(unmet) = inquiry.unmet_condition(test, line.index())
                    && let Some(problem) = paths::brief_problem(unmet, line.text())
                {
                    let group = self.group_for(line.text(), &[problem]);
                    self.groups[group].rows.push(line.id());
                }
            }
        });
        kernel.len() * PATH_WORK
    }

    /// Goes on from `first` until its kernel ends or the `budget` is spent. Returns the work done.
    fn group_from(
        &mut self,
        first: Instruction<'_>,
        test: &Test,
        arch: Arch,
        listing: &Listing,
        budget: usize,
    ) -> usize {
        let kernel = first.kernel;
        let mut distances = self.distances.remove(&arch).unwrap_or_default();
        distances.resize(listing.texts.mnemonic_count(), None);
        let mut work = 0;
        for (index, row) in kernel.rows().iter().enumerate().skip(first.index()) {
            let line = kernel.instruction(index);
            let distance = *distances[row.mnemonic as usize]
                .get_or_insert_with(|| distance(test, line.opcode()));
            if distance < too_far(self.takes_related_opcodes) {
                work += self.add(line, row.text, test, arch);
            }
            self.next_row += 1;
            work += 1;
            if work >= budget {
                break;
            }
        }
        self.distances.insert(arch, distances);
        work
    }

    /// Puts the line in its group, if it is a near miss. Returns the work done.
    fn add(&mut self, line: Instruction<'_>, text: TextId, test: &Test, arch: Arch) -> usize {
        let mut work = 0;
        if !self.by_text.contains_key(&(arch, text)) {
            let problems = near_miss(test, line.text(), arch, self.takes_related_opcodes);
            let group = problems.map(|problems| self.group_for(line.text(), &problems));
            self.by_text.insert((arch, text), group);
            work = match group {
                Some(_) => EXPLANATION_WORK,
                None => DISMISSAL_WORK,
            };
        }
        if let Some(group) = self.by_text[&(arch, text)] {
            self.groups[group].rows.push(line.id());
        }
        work
    }

    /// The position of the group for these problems, which is made if need be.
    fn group_for(&mut self, text: &str, problems: &[Problem]) -> usize {
        let causes = problems.iter().map(|problem| problem.cause.clone());
        let reason = Reason {
            noun: noun(text),
            causes: causes.collect(),
        };
        *self.by_reason.entry(reason.clone()).or_insert_with(|| {
            self.groups.push(Group {
                reason,
                remoteness: Remoteness::of(problems),
                cost: cost(problems),
                rows: Vec::new(),
            });
            self.groups.len() - 1
        })
    }
}

/// How far an opcode is from the nearest one that the test wants.
pub(super) fn distance(test: &Test, opcode: &str) -> u32 {
    let distances = test
        .patterns()
        .into_iter()
        .map(|pattern| distance_from_pattern(pattern, opcode));
    distances.min().unwrap_or(0)
}

fn distance_from_pattern(pattern: &Pattern, opcode: &str) -> u32 {
    if pattern.admits_opcode(opcode) {
        return 0;
    }
    let slots = pattern.forms.iter().flat_map(|form| &form.slots);
    let opcodes = slots.filter(|slot| slot.role == Role::Opcode);
    opcodes
        .map(|slot| opcode_distance(slot, opcode))
        .min()
        .unwrap_or(0)
}
