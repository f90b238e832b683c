//! Fixes for a failed sequence or count. Each is kept only if the kernel then matches.

use super::edits::{Change, choices};
use super::fixes::{Fix, MOST_FIXES, fixes};
use super::sequence::{Failure, failure, progress};
use super::{FixKind, Goal};
use crate::diagnostic::{OptionPath, capitalised};
use crate::listing::{Kernel, Listing};
use crate::matchers::{bind, kind_at, set_option};
use crate::notation::{Arg, Expr, Value};
use crate::search::{Matcher, Obstacle, Search};

/// How many failing steps in a row one fix may mend.
const MOST_ROUNDS: usize = 3;

/// The fixes that keep the question with the fewest changes, and then those that ask another.
pub(crate) fn sequence_fixes(matcher: &Matcher, failed: &Failure<'_>) -> Vec<Fix> {
    let (faithful, others): (Vec<Fix>, Vec<Fix>) = candidates(matcher, failed)
        .into_iter()
        .partition(keeps_question);
    let mut found = (1..=MOST_ROUNDS)
        .map(|rounds| working_fixes(matcher, &faithful, failed.kernel, rounds))
        .find(|found| !found.is_empty())
        .unwrap_or_default();
    found.extend(working_fixes(matcher, &others, failed.kernel, 1));
    found.sort_by_key(|fix| fix.kind);
    found.truncate(MOST_FIXES);
    found
}

fn keeps_question(fix: &Fix) -> bool {
    fix.kind != FixKind::NewQuestion
}

/// The candidates that make the kernel match within so many rounds of changes.
fn working_fixes(
    matcher: &Matcher,
    candidates: &[Fix],
    kernel: Kernel<'_>,
    rounds: usize,
) -> Vec<Fix> {
    let mut found: Vec<Fix> = Vec::new();
    for candidate in candidates {
        let Some(fix) = completed(candidate.clone(), kernel, rounds) else {
            continue;
        };
        // A fix must not accept an empty kernel, unless the matcher did, as a count of 0 does.
        let asks_nothing = matches_empty_kernel(&fix.matcher) && !matches_empty_kernel(matcher);
        let is_repeat = found
            .iter()
            .any(|each| each.matcher.is_same_as(&fix.matcher));
        if !asks_nothing && !is_repeat {
            found.push(fix);
        }
        if found.len() == MOST_FIXES {
            break;
        }
    }
    found
}

fn matches_empty_kernel(matcher: &Matcher) -> bool {
    "NOP"
        .parse::<Listing>()
        .and_then(|listing| Search::whole(matcher.clone(), &listing))
        .is_ok_and(|search| search.count() > 0)
}

/// The fix, with the first fix for each later step that then fails.
fn completed(fix: Fix, kernel: Kernel<'_>, rounds: usize) -> Option<Fix> {
    let compiled = fix.matcher.compile(fix.matcher.arch_for(kernel)).ok()?;
    let matches = progress(&compiled, kernel).is_none();
    if matches {
        return Some(fix);
    }
    if rounds == 1 {
        return None;
    }
    let failed = failure(&fix.matcher, kernel)?;
    let next = step_fixes(&fix.matcher, &failed)
        .into_iter()
        .find(keeps_question)?;
    let both = Fix {
        label: format!("{}. {}", fix.label, next.label),
        kind: fix.kind.max(next.kind),
        matcher: next.matcher,
    };
    completed(both, kernel, rounds - 1)
}

/// What would make the nearest instruction match its step.
fn step_fixes(matcher: &Matcher, failed: &Failure<'_>) -> Vec<Fix> {
    let Some((attempt, nearest)) = failed.attempt.as_ref().zip(failed.nearest.as_ref()) else {
        return Vec::new();
    };
    let goal = Goal {
        env: Some(&attempt.env),
        step: Some(nearest.step),
        ..Goal::of(nearest.line)
    };
    let mut found = fixes(matcher, &goal);
    // The second test of `every` is the whole point of it, so no detail of that is free.
    if matches!(attempt.obstacle, Obstacle::Offenders { .. }) {
        for fix in found
            .iter_mut()
            .filter(|fix| fix.kind == FixKind::Adjustment)
        {
            fix.kind = FixKind::NewQuestion;
        }
    }
    found
}

/// A change to the matcher's structure.
struct Rewrite {
    label: String,
    kind: FixKind,
    expr: Expr,
}

