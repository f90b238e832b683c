//! The regex, coloured by group: on one line, or laid out with the option behind each part
//! and compared across targets.

use sassmatch::workbench::{RegexPart, RegexView};
use yew::prelude::*;

use super::across_targets::TargetTable;
use crate::components::controls::checkbox;
use crate::components::highlight::{Highlight, use_highlight};
use crate::services::{sharing, use_page};
use crate::state::{Action, Display};

#[derive(Properties, PartialEq)]
pub struct RegexPanelProps {
    pub regex: RegexView,
}

#[component]
pub fn RegexPanel(RegexPanelProps { regex }: &RegexPanelProps) -> Html {
    let page = use_page();
    let highlight = use_highlight();
    let display = page.state.display;
    let lay_out = page.on(move |regex_laid_out| Action::SetDisplay(Display { regex_laid_out, ..display }));
    let text = regex.text.clone();
    let copy = page.with(move |page, _| {
        sharing::copy(page, "Regex", text.clone(), "It is written for Python's regex module.".to_owned());
    });
    html! {
        <section class="panel regex" aria-labelledby="regex-title">
            <div class="panel-head">
                <h2 id="regex-title">{ "Regex" }</h2>
                <p class="muted">{ &regex.target }</p>
                if !regex.text.is_empty() {
                    { checkbox("Expand", display.regex_laid_out, lay_out) }
                    <button type="button" aria-label="Copy regex" onclick={copy}>{ "Copy" }</button>
                }
            </div>
            if regex.text.is_empty() {
                <p class="muted">{ "No single regex expresses this matcher." }</p>
            } else if display.regex_laid_out {
                <table class="regex-layout" aria-label="Parts of the regex">
                    <tbody>{ for regex.parts.iter().enumerate().map(|(at, part)| laid_out(at, part, &highlight)) }</tbody>
                </table>
                <TargetTable />
            } else {
                <code class="regex-line">{ for regex.parts.iter().enumerate().map(|(at, part)| in_line(at, part, &highlight)) }</code>
            }
            if !regex.conditions.is_empty() {
                <ul class="conditions" aria-label="Also checked">
                    for condition in &regex.conditions {
                        <li>{ condition }</li>
                    }
                </ul>
            }
        </section>
    }
}

fn in_line(at: usize, part: &RegexPart, highlight: &Highlight) -> Html {
    html! {
        <span class={part_classes(at, part, highlight)} data-part={at.to_string()} data-field={part.field.clone()} title={part.about.clone()}>
            { pieces(part, highlight) }
        </span>
    }
}

fn laid_out(at: usize, part: &RegexPart, highlight: &Highlight) -> Html {
    html! {
        <tr class={part_classes(at, part, highlight)} data-part={at.to_string()} data-field={part.field.clone()}>
            <td><code>{ pieces(part, highlight) }</code></td>
            <td>
                { &part.about }
                if let Some(chooser) = &part.chosen_by {
                    { " " }<span class="tag">{ format!("by {chooser}") }</span>
                }
            </td>
        </tr>
    }
}

fn part_classes(at: usize, part: &RegexPart, highlight: &Highlight) -> Classes {
    classes!("part", highlight.lights_part(at, part.field.as_deref()).then_some("lit"))
}

fn pieces(part: &RegexPart, highlight: &Highlight) -> Html {
    html! {
        for piece in &part.pieces {
            <span class={highlight.group_classes(&piece.groups)} data-group={piece.groups.last().cloned()}>
                { &piece.text }
            </span>
        }
    }
}
