//! The matcher, as a form and as text. Editing either updates the other.

use std::rc::Rc;

use crate::workbench::{StepView, Warning, form};
use yew::prelude::*;

use super::{editor::Editor, expectations::MustLines, form::FormContext};
use crate::components::highlight::use_highlight;
use crate::protocol::Problem;
use crate::services::{browser::focus_when_drawn, use_page};
use crate::state::{Action, Change};

/// How much of a long line is quoted on each side of a fault.
const QUOTED_CHARS: usize = 40;

#[derive(Properties, PartialEq)]
pub struct MatcherPanelProps {
    pub steps: Rc<[StepView]>,
    /// The path of the step whose failure is being explained.
    pub failing: Option<sassmatch::OptionPath>,
    pub warnings: Rc<[Warning]>,
}

#[component]
pub fn MatcherPanel(props: &MatcherPanelProps) -> Html {
    let page = use_page();
    let highlight = use_highlight();
    let described = use_memo(page.state.form_source.clone(), |text| {
        form::describe(text).ok()
    });
    let problem = page.state.problem();
    let context = FormContext {
        page: &page,
        steps: &props.steps,
        failing: props.failing.as_ref(),
        faulty: problem.and_then(|problem| problem.field.as_ref()),
        highlight: &highlight,
    };
    let is_form_behind = page.state.is_form_behind();
    let return_to_form = page.on_change(|_| {
        focus_when_drawn(".editor > textarea");
        Change::ReturnToForm
    });
    let save_as_check = page.on(|_| {
        focus_when_drawn(".new-check input");
        Action::ShowChecks
    });
    html! {
        <section class={classes!("panel", "matcher", problem.map(|_| "stale"))}
            aria-labelledby="matcher-title" onfocusout={page.on(|_| Action::EndTyping)}>
            <div class="panel-head">
                <h2 id="matcher-title">{ "Matcher" }</h2>
                <span class="row-buttons">
                    <button type="button" title="Ctrl+Z" disabled={!page.state.history.can_undo()}
                        onclick={page.on(|_| Action::Undo)}>{ "Undo" }</button>
                    <button type="button" title="Ctrl+Shift+Z" disabled={!page.state.history.can_redo()}
                        onclick={page.on(|_| Action::Redo)}>{ "Redo" }</button>
                    <button type="button" id="save-as-check" onclick={save_as_check}>{ "Save as check" }</button>
                </span>
            </div>
            <fieldset class="root-form" disabled={is_form_behind}>
                { (*described).as_ref().map(|form| context.root(form)).unwrap_or_default() }
            </fieldset>
            <Editor warnings={props.warnings.clone()} />
            if let Some(problem) = problem {
                <div id="matcher-problem" class="problem" role="alert">
                    <p>{ &problem.message }</p>
                    if let Some(Quote { before, fault, after }) = quote(problem) {
                        <pre>{ before }<mark>{ fault }</mark>{ after }</pre>
                    }
                    if is_form_behind {
                        <div class="offers">
                            <span>{ "The form shows an earlier matcher until this is mended." }</span>
                            <button type="button" onclick={return_to_form}>{ "Restore that one" }</button>
                        </div>
                    }
                </div>
            }
            <MustLines />
        </section>
    }
}

/// The faulty text, with its neighbours on the same line.
#[derive(Debug, PartialEq)]
struct Quote<'a> {
    before: &'a str,
    fault: &'a str,
    after: &'a str,
}

fn quote(problem: &Problem) -> Option<Quote<'_>> {
    let (text, span) = (&problem.matcher, problem.span.clone()?);
    let before = text.get(..span.start)?.rsplit('\n').next()?;
    let after = text.get(span.end..)?.split('\n').next()?;
    let first_quoted = before.char_indices().nth_back(QUOTED_CHARS);
    let first_unquoted = after.char_indices().nth(QUOTED_CHARS);
    Some(Quote {
        before: first_quoted.map_or(before, |(at, _)| &before[at..]),
        fault: text.get(span)?,
        after: first_unquoted.map_or(after, |(at, _)| &after[..at]),
    })
}

#[test]
fn a_quote_keeps_to_the_faulty_line_and_refuses_a_span_outside_the_text() {
    let at = |span| Problem {
        message: String::new(),
        matcher: "a(\n é=bad,\n)".into(),
        span: Some(span),
        field: None,
    };
    let expected = Quote {
        before: " é=",
        fault: "bad",
        after: ",",
    };
    assert_eq!(quote(&at(7..10)), Some(expected));
    assert_eq!(quote(&at(5..6)), None);
    assert_eq!(quote(&at(40..41)), None);
}
