//! Several dumps: one matcher's result on each, and the differences between two.

use std::ops::Range;

use sassmatch::report::{Diff, DiffOptions, DiffRun, OpcodeChange, counterparts};
use sassmatch::{Arch, Kernel, Listing};
use serde::{Deserialize, Serialize};

use super::dump::Dump;
use super::{Bench, Choice, ShortName};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DumpSummary {
    pub id: u32,
    pub name: String,
    pub is_current: bool,
    pub kernels: usize,
    pub instructions: usize,
    pub result: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideBySide {
    pub total: usize,
    pub rows: Vec<SideBySideRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SideBySideRow {
    pub label: KernelLabel,
    /// For each dump.
    pub outcomes: Vec<KernelOutcome>,
    pub differs: bool,
    /// The kernel in each dump that has it.
    pub kernels: Vec<KernelRef>,
    /// Its first instruction in the first of those.
    pub first: u32,
}

/// How a row names its kernel.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelLabel {
    pub title: String,
    pub short: ShortName,
    /// Only if the open dumps have several.
    pub arch: Option<Arch>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum KernelOutcome {
    Absent,
    NotSearched,
    Undecided,
    Matches(usize),
}

impl KernelOutcome {
    fn of(dump: &Dump, kernel: Option<Kernel<'_>>) -> Self {
        match kernel.map(|kernel| dump.found(kernel)) {
            None => Self::Absent,
            Some(None) => Self::NotSearched,
            Some(Some(found)) if found.undecided().is_some() => Self::Undecided,
            Some(Some(found)) => Self::Matches(found.count()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelRef {
    pub dump: u32,
    pub kernel: usize,
}

/// Two dumps to compare, by their ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DumpPair {
    pub left: u32,
    pub right: u32,
    pub ignore_registers: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct DumpDiff {
    pub summary: String,
    pub total: usize,
    /// Those that differ come first.
    pub pairs: Vec<KernelPair>,
    pub opcodes: Vec<OpcodeChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct KernelPair {
    pub label: KernelLabel,
    pub left: Option<usize>,
    pub right: Option<usize>,
    pub is_equal: bool,
    pub is_undecided: bool,
}

/// The comparison of two dumps, as far as it has come.
pub(super) struct Comparing {
    dumps: DumpPair,
    /// `None` until the first step at which both dumps are open.
    run: Option<DiffRun>,
    /// With every pair, but without their labels, which are slow to make.
    outcome: Option<DumpDiff>,
}

impl DumpDiff {
    fn untitled(diff: &Diff<'_>, left: &Dump, right: &Dump) -> Self {
        let pairs = diff.pairs().iter().map(|pair| KernelPair {
            label: KernelLabel::default(),
            left: pair.before().map(Kernel::index),
            right: pair.after().map(Kernel::index),
            is_equal: pair.is_equal(),
            is_undecided: pair.is_undecided(),
        });
        let mut pairs: Vec<KernelPair> = pairs.collect();
        pairs.sort_by_key(|pair| (pair.is_equal, pair.left.is_none() || pair.right.is_none()));
        Self {
            summary: diff.summary(&left.name, &right.name),
            total: pairs.len(),
            pairs,
            opcodes: diff.mnemonic_changes(),
        }
    }
}

/// One kernel, and its counterparts in the other dumps.
struct Counterparts {
    kernels: Vec<KernelRef>,
    outcomes: Vec<KernelOutcome>,
    differs: bool,
}

impl Counterparts {
    fn of(kernels: Vec<Option<Kernel<'_>>>, dumps: &[&Dump]) -> Self {
        let outcomes: Vec<_> = std::iter::zip(dumps, &kernels)
            .map(|(dump, &kernel)| KernelOutcome::of(dump, kernel))
            .collect();
        let mut known = outcomes
            .iter()
            .filter(|outcome| **outcome != KernelOutcome::NotSearched);
        let first_known = known.next();
        let present = std::iter::zip(dumps, kernels).filter_map(|(dump, kernel)| {
            Some(KernelRef {
                dump: dump.id,
                kernel: kernel?.index(),
            })
        });
        Self {
            kernels: present.collect(),
            differs: known.any(|other| Some(other) != first_known),
            outcomes,
        }
    }
}

impl Bench {
    fn in_opening_order(&self) -> Vec<&Dump> {
        let mut dumps: Vec<&Dump> = self.open.iter().filter(|dump| dump.has_kernels()).collect();
        dumps.sort_by_key(|dump| dump.id);
        dumps
    }

    pub(super) fn by_id(&self, id: u32) -> Option<&Dump> {
        self.open.iter().find(|dump| dump.id == id)
    }

    pub fn dumps(&self) -> Vec<DumpSummary> {
        let summary = |dump: &Dump| DumpSummary {
            id: dump.id,
            name: dump.name.clone(),
            is_current: dump.id == self.dump().id,
            kernels: dump.listing().kernels().len(),
            instructions: dump.listing().instruction_count(),
            result: dump.result(),
        };
        self.in_opening_order().into_iter().map(summary).collect()
    }

    /// Kernels whose counts differ come first.
    pub fn side_by_side(&self, range: Range<usize>) -> SideBySide {
        let dumps = self.in_opening_order();
        let listings: Vec<&Listing> = dumps.iter().map(|dump| dump.listing()).collect();
        let mut rows: Vec<_> = counterparts(&listings)
            .into_iter()
            .map(|kernels| Counterparts::of(kernels, &dumps))
            .collect();
        rows.sort_by_key(|row| !row.differs);
        let total = rows.len();
        let shown = rows.into_iter().skip(range.start).take(range.len());
        let names_arch = self.has_several_archs();
        let row = |row: Counterparts| SideBySideRow {
            label: self.label(row.kernels[0], names_arch).unwrap_or_default(),
            first: self
                .kernel(row.kernels[0])
                .map_or(0, |kernel| kernel.ids().start),
            outcomes: row.outcomes,
            differs: row.differs,
            kernels: row.kernels,
        };
        SideBySide {
            total,
            rows: shown.map(row).collect(),
        }
    }

    fn has_several_archs(&self) -> bool {
        let kernels = self.open.iter().flat_map(|dump| dump.listing().kernels());
        let mut archs = kernels.map(Kernel::effective_arch);
        let first = archs.next();
        archs.any(|arch| Some(arch) != first)
    }

    fn label(&self, of: KernelRef, names_arch: bool) -> Option<KernelLabel> {
        let kernel = self.kernel(of)?;
        Some(KernelLabel {
            title: kernel.title(),
            short: self.by_id(of.dump)?.short_name(kernel),
            arch: names_arch.then(|| kernel.effective_arch()),
        })
    }

    /// The first kernels of the chosen one's dump whose titles hold `filter`, and always the chosen one.
    pub fn kernel_choices(&self, chosen: KernelRef, filter: &str, most: usize) -> Vec<Choice> {
        let names_arch = self.has_several_archs();
        let is_called = |index| {
            let dump = self.by_id(chosen.dump);
            dump.is_some_and(|dump| dump.is_called(dump.listing().kernel_at(index), filter))
        };
        let labels =
            (0..).map_while(|kernel| self.label(KernelRef { kernel, ..chosen }, names_arch));
        let mut choices = Vec::new();
        for (index, KernelLabel { short, arch, .. }) in labels.enumerate() {
            let is_wanted = choices.len() < most && is_called(index);
            if is_wanted || index == chosen.kernel {
                let arch = arch.map(|arch| format!("{arch}: ")).unwrap_or_default();
                choices.push(Choice::new(index.to_string(), arch + &short.text()));
            }
        }
        choices
    }

    /// The kernel of `dump` that a diff would pair with this one.
    pub fn counterpart(&self, of: KernelRef, dump: u32) -> Option<KernelRef> {
        let listings = [self.by_id(of.dump)?.listing(), self.by_id(dump)?.listing()];
        let mut pairs = counterparts(&listings).into_iter();
        let pair = pairs.find(|pair| pair[0].map(Kernel::index) == Some(of.kernel))?;
        Some(KernelRef {
            dump,
            kernel: pair[1]?.index(),
        })
    }

    /// Names the dumps that `step` should compare, and drops any other comparison.
    pub fn compare(&mut self, dumps: Option<DumpPair>) {
        self.comparing = dumps.map(|dumps| Comparing {
            dumps,
            run: None,
            outcome: None,
        });
    }

    /// Says whether there was anything to do.
    pub(super) fn compare_on(&mut self) -> bool {
        let unfinished = self.comparing.as_mut().filter(|job| job.outcome.is_none());
        let Some(Comparing {
            dumps,
            run,
            outcome,
        }) = unfinished
        else {
            return false;
        };
        let by_id = |id| self.open.iter().find(|dump| dump.id == id);
        let Some((left, right)) = by_id(dumps.left).zip(by_id(dumps.right)) else {
            return false;
        };
        let options = DiffOptions::default().ignore_registers(dumps.ignore_registers);
        let run = run.get_or_insert_with(|| DiffRun::new(left.listing(), right.listing(), options));
        run.step(left.listing(), right.listing());
        let diff = run.diff(left.listing(), right.listing());
        *outcome = diff.map(|diff| DumpDiff::untitled(&diff, left, right));
        true
    }

    /// Some rows of the comparison, once it is done.
    pub fn dump_diff(&self, range: Range<usize>) -> Option<DumpDiff> {
        let Comparing { dumps, outcome, .. } = self.comparing.as_ref()?;
        let whole = outcome.as_ref()?;
        let names_arch = self.has_several_archs();
        let label_in = |dump, index: Option<usize>| {
            self.label(
                KernelRef {
                    dump,
                    kernel: index?,
                },
                names_arch,
            )
        };
        let titled = |pair: &KernelPair| KernelPair {
            label: label_in(dumps.left, pair.left)
                .or(label_in(dumps.right, pair.right))
                .unwrap_or_default(),
            ..*pair
        };
        let shown = whole.pairs.iter().skip(range.start).take(range.len());
        Some(DumpDiff {
            summary: whole.summary.clone(),
            total: whole.total,
            pairs: shown.map(titled).collect(),
            opcodes: whole.opcodes.clone(),
        })
    }

    pub(super) fn kernel(&self, KernelRef { dump, kernel }: KernelRef) -> Option<Kernel<'_>> {
        self.by_id(dump)?.listing().kernels().nth(kernel)
    }
}
