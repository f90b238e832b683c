//! The page's state, and the one function that changes it. No browser is needed to test it.

mod reducer;
#[cfg(test)]
mod tests;

use sassmatch::Flavor;
use sassmatch::workbench::{Edit, Overview, Place, Query};
use serde::{Deserialize, Serialize};

use crate::protocol::{Event, Problem};

/// With more kernels than this, a dump opens on their list.
const FEW_KERNELS: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// As typed, valid or not.
    pub query: Query,
    /// The last matcher text that had a form.
    pub form_source: String,
    pub focus: Focus,
    pub display: Display,
    pub overview: Option<Overview>,
    /// Counts changes of the dump and the result, so that views know when to ask again.
    pub revision: u32,
    pub loading: Option<Loading>,
    pub notice: Option<Notice>,
    query_problem: Option<Problem>,
    /// A form edit that gave no matcher text at all.
    edit_problem: Option<Problem>,
}

/// Where the user is in the dump.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    pub selected: Option<Place>,
    /// The user chose the selection. Until then it follows the first match.
    pinned: bool,
    tab: Option<Tab>,
    /// Counts requests to bring the selection into view, which may name the same line twice.
    pub reveals: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Tab {
    Listing,
    Kernels,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Display {
    pub offsets: bool,
    pub control_codes: bool,
    pub regex_laid_out: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loading {
    pub name: String,
    pub percent: u8,
    /// Restored if the load is abandoned after its first kernels were shown.
    previous_focus: Option<Focus>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Info(String),
    Failure(String),
    /// The clipboard was refused, so the text is offered for copying by hand.
    CopyByHand {
        message: String,
        text: String,
    },
    WorkerStopped,
}

pub enum Action {
    TypeMatcher(String),
    EditForm(Edit),
    SetFlavor(Flavor),
    SetArch(Option<String>),
    SetCuda(String),
    SetQuery(Query),
    Select(Place),
    ShowTab(Tab),
    SetDisplay(Display),
    BeginLoad { name: String },
    Worker(Event),
    WorkerStopped,
    Notify(Notice),
    DismissNotice,
}

impl State {
    pub fn new(query: Query) -> Self {
        Self {
            form_source: query.matcher.clone(),
            query,
            focus: Focus::default(),
            display: Display { offsets: true, control_codes: false, regex_laid_out: false },
            overview: None,
            revision: 0,
            loading: None,
            notice: None,
            query_problem: None,
            edit_problem: None,
        }
    }

    /// Why the result on show is not that of what the user last wrote.
    pub fn problem(&self) -> Option<&Problem> {
        self.edit_problem.as_ref().or(self.query_problem.as_ref())
    }

    pub fn selected_instruction(&self) -> Option<u32> {
        self.focus.selected.as_ref().map(|place| place.instruction)
    }

    pub fn tab(&self) -> Tab {
        let many_kernels = self.overview.as_ref().is_some_and(|overview| overview.kernels > FEW_KERNELS);
        self.focus.tab.unwrap_or(if many_kernels { Tab::Kernels } else { Tab::Listing })
    }
}
