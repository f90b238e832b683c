//! Finds what is wrong with one instruction, by walking a test and its patterns.

use super::align::{OTHER_OPCODE, Pairing, REPLACED, SLIP, align};
use super::order::{self, Reordered};
use super::ranking::{self, Stake};
use super::slips::{self, Slip};
use super::{Goal, Problem, conditions, cost, paths, wording};
use crate::diagnostic::{Span, either};
use crate::isa::Parts;
use crate::isa::amd::pairs;
use crate::pattern::{Count, DeadEnd, Form, Pattern, Role, Slot, SlotId, Topic};
use crate::plan::Test;
use crate::search::{Env, captures};

/// In the order of the text. Empty exactly when the instruction passes the test.
pub(crate) fn problems(test: &Test, goal: &Goal<'_>) -> Vec<Problem> {
    let mut env = goal.env.cloned().unwrap_or_default();
    let mut found = problems_under(test, goal, &mut env);
    found.sort_by_key(|problem| problem.span.start);
    found
}

/// `env` holds the variables bound so far, and gains those that the test binds.
fn problems_under(test: &Test, goal: &Goal<'_>, env: &mut Env) -> Vec<Problem> {
    if let Test::Any(alternatives) = test {
        return problems_of_nearest(alternatives, goal, env);
    }
    let mut found = Vec::new();
    for part in test.parts() {
        found.extend(problems_under(part, goal, env));
    }
    // Further conditions say nothing useful about another instruction altogether.
    // Nor does a relation about an instruction that is not yet the one meant.
    let is_premature = matches!(test, Test::Related(_)) && !found.is_empty();
    if cost(&found) < OTHER_OPCODE && !is_premature {
        found.extend(own_problems(test, goal, env));
    }
    let has_pattern = matches!(test, Test::Text(_) | Test::Token(_));
    if found.is_empty() && has_pattern && !test.variables().is_empty() {
        return conditions::variable_problems(test, goal, env);
    }
    found
}

/// Only the nearest alternative binds its variables.
fn problems_of_nearest(alternatives: &[Test], goal: &Goal<'_>, env: &mut Env) -> Vec<Problem> {
    let tried = alternatives.iter().map(|test| {
        let mut bound = env.clone();
        (problems_under(test, goal, &mut bound), bound)
    });
    let Some((found, bound)) = tried.min_by_key(|(found, _)| cost(found)) else {
        return Vec::new();
    };
    *env = bound;
    found
}

/// The problems with what a test checks itself, apart from its parts and its variables.
fn own_problems(test: &Test, goal: &Goal<'_>, env: &Env) -> Vec<Problem> {
    let problem = match test {
        Test::Text(leaf) => return pattern_problems(&leaf.pattern, goal.text),
        Test::Token(_) if fits_a_half(test, goal.text) => None,
        Test::Token(token) => conditions::token_problem(token, goal.text),
        Test::Control(control) => goal
            .line
            .and_then(|line| conditions::control_problem(control, line)),
        Test::Source(source) => goal
            .line
            .and_then(|line| conditions::source_problem(source, line)),
        Test::InLoop { .. } | Test::Related(_) | Test::Figure(_) => {
            goal.line.and_then(|line| paths::problem(test, line, env))
        }
        Test::Not {
            inner,
            spelled,
            field,
        } if surely_holds(inner, goal, env) => {
            let fact = format!("is like {spelled}");
            let wants = "anything else".to_owned();
            Some(Problem {
                stake: Stake::Purpose,
                ..conditions::whole_problem(goal.text, fact, wants, field)
            })
        }
        Test::Not { .. } | Test::All(_) | Test::Any(_) => None,
    };
    Vec::from_iter(problem)
}

fn fits_a_half(test: &Test, text: &str) -> bool {
    pairs::halves(text).is_some() && captures(test, text, None).is_some()
}

/// With no line, what depends on one is only taken to hold, so its negation must not be blamed.
fn surely_holds(test: &Test, goal: &Goal<'_>, env: &Env) -> bool {
    let is_decidable = goal.line.is_some() || !test.needs_context();
    is_decidable && problems_under(test, goal, &mut env.clone()).is_empty()
}

