//! The rules' findings in the dump on show. They are sought a kernel at a time, and only
//! while they are wanted.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use sassmatch::findings::{Finding, KernelFindings, Linter, Rule, Rules};
use sassmatch::{Kernel, Listing, describe_gaps};
use serde::{Deserialize, Serialize};

use super::dump::Dump;
use super::{Attachment, Bench, counted};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FindingOrder {
    ByRule,
    ByKernel,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingList {
    pub total: usize,
    pub kernels_searched: usize,
    pub is_done: bool,
    /// Why findings may be missing.
    pub doubts: Vec<String>,
    /// The one with the weightiest finding first.
    pub groups: Vec<FindingGroup>,
}

/// The findings of one rule, or in one kernel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingGroup {
    pub title: String,
    /// What it costs and what to change, if the group is a rule's.
    pub advice: Option<String>,
    pub total: usize,
    pub rows: Vec<FindingRow>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FindingRow {
    /// Its kernel or its rule, whichever the group does not name.
    pub title: String,
    /// As the group's, if that has none.
    pub advice: Option<String>,
    pub instruction: u32,
    /// That instruction, after its place.
    pub text: String,
    /// Its source line, its loops and its share of samples.
    pub facts: String,
    pub matcher: String,
}

#[derive(Default)]
pub(super) struct Linting {
    is_wanted: bool,
    /// The user's own.
    rule_files: Vec<Attachment>,
    job: Option<Job>,
}

impl Linting {
    pub fn forget_found(&mut self) {
        self.job = None;
    }
}

struct Job {
    dump: u32,
    rules: Rules,
    linter: Linter,
    /// By kernel, as far as it has come.
    found: Vec<KernelFindings>,
    errors: BTreeSet<String>,
}

/// A finding in its kernel.
type Placed<'a> = (Kernel<'a>, &'a Finding);

impl Bench {
    /// With `None` the search pauses, and what it has found stays.
    pub fn want_findings(&mut self, rule_files: Option<&[Attachment]>) {
        self.linting.is_wanted = rule_files.is_some();
        if let Some(files) = rule_files.filter(|files| *files != self.linting.rule_files) {
            self.linting.rule_files = files.to_vec();
            self.linting.forget_found();
        }
    }

    /// Searches one more kernel, and says whether there was one.
    pub(super) fn lint_on(&mut self) -> bool {
        let Some(dump) = self.open.last().filter(|_| self.linting.is_wanted) else {
            return false;
        };
        self.linting.job.take_if(|job| job.dump != dump.id);
        let start = || Job::new(dump.id, &self.linting.rule_files);
        let job = self.linting.job.get_or_insert_with(start);
        if job.found.len() == dump.listing().kernels().len() {
            return false;
        }
        let found = job.linter.lint(dump.listing().kernel_at(job.found.len()));
        job.errors
            .extend(found.as_ref().err().map(ToString::to_string));
        job.found.push(found.unwrap_or_default());
        true
    }

    /// By rule, each group has `most` rows. By kernel, there are `most` groups.
    pub fn finding_list(&self, order: FindingOrder, most: usize) -> FindingList {
        let listing = self.listing();
        let Some(job) = self
            .linting
            .job
            .as_ref()
            .filter(|job| job.dump == self.dump().id)
        else {
            return FindingList::default();
        };
        let mut ranked: Vec<Placed<'_>> = Vec::new();
        for (kernel, found) in listing.kernels().zip(&job.found) {
            ranked.extend(found.findings.iter().map(|finding| (kernel, finding)));
        }
        ranked.sort_by_key(|(_, finding)| Reverse(finding.weight()));
        FindingList {
            total: ranked.len(),
            kernels_searched: job.found.len(),
            is_done: job.found.len() == listing.kernels().len(),
            doubts: job.doubts(listing),
            groups: match order {
                FindingOrder::ByRule => by_rule(self.dump(), &ranked, most),
                FindingOrder::ByKernel => by_kernel(self.dump(), &ranked, most),
            },
        }
    }
}

impl Job {
    fn new(dump: u32, rule_files: &[Attachment]) -> Self {
        let (mut rules, mut errors) = (Rules::built_in(), BTreeSet::new());
        for Attachment { name, text } in rule_files {
            if let Err(cause) = rules.add_file(text) {
                errors.insert(format!("The rules of {name} are not used: {cause}"));
            }
        }
        Self {
            dump,
            linter: Linter::new(&rules),
            rules,
            found: Vec::new(),
            errors,
        }
    }

    fn doubts(&self, listing: &Listing) -> Vec<String> {
        let mut kernels_by_reason = BTreeMap::new();
        for found in &self.found {
            let reasons: BTreeSet<&str> = found.undecided.iter().map(|each| each.1).collect();
            for reason in reasons {
                *kernels_by_reason.entry(reason).or_insert(0) += 1;
            }
        }
        let mut doubts: Vec<String> = self.errors.iter().cloned().collect();
        doubts.extend(describe_gaps(
            listing.gaps().filter(|gap| gap.may_hide_kernels()),
        ));
        for (reason, kernels) in kernels_by_reason {
            let kernels = counted(kernels, "kernel");
            doubts.push(format!("Some rules are undecided in {kernels}: {reason}."));
        }
        let archs: BTreeSet<_> = listing.kernels().map(Kernel::effective_arch).collect();
        for arch in archs {
            let idle = self
                .rules
                .iter()
                .filter(|rule| rule.matcher_for(arch).is_none());
            let ids: Vec<&str> = idle.map(Rule::id).collect();
            if !ids.is_empty() {
                doubts.push(format!(
                    "These rules do not apply to {arch}: {}.",
                    ids.join(", ")
                ));
            }
        }
        doubts
    }
}

/// Those with the same key, in the order in which the keys first come.
fn gathered<'a, Key: Ord>(
    ranked: &[Placed<'a>],
    key: fn(Placed<'a>) -> Key,
) -> Vec<Vec<Placed<'a>>> {
    let mut group_of = BTreeMap::new();
    let mut groups = Vec::new();
    for &placed in ranked {
        let group = *group_of.entry(key(placed)).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[group].push(placed);
    }
    groups
}

fn by_rule(dump: &Dump, ranked: &[Placed<'_>], most: usize) -> Vec<FindingGroup> {
    let group = |members: &Vec<Placed<'_>>| {
        let rule = &members[0].1.rule;
        let shown = members.iter().take(most);
        FindingGroup {
            title: title(rule),
            advice: Some(advice(rule)),
            total: members.len(),
            rows: shown
                .map(|&placed| row(placed, dump.short_name(placed.0).text(), None))
                .collect(),
        }
    };
    let groups = gathered(ranked, |(_, finding)| finding.rule.id());
    groups.iter().map(group).collect()
}

fn by_kernel(dump: &Dump, ranked: &[Placed<'_>], most: usize) -> Vec<FindingGroup> {
    let member =
        |&placed: &Placed<'_>| row(placed, title(&placed.1.rule), Some(advice(&placed.1.rule)));
    let group = |members: &Vec<Placed<'_>>| FindingGroup {
        title: dump.short_name(members[0].0).text(),
        advice: None,
        total: members.len(),
        rows: members.iter().take(most).map(member).collect(),
    };
    let groups = gathered(ranked, |(kernel, _)| kernel.index());
    groups.iter().take(most).map(group).collect()
}

fn title(rule: &Rule) -> String {
    format!("{} ({})", rule.title(), rule.severity())
}

fn advice(rule: &Rule) -> String {
    format!("{} {}", rule.cost(), rule.fix())
}

fn row((kernel, finding): Placed<'_>, title: String, advice: Option<String>) -> FindingRow {
    let first = &finding.first;
    let facts = [
        first
            .source
            .as_ref()
            .map(|(file, line)| format!("{file}:{line}")),
        (finding.loop_depth > 0).then(|| format!("inside {}", counted(finding.loop_depth, "loop"))),
        Some(counted(finding.positions.len(), "instruction")),
        finding.describe_samples(kernel),
    ];
    let matcher = finding.rule.matcher_for(kernel.effective_arch());
    FindingRow {
        title,
        advice,
        instruction: kernel.instruction(first.index).id(),
        text: format!("{} {}", first.place, first.text),
        facts: facts.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        matcher: matcher.map(ToString::to_string).unwrap_or_default(),
    }
}
