//! The worker's side of the protocol: it follows the page's question, works on it, and decides
//! when to answer. No browser is needed to test it.

use sassmatch::{Error, ErrorKind, Sides};

use super::pace::{Clock, Deadline, FIRST_SEARCH_SLICE_MS, SLICE_MS, Untold};
use super::views::{Change, SentViews};
use crate::protocol::{
    Answer, DumpId, Dumps, Load, News, Problem, Question, Side, Status, Subject,
};
use crate::workbench::{Bench, Direction, Overview, Place, Query, Seek};

/// Past this share of a dump, pausing for the page would only delay the whole result.
const MOST_PERCENT_TO_PAUSE_AT: u8 = 50;

pub struct Session {
    clock: Clock,
    bench: Bench,
    /// The newest question. The bench is always in line with it.
    question: Question,
    /// The page has asked since the last answer.
    is_awaited: bool,
    /// How far the question's arriving dump has come.
    load: Option<Load>,
    /// The arriving file so far, if one side of it is wanted: only the whole can be split.
    unsplit: Vec<u8>,
    query_problem: Option<Problem>,
    checks_problem: Option<String>,
    /// Set by whatever may give the bench work, and cleared when it finds none.
    may_have_work: bool,
    untold: Untold,
    /// The dump on show in the last status.
    told_dump: DumpId,
    /// The dump on show when the page last had nothing left to draw.
    drawn_dump: DumpId,
    sent_views: SentViews,
}

impl Session {
    pub fn new(clock: Clock) -> Self {
        let query = Query::new("");
        let mut bench = Bench::default();
        Self {
            clock,
            query_problem: set_query(&mut bench, &query),
            bench,
            question: Question {
                subject: Subject::new(query),
                views: Vec::new(),
            },
            is_awaited: false,
            load: None,
            unsplit: Vec::new(),
            checks_problem: None,
            may_have_work: false,
            untold: Untold::new(clock),
            told_dump: 0,
            drawn_dump: 0,
            sent_views: SentViews::default(),
        }
    }

    /// Takes this question in place of the last.
    pub fn hear(&mut self, question: Question) {
        let old = std::mem::replace(&mut self.question, question);
        self.is_awaited = true;
        self.sent_views.keep_only(&self.question.views);
        if self.question.selected() != old.selected() {
            self.bench.select(self.question.selected());
            self.note(Change::Progress);
        }
        if self.question.compared() != old.compared() {
            self.bench.compare(self.question.compared());
            self.note(Change::Progress);
        }
        if self.question.wanted_findings() != old.wanted_findings() {
            self.bench.want_findings(self.question.wanted_findings());
            self.note(Change::Progress);
        }
        if self.question.subject != old.subject {
            self.follow_subject(&old.subject);
        }
    }

    fn follow_subject(&mut self, old: &Subject) {
        let new = self.question.subject.clone();
        let had_problem = self.query_problem.is_some();
        let is_new_query = new.query != old.query;
        let is_new_load = new.dumps.arriving.is_some() && new.dumps.arriving != old.dumps.arriving;
        self.note(Change::Progress);
        if new.dumps != old.dumps {
            self.follow_dumps(&old.dumps, &new.dumps);
            self.note(Change::Dumps);
        }
        if is_new_query {
            self.query_problem = set_query(&mut self.bench, &new.query);
            self.note(Change::Query);
            self.search_briefly();
        }
        if new.is_search_cancelled && !old.is_search_cancelled {
            self.bench.cancel_search();
        }
        if new.group_by != old.group_by {
            self.bench.group_by(new.group_by.as_deref());
        }
        if new.bar != old.bar {
            self.bench.filter_by(new.bar.as_deref());
        }
        self.bench.show_padding(new.shows_padding);
        if new.gate != old.gate {
            self.checks_problem = self.bench.set_gate(&new.gate.unwrap_or_default()).err();
        }

        // A job that has only begun gets a moment to finish, so that a quick one does not flicker.
        let concerns_problem = had_problem || self.query_problem.is_some();
        let is_new_search = is_new_query && !concerns_problem && self.bench.is_searching();
        if is_new_load || is_new_search {
            self.untold.tell_soon();
        } else {
            self.untold.tell_at_once();
        }
    }

