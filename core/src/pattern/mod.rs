//! What the text of one instruction must be, as a tree.
//!
//! A [`Pattern`] is a choice of [`Form`]s, a form is a row of [`Slot`]s, and a slot holds a
//! [`Node`] of regex. The regex shown, the regex run and every explanation derive from this one
//! tree.

mod backtrack;
mod form;
mod fragment;
mod node;
mod program;
mod python_regex;
mod render;
mod topics;
mod variable;

use std::sync::OnceLock;

use regex::bytes::{Regex, RegexBuilder};

pub(crate) use backtrack::{Capture, DeadEnd};
pub(crate) use form::{Chooser, Count, Form, Role, Slot, Spacing};
pub(crate) use fragment::{builtin, parse_fragment};
pub(crate) use node::{Anchor, Node};
pub(crate) use program::Program;
pub(crate) use python_regex::is_group_name;
pub(crate) use render::pieces;
pub(crate) use topics::{Topic, noun_of_opcode, topic_of};
pub(crate) use variable::Variable;

use crate::diagnostic::{Limit, Result, limits};
use crate::isa::amd::pairs;
use crate::isa::opcode_of;

/// The capture groups that every pattern has, as opposed to additional ones.
pub(crate) const GUARD: &str = "predicate";
pub(crate) const OPCODE: &str = "opcode";
pub(crate) const MODIFIERS: &str = "modifiers";
pub(crate) const OPERANDS: &str = "operands";
pub(crate) const STANDARD_GROUPS: [&str; 4] = [GUARD, OPCODE, MODIFIERS, OPERANDS];

/// The other half of an AMD pair, before and after the one that is matched. The first is tried first.
pub(crate) const BEFORE_HALF: &str = "(?:.* :: )??";
pub(crate) const AFTER_HALF: &str = "(?: :: .*)?";

/// Which slot of a pattern: the position of its form, and its own in that form.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SlotId {
    pub form: usize,
    pub slot: usize,
}

/// How much of a text must match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    Whole,
    /// Anything may follow, as with Python's `match`.
    Prefix,
}

impl Extent {
    /// What a regex ends with to demand this.
    fn ending(self) -> Node {
        match self {
            Self::Whole => Node::Assert(Anchor::End),
            Self::Prefix => Node::EMPTY,
        }
    }
}

/// What the text of one instruction must be.
#[derive(Debug)]
pub(crate) struct Pattern {
    /// Alternatives, such as `MOV` and `IMAD.MOV`.
    pub forms: Vec<Form>,
    pub extent: Extent,
    /// Whether a form need only fit one half of an AMD pair.
    pub takes_either_half: bool,
    pub variables: Vec<Variable>,
    /// The whole regex.
    node: Node,
    /// The same regex for the backtracker and for `regex`, each compiled when first needed.
    program: OnceLock<Program>,
    regex: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub fn new(forms: Vec<Form>, extent: Extent) -> Result<Self> {
        let alternatives = Node::alt(forms.iter().map(Form::node));
        Self::with_body(forms, extent, alternatives)
    }

    /// A pattern that fits a whole instruction, or either half of an AMD pair.
    pub fn of_either_half(forms: Vec<Form>) -> Result<Self> {
        let alternatives = Node::alt(forms.iter().map(Form::node));
        let body = Node::seq([builtin(BEFORE_HALF), alternatives, builtin(AFTER_HALF)]);
        Ok(Self {
            takes_either_half: true,
            ..Self::with_body(forms, Extent::Whole, body)?
        })
    }

    fn with_body(forms: Vec<Form>, extent: Extent, body: Node) -> Result<Self> {
        let node = Node::seq([Node::Assert(Anchor::Start), body, extent.ending()]);
        if node.steps() > limits::REGEX_STEPS {
            return Err(Limit::RegexSteps.into());
        }
        Ok(Self {
            forms,
            extent,
            takes_either_half: false,
            variables: node.variables(),
            node,
            program: OnceLock::new(),
            regex: OnceLock::new(),
        })
    }

    pub fn node(&self) -> &Node {
        &self.node
    }

    pub fn program(&self) -> &Program {
        self.program.get_or_init(|| Program::compile(&self.node))
    }

    /// Whether the text matches. This is fastest over many texts; for one, ask `program`.
    pub fn scan(&self, text: &str) -> bool {
        let build = || {
            let source = self.node.without_groups().to_string();
            RegexBuilder::new(&source).unicode(false).build().ok()
        };
        match self.regex.get_or_init(build) {
            Some(regex) => regex.is_match(text.as_bytes()),
            // The backtracker takes the few patterns that `regex` refuses.
            None => self.program().accepts(text),
        }
    }

    /// Every capture of every group, as Python's `regex` module gives them.
    pub fn captures(&self, text: &str) -> Option<Vec<Capture>> {
        self.program().captures(text)
    }

    /// False only if no instruction with this opcode can match.
    pub fn admits_opcode(&self, opcode: &str) -> bool {
        self.may_take_second_half(opcode)
            || (self.forms.iter()).any(|form| form.admits_opcode(opcode, self.extent))
    }

    /// False only if no instruction with this opcode and these modifiers can match.
    pub fn admits_mnemonic(&self, mnemonic: &str) -> bool {
        let opcode = opcode_of(mnemonic);
        let admits = |form: &Form| {
            form.admits_opcode(opcode, self.extent) && form.admits_modifiers(mnemonic)
        };
        self.may_take_second_half(opcode) || self.forms.iter().any(admits)
    }

    /// A pair's opcode is that of its first half, and says nothing of the second.
    fn may_take_second_half(&self, opcode: &str) -> bool {
        self.takes_either_half && opcode.starts_with(pairs::PREFIX)
    }
}
