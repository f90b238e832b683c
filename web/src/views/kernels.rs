//! The dump's kernels, filtered by name, with their match counts.

use sassmatch::workbench::{KernelRow, Seek, counted, grouped};
use yew::prelude::*;

use super::listing_row::undecided;
use crate::components::{controls::typed_text, virtual_rows::use_virtual_rows};
use crate::protocol::questions::Kernels;
use crate::services::{Page, use_answer, use_page};

const ROW_HEIGHT: u8 = 26;

#[derive(Properties, PartialEq)]
pub struct KernelListProps {
    pub filter: UseStateHandle<String>,
}

#[component]
pub fn KernelList(KernelListProps { filter }: &KernelListProps) -> Html {
    let page = use_page();
    let total = use_state_eq(|| 0);
    let list = use_virtual_rows(*total, ROW_HEIGHT, (0, 0));
    let fetched = use_answer(Kernels { filter: (**filter).clone(), range: list.wanted() });
    use_effect_with(fetched.as_ref().map_or(0, |page| page.answer.total), {
        let total = total.setter();
        move |&count| total.set(count)
    });
    let (first, kernels) =
        fetched.as_ref().map_or((0, &[][..]), |page| (page.question.range.start, &page.answer.kernels));

    let setter = filter.setter();
    html! {
        <>
            <div class="toolbar secondary">
                <input type="search" class="find" aria-label="Filter kernels" placeholder="Filter by name"
                    spellcheck="false" value={(**filter).clone()} oninput={move |event| setter.set(typed_text(&event))} />
                <span class="muted">{ counted(*total, "kernel") }</span>
            </div>
            <div class="kernel columns" aria-hidden="true">
                <span>{ "Kernel" }</span><span>{ "Arch" }</span><span>{ "Instr." }</span><span>{ "Matches" }</span>
            </div>
            <div class="scroller kernels" ref={&list.node} onscroll={&list.onscroll} role="group" aria-label="Kernels">
                { list.place(first, kernels.iter().map(|kernel| row(&page, kernel)).collect()) }
            </div>
        </>
    }
}

fn row(page: &Page, kernel: &KernelRow) -> Html {
    // A kernel opens on its first match, if it has one.
    let seek = match kernel.matches {
        0 => Seek::Instruction(kernel.first),
        _ => Seek::Match { from: kernel.first.checked_sub(1), backward: false },
    };
    html! {
        <button type="button" key={kernel.index} class="row kernel" onclick={page.with(move |page, _| page.go_to(seek.clone()))}>
            <span class="title" title={format!("{}\n{}", kernel.title, kernel.name)}>{ &kernel.title }</span>
            <span class="muted">{ &kernel.arch }</span>
            <span class="muted">{ grouped(kernel.instructions) }<span class="unseen">{ " instructions" }</span></span>
            if let Some(reason) = &kernel.undecided {
                { undecided(reason) }
            } else {
                <span class={classes!("count", (kernel.matches > 0).then_some("some"))}>
                    { grouped(kernel.matches) }<span class="unseen">{ " matching" }</span>
                </span>
            }
        </button>
    }
}
