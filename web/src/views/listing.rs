//! The listing: every kernel's heading and instructions, as one virtual list.

use sassmatch::workbench::{InstructionRow, KernelRow, Line, Place, Seek};
use yew::prelude::*;

use super::find_bar::FindBar;
use crate::components::highlight::{Highlight, use_highlight};
use crate::components::{numbers::counted, tokens::instruction_text, virtual_rows::use_virtual_rows};
use crate::protocol::questions::Lines;
use crate::services::{Page, use_answer, use_page};
use crate::state::Action;

const ROW_HEIGHT: u8 = 20;
const SELECTED_ROW_ID: &str = "selected-line";

#[component]
pub fn Listing() -> Html {
    let page = use_page();
    let highlight = use_highlight();
    let total = page.state.overview.as_ref().map_or(0, |overview| overview.lines);
    let selected_line = page.state.focus.selected.as_ref().map(|place| place.line);
    let list = use_virtual_rows(total, ROW_HEIGHT, (selected_line.unwrap_or_default(), page.state.focus.reveals));
    let fetched = use_answer(Lines { range: list.wanted() });
    let (first, lines) = fetched.as_ref().map_or((0, &[][..]), |lines| (lines.question.range.start, &lines.answer));

    let rows = lines.iter().zip(first..).map(|(content, line)| match content {
        Line::Kernel(kernel) => heading(kernel, line),
        Line::Instruction(row) => instruction(&page, &highlight, row, line),
    });
    let selection_drawn = selected_line.is_some_and(|line| (first..first + lines.len()).contains(&line));
    let page_rows = list.rows_in_view() as u32;
    html! {
        <>
            <FindBar />
            <div class="scroller listing" ref={&list.node} onscroll={&list.onscroll} tabindex="0"
                role="listbox" aria-label="Listing" aria-activedescendant={selection_drawn.then_some(SELECTED_ROW_ID)}
                onkeydown={page.with(move |page, event| navigate(page, &event, page_rows))}>
                { list.place(first, rows.collect()) }
            </div>
        </>
    }
}

fn heading(kernel: &KernelRow, line: usize) -> Html {
    html! {
        <div key={line} class="row heading" role="option" aria-selected="false" aria-disabled="true">
            <span class="title" title={kernel.name.clone()}>{ &kernel.title }</span>
            <span class="muted">{ &kernel.arch }</span>
            <span class={classes!("count", (kernel.matches > 0).then_some("some"))}>
                { counted(kernel.matches, "match", "matches") }
            </span>
        </div>
    }
}

fn instruction(page: &Page, highlight: &Highlight, row: &InstructionRow, line: usize) -> Html {
    let display = page.state.display;
    let instruction = row.index;
    let selected = page.state.selected_instruction() == Some(instruction);
    html! {
        <div key={line} class={classes!("row", row.matched.then_some("matched"), row.near_miss.as_ref().map(|_| "near-miss"))} role="option"
            id={selected.then_some(SELECTED_ROW_ID)} aria-selected={selected.to_string()}
            onclick={page.on(move |_| Action::Select(Place { instruction, line }))}>
            if let Some(offset) = row.offset.as_ref().filter(|_| display.offsets) {
                <span class="offset">{ offset }</span>
            }
            if let Some(control) = row.control.as_ref().filter(|_| display.control_codes) {
                <span class="control">{ control }</span>
            }
            if let Some(label) = &row.label {
                <span class="label">{ label }{ ":" }</span>
            }
            { instruction_text(&row.tokens, highlight, selected) }
            if row.matched {
                <span class="verdict">{ "match" }</span>
            } else if let Some(cause) = &row.near_miss {
                <span class="verdict" title={format!("Near miss: {cause}")}>
                    <span class="unseen">{ "near miss: " }</span>{ cause }
                </span>
            }
        </div>
    }
}

fn navigate(page: &Page, event: &KeyboardEvent, page_rows: u32) {
    if event.ctrl_key() || event.meta_key() || event.alt_key() {
        return;
    }
    let from = page.state.selected_instruction();
    let last = page.state.overview.as_ref().map_or(0, |overview| overview.instructions.saturating_sub(1)) as u32;
    let up = |rows| Seek::Instruction(from.map_or(0, |at| at.saturating_sub(rows)));
    let down = |rows| Seek::Instruction(from.map_or(0, |at| last.min(at + rows)));
    page.go_to(match event.key().as_str() {
        "ArrowUp" => up(1),
        "ArrowDown" => down(1),
        "PageUp" => up(page_rows),
        "PageDown" => down(page_rows),
        "Home" => Seek::Instruction(0),
        "End" => Seek::Instruction(last),
        "n" => Seek::Match { from, backward: false },
        "N" => Seek::Match { from, backward: true },
        _ => return,
    });
    event.prevent_default();
}
