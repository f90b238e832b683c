//! The lessons, and the task of the one that is open, checked as the user works.

use crate::workbench::{Case, CaseOutcome, LESSONS, Query};
use yew::prelude::*;

use super::{prose, sample_work};
use crate::protocol::views::CheckLesson;
use crate::services::{
    Page,
    browser::{blob_of, element, focus_when_drawn},
    use_answer, use_page, workspaces,
};
use crate::state::Action;

const OPEN_LESSON: &str = ".lessons [aria-current]";

fn start(page: &Page, number: usize) {
    let lesson = &LESSONS[number];
    let mut work = sample_work(Query::new(lesson.start), &format!("lesson {}", number + 1));
    work.lesson = Some(number);
    let title = format!("Lesson {}: {}", number + 1, lesson.title);
    workspaces::open_sample(page, title, work, blob_of(&lesson.listing().into()));
    // The button that was pressed may have gone with the last lesson.
    focus_when_drawn(OPEN_LESSON);
}

#[component]
pub fn Lessons() -> Html {
    let page = use_page();
    let item = |number: usize| {
        let (lesson, is_current) = (&LESSONS[number], page.state.lesson == Some(number));
        let start = page.with(move |page, _| start(page, number));
        let onpass = page.on(move |()| Action::PassLessons(vec![number]));
        html! {
            <li>
                <button type="button" aria-current={is_current.then_some("step")} onclick={start}>
                    { format!("{}. {}", number + 1, lesson.title) }
                    if page.state.passed_lessons.contains(&number) {
                        <span class="right">{ " ✓ done" }</span>
                    }
                </button>
                if is_current {
                    <Task {number} {onpass} />
                }
            </li>
        }
    };
    html! {
        <div class="drawer-body">
            <p class="muted">{ "A lesson opens in a workspace of its own. Your browser’s Back button returns to your work." }</p>
            <ol class="lessons">{ for (0..LESSONS.len()).map(item) }</ol>
        </div>
    }
}

#[derive(Properties, PartialEq)]
struct TaskProps {
    number: usize,
    onpass: Callback<()>,
}

#[component]
fn Task(&TaskProps { number, ref onpass }: &TaskProps) -> Html {
    let page = use_page();
    let lesson = &LESSONS[number];
    let checked = use_answer(CheckLesson { number });
    let outcomes = checked
        .as_ref()
        .and_then(|checked| checked.content.as_deref());
    let is_right = |outcome: &&CaseOutcome| **outcome == CaseOutcome::Right;
    let right = outcomes.unwrap_or_default().iter().filter(is_right).count();
    let is_passed = right == lesson.cases.len();
    use_effect_with((), |()| {
        if let Some(title) = element(OPEN_LESSON) {
            title.scroll_into_view();
        }
    });
    let onpass = onpass.clone();
    use_effect_with(is_passed, move |&is_passed| {
        if is_passed {
            onpass.emit(());
        }
    });

    let progress = match outcomes {
        _ if is_passed => "Done: every kernel is right.".to_owned(),
        None if checked.is_some() => "The matcher has an error.".to_owned(),
        _ => format!("{right} of {} kernels are right.", lesson.cases.len()),
    };
    html! {
        <article>
            for paragraph in lesson.paragraphs {
                <p>{ prose(paragraph) }</p>
            }
            <div class="task">
                <p><strong>{ "Task. " }</strong>{ prose(lesson.task) }</p>
                <ul aria-label="Kernels of the task">
                    for (index, case) in lesson.cases.iter().enumerate() {
                        { case_row(case, outcomes.and_then(|outcomes| outcomes.get(index))) }
                    }
                </ul>
                <p role="status" aria-label="Progress" class={classes!(is_passed.then_some("right"))}>{ progress }</p>
                if let Some(next) = LESSONS.get(number + 1) {
                    <div>
                        <button type="button" class={classes!(is_passed.then_some("primary"))}
                            onclick={page.with(move |page, _| start(page, number + 1))}>
                            { format!("Next lesson: {}", next.title) }
                        </button>
                    </div>
                }
            </div>
            <details><summary>{ "Hint" }</summary><p>{ prose(lesson.hint) }</p></details>
            <details><summary>{ "One solution" }</summary><pre class="sample">{ lesson.solution }</pre></details>
        </article>
    }
}

fn case_row(case: &Case, outcome: Option<&CaseOutcome>) -> Html {
    let (class, symbol, words) = match outcome {
        Some(CaseOutcome::Right) => ("right", "✓", "right"),
        Some(CaseOutcome::Wrong) => ("wrong", "✗", "wrong"),
        Some(CaseOutcome::Undecided) => ("note", "?", "undecided"),
        None => ("muted", "·", "not checked"),
    };
    html! {
        <li>
            <span {class} role="img" aria-label={words} title={words}>{ symbol }</span>
            <code>{ case.kernel }</code>
            <span class="muted">{ if case.must_match { "must match" } else { "must not" } }</span>
        </li>
    }
}