    fn follow_dumps(&mut self, old: &Dumps, new: &Dumps) {
        let arriving = new.arriving.as_ref().map(|arrival| arrival.id);
        let is_new_arrival = new.arriving != old.arriving;
        if is_new_arrival {
            self.bench.cancel();
            self.load = None;
            self.unsplit = Vec::new();
        }
        for held in self.bench.dumps() {
            if !new.open.contains(&held.id) && Some(held.id) != arriving {
                self.bench.close_dump(held.id);
            }
        }
        for &id in new.open.iter().chain(&arriving) {
            self.bench.show_dump(id);
        }
        if let Some(arrival) = new.arriving.as_ref().filter(|_| is_new_arrival) {
            // It is still held if it was closed and opened again between two questions.
            self.bench.close_dump(arrival.id);
            self.bench.begin(arrival.id, &arrival.name);
            self.load = Some(Load::Reading { percent: 0 });
        }
    }

    /// The dump whose bytes are wanted. A reader stops as soon as this is not its own.
    pub fn reading(&self) -> Option<DumpId> {
        let arrival = self.question.subject.dumps.arriving.as_ref()?;
        matches!(self.load, Some(Load::Reading { .. })).then_some(arrival.id)
    }

    /// Tells the arriving dump the size of its file.
    pub fn expect_bytes(&mut self, total: u64) {
        if self.wanted_side().is_none() {
            self.bench.expect_bytes(total);
        }
    }

    /// Reads the next bytes of the arriving dump.
    pub fn feed(&mut self, bytes: &[u8]) {
        if self.wanted_side().is_some() {
            self.unsplit.extend(bytes);
        } else if let Err(error) = self.bench.feed(bytes) {
            self.refuse_load(&error);
        }
    }

    /// Searches as far as the arriving dump has been read, unless it has been refused.
    pub fn catch_up(&mut self, percent: u8) {
        if self.reading().is_some() {
            self.load = Some(Load::Reading { percent });
            self.bench.step();
            self.note(Change::Progress);
        }
    }

    fn wanted_side(&self) -> Option<Side> {
        self.question.subject.dumps.arriving.as_ref()?.side
    }

    /// Reads the side that is wanted, if any, of the file that has all arrived.
    fn feed_side(&mut self) -> Result<(), Error> {
        let Some(side) = self.wanted_side() else {
            return Ok(());
        };
        let sides = Sides::read(&std::mem::take(&mut self.unsplit)[..])?;
        let text = match side {
            Side::Before => sides.before(),
            Side::After => sides.after(),
        };
        self.bench.feed(text.as_bytes())
    }

    pub fn finish_load(&mut self) {
        if let Err(error) = self.feed_side().and_then(|()| self.bench.finish()) {
            return self.refuse_load(&error);
        }
        self.search_briefly();
        self.end_load(Load::Finished);
    }

    /// Gives up the arriving dump. The previous one is back on show.
    pub fn fail_load(&mut self, cause: String) {
        self.bench.cancel();
        self.end_load(Load::Failed { cause });
    }

    fn refuse_load(&mut self, error: &Error) {
        let cause = error.to_string();
        if matches!(error.kind(), ErrorKind::TwoListings(_)) {
            self.bench.cancel();
            self.end_load(Load::HoldsTwo { cause });
        } else {
            self.fail_load(cause);
        }
    }

    fn end_load(&mut self, outcome: Load) {
        self.load = Some(outcome);
        self.note(Change::Dumps);
        self.untold.tell_at_once();
    }

    /// Whether the page is drawing the first kernels of a long load, which is its heaviest task.
    pub fn page_is_drawing_new_dump(&self) -> bool {
        let has_far_to_go = matches!(
            self.load,
            Some(Load::Reading { percent }) if percent < MOST_PERCENT_TO_PAUSE_AT
        );
        has_far_to_go && self.reading() == Some(self.told_dump) && self.drawn_dump != self.told_dump
    }

