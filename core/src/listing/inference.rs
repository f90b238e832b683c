//! The architectures that are assumed for the kernels that name none.

use std::ops::RangeInclusive;

use super::{Kernel, Listing};
use crate::arch::{Addressing, Arch};
use crate::isa::sass::syntax;
use crate::isa::{amd, sass};

/// What the kernels that name no architecture have shown so far.
#[derive(Debug)]
pub(super) struct Evidence {
    /// The numbers of the NVIDIA architectures that have all their opcodes. It may be empty.
    numbers: RangeInclusive<u16>,
    /// The newest address form that they allow.
    addressing: Addressing,
    has_sass: bool,
    /// The oldest AMD processor that has all their opcodes, if any of them is AMD's.
    processor: Option<Arch>,
    /// What was assumed of the SASS where this text was written, from code that it may lack.
    carried: Option<Arch>,
    /// By `MnemonicId`, so that each is looked up once.
    is_weighed: Vec<bool>,
}

impl Default for Evidence {
    fn default() -> Self {
        Self {
            numbers: 0..=u16::MAX,
            addressing: Addressing::Descriptor,
            has_sass: false,
            processor: None,
            carried: None,
            is_weighed: Vec::new(),
        }
    }
}

impl Evidence {
    fn weigh(&mut self, kernel: Kernel<'_>) {
        let texts = &kernel.listing.texts;
        self.is_weighed.resize(texts.mnemonic_count(), false);
        let is_amd = kernel.data().is_amd;
        for row in kernel.rows() {
            if std::mem::replace(&mut self.is_weighed[row.mnemonic as usize], true) {
                continue;
            }
            let opcode = texts.opcode(row.mnemonic);
            if is_amd {
                self.processor = self.processor.max(Some(amd::first_with(opcode)));
            } else {
                self.narrow_to(&sass::architectures_with(opcode));
            }
        }
        if !is_amd {
            self.has_sass = true;
            let texts = kernel.instructions().map(|line| line.text());
            let allowed = texts.map(syntax::newest_addressing);
            self.addressing = allowed.fold(self.addressing, Ord::min);
        }
    }

    /// Takes over what was assumed where the text was written.
    pub fn assume(&mut self, arch: Arch) {
        if arch.is_amd() {
            self.processor = self.processor.max(Some(arch));
        } else {
            self.carried = Some(arch);
        }
    }

    fn narrow_to(&mut self, numbers: &RangeInclusive<u16>) {
        let oldest = *self.numbers.start().max(numbers.start());
        let newest = *self.numbers.end().min(numbers.end());
        self.numbers = oldest..=newest;
    }

    /// Adds what another part of the same file has shown.
    pub fn add(&mut self, other: &Self) {
        self.narrow_to(&other.numbers);
        self.addressing = self.addressing.min(other.addressing);
        self.has_sass |= other.has_sass;
        self.carried = other.carried.or(self.carried);
        self.processor = self.processor.max(other.processor);
    }

    /// Opcodes outrank addresses, since later architectures print the older forms too at times.
    fn nvidia(&self) -> Arch {
        if let Some(carried) = self.carried {
            return carried;
        }
        let with_opcodes = || Arch::known_among(self.numbers.clone());
        with_opcodes()
            .filter(|arch| arch.traits().addressing <= self.addressing)
            .last()
            .or_else(|| with_opcodes().next())
            .unwrap_or_else(|| Arch::newest_with(self.addressing))
    }

    pub fn amd(&self) -> Arch {
        self.processor.unwrap_or(Arch::GFX803)
    }
}

impl Listing {
    /// The NVIDIA architecture that is assumed for the SASS kernels that name none.
    pub fn inferred_arch(&self) -> Arch {
        self.evidence.nvidia()
    }

    /// What is assumed for the kernels that name no architecture: at most one for each vendor.
    pub fn assumed_archs(&self) -> Vec<Arch> {
        let nvidia = self.evidence.has_sass.then(|| self.inferred_arch());
        nvidia.into_iter().chain(self.evidence.processor).collect()
    }

    /// Says that one of the [`assumed_archs`](Self::assumed_archs) is assumed, and why.
    pub(crate) fn assumption_note(&self, arch: Arch) -> String {
        let reason = if arch.is_amd() {
            "the oldest that fits its opcodes"
        } else if self.evidence.numbers.is_empty() {
            "by its addresses alone, since no one architecture has all its opcodes"
        } else {
            "the best fit for its opcodes and addresses"
        };
        format!("the listing names no architecture; {arch} is assumed, {reason}")
    }

    /// Learns from the kernel that was added last, if it names no architecture.
    pub(super) fn infer_from_last_kernel(&mut self) {
        let mut evidence = std::mem::take(&mut self.evidence);
        let kernel = self.kernel_at(self.kernels.len() - 1);
        if kernel.arch().is_none() {
            evidence.weigh(kernel);
        }
        self.evidence = evidence;
    }
}
