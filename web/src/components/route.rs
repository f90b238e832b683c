//! One line's slice of a witness's path. Stacked, the slices join up.

use std::fmt::Write;

use yew::prelude::*;

use super::gutter::{ABOVE, BELOW, WIDTH};
use crate::workbench::{JumpKind, Route};

// In the gutter's units.
const RUN: usize = 37;
const FIRST_LANE: usize = 24;
const LANE: usize = 5;
/// Any further jumps share the last.
const LANES: usize = 5;

/// Its start is a disc, its end a square, and a line that passes the value on a diamond.
/// Unless `is_joined`, only those are drawn.
pub fn slice(route: &Route, line: u32, is_joined: bool) -> Html {
    let [mut runs, mut jumps, mut solid, mut hollow] = [const { String::new() }; 4];
    for run in route
        .runs
        .iter()
        .filter(|run| is_joined && run.contains(&line))
    {
        runs += &upright(RUN, run.start < line, line + 1 < run.end);
    }
    for jump in &route.jumps {
        if is_joined && (jump.top()..=jump.bottom()).contains(&line) {
            let x = FIRST_LANE - LANE * jump.lane.min(LANES - 1);
            jumps += &upright(x, jump.top() < line, line < jump.bottom());
            if line == jump.from || line == jump.to {
                _ = write!(jumps, "M{x} 10H{RUN}");
            }
            if line == jump.to {
                _ = write!(solid, "M{} 10l-5 -3v6z", RUN - 4);
            }
        }
    }
    if let [start, passers @ .., end] = &route.waypoints[..] {
        if line == *start {
            _ = write!(solid, "M{RUN} 6a4 4 0 0 0 0 8a4 4 0 0 0 0 -8");
        }
        if line == *end {
            _ = write!(solid, "M{} 6v8h8v-8z", RUN - 4);
        }
        if passers.contains(&line) {
            _ = write!(hollow, "M{RUN} 5l5 5l-5 5l-5 -5z");
        }
    }
    let strokes = [
        ("jump", jumps),
        ("run", runs),
        ("solid", solid),
        ("hollow", hollow),
    ];
    let drawn = strokes.into_iter().filter(|(_, path)| !path.is_empty());
    let paths: Vec<Html> = drawn
        .map(|(class, d)| html! { <path {class} {d} /> })
        .collect();
    html! {
        if !paths.is_empty() {
            <svg class="route" viewBox={format!("0 0 {WIDTH} 20")} aria-hidden="true">{ paths }</svg>
        }
    }
}

/// From the row's middle, to its top or its bottom or both.
fn upright(x: usize, goes_up: bool, goes_down: bool) -> String {
    let (top, bottom) = (
        if goes_up { ABOVE } else { 10 },
        if goes_down { BELOW } else { 10 },
    );
    format!("M{x} {top}V{bottom}")
}

/// What happens to the path at this line, if anything does.
pub fn in_words(route: &Route, line: u32) -> Option<String> {
    let [start, passers @ .., end] = &route.waypoints[..] else {
        return None;
    };
    let jump = route.jumps.iter().find(|jump| jump.from == line);
    let facts = [
        (line == *start).then_some("path starts"),
        passers.contains(&line).then_some("passes it on"),
        jump.map(|jump| match jump.kind {
            JumpKind::Ahead => "jumps ahead",
            JumpKind::Back => "jumps back",
            JumpKind::Call => "calls",
            JumpKind::Return => "returns",
        }),
        (line == *end).then_some("path ends"),
    ];
    let said: Vec<&str> = facts.into_iter().flatten().collect();
    (!said.is_empty()).then(|| said.join(", "))
}
