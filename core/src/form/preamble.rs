//! What a matcher's text holds that its form does not show, and an edit of the form must keep.

use std::collections::BTreeSet;

use crate::diagnostic::Span;
use crate::notation::{Token, TokenKind, tokens};

/// The comments and the unused definitions, each on a line of its own.
pub(super) fn preamble(matcher: &str) -> String {
    let Ok(tokens) = tokens(matcher) else {
        return String::new();
    };
    let definitions = unused_definitions(&tokens);
    let is_in_definition = |gap: &Span| {
        let holds = |each: &Span| each.start < gap.start && gap.end < each.end;
        definitions.iter().any(holds)
    };
    let ends = std::iter::once(0).chain(tokens.iter().map(|token| token.span.end));
    let starts = tokens.iter().map(|token| token.span.start);
    let gaps = ends
        .zip(starts.chain([matcher.len()]))
        .map(|(start, end)| start..end);

    let mut kept: Vec<(usize, &str)> = Vec::new();
    // Comments are what stands between the tokens, besides space.
    for gap in gaps.filter(|gap| !is_in_definition(gap)) {
        let lines = matcher[gap.clone()].lines().map(str::trim);
        kept.extend(
            lines
                .filter(|line| line.starts_with('#'))
                .map(|comment| (gap.start, comment)),
        );
    }
    kept.extend(
        definitions
            .iter()
            .map(|span| (span.start, &matcher[span.clone()])),
    );
    kept.sort_by_key(|&(start, _)| start);
    kept.into_iter()
        .flat_map(|(_, text)| [text, "\n"])
        .collect()
}

/// Those that the matcher does not use, and those that they use in turn. The rest are put in place.
fn unused_definitions(tokens: &[Token]) -> Vec<Span> {
    let statements = tokens.split(|token| token.kind == TokenKind::End);
    let mut last_first = statements.filter(|each| !each.is_empty()).rev();
    let mut used: BTreeSet<&str> = words(last_first.next().unwrap_or_default()).collect();
    let mut used_by_kept = BTreeSet::new();
    let mut kept = Vec::new();
    for statement in last_first {
        let [first, equals, .., last] = statement else {
            return Vec::new();
        };
        // A pasted test has other statements, and is reduced to its matcher.
        let Some(name) = first.word().filter(|_| equals.kind == TokenKind::Mark('=')) else {
            return Vec::new();
        };
        if !used.contains(name) || used_by_kept.contains(name) {
            used_by_kept.extend(words(&statement[1..]));
            kept.push(first.span.start..last.span.end);
        }
        used.extend(words(&statement[1..]));
    }
    kept
}

fn words(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens.iter().filter_map(Token::word)
}
