//! The actions, and how each changes the state.

use super::focus::Hold;
use super::{
    Change, Direction, Display, Followed, Notice, Pick, Register, SaveFault, Source, State, Tab,
};
use crate::protocol::{DumpId, Status, Subject};
use crate::workbench::{Attachment, Expectations, Fold, Place, Query};
use crate::workspace::{Arrangement, Comparison, Work};

pub enum Action {
    Change(Change),
    /// The user has left the box, so their next typing is another step to undo.
    EndTyping,
    /// The result of what was typed is slow to come.
    StopWaiting,
    Undo,
    Redo,
    /// The matcher of a check.
    Adopt(Query, Expectations),
    CancelSearch,

    /// Puts another workspace on screen.
    Enter {
        work: Box<Work>,
        /// The positions of its dumps whose bytes are not at hand.
        missing: Vec<usize>,
    },
    SetSaveFault(Option<SaveFault>),
    SetOldSaveProblem(Option<String>),
    PassLessons(Vec<usize>),
    SetChecks(String),
    /// Puts a file in the place of the checks, and shows it.
    OpenChecks(String),
    UndoOpenChecks,
    ShowChecks,
    ShowPlayground,

    Select(Place),
    /// Selects a line without turning to the listing.
    SelectInPlace(Place),
    /// Selects the next match, or the previous.
    StepToMatch(Place),
    /// Selects a line, and keeps what led there on show.
    Follow(Followed, Place),
    Pick(Place, Pick),
    ForgetPicks,
    /// Where a selected instruction now stands in the listing, if anywhere.
    Relocate(u32, Option<Place>),
    Trace(Option<Register>),
    Fold(Fold),
    ShowTab(Tab),
    SetDisplay(Display),
    ArrangeKernels(Arrangement),
    Compare(Comparison),
    /// Charts the matches by a key as `GroupKey` writes it, or closes the chart.
    GroupBy(Option<String>),
    /// Leaves only one bar's matches in the listing.
    ShowBar(String),
    ShowAllLines,

    Open(Vec<Source>),
    CancelLoad,
    ShowDump(DumpId),
    CloseDump(DumpId),
    Attach(Attachment),
    /// By its name.
    Detach(String),

    /// The worker's status, with the subject that it was asked about.
    Answered {
        subject: Box<Subject>,
        status: Box<Status>,
    },
    /// The worker has been asked to make this.
    Order(String),
    OrderMade(String),
    /// The worker has been ended on purpose, with all that it was doing.
    WorkCancelled,
    WorkerStopped,
    RestartWorker,
    Notify(Notice),
    DismissNotice,
}

impl State {
    /// The one way in which the state changes.
    pub fn apply(&mut self, action: Action) {
        let (old_query, old_openings) = (self.query.clone(), self.openings);
        let is_typing = matches!(action, Action::Change(Change::TypeMatcher(_)));
        self.act(action);
        let is_new_query = self.query != old_query;
        self.awaits_result = is_typing && is_new_query;
        if is_new_query && self.openings == old_openings {
            // The bar goes with the matches that it was made of.
            self.bar = None;
            self.is_search_cancelled = false;
            self.take_new_input();
        }
    }

    fn act(&mut self, action: Action) {
        match action {
            Action::Change(change) => self.change(change),
            Action::EndTyping => self.history.end_run(),
            // Any action ends the wait.
            Action::StopWaiting => {}
            Action::Undo => self.travel(Direction::Backward),
            Action::Redo => self.travel(Direction::Forward),
            Action::Adopt(query, expectations) => self.adopt(query, expectations),
            Action::CancelSearch => self.is_search_cancelled = true,

            Action::Enter { work, missing } => self.enter(*work, &missing),
            Action::SetSaveFault(fault) => self.save_fault = fault,
            Action::SetOldSaveProblem(cause) => self.old_save_problem = cause,
            Action::PassLessons(numbers) => {
                self.passed_lessons.extend(numbers);
                self.passed_lessons.sort_unstable();
                self.passed_lessons.dedup();
            }
            Action::SetChecks(file) => self.checks = file,
            Action::OpenChecks(file) => self.open_checks(file),
            Action::UndoOpenChecks => self.undo_open_checks(),
            Action::ShowChecks => self.shows_checks = true,
            Action::ShowPlayground => self.shows_checks = false,

            Action::Select(place) => self.focus.pin(place),
            Action::SelectInPlace(place) => self.focus.pin_in_place(place),
            Action::StepToMatch(place) => {
                let from = self.selected_instruction();
                self.focus.pin(place);
                self.focus.stepped_from = from;
            }
            Action::Follow(followed, place) => {
                self.focus.pin(place);
                self.focus.followed = Some(followed);
            }
            Action::Pick(place, pick) => self.pick(place, pick),
            Action::ForgetPicks => self.focus.forget_picks(),
            Action::Relocate(instruction, place) => self.relocate(instruction, place),
            Action::Trace(register) => self.focus.traced = register,
            Action::Fold(fold) => self.focus.fold(fold),
            Action::ShowTab(tab) => self.focus.tab = Some(tab),
            Action::SetDisplay(display) => self.display = display,
            Action::ArrangeKernels(new) => {
                let old = &self.kernel_table;
                if (&old.filter, &old.order, old.is_grouped)
                    != (&new.filter, &new.order, new.is_grouped)
                {
                    self.rearrangings += 1;
                }
                self.kernel_table = new;
            }
            Action::Compare(comparison) => self.comparison = comparison,
            Action::GroupBy(capture) => {
                self.group_by = capture;
                self.bar = None;
            }
            Action::ShowBar(bar) => {
                self.bar = Some(bar);
                self.focus.hold = Hold::Free;
                self.focus.tab = Some(Tab::Listing);
                self.focus.forget_picks();
            }
            Action::ShowAllLines => self.bar = None,

            Action::Open(sources) => self.open(sources),
            Action::CancelLoad => self.cancel_load(),
            Action::ShowDump(id) => self.show_dump(id),
            Action::CloseDump(id) => self.close_dump(id),
            Action::Attach(file) => self.attach(file),
            Action::Detach(name) => self.detach(&name),

            Action::Answered { subject, status } => self.hear(&subject, *status),
            Action::Order(what) => self.orders.push(what),
            Action::OrderMade(what) => {
                if let Some(position) = self.orders.iter().position(|each| *each == what) {
                    self.orders.remove(position);
                }
            }
            Action::WorkCancelled => self.replace_worker(),
            Action::WorkerStopped => self.lose_worker(),
            Action::RestartWorker => self.restart_worker(),
            Action::Notify(notice) => self.notice = Some(notice),
            Action::DismissNotice => self.notice = None,
        }
    }

    /// Keeps the newest status, but for the parts that are about something the user has left.
    fn hear(&mut self, answered: &Subject, status: Status) {
        let asked = self.subject();
        if answered.query == asked.query {
            self.query_problem = status.query_problem;
        }
        if answered.gate == asked.gate {
            self.checks_problem = status.checks_problem;
        }
        // An older query's count is worth showing meanwhile. Another dump's lines would mislead.
        if answered.dumps != asked.dumps {
            return;
        }
        if self.overview.as_ref().map(|old| old.dump) != Some(status.overview.dump) {
            self.note_dump_on_show(status.overview.dump);
        }
        self.overview = Some(status.overview);
        if let Some(load) = status.load {
            self.follow_load(load);
        }
        if let Some(lead) = status.lead {
            self.focus.follow_lead(lead);
        }
        self.dumps = status.dumps;
        // The worker has yet to hear that a finished dump took the place of another.
        self.dumps.retain(|dump| self.shelf.has(dump.id));
    }
}
