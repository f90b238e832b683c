//! Code that shows a doubted opcode, modifier or operand to be real.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::arch::Arch;
use crate::isa::Parts;
use crate::listing::{Kernel, Listing};
use crate::matchers::spelling::covers;
use crate::pattern::Pattern;

/// What an instruction must have, to withdraw a warning.
pub(super) enum Witness {
    /// An opcode that this name covers.
    Opcode(String),
    /// The same, in a dump's code for this architecture. A line that someone wrote cannot show
    /// what the disassembler prints there.
    OpcodeOn(String, Arch),
    /// These modifiers, in this order.
    Modifiers(Vec<String>),
    Operand(String),
    /// A text that this matches.
    Match(Arc<Pattern>),
    OperandCount {
        opcode: String,
        counts: RangeInclusive<usize>,
    },
}

/// The code that may hold a witness.
pub(super) struct Evidence<'a> {
    dumps: Vec<&'a Listing>,
    examples: &'a [Listing],
}

impl<'a> Evidence<'a> {
    pub fn new(kernels: &[Kernel<'a>], examples: &'a [Listing]) -> Self {
        let mut dumps: Vec<&Listing> = kernels.iter().map(|kernel| kernel.listing()).collect();
        dumps.dedup_by(|a, b| std::ptr::eq(*a, *b));
        Self { dumps, examples }
    }

    pub fn shows(&self, witness: &Witness) -> bool {
        match witness {
            Witness::Opcode(name) => self.listings().any(|each| has_opcode(each, name)),
            Witness::OpcodeOn(name, arch) => {
                let dumps = self.dumps.iter().filter(|dump| has_opcode(dump, name));
                dumps
                    .flat_map(|dump| dump.kernels())
                    .filter(|kernel| kernel.arch() == Some(*arch))
                    .flat_map(Kernel::instructions)
                    .any(|line| covers(name, line.opcode()))
            }
            Witness::Modifiers(wanted) => self.any_text(&wanted[0], |text, parts| {
                let mut rest = parts.modifiers.iter().map(|span| &text[span.clone()]);
                wanted.iter().all(|wanted| rest.any(|own| own == wanted))
            }),
            Witness::Match(pattern) => {
                let mut texts = self.listings().flat_map(Listing::distinct_texts);
                texts.any(|text| pattern.scan(text))
            }
            Witness::Operand(wanted) => self.any_text(wanted, |text, parts| {
                let mut operands = parts.operands.iter();
                operands.any(|span| text[span.clone()] == *wanted)
            }),
            Witness::OperandCount { opcode, counts } => self.any_text(opcode, |text, parts| {
                text[parts.opcode.clone()] == *opcode && counts.contains(&parts.operands.len())
            }),
        }
    }

    fn listings(&self) -> impl Iterator<Item = &'a Listing> {
        self.dumps.iter().copied().chain(self.examples)
    }

    /// Only a text that holds the `hint` is worth taking apart.
    fn any_text(&self, hint: &str, is_wanted: impl Fn(&str, &Parts) -> bool) -> bool {
        self.listings()
            .flat_map(Listing::distinct_texts)
            .any(|text| text.contains(hint) && is_wanted(text, &Parts::of(text)))
    }
}

fn has_opcode(listing: &Listing, name: &str) -> bool {
    let texts = &listing.texts;
    (0..texts.mnemonic_count() as u32).any(|id| covers(name, texts.opcode(id)))
}
