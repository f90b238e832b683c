//! A row for each kernel and a column for each check. A cell says why when it is picked.

use crate::workbench::{CellId, CheckColumn, CheckRow, CheckStatus};
use yew::prelude::*;

use crate::components::kernel_name::kernel_name;
use crate::components::virtual_rows::{use_length, use_virtual_rows};
use crate::protocol::views::CheckResults;
use crate::services::{use_answer, use_page};

const ROW_HEIGHT: u8 = 26;
const COLUMN_WIDTH: usize = 130;

#[derive(Properties, PartialEq)]
pub struct GridProps {
    pub cell: Option<CellId>,
    pub onpick: Callback<CellId>,
}

#[component]
pub fn Grid(props: &GridProps) -> Html {
    let page = use_page();
    let total = use_state_eq(|| 0);
    let list = use_virtual_rows(*total, ROW_HEIGHT, None);
    let fetched = use_answer(CheckResults {
        range: list.wanted(),
    });
    use_length(
        &total,
        fetched.as_ref().map(|fetched| fetched.content.total),
    );
    let Some(fetched) = fetched.filter(|fetched| !fetched.content.checks.is_empty()) else {
        return html! { <p class="panel muted">{ "Add a check, or open a check file or a baseline, to run it on every kernel." }</p> };
    };
    let (grid, first) = (&fetched.content, fetched.view.range.start);
    let rows = grid
        .rows
        .iter()
        .zip(first..)
        .map(|(each, at)| row(props, each, at, &grid.checks));
    let columns = grid.checks.len();
    // Their columns may be out of sight.
    let failing = grid
        .checks
        .iter()
        .filter(|check| check.is_passed == Some(false));
    let failing: Vec<&str> = failing.map(|check| &*check.name).collect();
    let widths = format!(
        "--tracks:repeat({columns},{COLUMN_WIDTH}px);--figures:{}px",
        columns * COLUMN_WIDTH
    );
    html! {
        <>
            <div class="panel result check-summary" tabindex="0">
                <p role="status" aria-label="Outcome of the checks" aria-busy={(!grid.is_done).to_string()}>
                    { &grid.summary }{ if grid.is_done { "" } else { ", still running" } }
                </p>
                if page.state.checks_problem.is_some() {
                    <p class="note">{ "This is the outcome of the last valid check file." }</p>
                }
                if columns > 1 && !failing.is_empty() {
                    <p class="fails">{ format!("Not passed: {}", failing.join("; ")) }</p>
                }
                for check in &grid.checks {
                    for fault in &check.faults {
                        <p class="fails">{ format!("✗ {}: {fault}", check.name) }</p>
                    }
                    for remark in &check.remarks {
                        <p class="muted">{ remark }</p>
                    }
                }
            </div>
            <div class="scroller sheet check-grid" ref={&list.node} onscroll={&list.onscroll} style={widths} tabindex="0"
                role="table" aria-label="Checks by kernel" aria-rowcount={(*total + 1).to_string()}>
                <div class="row head" role="row" aria-rowindex="1">
                    <span role="columnheader">{ "kernel" }</span>
                    for check in &grid.checks {
                        <span role="columnheader">{ &check.name }</span>
                    }
                </div>
                { list.place(first, rows.collect()) }
            </div>
        </>
    }
}

fn row(
    props: &GridProps,
    CheckRow { kernel, cells }: &CheckRow,
    at: usize,
    checks: &[CheckColumn],
) -> Html {
    let cell = |column: usize| {
        let id = CellId {
            column,
            kernel: kernel.index,
        };
        let about = format!("{} in {}", checks[column].name, kernel.title);
        html! { <span role="cell">{ cell(props, id, cells[column], &about) }</span> }
    };
    html! {
        <div key={at} class="row" role="row" aria-rowindex={(at + 2).to_string()}>
            <span role="rowheader">
                { kernel_name(&kernel.short, &kernel.title) }
                <span class="muted">{ kernel.arch.to_string() }</span>
            </span>
            { for (0..cells.len()).map(cell) }
        </div>
    }
}

/// Its class, its symbol and its word.
pub fn status_label(status: CheckStatus) -> (&'static str, &'static str, &'static str) {
    match status {
        CheckStatus::Pass => ("holds", "✓", "pass"),
        CheckStatus::Undecided => ("fails", "?", "undecided"),
        CheckStatus::NotSelected => ("muted", "", "not selected"),
        CheckStatus::Pending => ("muted", "", "…"),
        _ => ("fails", "✗", "fail"),
    }
}

fn cell(props: &GridProps, id: CellId, status: CheckStatus, about: &str) -> Html {
    let (class, symbol, word) = status_label(status);
    if matches!(status, CheckStatus::NotSelected | CheckStatus::Pending) {
        return html! { <span {class}>{ word }</span> };
    }
    html! {
        <button type="button" {class} aria-label={format!("{word}: {about}")} aria-pressed={(props.cell == Some(id)).to_string()}
            onclick={props.onpick.reform(move |_| id)}>{ format!("{symbol} {word}") }</button>
    }
}
