//! Verdicts about text, remembered for each opcode and each distinct instruction.

use super::captures;
use crate::listing::{Row, Texts};
use crate::plan::{Leaf, Test};

/// Answers by number, each worked out when it is first asked for.
#[derive(Clone, Debug, Default)]
struct Memo(Vec<Option<bool>>);

impl Memo {
    #[inline]
    fn get(&mut self, id: u32, work_out: impl FnOnce() -> bool) -> bool {
        match self.0.get(id as usize) {
            Some(Some(known)) => *known,
            _ => self.learn(id as usize, work_out()),
        }
    }

    fn learn(&mut self, id: usize, answer: bool) -> bool {
        if self.0.len() <= id {
            self.0.resize(id + 1, None);
        }
        self.0[id] = Some(answer);
        answer
    }
}

#[derive(Debug)]
pub(super) struct Verdicts {
    by_opcode: Vec<Memo>,
    by_text: Vec<Memo>,
}

impl Verdicts {
    pub fn new(leaves: usize) -> Self {
        Self { by_opcode: vec![Memo::default(); leaves], by_text: vec![Memo::default(); leaves] }
    }

    #[inline]
    pub fn holds(&mut self, test: &Test, row: &Row, texts: &Texts) -> bool {
        match test {
            Test::Text(leaf) => self.leaf_holds(leaf, row, texts),
            Test::Token(token) => {
                self.holds(&token.base, row, texts)
                    && self.by_text[token.token.id].get(row.text, || captures(test, texts.get(row.text)).is_some())
            }
        }
    }

    #[inline]
    fn leaf_holds(&mut self, Leaf { id, pattern }: &Leaf, row: &Row, texts: &Texts) -> bool {
        self.by_opcode[*id].get(row.opcode, || pattern.admits_opcode(texts.opcode(row.opcode)))
            && self.by_text[*id].get(row.text, || pattern.scan(texts.get(row.text)))
    }
}
