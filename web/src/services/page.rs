//! How a view reads the state, changes it, and asks the worker.

use std::rc::Rc;

use sassmatch::workbench::Seek;
use wasm_bindgen::UnwrapThrowExt;
use yew::prelude::*;

use super::Client;
use crate::protocol::questions::{Locate, Question};
use crate::state::{Action, Change, Pick, State};

#[derive(Clone)]
pub struct Page {
    pub state: UseReducerHandle<State>,
    pub client: Rc<Client>,
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state
    }
}

impl Page {
    /// A callback that dispatches the action made from its input.
    pub fn on<T>(&self, action: impl Fn(T) -> Action + 'static) -> Callback<T> {
        let dispatcher = self.state.dispatcher();
        Callback::from(move |input| dispatcher.dispatch(action(input)))
    }

    /// A callback that edits the query.
    pub fn on_change<T>(&self, change: impl Fn(T) -> Change + 'static) -> Callback<T> {
        self.on(move |input| Action::Change(change(input)))
    }

    /// A callback that is given the page along with its input.
    pub fn with<T>(&self, handle: impl Fn(&Self, T) + 'static) -> Callback<T> {
        let page = self.clone();
        Callback::from(move |input| handle(&page, input))
    }

    pub fn go_to(&self, seek: Seek) {
        self.try_go_to(seek, |_| ());
    }

    /// Selects what `seek` finds, and tells `on_outcome` whether it found anything.
    pub fn try_go_to(&self, seek: Seek, on_outcome: impl FnOnce(bool) + 'static) {
        let dispatcher = self.state.dispatcher();
        self.client.ask(Locate { seek }, move |place| {
            on_outcome(place.is_some());
            if let Some(place) = place {
                dispatcher.dispatch(Action::Select(place));
            }
        });
    }

    pub fn pick(&self, seek: Seek, pick: Pick) {
        let dispatcher = self.state.dispatcher();
        self.client.ask(Locate { seek }, move |place| {
            place.into_iter().for_each(|place| dispatcher.dispatch(Action::Pick(place, pick)));
        });
    }

    pub fn go_to_match(&self, backward: bool) {
        self.go_to(Seek::Match { from: self.state.selected_instruction(), backward });
    }
}

#[hook]
pub fn use_page() -> Page {
    use_context().expect_throw("every view is inside App")
}

/// An answer with its question, which may be older than the one last asked.
pub struct Answered<Q: Question> {
    pub question: Q,
    pub answer: Q::Answer,
}

/// Asks again whenever the question, the dump or the result changes. The last answer stays until the next arrives.
#[hook]
pub fn use_answer<Q>(question: Q) -> Option<Rc<Answered<Q>>>
where
    Q: Question,
{
    let revision = use_page().state.revision;
    use_answer_at(question, revision)
}

/// Asks again only when the question or `revision` changes.
#[hook]
pub fn use_answer_at<Q>(question: Q, revision: u32) -> Option<Rc<Answered<Q>>>
where
    Q: Question,
{
    let page = use_page();
    let latest = use_state(|| None);
    let setter = latest.setter();
    use_effect_with((question, revision), move |(question, _)| {
        let question = question.clone();
        let keep = |question| move |answer| setter.set(Some(Rc::new(Answered { question, answer })));
        let generation = page.client.ask(question.clone(), keep(question));
        move || page.client.withdraw(generation)
    });
    (*latest).clone()
}
