//! The two things that are compared, and their pickers. Two dumps show the same kernel unless told not to.

use yew::prelude::*;

use super::kernel_picker::KernelPicker;
use crate::components::controls::Select;
use crate::protocol::Side;
use crate::protocol::views::Counterpart;
use crate::services::{Page, use_answer};
use crate::state::Action;
use crate::workbench::{Choice, DumpSummary, KernelRef};
use crate::workspace::{Comparison, Sides};

impl Sides {
    /// The last two dumps, or else the first two kernels of the only one.
    pub(super) fn default_among(dumps: &[DumpSummary]) -> Option<Self> {
        let kernel_of = |dump: &DumpSummary, kernel| KernelRef {
            dump: dump.id,
            kernel,
        };
        let (before, after) = match dumps {
            [] => return None,
            [only] if only.kernels > 1 => (kernel_of(only, 0), kernel_of(only, 1)),
            [only] => (kernel_of(only, 0), kernel_of(only, 0)),
            [.., before, after] => (kernel_of(before, 0), kernel_of(after, 0)),
        };
        Some(Self { before, after })
    }

    pub(super) fn are_among(self, dumps: &[DumpSummary]) -> bool {
        let is_open = |side: KernelRef| {
            let holds = |dump: &DumpSummary| dump.id == side.dump && side.kernel < dump.kernels;
            dumps.iter().any(holds)
        };
        is_open(self.before) && is_open(self.after)
    }

    pub(super) fn on(self, side: Side) -> KernelRef {
        match side {
            Side::Before => self.before,
            Side::After => self.after,
        }
    }

    pub(super) fn with(self, side: Side, kernel: KernelRef) -> Self {
        match side {
            Side::Before => Self {
                before: kernel,
                ..self
            },
            Side::After => Self {
                after: kernel,
                ..self
            },
        }
    }
}

/// How the later side came by its kernel.
#[derive(Clone, Copy, PartialEq)]
pub enum Pairing {
    /// The user picked it.
    Chosen,
    /// The worker has yet to find it.
    Pending,
    Found,
    /// Only one of the dumps has the kernel that was picked.
    Missing,
}

/// Takes the sides after a kernel is picked that the earlier dump lacks.
pub type NoteLoneKernel = UseStateSetter<Option<Sides>>;

/// The sides, with the later kernel following the earlier one if it is to.
#[hook]
pub fn use_pairing(sides: Sides, is_unpaired: bool) -> (Sides, Pairing, NoteLoneKernel) {
    let with_lone_kernel = use_state_eq(|| None);
    let asked = Counterpart {
        of: sides.before,
        dump: sides.after.dump,
    };
    let answer = use_answer(asked.clone()).filter(|answer| answer.view == asked);
    let (sides, pairing) = match answer.map(|answer| *answer.content) {
        _ if is_unpaired || sides.before.dump == sides.after.dump => (sides, Pairing::Chosen),
        _ if *with_lone_kernel == Some(sides) => (sides, Pairing::Missing),
        None => (sides, Pairing::Pending),
        Some(None) => (sides, Pairing::Missing),
        Some(Some(after)) => (Sides { after, ..sides }, Pairing::Found),
    };
    (sides, pairing, with_lone_kernel.setter())
}

pub fn picker(
    page: &Page,
    sides: Sides,
    side: Side,
    picks_kernel: bool,
    note_lone: NoteLoneKernel,
) -> Html {
    let (dumps, chosen) = (&page.state.dumps, sides.on(side));
    let choices: Vec<_> = dumps
        .iter()
        .map(|dump| Choice::new(dump.id.to_string(), &dump.name))
        .collect();
    let pick_dump = page.with(move |page, id: String| {
        pick_dump(page, sides, side, id.parse().unwrap_or(chosen.dump))
    });
    html! {
        <div class="side">
            <h2>{ side.title() }</h2>
            if dumps.len() > 1 {
                <Select label={format!("{} dump", side.title())} value={chosen.dump.to_string()} {choices} onpick={pick_dump} />
            }
            if picks_kernel {
                <KernelPicker side={side.title()} {chosen} onpick={page.with(move |page, kernel| pick_kernel(page, sides, side, kernel, note_lone.clone()))} />
            }
        </div>
    }
}

fn choose(page: &Page, sides: Sides, is_unpaired: bool) {
    page.dispatch(Action::Compare(Comparison {
        sides: Some(sides),
        is_unpaired,
        ..page.state.comparison
    }));
}

/// The side keeps its kernel, if the new dump has that.
fn pick_dump(page: &Page, sides: Sides, side: Side, dump: u32) {
    let of = sides.on(side);
    page.ask(Counterpart { of, dump }, move |page, same| {
        let kernel = same.unwrap_or(KernelRef { dump, kernel: 0 });
        choose(
            page,
            sides.with(side, kernel),
            page.state.comparison.is_unpaired,
        );
    });
}

fn pick_kernel(
    page: &Page,
    sides: Sides,
    side: Side,
    kernel: KernelRef,
    note_lone: NoteLoneKernel,
) {
    note_lone.set(None);
    let (sides, is_unpaired) = (sides.with(side, kernel), page.state.comparison.is_unpaired);
    if is_unpaired || side == Side::Before || sides.before.dump == sides.after.dump {
        return choose(page, sides, is_unpaired);
    }
    let view = Counterpart {
        of: kernel,
        dump: sides.before.dump,
    };
    page.ask(view, move |page, same| match same {
        Some(before) => choose(page, Sides { before, ..sides }, false),
        // Pairing would take the user's choice away again.
        None => {
            note_lone.set(Some(sides));
            choose(page, sides, false);
        }
    });
}
