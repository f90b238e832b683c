//! Holds a dump to what its own marks promise, and records a gap wherever it falls short.
//!
//! A disassembler says at the top of a kernel how the kernel will end, and may name its kernels in
//! advance. Text without such marks is a snippet, which promises nothing.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::builder::{Builder, TWO_WORD_BYTES};
use super::gaps::{GapData, GapKind};
use super::{KernelData, Row, regex};
use crate::diagnostic::{counted, shortened};

/// Before sm_70 an instruction is at most one word, and control words take some of the offsets.
const WORD_BYTES: u32 = 8;
const CONTROL_WORD_SPACING: u32 = 32;
/// How much of a line or a name a gap quotes.
const QUOTED_CHARACTERS: usize = 120;
pub(super) const CUT_IN_HEADING: &str = "the dump is cut short in a heading";

/// What ends a kernel.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum End {
    /// cuobjdump's line of dots.
    Dots,
    /// The label that nvdisasm's `.size` names.
    Label(String),
}

/// What is known of the current kernel's end.
#[derive(Default, PartialEq, Eq)]
enum Extent {
    #[default]
    Unstated,
    /// It has a disassembler's heading, on this line. So may a snippet.
    Headed(usize),
    Promised(End),
    Ended,
}

#[derive(Default)]
pub(super) struct Promises {
    extent: Extent,
    /// Whether any kernel's end was promised, which shows that this is no snippet.
    is_whole_dump: bool,
    /// What ended the latest kernel of this dump.
    pub last_end: Option<End>,
    /// The line of a heading of cuobjdump's, until a section's code follows it.
    open_heading: Option<usize>,
    /// The line of nvdisasm's comment above a kernel, until the kernel follows it.
    open_banner: Option<usize>,
    /// The kernels of a table of resources, which are owed once code follows the table.
    tabled: BTreeSet<String>,
    has_code_followed_table: bool,
    /// The kernels whose code is still to come.
    owed: BTreeSet<String>,
    /// The broken promises that are gaps only in a whole dump.
    broken: Vec<GapData>,
}

/// The marks, as the readers meet them.
impl Builder {
    /// Starts a kernel under a disassembler's heading.
    pub fn start_headed_kernel(&mut self, name: Option<&str>) {
        self.start_kernel(name);
        self.promises.extent = Extent::Headed(self.line);
        self.promises.open_heading = None;
        self.promises.open_banner = None;
        self.promises.owed.remove(name.unwrap_or_default());
    }

    /// Counts only between a kernel's heading and its code.
    pub fn promise_end(&mut self, end: End) {
        if matches!(self.promises.extent, Extent::Headed(_)) && self.position() == 0 {
            self.promises.extent = Extent::Promised(end);
            self.promises.is_whole_dump = true;
        }
    }

    pub fn promised_end(&self) -> Option<&End> {
        match &self.promises.extent {
            Extent::Promised(end) => Some(end),
            _ => None,
        }
    }

    /// Whether the current kernel is a disassembler's from its heading on.
    pub fn is_in_whole_dump(&self) -> bool {
        matches!(self.promises.extent, Extent::Promised(_) | Extent::Ended)
    }

    /// Whether the last kernel has ended, or none has begun.
    pub fn is_between_kernels(&self) -> bool {
        self.promises.extent == Extent::Ended || self.position() == 0 && self.kernel.name.is_none()
    }

    pub fn reach_promised_end(&mut self) {
        self.promises.last_end = self.promised_end().cloned();
        self.look_for_missing_instructions();
        self.promises.extent = Extent::Ended;
    }

    /// The current kernel can go no further.
    pub fn end_code(&mut self) {
        let line = match self.promises.extent {
            Extent::Headed(line) if self.position() == 0 => {
                self.break_promise(line, CUT_IN_HEADING);
                self.promises.extent = Extent::Unstated;
                return;
            }
            Extent::Promised(_) if self.position() == 0 => self.line,
            Extent::Promised(_) => self.last_instruction_line,
            _ => return,
        };
        self.look_for_missing_instructions();
        let cause = "the dump is cut short before the kernel's end";
        self.add_gap_at(GapKind::Cut, Some(line), cause);
        self.promises.extent = Extent::Ended;
    }

