//! Two kernels line by line, with their matches and the tokens that changed.

use std::ops::Range;

use imara_diff::{Algorithm, Diff, InternedInput};
use sassmatch::report::{self, AlignedRow, DiffOptions, OpcodeChange, ResourceChange};
use sassmatch::{Instruction, Kernel, TokenKind};
use serde::{Deserialize, Serialize};

use super::dump::Dump;
use super::padding::padding_of;
use super::{Bench, KernelRef};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelDiff {
    pub total: usize,
    pub changed: usize,
    /// The row at which each run of changes starts.
    pub changes: Vec<usize>,
    pub rows: Vec<DiffRow>,
    /// How many instructions pad each kernel. They have no rows.
    pub padding: [usize; 2],
    pub resources: Vec<ResourceChange>,
    pub opcodes: Vec<OpcodeChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffRow {
    pub left: Option<DiffLine>,
    pub right: Option<DiffLine>,
    pub is_equal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DiffLine {
    pub instruction: u32,
    pub place: String,
    pub text: String,
    /// The tokens that the other side's line lacks, in order.
    pub changed: Vec<Range<usize>>,
    pub is_matched: bool,
}

impl DiffLine {
    fn of(dump: &Dump, line: Instruction<'_>, changed: Vec<Range<usize>>) -> Self {
        let found = dump.found(line.kernel());
        Self {
            instruction: line.id(),
            place: line.place(),
            text: line.text().to_owned(),
            changed,
            is_matched: found.is_some_and(|found| found.holding(line).is_some()),
        }
    }
}

/// The last comparison of two kernels, kept while it is scrolled.
pub(super) struct Alignment {
    kernels: [KernelRef; 2],
    options: DiffOptions,
    rows: Vec<AlignedRow>,
    resources: Vec<ResourceChange>,
    opcodes: Vec<OpcodeChange>,
}

impl Alignment {
    /// The row at which each run of changes starts.
    fn changes(&self) -> Vec<usize> {
        let is_changed = |at: usize| !self.rows[at].is_equal;
        let starts_run = |&at: &usize| is_changed(at) && (at == 0 || !is_changed(at - 1));
        (0..self.rows.len()).filter(starts_run).collect()
    }
}

impl Bench {
    pub fn kernel_diff(
        &self,
        left: KernelRef,
        right: KernelRef,
        ignore_registers: bool,
        range: Range<usize>,
    ) -> Option<KernelDiff> {
        let (before, after) = (self.kernel(left)?, self.kernel(right)?);
        let (old_dump, new_dump) = (self.by_id(left.dump)?, self.by_id(right.dump)?);
        let kernels = [left, right];
        let options = DiffOptions::default().ignore_registers(ignore_registers);
        let mut last = self.last_alignment.borrow_mut();
        last.take_if(|last| last.kernels != kernels || last.options != options);
        let alignment = last.get_or_insert_with(|| {
            let pair = report::KernelPair::new(before, after, options);
            Alignment {
                kernels,
                options,
                rows: without_padding(pair.rows(), [before, after]),
                resources: pair.resource_changes(),
                opcodes: pair.mnemonic_changes(),
            }
        });
        let row = |row: &AlignedRow| {
            let old = row.before.map(|index| before.instruction(index));
            let new = row.after.map(|index| after.instruction(index));
            let changed = old.zip(new).filter(|_| !row.is_equal);
            let [removed, added] = changed
                .map(|(old, new)| changed_tokens([old, new], ignore_registers))
                .unwrap_or_default();
            DiffRow {
                left: old.map(|line| DiffLine::of(old_dump, line, removed)),
                right: new.map(|line| DiffLine::of(new_dump, line, added)),
                is_equal: row.is_equal,
            }
        };
        let shown = alignment.rows.iter().skip(range.start).take(range.len());
        Some(KernelDiff {
            total: alignment.rows.len(),
            changed: alignment.rows.iter().filter(|row| !row.is_equal).count(),
            changes: alignment.changes(),
            rows: shown.map(row).collect(),
            padding: [before, after].map(padding_of),
            resources: alignment.resources.clone(),
            opcodes: alignment.opcodes.clone(),
        })
    }
}

/// Padding follows a kernel's size, so nearly every edit would show as a change there too.
fn without_padding(rows: Vec<AlignedRow>, kernels: [Kernel<'_>; 2]) -> Vec<AlignedRow> {
    let [old_end, new_end] = kernels.map(|kernel| kernel.ids().len() - padding_of(kernel));
    let code_only = |mut row: AlignedRow| {
        row.before = row.before.filter(|&index| index < old_end);
        row.after = row.after.filter(|&index| index < new_end);
        row.is_equal &= row.before.is_some() && row.after.is_some();
        row.before.or(row.after).map(|_| row)
    };
    rows.into_iter().filter_map(code_only).collect()
}

/// For each line, the tokens that the other lacks. Registers count if nothing else differs.
fn changed_tokens(lines: [Instruction<'_>; 2], ignore_registers: bool) -> [Vec<Range<usize>>; 2] {
    let [old, new] = lines.map(|line| {
        let tokens = line.tokens().into_iter().map(|(span, kind)| {
            let is_ignored = ignore_registers && kind == TokenKind::Register;
            (
                span.clone(),
                if is_ignored { "" } else { &line.text()[span] },
            )
        });
        tokens.collect::<Vec<_>>()
    });
    let mut input = InternedInput::default();
    input.update_before(old.iter().map(|&(_, text)| text));
    input.update_after(new.iter().map(|&(_, text)| text));
    let mut changed = [Vec::new(), Vec::new()];
    for hunk in Diff::compute(Algorithm::Myers, &input).hunks() {
        changed[0].extend(hunk.before.map(|index| old[index as usize].0.clone()));
        changed[1].extend(hunk.after.map(|index| new[index as usize].0.clone()));
    }
    if ignore_registers && changed.iter().all(Vec::is_empty) {
        return changed_tokens(lines, false);
    }
    changed
}
