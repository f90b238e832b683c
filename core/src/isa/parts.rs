//! Splits text by punctuation alone, so an unknown opcode splits like any other.
//!
//! This is the decoder's first step. It also serves text that is no finished instruction, such as
//! a user's example with `*` in it. For an instruction of a listing, ask `Decoded`.

use super::Execution;
use crate::diagnostic::Span;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub guard: Option<Span>,
    pub opcode: Span,
    pub modifiers: Vec<Span>,
    pub operands: Vec<Span>,
}

impl Parts {
    pub fn of(text: &str) -> Self {
        let mut parts = Self::default();
        parts.split_again(text);
        parts
    }

    /// Becomes the parts of another text, and keeps its allocations.
    pub(super) fn split_again(&mut self, text: &str) {
        let opcode = opcode_span(text);
        let modifiers_end = find_from(text, opcode.end, |byte| byte == b' ');
        self.guard = (opcode.start > 0).then(|| 0..text[..opcode.start].trim_end().len());
        self.modifiers.clear();
        self.modifiers
            .extend(modifier_spans(text, opcode.end..modifiers_end));
        self.operands.clear();
        split_operands(text, modifiers_end, &mut self.operands);
        self.opcode = opcode;
    }
}

/// A text with its parts: what an instruction set decodes.
pub(crate) struct Split<'a> {
    pub text: &'a str,
    pub parts: &'a Parts,
    pub execution: Execution,
}

impl<'a> Split<'a> {
    pub fn opcode(&self) -> &'a str {
        &self.text[self.parts.opcode.clone()]
    }

    pub fn modifiers(&self) -> impl Iterator<Item = &'a str> {
        self.texts_of(&self.parts.modifiers)
    }

    pub fn has_any_modifier(&self, wanted: &[&str]) -> bool {
        self.modifiers().any(|modifier| wanted.contains(&modifier))
    }

    pub fn operands(&self) -> impl DoubleEndedIterator<Item = &'a str> {
        self.texts_of(&self.parts.operands)
    }

    pub fn last_operand(&self) -> Option<&'a str> {
        self.operands().next_back()
    }

    fn texts_of(&self, spans: &'a [Span]) -> impl DoubleEndedIterator<Item = &'a str> {
        spans.iter().map(|span| &self.text[span.clone()])
    }
}

pub(crate) fn opcode_of(text: &str) -> &str {
    &text[opcode_span(text)]
}

/// The opcode with its modifiers, such as `LDG.E.128`.
pub(crate) fn mnemonic_of(text: &str) -> &str {
    let opcode = opcode_span(text);
    &text[opcode.start..find_from(text, opcode.end, |byte| byte == b' ')]
}

/// The first byte from `start` on that is wanted, or else the text's end.
fn find_from(text: &str, start: usize, is_wanted: impl Fn(u8) -> bool) -> usize {
    let rest = &text.as_bytes()[start..];
    let found = rest.iter().position(|&byte| is_wanted(byte));
    start + found.unwrap_or(rest.len())
}

fn opcode_span(text: &str) -> Span {
    let start = if text.starts_with('@') {
        let guard_end = find_from(text, 0, |byte| byte == b' ');
        text.len().min(guard_end + 1)
    } else {
        0
    };
    // Data in machine code is printed as `.long`, whose dot starts no modifier.
    let has_leading_dot = text.as_bytes().get(start) == Some(&b'.');
    let name_start = if has_leading_dot { start + 1 } else { start };
    start..find_from(text, name_start, |byte| byte == b' ' || byte == b'.')
}

/// Each modifier within a span such as `.E.128`.
pub(super) fn modifier_spans(text: &str, all: Span) -> impl Iterator<Item = Span> {
    let mut start = all.start + 1;
    let modifiers = text.as_bytes()[all].split(|&byte| byte == b'.').skip(1);
    modifiers.map(move |modifier| {
        let span = start..start + modifier.len();
        start = span.end + 1;
        span
    })
}

/// A comma, a space or the `&` of an AMD wait ends an operand, except inside brackets and in
/// `c[0x0] [0x160]`.
fn split_operands(text: &str, from: usize, operands: &mut Vec<Span>) {
    let bytes = text.as_bytes();
    let joins_brackets = |at: usize| bytes[..at].ends_with(b"]") && bytes[at..].starts_with(b" [");
    let mut start = from;
    let mut depth = 0_usize;
    for (at, byte) in bytes.iter().enumerate().skip(from) {
        match byte {
            b'[' | b'(' | b'{' => depth += 1,
            b']' | b')' | b'}' => depth = depth.saturating_sub(1),
            b'&' if !text.starts_with("s_waitcnt") => {}
            b' ' | b',' | b'&' if depth == 0 && !joins_brackets(at) => {
                if start < at {
                    operands.push(start..at);
                }
                start = at + 1;
            }
            _ => {}
        }
    }
    if start < bytes.len() {
        operands.push(start..bytes.len());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pieces(text: &str) -> Vec<&str> {
        let Parts {
            guard,
            opcode,
            modifiers,
            operands,
        } = Parts::of(text);
        guard
            .into_iter()
            .chain([opcode])
            .chain(modifiers)
            .chain(operands)
            .map(|span| &text[span])
            .collect()
    }

    #[test]
    fn splits_awkward_operands() {
        assert_eq!(
            pieces("@!P0 RET.REL.NODEC R4 0x0"),
            ["@!P0", "RET", "REL", "NODEC", "R4", "0x0"]
        );
        assert_eq!(
            pieces("HADD2 R0, c[0x0] [0x160].H0_H0"),
            ["HADD2", "R0", "c[0x0] [0x160].H0_H0"]
        );
        assert_eq!(pieces("FSEL +INF , PT"), ["FSEL", "+INF", "PT"]);
        assert_eq!(pieces("DEPBAR SB0, {2,1}"), ["DEPBAR", "SB0", "{2,1}"]);
        assert_eq!(
            pieces("MOV R2, 32@lo((k + .L_x_0@srel))"),
            ["MOV", "R2", "32@lo((k + .L_x_0@srel))"]
        );
    }
}
