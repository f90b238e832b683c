//! Each distinct instruction text, stored once, so that work on text is done once too.

use std::hash::{BuildHasher, Hasher};
use std::hint::black_box;
use std::ops::Range;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use super::decodings::Decodings;
use crate::diagnostic::limits;
use crate::isa::{mnemonic_of, opcode_of};

pub(crate) type TextId = u32;
pub(crate) type MnemonicId = u32;

/// A dump with this many distinct texts is given room for many more at once, which spares the
/// index several doublings.
const LARGE_DUMP_TEXTS: TextId = 800;
const LARGE_DUMP_ROOM: usize = 24_000;
/// How many texts [`Texts::prefetch_sought`] takes at once.
pub(super) const PREFETCHED_TEXTS: usize = 48;

/// Strings packed end to end, and numbered in the order they came.
#[derive(Debug)]
struct Arena {
    bytes: String,
    /// Where each string starts, and where the last one ends.
    bounds: Vec<u32>,
}

impl Default for Arena {
    fn default() -> Self {
        Self {
            bytes: String::new(),
            bounds: vec![0],
        }
    }
}

impl Arena {
    fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline(always)]
    fn span(&self, id: u32) -> Range<usize> {
        self.bounds[id as usize] as usize..self.bounds[id as usize + 1] as usize
    }

    #[inline(always)]
    fn get(&self, id: u32) -> &str {
        &self.bytes[self.span(id)]
    }

    /// Like `get`, without the check that both ends fall between characters.
    #[inline(always)]
    fn get_bytes(&self, id: u32) -> &[u8] {
        &self.bytes.as_bytes()[self.span(id)]
    }

    fn push(&mut self, text: &str) -> u32 {
        let id = self.len() as u32;
        self.bytes.push_str(text);
        self.bounds.push(self.bytes.len() as u32);
        id
    }

    fn append(&mut self, other: &Self) {
        let shift = self.bytes.len() as u32;
        self.bytes.push_str(&other.bytes);
        let ends = &other.bounds[1..];
        self.bounds.extend(ends.iter().map(|end| end + shift));
    }
}

/// A hash of 32 bits, short enough to keep in the index, which can then grow without reading any text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ShortHash(u32);

impl ShortHash {
    #[inline(always)]
    fn of(text: &str, hasher: &RandomState) -> Self {
        let mut hasher = hasher.build_hasher();
        hasher.write(text.as_bytes());
        Self(hasher.finish() as u32)
    }

    /// The table reads both the highest and the lowest bits of a hash, so both halves are filled.
    #[inline(always)]
    fn widened(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

/// A text with its hash, so that finding it and then adding it hashes it once.
#[derive(Clone, Copy)]
pub(super) struct Hashed<'a> {
    pub text: &'a str,
    hash: ShortHash,
}

/// The numbers of a stored text and of its mnemonic.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ids {
    pub text: TextId,
    pub mnemonic: MnemonicId,
}

#[derive(Debug)]
struct IndexEntry {
    hash: ShortHash,
    ids: Ids,
}

/// The distinct instruction texts of a listing, and their distinct mnemonics.
#[derive(Debug, Default)]
pub(crate) struct Texts {
    instructions: Arena,
    /// Finds an instruction by its text. It is empty once reading has ended.
    instruction_index: HashTable<IndexEntry>,
    mnemonics: Arena,
    mnemonic_index: HashTable<MnemonicId>,
    /// By mnemonic: how much of it is the opcode.
    opcode_lengths: Vec<usize>,
    hasher: RandomState,
    pub(super) decodings: Decodings,
}

impl Texts {
    pub fn get(&self, id: TextId) -> &str {
        self.instructions.get(id)
    }

    pub fn mnemonic(&self, id: MnemonicId) -> &str {
        self.mnemonics.get(id)
    }

    pub fn opcode(&self, id: MnemonicId) -> &str {
        &self.mnemonic(id)[..self.opcode_lengths[id as usize]]
    }

    pub fn mnemonic_count(&self) -> usize {
        self.mnemonics.len()
    }

    pub fn count(&self) -> usize {
        self.instructions.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.instructions.bytes.len()
    }

    /// Brings texts that are about to be read into the processor's cache.
    ///
    /// Reading a text mostly waits for memory. These loops have no branch that depends on what they
    /// load, so the processor waits for all the texts at once.
    pub fn prefetch_known(&self, ids: &[TextId]) {
        let bounds = &self.instructions.bounds[..];
        let bytes = self.instructions.bytes.as_bytes();
        let mut touched = 0;
        for &id in ids {
            touched ^= bounds[id as usize];
        }
        for &id in ids {
            let span = self.instructions.span(id);
            touched ^= u32::from(bytes[span.start] ^ bytes[span.end - 1]);
        }
        black_box(touched);
    }

