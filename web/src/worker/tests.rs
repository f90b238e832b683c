//! The worker's rules of the protocol, shown by questioning a real session.

use std::cell::Cell;

use super::session::Session;
use crate::protocol::views::{CheckResults, Content, DetailOf, DiffDumps, Lines, View};
use crate::protocol::{Answer, Arrival, DumpId, Load, News, Question, Status, Subject};
use crate::workbench::{DumpPair, Query};

/// Three kernels, with three 128-bit loads and two 64-bit ones.
const DUMP: &str = include_str!("../../gallery/vector_loads.sass");
const CHECKS: &str = "version = 1\n[[check]]\nname = 'loads'\nmatcher = 'LoadGlobalMatcher()'\n";

/// Time stands still, so that every job ends in its first slice.
fn stopped_clock() -> f64 {
    0.0
}

/// A second passes at each look, so that every slice is one step and progress is always due.
fn racing_clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 1000.0)
}

fn loads_of(bits: u32) -> Query {
    Query::new(&format!("LoadGlobalMatcher(size={bits})"))
}

/// Plays the page's part.
struct Asker {
    session: Session,
    question: Question,
}

impl Asker {
    /// With one dump open, and all about it told.
    fn new(clock: fn() -> f64) -> Self {
        let mut asker = Self {
            session: Session::new(clock),
            question: Question {
                subject: Subject::new(loads_of(128)),
                views: vec![
                    Lines {
                        range: 0..40,
                        counts_live: false,
                    }
                    .into(),
                ],
            },
        };
        asker.open(1, DUMP);
        asker
    }

    fn begin(&mut self, id: DumpId) {
        self.question.subject.dumps.arriving = Some(Arrival {
            id,
            name: format!("dump {id}"),
            file: id,
            side: None,
        });
        self.session.hear(self.question.clone());
    }

    fn open(&mut self, id: DumpId, text: &str) {
        self.begin(id);
        self.session.feed(text.as_bytes());
        self.session.catch_up(100);
        self.session.finish_load();
        self.question.subject.dumps.arriving = None;
        self.question.subject.dumps.open.push(id);
        self.settle();
    }

    /// Asks, and lets the worker work until it answers.
    fn ask(&mut self) -> Answer {
        self.session.hear(self.question.clone());
        loop {
            if let Some(answer) = self.session.answer() {
                assert_eq!(answer.question, self.question);
                return answer;
            }
            assert!(self.session.wants_to_work(), "no answer would ever come");
            self.session.work();
        }
    }

    fn ask_for_status(&mut self) -> Status {
        match self.ask().news {
            News::Status(status) => *status,
            News::Views(_) => panic!("views came ahead of the status"),
        }
    }

    /// Asks until the answer is final, and returns the content of each view that was sent.
    fn settle(&mut self) -> Vec<Content> {
        let mut contents = Vec::new();
        for _ in 0..10_000 {
            let answer = self.ask();
            if let News::Views(views) = answer.news {
                contents.extend(views.into_iter().map(|view| view.content));
            }
            if answer.is_final {
                return contents;
            }
        }
        panic!("no answer was final");
    }
}

#[test]
fn a_new_query_gets_its_count_first_and_its_views_next() {
    let mut asker = Asker::new(stopped_clock);
    asker.question.subject.query = loads_of(64);
    let status = asker.ask_for_status();
    assert_eq!(status.overview.matches, 2);
    assert!(!status.overview.searching);
    assert!(matches!(asker.ask().news, News::Views(views) if views.len() == 1));
}

#[test]
fn each_asking_gets_one_answer_and_other_work_waits_for_the_next() {
    let mut asker = Asker::new(stopped_clock);
    asker.question.subject.query = loads_of(64);
    assert!(!asker.ask().is_final);
    assert_eq!(asker.session.answer(), None);
    assert!(!asker.session.wants_to_work());
}

#[test]
fn only_the_newest_of_several_questions_is_answered() {
    let mut asker = Asker::new(stopped_clock);
    for query in [Query::new("Load("), loads_of(32), loads_of(64)] {
        asker.question.subject.query = query;
        asker.session.hear(asker.question.clone());
    }
    let status = asker.ask_for_status();
    assert_eq!((status.overview.matches, status.query_problem), (2, None));
}

#[test]
fn a_refused_query_keeps_the_last_result() {
    let mut asker = Asker::new(stopped_clock);
    asker.question.subject.query = Query::new("Load(");
    let status = asker.ask_for_status();
    assert_eq!(status.query_problem.unwrap().matcher, "Load(");
    assert_eq!(status.overview.matches, 3);
}

#[test]
fn a_view_is_sent_once_unless_it_changes_or_has_left_the_question() {
    let mut asker = Asker::new(stopped_clock);
    let lines = asker.question.views[0].clone();
    let instruction = Some(0);
    asker.question.views.push(DetailOf { instruction }.into());
    let sent = asker.settle();
    assert!(!sent.is_empty() && sent.iter().all(|each| matches!(each, Content::DetailOf(_))));
    assert_eq!(asker.settle(), []);

    asker.question.views.clear();
    asker.settle();
    asker.question.views.push(lines);
    assert!(matches!(asker.settle()[..], [Content::Lines(_)]));
}

