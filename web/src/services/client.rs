//! The page's end of the conversation with the worker.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use gloo_events::EventListener;
use sassmatch::workbench::Query;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};
use yew::Callback;

use super::browser::window;
use crate::protocol::{Envelope, Event, LoadEvent, Reply, Request, Source, questions::Question};
use crate::state::Action;

type AnswerHandler = Box<dyn FnOnce(JsValue)>;

pub struct Client {
    dispatch: Callback<Action>,
    connection: RefCell<Option<Connection>>,
    generation: Cell<u32>,
    latest_query: Cell<u32>,
    latest_load: Cell<u32>,
    awaited: RefCell<BTreeMap<u32, AnswerHandler>>,
    opening: RefCell<Option<Source>>,
    /// Kept so that a new worker can read it again.
    opened: RefCell<Option<Source>>,
}

struct Connection {
    worker: Worker,
    /// Requests made before the worker was ready; `None` once it is.
    backlog: Option<Vec<JsValue>>,
    _listeners: [EventListener; 2],
}

impl Client {
    pub fn start(dispatch: Callback<Action>) -> Rc<Self> {
        let client = Rc::new(Self {
            dispatch,
            connection: RefCell::default(),
            generation: Cell::default(),
            latest_query: Cell::default(),
            latest_load: Cell::default(),
            awaited: RefCell::default(),
            opening: RefCell::default(),
            opened: RefCell::default(),
        });
        client.connect();
        client
    }

    /// Replaces a worker that stopped, and gives the new one the query and the last good dump.
    pub fn restart(self: &Rc<Self>, query: Query, selected: Option<u32>) {
        self.dispatch.emit(Action::DismissNotice);
        self.connect();
        self.set_query(query);
        self.select(selected);
        let opened = self.opened.borrow().clone();
        if let Some(source) = opened {
            self.open(source);
        }
    }

    pub fn open(&self, source: Source) {
        self.dispatch.emit(Action::BeginLoad { name: source.name.clone() });
        self.opening.replace(Some(source.clone()));
        self.latest_load.set(self.send(Request::Open(source)));
    }

    pub fn cancel_load(&self) {
        self.send(Request::CancelLoad);
    }

    pub fn set_query(&self, query: Query) {
        self.latest_query.set(self.send(Request::SetQuery(query)));
    }

    pub fn select(&self, instruction: Option<u32>) {
        self.send(Request::Select(instruction));
    }

    /// Returns the question's generation, for [`Self::withdraw`].
    pub fn ask<Q: Question>(&self, question: Q, on_answer: impl FnOnce(Q::Answer) + 'static) -> u32 {
        let generation = self.send(Request::Ask(question.into()));
        let handler = |answer| on_answer(serde_wasm_bindgen::from_value(answer).expect_throw("an unreadable answer"));
        self.awaited.borrow_mut().insert(generation, Box::new(handler));
        generation
    }

    /// Drops the answer to a question that no longer matters.
    pub fn withdraw(&self, generation: u32) {
        self.awaited.borrow_mut().remove(&generation);
    }

    fn connect(self: &Rc<Self>) {
        let Ok(worker) = spawn_worker() else { return self.dispatch.emit(Action::WorkerStopped) };
        let client = self.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            let message = event.unchecked_ref::<MessageEvent>().data();
            client.receive(serde_wasm_bindgen::from_value(message).expect_throw("an unreadable reply"));
        });
        let dispatch = self.dispatch.clone();
        let on_error = EventListener::new(&worker, "error", move |_| dispatch.emit(Action::WorkerStopped));
        let connection = Connection { worker, backlog: Some(Vec::new()), _listeners: [on_message, on_error] };
        if let Some(old) = self.connection.replace(Some(connection)) {
            old.worker.terminate();
        }
    }

    fn send(&self, body: Request) -> u32 {
        let generation = self.generation.get() + 1;
        self.generation.set(generation);
        self.post(serde_wasm_bindgen::to_value(&Envelope { generation, body }).expect_throw("an unwritable request"));
        generation
    }

    fn post(&self, message: JsValue) {
        match &mut *self.connection.borrow_mut() {
            Some(Connection { backlog: Some(backlog), .. }) => backlog.push(message),
            Some(Connection { worker, .. }) => worker.post_message(&message).expect_throw("an unsendable request"),
            None => {}
        }
    }

    fn receive(&self, Envelope { generation, body }: Envelope<Reply>) {
        match body {
            Reply::Ready => {
                let backlog = self.connection.borrow_mut().as_mut().and_then(|connection| connection.backlog.take());
                backlog.into_iter().flatten().for_each(|message| self.post(message));
            }
            Reply::Answer(answer) => {
                let handler = self.awaited.borrow_mut().remove(&generation);
                if let Some(handler) = handler {
                    handler(answer);
                }
            }
            Reply::Event(Event::Load(_)) if generation != self.latest_load.get() => {}
            Reply::Event(Event::QueryChecked(_)) if generation != self.latest_query.get() => {}
            Reply::Event(event) => {
                if matches!(event, Event::Load(LoadEvent::Finished { .. })) {
                    self.opened.replace(self.opening.take());
                }
                self.dispatch.emit(Action::Worker(event));
            }
        }
    }
}

/// Starts `worker.js` and hands it this very module, already compiled, so that nothing is fetched twice.
fn spawn_worker() -> Result<Worker, JsValue> {
    let boot_script = window().document().ok_or("no document")?.query_selector("script[data-bindings]")?;
    let bindings = boot_script.and_then(|script| script.get_attribute("data-bindings")).ok_or("no boot script")?;
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Worker::new_with_options("./worker.js", &options)?;
    worker.post_message(&js_sys::Array::of2(&bindings.into(), &wasm_bindgen::module()))?;
    Ok(worker)
}
