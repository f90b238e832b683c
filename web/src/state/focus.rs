//! Where the user is in the dump: the selected line, the lines selected with it, and the tab.

use serde::{Deserialize, Serialize};

use super::entry::Spot;
use super::{Notice, Register, State, Tab};
use crate::workbench::{Fold, Place, WitnessId};

const MOST_PICKED: usize = 200;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    /// The line that the keyboard is on, and that is explained.
    pub selected: Option<Place>,
    /// An instruction that was selected earlier, and whose line is yet to be found.
    pub unplaced: Option<u32>,
    /// Lines selected together. While it is empty, `selected` is the only one.
    pub picked: Vec<u32>,
    /// The fixed end of a range of lines.
    anchor: Option<u32>,
    /// The register whose uses are lit.
    pub traced: Option<Register>,
    /// What the user walked along to reach the selected line. It stays on show.
    pub followed: Option<Followed>,
    /// The line that the user left, if they came to the selected one with Next or Previous.
    pub stepped_from: Option<u32>,
    /// The loops that the user has opened or folded in the graph.
    pub folds: Vec<Fold>,
    pub(super) hold: Hold,
    /// `None` until one is chosen.
    pub(super) tab: Option<Tab>,
    /// Counts requests to scroll the selection into view, which may name the same line twice.
    pub reveals: u32,
}

/// Lines that belong together, and that the user can walk along.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Followed {
    Witness(WitnessId),
    /// This instruction, and those that it waits for.
    Wait(u32),
}

/// What going to a line does to the lines selected together.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    /// They become the lines from the anchor to this one.
    Range,
    /// This line joins them, or leaves them.
    Toggle,
    /// They stay as they are.
    Pass,
}

/// How firmly the selection stays where it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Hold {
    /// It follows the first match, or else the nearest miss.
    #[default]
    Free,
    /// The last edit was made for this line, so its effect is shown there.
    UntilNextEdit,
    /// The user chose it.
    Pinned,
}

impl Focus {
    pub fn includes(&self, instruction: u32) -> bool {
        if self.picked.is_empty() {
            self.selected
                .is_some_and(|place| place.instruction == instruction)
        } else {
            self.picked.contains(&instruction)
        }
    }

    /// The selected line, unless it only follows the first match.
    pub(super) fn chosen(&self) -> Option<u32> {
        let selected = self.selected.filter(|_| self.hold != Hold::Free);
        self.unplaced.or(selected.map(|place| place.instruction))
    }

    /// Selects the one line that the user chose, and shows it.
    pub(super) fn pin(&mut self, place: Place) {
        self.pin_in_place(place);
        if self.tab != Some(Tab::Graph) {
            self.tab = Some(Tab::Listing);
        }
    }

    pub(super) fn pin_in_place(&mut self, place: Place) {
        self.move_to(place);
        self.hold = Hold::Pinned;
        self.forget_picks();
    }

    /// Moves to the first match or nearest miss, unless something holds the selection.
    pub(super) fn follow_lead(&mut self, lead: Place) {
        if self.hold == Hold::Free && self.selected != Some(lead) {
            self.move_to(lead);
        }
    }

    pub(super) fn move_to(&mut self, place: Place) {
        self.selected = Some(place);
        self.unplaced = None;
        self.followed = None;
        self.stepped_from = None;
        self.reveals += 1;
    }

    pub(super) fn fold(&mut self, fold: Fold) {
        self.folds.retain(|old| old.header != fold.header);
        self.folds.push(fold);
    }

    pub(super) fn forget_picks(&mut self) {
        self.picked.clear();
        self.anchor = None;
    }

    /// Takes up the selection of another dump, and keeps only the tab.
    pub(super) fn return_to(&mut self, spot: &Spot) {
        self.replace(Self {
            tab: self.tab,
            unplaced: spot.selected,
            hold: spot.selected.map_or(Hold::Free, |_| Hold::Pinned),
            ..Self::default()
        });
        // They may be from a file, which can hold anything.
        self.picked = spot.picked.iter().copied().take(MOST_PICKED).collect();
        self.picked.sort_unstable();
        self.picked.dedup();
    }

    /// Takes up another focus, scrolls to it, and returns the old one.
    pub(super) fn replace(&mut self, other: Self) -> Self {
        let reveals = self.reveals + 1;
        std::mem::replace(self, Self { reveals, ..other })
    }
}

impl State {
    /// The worker has said where an instruction now stands in the listing, if anywhere.
    pub(super) fn relocate(&mut self, instruction: u32, place: Option<Place>) {
        let place = place.filter(|place| place.instruction == instruction);
        let instructions = self.overview.as_ref().map_or(0, |dump| dump.instructions);
        let focus = &mut self.focus;
        if focus.unplaced.take_if(|at| *at == instruction).is_some() {
            focus.picked.retain(|&at| (at as usize) < instructions);
            match place {
                Some(place) => focus.move_to(place),
                None => focus.hold = Hold::Free,
            }
        } else if place.is_some() && self.selected_instruction() == Some(instruction) {
            self.focus.selected = place;
        }
    }

    pub(super) fn pick(&mut self, place: Place, pick: Pick) {
        let line = place.instruction;
        let anchor = self.focus.anchor.or(self.selected_instruction());
        let anchor = anchor.unwrap_or(line);
        let mut picked = self.selected_instructions();
        match pick {
            Pick::Range => {
                let range = anchor.min(line)..=anchor.max(line);
                picked = range.take(MOST_PICKED + 1).collect();
            }
            Pick::Toggle => match picked.binary_search(&line) {
                Ok(position) => _ = picked.remove(position),
                Err(position) => picked.insert(position, line),
            },
            Pick::Pass => {}
        }
        if picked.len() > MOST_PICKED {
            let limit = format!("At most {MOST_PICKED} lines can be selected at once.");
            self.notice = Some(Notice::Info(limit));
            return;
        }
        self.focus.pin(place);
        self.focus.picked = picked;
        self.focus.anchor = (pick == Pick::Range).then_some(anchor);
    }
}
