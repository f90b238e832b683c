//! Finds tokens that the instruction has, but not in the order that the user wrote them.

use super::slips::Slip;
use crate::diagnostic::Span;
use crate::isa::Parts;
use crate::pattern::{Count, Extent, Form, Role, Slot, Topic, topic_of};

/// A form with its written tokens of one role in the instruction's order.
pub(super) struct Reordered {
    pub form: Form,
    pub role: Role,
    /// For each of its slots, the position in the original form.
    pub origins: Vec<usize>,
    /// The written tokens' positions among themselves, in the new order.
    pub order: Vec<usize>,
    /// The first slot that moved, by its original position.
    pub first_moved: usize,
    /// The instruction's tokens, from the first that is out of order to the last.
    pub span: Span,
}

/// A written token that the instruction has.
#[derive(Clone)]
struct Present {
    /// Its position among the written tokens.
    written: usize,
    span: Span,
}

/// `None` if the order is right already. A modifier that the instruction lacks stays where it is.
pub(super) fn reordered(form: &Form, role: Role, text: &str) -> Option<Reordered> {
    let listed: Vec<usize> = (0..form.slots.len())
        .filter(|&index| is_listed(&form.slots[index], role))
        .collect();
    let as_written = match (role, listed.len()) {
        (Role::Modifier, 2..) => present(listed.iter().map(|&index| &form.slots[index]), text),
        (Role::Operand, 2) => swapped_access(text)?,
        _ => return None,
    };
    let mut as_printed = as_written.clone();
    as_printed.sort_by_key(|each| each.span.start);

    let mut order: Vec<usize> = (0..listed.len()).collect();
    let mut origins: Vec<usize> = (0..form.slots.len()).collect();
    let mut moved = Vec::new();
    for (place, comer) in as_written.iter().zip(&as_printed) {
        order[place.written] = comer.written;
        origins[listed[place.written]] = listed[comer.written];
        if place.written != comer.written {
            moved.push(comer);
        }
    }
    let (first, last) = (moved.first()?, moved.last()?);
    Some(Reordered {
        form: Form {
            slots: origins.iter().map(|&at| form.slots[at].clone()).collect(),
            spacing: form.spacing,
        },
        role,
        origins,
        order,
        first_moved: listed[first.written],
        span: first.span.start..last.span.end,
    })
}

/// The two operands of a load or a store, each for the other's slot. Only there is a swap a slip,
/// since an address has one place; swapping two registers asks something else.
fn swapped_access(text: &str) -> Option<Vec<Present>> {
    let [first, second] = Parts::of(text).operands.try_into().ok()?;
    let is_address =
        |span: &Span| topic_of("", Role::Operand, &text[span.clone()]) == Topic::Address;
    (is_address(&first) != is_address(&second)).then(|| {
        let swapped = [second, first].into_iter().enumerate();
        swapped
            .map(|(written, span)| Present { written, span })
            .collect()
    })
}

/// A token of a `like`, or an item of `modifiers=` or `operands=`.
fn is_listed(slot: &Slot, role: Role) -> bool {
    let is_item = slot.field.as_ref().and_then(|path| path.index()).is_some();
    slot.role == role && slot.count != Count::Never && (is_item || slot.source.is_some())
}

/// Gives each slot the first modifier that fits it and is not yet taken.
fn present<'a>(slots: impl Iterator<Item = &'a Slot>, text: &str) -> Vec<Present> {
    let mut free = Parts::of(text).modifiers;
    let mut found = Vec::new();
    for (written, slot) in slots.enumerate() {
        let fits = |span: &Span| {
            let token = &text[span.clone()];
            slot.accepts(token, Extent::Whole) || Slip::of(slot, token).is_some()
        };
        // A wildcard such as `OpCode.MODIFIER` is not written out, and would take another's token.
        if let Some(at) = slot
            .written
            .as_ref()
            .and_then(|_| free.iter().position(fits))
        {
            let span = free.remove(at);
            found.push(Present { written, span });
        }
    }
    found
}
