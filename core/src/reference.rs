//! Every matcher with its options and an example, made from the matchers' own descriptions.

use serde::Serialize;

use crate::matchers::{ENUMS, FAMILIES, Kind, Lower, Opt, Spec, all_specs, constant_names};

/// Matchers under one heading.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReferenceFamily {
    /// The heading.
    pub title: &'static str,
    /// The matchers.
    pub entries: Vec<ReferenceEntry>,
}

/// A matcher, a method or an operand matcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReferenceEntry {
    /// Its name in the notation. A method's begins with a dot.
    pub name: String,
    /// Where in a matcher it may stand.
    pub role: Role,
    /// Its other names.
    pub aliases: &'static [&'static str],
    /// Its name for people.
    pub title: &'static str,
    /// What it matches.
    pub help: &'static str,
    /// Its options, in positional order.
    pub options: Vec<ReferenceOption>,
    /// A use of it.
    pub example_matcher: &'static str,
    /// A listing that the example matches.
    pub example_listing: String,
}

/// One option of a matcher.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReferenceOption {
    /// Its name. That of one which takes the remaining arguments begins with `*`.
    pub name: String,
    /// What it means.
    pub help: &'static str,
    /// Its default, in the notation. A required option has none.
    pub default: Option<&'static str>,
    /// Its values in the notation, where they can be listed.
    pub values: Vec<String>,
    /// Strings that it is often given, without their quotes. It may take others.
    #[serde(skip)]
    pub usual_texts: Vec<&'static str>,
    /// What kind of value it takes.
    pub takes: ValueKind,
}

/// What a call of the notation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// A matcher of one instruction, or of several.
    Matcher,
    /// A method of a matcher.
    Method,
    /// A matcher of one operand.
    Operand,
    /// A builder of a piece of regex.
    Builder,
}

/// What an option takes.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ValueKind {
    /// `True` or `False`.
    Flag,
    /// A whole number.
    Number,
    /// A member of the enum with this name.
    Member(&'static str),
    /// A type, such as `('S', 32)`.
    Dtype,
    /// A piece of regex.
    Fragment,
    /// Text that is no regex.
    Text,
    /// An instruction with wildcards and variables.
    Example,
    /// Text, or a matcher of one operand.
    Operand,
    /// An operand with its position.
    IndexedOperand,
    /// A matcher.
    Matcher,
    /// An architecture.
    Arch,
    /// A CUDA version.
    Version,
    /// A tuple of such values.
    List(Box<ValueKind>),
    /// Such a value, or `True` for any and `False` for none.
    OrFlag(Box<ValueKind>),
}

impl ValueKind {
    /// `None` for an option that is accepted and ignored.
    fn of(kind: Kind) -> Option<Self> {
        Some(match kind {
            Kind::Flag | Kind::Switch => Self::Flag,
            Kind::Number(_) => Self::Number,
            Kind::Enum(of) => Self::Member(of.name),
            Kind::EnumOrFlag(of) => Self::OrFlag(Self::Member(of.name).into()),
            Kind::Dtype(_) => Self::Dtype,
            Kind::Fragment(_) => Self::Fragment,
            Kind::FragmentOrFlag(_) => Self::OrFlag(Self::Fragment.into()),
            Kind::Word(_) | Kind::Literal => Self::Text,
            Kind::Example => Self::Example,
            Kind::Operand => Self::Operand,
            Kind::IndexedOperand => Self::IndexedOperand,
            Kind::Matcher => Self::Matcher,
            Kind::List(item) => Self::List(Self::of(*item)?.into()),
            Kind::Rest(item) => Self::of(*item)?,
            Kind::Arch => Self::Arch,
            Kind::Version => Self::Version,
            Kind::Ignored => return None,
        })
    }
}

/// One of the notation's enums, such as `MemorySpace`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ReferenceEnum {
    /// Its name.
    pub name: &'static str,
    /// Each member's name, and the text that the notation takes for it too.
    pub members: Vec<(&'static str, &'static str)>,
}

/// The notation's enums.
pub fn enums() -> Vec<ReferenceEnum> {
    let all = ENUMS.iter().map(|each| ReferenceEnum {
        name: each.name,
        members: each.members.iter().map(|it| (it.name, it.value)).collect(),
    });
    all.collect()
}

/// The functions that build a piece of regex, such as `PatternBuilder.any`. They have no help or example.
pub fn builders() -> Vec<ReferenceEntry> {
    let entries = all_specs().map(entry);
    entries
        .filter(|entry| entry.role == Role::Builder)
        .collect()
}

/// The names of pieces of regex, such as `Register.REG`.
pub fn fragments() -> Vec<&'static str> {
    constant_names().collect()
}

/// Every matcher, method and operand matcher, under the headings of the picker.
pub fn families() -> Vec<ReferenceFamily> {
    let families = FAMILIES.iter().map(|family| {
        let specs = family
            .specs()
            .filter(|spec| !matches!(spec.lower, Lower::Fragment(_)));
        ReferenceFamily {
            title: family.title,
            entries: specs.map(entry).collect(),
        }
    });
    families
        .filter(|family| !family.entries.is_empty())
        .collect()
}

fn entry(spec: &Spec) -> ReferenceEntry {
    let code = spec.example.code;
    ReferenceEntry {
        name: format!("{}{}", if spec.is_method() { "." } else { "" }, spec.name),
        role: match spec.lower {
            Lower::Test(_) | Lower::Plan(_) | Lower::Either(_) => Role::Matcher,
            Lower::Repeat(_) | Lower::Refine(_) => Role::Method,
            Lower::Operand(_) => Role::Operand,
            Lower::Fragment(_) => Role::Builder,
        },
        aliases: spec.aliases,
        title: spec.title,
        help: spec.help,
        options: spec.options.iter().filter_map(option).collect(),
        example_matcher: spec.example.matcher,
        example_listing: format!("code for sm_90\nFunction : example\n{code}\n"),
    }
}

fn option(option: &Opt) -> Option<ReferenceOption> {
    Some(ReferenceOption {
        takes: ValueKind::of(option.kind)?,
        name: format!(
            "{}{}",
            if matches!(option.kind, Kind::Rest(_)) {
                "*"
            } else {
                ""
            },
            option.name
        ),
        help: option.help,
        default: option.default,
        values: option
            .kind
            .choices()
            .into_iter()
            .map(|choice| choice.notation)
            .collect(),
        usual_texts: usual_texts(option.kind),
    })
}

fn usual_texts(kind: Kind) -> Vec<&'static str> {
    let is_text = |word: &&str| constant_names().all(|name| name != *word);
    match kind {
        Kind::Word(words) | Kind::Fragment(words) | Kind::FragmentOrFlag(words) => {
            words.iter().copied().filter(is_text).collect()
        }
        Kind::Enum(of) | Kind::EnumOrFlag(of) => of.members.iter().map(|it| it.value).collect(),
        _ => Vec::new(),
    }
}
