//! Prints the tree as a regex that Python's `regex` module and Rust's `regex` read alike.

use std::fmt;
use std::sync::Arc;

use super::Variable;
use super::node::{Anchor, Class, Node};

/// The characters that need a backslash, outside a class and inside one.
const SPECIAL: &str = r"\.+*?()|[]{}^$";
const SPECIAL_IN_CLASS: &str = r"\[]^-&~";
/// A class with more members than this is printed by what it leaves out.
const MOST_MEMBERS_LISTED: u32 = 96;

/// A run of regex text, and the groups around it, outermost first.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Piece {
    pub text: String,
    pub groups: Vec<Arc<str>>,
}

/// The regex, cut wherever a group opens or closes. Alternatives are always in parentheses,
/// so the pieces of two nodes can be joined.
pub(crate) fn pieces(node: &Node) -> Vec<Piece> {
    let mut printer = Printer::default();
    printer.node(node);
    printer.pieces
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        pieces(self)
            .iter()
            .try_for_each(|piece| out.write_str(&piece.text))
    }
}

#[derive(Default)]
struct Printer {
    pieces: Vec<Piece>,
    /// The groups that are open, outermost first.
    groups: Vec<Arc<str>>,
}

impl Printer {
    fn text(&mut self, text: &str) {
        match self.pieces.last_mut() {
            Some(last) if last.groups == self.groups => last.text.push_str(text),
            _ => self.pieces.push(Piece {
                text: text.to_owned(),
                groups: self.groups.clone(),
            }),
        }
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Text(text) => self.text(&escaped_text(text)),
            Node::Class(class) => self.text(&class_text(*class)),
            Node::Seq(nodes) => nodes.iter().for_each(|node| self.node(node)),
            Node::Alt(_) => self.enclosed("(?:", node),
            Node::Repeat {
                node,
                min,
                max,
                greedy,
            } => {
                match &**node {
                    Node::Text(text) if text.len() == 1 => self.node(node),
                    Node::Class(_) | Node::Capture(..) => self.node(node),
                    _ => self.enclosed("(?:", node),
                }
                self.text(&quantifier(*min, *max));
                if !greedy {
                    self.text("?");
                }
            }
            Node::Var(variable, node) if variable.is_hidden() => self.node(node),
            Node::Capture(name, node) | Node::Var(Variable { name, .. }, node) => {
                self.groups.push(name.clone());
                self.enclosed(&format!("(?P<{name}>"), node);
                self.groups.pop();
            }
            Node::Assert(Anchor::Start) => self.text("^"),
            Node::Assert(Anchor::End) => self.text("$"),
            Node::Assert(Anchor::WordEdge) => self.text(r"\b"),
            Node::Assert(Anchor::NoWordEdge) => self.text(r"\B"),
        }
    }

    /// Prints a group. Its parentheses serve any alternatives directly inside it too.
    fn enclosed(&mut self, opening: &str, node: &Node) {
        self.text(opening);
        let choices = match node {
            Node::Alt(choices) => choices,
            _ => std::slice::from_ref(node),
        };
        for (index, choice) in choices.iter().enumerate() {
            if index > 0 {
                self.text("|");
            }
            self.node(choice);
        }
        self.text(")");
    }
}

fn quantifier(min: u32, max: Option<u32>) -> String {
    match (min, max) {
        (0, Some(1)) => "?".to_owned(),
        (0, None) => "*".to_owned(),
        (1, None) => "+".to_owned(),
        (min, None) => format!("{{{min},}}"),
        (min, Some(max)) if min == max => format!("{{{min}}}"),
        (min, Some(max)) => format!("{{{min},{max}}}"),
    }
}

fn escaped_text(text: &str) -> String {
    text.chars().map(|c| escaped(c, SPECIAL)).collect()
}

fn escaped(character: char, special: &str) -> String {
    match character {
        _ if character.is_ascii_control() => format!("\\x{:02x}", u32::from(character)),
        _ if special.contains(character) => format!("\\{character}"),
        _ => character.to_string(),
    }
}

fn class_text(class: Class) -> String {
    if class == Class::ALL || class == Class::only(b'\n').complement() {
        return ".".to_owned();
    }
    let is_negated = class.member_count() > MOST_MEMBERS_LISTED
        || class == Class::NONE
        || class == Class::WORD.complement();
    let mut unprinted = if is_negated {
        class.complement()
    } else {
        class
    };
    let shorthands = [
        (r"\w", Class::WORD),
        (r"\d", Class::DIGIT),
        (r"\s", Class::SPACE),
    ];
    if let Some((shorthand, _)) = shorthands.iter().find(|(_, meaning)| *meaning == unprinted) {
        return if is_negated {
            shorthand.to_ascii_uppercase()
        } else {
            shorthand.to_string()
        };
    }
    let mut inside = String::new();
    for (shorthand, meaning) in shorthands {
        if unprinted.includes(meaning) {
            inside.push_str(shorthand);
            unprinted = unprinted.without(meaning);
        }
    }
    inside += &listed_members(unprinted);
    format!("[{}{inside}]", if is_negated { "^" } else { "" })
}

/// The members one by one, with a range such as `a-z` for three or more in a row.
fn listed_members(class: Class) -> String {
    let spelled = |byte: &u8| escaped(char::from(*byte), SPECIAL_IN_CLASS);
    let members: Vec<u8> = class.members().collect();
    let mut text = String::new();
    for run in members.chunk_by(|byte, next| byte + 1 == *next) {
        match run {
            [first, _, .., last] => text += &format!("{}-{}", spelled(first), spelled(last)),
            _ => text.extend(run.iter().map(spelled)),
        }
    }
    text
}