/// Every fix worth trying, the most faithful to the user's question first.
fn candidates(matcher: &Matcher, failed: &Failure<'_>) -> Vec<Fix> {
    if let Some(found) = &failed.along_paths {
        return vec![Fix {
            label: "Follow execution".to_owned(),
            kind: FixKind::Adjustment,
            matcher: found.matcher.clone(),
        }];
    }
    let (Some(attempt), Some(field)) = (&failed.attempt, &failed.field) else {
        return Vec::new();
    };
    let root = &matcher.expr;
    let as_fix = |rewrite: Option<Rewrite>| {
        let Rewrite { label, kind, expr } = rewrite?;
        Some(Fix {
            label: capitalised(&label),
            kind,
            matcher: matcher.with_expr(bind(&expr).ok()?),
        })
    };
    let resized = other_swap_sizes(root, field).into_iter();
    let mut found: Vec<Fix> = resized.filter_map(|each| as_fix(Some(each))).collect();
    match &attempt.obstacle {
        Obstacle::Step { .. } => {
            found.extend(as_fix(sought_anywhere(root)));
            found.extend(as_fix(with_gaps(root, field)));
            found.extend(step_fixes(matcher, failed));
            found.extend(as_fix(without_step(root, field)));
        }
        Obstacle::Absent { .. } => {
            found.extend(step_fixes(matcher, failed));
            found.extend(as_fix(in_any_order(root, field)));
            found.extend(as_fix(without_step(root, field)));
        }
        Obstacle::Banned { .. } => {
            let without_ban = field.parent().and_then(|ban| without_step(root, &ban));
            found.extend(as_fix(without_ban));
        }
        Obstacle::Count {
            found: starts,
            bounds,
            ..
        } => {
            found.extend(step_fixes(matcher, failed));
            // A count of 0 is a ban, and finding none means that the thing is gone. Neither is a
            // matter of expecting the right number.
            if *bounds.end() > 0 && !starts.is_empty() {
                found.extend(as_fix(expecting(root, field, starts.len())));
            }
        }
        Obstacle::Offenders { .. } => found.extend(step_fixes(matcher, failed)),
        Obstacle::Forbidden { .. } | Obstacle::Flaw { .. } => {}
    }
    found
}

impl Rewrite {
    fn new_question(label: String, expr: Expr) -> Self {
        let kind = FixKind::NewQuestion;
        Self { label, kind, expr }
    }
}

/// The size of a compare-and-swap loop is in all its built-in steps, so no one step can offer it.
fn other_swap_sizes(root: &Expr, field: &OptionPath) -> Vec<Rewrite> {
    let size = field.option("size");
    let is_swap = root
        .at(field)
        .and_then(Expr::as_call)
        .is_some_and(|call| call.name == "AtomicCASMatcher");
    let Some((option, _)) = kind_at(root, &size).filter(|_| is_swap) else {
        return Vec::new();
    };
    let rewrite = |change: Change| Rewrite {
        label: change.label,
        kind: FixKind::Adjustment,
        expr: change.expr,
    };
    choices(root, &size, option)
        .into_iter()
        .map(rewrite)
        .collect()
}

fn sought_anywhere(root: &Expr) -> Option<Rewrite> {
    if root.as_call()?.name == "findall" {
        return None;
    }
    Some(Rewrite {
        label: "seek it anywhere, with findall".to_owned(),
        kind: FixKind::Correction,
        expr: Expr::call("findall", [Arg::positional(root.clone())]),
    })
}

/// The matcher with another name for the call at `path`, if `new_name` has one for it.
fn renamed(root: &Expr, path: &OptionPath, new_name: fn(&str) -> Option<&str>) -> Option<Expr> {
    let mut expr = root.clone();
    let Value::Call(call) = &mut expr.at_mut(path)?.value else {
        return None;
    };
    call.name = new_name(&call.name)?.to_owned();
    Some(expr)
}

/// A step lies in a list, which is an option of its sequence.
fn sequence_around(step: &OptionPath) -> OptionPath {
    let list = step.parent();
    list.and_then(|list| list.parent()).unwrap_or_default()
}

fn with_gaps(root: &Expr, step: &OptionPath) -> Option<Rewrite> {
    let expr = renamed(root, &sequence_around(step), |name| match name {
        "instructions_are" => Some("interleaved_instructions_are"),
        "unordered_instructions_are" => Some("unordered_interleaved_instructions_are"),
        _ => None,
    })?;
    let label = "allow gaps between the steps".to_owned();
    Some(Rewrite {
        label,
        kind: FixKind::Adjustment,
        expr,
    })
}

fn in_any_order(root: &Expr, step: &OptionPath) -> Option<Rewrite> {
    let expr = renamed(root, &sequence_around(step), |name| {
        (name == "interleaved_instructions_are").then_some("unordered_interleaved_instructions_are")
    })?;
    let label = "allow any order".to_owned();
    Some(Rewrite::new_question(label, expr))
}

/// `None` for a list's only step.
fn without_step(root: &Expr, step: &OptionPath) -> Option<Rewrite> {
    let (list, index) = (step.parent()?, step.index()?);
    if root.at(&list)?.items().len() < 2 {
        return None;
    }
    let label = format!("drop {}", root.at(step)?);
    let mut expr = root.clone();
    expr.list_mut(&list)?.remove(index);
    Some(Rewrite::new_question(label, expr))
}

/// Makes a count accept what the kernel has.
fn expecting(root: &Expr, field: &OptionPath, count: usize) -> Option<Rewrite> {
    if let Some(expr) = renamed(root, field, |name| {
        (name == "findunique").then_some("findall")
    }) {
        let label = "accept every occurrence, with findall".to_owned();
        return Some(Rewrite::new_question(label, expr));
    }
    let mut expr = root.clone();
    for (option, value) in [
        ("at_least", Value::None),
        ("at_most", Value::None),
        ("count", Value::Int(count as i64)),
    ] {
        set_option(&mut expr, &field.option(option), value.into())?;
    }
    let label = format!("expect {count}");
    Some(Rewrite::new_question(label, expr))
}
