//! One dump, with the search of it and its statistics as far as they have come.

use sassmatch::report::Statistics;
use sassmatch::{Error, Kernel, KernelMatches, Listing, Matcher, Reader, Search};

use super::Result;
use super::names::{ShortName, short_names};
use super::padding::Padding;

/// Instructions tallied in one step.
const STEP_INSTRUCTIONS: usize = 5000;
/// Names demangled in one step.
const STEP_NAMES: usize = 60;

enum Content {
    Arriving(Box<Reader>),
    Whole(Box<Listing>),
}

impl Content {
    fn listing(&self) -> &Listing {
        match self {
            Self::Arriving(reader) => reader.listing(),
            Self::Whole(listing) => listing,
        }
    }
}

/// Why a search stopped before the last kernel.
#[derive(Debug, thiserror::Error)]
pub(super) enum Stop {
    #[error("the search was cancelled; change the matcher to start again")]
    Cancelled,
    #[error(transparent)]
    Failed(Error),
}

pub(super) struct Dump {
    pub id: u32,
    pub name: String,
    content: Content,
    pub search: Option<Search>,
    pub failure: Option<Stop>,
    /// By kernel, as far as they are worked out.
    pub statistics: Vec<Statistics>,
    /// How it is joined to each open profile or, if it is one, to each open dump.
    pub joins: Vec<String>,
    pub padding: Padding,
    /// By kernel, as far as they are demangled.
    titles: Vec<String>,
    /// Empty until every title is there.
    short_names: Vec<ShortName>,
}

impl Dump {
    /// What is on show before anything is opened.
    pub fn empty() -> Self {
        Self::new(0, "", Content::Whole(Box::default()))
    }

    pub fn arriving(id: u32, name: &str) -> Self {
        Self::new(id, name, Content::Arriving(Box::new(Reader::of_file(name))))
    }

    fn new(id: u32, name: &str, content: Content) -> Self {
        Self {
            id,
            name: name.to_owned(),
            content,
            search: None,
            failure: None,
            statistics: Vec::new(),
            joins: Vec::new(),
            padding: Padding::default(),
            titles: Vec::new(),
            short_names: Vec::new(),
        }
    }

    pub fn listing(&self) -> &Listing {
        self.content.listing()
    }

    /// `None` while it is arriving.
    pub fn change_listing<T>(&mut self, change: impl FnOnce(&mut Listing) -> T) -> Option<T> {
        match &mut self.content {
            Content::Arriving(_) => None,
            Content::Whole(listing) => Some(change(listing)),
        }
    }

    pub fn has_kernels(&self) -> bool {
        self.listing().kernels().len() > 0
    }

    pub fn is_arriving(&self) -> bool {
        matches!(self.content, Content::Arriving(_))
    }

    pub fn expect_bytes(&mut self, total: u64) {
        if let Content::Arriving(reader) = &mut self.content {
            reader.expect_bytes(total);
        }
    }

    /// Later lines can change the architecture that is assumed, and then the work starts again.
    pub fn feed(&mut self, bytes: &[u8], matcher: Option<&Matcher>) -> Result<()> {
        let assumed = self.listing().assumed_archs();
        if let Content::Arriving(reader) = &mut self.content {
            reader.feed(bytes)?;
        }
        self.padding.follow(self.content.listing());
        if self.listing().assumed_archs() != assumed {
            self.start_over(matcher);
        }
        Ok(())
    }

    pub fn finished(mut self, matcher: Option<&Matcher>) -> Result<Self> {
        let assumed = self.listing().assumed_archs();
        if let Content::Arriving(reader) = self.content {
            self.content = Content::Whole(Box::new(reader.finish()?));
        }
        self.padding.follow(self.content.listing());
        self.name_on();
        if self.listing().assumed_archs() != assumed {
            self.start_over(matcher);
        }
        Ok(self)
    }

    pub fn start_over(&mut self, matcher: Option<&Matcher>) {
        self.statistics.clear();
        self.restart_search(matcher);
    }

    pub fn restart_search(&mut self, matcher: Option<&Matcher>) {
        self.search = matcher.map(|matcher| Search::new(matcher.clone()).noting_overlaps());
        self.failure = None;
    }

    /// The search, unless it stopped early.
    pub fn sound_search(&self) -> Option<&Search> {
        self.search.as_ref().filter(|_| self.failure.is_none())
    }

    pub fn is_searching(&self) -> bool {
        self.sound_search()
            .is_some_and(|search| !search.is_done(self.listing()))
    }

    pub fn search_on(&mut self) {
        if let Some(search) = &mut self.search {
            self.failure = search.step(self.content.listing()).err().map(Stop::Failed);
        }
    }

    pub fn is_naming(&self) -> bool {
        self.short_names.len() < self.listing().kernels().len()
    }

    pub fn name_on(&mut self) {
        let kernels = self.content.listing().kernels();
        let count = kernels.len();
        self.titles.extend(
            kernels
                .skip(self.titles.len())
                .take(STEP_NAMES)
                .map(Kernel::title),
        );
        if self.titles.len() == count {
            self.short_names = short_names(&std::mem::take(&mut self.titles));
        }
    }

    /// The whole title, until all of the dump's are known.
    pub fn short_name(&self, kernel: Kernel<'_>) -> ShortName {
        let known = self.short_names.get(kernel.index()).cloned();
        known.unwrap_or_else(|| ShortName::whole(kernel.title()))
    }

    /// Whether its mangled name, its title or its short name holds this, in any case.
    pub fn is_called(&self, kernel: Kernel<'_>, part: &str) -> bool {
        let part = part.trim().to_ascii_lowercase();
        let holds = |name: &str| name.to_ascii_lowercase().contains(&part);
        part.is_empty()
            || kernel.name().is_some_and(holds)
            || holds(&kernel.title())
            || (self.short_names.get(kernel.index())).is_some_and(|short| holds(&short.text()))
    }

    pub fn template_of(&self, kernel: Kernel<'_>) -> Option<&str> {
        let name = self.short_names.get(kernel.index())?;
        name.is_template.then_some(&name.stem)
    }

    pub fn is_tallying(&self) -> bool {
        self.statistics.len() < self.listing().kernels().len()
    }

    pub fn tally_on(&mut self) {
        let mut work = 0;
        while work < STEP_INSTRUCTIONS && self.is_tallying() {
            let kernel = self.content.listing().kernel_at(self.statistics.len());
            self.statistics.push(Statistics::of(kernel));
            work += kernel.instructions().len();
        }
    }

    /// The kernel's matches, once it has been searched.
    pub fn found<'a>(&'a self, kernel: Kernel<'a>) -> Option<KernelMatches<'a>> {
        self.search.as_ref()?.of(kernel)
    }

    /// The matches of each kernel that has been searched.
    pub fn all_found(&self) -> impl Iterator<Item = KernelMatches<'_>> {
        let kernels = self.listing().kernels();
        kernels.map_while(|kernel| self.found(kernel))
    }
}
