//! A dump in memory: one arena of distinct texts and one packed row for each instruction.

mod appending;
mod bare;
mod builder;
mod commands;
mod decodings;
mod edges;
mod excerpt;
mod figures;
mod gaps;
mod gzip;
mod inference;
mod joining;
mod names;
mod opening;
#[cfg(feature = "parallel")]
mod parallel;
mod promises;
mod reader;
mod readers;
mod registers;
mod selector;
mod sides;
mod sources;
mod texts;
mod views;
mod writer;

use std::io::Read;
use std::ops::Range;
use std::str::FromStr;
use std::sync::OnceLock;

pub(crate) use bare::BareInstruction;
pub(crate) use edges::Proof;
pub use excerpt::Excerpt;
pub(crate) use excerpt::SendersAnswer;
pub use figures::Figures;
use gaps::GapData;
pub use gaps::{Gap, GapKind, describe_gaps};
pub use joining::Joining;
#[cfg(feature = "parallel")]
pub(crate) use parallel::read_in_parts;
pub use reader::Reader;
pub(crate) use readers::regex;
pub(crate) use readers::statement::cleaned;
pub use selector::NameSelector;
pub use sides::Sides;
pub(crate) use texts::{MnemonicId, TextId, Texts};
pub use views::{Instruction, Kernel};

use serde::{Deserialize, Serialize};

use self::inference::Evidence;
use self::joining::Borrowed;
use self::sources::{SourceLine, SourceTexts};
use crate::arch::Arch;
use crate::diagnostic::Error;
use crate::flow::RecentFlows;
use crate::isa::sass::Control;

/// An instruction's number in the whole listing.
pub(crate) type RowId = u32;

/// One instruction, as it is stored.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub text: TextId,
    pub mnemonic: MnemonicId,
    offset: u32,
    control: u32,
}

impl Row {
    /// Stands for a missing offset or control code, which keeps a row at 16 bytes.
    const ABSENT: u32 = u32::MAX;

    pub fn offset(&self) -> Option<u32> {
        (self.offset != Self::ABSENT).then_some(self.offset)
    }

    pub fn control(&self) -> Option<Control> {
        (self.control != Self::ABSENT).then(|| Control::from_bits(self.control))
    }
}

/// What the dump says about one kernel. Positions count from its first instruction.
#[derive(Clone, Debug, Default)]
pub(crate) struct KernelData {
    pub name: Option<String>,
    /// Kept, because a table that is sorted or filtered by name needs them all at every scroll.
    demangled: OnceLock<Option<String>>,
    pub arch: Option<Arch>,
    pub rows: Range<RowId>,
    /// The cache of [`Kernel::mnemonic_bytes`].
    mnemonic_bytes: OnceLock<Box<[u8]>>,
    /// The address of offset 0, where branch targets are printed as absolute addresses.
    pub base: u64,
    /// Each label, with the position of the instruction that follows it.
    pub labels: Vec<(usize, String)>,
    branch_targets: Vec<BranchTargets>,
    sources: Vec<SourceLine>,
    /// Each with its instruction's position, in order.
    figures: Vec<(usize, Figures)>,
    /// The sum of their samples.
    samples: Option<u64>,
    borrowed: Borrowed,
    /// Whether it is from a profiler's export, which may print a kernel twice.
    may_be_repeat: bool,
    pub resources: Resources,
    /// In the order of their positions.
    pub gaps: Vec<GapData>,
    pub is_amd: bool,
    /// An AMD code object's header fields and flags.
    pub header: Vec<(&'static str, i64)>,
    /// The bytes of its instructions, where they were decoded.
    code: Vec<u8>,
    /// Where in `code` each instruction's bytes end.
    code_ends: Vec<u32>,
    /// Whether its listing runs on into the padding before the next kernel.
    is_padded: bool,
    /// Whether maxas printed it. Triton prints control codes alike, but numbers barriers differently.
    is_maxas: bool,
}

/// The labels that an indirect branch may lead to.
#[derive(Clone, Debug)]
struct BranchTargets {
    position: usize,
    labels: Vec<String>,
}

/// A line that looked like an instruction and could not be read.
#[derive(Debug)]
struct UnreadableLine {
    number: usize,
    text: String,
}

/// The registers and the bytes of memory that a kernel uses, where the dump states them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Resources {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub registers: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stack: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local: Option<u32>,
}

/// The kernels of one dump or paste.
///
/// ```
/// let listing: sassmatch::Listing = "MOV R1, c[0x0][0x28] ;\nEXIT ;".parse()?;
/// let kernel = listing.kernels().next().unwrap();
/// assert_eq!(kernel.instructions().map(|line| line.text()).last(), Some("EXIT"));
/// # Ok::<(), sassmatch::Error>(())
/// ```
#[derive(Debug)]
pub struct Listing {
    pub(crate) texts: Texts,
    /// While a dump is being read, this runs on past the last finished kernel.
    pub(crate) rows: Vec<Row>,
    pub(crate) kernels: Vec<KernelData>,
    /// Those outside the kernels.
    gaps: Vec<GapData>,
    unreadable: Vec<UnreadableLine>,
    pub(crate) unreadable_count: usize,
    /// Lines of text, counting what follows the last line break as one. Joining parts needs it.
    lines: usize,
    evidence: Evidence,
    excerpt: Option<Excerpt>,
    source_texts: SourceTexts,
    /// The cache of [`Listing::digest`], which is emptied when the kernels change.
    digest: OnceLock<String>,
    /// By a kernel's number, so it is emptied when the kernels change.
    pub(crate) flows: RecentFlows,
}

