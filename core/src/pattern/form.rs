//! One way to spell an instruction: a slot for each token, which remembers the option behind it.

use std::sync::{Arc, OnceLock};

use super::{Extent, GUARD, MODIFIERS, Node, OPCODE, OPERANDS, Program, Topic, builtin};
use crate::diagnostic::{OptionPath, Span};

/// Which part of an instruction a token is. They sort in the order of the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Guard,
    Opcode,
    Modifier,
    Operand,
    /// A user's regex for the whole instruction.
    Raw,
}

/// How many tokens a slot takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    One,
    Optional,
    Many,
    /// Adds nothing to the regex. It names the option that keeps such a token out.
    Never,
}

/// The part of the target that decided a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Chooser {
    Architecture,
    Version,
}

/// What stands between tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    /// Some spaces or commas.
    Tokens,
    /// The same, or the `&` that may join the counters of an AMD wait.
    Counters,
    /// A space, then a comma and a space, as most of ReProspect's typed matchers have it.
    Strict,
    /// Perhaps nothing, as ReProspect's builders have it.
    Loose,
}

impl Spacing {
    /// For an instruction that is given as an example.
    pub fn of_example(text: &str) -> Self {
        if text.starts_with("s_waitcnt") {
            Self::Counters
        } else {
            Self::Tokens
        }
    }
}

/// The place for one token of an instruction, with all that an explanation says about it.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub role: Role,
    /// The token, without its separator or its role's capture group.
    pub node: Node,
    pub count: Count,
    pub topic: Topic,
    /// Completes "the matcher asks for ...".
    pub wants: String,
    /// The path of the option behind it.
    pub field: Option<OptionPath>,
    /// Set where another target would give another slot.
    pub chosen_by: Option<Chooser>,
    /// For `like`: where its text spells this slot.
    pub source: Option<Span>,
    /// The token as the user typed it, if it was typed.
    pub written: Option<String>,
    /// The modifiers of which one must stand just before this one, if any must.
    pub after: &'static [&'static str],
    /// `node` compiled to match a whole token, and to match the start of one.
    whole_program: OnceLock<Arc<Program>>,
    prefix_program: OnceLock<Arc<Program>>,
}

impl Slot {
    pub fn new(role: Role, node: impl Into<Node>) -> Self {
        let node = node.into();
        let spelled = node
            .literal()
            .unwrap_or_else(|| node.without_groups().to_string());
        let wants = if role == Role::Modifier {
            format!(".{spelled}")
        } else {
            spelled
        };

        Self {
            role,
            node,
            count: Count::One,
            topic: Topic::Other,
            wants,
            field: None,
            chosen_by: None,
            source: None,
            written: None,
            after: &[],
            whole_program: OnceLock::new(),
            prefix_program: OnceLock::new(),
        }
    }

    pub fn opcode(node: impl Into<Node>) -> Self {
        Self::new(Role::Opcode, node)
    }

    pub fn modifier(node: impl Into<Node>) -> Self {
        Self::new(Role::Modifier, node)
    }

    pub fn operand(node: impl Into<Node>) -> Self {
        Self::new(Role::Operand, node)
    }

    pub fn count(self, count: Count) -> Self {
        Self { count, ..self }
    }

    pub fn optional(self) -> Self {
        self.count(Count::Optional)
    }

    pub fn about(self, topic: Topic) -> Self {
        Self { topic, ..self }
    }

    pub fn wants(self, wants: impl Into<String>) -> Self {
        Self {
            wants: wants.into(),
            ..self
        }
    }

    pub fn field(self, path: OptionPath) -> Self {
        Self {
            field: Some(path),
            ..self
        }
    }

    pub fn chosen_by(self, chooser: Chooser) -> Self {
        Self {
            chosen_by: Some(chooser),
            ..self
        }
    }

    pub fn spelled_at(self, span: Span) -> Self {
        Self {
            source: Some(span),
            ..self
        }
    }

    pub fn written(self, written: Option<String>) -> Self {
        Self { written, ..self }
    }

