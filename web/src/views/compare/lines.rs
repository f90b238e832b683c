//! Two kernels' aligned lines, in two columns.

use crate::workbench::{
    DiffLine, DiffRow, KernelDiff, KernelRef, Seek, counted, grouped, next_stop,
};
use yew::prelude::*;

use super::cancel_button;
use super::opcodes::opcode_changes;
use crate::components::controls::icon_button;
use crate::components::virtual_rows::{Reveal, use_length, use_virtual_rows};
use crate::protocol::DumpId;
use crate::protocol::views::{DiffKernels, Locate};
use crate::services::{Page, use_answer, use_page};
use crate::state::{Action, Direction, Tab};

const ROW_HEIGHT: u8 = 20;

#[derive(Properties, PartialEq)]
pub struct LinesProps {
    pub left: KernelRef,
    pub right: KernelRef,
    pub ignore_registers: bool,
}

#[component]
pub fn Lines(props: &LinesProps) -> Html {
    let page = use_page();
    let total = use_state_eq(|| 0);
    // The change that the user last stepped to.
    let cursor = use_state(|| None::<Reveal>);
    let at = cursor.map(|cursor| cursor.row);
    let list = use_virtual_rows(*total, ROW_HEIGHT, *cursor);
    let fetched = use_answer(DiffKernels {
        left: props.left,
        right: props.right,
        ignore_registers: props.ignore_registers,
        range: list.wanted(),
    });
    let fetched = fetched.filter(|diff| diff.view.ignore_registers == props.ignore_registers);
    let diff = fetched.as_ref().and_then(|diff| (*diff.content).as_ref());
    use_length(&total, diff.map(|diff| diff.total));
    let first = fetched.as_ref().map_or(0, |diff| diff.view.range.start);
    let rows = diff.iter().flat_map(|diff| &diff.rows).zip(first..);
    let rows = rows.map(|(each, line)| row(&page, props, each, Some(line) == at));

    let step = |direction| {
        let row = next_stop(diff?.changes.iter().copied(), at, direction)?;
        let serial = cursor.map_or(0, |cursor| cursor.serial + 1);
        let cursor = cursor.setter();
        Some(Callback::from(move |_| {
            cursor.set(Some(Reveal { row, serial }))
        }))
    };
    let cancel = page.with(|page, _| {
        page.dispatch(Action::ShowTab(Tab::Listing));
        page.cancel_work();
    });
    html! {
        <>
            <div class="toolbar">
                <p class="fill" role="status" aria-label="Differences">{ diff.map_or("Comparing…".to_owned(), |diff| summary(diff, at)) }</p>
                if diff.is_none() {
                    { cancel_button(cancel) }
                }
                { icon_button("↑", "Previous change", step(Direction::Backward)) }
                { icon_button("↓", "Next change", step(Direction::Forward)) }
            </div>
            <div class="scroller diff" ref={&list.node} onscroll={&list.onscroll} tabindex="0" role="table" aria-label="Aligned lines">
                { list.place(first, rows.collect()) }
            </div>
            { diff.map(|diff| opcode_changes(&diff.opcodes)).unwrap_or_default() }
        </>
    }
}

fn summary(diff: &KernelDiff, at: Option<usize>) -> String {
    let mut figures = String::new();
    for change in &diff.resources {
        figures += &format!(
            " · {} {} → {}",
            change.resource, change.before, change.after
        );
    }
    let [before, after] = diff.padding;
    if before != after {
        figures += &format!(" · padding {before} → {after}");
    }
    summary_of_lines(diff, at, !figures.is_empty()) + &figures
}

fn summary_of_lines(diff: &KernelDiff, at: Option<usize>, figures_differ: bool) -> String {
    let (lines, changes) = (counted(diff.total, "line"), diff.changes.len());
    let position = match diff.changes.iter().position(|&row| Some(row) == at) {
        _ if changes == 0 && figures_differ => return format!("The same {lines}"),
        _ if changes == 0 => return format!("Equal: no change in {lines}"),
        Some(index) => format!("change {} of {}", grouped(index + 1), grouped(changes)),
        None => counted(changes, "change"),
    };
    format!("{} of {lines} changed · {position}", grouped(diff.changed))
}

fn row(page: &Page, sides: &LinesProps, row: &DiffRow, is_current: bool) -> Html {
    let half = |line: &Option<DiffLine>, dump: DumpId, class: &'static str, sign| {
        let Some(line) = line else {
            return html! { <span role="cell" class="gap" /> };
        };
        let instruction = line.instruction;
        let is_selected = page.state.settled_dump() == Some(dump)
            && page.state.selected_instruction() == Some(instruction);
        let class = classes!(
            if row.is_equal { "same" } else { class },
            line.is_matched.then_some("matched"),
            is_selected.then_some("selected"),
        );
        html! {
            <span role="cell" {class} title={line.text.clone()} onclick={page.with(move |page, _| select(page, dump, instruction))}>
                <span class="line">
                    <span class="offset">{ &line.place }{ " " }</span>{ if row.is_equal { " " } else { sign } }{ " " }{ marked(line) }
                </span>
                if line.is_matched {
                    <span class="verdict">{ "match" }</span>
                }
            </span>
        }
    };
    html! {
        <div class="row" role="row" aria-current={is_current.then_some("true")}>
            { half(&row.left, sides.left.dump, "removed", "−") }{ half(&row.right, sides.right.dump, "added", "+") }
        </div>
    }
}

/// Has the line explained beside the comparison, which stays on show.
fn select(page: &Page, dump: DumpId, instruction: u32) {
    page.dispatch(Action::ShowDump(dump));
    let seek = Seek::Instruction(instruction);
    page.ask(Locate { seek }, move |page, place| {
        if let Some(place) = place.filter(|_| page.state.settled_dump() == Some(dump)) {
            page.dispatch(Action::SelectInPlace(place));
        }
    });
}

/// The text, with its changed tokens marked.
fn marked(DiffLine { text, changed, .. }: &DiffLine) -> Html {
    let mut drawn = 0;
    let mut parts = Vec::new();
    for span in changed {
        parts.push(html! { <>{ &text[drawn..span.start] }<mark>{ &text[span.clone()] }</mark></> });
        drawn = span.end;
    }
    html! { <>{ for parts }{ &text[drawn..] }</> }
}
