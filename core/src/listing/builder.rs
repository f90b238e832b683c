//! What every reader fills: it takes names, labels and instructions in the order of the text.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::gaps::GapKind;
use super::names::printable;
use super::promises::{Promises, is_disassemblers_code, quoted};
use super::texts::{Hashed, Ids};
use super::{BranchTargets, Figures, KernelData, Listing, Resources, Row, RowId, UnreadableLine};
use crate::arch::Arch;
use crate::diagnostic::{limits, shortened};
use crate::isa::sass::Control;

/// How many unreadable lines are kept to show. The rest are only counted.
pub(super) const UNREADABLE_KEPT: usize = 100;
const UNREADABLE_CHARACTERS: usize = 200;
/// From sm_70 on, an instruction is two words of eight bytes.
pub(super) const TWO_WORD_BYTES: u32 = 16;

#[derive(Default)]
pub(super) struct Builder {
    pub listing: Listing,
    /// The number of the line being read, from 1.
    pub line: usize,
    pub last_instruction_line: usize,
    /// Whether sentences have been seen, after which a lone capitalised word is a heading.
    pub has_prose: bool,
    /// Resource usage is printed before the code, under each kernel's name.
    pub resources: HashMap<String, Resources>,
    /// The kernel whose resource usage is printed next.
    pub resources_of: Option<String>,
    /// The kernel being read. It joins the listing when the next one starts.
    pub kernel: KernelData,
    pub promises: Promises,
    /// How many of the current kernel's instructions could as well be words, such as `README`.
    pub lone_words: usize,
    /// Each source file's name, once.
    pub file_names: HashSet<Arc<str>>,
    arch: Option<Arch>,
    /// The line on which a second encoding word would belong to the last instruction.
    second_word_line: Option<usize>,
    /// The memory that kernels, labels, gaps and file names take, which counts towards a limit.
    name_bytes: usize,
}

impl Builder {
    /// Applies to the kernel that has just been named, and to all that follow.
    pub fn set_arch(&mut self, arch: Arch) {
        if self.position() > 0 {
            self.start_kernel(None);
        }
        self.arch = Some(arch);
    }

    pub fn arch(&self) -> Option<Arch> {
        self.arch
    }

    /// Finishes the current kernel, and starts the next.
    pub fn start_kernel(&mut self, name: Option<&str>) {
        self.finish_kernel();
        self.name_bytes += name.map_or(0, str::len) + size_of::<KernelData>();
        let start = self.listing.rows.len() as RowId;
        let resources = name.and_then(|name| self.resources.remove(name));
        self.kernel = KernelData {
            name: name.map(printable),
            rows: start..start,
            resources: resources.unwrap_or_default(),
            ..KernelData::default()
        };
    }

    /// Moves the current kernel into the listing, unless it is empty.
    fn finish_kernel(&mut self) {
        if self.kernel.is_padded {
            self.drop_padding();
        }
        if std::mem::take(&mut self.lone_words) == self.position() && self.kernel.name.is_none() {
            self.listing.rows.truncate(self.kernel.rows.start as usize);
        }
        self.settle_kernel();
        if self.is_repeat() {
            self.listing.rows.truncate(self.kernel.rows.start as usize);
        }
        let mut kernel = std::mem::take(&mut self.kernel);
        let Some(first) = self.listing.rows.get(kernel.rows.start as usize) else {
            return;
        };
        // SASS starts with a capital or a guard, and AMD's code with a small letter or `.long`.
        let first_text = self.listing.texts.get(first.text);
        kernel.is_amd = first_text.starts_with(|c: char| c.is_ascii_lowercase() || c == '.');
        kernel.arch = self.arch.filter(|arch| arch.is_amd() == kernel.is_amd);
        kernel.rows.end = self.listing.rows.len() as RowId;
        self.listing.kernels.push(kernel);
        self.listing.digest.take();
        self.listing.infer_from_last_kernel();
    }

