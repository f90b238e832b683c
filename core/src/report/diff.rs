//! Compares kernels line by line, without their offsets and encodings.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeSet;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput};
use serde::{Deserialize, Serialize};

use super::pairing::without_file_hashes;
use super::{DiffOptions, renaming};
use crate::diagnostic::Span;
use crate::flow::Resolver;
use crate::isa::Destination;
use crate::listing::{Instruction, Kernel, MnemonicId};

/// One line of each kernel, side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AlignedRow {
    /// The position in the earlier kernel, unless the line was added.
    pub before: Option<usize>,
    /// The position in the later kernel, unless the line was removed.
    pub after: Option<usize>,
    /// Whether both are there, and are the same.
    pub is_equal: bool,
}

/// An opcode whose count differs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct OpcodeChange {
    /// The opcode. It has its modifiers only in a list of [mnemonics](super::KernelPair::mnemonic_changes).
    pub opcode: String,
    /// Its count in the earlier code.
    pub before: usize,
    /// Its count in the later code.
    pub after: usize,
}

pub(super) fn has_equal_code(before: Kernel<'_>, after: Kernel<'_>, options: DiffOptions) -> bool {
    let mut pairs = before.instructions().zip(after.instructions());
    if before.len() != after.len() || pairs.any(|(a, b)| a.opcode() != b.opcode()) {
        return false;
    }
    is_identical(before, after) || align(before, after, options).iter().all(|row| row.is_equal)
}

/// Most kernels of two builds are, and that is told without decoding them.
fn is_identical(before: Kernel<'_>, after: Kernel<'_>) -> bool {
    before.data().labels == after.data().labels
        && before
            .instructions()
            .zip(after.instructions())
            .all(|(a, b)| {
                a.text() == b.text()
                    && a.offset() == b.offset()
                    && a.branch_targets() == b.branch_targets()
            })
}

pub(super) fn align(
    before: Kernel<'_>,
    after: Kernel<'_>,
    options: DiffOptions,
) -> Vec<AlignedRow> {
    let mut input = InternedInput::default();
    input.update_before(before.instructions().map(|line| comparable(line, options)));
    input.update_after(after.instructions().map(|line| comparable(line, options)));
    let diff = Diff::compute(Algorithm::Myers, &input);
    let mut rows = side_by_side(&diff, before.len(), after.len());
    mark_redirected_branches(&mut rows, before, after);
    if options.ignores_registers {
        renaming::mark_inconsistent(&mut rows, before, after);
    }
    rows
}

/// A removed line shares its row with the line that was added in its place.
fn side_by_side(diff: &Diff, lines_before: usize, lines_after: usize) -> Vec<AlignedRow> {
    let (mut earlier, mut later) = ((0..lines_before).peekable(), (0..lines_after).peekable());
    let mut rows = Vec::new();
    while earlier.peek().is_some() || later.peek().is_some() {
        let removed = earlier.next_if(|&line| diff.is_removed(line as u32));
        let added = later.next_if(|&line| diff.is_added(line as u32));
        let is_equal = removed.is_none() && added.is_none();
        let (before, after) = if is_equal {
            (earlier.next(), later.next())
        } else {
            (removed, added)
        };
        rows.push(AlignedRow {
            before,
            after,
            is_equal,
        });
    }
    rows
}

/// Marks the branches and `BSSY`s whose text is equal, but which name other code than before.
///
/// Addresses move with every edit, so a target is compared by its place: the number of equal rows
/// above it. A changed line thus shares the place of the equal line after it.
fn mark_redirected_branches(rows: &mut [AlignedRow], left: Kernel<'_>, right: Kernel<'_>) {
    let mut left_places = Vec::with_capacity(left.len());
    let mut right_places = Vec::with_capacity(right.len());
    let mut place = 0;
    for row in rows.iter() {
        left_places.extend(row.before.map(|_| place));
        right_places.extend(row.after.map(|_| place));
        if row.is_equal {
            place += 1;
        }
    }
    let (left_resolver, right_resolver) = (Resolver::new(left), Resolver::new(right));
    for row in rows.iter_mut().filter(|row| row.is_equal) {
        let (Some(earlier), Some(later)) = (row.before, row.after) else {
            continue;
        };
        let before = left_resolver.places_named(left.instruction(earlier));
        let after = right_resolver.places_named(right.instruction(later));
        if before.is_empty() && after.is_empty() {
            row.is_equal = names_same_place(left.instruction(earlier), right.instruction(later));
        } else if !before.is_empty() && !after.is_empty() {
            let before = before.into_iter().map(|line| left_places[line]);
            row.is_equal = before.eq(after.into_iter().map(|line| right_places[line]));
        }
    }
}

