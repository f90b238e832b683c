//! Forms, generated from the matchers' descriptions, for a program that lets people build a matcher without typing it.
//!
//! The matcher's text is the only state: [`describe`] gives its form, and [`apply`] its text after an edit.
//!
//! ```
//! use sassmatch::form::{self, Edit};
//!
//! let fields = form::describe("LoadGlobalMatcher()")?.fields;
//! let size = fields.into_iter().find(|field| field.label == "size").unwrap();
//! let edit = Edit::Set { path: size.path, notation: "128".to_owned() };
//! assert_eq!(form::apply("LoadGlobalMatcher()", &edit)?, "LoadGlobalMatcher(size=128)");
//! # Ok::<(), sassmatch::Error>(())
//! ```

mod choice;
mod describe;
mod edit;
mod preamble;
mod reshape;

use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use choice::{Choice, architectures, cuda_versions};
pub use describe::describe;
pub use edit::{Edit, apply};

use crate::diagnostic::{OptionPath, Result};
use crate::listing::Listing;
use crate::matchers::{Kind, Spec};
use crate::python::PastedTest;
use crate::search::Matcher;

/// The form of one call: a matcher, a method or an operand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Form {
    /// Where the call is in the whole matcher.
    pub path: OptionPath,
    /// Its name in the notation.
    pub name: String,
    /// Its name for people.
    pub title: String,
    /// What it matches.
    pub help: String,
    /// What [`Edit::Switch`] may turn it into.
    pub alternatives: Vec<Group>,
    /// What [`Edit::Wrap`] may put around it.
    pub wrappers: Vec<Choice>,
    /// Whether [`Edit::Unwrap`] applies.
    #[serde(default)]
    pub can_unwrap: bool,
    /// Its options.
    pub fields: Vec<Field>,
}

/// Choices under a heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// The heading.
    pub label: String,
    /// The choices.
    pub choices: Vec<Choice>,
}

/// One option, or one row of a list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Field {
    /// What an [`Edit`] calls it.
    pub path: OptionPath,
    /// Its name for people.
    pub label: String,
    /// What it means.
    pub help: String,
    /// How it is shown, with its value.
    pub control: Control,
}

/// How a field is shown and changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// A picker, changed by [`Edit::Set`] with a choice's value.
    Select {
        /// The value of the choice that is picked.
        value: String,
        /// What may be picked.
        choices: Vec<Choice>,
    },
    /// A check box, changed by [`Edit::Set`] with `True` or `False`.
    Toggle {
        /// Whether it is ticked.
        value: bool,
    },
    /// A text box, changed by [`Edit::Type`].
    Text {
        /// What it holds.
        value: String,
        /// What being empty means.
        placeholder: String,
        /// What to offer while typing.
        suggestions: Vec<Choice>,
    },
    /// A nested call.
    Form(Box<Form>),
    /// A list, changed by [`Edit::Add`], [`Edit::Remove`] and [`Edit::Move`].
    Rows {
        /// Its items.
        rows: Vec<Field>,
        /// What may be added.
        additions: Vec<Choice>,
    },
}

/// What the picker of an operand calls plain text.
const LITERAL: &str = "literal";

/// A new call, with its required options filled in.
fn seed(spec: &Spec) -> String {
    let required = spec.options.iter().filter(|each| each.default.is_none());
    let mut arguments: Vec<String> = required
        .map(|option| {
            if option.is_positional || matches!(option.kind, Kind::Rest(_)) {
                option.seed.to_owned()
            } else {
                format!("{}={}", option.name, option.seed)
            }
        })
        .collect();
    // A count needs one of its three bounds, though none is required by itself.
    if spec.option("count").is_some() {
        arguments.push("at_least=1".to_owned());
    }
    format!("{}({})", spec.name, arguments.join(", "))
}

/// For each path, such as a [warning's](crate::Warning::path), the bytes of the matcher's text that
/// hold its value. For an option that is not written, they are those of the call that lacks it.
///
/// ```
/// let matcher = "in_loop(like('LDLL'))";
/// let spans = sassmatch::form::spans_of(matcher, [&"matcher.text".into()])?;
/// assert_eq!(&matcher[spans[0].clone()], "'LDLL'");
/// # Ok::<(), sassmatch::Error>(())
/// ```
///
/// # Errors
/// If the text is malformed, or names an unknown matcher or option.
pub fn spans_of<'a>(
    matcher: &str,
    paths: impl IntoIterator<Item = &'a OptionPath>,
) -> Result<Vec<Range<usize>>> {
    let root = Matcher::unchecked(matcher)?.expr;
    let span_of = |path: &OptionPath| {
        let outwards = std::iter::successors(Some(path.clone()), OptionPath::parent);
        let mut spans = outwards.filter_map(|path| Some(root.at(&path)?.span.clone()));
        spans
            .find(|span| !span.is_empty())
            .unwrap_or(0..matcher.len())
    };
    Ok(paths.into_iter().map(span_of).collect())
}

/// The SASS that was pasted along with a matcher: what its `.match(...)` or `findall` is given.
pub fn pasted_listing(matcher: &str) -> Option<String> {
    let subject = PastedTest::parse(matcher)
        .ok()
        .and_then(|test| test.subject());
    let sample = match subject {
        Some(subject) => subject.listing?,
        None if PastedTest::recognize(matcher).is_some() => return None,
        None => Matcher::unchecked(matcher).ok()?.sample?,
    };
    sample.parse::<Listing>().is_ok().then_some(sample)
}
