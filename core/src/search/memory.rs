//! What a search learns about a listing's texts. Nothing here depends on an instruction's context.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;

use super::variables::Use;
use crate::isa::{Access, Isa};
use crate::listing::{Row, TextId, Texts};
use crate::plan::Leaf;

/// Answers by number, each worked out when it is first asked for.
#[derive(Clone, Debug, Default)]
struct Memo(Vec<Option<bool>>);

impl Memo {
    #[inline(always)]
    fn get(&mut self, id: u32, work_out: impl FnOnce() -> bool) -> bool {
        match self.0.get(id as usize) {
            Some(Some(known)) => *known,
            _ => self.learn(id as usize, work_out()),
        }
    }

    #[cold]
    fn learn(&mut self, id: usize, answer: bool) -> bool {
        if self.0.len() <= id {
            self.0.resize(id + 1, None);
        }
        self.0[id] = Some(answer);
        answer
    }
}

/// Each way in which a pattern's variables can stand in a text. `None` if there are too many to list.
pub(super) type Solutions = Option<Arc<[Vec<Use>]>>;

#[derive(Debug, Default)]
pub(super) struct Memory {
    by_opcode: Vec<Memo>,
    by_text: Vec<Memo>,
    pub solutions: HashMap<(usize, TextId), Solutions>,
    accesses: Vec<Access>,
    accesses_by_text: Vec<Option<Range<u32>>>,
}

impl Memory {
    #[inline(always)]
    fn grow(&mut self, leaf: usize) {
        if self.by_text.len() <= leaf {
            self.by_opcode.resize(leaf + 1, Memo::default());
            self.by_text.resize(leaf + 1, Memo::default());
        }
    }

    #[inline(always)]
    pub fn scans(&mut self, Leaf { id, pattern }: &Leaf, row: &Row, texts: &Texts) -> bool {
        self.grow(*id);
        self.by_opcode[*id].get(row.opcode, || pattern.admits_opcode(texts.opcode(row.opcode)))
            && self.by_text[*id].get(row.text, || pattern.scan(texts.get(row.text)))
    }

    /// How many of the first rows have an opcode that is known to rule the leaf out.
    #[inline(always)]
    pub fn ruled_out(&self, leaf: &Leaf, rows: &[Row]) -> usize {
        let Some(Memo(admits)) = self.by_opcode.get(leaf.id) else { return 0 };
        let mut count = 0;
        while count < rows.len() && matches!(admits.get(rows[count].opcode as usize), Some(Some(false))) {
            count += 1;
        }
        count
    }

    pub fn remembered(&mut self, leaf: &Leaf, text: TextId, work_out: impl FnOnce() -> bool) -> bool {
        self.grow(leaf.id);
        self.by_text[leaf.id].get(text, work_out)
    }

    pub fn accesses(&mut self, isa: &dyn Isa, text: TextId, texts: &Texts) -> &[Access] {
        if self.accesses_by_text.len() <= text as usize {
            self.accesses_by_text.resize(texts.count(), None);
        }
        let range = self.accesses_by_text[text as usize].get_or_insert_with(|| {
            let start = self.accesses.len() as u32;
            self.accesses.extend(isa.accesses(texts.get(text)));
            start..self.accesses.len() as u32
        });
        &self.accesses[range.start as usize..range.end as usize]
    }
}