impl Listing {
    pub(crate) fn empty() -> Self {
        Self {
            texts: Texts::default(),
            rows: Vec::new(),
            kernels: Vec::new(),
            gaps: Vec::new(),
            unreadable: Vec::new(),
            unreadable_count: 0,
            lines: 0,
            evidence: Evidence::default(),
            excerpt: None,
            source_texts: SourceTexts::new(),
            digest: OnceLock::new(),
            flows: RecentFlows::default(),
        }
    }

    /// Reads a dump as it arrives, without holding its text.
    ///
    /// # Errors
    /// If `source` fails, holds no instruction or passes a limit.
    pub fn read(mut source: impl Read) -> Result<Self, Error> {
        let mut reader = Reader::default();
        reader.feed_from(&mut source)?;
        reader.finish()
    }

    /// The kernels, in the dump's order.
    pub fn kernels(&self) -> impl ExactSizeIterator<Item = Kernel<'_>> {
        (0..self.kernels.len()).map(|index| self.kernel_at(index))
    }

    /// The first kernel with this name, mangled or not; the parameter list may be left out.
    pub fn kernel(&self, name: &str) -> Option<Kernel<'_>> {
        self.kernels().find(|kernel| kernel.is_called(name))
    }

    /// How many lines looked like an instruction and could not be read.
    pub fn unreadable_count(&self) -> usize {
        self.unreadable_count
    }

    /// The number and text of the first hundred such lines.
    pub fn unreadable_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        self.unreadable
            .iter()
            .map(|line| (line.number, line.text.as_str()))
    }

    /// The kernel with this [`index`](Kernel::index).
    ///
    /// # Panics
    /// If there is none.
    pub fn kernel_at(&self, index: usize) -> Kernel<'_> {
        assert!(index < self.kernels.len(), "there is no kernel {index}");
        Kernel {
            listing: self,
            index,
        }
    }

    /// How many instructions all the kernels have.
    pub fn instruction_count(&self) -> usize {
        self.kernels
            .last()
            .map_or(0, |kernel| kernel.rows.end as usize)
    }

    /// The instruction with this [`id`](Instruction::id).
    pub fn instruction(&self, row: RowId) -> Option<Instruction<'_>> {
        let index = self
            .kernels
            .partition_point(|kernel| kernel.rows.end <= row);
        let position = row - self.kernels.get(index)?.rows.start;
        Some(self.kernel_at(index).instruction(position as usize))
    }

    /// Up to `most` instructions of one kernel, with `centre` as near their middle as it can be.
    pub fn ids_around(&self, centre: RowId, most: usize) -> Range<RowId> {
        let kernel = self
            .instruction(centre)
            .map_or(0..0, |line| line.kernel.data().rows.clone());
        let length = kernel.len().min(most) as RowId;
        let start = centre
            .saturating_sub(length / 2)
            .clamp(kernel.start, kernel.end - length);
        start..start + length
    }

    /// [Retains](Self::retain) the kernels that the selector picks.
    pub fn select(&mut self, selector: &NameSelector) {
        self.retain(|kernel| selector.selects(kernel));
    }

    /// Drops the kernels that are not wanted. The rest are numbered anew.
    /// A dropped kernel's gap stays if it may hide kernels.
    pub fn retain(&mut self, is_wanted: impl Fn(Kernel<'_>) -> bool) {
        let (mut picked, mut hiding) = (Vec::new(), Vec::new());
        for kernel in self.kernels() {
            if is_wanted(kernel) {
                picked.push(kernel.data().clone());
            } else {
                let gaps = kernel.gaps().filter(|gap| gap.may_hide_kernels());
                hiding.extend(gaps.map(|gap| gap.data.clone()));
            }
        }
        self.gaps.extend(hiding);
        let all = std::mem::take(&mut self.rows);
        self.kernels = picked;
        self.flows = RecentFlows::default();
        self.digest.take();
        for kernel in &mut self.kernels {
            let start = self.rows.len() as RowId;
            self.rows
                .extend(&all[kernel.rows.start as usize..kernel.rows.end as usize]);
            kernel.rows = start..self.rows.len() as RowId;
        }
    }

    /// The instructions whose text is wanted, in order. Each distinct text is asked about once.
    pub fn ids_where(&self, is_wanted: impl FnMut(&str) -> bool) -> impl Iterator<Item = u32> {
        let by_text: Vec<bool> = self.distinct_texts().map(is_wanted).collect();
        (0..self.instruction_count() as RowId)
            .filter(move |&id| by_text[self.rows[id as usize].text as usize])
    }

    /// The instructions' texts, in the order first met, with few or no repeats.
    pub fn distinct_texts(&self) -> impl Iterator<Item = &str> {
        (0..self.texts.count() as TextId).map(|id| self.texts.get(id))
    }

    /// The opcodes of the [`distinct_texts`](Self::distinct_texts) with their modifiers, each once and in the order first met.
    ///
    /// ```
    /// let listing: sassmatch::Listing = "LDS.64 R0, [R2]\n@P0 LDS.64 R4, [R3]\nEXIT".parse()?;
    /// assert!(listing.distinct_mnemonics().eq(["LDS.64", "EXIT"]));
    /// # Ok::<(), sassmatch::Error>(())
    /// ```
    pub fn distinct_mnemonics(&self) -> impl Iterator<Item = &str> {
        (0..self.texts.mnemonic_count() as MnemonicId).map(|id| self.texts.mnemonic(id))
    }
}

/// A listing with no kernel.
impl Default for Listing {
    fn default() -> Self {
        Self::empty()
    }
}

impl FromStr for Listing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::read(text.as_bytes())
    }
}
