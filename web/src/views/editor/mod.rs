//! The matcher's text, with colours, faults and warnings underlined, help on hover, and completion.
//!
//! Typing goes to a plain text box, so input methods, screen readers and the page's own undo work as usual.

mod backdrop;
mod hover;
mod suggestions;

use std::ops::Range;
use std::rc::Rc;

use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

use crate::protocol::views::Mnemonics;
use crate::services::{Page, use_answer, use_page};
use crate::state::{Action, Change};
use crate::workbench::{Warning, form};
use crate::writing::{Completions, completions, head_of};
use backdrop::backdrop;
use hover::Hovered;
use suggestions::{LIST_ID, Suggestions, option_id};

/// Completion is under way.
#[derive(Clone, PartialEq)]
struct Completing {
    /// It ends if anything else changes the text.
    text: String,
    caret: usize,
    active: usize,
}

impl Completing {
    fn at_caret(text_box: &HtmlTextAreaElement) -> Option<Self> {
        let text = text_box.value();
        let units = text_box.selection_start().ok()?? as usize;
        let before: Vec<u16> = text.encode_utf16().take(units).collect();
        let caret = String::from_utf16_lossy(&before).len();
        Some(Self {
            text,
            caret,
            active: 0,
        })
    }
}

#[derive(Properties, PartialEq)]
pub struct EditorProps {
    pub warnings: Rc<[Warning]>,
}

#[component]
pub fn Editor(EditorProps { warnings }: &EditorProps) -> Html {
    let page = use_page();
    let text_box = use_node_ref();
    let (completing, hovered) = (
        use_state_eq(|| None::<Completing>),
        use_state_eq(|| None::<Hovered>),
    );
    let text = &page.state.query.matcher;
    let current = (*completing).clone().filter(|each| each.text == *text);
    let mnemonics = use_answer(Mnemonics {});
    let mnemonics = mnemonics.map(|answer| answer.content).unwrap_or_default();
    let offered = current
        .as_ref()
        .map(|each| completions(text, each.caret, &mnemonics));
    let offered = offered.filter(|offered| !offered.suggestions.is_empty());
    let last = offered
        .as_ref()
        .map_or(0, |offered| offered.suggestions.len() - 1);
    let active = current.as_ref().map_or(0, |each| each.active.min(last));

    let onpick = page.with({
        let (text_box, offered, completing) =
            (text_box.clone(), offered.clone(), completing.setter());
        move |page, index| {
            if let Some((text_box, offered)) = text_box.cast().zip(offered.as_ref()) {
                completing.set(accept(page, &text_box, offered, index));
            }
        }
    });
    let oninput = page.with({
        let (completing, hovered, is_open) =
            (completing.setter(), hovered.setter(), offered.is_some());
        move |page, event: InputEvent| {
            let text_box: HtmlTextAreaElement = event.target_unchecked_into();
            page.dispatch(Action::Change(Change::TypeMatcher(text_box.value())));
            hovered.set(None);
            completing.set(
                Completing::at_caret(&text_box).filter(|_| invites_completion(&event, is_open)),
            );
        }
    });
    let onkeydown = {
        let (completing, onpick) = (completing.setter(), onpick.clone());
        let open = current.filter(|_| offered.is_some());
        move |event: KeyboardEvent| {
            let moved_to = |active| open.clone().map(|old| Completing { active, ..old });
            match event.key().as_str() {
                _ if event.is_composing() => return,
                " " if event.ctrl_key() => {
                    completing.set(Completing::at_caret(&event.target_unchecked_into()))
                }
                "ArrowLeft" | "ArrowRight" | "Home" | "End" => return completing.set(None),
                _ if open.is_none() || event.shift_key() => return,
                "ArrowDown" => completing.set(moved_to((active + 1) % (last + 1))),
                "ArrowUp" => completing.set(moved_to(active.checked_sub(1).unwrap_or(last))),
                "Enter" | "Tab" => onpick.emit(active),
                "Escape" => completing.set(None),
                _ => return,
            }
            event.prevent_default();
        }
    };
    let close = Callback::from(move |()| completing.set(None));
    let hover = Callback::from({
        let hovered = hovered.setter();
        move |word| hovered.set(word)
    });

    let problem = page.state.problem();
    let fault = problem
        .filter(|problem| problem.matcher == *text)
        .and_then(|problem| problem.span.as_ref());
    // While the text has a problem, the warnings are about an earlier one.
    let warnings = if problem.is_none() {
        warnings.clone()
    } else {
        Rc::default()
    };
    let doubts = use_memo((text.clone(), warnings), |(text, warnings)| {
        doubted_spans(text, warnings)
    });
    html! {
        <div class="editor">
            { backdrop(text, fault, &doubts) }
            <textarea ref={text_box} aria-label="Matcher text" value={text.clone()} rows="1"
                spellcheck="false" autocapitalize="off" autocomplete="off" aria-autocomplete="list"
                aria-invalid={problem.map(|_| "true")} aria-describedby={problem.map(|_| "matcher-problem")}
                aria-controls={offered.as_ref().map(|_| LIST_ID)} aria-activedescendant={offered.as_ref().map(|_| option_id(active))}
                {oninput} {onkeydown} onblur={close.reform(drop)} onclick={close.reform(drop)}
                onmousemove={hover.reform(|event| Hovered::under(&event))} onmouseleave={hover.reform(|_| None)} />
            if let Some(completions) = offered {
                <Suggestions {completions} {active} {onpick} />
            } else {
                { hovered.and_then(|word| word.tip(text)).unwrap_or_default() }
            }
        </div>
    }
}

fn doubted_spans(text: &str, warnings: &[Warning]) -> Vec<Range<usize>> {
    // Most texts have none, and need not be parsed again.
    if warnings.is_empty() {
        return Vec::new();
    }
    let spans = form::spans_of(text, warnings.iter().map(Warning::path)).unwrap_or_default();
    spans.into_iter().map(|span| head_of(text, span)).collect()
}

/// Typing a name does, and so does correcting one. A paste does not.
fn invites_completion(event: &InputEvent, is_open: bool) -> bool {
    match (
        event.input_type().as_str(),
        event.data().unwrap_or_default().as_bytes(),
    ) {
        ("insertText", [typed]) => typed.is_ascii_alphanumeric() || b"_.='\"|".contains(typed),
        ("deleteContentBackward", _) => is_open,
        _ => false,
    }
}

/// Writes a suggestion. Completion goes on after an option's name, since its value must follow.
fn accept(
    page: &Page,
    text_box: &HtmlTextAreaElement,
    offered: &Completions,
    index: usize,
) -> Option<Completing> {
    let (old, chosen) = (text_box.value(), &offered.suggestions.get(index)?.text);
    let before = format!("{}{chosen}", old.get(..offered.span.start)?);
    let text = format!("{before}{}", old.get(offered.span.end..)?);
    let caret = before.encode_utf16().count() as u32;
    text_box.set_value(&text);
    _ = text_box.set_selection_range(caret, caret);
    page.dispatch(Action::Change(Change::TypeMatcher(text)));
    Completing::at_caret(text_box).filter(|_| chosen.ends_with('='))
}
