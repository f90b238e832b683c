//! Moving through the listing: to a match, to some text, to a line of source, or to an offset.

use sassmatch::{Instruction, Kernel};
use serde::{Deserialize, Serialize};

use super::{Bench, SourcePlace};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    Forward,
    Backward,
}

impl Direction {
    pub fn backward_if(is_backward: bool) -> Self {
        if is_backward {
            Self::Backward
        } else {
            Self::Forward
        }
    }
}

/// Searches wrap around, and start after `from`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Seek {
    Instruction(u32),
    /// The instruction so many rows on, which passes over folded padding.
    Rows {
        from: u32,
        rows: i32,
    },
    Match {
        from: Option<u32>,
        direction: Direction,
    },
    /// In an instruction, or in a kernel's name.
    Text {
        text: String,
        from: Option<u32>,
        direction: Direction,
    },
    /// The first line that holds it, even if the filter hides that.
    AnyText(String),
    /// Among the lines of one of the overview's near-miss groups.
    NearMiss {
        group: usize,
        from: Option<u32>,
        direction: Direction,
    },
    /// In the kernel that holds `from`, or else in the next that has code from there.
    Source {
        place: SourcePlace,
        from: Option<u32>,
    },
    /// In the kernel that holds `from`.
    Offset {
        offset: String,
        from: Option<u32>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub instruction: u32,
    pub line: usize,
}

impl Bench {
    pub fn locate(&self, seek: &Seek) -> Option<Place> {
        let id = self.find(seek)?;
        Some(Place {
            instruction: id,
            line: self.line_of(self.listing().instruction(id)?),
        })
    }

    fn find(&self, seek: &Seek) -> Option<u32> {
        let filter = self.findings.filter.as_ref();
        let is_shown = |id: &u32| filter.is_none_or(|filter| filter.shows(*id));
        match seek {
            Seek::Instruction(id) => Some(*id),
            Seek::Rows { from, rows } => self.rows_on(*from, *rows),
            Seek::AnyText(text) => self.ids_with(text, &|_| true).next(),
            Seek::Match { from, direction } => {
                self.step_to(self.match_starts().filter(is_shown), *from, *direction)
            }
            Seek::Text {
                text,
                from,
                direction,
            } => self.step_to(self.ids_with(text, &is_shown), *from, *direction),
            Seek::NearMiss {
                group,
                from,
                direction,
            } => {
                let group = self.findings.near_misses.groups().nth(*group)?;
                self.step_to(group.ids.iter().copied(), *from, *direction)
            }
            Seek::Source { place, from } => {
                let next_in = |kernel: Kernel<'_>| {
                    let lines = kernel.instructions().filter(|&line| place.holds(line));
                    let ids = lines.map(Instruction::id).filter(is_shown);
                    self.step_to(ids, *from, Direction::Forward)
                };
                let own = self
                    .listing()
                    .instruction(from.unwrap_or(0))?
                    .kernel()
                    .index();
                let kernels = || self.listing().kernels();
                kernels()
                    .skip(own)
                    .chain(kernels().take(own))
                    .find_map(next_in)
            }
            Seek::Offset { offset, from } => {
                let kernel = self.listing().instruction(from.unwrap_or(0))?.kernel();
                Some(kernel.instruction_at(parse_offset(offset)?)?.id())
            }
        }
    }

    /// The nearest of `stops` on another row than `from`. Folded padding is one row.
    fn step_to(
        &self,
        stops: impl Iterator<Item = u32>,
        from: Option<u32>,
        direction: Direction,
    ) -> Option<u32> {
        let edge_of_row = |line: Instruction<'_>| {
            let last_row = self.last_row(line.kernel());
            match direction {
                _ if line.id() < last_row => line.id(),
                Direction::Forward => line.kernel().ids().end - 1,
                Direction::Backward => last_row,
            }
        };
        let from = from.and_then(|id| self.listing().instruction(id));
        next_stop(stops, from.map(edge_of_row), direction)
    }

    /// The last of the kernel's instructions that has a row.
    fn last_row(&self, kernel: Kernel<'_>) -> u32 {
        kernel.ids().start + self.rows_in(kernel) as u32 - 1
    }

    fn match_starts(&self) -> impl Iterator<Item = u32> {
        let found = self.dump().all_found();
        found.flat_map(|found| {
            // A match that holds no instruction stands at its kernel's first.
            let kernel_start = found.kernel().ids().start;
            found
                .iter()
                .map(move |each| each.lines().next().map_or(kernel_start, Instruction::id))
        })
    }

    fn rows_on(&self, from: u32, rows: i32) -> Option<u32> {
        let kernel_of = |id| Some(self.listing().instruction(id)?.kernel());
        let last = (self.listing().instruction_count() as u32).checked_sub(1)?;
        let start = from.min(self.last_row(kernel_of(from)?));
        let goal = start.saturating_add_signed(rows).min(last);
        let kernel = kernel_of(goal)?;
        let skips_padding = rows > 0 && goal > self.last_row(kernel) && kernel.ids().end <= last;
        Some(if skips_padding {
            kernel.ids().end
        } else {
            goal.min(self.last_row(kernel))
        })
    }

    /// A kernel's name stands for its first line that is shown.
    fn ids_with<'a>(
        &'a self,
        text: &str,
        is_shown: &'a dyn Fn(&u32) -> bool,
    ) -> impl Iterator<Item = u32> {
        let wanted = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_named = |&kernel: &Kernel<'_>| {
            !wanted.is_empty() && kernel.name().is_some() && self.dump().is_called(kernel, &wanted)
        };
        let named = self.listing().kernels().filter(is_named);
        let starts: Vec<u32> = named
            .filter_map(|kernel| kernel.ids().find(is_shown))
            .collect();
        let holding = self
            .listing()
            .ids_where(move |text| holds_in_any_case(text, &wanted));
        holding.filter(is_shown).chain(starts)
    }
}

fn holds_in_any_case(text: &str, wanted: &str) -> bool {
    let is_wanted = |part: &[u8]| part.eq_ignore_ascii_case(wanted.as_bytes());
    !wanted.is_empty() && text.as_bytes().windows(wanted.len()).any(is_wanted)
}

/// Takes `50`, `0x50` and `/*0050*/`, all hexadecimal.
fn parse_offset(text: &str) -> Option<u64> {
    let digits = text.trim().trim_matches(['/', '*']).to_ascii_lowercase();
    u64::from_str_radix(digits.trim_start_matches("0x"), 16).ok()
}

/// The nearest of `stops` in one direction from `from`, going round at the ends.
pub fn next_stop<T: Copy + Ord>(
    stops: impl Iterator<Item = T>,
    from: Option<T>,
    direction: Direction,
) -> Option<T> {
    // Stops that lie ahead rank before those that are reached by going round.
    match direction {
        Direction::Forward => stops.min_by_key(|&stop| (Some(stop) <= from, stop)),
        Direction::Backward => stops.max_by_key(|&stop| (Some(stop) < from, stop)),
    }
}

#[test]
fn stepping_goes_round_at_the_ends() {
    let from = |at, direction| next_stop([2, 5, 9].into_iter(), at, direction);
    assert_eq!(from(Some(5), Direction::Forward), Some(9));
    assert_eq!(from(Some(9), Direction::Forward), Some(2));
    assert_eq!(from(Some(5), Direction::Backward), Some(2));
    assert_eq!(from(None, Direction::Backward), Some(9));
}
