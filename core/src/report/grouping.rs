//! Matches grouped by what a group captured, by source line, by kernel, or by several of these.

use std::io::{self, Write};

use foldhash::HashMap;

use super::GroupKey;
use super::csv::{Field, Sheet};
use crate::api::{KernelMatches, Match, Matches};
use crate::arch::Arch;
use crate::diagnostic::Result;
use crate::listing::{Listing, TextId};
use crate::search::Search;

const VALUE_SEPARATOR: &str = " / ";
const NO_VALUE: &str = "(none)";
/// Matches that are taken apart in one step.
const STEP_WORK: usize = 1000;

/// The matches that share a value.
#[derive(Debug)]
#[non_exhaustive]
pub struct Group {
    /// The value, or `(none)`. Those of several keys are joined by ` / `.
    pub value: String,
    /// The value for each of the key's [parts](GroupKey::parts).
    pub values: Vec<String>,
    /// How many matches have it.
    pub count: usize,
    /// The [`id`](crate::Instruction::id) of each instruction of those matches.
    pub ids: Vec<u32>,
}

/// Matches, counted by a key.
#[derive(Debug)]
pub struct Grouping {
    key: GroupKey,
    groups: Vec<Group>,
    by_value: HashMap<String, usize>,
    /// Taking an instruction apart is slow, and a library repeats the same texts.
    by_text: HashMap<(Arch, TextId), usize>,
    kernels_done: usize,
}

impl Grouping {
    /// Groups all the matches.
    ///
    /// # Errors
    /// If the matcher has no such group, or the listing no line information.
    pub fn of(found: &Matches<'_>, key: GroupKey) -> Result<Self> {
        key.check(found)?;
        let mut grouping = Self::new(key);
        for kernel in found.kernels() {
            grouping.add(kernel);
        }
        Ok(grouping)
    }

    /// An empty grouping, for [`Self::step`] to fill.
    pub fn new(key: GroupKey) -> Self {
        Self {
            key,
            groups: Vec::new(),
            by_value: HashMap::default(),
            by_text: HashMap::default(),
            kernels_done: 0,
        }
    }

    /// Groups more of what a search of this listing has found, for a few milliseconds.
    /// It says whether there was anything to do.
    pub fn step(&mut self, search: &Search, listing: &Listing) -> bool {
        let kernels = listing.kernels().skip(self.kernels_done);
        let mut work = 0;
        for kernel in kernels.map_while(|kernel| search.of(kernel)) {
            work += 1 + self.add(kernel);
            if work >= STEP_WORK {
                break;
            }
        }
        work > 0
    }

    /// Whether every kernel has been grouped.
    pub fn is_done(&self, listing: &Listing) -> bool {
        self.kernels_done == listing.kernels().len()
    }

    /// What the matches are grouped by.
    pub fn key(&self) -> &GroupKey {
        &self.key
    }

    /// The group with this value.
    pub fn group(&self, value: &str) -> Option<&Group> {
        self.by_value.get(value).map(|&at| &self.groups[at])
    }

    /// The groups, largest first.
    pub fn ranked(&self) -> Vec<&Group> {
        let mut groups: Vec<&Group> = self.groups.iter().collect();
        groups.sort_by_key(|group| std::cmp::Reverse(group.count));
        groups
    }

    /// Writes CSV, with a column for each key and one for the count.
    ///
    /// # Errors
    /// If `out` fails.
    pub fn write_csv(&self, out: impl Write) -> io::Result<()> {
        let keys: Vec<String> = self.key.parts().iter().map(ToString::to_string).collect();
        let headings = keys.iter().map(String::as_str).chain(["matches"]);
        let mut sheet = Sheet::with_headings(out, headings)?;
        for group in self.ranked() {
            let values = group.values.iter().map(|value| Field::Text(value));
            sheet.row(values.chain([Field::Number(group.count)]))?;
        }
        sheet.finish()
    }

    /// Takes the next kernel's matches, and returns how many had to be taken apart.
    fn add(&mut self, kernel: KernelMatches<'_>) -> usize {
        let arch = kernel.search.matcher.arch_for(kernel.kernel);
        let compiled = kernel.search.compiled(kernel.kernel);
        let groups = compiled.map(|compiled| compiled.groups());
        let keys = self.key.parts_among(&groups.unwrap_or_default());
        if keys.contains(&GroupKey::Kernel) {
            self.by_text.clear();
        }
        let text_decides = !keys.contains(&GroupKey::Source)
            && compiled.is_some_and(|compiled| compiled.single_test().is_some());
        let mut taken_apart = 0;
        for found in kernel.iter() {
            let line = found.lines().next().filter(|_| text_decides);
            let text = line.map(|line| (arch, line.row().text));
            let at = match text.and_then(|text| self.by_text.get(&text)) {
                Some(&known) => known,
                None => {
                    taken_apart += 1;
                    let at = self.position_for(found, &keys);
                    self.by_text.extend(text.map(|text| (text, at)));
                    at
                }
            };
            let group = &mut self.groups[at];
            group.count += 1;
            group.ids.extend(found.lines().map(|line| line.id()));
        }
        self.kernels_done += 1;
        taken_apart
    }

    /// Where the match's group is, after adding it if it is new.
    fn position_for(&mut self, found: Match<'_>, keys: &[GroupKey]) -> usize {
        let value_of = |key: &GroupKey| key.value_of(found).unwrap_or_else(|| NO_VALUE.to_owned());
        let values: Vec<String> = keys.iter().map(value_of).collect();
        let value = values.join(VALUE_SEPARATOR);
        *self.by_value.entry(value).or_insert_with_key(|value| {
            self.groups.push(Group {
                value: value.clone(),
                values,
                count: 0,
                ids: Vec::new(),
            });
            self.groups.len() - 1
        })
    }
}
