//! The selected line: what it captured, or why it does not match.

use sassmatch::workbench::{CaptureRow, Detail};
use web_sys::HtmlElement;
use yew::prelude::*;

use super::advice;
use crate::components::highlight::{Highlight, use_highlight};
use crate::components::{numbers::grouped, tokens::instruction_text};
use crate::protocol::questions::MatcherFor;
use crate::services::{Page, use_page};
use crate::state::{Action, Change, Notice};

#[derive(Properties, PartialEq)]
pub struct SelectionPanelProps {
    pub detail: Option<Detail>,
}

#[component]
pub fn SelectionPanel(props: &SelectionPanelProps) -> Html {
    let highlight = use_highlight();
    let page = use_page();
    let panel = use_node_ref();
    let apply = page.on_change({
        let panel = panel.clone();
        move |change| {
            // The button that was pressed is about to go, and the keyboard's place would go with it.
            panel.cast::<HtmlElement>().iter().for_each(|panel| drop(panel.focus()));
            change
        }
    });
    html! {
        <section ref={panel} tabindex="-1" class="panel selection" aria-label="Selected line">
            if let Some(detail) = &props.detail {
                <div class="panel-head">
                    <h2>{ verdict(detail) }</h2>
                    <p class="muted place" title={detail.kernel.title.clone()}>{ place(detail) }</p>
                </div>
                { instruction_text(&detail.row.tokens, &highlight, true) }
                if let Some(explanation) = &detail.explanation {
                    { advice::explanation(explanation, &highlight, &apply) }
                }
                if let Some(disagreement) = &detail.disagreement {
                    <p class="note">{ disagreement }</p>
                }
                <div class="offers">{ make_matcher_button(&page) }{ advice::loosenings(detail, &apply) }</div>
                if !detail.captures.is_empty() {
                    { capture_table(&detail.captures, &highlight) }
                }
            } else {
                <p class="muted">{ "Select a line in the listing to see what it captures, or why it does not match." }</p>
            }
        </section>
    }
}

fn make_matcher_button(page: &Page) -> Html {
    let onclick = page.with(|page, _| {
        // The detail on show may still be that of the line selected before.
        let Some(instruction) = page.state.selected_instruction() else { return };
        let dispatcher = page.state.dispatcher();
        page.client.ask(MatcherFor { instruction }, move |matcher| {
            dispatcher.dispatch(match matcher {
                Some(matcher) => Action::Change(Change::Fit(matcher)),
                None => Action::Notify(Notice::Failure("No matcher could be made from this line.".to_owned())),
            });
        });
    });
    html! { <button type="button" {onclick}>{ "Make a matcher from this line" }</button> }
}

fn verdict(Detail { ordinal, row, .. }: &Detail) -> Html {
    match (ordinal, &row.offset) {
        (Some(ordinal), _) => format!("Match {}", grouped(*ordinal)).into(),
        _ if row.matched => "Part of a match".into(),
        (None, Some(offset)) => html! { <>{ "Why not line " }<code>{ offset }</code></> },
        (None, None) => "Why not this line".into(),
    }
}

fn place(Detail { row, kernel, .. }: &Detail) -> String {
    match row.offset.as_ref().filter(|_| row.matched) {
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
