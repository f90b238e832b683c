//! The worker's state: a dump, perhaps another on its way in, and the search over them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::explanation::Counting;
use super::gutter::Drawings;
use super::{NearMissGroup, Query, SharedLink};
use crate::api::KernelMatches;
use crate::diagnostic::{Error, Result, counted, grouped};
use crate::document::link::Sharing;
use crate::explain::NearMisses;
use crate::listing::{Kernel, Listing, Reader};
use crate::search::{Matcher, Search};

const MOST_NEAR_MISS_GROUPS: usize = 30;

pub struct Bench {
    name: String,
    listing: Listing,
    arriving: Option<(String, Reader)>,
    matcher: Option<Matcher>,
    pub(super) search: Option<Search>,
    /// Why the matcher could not be run on a kernel.
    failure: Option<Error>,
    pub(super) near_misses: NearMisses,
    selected: Option<u32>,
    pub(super) counting: Option<Counting>,
    pub(super) drawings: Drawings,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    pub name: String,
    pub kernels: usize,
    pub instructions: usize,
    pub lines: usize,
    /// The architectures in effect when none is picked.
    pub archs: Vec<String>,
    pub searching: bool,
    pub matches: usize,
    pub kernels_matched: usize,
    /// `1,239 matches in 3 of 40 kernels`
    pub result: String,
    pub notes: Vec<String>,
    /// Ranked, nearest first; it fills in while `grouping`.
    pub near_misses: Vec<NearMissGroup>,
    pub grouping: bool,
    /// One sentence for each reason that kernels are undecided.
    pub undecided: Vec<String>,
    /// Set when the picked architecture is not the dump's.
    pub arch_warning: Option<String>,
    pub unreadable_count: usize,
    pub unreadable: Vec<Unreadable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Unreadable {
    pub line: usize,
    pub text: String,
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            name: String::new(),
            listing: Listing::empty(),
            arriving: None,
            matcher: None,
            search: None,
            failure: None,
            near_misses: NearMisses::default(),
            selected: None,
            counting: None,
            drawings: Drawings::default(),
        }
    }
}

impl Bench {
    /// The dump on its way in takes over once it has a kernel to show.
    fn shown_arrival(&self) -> Option<&(String, Reader)> {
        self.arriving.as_ref().filter(|(_, reader)| !reader.listing().kernels.is_empty())
    }

    pub(super) fn listing(&self) -> &Listing {
        self.shown_arrival().map_or(&self.listing, |(_, reader)| reader.listing())
    }

    fn name(&self) -> &str {
        self.shown_arrival().map_or(&self.name, |(name, _)| name)
    }

    fn restart_search(&mut self) {
        self.search = self.matcher.clone().map(Search::new);
        self.search.iter_mut().for_each(|search| search.counts_beginnings = true);
        self.drawings = Drawings::default();
        self.failure = None;

        self.near_misses = NearMisses::default();
        self.counting = None;
    }

    pub fn begin(&mut self, name: &str) {
        self.cancel();
        self.arriving = Some((name.to_owned(), Reader::default()));
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        let before = (self.shown_arrival().is_some(), self.listing().inferred_arch());
        let Some((_, reader)) = &mut self.arriving else { return Ok(()) };
        let fed = reader.feed(bytes);
        if before != (self.shown_arrival().is_some(), self.listing().inferred_arch()) {
            self.restart_search();
        }
        fed.inspect_err(|_| self.cancel())
    }

    pub fn finish(&mut self) -> Result<()> {
        let shown_as = self.shown_arrival().map(|(_, reader)| reader.listing().inferred_arch());
        let Some((name, reader)) = self.arriving.take() else { return Ok(()) };
        let finished = reader.finish().map(|listing| (self.name, self.listing) = (name, listing));
        if finished.is_ok() != shown_as.is_some() || shown_as.is_some_and(|arch| arch != self.listing.inferred_arch()) {
            self.restart_search();
        }
        finished
    }

    pub fn cancel(&mut self) {
        if self.shown_arrival().is_some() {
            self.restart_search();
        }
        self.arriving = None;
    }

    pub fn set_query(&mut self, query: &Query) -> Result<()> {
        let matcher = query.parse()?;
        if let Some(kernel) = self.listing().kernels().next() {
            matcher.compile(matcher.arch_for(kernel))?;
        }
        self.matcher = Some(matcher);
        self.restart_search();
        Ok(())
    }

