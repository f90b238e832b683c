//! Remembers which views the page holds, so as to send each once.

use super::filling::fill;
use crate::protocol::views::View;
use crate::protocol::{FilledView, Question};
use crate::workbench::Bench;

/// What has changed in the worker. Each kind implies those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    /// Some work was done.
    Progress,
    Query,
    Dumps,
}

/// A view as it was last sent.
struct Sent {
    filled: FilledView,
    may_be_outdated: bool,
}

/// The views that the page holds.
#[derive(Default)]
pub struct SentViews(Vec<Sent>);

impl SentViews {
    /// The page forgets a view as soon as it stops asking for it.
    pub fn keep_only(&mut self, asked: &[View]) {
        self.0.retain(|sent| asked.contains(&sent.filled.view));
    }

    pub fn outdate(&mut self, change: Change) {
        for sent in &mut self.0 {
            sent.may_be_outdated |= change >= least_change_to_alter(&sent.filled.view);
        }
    }

    pub fn holds(&self, view: &View) -> bool {
        let is_fresh = |sent: &Sent| sent.filled.view == *view && !sent.may_be_outdated;
        self.0.iter().any(is_fresh)
    }

    /// The question's views that are new to the page, or that differ from what it holds.
    pub fn refresh(&mut self, question: &Question, bench: &Bench) -> Vec<FilledView> {
        let mut news = Vec::new();
        for view in &question.views {
            if self.holds(view) {
                continue;
            }
            let filled = FilledView {
                view: view.clone(),
                content: fill(view, &question.subject.query, bench),
            };
            if !self.0.iter().any(|sent| sent.filled == filled) {
                news.push(filled.clone());
            }
            self.0.retain(|sent| sent.filled.view != *view);
            self.0.push(Sent {
                filled,
                may_be_outdated: false,
            });
        }
        news
    }
}

/// Some views are slow to fill, and owe nothing to the search.
fn least_change_to_alter(view: &View) -> Change {
    match view {
        View::RegisterUses(_) | View::LoopsOf(_) | View::Mnemonics(_) | View::Counterpart(_) => {
            Change::Dumps
        }
        View::AcrossTargets(_)
        | View::Verdicts(_)
        | View::TestAnswers(_)
        | View::CheckLesson(_) => Change::Query,
        _ => Change::Progress,
    }
}
