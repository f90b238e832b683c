//! What a test captures in one instruction. Only the rows that someone looks at need this.

use crate::diagnostic::Span;
use crate::isa::Parts;
use crate::pattern::{self, Capture};
use crate::plan::Test;

pub(crate) fn captures(test: &Test, text: &str) -> Option<Vec<Capture>> {
    match test {
        Test::Text(leaf) => leaf.pattern.captures(text).map(|captures| with_standard_groups(captures, text)),
        Test::Token(token) => {
            let captures = captures(&token.base, text)?;
            let fits = |span: &Span| token.token.pattern.program().accepts(&text[span.clone()]);
            token.candidates(&token.tokens(&captures)).iter().any(fits).then_some(captures)
        }
    }
}

/// A user's regex need not take the instruction apart; then punctuation does.
fn with_standard_groups(captures: Vec<Capture>, text: &str) -> Vec<Capture> {
    let has = |group: &str| captures.iter().any(|capture| &*capture.group == group);
    if has(pattern::OPCODE) {
        return captures;
    }
    let Parts { guard, opcode, modifiers, operands } = Parts::of(text);
    let parts =
        pattern::STANDARD_GROUPS.into_iter().zip([guard.into_iter().collect(), vec![opcode], modifiers, operands]);
    let missing = parts.filter(|(group, _)| !has(group));
    let mut all: Vec<Capture> = missing
        .flat_map(|(group, spans)| spans.into_iter().map(move |span| Capture { group: group.into(), span }))
        .collect();
    all.extend(captures);
    all.sort_by_key(|capture| capture.span.start);
    all
}
