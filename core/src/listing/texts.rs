//! Each distinct instruction text, stored once, so that work on text is done once too.

use std::hash::BuildHasher;

use foldhash::fast::RandomState;
use hashbrown::HashTable;

use crate::isa::opcode_of;

pub(crate) type TextId = u32;
pub(crate) type OpcodeId = u32;

/// Strings packed end to end, found by number or by content.
#[derive(Debug, Default)]
struct Arena {
    bytes: String,
    ends: Vec<u32>,
    index: HashTable<Entry>,
    hasher: RandomState,
}

/// Repeats the string's place, which saves a lookup one trip to memory.
#[derive(Clone, Copy, Debug)]
struct Entry {
    start: u32,
    end: u32,
    id: u32,
    tag: u32,
}

impl Arena {
    fn get(&self, id: u32) -> &str {
        let start = id.checked_sub(1).map_or(0, |previous| self.ends[previous as usize]);
        &self.bytes[start as usize..self.ends[id as usize] as usize]
    }

    #[inline]
    fn find(&self, text: &str) -> Option<&Entry> {
        let stored = |entry: &Entry| &self.bytes.as_bytes()[entry.start as usize..entry.end as usize];
        self.index.find(self.hasher.hash_one(text.as_bytes()), |entry| stored(entry) == text.as_bytes())
    }

    fn add(&mut self, text: &str, tag: u32) -> u32 {
        let (start, id) = (self.bytes.len() as u32, self.ends.len() as u32);
        self.bytes.push_str(text);
        let end = self.bytes.len() as u32;
        self.ends.push(end);
        let hash =
            |entry: &Entry| self.hasher.hash_one(&self.bytes.as_bytes()[entry.start as usize..entry.end as usize]);
        let entry = Entry { start, end, id, tag };
        self.index.insert_unique(hash(&entry), entry, hash);
        id
    }
}

#[derive(Debug, Default)]
pub(crate) struct Texts {
    instructions: Arena,
    opcodes: Arena,
}

impl Texts {
    pub fn get(&self, id: TextId) -> &str {
        self.instructions.get(id)
    }

    pub fn opcode(&self, id: OpcodeId) -> &str {
        self.opcodes.get(id)
    }

    /// Every distinct text, end to end.
    pub fn all(&self) -> &str {
        &self.instructions.bytes
    }

    pub fn count(&self) -> usize {
        self.instructions.ends.len()
    }

    pub(super) fn bytes(&self) -> usize {
        self.instructions.bytes.len()
    }

    #[inline]
    pub(super) fn find(&self, text: &str) -> Option<(TextId, OpcodeId)> {
        self.instructions.find(text).map(|entry| (entry.id, entry.tag))
    }

    /// Stores a text that `find` did not know.
    pub(super) fn add(&mut self, text: &str) -> (TextId, OpcodeId) {
        let opcode = self.intern_opcode(opcode_of(text));
        (self.instructions.add(text, opcode), opcode)
    }

    /// Numbers the other's texts after our own, and returns our number for each of its opcodes.
    /// They cannot be found by content afterwards.
    pub(super) fn append(&mut self, other: &Self) -> Vec<OpcodeId> {
        let shift = self.instructions.bytes.len() as u32;
        self.instructions.bytes.push_str(&other.instructions.bytes);
        self.instructions.ends.extend(other.instructions.ends.iter().map(|end| end + shift));
        (0..other.opcodes.ends.len() as OpcodeId).map(|id| self.intern_opcode(other.opcode(id))).collect()
    }

    /// Frees the index, which only reading needs.
    pub(super) fn seal(&mut self) {
        self.instructions.index = HashTable::new();
    }

    fn intern_opcode(&mut self, name: &str) -> OpcodeId {
        match self.opcodes.find(name) {
            Some(entry) => entry.id,
            None => self.opcodes.add(name, 0),
        }
    }
}
