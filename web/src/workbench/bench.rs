//! The worker's state: the open dumps, perhaps one on its way in, and the work on them.

use std::cell::RefCell;

use sassmatch::report::Grouping;
use sassmatch::{Kernel, KernelMatches, Listing, Matcher, NearMisses, Search};

use super::checking::Checking;
use super::comparison::Comparing;
use super::dump::{Dump, Stop};
use super::explanation::Counting;
use super::graph::LastLayout;
use super::gutter::Drawings;
use super::kernel_diff::Alignment;
use super::lines::Filter;
use super::linting::Linting;
use super::{Export, ExportKind, Query, Result, SharedLink, Sharing};

/// What is worked out for the dump on show, and dropped with it or with the query.
#[derive(Default)]
pub(super) struct Findings {
    pub near_misses: NearMisses,
    pub counting: Option<Counting>,
    pub grouping: Option<Grouping>,
    pub filter: Option<Filter>,
    pub drawings: Drawings,
}

impl Findings {
    /// Works on the first of them that is unfinished, and says whether there was one.
    fn step(&mut self, dump: &mut Dump) -> bool {
        if let (Some(grouping), Some(search)) = (&mut self.grouping, dump.sound_search())
            && grouping.step(search, dump.listing())
        {
            return true;
        }
        if let Some(counting) = self.counting.as_mut().filter(|each| !each.is_done()) {
            counting.step(dump.listing());
            return true;
        }
        if dump.is_tallying() {
            dump.tally_on();
            return true;
        }
        if let Some(search) = dump.sound_search()
            && !self.near_misses.is_done(dump.listing())
        {
            self.near_misses.step(search, dump.listing());
            return true;
        }
        false
    }
}

pub struct Bench {
    /// Never empty. The last is the current one.
    pub(super) open: Vec<Dump>,
    /// It takes over once it has a kernel to show.
    arriving: Option<Dump>,
    /// The last query, good or not, and the matcher of the last good one.
    pub(super) query: Option<Query>,
    pub(super) matcher: Option<Matcher>,
    selected: Option<u32>,
    pub(super) findings: Findings,
    /// The bar by which the listing is to be filtered, once the chart is whole.
    pub(super) bar: Option<String>,
    pub(super) shows_padding: bool,
    pub(super) checking: Checking,
    pub(super) comparing: Option<Comparing>,
    pub(super) linting: Linting,
    pub(super) last_alignment: RefCell<Option<Alignment>>,
    pub(super) last_layout: LastLayout,
}

impl Default for Bench {
    fn default() -> Self {
        let open = vec![Dump::empty()];
        Self {
            open,
            arriving: None,
            query: None,
            matcher: None,
            selected: None,
            findings: Findings::default(),
            bar: None,
            shows_padding: false,
            checking: Checking::default(),
            comparing: None,
            linting: Linting::default(),
            last_alignment: RefCell::default(),
            last_layout: LastLayout::default(),
        }
    }
}

impl Bench {
    pub(super) fn dump(&self) -> &Dump {
        self.arriving
            .as_ref()
            .filter(|dump| dump.has_kernels())
            .unwrap_or(&self.open[self.open.len() - 1])
    }

    pub(super) fn listing(&self) -> &Listing {
        self.dump().listing()
    }

    pub(super) fn search(&self) -> Option<&Search> {
        self.dump().search.as_ref()
    }

    /// The matcher whose result is on show.
    pub(super) fn searched_matcher(&self) -> Option<&Matcher> {
        self.search().map(Search::matcher)
    }

    pub(super) fn found<'a>(&'a self, kernel: Kernel<'a>) -> Option<KernelMatches<'a>> {
        self.dump().found(kernel)
    }

    pub(super) fn forget_findings(&mut self) {
        let grouping = self
            .findings
            .grouping
            .as_ref()
            .map(|grouping| Grouping::new(grouping.key().clone()));
        self.findings = Findings {
            grouping,
            ..Findings::default()
        };
    }

