//! One line's slice of the loop brackets and branch arrows. Stacked, the slices join up.

use crate::workbench::{Gutter, Stroke};
use yew::prelude::*;

// In the drawing's own units, of which a usual row is 20 high.
pub const WIDTH: usize = 44;
/// Strokes that go on to the next row end this far out, so that they cross a finger's taller row too.
pub const ABOVE: i32 = -20;
pub const BELOW: i32 = 40;
const LOOP_LANE: usize = 4;
const ARROW_LANE: usize = 5;
/// Room for an arrow's head, right of lane 0.
const HEAD_ROOM: usize = 10;

/// `over` is drawn on top.
pub fn gutter(gutter: &Gutter, over: Html) -> Html {
    let loops = path_of(&gutter.loops, bracket);
    let arrows = path_of(&gutter.arrows, arrow);
    let words = in_words(gutter);
    html! {
        <span class="gutter" role={words.as_ref().map(|_| "img")} aria-label={words.clone()} title={words}>
            if !loops.is_empty() || !arrows.is_empty() {
                <svg viewBox={format!("0 0 {WIDTH} 20")} aria-hidden="true">
                    if !loops.is_empty() {
                        <path class="bracket" d={loops} />
                    }
                    if !arrows.is_empty() {
                        <path class="arrow" d={arrows} />
                    }
                    if gutter.arrows.iter().any(has_head) {
                        <path class="head" d={format!("M{WIDTH} 10.5l-6 -3.5v7z")} />
                    }
                </svg>
            }
            { over }
        </span>
    }
}

/// Joins the SVG path of each lane's stroke.
fn path_of(strokes: &[Stroke], draw: fn(usize, Stroke) -> String) -> String {
    let lanes = strokes.iter().enumerate();
    lanes.map(|(lane, &stroke)| draw(lane, stroke)).collect()
}

fn bracket(depth: usize, stroke: Stroke) -> String {
    let x = 1 + depth * LOOP_LANE;
    match stroke {
        Stroke::Blank => String::new(),
        Stroke::Through => format!("M{x} {ABOVE}V{BELOW}"),
        Stroke::Top { .. } => format!("M{x} {BELOW}V3h5"),
        Stroke::Bottom { .. } => format!("M{x} {ABOVE}V17h5"),
        Stroke::Point => format!("M{} 3h-5V17h5", x + 5),
    }
}

fn arrow(lane: usize, stroke: Stroke) -> String {
    let x = WIDTH.saturating_sub(HEAD_ROOM + lane * ARROW_LANE);
    let end = WIDTH - 2;
    match stroke {
        Stroke::Blank => String::new(),
        Stroke::Through => format!("M{x}.5 {ABOVE}V{BELOW}"),
        Stroke::Top { .. } => format!("M{x}.5 {BELOW}V10.5H{end}"),
        Stroke::Bottom { .. } => format!("M{x}.5 {ABOVE}V10.5H{end}"),
        Stroke::Point => format!("M{end} 16.5H{x}.5V10.5H{end}"),
    }
}

fn has_head(stroke: &Stroke) -> bool {
    matches!(
        stroke,
        Stroke::Top { is_target: true } | Stroke::Bottom { is_target: true } | Stroke::Point
    )
}

/// What the drawing says, for those who cannot see it.
fn in_words(gutter: &Gutter) -> Option<String> {
    let has_loop = |is_wanted: fn(&Stroke) -> bool| gutter.loops.iter().any(is_wanted);
    let starts_loop = has_loop(|stroke| matches!(stroke, Stroke::Top { .. } | Stroke::Point));
    let ends_loop = has_loop(|stroke| matches!(stroke, Stroke::Bottom { .. } | Stroke::Point));
    let is_mid_loop = !starts_loop && !ends_loop && gutter.loops.contains(&Stroke::Through);
    let facts = [
        gutter.starts_block.then_some("starts a block"),
        starts_loop.then_some("starts a loop"),
        ends_loop.then_some("ends a loop"),
        is_mid_loop.then_some("in a loop"),
        gutter
            .arrows
            .iter()
            .any(has_head)
            .then_some("branch target"),
    ];
    let said: Vec<&str> = facts.into_iter().flatten().collect();
    (!said.is_empty()).then(|| said.join(", "))
}
