//! The answers to a test's statements, in both flavors.

use std::collections::BTreeSet;
use std::fmt;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::line_at;
use super::run::{Finished, Outcome};
use super::syntax::{Action, Statement};
use crate::Flavor;
use crate::diagnostic::counted;

/// How a statement, or a whole test, comes out in one flavor.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It was evaluated, and holds.
    Passes,
    /// It is false, or raises an exception, for this reason.
    Fails(String),
    /// It was not evaluated, for this reason.
    Undecided(String),
    /// The test never gets to it, as in a branch that is not taken.
    NotRun,
}

impl Verdict {
    /// `passes`, `fails`, `undecided` or `not run`.
    pub fn label(&self) -> &'static str {
        match self {
            Self::Passes => "passes",
            Self::Fails(_) => "fails",
            Self::Undecided(_) => "undecided",
            Self::NotRun => "not run",
        }
    }

    /// Why it does not pass, where there is more to say than its label.
    pub fn reason(&self) -> Option<&str> {
        match self {
            Self::Fails(reason) | Self::Undecided(reason) => Some(reason),
            Self::Passes | Self::NotRun => None,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.reason() {
            Some(reason) => write!(out, "{}: {reason}", self.label()),
            None => out.write_str(self.label()),
        }
    }
}

/// An assert, or another statement that fails or is not understood.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its bytes in the paste.
    pub span: Range<usize>,
    /// Its text on one line.
    pub text: String,
    /// The function and the case that it ran in, such as `test_load[64]`.
    pub case: Option<String>,
    /// The truth about the code.
    pub exact: Verdict,
    /// What ReProspect 1.1.3 makes of it.
    pub reprospect: Verdict,
}

impl Answer {
    fn not_run(source: &str, span: &Range<usize>, case: Option<String>) -> Self {
        let lines = source[span.clone()].lines().map(str::trim);
        Self {
            line: line_at(source, span.start),
            span: span.clone(),
            text: lines.collect::<Vec<_>>().join(" "),
            case,
            exact: Verdict::NotRun,
            reprospect: Verdict::NotRun,
        }
    }

    /// Its verdict in one flavor.
    pub fn verdict(&self, flavor: Flavor) -> &Verdict {
        match flavor {
            Flavor::Exact => &self.exact,
            Flavor::Reprospect => &self.reprospect,
        }
    }
}

/// The result of [`PastedTest::run`](super::PastedTest::run).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    answers: Vec<Answer>,
    notes: Vec<String>,
    lacks_code: bool,
}

impl Report {
    pub(super) fn new(
        source: &str,
        module: &[Statement],
        exact: &Finished,
        reprospect: &Finished,
    ) -> Self {
        let runs = [exact, reprospect];
        let outcomes = || runs.into_iter().flat_map(|run| &run.outcomes);
        let places: std::collections::BTreeMap<_, &Outcome> = outcomes().collect();
        let mut answers = Vec::new();
        for (place, outcome) in places {
            let own = |run: &Finished| run.outcomes.get(place).map(|own| own.verdict.clone());
            answers.push(Answer {
                exact: own(exact).unwrap_or(Verdict::NotRun),
                reprospect: own(reprospect).unwrap_or(Verdict::NotRun),
                ..Answer::not_run(source, &outcome.span, outcome.case.clone())
            });
        }
        let answered: BTreeSet<usize> = answers.iter().map(|answer| answer.span.start).collect();
        for check in module.iter().flat_map(checks) {
            if !answered.contains(&check.span.start) {
                answers.push(Answer::not_run(source, &check.span, None));
            }
        }
        answers.sort_by_key(|answer| answer.span.start);
        let mut notes = exact.notes.clone();
        notes.extend(
            reprospect
                .notes
                .iter()
                .filter(|note| !exact.notes.contains(note))
                .cloned(),
        );
        Self {
            answers,
            notes,
            lacks_code: !exact.has_run_matcher && outcomes().all(|(_, own)| own.is_about_outside),
        }
    }

    /// Every assert, once for each case, and every other statement that fails or is not understood.
    /// They are in the order of the paste.
    pub fn answers(&self) -> &[Answer] {
        &self.answers
    }

    /// What was assumed, such as an architecture that the test does not write out.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The verdict on the whole paste. It passes only if some assert passes, and no statement
    /// fails or is undecided.
    pub fn verdict(&self, flavor: Flavor) -> Verdict {
        let lines_where = |is_so: fn(&Verdict) -> bool| {
            let answers = self.answers.iter();
            let so = answers.filter(|answer| is_so(answer.verdict(flavor)));
            so.map(|answer| answer.line).collect::<BTreeSet<_>>()
        };
        let failing = lines_where(|verdict| matches!(verdict, Verdict::Fails(_)));
        let undecided = lines_where(|verdict| matches!(verdict, Verdict::Undecided(_)));
        if let Some(place) = place_of(&failing) {
            Verdict::Fails(place)
        } else if let Some(place) = place_of(&undecided) {
            Verdict::Undecided(place)
        } else if lines_where(|verdict| *verdict == Verdict::Passes).is_empty() {
            Verdict::Undecided("no assert is run".to_owned())
        } else {
            Verdict::Passes
        }
    }

    /// Whether nothing could be answered, only because the code to match is not in the paste.
    /// Such a paste is just a matcher with Python around it.
    pub fn lacks_code(&self) -> bool {
        self.lacks_code
    }
}

/// `line 4 and 2 other lines`
fn place_of(lines: &BTreeSet<usize>) -> Option<String> {
    let first = lines.first()?;
    Some(match lines.len() - 1 {
        0 => format!("line {first}"),
        others => format!("line {first} and {}", counted(others, "other line")),
    })
}

/// The statements that have an answer of their own. `pytest.raises` answers for those beneath it.
fn checks(statement: &Statement) -> Vec<&Statement> {
    let mut found = Vec::from_iter(statement.is_check.then_some(statement));
    if !(statement.is_check && matches!(statement.action, Action::With { .. })) {
        found.extend(statement.children().into_iter().flat_map(checks));
    }
    found
}