/// The problems with the pattern's nearest form.
fn pattern_problems(pattern: &Pattern, text: &str) -> Vec<Problem> {
    if pattern.program().accepts(text) {
        return Vec::new();
    }
    if let Some(halves) = pairs::halves(text).filter(|_| pattern.takes_either_half) {
        let by_half = halves.map(|half| half_problems(pattern, text, half));
        return by_half
            .into_iter()
            .min_by_key(|found| cost(found))
            .unwrap_or_default();
    }
    let by_form = (0..pattern.forms.len())
        .filter(|&index| !pattern.forms[index].is_raw())
        .map(|index| form_problems(pattern, index, text));
    match by_form.min_by_key(|found| cost(found)) {
        Some(found) if !found.is_empty() => found,
        // A user's regex has no tokens, and tokens can all fit while the spacing between them does
        // not.
        _ => vec![dead_end_problem(pattern, text)],
    }
}

/// The problems with one half of an AMD pair, at their places in the whole text.
fn half_problems(pattern: &Pattern, text: &str, half: Span) -> Vec<Problem> {
    let mut found = pattern_problems(pattern, &text[half.clone()]);
    for Problem { span, .. } in &mut found {
        *span = span.start + half.start..span.end + half.start;
    }
    found
}

fn form_problems(pattern: &Pattern, form_index: usize, text: &str) -> Vec<Problem> {
    let form = &pattern.forms[form_index];
    let faults_in = |form: &Form| {
        let mut faults = align(form, pattern.extent, text);
        faults.retain(Pairing::is_fault);
        // The modifiers and operands of another instruction altogether are not at fault.
        if faults.iter().any(|fault| fault.cost >= OTHER_OPCODE) {
            faults.retain(|fault| fault.role == Role::Opcode);
        }
        drop_consequences_of_size(&mut faults, form);
        faults
    };
    let problem = |fault| fault_problem(fault, form, form_index, text);
    let as_written: Vec<Problem> = faults_in(form).into_iter().map(problem).collect();

    let is_blamed = |role: &Role| as_written.iter().any(|each| each.role == *role);
    let mut roles = [Role::Modifier, Role::Operand]
        .into_iter()
        .filter(is_blamed);
    let Some(reordered) = roles.find_map(|role| order::reordered(form, role, text)) else {
        return as_written;
    };
    let mut in_order = vec![order_problem(&reordered, form, form_index, text)];
    for mut fault in faults_in(&reordered.form) {
        fault.slot = fault.slot.map(|slot| reordered.origins[slot]);
        in_order.push(problem(fault));
    }
    std::cmp::min_by_key(as_written, in_order, |found| cost(found))
}

/// An access of 256 bits has a second register, whose presence or absence is no fault of its own.
fn drop_consequences_of_size(faults: &mut Vec<Pairing>, form: &Form) {
    let slot_of = |fault: &Pairing| fault.slot.map(|at| &form.slots[at]);
    let is_size = |fault: &Pairing| slot_of(fault).is_some_and(|slot| slot.topic == Topic::Size);
    if faults.iter().any(is_size) {
        faults.retain(|fault| {
            let is_second_register = match slot_of(fault) {
                Some(slot) => fault.span.is_empty() && slot.written.is_none(),
                None => true,
            };
            !(fault.role == Role::Operand && is_second_register)
        });
    }
}

fn order_problem(reordered: &Reordered, form: &Form, form_index: usize, text: &str) -> Problem {
    let (span, role) = (reordered.span.clone(), reordered.role);
    let moved = (0..form.slots.len()).filter(|&at| reordered.origins[at] != at);
    let wanted: Vec<&str> = moved.map(|at| form.slots[at].wants.as_str()).collect();
    let (fact, wants) = match role {
        Role::Modifier => (
            format!("has the modifiers .{}", &text[span.clone()]),
            wanted.concat(),
        ),
        _ => (
            "has the operands the other way round".to_owned(),
            wanted.join(", then "),
        ),
    };
    let problem = Problem::new(span, role, fact, SLIP).blaming(&form.slots[reordered.first_moved]);
    Problem {
        wants: Some(wants),
        slot: Some(SlotId {
            form: form_index,
            slot: reordered.first_moved,
        }),
        ..problem.slipped(Slip::Order(reordered.order.clone()), text)
    }
}

