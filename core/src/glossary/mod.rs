//! What the words of an instruction mean. A word that the tables lack has no entry.

mod amd;
mod arithmetic;
mod control;
mod memory;
mod operands;
mod sentence;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use control::control_term;
pub use sentence::sentence;

use crate::isa::amd::Amd;
use crate::isa::sass::SASS;
use crate::isa::{Isa, Standalone};

const OPCODES: &str = include_str!("opcodes.tsv");
const MODIFIERS: &str = include_str!("modifiers.tsv");

/// A part of an instruction, explained.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Term {
    /// The part, as it is printed.
    pub text: String,
    /// Its bytes in the instruction's text.
    pub span: Range<usize>,
    /// `opcode`, `modifier` and so on.
    pub role: String,
    /// What it means.
    pub meaning: String,
    /// The vendor does not document it: the meaning comes from what the compiler emits.
    pub is_inferred: bool,
}

struct Entry {
    meaning: String,
    is_inferred: bool,
}

impl Entry {
    fn documented(meaning: impl Into<String>) -> Self {
        Self {
            meaning: meaning.into(),
            is_inferred: false,
        }
    }

    fn inferred(meaning: impl Into<String>) -> Self {
        Self {
            meaning: meaning.into(),
            is_inferred: true,
        }
    }
}

impl Term {
    fn new(text: &str, span: Range<usize>, role: &str, entry: Entry) -> Self {
        Self {
            text: text.to_owned(),
            span,
            role: role.to_owned(),
            meaning: entry.meaning,
            is_inferred: entry.is_inferred,
        }
    }
}

/// Only AMD's opcodes are in lower case.
fn is_amd(instruction: &str) -> bool {
    instruction.starts_with(|first: char| first.is_ascii_lowercase())
}

fn isa_of(instruction: &str) -> &'static dyn Isa {
    if is_amd(instruction) {
        &Amd::WithArchitectedScratch
    } else {
        &SASS
    }
}

/// Every part of an instruction that has an entry, from left to right.
pub fn terms(instruction: &str) -> Vec<Term> {
    let standalone = Standalone::new(isa_of(instruction), instruction);
    let decoded = standalone.decoded();
    let mut terms = Vec::new();
    let mut add = |role: &str, span: Range<usize>, entry: Option<Entry>| {
        let text = &instruction[span.clone()];
        terms.extend(entry.map(|entry| Term::new(text, span, role, entry)));
    };
    if let Some(guard) = decoded.guard() {
        let entry = operands::guard_entry(&guard);
        add("guard", guard.span, Some(entry));
    }
    add(
        "opcode",
        decoded.opcode_span(),
        opcode_entry(decoded.opcode()),
    );
    for span in decoded.modifier_spans() {
        let entry = modifier_entry(decoded.opcode(), &instruction[span.clone()]);
        add("modifier", span, entry);
    }
    for operand in decoded.operands() {
        let entry = if is_amd(instruction) {
            amd::operand_entry(&operand)
        } else {
            operands::operand_entry(&operand)
        };
        add("operand", operand.span, entry);
    }
    terms
}

/// The part that holds this byte of an instruction.
pub fn term_at(instruction: &str, at: usize) -> Option<Term> {
    terms(instruction)
        .into_iter()
        .find(|term| term.span.contains(&at))
}

/// The entries of an opcode, a modifier or a mnemonic such as `LDG.E.128`, in either case.
///
/// A modifier by itself has an entry for each of its meanings, whose role names the opcodes.
pub fn look_up(name: &str) -> Vec<Term> {
    let name = name.trim().trim_start_matches('.');
    let (upper, lower) = (name.to_ascii_uppercase(), name.to_ascii_lowercase());
    if name.is_empty() || name.contains(char::is_whitespace) {
        return Vec::new();
    }
    let mut found = terms(&upper);
    found.retain(|term| term.role != "guard");
    let span = 0..name.len();
    found.extend(
        amd::opcode_entry(&lower).map(|entry| Term::new(&lower, span.clone(), "opcode", entry)),
    );
    for (opcodes, meaning) in modifier_rows(&upper) {
        let role = match opcodes {
            "*" => "modifier".to_owned(),
            _ => format!("modifier of {}", opcodes.replace(' ', ", ")),
        };
        found.push(Term::new(
            &upper,
            span.clone(),
            &role,
            Entry::inferred(meaning),
        ));
    }
    found
}

/// Each row's first column, and the rest of it.
fn rows(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table.lines().filter_map(|line| line.split_once('\t'))
}

/// Whether a word is among a table's space-separated names.
fn is_among(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| fits(word, name))
}

/// In a table's name, a `*` at either end stands for anything, and a final `#` for a number.
fn fits(word: &str, name: &str) -> bool {
    if let Some(end) = name.strip_prefix('*') {
        word.ends_with(end)
    } else if let Some(start) = name.strip_suffix('*') {
        word.starts_with(start)
    } else if let Some(stem) = name.strip_suffix('#') {
        let number = word.strip_prefix(stem);
        number.is_some_and(|number| number.parse::<u8>().is_ok())
    } else {
        word == name
    }
}

fn opcode_entry(opcode: &str) -> Option<Entry> {
    if is_amd(opcode) {
        return amd::opcode_entry(opcode);
    }
    let (_, meaning) = rows(OPCODES).find(|(name, _)| *name == opcode)?;
    Some(match meaning.strip_suffix("\tinferred") {
        Some(meaning) => Entry::inferred(meaning),
        None => Entry::documented(meaning),
    })
}

/// Whether some opcode is known to take this modifier.
pub(crate) fn is_known_modifier(modifier: &str) -> bool {
    modifier_rows(modifier).next().is_some()
}

/// Whether the tables give the modifier a meaning on this opcode.
pub(crate) fn explains_modifier(opcode: &str, modifier: &str) -> bool {
    modifier_entry(opcode, modifier).is_some()
}

/// The opcodes on which the modifier has a meaning, with that meaning.
fn modifier_rows(modifier: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    rows(MODIFIERS)
        .filter(move |(names, _)| is_among(modifier, names))
        .filter_map(|(_, rest)| rest.split_once('\t'))
}

fn modifier_entry(opcode: &str, modifier: &str) -> Option<Entry> {
    modifier_rows(modifier)
        .find(|(opcodes, _)| is_among(opcode, opcodes))
        .map(|(_, meaning)| Entry::inferred(meaning))
}

#[test]
fn every_known_opcode_has_an_entry() {
    let missing: Vec<_> = crate::isa::sass::opcodes::names()
        .filter(|name| opcode_entry(name).is_none())
        .collect();
    assert!(missing.is_empty(), "{missing:?}");
}