/// For targets that neither listing shows: whether they are spelt alike, or lie equally far away.
fn names_same_place(before: Instruction<'_>, after: Instruction<'_>) -> bool {
    match (
        before.decoded().place_named(),
        after.decoded().place_named(),
    ) {
        (Some(Destination::Address(old)), Some(Destination::Address(new))) => {
            let distance = |target: u64, line: Instruction<'_>| {
                target.wrapping_sub(line.offset().unwrap_or(0))
            };
            old == new || distance(old, before) == distance(new, after)
        }
        (Some(Destination::Relative(old)), Some(Destination::Relative(new))) => old == new,
        // Labels are numbered through a whole file, so theirs say nothing.
        _ => true,
    }
}

/// The text without code addresses, files' hashes and, on request, without register numbers.
fn comparable(line: Instruction<'_>, options: DiffOptions) -> Cow<'_, str> {
    let decoded = line.decoded();
    let mut text = Cow::Borrowed(line.text());
    // The text is edited from right to left, which keeps the spans further left valid.
    let mut unedited: Span = 0..text.len();
    if let Some(address) = decoded.code_address() {
        unedited.end = address.start;
        text.to_mut().replace_range(address, "@");
    }
    if options.ignores_registers {
        for access in decoded.accesses_in(unedited).rev() {
            let name = line.kernel.isa().register_name(access.first);
            let file = name.replace(|c: char| c.is_ascii_digit(), "");
            text.to_mut().replace_range(access.span(), &file);
        }
        text = text.replace(".reuse", "").into();
    }
    match without_file_hashes(&text) {
        Cow::Owned(stable) => stable.into(),
        Cow::Borrowed(_) => text,
    }
}

/// The opcodes whose counts differ, the largest change first.
pub(super) fn opcode_changes<'a>(
    before: impl Iterator<Item = Kernel<'a>>,
    after: impl Iterator<Item = Kernel<'a>>,
) -> Vec<OpcodeChange> {
    count_changes(&opcode_counts(before), &opcode_counts(after))
}

pub(super) fn count_changes(
    before: &HashMap<&str, usize>,
    after: &HashMap<&str, usize>,
) -> Vec<OpcodeChange> {
    let opcodes: BTreeSet<&str> = before.keys().chain(after.keys()).copied().collect();
    let all = opcodes.into_iter().map(|opcode| OpcodeChange {
        opcode: opcode.to_owned(),
        before: before.get(opcode).copied().unwrap_or(0),
        after: after.get(opcode).copied().unwrap_or(0),
    });
    let mut changes: Vec<OpcodeChange> = all.filter(|each| each.before != each.after).collect();
    changes.sort_by_key(|change| Reverse(change.before.abs_diff(change.after)));
    changes
}

fn opcode_counts<'a>(kernels: impl Iterator<Item = Kernel<'a>>) -> HashMap<&'a str, usize> {
    let mut counts = HashMap::default();
    for kernel in kernels {
        // Counting by number first spares hashing a name for every instruction.
        let mut by_id: HashMap<MnemonicId, usize> = HashMap::default();
        for row in kernel.rows() {
            *by_id.entry(row.mnemonic).or_default() += 1;
        }
        for (id, count) in by_id {
            *counts.entry(kernel.listing.texts.opcode(id)).or_default() += count;
        }
    }
    counts
}