fn fault_problem(fault: Pairing, form: &Form, form_index: usize, text: &str) -> Problem {
    let slot = fault.slot.map(|index| &form.slots[index]);
    let (fact, cause) = wording::fact(text, &fault.span, fault.role, slot);
    let problem = Problem {
        cause,
        slot: fault.slot.map(|slot| SlotId {
            form: form_index,
            slot,
        }),
        ..Problem::new(fault.span, fault.role, fact, fault.cost)
    };
    match slot {
        Some(slot) if problem.cost == SLIP => slip_problem(problem.blaming(slot), slot, text),
        Some(slot) => Problem {
            stake: stake_in(slot).unwrap_or(problem.stake),
            remark: wording::reading(slot),
            gap: ranking::gap(slot, text, &problem),
            ..problem.blaming(slot)
        },
        None => Problem {
            stake: Stake::Incidental,
            ..problem
        },
    }
}

/// What is at stake in a slot, where that is not what its role suggests.
fn stake_in(slot: &Slot) -> Option<Stake> {
    match slot.topic {
        Topic::Operation => Some(Stake::Purpose),
        Topic::Other if slot.count == Count::Never => Some(Stake::Incidental),
        Topic::Address if slot.chosen_by.is_some() => Some(Stake::Incidental),
        _ => None,
    }
}

fn slip_problem(problem: Problem, slot: &Slot, text: &str) -> Problem {
    let slip = match &text[problem.span.clone()] {
        "" => Some(Slip::Implied),
        token => Slip::of(slot, token),
    };
    match slip {
        Some(Slip::Joined { written }) if !has_modifiers_of(&written, text) => {
            let end = Parts::of(text)
                .modifiers
                .pop()
                .unwrap_or(problem.span.clone());
            let span = problem.span.start..end.end;
            let fact = format!("is {}", &text[span.clone()]);
            Problem::new(span, Role::Opcode, fact, REPLACED).blaming(slot)
        }
        Some(slip) => problem.slipped(slip, text),
        None => problem,
    }
}

/// Whether the instruction has each modifier of a name such as `LDG.128`.
fn has_modifiers_of(name: &str, text: &str) -> bool {
    let modifiers = Parts::of(text).modifiers;
    let has = |wanted: &str| modifiers.iter().any(|span| &text[span.clone()] == wanted);
    name.split('.').skip(1).all(has)
}

/// Where the regex got stuck, and what it wanted there.
fn dead_end_problem(pattern: &Pattern, text: &str) -> Problem {
    let DeadEnd { at, expected } = pattern.program().dead_end(text);
    let (before, rest) = text.split_at(at);
    let found = first_token(rest);
    let fact = match (before, found) {
        ("", _) => format!("starts with \"{found}\""),
        (_, "") => format!("ends after \"{text}\""),
        _ => format!("has \"{found}\" after \"{before}\""),
    };
    let is_past_opcode = at >= Parts::of(text).opcode.end;
    let cost = if is_past_opcode {
        REPLACED
    } else {
        OTHER_OPCODE
    };
    let slots = pattern.forms.first().map_or(&[][..], |form| &form.slots);
    let raw_slot = slots.iter().position(|slot| slot.role == Role::Raw);
    let wants = either(&expected);
    let problem = Problem {
        cause: format!("differs where the regex wants {wants}"),
        wants: Some(format!("{wants} there")),
        field: raw_slot.and_then(|index| slots[index].field.clone()),
        slot: raw_slot.map(|slot| SlotId { form: 0, slot }),
        ..Problem::new(at..at + found.len(), Role::Raw, fact, cost)
    };
    let written = raw_slot.and_then(|index| slots[index].written.as_deref());
    let Some((written, slip)) = written.and_then(|it| Some((it, regex_slip(pattern, it, text)?)))
    else {
        return problem;
    };
    Problem {
        wants: Some(written.to_owned()),
        cost: SLIP,
        ..problem.slipped(slip, text)
    }
}

/// The slip, if any, by which the regex `written` for a whole instruction refuses this one.
fn regex_slip(pattern: &Pattern, written: &str, text: &str) -> Option<Slip> {
    if text.contains(written) && written.split([' ', ',']).any(slips::looks_printed) {
        return Some(Slip::Unescaped);
    }
    let starts_in_lower_case = written.starts_with(|c: char| c.is_ascii_lowercase());
    (starts_in_lower_case && pattern.program().accepts(&text.to_ascii_lowercase()))
        .then_some(Slip::LowerCaseRegex)
}

/// The text up to the next separator. A separator that it starts with is kept.
fn first_token(text: &str) -> &str {
    let mut separators = text.match_indices([' ', ',', '.']).map(|(at, _)| at);
    let end = separators.find(|&at| at > 0).unwrap_or(text.len());
    &text[..end]
}
