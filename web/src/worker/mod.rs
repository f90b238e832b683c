//! The worker: it owns the dumps, searches them in slices, and answers for what is on screen.
//!
//! This file joins a [`Session`] to the browser's messages, files and event loop.

mod filling;
mod pace;
mod pause;
mod session;
mod stream;
#[cfg(test)]
mod tests;
mod views;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Date;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::spawn_local;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::protocol::{DumpId, File, Reply, Request};
use crate::services::browser::describe_exception;
use pace::{Deadline, SLICE_MS};
use pause::{Pause, next_message};
use session::Session;
use stream::Chunks;

/// The page, this thread and the browser's own threads crowd each other on so few.
const FEW_CORES: f64 = 2.0;

struct Worker {
    scope: DedicatedWorkerGlobalScope,
    reading_pause: Pause,
    working_pause: Pause,
    session: RefCell<Session>,
    /// One task does all the work, because the session knows what is left to do.
    has_working_task: Cell<bool>,
}

/// Answers the page for as long as the worker lives.
pub fn serve(scope: DedicatedWorkerGlobalScope) {
    let worker = Rc::new(Worker {
        scope: scope.clone(),
        reading_pause: Pause::new(),
        working_pause: Pause::new(),
        session: RefCell::new(Session::new(Date::now)),
        has_working_task: Cell::new(false),
    });
    worker.send(&Reply::Ready);
    let listener = EventListener::new(&scope, "message", move |event| {
        let message = event.unchecked_ref::<MessageEvent>().data();
        // An exception reaches the page as the worker's `error` event.
        worker.hear(serde_wasm_bindgen::from_value(message).expect_throw("an unreadable request"));
    });
    listener.forget();
}

impl Worker {
    fn hear(self: &Rc<Self>, Request { question, file }: Request) {
        self.session.borrow_mut().hear(question);
        let reading = self.session.borrow().reading();
        if let Some((dump, file)) = reading.zip(file) {
            spawn_local(self.clone().load(dump, file));
        }
        self.answer_if_due();
        self.start_working();
    }

    fn start_working(self: &Rc<Self>) {
        if !self.has_working_task.replace(true) {
            spawn_local(self.clone().work());
        }
    }

    async fn work(self: Rc<Self>) {
        while self.session.borrow().wants_to_work() {
            self.session.borrow_mut().work();
            self.answer_if_due();
            self.working_pause.let_messages_in().await;
        }
        self.has_working_task.set(false);
    }

    /// Reads a dump to its end, or until the page stops asking for it.
    async fn load(self: Rc<Self>, dump: DumpId, file: File) {
        let outcome = self.feed_all(dump, &file).await;
        if !self.is_reading(dump) {
            return self.start_working();
        }
        match outcome {
            Ok(()) => self.session.borrow_mut().finish_load(),
            Err(exception) => {
                let cause = describe_exception(&exception);
                let cause = format!("The browser could not read it: {cause}");
                self.session.borrow_mut().fail_load(cause);
            }
        }
        self.answer_if_due();
        self.start_working();
    }

    async fn feed_all(&self, dump: DumpId, file: &File) -> Result<(), JsValue> {
        let has_few_cores = self.scope.navigator().hardware_concurrency() <= FEW_CORES;
        let mut chunks = Chunks::of(&file.0)?;
        let mut slice_end = Deadline::after(SLICE_MS, Date::now);
        self.session.borrow_mut().expect_bytes(file.0.size() as u64);
        while let Some(mut chunk) = chunks.next().await? {
            if !self.is_reading(dump) {
                break;
            }
            chunk.for_each_piece(|bytes| self.session.borrow_mut().feed(bytes));
            self.session.borrow_mut().catch_up(chunk.percent);
            self.answer_if_due();
            while has_few_cores && self.session.borrow().page_is_drawing_new_dump() {
                next_message(&self.scope).await;
            }
            if slice_end.has_passed() {
                self.reading_pause.let_messages_in().await;
                slice_end = Deadline::after(SLICE_MS, Date::now);
            }
        }
        Ok(())
    }

    fn is_reading(&self, dump: DumpId) -> bool {
        self.session.borrow().reading() == Some(dump)
    }

    fn answer_if_due(&self) {
        if let Some(answer) = self.session.borrow_mut().answer() {
            self.send(&Reply::Answer(Box::new(answer)));
        }
    }

    fn send(&self, reply: &Reply) {
        let message = serde_wasm_bindgen::to_value(reply).expect_throw("an unwritable reply");
        self.scope
            .post_message(&message)
            .expect_throw("an unsendable reply");
    }
}
