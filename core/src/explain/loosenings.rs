//! For a line that matches: the tokens that the matcher insists on, and how to free each.

use super::Goal;
use super::align::{Pairing, align};
use super::edits::{self, Change};
use super::example_edits::Example;
use crate::diagnostic::{OptionPath, Span, capitalised};
use crate::notation::Expr;
use crate::pattern::{Form, Pattern};
use crate::plan::{Test, TokenTest};
use crate::search::{self, Matcher};

/// A token of the line, and the matcher that accepts others in its place.
#[derive(Clone, Debug)]
pub(crate) struct Loosening {
    pub span: Span,
    pub label: String,
    pub matcher: Matcher,
}

/// One for each token that an option pins. Each still matches the line.
pub(crate) fn loosenings(matcher: &Matcher, test: &Test, goal: &Goal<'_>) -> Vec<Loosening> {
    let mut found: Vec<Loosening> = Vec::new();
    for pin in pins(test, goal.text) {
        let mut ways = pin
            .ways_to_free(&matcher.expr)
            .into_iter()
            .map(|change| Loosening {
                span: pin.span.clone(),
                label: capitalised(&change.label),
                matcher: matcher.with_expr(change.expr),
            });
        let working = ways.find(|way| goal.is_met_by(&way.matcher));
        let is_new = |way: &Loosening| {
            !found
                .iter()
                .any(|earlier| earlier.matcher.is_same_as(&way.matcher))
        };
        if let Some(way) = working.filter(is_new) {
            found.push(way);
        }
    }
    found
}

/// A token of the line that an option asks for.
struct Pin {
    span: Span,
    field: OptionPath,
    /// For `like`: where its text spells the token.
    source: Option<Span>,
}

impl Pin {
    /// The least change comes first.
    fn ways_to_free(&self, root: &Expr) -> Vec<Change> {
        let change = match &self.source {
            Some(source) => {
                Example::at(root, &self.field).and_then(|example| example.loosened(source))
            }
            None => edits::loosened(root, &self.field),
        };
        change.map_or_else(
            || edits::any_operation(root, &self.field),
            |change| vec![change],
        )
    }
}

fn pins(test: &Test, text: &str) -> Vec<Pin> {
    let mut found: Vec<Pin> = test
        .parts()
        .iter()
        .flat_map(|part| pins(part, text))
        .collect();
    match test {
        Test::Text(leaf) => found.extend(pattern_pins(&leaf.pattern, text)),
        Test::Token(test) => found.extend(token_pin(test, text)),
        _ => {}
    }
    found
}

/// The pins of the first form that the line fits.
fn pattern_pins(pattern: &Pattern, text: &str) -> Vec<Pin> {
    for form in pattern.forms.iter().filter(|form| !form.is_raw()) {
        let pairings = align(form, pattern.extent, text);
        if !pairings.iter().any(Pairing::is_fault) {
            return pairings
                .into_iter()
                .filter_map(|pairing| slot_pin(form, pairing))
                .collect();
        }
    }
    Vec::new()
}

fn slot_pin(form: &Form, pairing: Pairing) -> Option<Pin> {
    let slot = &form.slots[pairing.slot?];
    Some(Pin {
        span: pairing.span,
        field: slot.field.clone()?,
        source: slot.source.clone(),
    })
}

/// The token that meets a condition such as `.with_operand(...)`.
fn token_pin(test: &TokenTest, text: &str) -> Option<Pin> {
    let captures = search::captures(&test.base, text, None).unwrap_or_default();
    let tokens = test.tokens(&captures);
    let program = test.token.pattern.program();
    let mut candidates = test.candidates(&tokens).iter().cloned();
    let span = candidates.find(|span| program.accepts(&text[span.clone()]))?;
    Some(Pin {
        span,
        field: test.field.clone(),
        source: None,
    })
}
