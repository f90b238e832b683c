//! The worker's state: a dump, perhaps another on its way in, and the search over them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Query, SharedLink};
use crate::api::KernelMatches;
use crate::diagnostic::{Error, Result, counted, grouped};
use crate::document::link::Sharing;
use crate::listing::{Kernel, Listing, Reader};
use crate::search::{Matcher, Search};

/// Instructions searched in one step: a few milliseconds at the worst.
const STEP_INSTRUCTIONS: usize = 50_000;

pub struct Bench {
    name: String,
    listing: Listing,
    arriving: Option<(String, Reader)>,
    matcher: Option<Matcher>,
    pub(super) search: Option<Search>,
    /// Why the matcher could not be run on a kernel.
    failure: Option<Error>,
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
        self.failure = None;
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

    /// Searches for a few milliseconds, and says whether work remains.
    pub fn step(&mut self) -> bool {
        let Some(mut search) = self.search.take() else { return false };
        let mut searched = 0;
        while searched < STEP_INSTRUCTIONS && self.failure.is_none() {
            match search.advance(self.listing()).map(|kernel| kernel.map(Kernel::len)) {
                Ok(Some(instructions)) => searched += instructions,
                Ok(None) => break,
                Err(error) => self.failure = Some(error),
            }
        }
        self.search = Some(search);
        self.is_searching()
    }

    fn is_searching(&self) -> bool {
        self.failure.is_none()
            && self.search.as_ref().is_some_and(|search| search.results.len() < self.listing().kernels.len())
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
