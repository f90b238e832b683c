//! A matcher compiled for one target: tests on one instruction, and a plan that arranges them.

use std::sync::Arc;

use crate::diagnostic::Span;
use crate::pattern::{self, Capture, Pattern, Role};
use crate::target::Target;

/// A question about one instruction.
#[derive(Clone, Debug)]
pub(crate) enum Test {
    Text(Leaf),
    Token(Box<TokenTest>),
}

#[derive(Clone, Debug)]
pub(crate) struct Leaf {
    /// Numbers the verdicts about text that a search may remember.
    pub id: usize,
    pub pattern: Arc<Pattern>,
}

/// A condition on the modifiers or operands that another test captured.
#[derive(Clone, Debug)]
pub(crate) struct TokenTest {
    pub base: Test,
    pub role: Role,
    /// Which token, counted from the end if negative; `None` is any.
    pub index: Option<i64>,
    pub token: Leaf,
    pub wants: String,
    pub field: String,
}

impl TokenTest {
    /// The modifiers or the operands among the base's captures.
    pub fn tokens(&self, captures: &[Capture]) -> Vec<Span> {
        let group = if self.role == Role::Modifier { pattern::MODIFIERS } else { pattern::OPERANDS };
        captures.iter().filter(|capture| &*capture.group == group).map(|capture| capture.span.clone()).collect()
    }

    /// The tokens that the condition may hold for.
    pub fn candidates<'a, T>(&self, tokens: &'a [T]) -> &'a [T] {
        let Some(index) = self.index else { return tokens };
        let at = if index < 0 { tokens.len() as i64 + index } else { index };
        usize::try_from(at).ok().and_then(|at| tokens.get(at..=at)).unwrap_or_default()
    }

    /// `operand 1`, `the last modifier`, `some operand`.
    pub fn subject(&self) -> String {
        let noun = if self.role == Role::Modifier { "modifier" } else { "operand" };
        match self.index {
            None => format!("some {noun}"),
            Some(-1) => format!("the last {noun}"),
            Some(index) => format!("{noun} {index}"),
        }
    }
}

impl Test {
    /// The pattern that decides about the whole text, if just one does.
    pub fn pattern(&self) -> Option<&Pattern> {
        match self {
            Self::Text(leaf) => Some(&leaf.pattern),
            Self::Token(test) => test.base.pattern(),
        }
    }

    /// What is checked besides that pattern, in words.
    pub fn conditions(&self) -> Vec<String> {
        match self {
            Self::Text(_) => Vec::new(),
            Self::Token(test) => {
                [test.base.conditions(), vec![format!("{} is {}", test.subject(), test.wants)]].concat()
            }
        }
    }
}

#[derive(Debug)]
pub(crate) struct Compiled {
    pub test: Test,
    pub target: Target,
    pub leaves: usize,
    pub notes: Vec<String>,
}

impl Compiled {
    pub fn regex(&self) -> Option<String> {
        self.test.pattern().map(|pattern| pattern.node().to_string())
    }
}