    /// The same, for texts that are about to be sought in an index that has outgrown the cache.
    ///
    /// Finding one waits for memory four times in turn, so each of those reads has its own loop.
    /// Without this, the page's worker takes about a fifth longer over a dump of cuBLAS.
    #[inline(always)]
    pub(super) fn prefetch_sought<'a>(&self, texts: impl Iterator<Item = Hashed<'a>> + Clone) {
        let index = &self.instruction_index;
        if index.len() < LARGE_DUMP_ROOM {
            return;
        }
        let hashes = texts.map(|text| text.hash.widened());
        for hash in hashes.clone() {
            black_box(index.iter_hash_buckets(hash));
        }
        let mut buckets = [0; PREFETCHED_TEXTS];
        let mut found = 0;
        for bucket in hashes.filter_map(|hash| index.iter_hash_buckets(hash).next()) {
            buckets[found] = bucket;
            found += 1;
        }
        let mut ids = [0; PREFETCHED_TEXTS];
        for (id, &bucket) in ids.iter_mut().zip(&buckets[..found]) {
            *id = index.get_bucket(bucket).map_or(0, |entry| entry.ids.text);
        }
        self.prefetch_known(&ids[..found]);
    }

    #[inline(always)]
    pub(super) fn hashed<'a>(&self, text: &'a str) -> Hashed<'a> {
        let hash = ShortHash::of(text, &self.hasher);
        Hashed { text, hash }
    }

    #[inline(always)]
    pub(super) fn find(&self, Hashed { text, hash }: Hashed<'_>) -> Option<Ids> {
        let entry = self.instruction_index.find(hash.widened(), |entry| {
            entry.hash == hash && self.instructions.get_bytes(entry.ids.text) == text.as_bytes()
        })?;
        Some(entry.ids)
    }

    /// Stores a text that `find` did not know.
    pub(super) fn add(&mut self, Hashed { text, hash }: Hashed<'_>) -> Ids {
        self.decodings.grow(self.count(), self.count() + 1);
        let ids = Ids {
            text: self.instructions.push(text),
            mnemonic: self.intern_mnemonic(mnemonic_of(text)),
        };
        if ids.text == LARGE_DUMP_TEXTS {
            self.instruction_index
                .reserve(LARGE_DUMP_ROOM, |entry| entry.hash.widened());
        }
        let entry = IndexEntry { hash, ids };
        self.instruction_index
            .insert_unique(hash.widened(), entry, |entry| entry.hash.widened());
        ids
    }

    /// Numbers the other's texts after our own, and returns our number for each of its mnemonics.
    /// The added texts are not indexed, so `find` does not know them.
    pub(super) fn append(&mut self, other: &Self) -> Vec<MnemonicId> {
        self.decodings
            .grow(self.count(), self.count() + other.count());
        self.instructions.append(&other.instructions);
        (0..other.mnemonics.len() as MnemonicId)
            .map(|id| self.intern_mnemonic(other.mnemonic(id)))
            .collect()
    }

    /// Makes room for the texts of a dump this many times as long.
    pub(super) fn reserve_times(&mut self, times: usize) {
        let Arena { bytes, bounds } = &mut self.instructions;
        let all_bytes = bytes.len().saturating_mul(times).min(limits::KEPT_BYTES);
        let count = (bounds.len().saturating_mul(times)).min(limits::INSTRUCTIONS);
        bytes.reserve(all_bytes.saturating_sub(bytes.len()));
        bounds.reserve(count.saturating_sub(bounds.len()));
        // New texts grow rarer, and an index that is too large is slower as well.
        let index = &mut self.instruction_index;
        let more = (count / 2).saturating_sub(index.len());
        index.reserve(more, |entry| entry.hash.widened());
    }

    /// Frees the index of instructions, which only reading needs.
    pub(super) fn seal(&mut self) {
        self.instruction_index = HashTable::new();
    }

    fn intern_mnemonic(&mut self, name: &str) -> MnemonicId {
        let hash_of = |name: &str| ShortHash::of(name, &self.hasher).widened();
        let entry = self.mnemonic_index.entry(
            hash_of(name),
            |&id| self.mnemonics.get_bytes(id) == name.as_bytes(),
            |&id| hash_of(self.mnemonics.get(id)),
        );
        let add = || {
            self.opcode_lengths.push(opcode_of(name).len());
            self.mnemonics.push(name)
        };
        *entry.or_insert_with(add).get()
    }
}

#[test]
fn a_text_keeps_its_numbers_as_the_index_grows() {
    let mut texts = Texts::default();
    let text_of = |number: u32| format!("OP{} R{number}", number % 300);
    for number in 0..5000 {
        let text = text_of(number);
        assert!(texts.find(texts.hashed(&text)).is_none());
        texts.add(texts.hashed(&text));
    }
    for number in 0..5000 {
        let text = text_of(number);
        let ids = texts.find(texts.hashed(&text)).unwrap();
        assert_eq!((ids.text, ids.mnemonic), (number, number % 300));
        assert_eq!(texts.get(ids.text), text);
    }
}
