//! The outcome of the checks, as a grid of checks by kernel.

use std::ops::Range;

use sassmatch::check::{Check, CheckOutcome, KernelVerdict};
use sassmatch::{Instruction, Kernel};
use serde::{Deserialize, Serialize};

use super::{Bench, CheckStatus, Expectations, KernelRow, Query, counted};

const BASELINE: &str = "no worse than the baseline";
const MOST_REMARKS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckGrid {
    /// The checks, and then any baseline.
    pub checks: Vec<CheckColumn>,
    pub total: usize,
    /// The kernels that some check selects, failing ones first.
    pub rows: Vec<CheckRow>,
    pub is_done: bool,
    pub summary: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckColumn {
    pub name: String,
    /// `None` until all have run.
    pub is_passed: Option<bool>,
    /// What fails the check besides its kernels. With any, no kernel passes.
    pub faults: Vec<String>,
    /// What differs from the baseline, and passes.
    pub remarks: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckRow {
    pub kernel: KernelRow,
    pub cells: Vec<CheckStatus>,
}

/// A cell of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellId {
    pub column: usize,
    pub kernel: usize,
}

/// How one kernel fares under one check, and why.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CellDetail {
    pub check: String,
    pub kernel: String,
    pub status: CheckStatus,
    /// What the check asks, a part in each.
    pub demands: Vec<String>,
    pub reasons: Vec<String>,
    /// The line to open on: a match, or the one at fault.
    pub instruction: u32,
    pub matcher: Option<(Query, Expectations)>,
}

impl Bench {
    pub fn check_grid(&self, range: Range<usize>) -> CheckGrid {
        let kernels = self.listing().kernels();
        let count = self.checking.checks.len() + usize::from(self.checking.baseline.is_some());
        let (mut columns, mut statuses) = (Vec::new(), Vec::new());
        for number in 0..count {
            let outcome = self.check_outcome(number);
            statuses.push(statuses_by_kernel(outcome.as_ref(), kernels.len()));
            columns.push(self.column(number, outcome));
        }
        let cells = |kernel: Kernel<'_>| {
            Vec::from_iter(statuses.iter().map(|column| column[kernel.index()]))
        };
        let is_selected = |&kernel: &Kernel<'_>| {
            cells(kernel)
                .iter()
                .any(|&it| it != CheckStatus::NotSelected)
        };
        let mut selected = Vec::from_iter(kernels.filter(is_selected));
        selected.sort_by_cached_key(|&kernel| !cells(kernel).into_iter().any(CheckStatus::fails));
        let row = |&kernel: &Kernel<'_>| CheckRow {
            kernel: self.kernel_row(kernel),
            cells: cells(kernel),
        };
        CheckGrid {
            summary: summary(&columns, statuses.iter().flatten().copied()),
            is_done: self.are_checks_done(),
            total: selected.len(),
            rows: selected
                .iter()
                .skip(range.start)
                .take(range.len())
                .map(row)
                .collect(),
            checks: columns,
        }
    }

    fn column(&self, number: usize, outcome: Option<CheckOutcome<'_>>) -> CheckColumn {
        let whole = outcome.as_ref().filter(|_| self.are_checks_done());
        let is_passed = whole.map(CheckOutcome::passed);
        let outcome = outcome.unwrap_or_default();
        let mut remarks = outcome.remarks().to_vec();
        if let more @ 1.. = remarks.len().saturating_sub(MOST_REMARKS) {
            remarks.splice(MOST_REMARKS.., [format!("and {more} more")]);
        }
        CheckColumn {
            name: self
                .checking
                .checks
                .get(number)
                .map_or(BASELINE, Check::name)
                .to_owned(),
            is_passed,
            faults: outcome.faults().to_vec(),
            remarks,
        }
    }

    pub fn cell_detail(&self, cell: CellId) -> Option<CellDetail> {
        let (check, outcome) = (
            self.checking.checks.get(cell.column),
            self.check_outcome(cell.column)?,
        );
        let verdict = outcome
            .verdicts()
            .iter()
            .find(|it| it.kernel.index() == cell.kernel)?;
        let why = check.and_then(|check| check.explain(verdict));
        let mut reasons = outcome.faults().to_vec();
        if verdict.misses_matcher {
            let nothing_near = "no instruction of this kernel comes near".to_owned();
            reasons.push(why.as_ref().map_or(nothing_near, ToString::to_string));
        }
        reasons.extend(verdict.breaches.iter().map(|breach| breach.message.clone()));
        let missed = why.and_then(|why| why.line().or_else(|| why.failure()?.offenders().next()));
        let line = missed.or_else(|| self.line_to_show(cell.column, verdict));
        Some(CellDetail {
            check: check.map_or(BASELINE, Check::name).to_owned(),
            kernel: format!(
                "{} {}",
                verdict.kernel.title(),
                verdict.kernel.effective_arch()
            ),
            status: shown_status(verdict, &outcome),
            demands: check.map(demands).unwrap_or_default(),
            reasons,
            instruction: line.map_or(verdict.kernel.ids().start, Instruction::id),
            matcher: check
                .and_then(|it| Some((Query::of(it.matcher()?), it.expectations().clone()))),
        })
    }

    /// The first finding, or else the first match.
    fn line_to_show<'a>(
        &'a self,
        column: usize,
        verdict: &KernelVerdict<'a>,
    ) -> Option<Instruction<'a>> {
        let kernel = verdict.kernel;
        match verdict.breaches.iter().find_map(|it| it.finding.as_ref()) {
            Some((_, quote)) => Some(kernel.instruction(quote.index)),
            None => self
                .check_run(column)?
                .matches(kernel)?
                .iter()
                .next()?
                .lines()
                .next(),
        }
    }
}

