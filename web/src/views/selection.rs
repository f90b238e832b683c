//! The selected line, and what it captured.

use sassmatch::workbench::{CaptureRow, Detail};
use yew::prelude::*;

use crate::components::highlight::{Highlight, use_highlight};
use crate::components::{numbers::grouped, tokens::instruction_text};

#[derive(Properties, PartialEq)]
pub struct SelectionPanelProps {
    pub detail: Option<Detail>,
}

#[component]
pub fn SelectionPanel(props: &SelectionPanelProps) -> Html {
    let highlight = use_highlight();
    html! {
        <section class="panel selection" aria-label="Selected line">
            if let Some(detail) = &props.detail {
                <div class="panel-head">
                    <h2>{ verdict(detail) }</h2>
                    <p class="muted place" title={detail.kernel.title.clone()}>{ place(detail) }</p>
                </div>
                { instruction_text(&detail.row.tokens, &highlight) }
                if !detail.captures.is_empty() {
                    { capture_table(&detail.captures, &highlight) }
                }
            } else {
                <p class="muted">{ "Select a line in the listing to see what it captures." }</p>
            }
        </section>
    }
}

fn verdict(detail: &Detail) -> String {
    match detail.ordinal {
        Some(ordinal) => format!("Match {}", grouped(ordinal)),
        None if detail.row.matched => "Part of a match".to_owned(),
        None => "No match".to_owned(),
    }
}

fn place(Detail { row, kernel, .. }: &Detail) -> String {
    match &row.offset {
        Some(offset) => format!("at {offset} in {}", kernel.title),
        None => format!("in {}", kernel.title),
    }
}

fn capture_table(captures: &[CaptureRow], highlight: &Highlight) -> Html {
    html! {
        <table class="captures" aria-label="Captures">
            <thead>
                <tr><th scope="col">{ "Group" }</th><th scope="col">{ "Text" }</th><th scope="col">{ "Meaning" }</th></tr>
            </thead>
            <tbody>
                for capture in captures {
                    <tr class={highlight.group_classes(std::slice::from_ref(&capture.group))}
                        data-group={capture.group.clone()} tabindex="0">
                        <th scope="row">{ &capture.group }</th>
                        <td><code>{ &capture.text }</code></td>
                        <td class="muted">{ capture.parsed.as_deref().unwrap_or_default() }</td>
                    </tr>
                }
            </tbody>
        </table>
    }
}
