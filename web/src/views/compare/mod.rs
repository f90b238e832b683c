//! Before and after: the matcher's result on each dump, the kernels that differ, and two kernels
//! line by line.

mod kernel_picker;
mod lines;
mod matches;
mod opcodes;
mod pairs;
mod sides;

use crate::workbench::DumpPair;
use yew::prelude::*;

use crate::components::controls::checkbox;
use crate::protocol::Side;
use crate::services::use_page;
use crate::state::Action;
use crate::workspace::{Comparison, ComparisonPart as Part, Sides};
use sides::{Pairing, picker, use_pairing};

#[component]
pub fn Compare() -> Html {
    let page = use_page();
    let dumps = &page.state.dumps;
    let still_open = page
        .state
        .comparison
        .sides
        .filter(|sides| sides.are_among(dumps));
    html! { for sides in still_open.or(Sides::default_among(dumps)) { <Parts {sides} /> } }
}

#[derive(Properties, PartialEq)]
struct PartsProps {
    sides: Sides,
}

#[component]
fn Parts(props: &PartsProps) -> Html {
    let page = use_page();
    let chosen = page.state.comparison;
    let (sides, pairing, note_lone) = use_pairing(props.sides, chosen.is_unpaired);
    let (has_several, ignore_registers) = (page.state.dumps.len() > 1, chosen.ignore_registers);
    let part = if has_several {
        chosen.part
    } else {
        Part::Lines
    };
    let choose = page.on(Action::Compare);

    let tab = |tab: Part, title: &str| {
        let onclick = choose.reform(move |_| Comparison {
            part: tab,
            ..chosen
        });
        html! { <button type="button" aria-pressed={(tab == part).to_string()} {onclick}>{ title }</button> }
    };
    let open_pair = choose.reform(move |sides| Comparison {
        part: Part::Lines,
        sides: Some(sides),
        is_unpaired: false,
        ..chosen
    });
    let ignore = choose.reform(move |ignore_registers| Comparison {
        ignore_registers,
        ..chosen
    });
    let pair = choose.reform(move |is_paired: bool| Comparison {
        sides: Some(sides),
        is_unpaired: !is_paired,
        ..chosen
    });
    let leave = choose.reform(move |_| Comparison {
        part: Part::Matches,
        ..chosen
    });
    let shows_lines = part == Part::Lines;
    html! {
        <>
            <div class="toolbar secondary parts">
                if has_several {
                    <div class="tabs" role="group" aria-label="Comparison">
                        { tab(Part::Matches, "Matches") }
                        { tab(Part::Kernels, "Changed kernels") }
                        { tab(Part::Lines, "Line by line") }
                    </div>
                }
                if shows_lines && sides.before.dump != sides.after.dump {
                    { checkbox("Same kernel", !chosen.is_unpaired, pair) }
                }
                if part != Part::Matches {
                    { checkbox("Ignore register names", ignore_registers, ignore) }
                }
            </div>
            if part != Part::Matches {
                <div class="sides">{ for [Side::Before, Side::After].map(|side| picker(&page, sides, side, shows_lines, note_lone.clone())) }</div>
            }
            { match part {
                Part::Matches => html! { <matches::Matches {sides} onopen={open_pair} /> },
                Part::Kernels => {
                    let dumps = DumpPair { left: sides.before.dump, right: sides.after.dump, ignore_registers };
                    html! { <pairs::Pairs {dumps} onopen={open_pair} oncancel={leave} /> }
                }
                Part::Lines if pairing == Pairing::Pending => Html::default(),
                Part::Lines if pairing == Pairing::Missing => html! {
                    <p class="caution">{ "Only one of the dumps has this kernel. Untick Same kernel to compare two different ones." }</p>
                },
                Part::Lines => {
                    let key = format!("{sides:?}");
                    html! { <lines::Lines {key} left={sides.before} right={sides.after} {ignore_registers} /> }
                }
            } }
        </>
    }
}

/// It shows only if the comparison is slow.
fn cancel_button(onclick: Callback<MouseEvent>) -> Html {
    html! { <button type="button" class="when-slow" {onclick}>{ "Cancel comparison" }</button> }
}
