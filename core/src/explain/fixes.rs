//! Fixes: the smallest changes after which an instruction matches, each verified by running it.

use super::corrections::correction;
use super::edits::{self, Change, Effect};
use super::fit::{Tightness, fit_as};
use super::{FixKind, Goal, Problem, cost};
use crate::arch::{Arch, CudaVersion, Flavor};
use crate::diagnostic::OptionPath;
use crate::diagnostic::capitalised;
use crate::pattern::{Chooser, Role};
use crate::search::Matcher;

pub(super) const MOST_FIXES: usize = 4;
/// How many changes one fix may be made of.
const MOST_CHANGES: usize = 8;

/// A changed matcher, and the text of the button that applies it.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    pub label: String,
    pub kind: FixKind,
    pub matcher: Matcher,
}

/// Whether a fix may pick another architecture or CUDA version.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Targets {
    Keep,
    TryOthers,
}

/// A matcher, and the changes that led to it.
#[derive(Clone)]
pub(super) struct Attempt {
    labels: Vec<String>,
    /// That of its gravest change.
    kind: FixKind,
    pub matcher: Matcher,
}

impl Attempt {
    pub fn new(matcher: Matcher) -> Self {
        Self {
            labels: Vec::new(),
            kind: FixKind::Correction,
            matcher,
        }
    }

    /// This attempt with one more change, which led to `matcher`.
    fn then(&self, kind: FixKind, label: String, matcher: Matcher) -> Self {
        Self {
            labels: [self.labels.clone(), vec![label]].concat(),
            kind: self.kind.max(kind),
            matcher,
        }
    }

    /// Corrects each slip, and then takes the change that leaves the least wrong, again and again,
    /// until nothing is. Among equals it takes one with the `preferred` effect. `None` if it gets
    /// stuck.
    pub fn mended(mut self, goal: &Goal<'_>, preferred: Effect, targets: Targets) -> Option<Self> {
        let mut problems = goal.problems(&self.matcher)?;
        while !problems.is_empty() && self.labels.len() < MOST_CHANGES {
            (self, problems) = self
                .corrected(goal, &problems)
                .or_else(|| self.improved(goal, &problems, preferred, targets))?;
        }
        problems.is_empty().then_some(self)
    }

    /// The attempt with one slip less, and what is still wrong.
    fn corrected(&self, goal: &Goal<'_>, problems: &[Problem]) -> Option<(Self, Vec<Problem>)> {
        problems.iter().find_map(|problem| {
            let change = correction(&self.matcher, problem, goal)?;
            let matcher = self.matcher.with_expr(change.expr);
            let left = goal.problems(&matcher)?;
            let is_nearer = cost(&left) < cost(problems);
            is_nearer.then(|| (self.then(FixKind::Correction, change.label, matcher), left))
        })
    }

    /// The attempt after the one change that helps most, and what is still wrong.
    fn improved(
        &self,
        goal: &Goal<'_>,
        problems: &[Problem],
        preferred: Effect,
        targets: Targets,
    ) -> Option<(Self, Vec<Problem>)> {
        let mut candidates = self.edited(goal, problems, preferred);
        if targets == Targets::TryOthers {
            candidates.extend(self.retargeted(goal, problems));
        }
        let (mut best, left) = nearest(candidates, goal)?;
        let is_edit = best.kind != FixKind::Correction && best.matcher.expr != self.matcher.expr;
        let essential = |all: &[Problem]| all.iter().filter(|each| each.is_essential()).count();
        if is_edit && essential(&left) < essential(problems) {
            best.kind = FixKind::NewQuestion;
        }
        (cost(&left) < cost(problems)).then_some((best, left))
    }

    /// Each change to an option that might mend a problem, those with the `preferred` effect first.
    fn edited(&self, goal: &Goal<'_>, problems: &[Problem], preferred: Effect) -> Vec<Self> {
        let mut changes: Vec<Change> = problems
            .iter()
            .flat_map(|problem| edits::for_problem(&self.matcher.expr, problem, goal.text))
            .collect();
        changes.sort_by_key(|change| change.effect != preferred);
        changes
            .into_iter()
            .map(|change| {
                let matcher = self.matcher.with_expr(change.expr);
                self.then(FixKind::Adjustment, change.label, matcher)
            })
            .collect()
    }

    /// Other targets, nearest first, where a problem may come from the target at all.
    fn retargeted(&self, goal: &Goal<'_>, problems: &[Problem]) -> Vec<Self> {
        let may_be_architecture = |problem: &Problem| {
            problem.chosen_by == Some(Chooser::Architecture) || problem.field.is_none()
        };
        let is_version = |problem: &Problem| problem.chosen_by == Some(Chooser::Version);
        let mut attempts = Vec::new();
        if !goal.arch.is_amd() && problems.iter().any(may_be_architecture) {
            attempts.extend(self.on_other_architectures(goal));
        }
        if problems.iter().any(is_version) {
            attempts.extend(self.on_other_versions());
        }
        attempts
    }