    /// A heading that code must follow. What was owed before it will not come.
    pub fn open_section(&mut self) {
        self.end_code();
        self.settle_section();
        self.promise_code();
    }

    pub fn promise_code(&mut self) {
        self.promises.open_heading.get_or_insert(self.line);
    }

    pub fn open_banner(&mut self) {
        self.promises.open_banner = Some(self.line);
    }

    pub fn table_kernel(&mut self, name: &str) {
        self.count_kept(name.len() + size_of::<String>());
        self.promises.tabled.insert(name.to_owned());
    }

    /// The code of a section begins, so the kernels of its table are due.
    pub fn begin_code(&mut self) {
        self.settle_owed();
        let promises = &mut self.promises;
        promises.open_heading = None;
        promises.has_code_followed_table |= !promises.tabled.is_empty();
        promises.owed = std::mem::take(&mut promises.tabled);
    }

    pub fn promise_kernel(&mut self, name: &str) {
        self.count_kept(name.len() + size_of::<String>());
        self.promises.owed.insert(name.to_owned());
    }

    /// The dump goes on past its code, so any kernel that it left out was left out on request.
    pub fn release_kernels(&mut self) {
        self.promises.owed.clear();
    }

    /// A new dump begins, or the text ends.
    pub fn settle_section(&mut self) {
        self.settle_owed();
        let promises = &mut self.promises;
        // `-res-usage` alone prints tables and no code, and may share a file with a dump.
        let is_table_alone = !promises.tabled.is_empty() && !promises.has_code_followed_table;
        promises.tabled.clear();
        if let Some(line) = promises.open_heading.take()
            && !is_table_alone
        {
            self.break_promise(line, "the dump is cut short after this heading");
        }
    }

    fn settle_owed(&mut self) {
        if let Some(line) = self.promises.open_banner.take() {
            self.break_promise(line, CUT_IN_HEADING);
        }
        let owed = std::mem::take(&mut self.promises.owed);
        if let Some(first) = owed.first() {
            let (kernels, first) = (counted(owed.len(), "kernel"), quoted(first));
            let cause =
                format!("the dump is cut short of {kernels} that it names, such as {first}");
            self.break_promise(self.line, &cause);
        }
    }

    pub fn break_promise(&mut self, line: usize, cause: &str) {
        self.count_kept(cause.len() + size_of::<GapData>());
        self.promises.broken.push(GapData {
            kind: GapKind::Cut,
            line: Some(line),
            cause: cause.to_owned(),
            position: 0,
        });
    }

    pub(super) fn settle_dump(&mut self) {
        self.settle_section();
        if self.promises.is_whole_dump {
            self.listing.gaps.append(&mut self.promises.broken);
        }
        self.listing.gaps.sort_by_key(|gap| gap.line);
    }
}

/// The gaps themselves.
impl Builder {
    /// Records that code was lost on the line being read. Any reader may call it.
    pub fn add_gap(&mut self, kind: GapKind, cause: &str) {
        self.add_gap_at(kind, Some(self.line), cause);
    }

    pub fn add_gap_at(&mut self, kind: GapKind, line: Option<usize>, cause: &str) {
        self.keep_gap(GapData {
            kind,
            line,
            cause: cause.to_owned(),
            position: self.position(),
        });
    }

    /// Gives it to the current kernel, unless that has ended. A run of one kind is one gap.
    pub fn keep_gap(&mut self, gap: GapData) {
        let gaps = match self.promises.extent {
            // What only looks like an instruction there is prose, or one of `-elf`'s tables.
            Extent::Ended if !gap.may_hide_kernels() => return,
            Extent::Ended => &mut self.listing.gaps,
            _ => &mut self.kernel.gaps,
        };
        let is_same = |last: &GapData| last.kind == gap.kind && last.position == gap.position;
        if !gaps.last().is_some_and(is_same) {
            let bytes = gap.cause.len() + size_of::<GapData>();
            gaps.push(gap);
            self.count_kept(bytes);
        }
    }

