//! Edits that change which matcher a call is, while keeping what the user built inside it.

use super::{LITERAL, seed};
use crate::diagnostic::OptionPath;
use crate::matchers::{Kind, Spec, bind, find_spec, set_option};
use crate::notation::{Arg, Expr, Value, parse_value};
use crate::search::Matcher;

/// The option that holds a sequence's steps, or the parts of `all_of` and its like.
const STEPS: &str = "matchers";
/// The option that holds what a wrapper is about.
const SUBJECT: &str = "matcher";
/// The options that hold the other end of `feeds`, `fed_by`, `reaches` and `every`.
const FAR_ENDS: [&str; 4] = ["reader", "writer", "goal", "must"];

pub(super) fn switch(root: &mut Expr, path: &OptionPath, to: &str) -> Option<()> {
    let (old, spec) = (root.at(path)?.clone(), find_spec(to));
    let was_sound = is_sound(root);
    let subject = argument(&old, SUBJECT).and_then(Expr::as_call);
    // Another ordering under a wrapper keeps the wrapper, such as a count.
    if was_sound && is_ordering(to) && subject.is_some_and(|inner| is_ordering(&inner.name)) {
        return switch(root, &path.option(SUBJECT), to);
    }
    *root.at_mut(path)? = if to == LITERAL {
        Expr::text("R0")
    } else {
        parse_value(&spec.map_or_else(|| to.to_owned(), seed)).ok()?
    };
    *root = bind(root).ok()?;
    let Some(spec) = spec else {
        return Some(());
    };
    let shared = old.as_call().into_iter().flat_map(|call| &call.args);
    let shared = shared.filter(|arg| !is_foreign_type(arg, &old, spec));
    let mut carried: Vec<(&str, Expr)> =
        shared.map(|arg| (&*arg.name, arg.value.clone())).collect();
    carried.extend(contents_for(spec, &old));
    // What is half typed cannot be judged, and is kept.
    let must_be_sound = was_sound && is_sound(root);
    for (name, value) in carried {
        let mut trial = root.clone();
        let is_set = set_option(&mut trial, &path.option(name), value).is_some();
        // The user's own steps stay even if the new matcher objects to them, and it says why.
        let is_judged =
            must_be_sound && ![STEPS, SUBJECT].contains(&name) && !FAR_ENDS.contains(&name);
        if is_set && bind(&trial).is_ok() && (!is_judged || is_sound(&trial)) {
            *root = trial;
        }
    }
    Some(())
}

fn is_sound(matcher: &Expr) -> bool {
    Matcher::parse(&matcher.to_string()).is_ok()
}

/// Such as an integer type, where the new option of that name is for floating point.
fn is_foreign_type(arg: &Arg, old: &Expr, new: &Spec) -> bool {
    let types_in = |spec: &Spec| match spec.option(&arg.name)?.kind {
        Kind::Dtype(types) => Some(types),
        _ => None,
    };
    let old_types = old
        .as_call()
        .and_then(|call| types_in(find_spec(&call.name)?));
    types_in(new)
        .is_some_and(|types| old_types != Some(types) && !types.contains(&&*arg.value.to_string()))
}

fn argument<'a>(matcher: &'a Expr, name: &str) -> Option<&'a Expr> {
    matcher.as_call()?.arg(name)
}

fn far_end(matcher: &Expr) -> Option<&Expr> {
    FAR_ENDS.iter().find_map(|name| argument(matcher, name))
}

/// What the new matcher is to hold, besides the options that it shares with the old.
fn contents_for(new: &Spec, old: &Expr) -> Vec<(&'static str, Expr)> {
    let Some(option) = new.wrapped_option().filter(|_| old.as_call().is_some()) else {
        return Vec::new();
    };
    let new_far_end = FAR_ENDS.into_iter().find(|name| new.option(name).is_some());
    let steps = steps_in(old);
    match (option.name, new_far_end, &steps[..]) {
        (STEPS, ..) => vec![(STEPS, Value::List(steps).into())],
        (SUBJECT, Some(end), [near, far]) => vec![(SUBJECT, near.clone()), (end, far.clone())],
        (SUBJECT, ..) if argument(old, SUBJECT).is_none() || far_end(old).is_some() => {
            vec![(SUBJECT, old.clone())]
        }
        _ => Vec::new(),
    }
}

/// A sequence's steps, also under a wrapper such as `findall`, or the two ends of a path.
/// Any other matcher is one step.
fn steps_in(matcher: &Expr) -> Vec<Expr> {
    match (
        argument(matcher, STEPS),
        argument(matcher, SUBJECT),
        far_end(matcher),
    ) {
        (Some(steps), ..) => steps.items().to_vec(),
        (None, Some(near), Some(far)) => vec![near.clone(), far.clone()],
        (None, Some(subject), None) => steps_in(subject),
        (None, None, _) => vec![matcher.clone()],
    }
}

fn is_ordering(name: &str) -> bool {
    name.ends_with("instructions_are")
}

pub(super) fn wrap(root: &mut Expr, path: &OptionPath, with: &str) -> Option<()> {
    let (spec, inner) = (find_spec(with)?, root.at(path)?.clone());
    let option = spec.wrapped_option()?;
    let mut wrapper = bind(&parse_value(&seed(spec)).ok()?).ok()?;
    let contents = match option.kind {
        Kind::Rest(_) => Value::List(vec![inner]).into(),
        _ => inner,
    };
    set_option(
        &mut wrapper,
        &OptionPath::root().option(option.name),
        contents,
    )?;
    *root.at_mut(path)? = wrapper;
    Some(())
}

/// The matcher that a call is wrapped around. One with several steps has none.
pub(super) fn wrapped_in(wrapper: &Expr) -> Option<&Expr> {
    let call = wrapper.as_call()?;
    let option = find_spec(&call.name)?.wrapped_option()?;
    let contents = call.arg(option.name)?;
    match (option.kind, contents.items()) {
        (Kind::Rest(_), [only]) => Some(only),
        (Kind::Rest(_), _) => None,
        _ => Some(contents),
    }
}

pub(super) fn unwrap(root: &mut Expr, path: &OptionPath) -> Option<()> {
    *root.at_mut(path)? = wrapped_in(root.at(path)?)?.clone();
    Some(())
}

/// A bare sequence would have to start at a kernel's first instruction, which is seldom meant.
pub(super) fn seek_anywhere(root: &mut Expr, path: &OptionPath) -> Option<()> {
    let name = &root.as_call()?.name;
    let is_sequence =
        is_ordering(name) || name.ends_with("InSequenceMatcher") || name == "AddInt128Matcher";
    if path.is_root() && is_sequence {
        wrap(root, path, "findall")
    } else {
        Some(())
    }
}
