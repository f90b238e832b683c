//! Tests that follow execution: a relation to another instruction, and a figure within bounds.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::Test;
use crate::diagnostic::OptionPath;
use crate::flow::Heading;

/// `base` holds, and some path joins the instruction to one that matches `other`.
#[derive(Clone, Debug)]
pub(crate) struct Relation {
    /// Unique in its matcher, so that a search can remember what it has worked out.
    pub id: usize,
    pub kind: RelationKind,
    pub base: Test,
    pub other: SpelledTest,
    /// `through` for a value, and `avoiding` for control.
    pub on_the_way: Option<SpelledTest>,
    /// The variables of those two.
    pub variables: Vec<Arc<str>>,
    /// The call that it comes from.
    pub field: OptionPath,
}

/// A test, with its notation for explanations.
#[derive(Clone, Debug)]
pub(crate) struct SpelledTest {
    pub test: Test,
    pub spelled: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RelationKind {
    Feeds,
    FedBy,
    Reaches,
}

impl RelationKind {
    pub fn heading(self) -> Heading {
        match self {
            Self::Feeds | Self::Reaches => Heading::Forward,
            Self::FedBy => Heading::Backward,
        }
    }

    pub fn follows_value(self) -> bool {
        self != Self::Reaches
    }

    /// The option that holds [`Relation::other`].
    pub fn other_option(self) -> &'static str {
        match self {
            Self::Feeds => "reader",
            Self::FedBy => "writer",
            Self::Reaches => "goal",
        }
    }

    /// The option that holds [`Relation::on_the_way`].
    pub fn way_option(self) -> &'static str {
        if self.follows_value() {
            "through"
        } else {
            "avoiding"
        }
    }

    /// Follows "it" or "one that".
    pub fn verb(self) -> &'static str {
        match self {
            Self::Feeds => "feeds",
            Self::FedBy => "is fed by",
            Self::Reaches => "reaches",
        }
    }
}

impl Relation {
    /// Follows "it" or "one that": `reaches like('LDS') past no like('BAR')`.
    pub fn in_words(&self) -> String {
        let (verb, spelled) = (self.kind.verb(), &self.other.spelled);
        let other = match self.other.test {
            // Or it would read "feeds feeds(...)".
            Test::Related(_) => format!("a match of {spelled}"),
            _ => spelled.clone(),
        };
        match (&self.on_the_way, self.kind.follows_value()) {
            (None, _) => format!("{verb} {other}"),
            (Some(way), true) => format!("{verb} {other}, directly or through {}", way.spelled),
            (Some(way), false) => format!("{verb} {other} past no {}", way.spelled),
        }
    }
}

/// `base` holds, and the instruction's figure is within bounds.
#[derive(Clone, Debug)]
pub(crate) struct FigureTest {
    pub base: Test,
    pub figure: Figure,
    pub bounds: RangeInclusive<usize>,
    /// The call that it comes from.
    pub field: OptionPath,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Figure {
    FirstUse,
    Depth,
    Live,
    Stall,
    Samples,
    Executed,
}

impl Figure {
    pub const ALL: [Self; 6] = [
        Self::FirstUse,
        Self::Depth,
        Self::Live,
        Self::Stall,
        Self::Samples,
        Self::Executed,
    ];
    /// In the order of [`Self::ALL`].
    pub const NAMES: [&str; 6] = ["first_use", "depth", "live", "stall", "samples", "executed"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

/// `exactly 2`, `at least 2`, `at most 2` or `2 to 5`.
pub(crate) fn spelled_bounds(bounds: &RangeInclusive<usize>) -> String {
    match (*bounds.start(), *bounds.end()) {
        (least, most) if least == most => format!("exactly {least}"),
        (least, usize::MAX) => format!("at least {least}"),
        (0, most) => format!("at most {most}"),
        (least, most) => format!("{least} to {most}"),
    }
}
