//! A regex as a tree, with the means to build one and to ask about it.

use std::sync::Arc;

use super::Variable;
use crate::isa::is_word_byte;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// Exactly this text.
    Text(String),
    /// One character of a set.
    Class(Class),
    /// One after the other.
    Seq(Vec<Node>),
    /// Alternatives, tried in order.
    Alt(Vec<Node>),
    Repeat {
        node: Box<Node>,
        min: u32,
        max: Option<u32>,
        greedy: bool,
    },
    /// A named group. Several may share a name.
    Capture(Arc<str>, Box<Node>),
    /// A capture whose text must agree with a binding.
    Var(Variable, Box<Node>),
    Assert(Anchor),
}

/// A condition on a place in the text: `^`, `$`, `\b` or `\B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    Start,
    End,
    WordEdge,
    NoWordEdge,
}

/// A set of characters. Instruction text is ASCII, so it is one bit for each of 128.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Class(u128);

impl Class {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);
    pub const DIGIT: Self = Self::range(b'0', b'9');
    pub const SPACE: Self = Self::range(b'\t', b'\r').with(Self::only(b' '));
    pub const WORD: Self = Self::range(b'A', b'Z')
        .with(Self::range(b'a', b'z'))
        .with(Self::DIGIT)
        .with(Self::only(b'_'));

    pub const fn only(byte: u8) -> Self {
        Self(1 << byte)
    }

    const fn range(first: u8, last: u8) -> Self {
        Self((2 << last) - (1 << first))
    }

    const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn of(is_member: impl Fn(u8) -> bool) -> Self {
        let members = (0..128).filter(|&byte| is_member(byte));
        Self(members.fold(0, |bits, byte| bits | (1 << byte)))
    }

    pub fn contains(self, byte: u8) -> bool {
        byte.is_ascii() && self.0 & (1 << byte) != 0
    }

    pub fn includes(self, other: Self) -> bool {
        other.without(self) == Self::NONE
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn complement(self) -> Self {
        Self(!self.0)
    }

    pub fn member_count(self) -> u32 {
        self.0.count_ones()
    }

    /// In ascending order.
    pub fn members(self) -> impl Iterator<Item = u8> {
        (0..128).filter(move |&byte| self.contains(byte))
    }
}

impl From<&str> for Node {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<String> for Node {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Node {
    pub const EMPTY: Self = Self::Seq(Vec::new());

    pub fn class(member: impl Fn(u8) -> bool) -> Self {
        Self::Class(Class::of(member))
    }

    pub fn seq(nodes: impl IntoIterator<Item = Self>) -> Self {
        let flat = nodes.into_iter().flat_map(|node| match node {
            Self::Seq(inner) => inner,
            other => vec![other],
        });
        Self::one_or_several(flat.collect(), Self::Seq)
    }

    pub fn alt(nodes: impl IntoIterator<Item = Self>) -> Self {
        let flat = nodes.into_iter().flat_map(|node| match node {
            Self::Alt(inner) => inner,
            other => vec![other],
        });
        Self::one_or_several(flat.collect(), Self::Alt)
    }

    fn one_or_several(mut nodes: Vec<Self>, several: fn(Vec<Self>) -> Self) -> Self {
        if nodes.len() == 1 {
            nodes.remove(0)
        } else {
            several(nodes)
        }
    }

    pub fn then(self, next: impl Into<Self>) -> Self {
        Self::seq([self, next.into()])
    }

    pub fn or(self, other: impl Into<Self>) -> Self {
        Self::alt([self, other.into()])
    }

    pub fn optional(self) -> Self {
        Self::Repeat {
            node: Box::new(self),
            min: 0,
            max: Some(1),
            greedy: true,
        }
    }

    pub fn any_number(self) -> Self {
        Self::Repeat {
            node: Box::new(self),
            min: 0,
            max: None,
            greedy: true,
        }
    }

    /// Required for `Some(true)`, absent for `Some(false)`, optional for `None`.
    pub fn wanted(self, wanted: Option<bool>) -> Self {
        match wanted {
            Some(true) => self,
            Some(false) => Self::EMPTY,
            None => self.optional(),
        }
    }

    /// In a capture group of this name.
    pub fn named(self, name: &str) -> Self {
        Self::Capture(name.into(), Box::new(self))
    }

    pub fn named_if(self, is_captured: bool, name: &str) -> Self {
        if is_captured { self.named(name) } else { self }
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Seq(nodes) | Self::Alt(nodes) => nodes,
            Self::Repeat { node, .. } | Self::Capture(_, node) | Self::Var(_, node) => {
                std::slice::from_ref(node)
            }
            Self::Text(_) | Self::Class(_) | Self::Assert(_) => &[],
        }
    }

    /// Rebuilds the tree from its leaves up, passing each node through `change`.
    pub fn rewrite(&self, change: &dyn Fn(Self) -> Self) -> Self {
        let children = || self.children().iter().map(|child| child.rewrite(change));
        change(match self {
            Self::Seq(_) => Self::seq(children()),
            Self::Alt(_) => Self::alt(children()),
            Self::Repeat {
                min, max, greedy, ..
            } => Self::Repeat {
                node: Box::new(Self::seq(children())),
                min: *min,
                max: *max,
                greedy: *greedy,
            },
            Self::Capture(name, _) => Self::seq(children()).named(name),
            Self::Var(variable, _) => Self::Var(variable.clone(), Box::new(Self::seq(children()))),
            leaf => leaf.clone(),
        })
    }

    /// The same regex, capturing nothing.
    pub fn without_groups(&self) -> Self {
        self.rewrite(&|node| match node {
            Self::Capture(_, inner) | Self::Var(_, inner) => *inner,
            other => other,
        })
    }

    /// The size of its program, at most.
    pub fn steps(&self) -> usize {
        // A node adds up to two steps of its own, and one between its children.
        let mut once = 2_usize;
        for child in self.children() {
            once = once.saturating_add(child.steps()).saturating_add(1);
        }
        let copies = match self {
            Self::Repeat { min, max, .. } => max.unwrap_or(min.saturating_add(1)),
            _ => 1,
        };
        once.saturating_mul(copies as usize)
    }

    /// Whether it matches only letters, digits and underscores, and so cannot run past its token.
    pub fn stays_in_word(&self) -> bool {
        match self {
            Self::Text(text) => text.bytes().all(is_word_byte),
            Self::Class(class) => Class::WORD.includes(*class),
            Self::Assert(_) => false,
            _ => self.children().iter().all(Self::stays_in_word),
        }
    }

    /// The one text that it matches, if there is just one.
    pub fn literal(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()),
            Self::Seq(_) | Self::Capture(..) => self.children().iter().map(Self::literal).collect(),
            _ => None,
        }
    }
}

#[test]
fn the_named_classes_have_the_members_of_their_shorthands() {
    for (class, shorthand) in [
        (Class::WORD, r"\w"),
        (Class::DIGIT, r"\d"),
        (Class::SPACE, r"\s"),
    ] {
        assert_eq!(super::builtin(shorthand), Node::Class(class));
    }
}
