//! The left half: opening a dump, and its tabs.

use crate::workbench::{Overview, counted};
use yew::prelude::*;

use super::compare::Compare;
use super::findings::FindingsTab;
use super::graph::GraphTab;
use super::kernels::KernelTable;
use super::learn::ExampleSwitch;
use super::loops::LoopsTab;
use super::trails::Trails;
use super::{dumps::open_dumps, listing::Listing, paste_dialog::PasteButton};
use crate::components::scroll_memory::ScrollMemory;
use crate::services::{Page, intake, use_page};
use crate::state::{Action, Tab};

#[derive(Properties, PartialEq)]
pub struct CodePaneProps {
    pub trails: Trails,
}

#[component]
pub fn CodePane(CodePaneProps { trails }: &CodePaneProps) -> Html {
    let page = use_page();
    // Held here so that they outlive a visit to another tab.
    let [in_listing, in_table] = (*use_memo((), |()| <[ScrollMemory; 2]>::default())).clone();
    let current = page.state.tab();
    let tab = |tab: Tab, title: &str| {
        let onclick = page.on(move |_| Action::ShowTab(tab));
        html! { <button type="button" aria-pressed={(tab == current).to_string()} {onclick}>{ title }</button> }
    };
    html! {
        <section class="code-pane playground" aria-label="Dump">
            <div class="toolbar">
                // The Checks view has them meanwhile.
                if !page.state.shows_checks {
                    { dump_controls(&page) }
                }
                <div class="tabs" role="group" aria-label="View">
                    { tab(Tab::Listing, "Listing") }
                    { tab(Tab::Graph, "Graph") }
                    { tab(Tab::Loops, "Loops") }
                    { tab(Tab::Findings, "Findings") }
                    { tab(Tab::Kernels, "Kernels") }
                    if page.state.dumps.len() > 1 || current == Tab::Compare {
                        { tab(Tab::Compare, "Compare") }
                    }
                </div>
            </div>
            if !page.state.shows_checks {
                { open_dumps(&page) }
            }
            if let Some(title) = page.state.example.clone() {
                <ExampleSwitch {title} />
            }
            { page.state.overview.as_ref().map(unreadable_lines).unwrap_or_default() }
            { match current {
                Tab::Listing => html! { <Listing memory={in_listing} trails={trails.clone()} /> },
                Tab::Graph => html! { <GraphTab trails={trails.clone()} /> },
                Tab::Loops => html! { <LoopsTab /> },
                Tab::Findings => html! { <FindingsTab /> },
                Tab::Kernels => html! { <KernelTable memory={in_table} /> },
                Tab::Compare => html! { <Compare /> },
            } }
        </section>
    }
}

/// The ways to open a dump, and the name of the one on show.
pub fn dump_controls(page: &Page) -> Html {
    html! {
        <>
            <label class="button">
                { "Open dump" }<input id="open-dump" type="file" multiple=true onchange={page.with(intake::open_picked)} />
            </label>
            <PasteButton />
            { page.state.overview.as_ref().map(summary).unwrap_or_default() }
        </>
    }
}

fn summary(overview: &Overview) -> Html {
    let kernels = counted(overview.kernels, "kernel");
    let instructions = counted(overview.instructions, "instruction");
    html! {
        <p class="dump-summary" title={overview.name.clone()}>
            <strong>{ &overview.name }</strong><span>{ format!(" {kernels}") }</span><span>{ format!(", {instructions}") }</span>
        </p>
    }
}

fn unreadable_lines(overview: &Overview) -> Html {
    if overview.unreadable_count == 0 {
        return Html::default();
    }
    let lines = counted(overview.unreadable_count, "line");
    let look = if overview.unreadable_count == 1 {
        "looks like an instruction"
    } else {
        "look like instructions"
    };
    html! {
        <details class="unreadable">
            <summary>{ format!("{lines} {look} but could not be read") }</summary>
            <ul tabindex="0" aria-label="Unreadable lines">
                for unreadable in &overview.unreadable {
                    <li>{ format!("Line {}: ", unreadable.line) }<code>{ &unreadable.text }</code></li>
                }
                if overview.unreadable_count > overview.unreadable.len() {
                    <li>{ format!("Only the first {} are listed.", overview.unreadable.len()) }</li>
                }
            </ul>
        </details>
    }
}