    /// Runs a change, and forgets the findings if it puts another dump on show.
    fn changing<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.dump().id;
        let result = change(self);
        if self.dump().id != before {
            self.forget_findings();
        }
        result
    }

    /// Starts a dump beside those that are open. The id must be new to the bench, and not 0.
    pub fn begin(&mut self, id: u32, name: &str) {
        self.cancel();
        let mut dump = Dump::arriving(id, name);
        dump.restart_search(self.matcher.as_ref());
        self.arriving = Some(dump);
    }

    pub fn expect_bytes(&mut self, total: u64) {
        if let Some(dump) = &mut self.arriving {
            dump.expect_bytes(total);
        }
    }

    /// On an error the load is abandoned, and the previous dump is back.
    pub fn feed(&mut self, bytes: &[u8]) -> Result<()> {
        self.changing(|bench| {
            let Some(dump) = &mut bench.arriving else {
                return Ok(());
            };
            dump.feed(bytes, bench.matcher.as_ref())
                .inspect_err(|_| bench.arriving = None)
        })
    }

    pub fn finish(&mut self) -> Result<()> {
        self.changing(|bench| {
            let Some(dump) = bench.arriving.take() else {
                return Ok(());
            };
            let dump = dump.finished(bench.matcher.as_ref())?;
            // The empty dump that stood in for it goes.
            bench.open.retain(Dump::has_kernels);
            bench.open.push(dump);
            bench.join_profiles();
            Ok(())
        })
    }

    pub fn cancel(&mut self) {
        self.changing(|bench| bench.arriving = None);
    }

    /// Moves it to the end of the open dumps.
    pub fn show_dump(&mut self, id: u32) {
        self.changing(|bench| bench.open.sort_by_key(|dump| dump.id == id));
    }

    pub fn close_dump(&mut self, id: u32) {
        self.changing(|bench| {
            if let Some(at) = bench.open.iter().position(|dump| dump.id == id) {
                bench.open.remove(at);
                bench.join_profiles();
            }
            if bench.open.is_empty() {
                bench.open.push(Dump::empty());
            }
        });
    }

    /// On an error the last good query and its result stay.
    pub fn set_query(&mut self, query: &Query) -> Result<()> {
        self.query = Some(query.clone());
        let shown = Query {
            matcher: super::shown_matcher(&query.matcher),
            ..query.clone()
        };
        self.matcher = Some(shown.parse()?);
        for dump in self.open.iter_mut().chain(&mut self.arriving) {
            dump.restart_search(self.matcher.as_ref());
        }
        self.forget_findings();
        Ok(())
    }

    pub fn cancel_search(&mut self) {
        for dump in self.open.iter_mut().chain(&mut self.arriving) {
            if dump.is_searching() {
                dump.failure = Some(Stop::Cancelled);
            }
        }
    }

    /// Names the line whose fixes `step` should count.
    pub fn select(&mut self, instruction: Option<u32>) {
        self.selected = instruction;
        self.findings
            .counting
            .take_if(|counting| Some(counting.row) != instruction);
    }

    /// Works for a few milliseconds on what is most wanted, and says whether work may remain.
    pub fn step(&mut self) -> bool {
        let mut newest_first = self.arriving.iter_mut().chain(self.open.iter_mut().rev());
        if let Some(dump) = newest_first.find(|dump| dump.is_searching()) {
            dump.search_on();
            return true;
        }
        // The rest waits for the whole dump, so that it never slows the reading.
        if self.arriving.is_some() {
            return false;
        }
        if let Some(dump) = self.open.iter_mut().rfind(|dump| dump.is_naming()) {
            dump.name_on();
            return true;
        }
        if self.apply_bar() || self.check_on() || self.compare_on() || self.lint_on() {
            return true;
        }
        if let (None, Some(row)) = (&self.findings.counting, self.selected)
            && self.dump().failure.is_none()
        {
            self.findings.counting = Some(self.start_counting(row));
            return true;
        }
        self.open
            .last_mut()
            .is_some_and(|dump| self.findings.step(dump))
    }

    pub fn link(&self, sharing: &Sharing, file_name: &str) -> Result<SharedLink> {
        SharedLink::new(sharing, file_name, self.listing())
    }

    pub fn export(&self, kind: ExportKind, sharing: &Sharing, file_name: &str) -> Result<Export> {
        Export::new(kind, sharing, file_name, self.listing())
    }

    /// The dump's opcodes, each with every run of modifiers that it has.
    pub fn mnemonics(&self) -> Vec<String> {
        let mut all: Vec<&str> = self.listing().distinct_mnemonics().collect();
        all.sort_unstable();
        all.into_iter().map(str::to_owned).collect()
    }

    pub fn listing_text(&self, id: u32) -> Option<String> {
        let listing = self.open.iter().find(|dump| dump.id == id)?.listing();
        Some(listing.to_text(0..listing.instruction_count() as u32))
    }
}