    /// Whether the current kernel is the last one again, to the last figure. Another launch has others.
    fn is_repeat(&self) -> bool {
        let (kernel, rows) = (&self.kernel, &self.listing.rows);
        let Some(last) = self.listing.kernels.last().filter(|_| kernel.may_be_repeat) else {
            return false;
        };
        let code =
            |rows: &'_ [Row]| -> Vec<_> { rows.iter().map(|row| (row.text, row.offset)).collect() };
        let (earlier, own) = rows.split_at(kernel.rows.start as usize);
        // A gap of its own must not go with it.
        kernel.gaps.len() == last.gaps.len()
            && (&kernel.name, kernel.base, &kernel.figures)
                == (&last.name, last.base, &last.figures)
            && code(&earlier[last.rows.start as usize..]) == code(own)
    }

    fn drop_padding(&mut self) {
        while self.position() > 0
            && let Some(last) = self.listing.rows.last()
            && matches!(self.listing.texts.get(last.text), "s_nop 0" | "s_code_end")
        {
            self.listing.rows.pop();
        }
        let length = self.position();
        for gap in &mut self.kernel.gaps {
            gap.position = gap.position.min(length);
        }
    }

    /// How many instructions the current kernel has so far.
    pub fn position(&self) -> usize {
        self.listing.rows.len() - self.kernel.rows.start as usize
    }

    pub fn add_label(&mut self, label: &str) {
        self.name_bytes += label.len() + size_of::<(usize, String)>();
        self.kernel.labels.push((self.position(), printable(label)));
    }

    /// Records where the last instruction may branch to.
    pub fn add_branch_targets(&mut self, labels: &str) {
        let labels: Vec<String> = labels
            .split(',')
            .map(|label| label.trim().to_owned())
            .collect();
        for label in &labels {
            self.name_bytes += label.len() + size_of::<String>();
        }
        let position = self.position().saturating_sub(1);
        self.kernel
            .branch_targets
            .push(BranchTargets { position, labels });
    }

    /// Records what a profiler measured at the last instruction.
    pub fn add_figures(&mut self, figures: Figures) {
        let known = self.kernel.figures.last().map(|(position, _)| *position);
        let last = self.position().checked_sub(1);
        if let Some(position) = last.filter(|_| last > known) {
            self.name_bytes += figures.kept_bytes();
            let samples = self.kernel.samples.into_iter().chain(figures.samples());
            self.kernel.samples = samples.reduce(u64::saturating_add);
            self.kernel.figures.push((position, figures));
        }
    }

    /// The same, for a row of the profiler's own table.
    pub fn add_exported_figures(&mut self, figures: Option<Figures>) {
        if let Some(figures) = figures {
            self.kernel.may_be_repeat = true;
            self.add_figures(figures);
        }
    }

    /// Records the bytes of the last instruction.
    pub fn add_machine_code(&mut self, bytes: &[u8]) {
        let earlier = self.position().saturating_sub(1);
        let KernelData {
            code, code_ends, ..
        } = &mut self.kernel;
        code_ends.resize(earlier, code.len() as u32);
        code.extend_from_slice(bytes);
        code_ends.push(code.len() as u32);
    }

    /// Adds the instruction if its text has been accepted before, or `accepts` it now.
    /// Returns whether it was added.
    #[inline(always)]
    pub fn add(
        &mut self,
        text: &str,
        offset: Option<u32>,
        accepts: impl FnOnce(&str) -> bool,
    ) -> bool {
        self.add_hashed(self.listing.texts.hashed(text), offset, accepts)
    }

    #[inline(always)]
    pub fn add_hashed(
        &mut self,
        hashed: Hashed<'_>,
        offset: Option<u32>,
        accepts: impl FnOnce(&str) -> bool,
    ) -> bool {
        let text = hashed.text;
        let ids = match self.listing.texts.find(hashed) {
            Some(ids) => ids,
            None if text.len() <= limits::INSTRUCTION_BYTES && accepts(text) => {
                self.listing.texts.add(hashed)
            }
            None => return false,
        };
        self.push(ids, offset);
        true
    }

