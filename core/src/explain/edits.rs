//! Proposes small changes to a matcher, from the kinds of its options. `fixes` tries them out.

use super::Problem;
use super::align::REPLACED;
use super::example_edits::Example;
use crate::diagnostic::{OptionPath, PathStep};
use crate::isa::Parts;
use crate::matchers::{Kind, ListedValue, Opt, find_spec, kind_at, set_option};
use crate::notation::{Expr, Value, parse_value};
use crate::pattern::{Node, Role};

/// What a change does to the instructions that a matcher accepts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    /// It accepts what was meant all along, as with "write REDG for RED".
    Corrects,
    /// It accepts more than before, as with "any size".
    Loosens,
    /// It accepts something else, as with "use size 64".
    Replaces,
}

#[derive(Clone, Debug)]
pub(super) struct Change {
    /// Completes a button's text: "use size 64".
    pub label: String,
    /// The whole matcher after the change.
    pub expr: Expr,
    pub effect: Effect,
}

/// Sets the value at `path`. `None` if there is no such place, or nothing would change.
pub(super) fn with_value(
    root: &Expr,
    path: &OptionPath,
    value: Expr,
    label: String,
    effect: Effect,
) -> Option<Change> {
    let mut expr = root.clone();
    set_option(&mut expr, path, value)?;
    (expr != *root).then_some(Change {
        label,
        expr,
        effect,
    })
}

/// Takes the item at `path` out of its list.
pub(super) fn without_item(
    root: &Expr,
    path: &OptionPath,
    label: String,
    effect: Effect,
) -> Option<Change> {
    let mut expr = root.clone();
    expr.list_mut(&path.parent()?)?.remove(path.index()?);
    Some(Change {
        label,
        expr,
        effect,
    })
}

/// A token as a regex that matches just it.
pub(super) fn escaped(token: &str) -> Expr {
    Expr::text(Node::from(token).to_string())
}

/// A change to each value that a form would offer for the option at `path`.
pub(super) fn choices(root: &Expr, path: &OptionPath, option: &Opt) -> Vec<Change> {
    let mut changes = Vec::new();
    for ListedValue { notation, words } in option.kind.choices() {
        let label = match notation.as_str() {
            "True" | "False" => format!("use {}={notation}", option.name),
            _ => format!("use {} {words}", option.name),
        };
        if let Ok(value) = parse_value(&notation) {
            changes.extend(with_value(root, path, value, label, Effect::Replaces));
        }
    }
    changes
}

/// Every change to one of the options of the call at `path`, if a call is there.
fn to_options(root: &Expr, path: &OptionPath) -> Vec<Change> {
    let call = root.at(path).and_then(Expr::as_call);
    let Some(spec) = call.and_then(|call| find_spec(&call.name)) else {
        return Vec::new();
    };
    let mut changes = Vec::new();
    for option in spec.options {
        let path = path.option(option.name);
        changes.extend(choices(root, &path, option));
        changes.extend(loosened(root, &path));
    }
    changes
}

/// The matcher with the value at `path` no longer asked for.
pub(super) fn loosened(root: &Expr, path: &OptionPath) -> Option<Change> {
    let (option, kind) = kind_at(root, path)?;
    let (anything, label) = match (kind, option.name) {
        (Kind::Fragment(_), "modifiers") => (
            Value::Name("OpCode.MODIFIER".to_owned()),
            format!("any modifier for {}", root.at(path)?),
        ),
        (Kind::Fragment(_), "operands") => (
            Value::Name("Operand.OPERAND".to_owned()),
            format!("any operand {}", path.index()?),
        ),
        (Kind::Literal | Kind::Operand, _) => return without_method(root, &call_holding(path)?),
        (Kind::Switch | Kind::Matcher | Kind::Rest(_), _) => return None,
        // Its default asks for something, but it takes `None` for any.
        (_, "consistency") => (Value::None, "any consistency".to_owned()),
        (_, name) if option.default == Some("None") && root.at(path).is_some() => {
            (Value::None, format!("any {name}"))
        }
        _ => return None,
    };
    with_value(root, path, anything.into(), label, Effect::Loosens)
}

/// An atomic's operation is the point of the question, so no fix frees it. The user may.
///
/// A type may have to go with it: a signed `ADD` is printed without the `.S32` that a `MAX` has.
pub(super) fn any_operation(root: &Expr, path: &OptionPath) -> Vec<Change> {
    let is_operation = matches!(kind_at(root, path), Some((option, Kind::Fragment(_))) if option.name == "operation");
    let freed = |root: &Expr, path: &OptionPath, label: &str| {
        with_value(
            root,
            path,
            Value::None.into(),
            label.to_owned(),
            Effect::Loosens,
        )
    };
    let alone = is_operation
        .then(|| freed(root, path, "any operation"))
        .flatten();
    let with_type = alone.as_ref().zip(path.parent()).and_then(|(alone, call)| {
        freed(
            &alone.expr,
            &call.option("dtype"),
            "any operation and dtype",
        )
    });
    alone.into_iter().chain(with_type).collect()
}

/// The path of the call whose option is, or holds, the value at `path`.
fn call_holding(path: &OptionPath) -> Option<OptionPath> {
    let mut option = path.clone();
    while option.index().is_some() {
        option = option.parent()?;
    }
    option.parent()
}

