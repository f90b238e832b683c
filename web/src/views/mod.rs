//! The screen, one region a file: the code on the left, the matcher and what it found on the right.

mod across_targets;
mod advice;
mod chart;
mod checks;
mod code_pane;
mod compare;
mod dumps;
mod editor;
mod expectations;
mod exports;
mod find_bar;
mod findings;
mod form;
mod graph;
mod header;
mod kernels;
mod learn;
mod listing;
mod listing_bars;
mod listing_row;
mod loops;
mod machine_code;
mod matcher;
mod near_misses;
mod notices;
mod paste_dialog;
mod pasted_test;
mod quoted;
mod regex;
mod result;
mod save_status;
mod selection;
mod sequence;
mod shortcut_list;
mod source;
mod step;
mod trails;
mod typed_field;
mod workspaces;

use std::rc::Rc;

use crate::workbench::Seek;
use gloo_events::EventListener;
use yew::prelude::*;

use crate::components::highlight::{HighlightScope, Mark};
use crate::components::splitter::{Splitter, Unit};
use crate::protocol::views::{DetailOf, Locate, RegexFor, Steps, Warnings};
use crate::services::{self, Page, intake, shortcuts, use_content, use_new_page, use_page};
use crate::state::Action;

/// In percent, as `layout.css` has it.
const USUAL_CODE_WIDTH: u16 = 55;

/// Owns the page, and takes what comes to it from outside: keys, drops, pastes and links.
#[component]
pub fn App() -> Html {
    let page = use_new_page(services::workspaces::example_query);
    use_effect_with((), {
        let page = page.clone();
        move |()| {
            services::workspaces::start(&page);
        }
    });
    // Anything that came sooner would go into no workspace.
    use_effect_with(page.state.has_workspace(), {
        let page = page.clone();
        move |&has_workspace| {
            let listeners = has_workspace.then(|| listen(&page));
            move || drop(listeners)
        }
    });
    use_effect_with(page.clone(), services::workspaces::follow);
    let filter = page.state.listing_filter().map(str::to_owned);
    use_effect_with(
        (
            page.state.settled_dump(),
            page.state.focus.unplaced,
            filter,
            page.state.display.padding,
        ),
        {
            let page = page.clone();
            move |_| find_selection_again(&page)
        },
    );
    use_effect_with(page.state.pasted_listing.clone(), {
        let page = page.clone();
        move |lines| {
            if let Some(lines) = lines {
                intake::open_quoted(&page, lines);
            }
        }
    });
    html! {
        if page.state.has_workspace() {
            <ContextProvider<Page> context={page}><Playground /></ContextProvider<Page>>
        }
    }
}

fn listen(page: &Page) -> Vec<EventListener> {
    let mut listeners = vec![shortcuts::listen(page)];
    listeners.extend(intake::listen(page));
    listeners.extend(services::workspaces::listen(page));
    listeners
}

/// Filtering or folding the listing moves the selected instruction to another line, and a dump that comes back
/// on show has only the instruction's number.
fn find_selection_again(page: &Page) {
    let state = &page.state;
    let selected = state.focus.unplaced.or(state.selected_instruction());
    let Some((dump, instruction)) = state.settled_dump().zip(selected) else {
        return;
    };
    let seek = Seek::Instruction(instruction);
    page.ask(Locate { seek }, move |page, place| {
        if page.state.settled_dump() == Some(dump) {
            page.dispatch(Action::Relocate(instruction, place));
        }
    });
}

#[component]
fn Playground() -> Html {
    let page = use_page();
    let instruction = page.state.selected_instruction();
    let regex = use_content(RegexFor { instruction });
    let detail = use_content(DetailOf { instruction });
    let steps: Rc<[_]> = use_content(Steps { instruction }).into();
    let expectations = page.state.written_expectations();
    let warnings: Rc<[_]> = use_content(Warnings { expectations }).into();
    let trails = trails::use_trails();
    let (groups, variables) = match &regex {
        Some(regex) => (Rc::from(&regex.groups[..]), Rc::from(&regex.variables[..])),
        None => (Rc::default(), Rc::default()),
    };
    // A sequence's regexes are in its steps.
    let regex = regex.filter(|regex| steps.is_empty() || !regex.text.is_empty());
    let regex = regex.filter(|_| page.state.shows_regex());
    let failing = detail
        .as_ref()
        .and_then(|detail| detail.failure.as_ref()?.field.clone());
    let marks = detail.as_ref().map(Mark::all_of).unwrap_or_default();
    let code_width = page.state.display.panes.code;
    let resize = page.on_display(|display, width| display.panes.code = width);
    let line = detail.as_ref().map(|detail| detail.row.clone());
    html! {
        <HighlightScope {groups} {variables} {marks}>
            <header::Header selected_arch={detail.as_ref().map(|detail| detail.kernel.arch)} />
            <main class={classes!(page.state.shows_checks.then_some("shows-checks"))} style={code_width.map(|width| format!("--code:{width}%"))}>
                <div class="notices">
                    <save_status::SaveStatus />
                    <notices::Notices />
                </div>
                if page.state.shows_checks {
                    <checks::Checks key={page.state.openings} />
                }
                <code_pane::CodePane trails={trails.clone()} />
                <Splitter label="Width of the code" unit={Unit::Percent} width={code_width.unwrap_or(USUAL_CODE_WIDTH)} onresize={resize} />
                <div class="inspector playground">
                    <matcher::MatcherPanel {steps} {failing} warnings={warnings.clone()} />
                    <result::ResultPanel {line} {warnings} />
                    if let Some(regex) = regex {
                        <regex::RegexPanel {regex} />
                    }
                    <selection::SelectionPanel {detail} {trails} />
                </div>
            </main>
        </HighlightScope>
    }
}