    /// The dump's own first, if another is picked; then the nearest.
    fn on_other_architectures(&self, goal: &Goal<'_>) -> Vec<Self> {
        let current = self.matcher.arch_or(goal.arch);
        let mut attempts = Vec::new();
        let mut expr = self.matcher.expr.clone();
        edits::remove_architectures(&mut expr);
        if current != goal.arch || expr != self.matcher.expr {
            let mut unpicked = self.matcher.with_expr(expr);
            unpicked.arch = None;
            let label = format!("use the dump's architecture, {}", goal.arch);
            attempts.push(self.then(FixKind::Correction, label, unpicked));
        }
        let mut others: Vec<Arch> = Arch::offered()
            .filter(|arch| !arch.same_chip(current))
            .collect();
        others.sort_by_key(|arch| arch.traits().number.abs_diff(current.traits().number));
        for arch in others {
            let matcher = self.matcher.clone().arch(arch);
            attempts.push(self.then(FixKind::Adjustment, format!("use {arch}"), matcher));
        }
        attempts
    }

    /// The newer versions from the nearest up, then the older from the nearest down.
    fn on_other_versions(&self) -> Vec<Self> {
        let (newer, older): (Vec<_>, Vec<_>) =
            CudaVersion::known().partition(|version| *version > self.matcher.cuda);
        let on_version = |version: CudaVersion| {
            let label = format!("use CUDA {version}");
            self.then(
                FixKind::Correction,
                label,
                self.matcher.clone().cuda(version),
            )
        };
        newer
            .into_iter()
            .rev()
            .chain(older)
            .map(on_version)
            .collect()
    }

    fn in_flavor(&self, flavor: Flavor) -> Self {
        let label = format!("use the {flavor} flavor");
        // What only ReProspect's looseness lets by, as `R10` for `R1`, is not what was asked for.
        let kind = match flavor {
            Flavor::Exact => FixKind::Adjustment,
            Flavor::Reprospect => FixKind::NewQuestion,
        };
        self.then(kind, label, self.matcher.clone().flavor(flavor))
    }
}

/// The first of the attempts that leave the least wrong, with what it leaves.
fn nearest(attempts: Vec<Attempt>, goal: &Goal<'_>) -> Option<(Attempt, Vec<Problem>)> {
    let with_problems = attempts.into_iter().filter_map(|attempt| {
        let problems = goal.problems(&attempt.matcher)?;
        Some((attempt, problems))
    });
    with_problems.min_by_key(|(_, problems)| cost(problems))
}

/// Those that change the least of the meaning first. Each one mends every problem.
pub(crate) fn fixes(matcher: &Matcher, goal: &Goal<'_>) -> Vec<Fix> {
    let problems = goal.problems(matcher).unwrap_or_default();
    if problems.is_empty() {
        return Vec::new();
    }
    let mut fixes: Vec<Fix> = Vec::new();
    for Attempt {
        labels,
        kind,
        matcher,
    } in attempts(matcher, goal, &problems)
    {
        let is_new = !fixes.iter().any(|fix| fix.matcher.is_same_as(&matcher));
        if is_new && goal.is_met_selectively_by(&matcher) {
            fixes.push(Fix {
                label: capitalised(&labels.join(", ")),
                kind,
                matcher,
            });
        }
    }
    fixes.truncate(MOST_FIXES);
    fixes
}

/// The ways that might mend the problems, in the order that they are offered.
fn attempts(matcher: &Matcher, goal: &Goal<'_>, problems: &[Problem]) -> Vec<Attempt> {
    let start = Attempt::new(matcher.clone());
    let mend = |attempt: Attempt, preferred| attempt.mended(goal, preferred, Targets::TryOthers);
    let mut retargeted = start.retargeted(goal, problems).into_iter();

    let mut attempts = Vec::new();
    attempts.extend(retargeted.find(|attempt| goal.is_met_by(&attempt.matcher)));
    attempts.extend(mend(start.clone(), Effect::Replaces));
    attempts.extend(mend(start.clone(), Effect::Loosens));
    if matcher.flavor != Flavor::Exact {
        attempts.extend(mend(start.in_flavor(Flavor::Exact), Effect::Replaces));
    }
    attempts.sort_by_key(|attempt| attempt.labels.len());

    let needs_other_matcher =
        |problem: &Problem| problem.role == Role::Opcode && problem.is_essential();
    // A matcher for the line's text would only drop the question about its paths.
    let fits_text = problems.iter().all(|problem| problem.is_about_paths);
    if (attempts.is_empty() && !fits_text) || problems.iter().any(needs_other_matcher) {
        attempts.extend(switched(&start, goal));
    }
    if matcher.flavor == Flavor::Exact {
        attempts.push(start.in_flavor(Flavor::Reprospect));
    }
    attempts.sort_by_key(|attempt| attempt.kind);
    attempts
}

/// The matcher that fits the line, in place of the failing step or of the whole.
fn switched(start: &Attempt, goal: &Goal<'_>) -> Option<Attempt> {
    let matcher = &start.matcher;
    let line_alone = Goal::of_text(goal.text, goal.arch);
    let fitted = fit_as(matcher, &line_alone, Tightness::Options)?;
    let compiled = matcher.compile(matcher.arch_or(goal.arch)).ok()?;
    let path = match goal.step {
        Some(step) => compiled.steps[step].field.clone(),
        None => OptionPath::root(),
    };
    let mut expr = matcher.expr.clone();
    *expr.at_mut(&path)? = fitted.expr.clone();
    let label = format!("switch to {fitted}");
    Some(start.then(FixKind::NewQuestion, label, matcher.with_expr(expr)))
}