    #[inline(always)]
    fn push(&mut self, Ids { text, mnemonic }: Ids, offset: Option<u32>) {
        // Offsets that start again mean another kernel, though its heading was not pasted.
        if offset == Some(0) && self.position() > 0 {
            self.start_kernel(None);
        }
        self.listing.rows.push(Row {
            text,
            mnemonic,
            offset: offset.unwrap_or(Row::ABSENT),
            control: Row::ABSENT,
        });
        self.last_instruction_line = self.line;
        // Before sm_70 an instruction is one word, and a lone word belongs to those after it.
        let has_two_words = offset.is_none_or(|offset| offset % TWO_WORD_BYTES == 0)
            && self.arch.is_none_or(|arch| arch >= Arch::sm(70));
        self.second_word_line = has_two_words.then_some(self.line + 1);
    }

    #[inline(always)]
    pub fn set_control(&mut self, control: Control) {
        if let Some(row) = self.listing.rows.last_mut() {
            row.control = control.bits();
        }
    }

    /// Takes an encoding word that stands on a line of its own.
    #[inline(always)]
    pub fn add_lone_word(&mut self, word: u64) {
        if self.second_word_line == Some(self.line) {
            self.set_control(Control::from_second_word(word));
        }
    }

    /// A blank line does not part an instruction from its second word.
    pub fn skip_blank_line(&mut self) {
        if self.second_word_line == Some(self.line) {
            self.second_word_line = Some(self.line + 1);
        }
    }

    pub fn add_unreadable(&mut self, text: &str) {
        let cause = format!("this cannot be read as an instruction: {}", quoted(text));
        let kind = if self.is_between_kernels() && is_disassemblers_code(text) {
            GapKind::StrayCode
        } else {
            GapKind::Unreadable
        };
        self.add_gap(kind, &cause);
        self.listing.unreadable_count += 1;
        if self.listing.unreadable.len() < UNREADABLE_KEPT {
            self.listing.unreadable.push(UnreadableLine {
                number: self.line,
                text: shown(text),
            });
        }
    }

    /// Shows the unreadable lines from `first` on as they were written, markup and all.
    pub fn quote_unreadable_as(&mut self, line: &str, first: usize) {
        for unreadable in &mut self.listing.unreadable[first..] {
            unreadable.text = shown(line);
        }
    }

    /// Makes room for a dump this many times as long as what has been read.
    pub fn reserve_times(&mut self, times: usize) {
        let Listing { rows, texts, .. } = &mut self.listing;
        let count = rows.len().saturating_mul(times).min(limits::INSTRUCTIONS);
        rows.reserve(count.saturating_sub(rows.len()));
        texts.reserve_times(times);
    }

    /// Counts memory towards the limit.
    pub fn count_kept(&mut self, bytes: usize) {
        self.name_bytes += bytes;
    }

    pub fn kept_bytes(&self) -> usize {
        self.listing.texts.bytes()
            + self.name_bytes
            + self.resources.capacity() * size_of::<(String, Resources)>()
    }

    /// A text that is one unknown word may be someone trying a matcher on it. It can be matched,
    /// but its gap keeps any check from passing.
    fn keep_only_word(&mut self) {
        let is_all_there_is = self.listing.rows.len() == 1 && !self.has_prose;
        if is_all_there_is && self.lone_words == 1 && self.kernel.name.is_none() {
            self.lone_words = 0;
            let cause = "this is no known opcode; if it is an instruction, end it with a semicolon";
            self.add_gap_at(GapKind::Unreadable, Some(self.last_instruction_line), cause);
        }
    }

    pub fn finish(mut self) -> Listing {
        self.keep_only_word();
        self.finish_kernel();
        self.settle_dump();
        self.listing.texts.seal();
        self.listing.digest.take();
        Listing {
            lines: self.line,
            ..self.listing
        }
    }
}

fn shown(unreadable: &str) -> String {
    printable(&shortened(unreadable.trim(), UNREADABLE_CHARACTERS))
}
