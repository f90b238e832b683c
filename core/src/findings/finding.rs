//! What the rules found in one kernel. It borrows nothing, so the listing need not be kept.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::rule::Scope;
use super::{Rule, Severity};
use crate::diagnostic::english::percentage;
use crate::flow::{Flow, LoopId};
use crate::listing::{Instruction, Kernel};
use crate::search::KernelResult;

/// The outcome of every rule on one kernel.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct KernelFindings {
    /// Warnings before notes. Among those, the one with most samples comes first, and then the one in most loops.
    pub findings: Vec<Finding>,
    /// The rules that may have missed something here, each with the reason.
    pub undecided: Vec<(Rule, &'static str)>,
}

impl KernelFindings {
    /// Whether it is sure that no rule of the severity [`Severity::Warning`] has anything to say.
    pub fn is_free_of_warnings(&self) -> bool {
        let found = self.findings.iter().map(|finding| &finding.rule);
        let mut rules = found.chain(self.undecided.iter().map(|(rule, _)| rule));
        rules.all(|rule| rule.severity() < Severity::Warning)
    }

    pub(super) fn add(&mut self, rule: &Rule, result: &KernelResult, kernel: Kernel<'_>) {
        let mut by_cause: BTreeMap<Cause<'_>, Vec<Instruction<'_>>> = BTreeMap::new();
        for number in 0..result.count() {
            let hits = result.hits(number).iter();
            let mut lines = hits.map(|hit| kernel.instruction(hit.index())).peekable();
            if let Some(&first) = lines.peek() {
                let cause = Cause::of(first, rule.0.one_per);
                by_cause.entry(cause).or_default().extend(lines);
            }
        }
        let findings = by_cause
            .into_values()
            .filter_map(|lines| Finding::of(rule, &lines));
        self.findings.extend(findings);
        let doubt = result.undecided.map(|doubt| (rule.clone(), doubt.reason()));
        self.undecided.extend(doubt);
    }

    /// Equals stay in the order of their rules.
    pub(super) fn rank(&mut self) {
        let rank = |finding: &Finding| Reverse(finding.weight());
        self.findings.sort_by_key(rank);
    }
}

/// One cause, however many instructions show it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Finding {
    /// The rule that found it.
    pub rule: Rule,
    /// The [`Instruction::index`] of each instruction that shows it, in order.
    pub positions: Vec<usize>,
    /// The most loops that any of them is in.
    pub loop_depth: usize,
    /// The first of those that are in so many.
    pub first: Quote,
    /// The sum of their [samples](crate::Figures::samples) and of their witnesses'
    /// [waypoints](crate::Witness::waypoints), if the kernel has a profile.
    pub samples: Option<u64>,
    /// The samples in which other instructions stalled while they [awaited](Instruction::awaited)
    /// one of these. They may have awaited something else too.
    pub samples_waiting: u64,
}

impl Finding {
    /// What findings are ranked by. The greatest comes first.
    pub fn weight(&self) -> impl Ord + use<> {
        let samples = self
            .samples
            .map(|own| own.saturating_add(self.samples_waiting));
        (self.rule.severity(), samples, self.loop_depth)
    }

    /// Its share of the kernel's samples, and that of the instructions that wait for it.
    pub fn describe_samples(&self, kernel: Kernel<'_>) -> Option<String> {
        let all = kernel.samples()?;
        let own = format!("{} of the kernel's samples", percentage(self.samples?, all));
        Some(match self.samples_waiting {
            0 => own,
            waiting => format!("{own}, and {} wait for it", percentage(waiting, all)),
        })
    }

    fn of(rule: &Rule, lines: &[Instruction<'_>]) -> Option<Self> {
        let flow = Flow::of(lines.first()?.kernel);
        let depth_of =
            |line: &Instruction<'_>| flow.loops().depth_of(flow.graph().block_of(line.index()));
        let first = lines.iter().min_by_key(|line| Reverse(depth_of(line)))?;
        let mut positions: Vec<usize> = lines.iter().map(|line| line.index()).collect();
        positions.sort_unstable();
        positions.dedup();
        Some(Self {
            rule: rule.clone(),
            samples: None,
            samples_waiting: 0,
            positions,
            loop_depth: depth_of(first),
            first: Quote::of(*first),
        })
    }
}

/// An instruction, apart from its listing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Quote {
    /// As [`Instruction::index`].
    pub index: usize,
    /// As [`Instruction::place`].
    pub place: String,
    /// As [`Instruction::text`].
    pub text: String,
    /// As [`Instruction::source`].
    pub source: Option<(String, u32)>,
}

impl Quote {
    /// Copies what is shown of an instruction.
    pub fn of(line: Instruction<'_>) -> Self {
        Self {
            index: line.index(),
            place: line.place(),
            text: line.text().to_owned(),
            source: line.source().map(|(file, at)| (file.to_owned(), at)),
        }
    }
}

/// What the matches of one finding have in common.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Cause<'a> {
    Kernel,
    SourceLine(&'a str, u32),
    /// `None` stands for the code outside all loops.
    Loop(Option<LoopId>),
}

impl<'a> Cause<'a> {
    fn of(line: Instruction<'a>, scope: Scope) -> Self {
        match (scope, line.source()) {
            (Scope::Kernel, _) => Self::Kernel,
            (Scope::Line, Some((file, at))) => Self::SourceLine(file, at),
            (Scope::Line, None) => {
                let flow = Flow::of(line.kernel);
                let block = flow.graph().block_of(line.index());
                Self::Loop(flow.loops().innermost_around(block).last().copied())
            }
        }
    }
}
