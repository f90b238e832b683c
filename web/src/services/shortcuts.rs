//! Keys that work anywhere on the page.

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

use super::{Page, browser::window};
use crate::state::Action;

/// Boxes whose text is no part of the query keep the browser's own undo.
const OTHER_TEXT_BOXES: &str = "dialog *, :is(textarea, input[type=text], input[type=search]):not(.matcher *)";

pub fn listen(page: &Page) -> EventListener {
    let dispatcher = page.state.dispatcher();
    EventListener::new_with_options(
        &window(),
        "keydown",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if let Some(action) = event.dyn_ref().and_then(action_of) {
                event.prevent_default();
                dispatcher.dispatch(action);
            }
        },
    )
}

fn action_of(event: &KeyboardEvent) -> Option<Action> {
    let target = event.target()?.dyn_into::<Element>().ok()?;
    if !(event.ctrl_key() || event.meta_key()) || event.alt_key() || target.matches(OTHER_TEXT_BOXES) == Ok(true) {
        return None;
    }
    match (event.key().to_lowercase().as_str(), event.shift_key()) {
        ("z", false) => Some(Action::Undo),
        ("z", true) => Some(Action::Redo),
        ("y", false) if event.ctrl_key() => Some(Action::Redo),
        _ => None,
    }
}
