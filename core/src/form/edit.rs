//! From an edit in a form to the matcher's new text.

use serde::{Deserialize, Serialize};

use super::preamble::preamble;
use super::reshape::{seek_anywhere, switch, unwrap, wrap};
use crate::diagnostic::{Error, ErrorKind, OptionPath, Result};
use crate::matchers::{Kind, bind, kind_at, set_option};
use crate::notation::{Expr, Value, parse_value};
use crate::search::Matcher;

/// A change that someone makes in a form.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    /// Gives a field a value.
    Set {
        /// The field.
        path: OptionPath,
        /// The value, in the notation.
        notation: String,
    },
    /// Gives a text box what was typed.
    Type {
        /// The field.
        path: OptionPath,
        /// The box's text.
        text: String,
    },
    /// Turns a call into another, keeping its steps and the options that still make sense.
    Switch {
        /// The form.
        path: OptionPath,
        /// The value of one of its alternatives.
        to: String,
    },
    /// Puts another matcher around a call.
    Wrap {
        /// The form.
        path: OptionPath,
        /// The value of one of its wrappers.
        with: String,
    },
    /// Adds a row at the end of a list.
    Add {
        /// The list.
        path: OptionPath,
        /// The value of one of its additions.
        notation: String,
    },
    /// Takes a row out of its list.
    Remove {
        /// The row.
        path: OptionPath,
    },
    /// Swaps a row with its neighbour.
    Move {
        /// The row.
        path: OptionPath,
        /// Whether with the one before it.
        up: bool,
    },
    /// Replaces a call by the one matcher that it holds.
    Unwrap {
        /// The form.
        path: OptionPath,
    },
}

/// The matcher's text after an edit. Its comments and its unused definitions are kept, above it.
///
/// # Errors
/// If the text has no form, or the edit is about a field that it does not have.
pub fn apply(matcher: &str, edit: &Edit) -> Result<String> {
    let mut root = Matcher::unchecked(matcher)?.expr;
    let applied = match edit {
        Edit::Set { path, notation } => set_option(&mut root, path, parse_value(notation)?),
        Edit::Type { path, text } => {
            type_text(&mut root, path, text).map(|()| drop_rival_bounds(&mut root, path))
        }
        Edit::Switch { path, to } => {
            switch(&mut root, path, to).and_then(|()| seek_anywhere(&mut root, path))
        }
        Edit::Wrap { path, with } => {
            wrap(&mut root, path, with).and_then(|()| seek_anywhere(&mut root, path))
        }
        Edit::Unwrap { path } => unwrap(&mut root, path),
        Edit::Add { path, notation } => add(&mut root, path, parse_value(notation)?),
        Edit::Remove { path } => remove(&mut root, path),
        Edit::Move { path, up } => move_row(&mut root, path, *up),
    };
    applied.ok_or_else(|| {
        Error::new(ErrorKind::BadRequest(
            "that field is no longer part of the matcher".into(),
        ))
    })?;
    Ok(preamble(matcher) + &root.laid_out())
}

/// An exact count excludes a range, so giving either takes the other away.
fn drop_rival_bounds(root: &mut Expr, path: &OptionPath) {
    let rivals: &[&str] = match path.option_name() {
        Some("count") => &["at_least", "at_most"],
        Some("at_least" | "at_most") => &["count"],
        _ => &[],
    };
    let is_number = matches!(root.at(path).map(|it| &it.value), Some(Value::Int(_)));
    if let Some(call) = path.parent().filter(|_| is_number) {
        for rival in rivals {
            set_option(root, &call.option(rival), Value::None.into());
        }
    }
}

/// Text that names a fragment or calls a builder is that; any other text is a string.
fn type_text(root: &mut Expr, path: &OptionPath, text: &str) -> Option<()> {
    let (option, kind) = kind_at(root, path)?;
    if text.is_empty()
        && path.option_name() == Some(option.name)
        && let Some(default) = option.default
    {
        return set_option(root, path, parse_value(default).ok()?);
    }
    let is_notation = |value: &Expr| match (kind, &value.value) {
        (Kind::Number(_), Value::Int(_)) | (Kind::FragmentOrFlag(_), Value::Bool(_)) => true,
        (Kind::Fragment(_) | Kind::FragmentOrFlag(_), Value::Name(_) | Value::Call(_)) => {
            let mut trial = root.clone();
            set_option(&mut trial, path, value.clone()).is_some() && bind(&trial).is_ok()
        }
        _ => false,
    };
    let value = match (parse_value(text).ok().filter(is_notation), kind) {
        (Some(value), _) => value,
        // A number may be half typed.
        (None, Kind::Number(_)) if matches!(text, "" | "-") => Value::None.into(),
        (None, _) => Expr::text(text),
    };
    if let Value::Text(typed) = &value.value
        && option.default == Some(&format!("'{typed}'"))
    {
        // Dropping a default would empty the box under the user's fingers.
        set_option(root, path, Expr::text(""))?;
        *root.at_mut(path)? = value;
        return Some(());
    }
    set_option(root, path, value)
}

fn add(root: &mut Expr, path: &OptionPath, item: Expr) -> Option<()> {
    match root.list_mut(path) {
        Some(items) => items.push(item),
        None => set_option(root, path, Value::List(vec![item]).into())?,
    }
    Some(())
}

fn row_at<'a>(root: &'a mut Expr, path: &OptionPath) -> Option<(&'a mut Vec<Expr>, usize)> {
    let (items, index) = (root.list_mut(&path.parent()?)?, path.index()?);
    (index < items.len()).then_some((items, index))
}

/// A list with no row left means "any" again; a list that is required keeps its last row.
fn remove(root: &mut Expr, path: &OptionPath) -> Option<()> {
    let list = &path.parent()?;
    let option = kind_at(root, list).map(|(option, _)| option);
    let (items, index) = row_at(root, path)?;
    match option
        .filter(|_| items.len() == 1)
        .map(|option| option.default)
    {
        Some(Some(_)) => return set_option(root, list, Value::None.into()),
        Some(None) => {}
        None => _ = items.remove(index),
    }
    Some(())
}

fn move_row(root: &mut Expr, path: &OptionPath, up: bool) -> Option<()> {
    let (items, index) = row_at(root, path)?;
    let other = if up {
        index.saturating_sub(1)
    } else {
        (index + 1).min(items.len() - 1)
    };
    items.swap(index, other);
    Some(())
}