    /// Names the line whose fixes `step` should count.
    pub fn select(&mut self, instruction: Option<u32>) {
        self.selected = instruction;
        self.counting.take_if(|counting| Some(counting.row) != instruction);
    }

    /// Works for a few milliseconds, and says whether work remains: the search, then the fixes, then the near misses.
    pub fn step(&mut self) -> bool {
        let listing =
            self.arriving.as_ref().map(|(_, reader)| reader.listing()).filter(|listing| !listing.kernels.is_empty());
        let listing = listing.unwrap_or(&self.listing);
        let (is_searching, is_counting, is_grouping) = (self.is_searching(), self.is_counting(), self.is_grouping());
        match (&mut self.search, &mut self.counting, self.selected) {
            (Some(search), ..) if is_searching => self.failure = search.step(listing).err(),
            (_, Some(counting), _) if is_counting => counting.step(listing),
            (_, None, Some(row)) if is_counting => self.counting = Some(self.start_counting(row)),
            (Some(search), ..) if is_grouping => self.near_misses.step(search, listing),
            _ => {}
        }
        self.is_searching() || self.is_counting() || self.is_grouping()
    }

    fn is_searching(&self) -> bool {
        self.failure.is_none() && self.search.as_ref().is_some_and(|search| !search.is_done(self.listing()))
    }

    /// Background work waits for the whole dump, so that it never slows the reading.
    fn is_settled(&self) -> bool {
        self.arriving.is_none() && self.failure.is_none() && self.search.is_some()
    }

    fn is_counting(&self) -> bool {
        self.is_settled() && self.selected.is_some() && !self.counting.as_ref().is_some_and(Counting::is_done)
    }

    fn is_grouping(&self) -> bool {
        self.is_settled() && !self.near_misses.is_done(&self.listing)
    }

    /// The kernel's matches, once it has been searched.
    pub(super) fn found<'a>(&'a self, kernel: Kernel<'a>) -> Option<KernelMatches<'a>> {
        self.search
            .as_ref()
            .filter(|search| kernel.index < search.results.len())
            .map(|search| KernelMatches { kernel, search })
    }

    pub fn overview(&self) -> Overview {
        let listing = self.listing();
        let (kernels, instructions) = (listing.kernels.len(), listing.instruction_count());
        let counts = || listing.kernels().filter_map(|kernel| self.found(kernel)).map(KernelMatches::count);
        let (matches, kernels_matched) = (counts().sum(), counts().filter(|&count| count > 0).count());
        let scope = match kernels_matched {
            0 => counted(kernels, "kernel"),
            _ => format!("{} of {}", grouped(kernels_matched), counted(kernels, "kernel")),
        };
        let searching = self.is_searching();
        let unfinished = if searching || self.shown_arrival().is_some() { " so far" } else { "" };
        let archs: BTreeSet<_> = listing.kernels().map(Kernel::effective_arch).collect();
        let groups = self.near_misses.ranked().into_iter().take(MOST_NEAR_MISS_GROUPS);
        let notes = self.search.iter().flat_map(|search| search.notes(listing));
        Overview {
            name: self.name().to_owned(),
            kernels,
            instructions,
            lines: kernels + instructions,
            archs: archs.iter().map(ToString::to_string).collect(),
            searching,
            matches,
            kernels_matched,
            result: format!("{} in {scope}{unfinished}", counted(matches, "match")),
            notes: self.failure.iter().map(Error::to_string).chain(notes).collect(),
            unreadable_count: listing.unreadable_count(),
            near_misses: groups
                .map(|group| NearMissGroup { text: group.sentence(), count: group.rows.len(), first: group.rows[0] })
                .collect(),
            grouping: self.is_grouping(),
            undecided: self.search.as_ref().map(Search::undecided).unwrap_or_default(),
            arch_warning: self.matcher.as_ref().and_then(|matcher| matcher.arch_warning(listing)),
            unreadable: listing
                .unreadable_lines()
                .map(|(line, text)| Unreadable { line, text: text.to_owned() })
                .collect(),
        }
    }

    pub fn share(&self, query: &Query, selected: Option<u32>, base_url: &str) -> Result<SharedLink> {
        Sharing { query, dump_name: self.name(), listing: self.listing(), selected, base_url }.link()
    }
}