    pub fn after(self, modifiers: &'static [&'static str]) -> Self {
        Self {
            after: modifiers,
            ..self
        }
    }

    /// Captures the token in a group of this name too.
    pub fn named(self, group: &str) -> Self {
        Self {
            node: self.node.named(group),
            ..self
        }
    }

    /// Whether the token fits.
    pub fn accepts(&self, token: &str, extent: Extent) -> bool {
        let program = match extent {
            Extent::Whole => &self.whole_program,
            Extent::Prefix => &self.prefix_program,
        };
        let compile = || Arc::new(Program::compile(&self.node.clone().then(extent.ending())));
        program.get_or_init(compile).accepts(token)
    }

    /// `node` as many times as the slot's count allows.
    fn repeated(&self, node: Node) -> Node {
        match self.count {
            Count::One => node,
            Count::Optional => node.optional(),
            Count::Many => node.any_number(),
            Count::Never => Node::EMPTY,
        }
    }

    /// The slot's part of the regex: its token in its role's group, with what separates it.
    fn spelled(&self, spacing: Spacing, is_first_operand: bool) -> Node {
        match self.role {
            _ if self.count == Count::Never => Node::EMPTY,
            Role::Raw => self.node.clone(),
            Role::Guard => self.spelled_guard(spacing),
            Role::Opcode => self.captured(OPCODE),
            Role::Modifier => self.spelled_modifier(),
            Role::Operand => self.spelled_operand(spacing, is_first_operand),
        }
    }

    fn captured(&self, group: &str) -> Node {
        self.node.clone().named(group)
    }

    fn spelled_guard(&self, spacing: Spacing) -> Node {
        let guard = self.captured(GUARD);
        match spacing {
            Spacing::Tokens | Spacing::Counters => self.repeated(guard.then(" ")),
            Spacing::Strict | Spacing::Loose => self.repeated(guard).then(builtin(r"\s*")),
        }
    }

    fn spelled_modifier(&self) -> Node {
        let dotted = |modifier: Node| Node::from(".").then(modifier.named(MODIFIERS));
        let before = match self.after {
            [] => Node::EMPTY,
            choices => dotted(Node::alt(choices.iter().copied().map(Node::from))),
        };
        self.repeated(before.then(dotted(self.node.clone())))
    }

    fn spelled_operand(&self, spacing: Spacing, is_first: bool) -> Node {
        let after = |separator: Node| self.repeated(separator.then(self.captured(OPERANDS)));
        match spacing {
            Spacing::Tokens => after(builtin("[ ,]+")),
            Spacing::Counters => after(builtin("[ ,&]+")),
            Spacing::Strict if is_first => after(" ".into()),
            Spacing::Strict => after(", ".into()),
            Spacing::Loose if is_first => builtin(r"\s*").then(self.loose_operands()),
            Spacing::Loose => builtin(r",?\s*").then(self.loose_operands()),
        }
    }

    /// As many operands as the slot takes, loosely spaced, with no separator before the first.
    pub fn loose_operands(&self) -> Node {
        let operand = self.captured(OPERANDS);
        if self.count != Count::Many {
            return self.repeated(operand);
        }
        let further = builtin(r",?\s*").then(operand.clone()).any_number();
        operand.then(further).optional()
    }
}

/// One spelling of an instruction.
#[derive(Clone, Debug)]
pub(crate) struct Form {
    /// In the order of the text: guard, opcode, modifiers, operands.
    pub slots: Vec<Slot>,
    pub spacing: Spacing,
}

impl Form {
    /// Each slot with its part of the regex.
    pub fn parts(&self) -> impl Iterator<Item = (&Slot, Node)> {
        let first_operand = self
            .slots
            .iter()
            .position(|slot| slot.role == Role::Operand);
        self.slots
            .iter()
            .enumerate()
            .map(move |(at, slot)| (slot, slot.spelled(self.spacing, Some(at) == first_operand)))
    }

    /// Whether it is a user's regex, which cannot be lined up with an instruction's tokens.
    pub fn is_raw(&self) -> bool {
        self.slots.iter().any(|slot| slot.role == Role::Raw)
    }

    pub fn node(&self) -> Node {
        Node::seq(self.parts().map(|(_, node)| node))
    }

    pub(super) fn admits_opcode(&self, opcode: &str, extent: Extent) -> bool {
        match self.slots.iter().find(|slot| slot.role == Role::Opcode) {
            Some(slot) if slot.node.stays_in_word() => slot.accepts(opcode, extent),
            _ => true,
        }
    }

    /// Whether the mnemonic has something for each modifier that is required.
    pub(super) fn admits_modifiers(&self, mnemonic: &str) -> bool {
        let has_modifier_for = |slot: &Slot| {
            let mut modifiers = mnemonic.split('.').skip(1);
            modifiers.any(|modifier| slot.accepts(modifier, Extent::Prefix))
        };
        // After a slot that can run past its token, a later one may stand anywhere in the text.
        let after_guard = self
            .slots
            .iter()
            .skip_while(|slot| slot.role == Role::Guard);
        after_guard
            .take_while(|slot| slot.role <= Role::Modifier && slot.node.stays_in_word())
            .filter(|slot| slot.role == Role::Modifier && slot.count == Count::One)
            .all(has_modifier_for)
    }
}