    /// The search goes on regardless. The rest waits while the page draws, so as not to slow it.
    pub fn wants_to_work(&self) -> bool {
        self.may_have_work && (self.is_awaited || self.bench.is_searching())
    }

    /// Works for one slice, or until there is something that the page should hear at once.
    pub fn work(&mut self) {
        let slice_end = Deadline::after(SLICE_MS, self.clock);
        while self.wants_to_work() {
            let was_searching = self.bench.is_searching();
            if !self.bench.step() {
                self.may_have_work = false;
                if self.reading().is_none() {
                    self.untold.tell_at_once();
                }
                return;
            }
            self.note(Change::Progress);
            let is_count_final = !self.bench.is_searching() && self.reading().is_none();
            if was_searching && is_count_final {
                return self.untold.tell_at_once();
            }
            if slice_end.has_passed() {
                return;
            }
        }
    }

    fn search_briefly(&mut self) {
        let slice_end = Deadline::after(FIRST_SEARCH_SLICE_MS, self.clock);
        while self.bench.is_searching() && !slice_end.has_passed() {
            self.bench.step();
        }
    }

    fn note(&mut self, change: Change) {
        self.untold.add(change);
        self.may_have_work = true;
    }

    /// The answer to send, if the page is waiting and there is something to tell it yet.
    pub fn answer(&mut self) -> Option<Answer> {
        if !self.is_awaited {
            return None;
        }
        let news = self.news()?;
        self.is_awaited = false;
        Some(Answer {
            question: self.question.clone(),
            news,
            is_final: self.has_told_all(),
        })
    }

    fn news(&mut self) -> Option<News> {
        if self.untold.is_urgent() {
            return Some(self.tell_status());
        }
        let views = self.sent_views.refresh(&self.question, &self.bench);
        if !views.is_empty() || self.has_told_all() {
            return Some(News::Views(views));
        }
        self.drawn_dump = self.told_dump;
        self.untold.is_due().then(|| self.tell_status())
    }

    fn has_told_all(&self) -> bool {
        let is_working = self.may_have_work || self.reading().is_some();
        let mut views = self.question.views.iter();
        !is_working && self.untold.is_empty() && views.all(|view| self.sent_views.holds(view))
    }

    fn tell_status(&mut self) -> News {
        let overview = self.bench.overview();
        if overview.dump != self.told_dump {
            self.untold.add(Change::Dumps);
        }
        if let Some(change) = self.untold.take() {
            self.sent_views.outdate(change);
        }
        self.told_dump = overview.dump;
        News::Status(Box::new(Status {
            lead: self.lead(&overview),
            overview,
            dumps: self.bench.dumps(),
            load: self.load.clone(),
            query_problem: self.query_problem.clone(),
            checks_problem: self.checks_problem.clone(),
        }))
    }

    /// The line that the selection goes to, unless the user has chosen one.
    fn lead(&self, overview: &Overview) -> Option<Place> {
        let seek = if overview.matches > 0 {
            Seek::Match {
                from: None,
                direction: Direction::Forward,
            }
        } else if let Some(nearest) = overview.near_misses.first() {
            Seek::Instruction(nearest.first)
        } else if !overview.searching && self.is_sequence_without_selection() {
            // A failed sequence is explained in the selected line's kernel, so it needs a line.
            Seek::Instruction(0)
        } else {
            return None;
        };
        self.bench.locate(&seek)
    }

    fn is_sequence_without_selection(&self) -> bool {
        self.question.selected().is_none() && !self.bench.steps(None).is_empty()
    }
}

/// Returns why the query was refused, if it was.
fn set_query(bench: &mut Bench, query: &Query) -> Option<Problem> {
    let error = bench.set_query(query).err()?;
    Some(Problem::new(&error, &query.matcher))
}
