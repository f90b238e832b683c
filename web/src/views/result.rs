//! The count of matches, stepping through them, and what nearly matched.

use std::rc::Rc;

use yew::prelude::*;

use super::{chart, near_misses::near_misses, pasted_test};
use crate::components::controls::icon_button;
use crate::protocol::views::{Bars, TestAnswers};
use crate::services::{use_answer, use_page};
use crate::state::{Action, Change, Direction};
use crate::workbench::{InstructionRow, Warning};

#[derive(Properties, PartialEq)]
pub struct ResultPanelProps {
    /// The selected line. A phone shows it here, since its listing is out of sight.
    pub line: Option<InstructionRow>,
    pub warnings: Rc<[Warning]>,
}

#[component]
pub fn ResultPanel(props: &ResultPanelProps) -> Html {
    let page = use_page();
    let overview = page.state.overview.as_ref();
    let overview = overview.filter(|overview| overview.kernels > 0);
    let has_matches = overview.is_some_and(|overview| overview.matches > 0);
    let step =
        |direction| has_matches.then(|| page.with(move |page, _| page.go_to_match(direction)));
    let can_cancel =
        page.state.loading.is_none() && overview.is_some_and(|overview| overview.searching);
    let chart = use_answer(Bars {});
    let chart = chart.as_ref().map(|chart| &*chart.content);
    let test = use_answer(TestAnswers {
        instruction: page.state.chosen_instruction(),
    });
    let test = test.as_ref().and_then(|test| Option::as_ref(&test.content));
    let headline = test.and_then(|test| pasted_test::headline(test, page.state.query.flavor));
    html! {
        <div class="panel result">
            <div class="panel-head">
                <p role="status" aria-label="Result" aria-busy={page.state.is_counting().to_string()}>
                    { headline.as_deref().unwrap_or(overview.map_or("", |overview| &overview.result)) }
                </p>
                if can_cancel {
                    <button type="button" class="when-slow" onclick={page.on(|_| Action::CancelSearch)}>
                        { "Cancel search" }
                    </button>
                }
                { chart.map(|chart| chart::menu(&page, chart)).unwrap_or_default() }
                { icon_button("↑", "Previous match", step(Direction::Backward)) }
                { icon_button("↓", "Next match", step(Direction::Forward)) }
            </div>
            { warning_list(&props.warnings) }
            { props.line.as_ref().map(glance).unwrap_or_default() }
            if let Some(samples) = overview.and_then(|overview| overview.samples.as_ref()) {
                <p>{ samples }</p>
            }
            { test.map(pasted_test::answers).unwrap_or_default() }
            if let Some(excerpt) = overview.and_then(|overview| overview.excerpt.as_ref()) {
                <p class="caution excerpt" role="note" aria-label="Excerpt">{ excerpt }</p>
            }
            { overview.map(|overview| gaps(&overview.gaps)).unwrap_or_default() }
            if let Some(warning) = overview.and_then(|overview| overview.arch_warning.as_ref()) {
                <div class="caution offers">
                    <p>{ warning }</p>
                    <button type="button" onclick={page.on_change(|_| Change::Arch(None))}>{ "Use the dump’s architecture" }</button>
                </div>
            }
            { overview.map(|overview| near_misses(&page, overview)).unwrap_or_default() }
            if page.state.problem().is_some() {
                <p class="note">{ "This is the result of the last valid matcher." }</p>
            }
            for reason in overview.iter().flat_map(|overview| &overview.undecided) {
                <p class="caution">{ reason }</p>
            }
            for note in overview.iter().flat_map(|overview| &overview.notes) {
                <p class="note">{ note }</p>
            }
            { chart.map(|chart| chart::bars(&page, chart)).unwrap_or_default() }
        </div>
    }
}

fn glance(line: &InstructionRow) -> Html {
    let text: String = line.tokens.iter().map(|token| &*token.text).collect();
    let verdict = if line.matched {
        "Matches"
    } else {
        "Does not match"
    };
    html! {
        <p class={classes!("glance", line.matched.then_some("matched"))} data-verdict={verdict}>
            <code>{ line.offset.as_deref().unwrap_or_default() }{ " " }{ text }</code>
        </p>
    }
}

fn gaps(sentences: &[String]) -> Html {
    if sentences.is_empty() {
        return Html::default();
    }
    html! {
        <div class="caution gaps" role="note" aria-label="Gaps in the dump">
            <p>{ "Not all of this dump was read, so there may be more matches, and a miss proves nothing." }</p>
            <ul tabindex="0" aria-label="Where">
                for sentence in sentences {
                    <li>{ sentence }</li>
                }
            </ul>
        </div>
    }
}

/// Why the result may not mean what it seems to.
fn warning_list(warnings: &[Warning]) -> Html {
    if warnings.is_empty() {
        return Html::default();
    }
    html! {
        <ul class="caution warnings" aria-label="Warnings" tabindex="0">
            for warning in warnings {
                <li><strong>{ "Warning: " }</strong>{ warning.message() }</li>
            }
        </ul>
    }
}
