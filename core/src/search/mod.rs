//! Runs a matcher over a listing, one kernel at a time.

mod captures;
mod matcher;
mod verdicts;

pub(crate) use captures::captures;
pub use matcher::Matcher;

use self::verdicts::Verdicts;
use crate::diagnostic::Result;
use crate::listing::{Kernel, Listing};
use crate::plan::Compiled;
use crate::target::Arch;

const STEP_INSTRUCTIONS: usize = 50_000;

/// What was found in one kernel.
#[derive(Debug, Default)]
pub(crate) struct KernelResult {
    /// The positions of the instructions that match.
    pub hits: Vec<u32>,
}

/// A matcher compiled for one architecture, with what it has learnt about the listing's texts.
#[derive(Debug)]
struct Engine {
    compiled: Compiled,
    verdicts: Verdicts,
}

/// A search in progress. It borrows no listing, so that one may grow between its steps.
#[derive(Debug)]
pub(crate) struct Search {
    pub matcher: Matcher,
    engines: Vec<Engine>,
    pub results: Vec<KernelResult>,
}

impl Search {
    pub fn new(matcher: Matcher) -> Self {
        Self { matcher, engines: Vec::new(), results: Vec::new() }
    }

    pub fn whole(matcher: Matcher, listing: &Listing) -> Result<Self> {
        let mut search = Self::new(matcher);
        while search.step(listing)? {}
        Ok(search)
    }

    /// Searches for a few milliseconds, and says whether kernels remain.
    pub fn step(&mut self, listing: &Listing) -> Result<bool> {
        let mut searched = 0;
        while searched < STEP_INSTRUCTIONS && !self.is_done(listing) {
            let kernel = listing.kernel_at(self.results.len());
            self.search_kernel(kernel)?;
            searched += kernel.len();
        }
        Ok(!self.is_done(listing))
    }

    pub fn is_done(&self, listing: &Listing) -> bool {
        self.results.len() == listing.kernels.len()
    }

    fn search_kernel(&mut self, kernel: Kernel<'_>) -> Result<()> {
        let listing = kernel.listing;
        let Engine { compiled, verdicts } = self.engine(self.matcher.arch_for(kernel))?;
        let rows = kernel.rows().iter().zip(0..);
        let hits = rows.filter(|(row, _)| verdicts.holds(&compiled.test, row, &listing.texts)).map(|(_, index)| index);
        let result = KernelResult { hits: hits.collect() };
        self.results.push(result);
        Ok(())
    }

    fn engine(&mut self, arch: Arch) -> Result<&mut Engine> {
        let known = self.engines.iter().position(|engine| engine.compiled.target.arch == arch);
        if known.is_none() {
            let compiled = self.matcher.compile(arch)?;
            self.engines.push(Engine { verdicts: Verdicts::new(compiled.leaves), compiled });
        }
        let at = known.unwrap_or(self.engines.len() - 1);
        Ok(&mut self.engines[at])
    }

    /// The matcher as it was compiled for a kernel that has been searched.
    pub fn compiled(&self, kernel: Kernel<'_>) -> Option<&Compiled> {
        let arch = self.matcher.arch_for(kernel);
        self.engines.iter().map(|engine| &engine.compiled).find(|compiled| compiled.target.arch == arch)
    }

    /// The regex, if the same one decided about every kernel.
    pub fn regex(&self) -> Option<String> {
        let mut each = self.engines.iter().map(|engine| engine.compiled.regex());
        let first = each.next()?;
        each.all(|regex| regex == first).then_some(first)?
    }

    pub fn count(&self) -> usize {
        self.results.iter().map(|result| result.hits.len()).sum()
    }

    /// What the user should know about the dump and the target.
    pub fn notes(&self, listing: &Listing) -> Vec<String> {
        let mut notes: Vec<String> = self.matcher.inference_note(listing).into_iter().collect();
        for note in self.engines.iter().flat_map(|engine| &engine.compiled.notes) {
            if !notes.contains(note) {
                notes.push(note.clone());
            }
        }
        notes
    }
}