#[test]
fn a_slow_search_tells_its_progress_and_can_be_cancelled() {
    let mut asker = Asker::new(racing_clock);
    asker.question.subject.query = loads_of(64);
    assert!(asker.ask_for_status().overview.searching);
    assert!(asker.session.wants_to_work());

    asker.question.subject.is_search_cancelled = true;
    let overview = asker.ask_for_status().overview;
    assert!(overview.is_cut_short && !overview.searching);
    asker.settle();

    asker.question.subject.is_search_cancelled = false;
    asker.question.subject.query = loads_of(128);
    assert!(!asker.ask_for_status().overview.is_cut_short);
}

#[test]
fn a_load_that_leaves_the_question_stops_and_the_previous_dump_is_back() {
    let mut asker = Asker::new(racing_clock);
    asker.begin(2);
    asker.session.feed(DUMP.repeat(50).as_bytes());
    asker.session.catch_up(10);
    let status = asker.ask_for_status();
    assert_eq!(status.overview.dump, 2);
    assert_eq!(status.load, Some(Load::Reading { percent: 10 }));

    asker.question.subject.dumps.arriving = None;
    assert_eq!(asker.ask_for_status().overview.dump, 1);
    assert_eq!(asker.session.reading(), None);
}

#[test]
fn a_new_dump_counts_as_drawn_once_the_page_asks_for_nothing_more() {
    let mut asker = Asker::new(racing_clock);
    asker.begin(2);
    asker.session.feed(DUMP.repeat(50).as_bytes());
    asker.session.catch_up(10);
    asker.question.views = vec![
        Lines {
            range: 0..5,
            counts_live: false,
        }
        .into(),
    ];
    asker.ask();
    asker.ask_for_status();
    assert!(asker.session.page_is_drawing_new_dump());
    for _ in 0..2 {
        asker.session.hear(asker.question.clone());
        asker.session.answer();
    }
    assert!(!asker.session.page_is_drawing_new_dump());
}

#[test]
fn a_failed_load_is_told_with_its_cause() {
    let mut asker = Asker::new(stopped_clock);
    asker.begin(2);
    asker.session.fail_load("gone".into());
    let status = asker.ask_for_status();
    let cause = "gone".into();
    assert_eq!(status.load, Some(Load::Failed { cause }));
    assert_eq!(status.overview.dump, 1);
}

#[test]
fn a_refusal_outlasts_the_rest_of_its_chunk() {
    let mut asker = Asker::new(stopped_clock);
    asker.begin(2);
    asker.session.feed("x".repeat(2 << 20).as_bytes());
    asker.session.feed(DUMP.as_bytes());
    asker.session.catch_up(50);
    let status = asker.ask_for_status();
    assert!(matches!(status.load, Some(Load::Failed { cause }) if cause.contains("line")));
    assert_eq!(status.overview.dump, 1);
}

#[test]
fn the_question_says_which_dumps_are_held_and_which_is_on_show() {
    let mut asker = Asker::new(stopped_clock);
    asker.open(4, DUMP);
    asker.open(7, DUMP);
    asker.question.subject.dumps.open = vec![7, 4];
    let status = asker.ask_for_status();
    let held: Vec<DumpId> = status.dumps.iter().map(|dump| dump.id).collect();
    assert_eq!((status.overview.dump, held), (4, vec![4, 7]));
}

#[test]
fn checks_that_leave_the_question_stop_running() {
    let mut asker = Asker::new(racing_clock);
    asker.question.views = vec![View::from(CheckResults { range: 0..10 })];
    asker.question.subject.gate = Some(crate::workbench::Gate {
        checks: CHECKS.into(),
        files: Vec::new(),
    });
    assert_eq!(asker.ask_for_status().checks_problem, None);
    let News::Views(views) = asker.ask().news else {
        panic!("the grid was not sent");
    };
    assert!(matches!(&views[0].content, Content::CheckResults(grid) if !grid.is_done));

    asker.question.subject.gate = None;
    let sent = asker.settle();
    assert!(matches!(&sent[..], [Content::CheckResults(grid)] if grid.checks.is_empty()));
}

/// With two long dumps open, whose comparison is asked for and under way.
fn comparing() -> Asker {
    let mut asker = Asker::new(racing_clock);
    asker.open(2, &DUMP.repeat(200));
    asker.open(3, &DUMP.repeat(200).replacen("LDG", "LDS", 1));
    let dumps = DumpPair {
        left: 2,
        right: 3,
        ignore_registers: false,
    };
    asker.question.views = vec![DiffDumps { dumps, range: 0..2 }.into()];
    asker.ask();
    asker.session.hear(asker.question.clone());
    asker.session.work();
    asker
}

#[test]
fn a_comparison_takes_several_steps_and_sends_only_the_rows_in_view() {
    let sent = comparing().settle();
    let [Content::DiffDumps(diff)] = &sent[..] else {
        panic!("the outcome was not sent once");
    };
    let diff = (**diff).as_ref().unwrap();
    assert_eq!(diff.summary, "1 kernel changed, 599 equal");
    assert_eq!((diff.total, diff.pairs.len()), (600, 2));
    assert!(!diff.pairs[0].is_equal && !diff.pairs[0].label.title.is_empty());
}

#[test]
fn a_comparison_that_leaves_the_question_stops() {
    let mut kept = comparing();
    kept.session.work();
    assert!(kept.session.wants_to_work());

    let mut dropped = comparing();
    dropped.question.views.clear();
    dropped.session.hear(dropped.question.clone());
    dropped.session.work();
    assert!(!dropped.session.wants_to_work());
}
