//! The asserts of a pasted test, each with its verdict in both flavors.

use sassmatch::Flavor;
use sassmatch::english::{counted, grouped};
use sassmatch::python::{Answer, Report, Verdict};
use yew::prelude::*;

/// A longer table would stall the page.
const MOST_ROWS: usize = 100;

/// What the result reads in place of a count, which would look like a pass.
pub fn headline(report: &Report, flavor: Flavor) -> Option<String> {
    match report.verdict(flavor) {
        Verdict::Fails(place) => Some(format!("The test fails: {place}")),
        Verdict::Undecided(place) if !report.lacks_code() => {
            Some(format!("The test is undecided: {place}"))
        }
        _ => None,
    }
}

pub fn answers(report: &Report) -> Html {
    let (exact, reprospect) = (
        report.verdict(Flavor::Exact),
        report.verdict(Flavor::Reprospect),
    );
    let all = report.answers();
    let mut shown: Vec<&Answer> = all.iter().collect();
    if all.len() > MOST_ROWS {
        shown.sort_by_key(|answer| {
            answer.exact == Verdict::Passes && answer.reprospect == Verdict::Passes
        });
        shown.truncate(MOST_ROWS);
    }
    html! {
        <section class="pasted-test" aria-label="Pasted test">
            if exact != reprospect {
                <p class="note">{ "ReProspect differs from the exact flavor on this test." }</p>
            }
            <div class="answers" role="group" aria-label="Asserts" tabindex="0">
                <table>
                    <thead>
                        <tr>
                            <th scope="col">{ "Line" }</th>
                            <th scope="col">{ "Statement" }</th>
                            <th scope="col">{ "Exact" }</th>
                            <th scope="col">{ "ReProspect" }</th>
                        </tr>
                    </thead>
                    <tbody>
                        { for shown.iter().map(|answer| row(answer)) }
                    </tbody>
                    <tfoot>
                        <tr>
                            <th scope="row" colspan="2">{ "The whole test" }</th>
                            { cell(&exact) }
                            { cell(&reprospect) }
                        </tr>
                    </tfoot>
                </table>
            </div>
            if all.len() > MOST_ROWS {
                <p class="note">
                    { format!("Showing {} of {}, with those that do not pass first.", grouped(MOST_ROWS), counted(all.len(), "answer")) }
                </p>
            }
            for note in report.notes() {
                <p class="note">{ note }</p>
            }
        </section>
    }
}

fn row(answer: &Answer) -> Html {
    let reasons = match (answer.exact.reason(), answer.reprospect.reason()) {
        (Some(exact), Some(reprospect)) if exact == reprospect => vec![exact.to_owned()],
        (exact, reprospect) => {
            let exact = exact.map(|reason| format!("Exact: {reason}"));
            let reprospect = reprospect.map(|reason| format!("ReProspect: {reason}"));
            exact.into_iter().chain(reprospect).collect()
        }
    };
    html! {
        <tr>
            <th scope="row">{ answer.line }</th>
            <td>
                <code>{ &answer.text }</code>
                if let Some(case) = &answer.case {
                    <p class="case">{ case }</p>
                }
                for reason in reasons {
                    <p>{ reason }</p>
                }
            </td>
            { cell(&answer.exact) }
            { cell(&answer.reprospect) }
        </tr>
    }
}

fn cell(verdict: &Verdict) -> Html {
    html! { <td data-verdict={verdict.label()}>{ verdict.label() }</td> }
}