/// Drops the call at `path`, if it is a method such as `.with_operand(...)`.
fn without_method(root: &Expr, path: &OptionPath) -> Option<Change> {
    let [.., PathStep::Methods, PathStep::Index(_)] = path.steps() else {
        return None;
    };
    let label = format!("drop .{}", root.at(path)?);
    without_item(root, path, label, Effect::Loosens)
}

/// Changes that might mend a problem with the instruction `text`, the most direct first.
pub(super) fn for_problem(root: &Expr, problem: &Problem, text: &str) -> Vec<Change> {
    let Some(path) = &problem.field else {
        return Vec::new();
    };
    if let Some(remedy) = &problem.remedy {
        return Vec::from_iter(remedy.applied_to(root));
    }
    if let Some(source) = &problem.source {
        let changes =
            Example::at(root, path).map(|example| example.for_problem(source, problem, text));
        return changes.unwrap_or_default();
    }
    if kind_at(root, path).is_none() {
        return Vec::new();
    }
    // The value at fault may be an operand matcher, with options of its own.
    let mut changes = Vec::from_iter(at_other_index(root, path, problem));
    changes.extend(to_options(root, path));
    changes.extend(copying_instruction(root, path, problem, text));
    changes.extend(loosened(root, path));
    changes.extend(open_ended(root, path, problem));
    // The cause may lie in an option beside it, as a wrong `extend` shows in the size.
    let option = match path.index() {
        Some(_) => path.parent(),
        None => Some(path.clone()),
    };
    if let Some(call) = option.and_then(|option| option.parent()) {
        changes.extend(to_options(root, &call));
    }
    changes
}

/// Lets a regex for the whole instruction stop early, if it got past the opcode.
fn open_ended(root: &Expr, path: &OptionPath, problem: &Problem) -> Option<Change> {
    let Value::Text(regex) = &root.at(path)?.value else {
        return None;
    };
    (path.option_name() == Some("pattern") && problem.cost == REPLACED).then_some(())?;
    let open = if regex.contains('|') {
        format!("(?:{regex}).*")
    } else {
        format!("{regex}.*")
    };
    let label = "allow anything after it".to_owned();
    with_value(root, path, Expr::text(open), label, Effect::Loosens)
}

/// Takes out every `arch=`, at any depth.
pub(super) fn remove_architectures(expr: &mut Expr) {
    match &mut expr.value {
        Value::Call(call) => {
            call.args.retain(|arg| arg.name != "arch");
            let values = call.args.iter_mut().map(|arg| &mut arg.value);
            values
                .chain(&mut call.methods)
                .for_each(remove_architectures);
        }
        Value::List(items) => items.iter_mut().for_each(remove_architectures),
        _ => {}
    }
}

/// Makes a condition on one token look where that token is.
fn at_other_index(root: &Expr, token: &OptionPath, problem: &Problem) -> Option<Change> {
    let index = problem.found_at?;
    let path = match token.index() {
        Some(_) => token.parent()?.item(0),
        None => token.parent()?.option("index"),
    };
    let value = Value::Int(index as i64).into();
    with_value(
        root,
        &path,
        value,
        format!("use index {index}"),
        Effect::Replaces,
    )
}

/// Makes the value at `path` say what the instruction has where the problem is.
fn copying_instruction(
    root: &Expr,
    path: &OptionPath,
    problem: &Problem,
    text: &str,
) -> Option<Change> {
    let (option, kind) = kind_at(root, path)?;
    let token = &text[problem.span.clone()];
    let shown = match problem.role {
        Role::Modifier => format!(".{token}"),
        _ => token.to_owned(),
    };
    let wanted = problem.wants.as_deref().unwrap_or("it");
    let is_item = path.index().is_some();
    let (value, label) = match kind {
        Kind::Fragment(_) if is_item && token.is_empty() => {
            return without_item(root, path, format!("drop {wanted}"), Effect::Replaces);
        }
        _ if token.is_empty() || problem.role == Role::Raw => return None,
        Kind::Fragment(_) if is_item => (escaped(token), format!("use {shown} for {wanted}")),
        Kind::Literal | Kind::Operand => (Expr::text(token), format!("use {shown} for {wanted}")),
        Kind::Fragment(_) | Kind::FragmentOrFlag(_) => {
            (escaped(token), format!("use {} {token}", option.name))
        }
        Kind::List(_) => {
            let mut expr = root.clone();
            let items = expr.list_mut(path)?;
            let position = position_in_instruction(problem, text).min(items.len());
            items.insert(position, escaped(token));
            return Some(Change {
                label: format!("add {shown}"),
                expr,
                effect: Effect::Replaces,
            });
        }
        _ => return None,
    };
    with_value(root, path, value, label, Effect::Replaces)
}

/// Which of the instruction's modifiers, or of its operands, is at fault.
fn position_in_instruction(problem: &Problem, text: &str) -> usize {
    let parts = Parts::of(text);
    let tokens = match problem.role {
        Role::Modifier => parts.modifiers,
        _ => parts.operands,
    };
    tokens
        .iter()
        .position(|span| *span == problem.span)
        .unwrap_or_default()
}