fn statuses_by_kernel(outcome: Option<&CheckOutcome<'_>>, kernels: usize) -> Vec<CheckStatus> {
    let Some(outcome) = outcome else {
        return vec![CheckStatus::Pending; kernels];
    };
    let mut statuses = vec![CheckStatus::NotSelected; kernels];
    for verdict in outcome.verdicts() {
        statuses[verdict.kernel.index()] = shown_status(verdict, outcome);
    }
    statuses
}

/// A faulty check proves nothing of a kernel that it lets through.
fn shown_status(verdict: &KernelVerdict<'_>, outcome: &CheckOutcome<'_>) -> CheckStatus {
    match verdict.status {
        CheckStatus::Pass if !outcome.faults().is_empty() => CheckStatus::Undecided,
        status => status,
    }
}

fn demands(check: &Check) -> Vec<String> {
    let mut demands = Vec::from_iter(check.matcher().map(ToString::to_string));
    if !check.budget().is_empty() {
        demands.push(format!("budget: {}", check.budget()));
    }
    let denied = Vec::from_iter(check.denied().iter().map(|rule| rule.id()));
    if !denied.is_empty() {
        demands.push(format!("deny: {}", denied.join(", ")));
    }
    demands
}

/// `1 of 2 checks passed. By kernel: 5 passed, 1 failed, 3 undecided, and 1 other fault`
fn summary(columns: &[CheckColumn], cells: impl Iterator<Item = CheckStatus> + Clone) -> String {
    let count = |status| cells.clone().filter(|&cell| cell == status).count();
    let checks = counted(columns.len(), "check");
    let (passed, failed) = (count(CheckStatus::Pass), count(CheckStatus::Fail));
    let whole = columns
        .iter()
        .filter(|column| column.is_passed == Some(true))
        .count();
    let mut summary =
        format!("{whole} of {checks} passed. By kernel: {passed} passed, {failed} failed");
    if let undecided @ 1.. = count(CheckStatus::Undecided) {
        summary += &format!(", {undecided} undecided");
    }
    if let faults @ 1.. = columns.iter().map(|column| column.faults.len()).sum() {
        summary += &format!(", and {}", counted(faults, "other fault"));
    }
    summary
}