    /// Judges the current kernel, before it is put away.
    pub(super) fn settle_kernel(&mut self) {
        self.end_code();
        self.promises.extent = Extent::Unstated;
        if self.position() == 0 {
            // With a name it was a kernel, and all of it is lost. Without, it is the text before one.
            let KernelData { name, gaps, .. } = &mut self.kernel;
            gaps.retain(|gap| name.is_some() || gap.may_hide_kernels());
            self.listing.gaps.append(gaps);
        }
    }

    /// For a kernel that was put together from parts. Only its code can show that one is missing.
    pub fn look_for_missing_parts(&mut self) {
        self.look_for_missing_instructions();
        let last = self.listing.rows.last().filter(|_| self.position() > 0);
        let opcode = last.map(|row| self.listing.texts.opcode(row.mnemonic));
        if !matches!(opcode, Some("NOP" | "BRA" | "EXIT" | "RET")) {
            self.add_gap(
                GapKind::Cut,
                "the dump is cut short before the kernel's end",
            );
        }
    }

    fn look_for_missing_instructions(&mut self) {
        let rows = &self.listing.rows[self.kernel.rows.start as usize..];
        let known = &self.kernel.gaps;
        let is_known = |gap: &GapData| {
            let found = known.binary_search_by_key(&gap.position, |known| known.position);
            found.is_ok() && !gap.may_hide_kernels()
        };
        let mut found = breaks_in_offsets(rows);
        found.retain(|gap| !is_known(gap));
        self.count_kept(found.len() * (QUOTED_CHARACTERS + size_of::<GapData>()));
        self.kernel.gaps.extend(found);
        self.kernel.gaps.sort_by_key(|gap| gap.position);
    }
}

/// The places where a kernel's offsets do not run on from its start.
fn breaks_in_offsets(rows: &[Row]) -> Vec<GapData> {
    // Nearly every kernel ends here, at no cost for each instruction.
    let Some(last) = rows.last() else {
        return Vec::new();
    };
    if last.offset as usize == (rows.len() - 1) * TWO_WORD_BYTES as usize {
        return Vec::new();
    }
    let mut offsets = rows.iter().filter_map(Row::offset);
    let has_short_instructions = offsets.any(|offset| offset % TWO_WORD_BYTES != 0);
    let mut gaps = Vec::new();
    let mut previous = None;
    for (position, row) in rows.iter().enumerate() {
        let Some(offset) = row.offset() else {
            continue;
        };
        let latest = match (previous, has_short_instructions) {
            (None, false) => 0,
            (None, true) => WORD_BYTES,
            (Some(previous), false) => u32::saturating_add(previous, TWO_WORD_BYTES),
            (Some(previous), true) => after_one_word(previous),
        };
        let found = if previous.is_some_and(|previous| offset < previous) {
            let cause =
                format!("the kernel is cut short, and other code goes on from {offset:04x}");
            Some((GapKind::Cut, cause))
        } else if offset > latest {
            let cause =
                format!("the instructions from {latest:04x} up to {offset:04x} are missing");
            Some((GapKind::MissingInstructions, cause))
        } else {
            None
        };
        gaps.extend(found.map(|(kind, cause)| GapData {
            kind,
            line: None,
            cause,
            position,
        }));
        previous = Some(offset);
    }
    gaps
}

/// The latest offset at which the next instruction may stand, before sm_70.
fn after_one_word(offset: u32) -> u32 {
    let next = offset.saturating_add(WORD_BYTES);
    if next.is_multiple_of(CONTROL_WORD_SPACING) {
        next.saturating_add(WORD_BYTES)
    } else {
        next
    }
}

/// Whether a line holds an offset and then an opcode, or an instruction of nvdisasm's JSON.
/// Prose may quote an instruction, but seldom with these.
pub(super) fn is_disassemblers_code(line: &str) -> bool {
    static CODE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r#"/\*[0-9a-f]{4,}\*/(?: |\t|\\t)+[@A-Z]|"opcode\\?" ?:"#;
        regex(pattern)
    });
    CODE.is_match(line)
}

/// Text of the dump, short and plain enough for a sentence.
pub(super) fn quoted(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    super::names::printable(&shortened(&words.join(" "), QUOTED_CHARACTERS))
}
