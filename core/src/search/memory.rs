//! What a search learns about a listing's texts. Nothing here depends on an instruction's context.

use std::sync::Arc;

use foldhash::HashMap;
use memchr::memchr3_iter;

use super::variables::Use;
use crate::listing::{Kernel, MnemonicId, Row, TextId, Texts};
use crate::plan::Leaf;

/// Answers by number, each worked out when it is first asked for.
/// They are plain bytes, so that making room for more needs only zeroed memory.
#[derive(Clone, Debug, Default)]
struct Memo(Vec<u8>);

impl Memo {
    const UNKNOWN: u8 = 0;
    const NO: u8 = 1;
    const YES: u8 = 2;

    #[inline(always)]
    fn get(&mut self, id: u32, work_out: impl FnOnce() -> bool) -> bool {
        match self.0.get(id as usize) {
            None | Some(&Self::UNKNOWN) => self.learn(id as usize, work_out()),
            Some(&known) => known == Self::YES,
        }
    }

    #[cold]
    fn learn(&mut self, id: usize, answer: bool) -> bool {
        if self.0.len() <= id {
            let mut larger = vec![Self::UNKNOWN; (id + 1).next_power_of_two()];
            larger[..self.0.len()].copy_from_slice(&self.0);
            self.0 = larger;
        }
        self.0[id] = if answer { Self::YES } else { Self::NO };
        answer
    }
}

/// Each way in which a pattern's variables can stand in a text. `None` if there are too many to list.
pub(super) type Solutions = Option<Arc<[Vec<Use>]>>;

/// The mnemonics that a pattern admits, by the bytes that `Kernel::mnemonic_bytes` gives for them.
#[derive(Debug, Default)]
struct Admitted {
    bytes: Vec<u8>,
    /// How many of the listing's mnemonics have been considered.
    considered: usize,
}

impl Admitted {
    /// Considers the mnemonics that a growing listing has gained.
    fn catch_up(&mut self, leaf: &Leaf, texts: &Texts) {
        for id in self.considered..texts.mnemonic_count() {
            let byte = u8::try_from(id).unwrap_or(u8::MAX);
            let mnemonic = texts.mnemonic(id as MnemonicId);
            if self.bytes.last() != Some(&byte) && leaf.pattern.admits_mnemonic(mnemonic) {
                self.bytes.push(byte);
            }
        }
        self.considered = texts.mnemonic_count();
    }

    fn positions_in(&self, all: &[u8]) -> Vec<u32> {
        let of_three = |a, b, c| memchr3_iter(a, b, c, all).map(|at| at as u32).collect();
        match self.bytes[..] {
            [] => Vec::new(),
            [a] => of_three(a, a, a),
            [a, b] => of_three(a, b, b),
            [a, b, c] => of_three(a, b, c),
            _ => self.positions_by_table(all),
        }
    }

    /// Several times slower than `memchr`, which looks for three bytes at most.
    fn positions_by_table(&self, all: &[u8]) -> Vec<u32> {
        let mut is_admitted = [false; 256];
        for &byte in &self.bytes {
            is_admitted[usize::from(byte)] = true;
        }
        let admitted = (0..)
            .zip(all)
            .filter(|&(_, &byte)| is_admitted[usize::from(byte)]);
        admitted.map(|(position, _)| position).collect()
    }
}

/// What is known about one pattern.
#[derive(Debug, Default)]
struct LeafMemory {
    by_mnemonic: Memo,
    by_text: Memo,
    admitted: Admitted,
    solutions: HashMap<TextId, Solutions>,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// By `Leaf::id`.
    leaves: Vec<LeafMemory>,
}

impl Memory {
    #[inline(always)]
    fn about(&mut self, leaf: &Leaf) -> &mut LeafMemory {
        if self.leaves.len() <= leaf.id {
            self.leaves.resize_with(leaf.id + 1, LeafMemory::default);
        }
        &mut self.leaves[leaf.id]
    }

    /// Whether the pattern matches the row's text. Most rows are ruled out by their mnemonic alone.
    #[inline(always)]
    pub fn scans(&mut self, leaf: &Leaf, row: &Row, texts: &Texts) -> bool {
        let known = self.about(leaf);
        let admits = || leaf.pattern.admits_mnemonic(texts.mnemonic(row.mnemonic));
        let matches_text = || leaf.pattern.scan(texts.get(row.text));
        known.by_mnemonic.get(row.mnemonic, admits) && known.by_text.get(row.text, matches_text)
    }

    /// The instructions that the leaf's mnemonics allow, and perhaps others.
    pub fn shortlist(&mut self, leaf: &Leaf, kernel: Kernel<'_>) -> Vec<u32> {
        let (texts, rows) = (&kernel.listing.texts, kernel.rows());
        let admitted = &mut self.about(leaf).admitted;
        admitted.catch_up(leaf, texts);
        let indices = admitted.positions_in(kernel.mnemonic_bytes());
        // Scattered texts are slow to reach one by one. This has no branch on what it loads, so the
        // processor waits for all of them at once.
        if indices.len() < rows.len() / 2 {
            let ids: Vec<TextId> = indices.iter().map(|&at| rows[at as usize].text).collect();
            texts.prefetch_known(&ids);
        }
        indices
    }

    /// The answer about a leaf and a text, which `work_out` gives the first time.
    pub fn remembered(
        &mut self,
        leaf: &Leaf,
        text: TextId,
        work_out: impl FnOnce() -> bool,
    ) -> bool {
        self.about(leaf).by_text.get(text, work_out)
    }

    pub fn solutions(
        &mut self,
        leaf: &Leaf,
        text: TextId,
        work_out: impl FnOnce() -> Solutions,
    ) -> Solutions {
        let known = &mut self.about(leaf).solutions;
        known.entry(text).or_insert_with(work_out).clone()
    }
}
